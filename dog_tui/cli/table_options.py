"""The options of `solo` and `host` that shape the game."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from dog_engine.bots import Level
from dog_net.protocol.limits import LONGEST_PACE
from dog_tui.cli.errors import UsageError
from dog_tui.cli.options import (
    add_companion_option,
    add_rule_options,
    add_size_options,
    rules_from,
    seats_from,
)
from dog_tui.flows.options import LaunchOptions
from dog_tui.settings.file import pace_in

LEVELS = [level.value for level in Level]


def add_table_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    group.add_argument(
        "--level", type=str.lower, choices=LEVELS, help="how well the bots play (default: hound)"
    )
    group.add_argument("--pace", metavar="SECONDS", type=_pace, help="a bot's pause; 0 for none")
    group.add_argument("--seed", metavar="N", type=int, help="repeat the same deals")
    add_size_options(group)
    add_companion_option(group)
    group.add_argument(
        "--resume",
        metavar="GAME",
        nargs="?",
        const="",
        help="go on with the latest unfinished game, or with one from `dog-tui saves`; "
        "it keeps its own seats, bots and rules",
    )
    add_rule_options(parser)


def options_from(args: Namespace) -> LaunchOptions:
    people = 1 + len(args.companions)
    rules = rules_from(args, seats_from(args, people))
    if people > rules.seats:
        raise UsageError(f"{people} people do not fit at a table of {rules.seats}")
    return LaunchOptions(
        rules=rules,
        companions=tuple(args.companions),
        level=Level(args.level) if args.level else None,
        pace=args.pace,
        seed=args.seed,
        save=args.resume or "",
    )


def _pace(text: str) -> float:
    try:
        return pace_in(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not 0 to {LONGEST_PACE:g} seconds") from None
