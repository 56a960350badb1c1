"""`dog-tui advise`: a bot for other programs to play against, in lines of JSON."""

import json
import sys
from argparse import ArgumentParser, Namespace
from random import Random

from dog_engine.bots import Level
from dog_tui.cli.options import add_rule_options, add_teams_option, house_rules_from
from dog_tui.language.letters import NotUtf8, piped_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--level",
        type=str.lower,
        choices=[level.value for level in Level],
        default=Level.HOUND.value,
        help="the bot that answers (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the same question then always gets the same answer"
    )
    add_teams_option(parser)
    add_rule_options(parser)


def run(args: Namespace) -> int:
    from dog_engine.notation import NotationError
    from dog_tui.cli.advise_request import answer_request

    for data in sys.stdin.buffer:
        try:
            line = piped_line(data)
            chance = Random(None if args.seed is None else f"{args.seed} {line}")
            reply = answer_request(
                line, house_rules_from(args), Level(args.level), chance, args.teams
            )
        except (NotationError, NotUtf8) as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)  # The other program waits for it.
    return 0
