"""The list of commands. Each has an `add_NAME(parser)`, which also names what runs it."""

from argparse import Action, ArgumentError, ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple, NoReturn

from dog_tui.cli.options import UsageError
from dog_tui.cli.running import add_title
from dog_tui.language.words import nearest


class Command(NamedTuple):
    module: str  # In this package.
    summary: str


COMMANDS = {
    "solo": Command("tables", "play with bots; opens no port"),
    "host": Command("tables", "open a table on the LAN and sit down at it"),
    "join": Command("tables", "join a table, found on the LAN or by its address"),
    "list": Command("tables", "print the live tables on the LAN"),
    "learn": Command("learning", "learn the game in a ten-minute story"),
    "journey": Command("learning", "take Barry over the pass: an adventure in six stops"),
    "practice": Command("learning", "solve puzzles, and try your own mistakes again"),
    "rules": Command("learning", "print the rules"),
    "saves": Command("records", "print or delete the unfinished games"),
    "replay": Command("records", "step through a finished game"),
    "review": Command("records", "have the coach grade your moves in a finished game"),
    "stats": Command("records", "print the ledger: games, wins, streaks and records"),
    "doctor": Command("doctor", "check why tables are not found, or the game looks wrong"),
    "moves": Command("moves", "list what a card can do in a position"),
    "advise": Command("advise", "answer other programs as a bot, in JSON lines"),
    "arena": Command("arena", "play two bots against each other"),
}


class _Parser(ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when an option is added.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`")

    def _check_value(self, action: Action, value: Any) -> None:
        if action.dest == "command" and value not in COMMANDS:
            meant = nearest(value.lower(), COMMANDS, likeness=0.6)
            hint = f" (did you mean {meant}?)" if meant else ""
            raise ArgumentError(None, f"there is no command {value!r}{hint}")
        super()._check_value(action, value)


class _ShowVersion(Action):
    def __call__(self, parser: ArgumentParser, *_: object) -> None:
        from dog_net.protocol.release_version import VERSION

        print(f"dog-tui {VERSION}")
        parser.exit()


def parse(argv: Sequence[str]) -> Namespace:
    parser = _Parser(
        prog="dog-tui",
        description="Dog, the Swiss partnership game, told as an adventure in your terminal. "
        "Without a command it opens the title screen.",
        epilog="`dog-tui COMMAND --help` lists a command's options.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    add_title(parser)
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    parsers = {"": parser}
    for name, (module, summary) in COMMANDS.items() if argv else ():  # The title needs none.
        description = f"{summary[0].upper()}{summary[1:]}."
        parsers[name] = commands.add_parser(name, help=summary, description=description)
        if name in argv:  # The others are not even imported, which keeps the start quick.
            getattr(import_module(f"dog_tui.cli.{module}"), f"add_{name}")(parsers[name])
    if option := _misplaced_option(argv):
        parser.error(f"{option} belongs after the command")
    args, unknown = parser.parse_known_args(argv)
    if hasattr(args, "phrase"):  # argparse ends a run of words at the first option.
        args.phrase = [*args.phrase, *(word for word in unknown if not word.startswith("-"))]
        unknown = [word for word in unknown if word.startswith("-")]
    if unknown:
        parsers[args.command or ""].error(f"unrecognized arguments: {' '.join(unknown)}")
    return args


def _misplaced_option(argv: Sequence[str]) -> str | None:
    """One that stands before its command, where argparse would take its value for the command."""
    if not argv or argv[0] in COMMANDS:
        return None
    parser = _Parser(prog="dog-tui", add_help=False)
    parser.add_argument("-h", "--help", "--version", action="store_true")
    add_title(parser)
    first, *rest = parser.parse_known_args(argv)[1] or [""]
    return first if first.startswith("--") and COMMANDS.keys() & rest else None
