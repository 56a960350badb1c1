"""`dog-tui join`."""

from argparse import ArgumentParser, Namespace
from functools import partial

from dog_tui.cli.options import add_companion_option, add_player_options
from dog_tui.cli.run_interactive import play
from dog_tui.cli.settings_options import password_from
from dog_tui.cli.table_options import LEVELS
from dog_tui.flows.finder import find_table
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.tables import join


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "address",
        metavar="HOST[:PORT]",
        nargs="?",
        help="without it, one table on the LAN is joined at once and several are offered",
    )
    parser.add_argument("--password", help="of a private table; DOG_TUI_PASSWORD does too")
    parser.add_argument(
        "--afresh",
        action="store_true",
        help="forget my seat at that table, and the key that it had",
    )
    role = parser.add_mutually_exclusive_group()
    role.add_argument("--watch", action="store_true", help="see the board and the story, no hand")
    role.add_argument(
        "--bot",
        metavar="LEVEL",
        type=str.lower,
        choices=LEVELS,
        help="no screen: a bot (%(choices)s) plays the seat for one game",
    )
    add_companion_option(role)
    add_player_options(parser)


def run(args: Namespace) -> int:
    options = LaunchOptions(
        afresh=args.afresh,
        password=password_from(args),
        unattended=bool(args.bot),
        companions=tuple(args.companions),
    )
    if args.bot:
        from dog_tui.cli.join_as_bot import run_bot

        return run_bot(args, options)
    if args.address is None:
        return play(args, options, partial(find_table, watch=args.watch, joins_only_table=True))
    return play(args, options, partial(join, table=args.address, watch=args.watch))
