"""`dog-tui advise`: a bot for other programs to play against, in lines of JSON."""

import json
from argparse import ArgumentParser, Namespace
from random import Random

from dog_engine.bots import Level
from dog_tui.cli.line_protocol import answer, questions
from dog_tui.cli.options import add_rule_options, add_teams_option, house_rules_from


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

    for line in questions():
        chance = Random(None if args.seed is None else f"{args.seed} {line}")
        try:
            reply = answer_request(
                line, house_rules_from(args), Level(args.level), chance, args.teams
            )
        except NotationError as error:
            reply = {"error": str(error)}
        answer(json.dumps(reply))
    return 0
