"""Options that several commands share, and the settings as they amend them."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer

from dog_engine.variant import PRESETS, TABLE_SIZES, HouseRule, Rules, Teams
from dog_net.protocol import limits
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.settings import paths
from dog_tui.settings.file import language_named, open_settings, pace_in
from dog_tui.settings.model import Settings, SettingsStore

_SETTINGS = ("name", "theme", "language", "ascii")


class UsageError(Exception):
    """A wrong call or bad input. `main` prints the cause on one line, and exits with 2."""


def add_rule_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("house rules")
    group.add_argument(
        "--rules",
        metavar="PRESET",
        type=str.lower,
        choices=list(PRESETS),
        help="a set of house rules: %(choices)s (default: classic, which has none)",
    )
    group.add_argument(
        "--rule",
        metavar="NAME",
        type=str.lower,
        choices=[rule.value for rule in HouseRule],
        action="append",
        default=[],
        help="one more house rule, repeatable: %(choices)s",
    )


def add_teams_option(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--teams",
        type=str.lower,
        choices=[teams.value for teams in Teams],
        help="who plays with whom (default: pairs at 4 or 6 seats, otherwise singles)",
    )


def house_rules_from(args: Namespace) -> frozenset[HouseRule]:
    return PRESETS[args.rules or "classic"] | set(map(HouseRule, args.rule))


def rules_from(args: Namespace, seats: int) -> Rules:
    """Raises `UsageError` if `--teams` does not fit the number of seats."""
    try:
        return Rules(seats, house_rules_from(args), getattr(args, "teams", None))
    except ValueError as error:
        raise UsageError(str(error)) from None


def add_size_options(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--players", metavar="2..6", type=int, choices=TABLE_SIZES, help="seats (default: 4)"
    )
    add_teams_option(parser)


def seats_from(args: Namespace, people: int = 1) -> int:
    """Without `--players`: four, or the next size that has room for the people and the teams."""
    if args.players is not None:
        return int(args.players)
    sizes = Teams(args.teams).table_sizes if args.teams else TABLE_SIZES
    return next((size for size in sizes if size >= max(4, people)), max(sizes))


def add_companion_option(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--with",
        dest="companions",
        metavar="NAME",
        type=_name,
        action="append",
        default=[],
        help="another person at this terminal, repeatable; "
        "with your own name you play both hands of a pair",
    )


def add_pace_and_seed(parser: _ActionsContainer) -> None:
    parser.add_argument("--pace", metavar="SECONDS", type=_pace, help="a bot's pause; 0 for none")
    parser.add_argument("--seed", metavar="N", type=int, help="repeat the same deals")


def _pace(text: str) -> float:
    try:
        return pace_in(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not 0 to {limits.LONGEST_PACE:g} seconds") from None


def add_player_options(parser: ArgumentParser) -> None:
    # Without defaults, these may stand before the command as well as after it.
    group = parser.add_argument_group("you, for this run only", argument_default=SUPPRESS)
    group.add_argument("--name", type=_name, help="your name at the table")
    group.add_argument(
        "--theme", type=str.lower, help="dark, light, contrast, phosphor, or one of your own"
    )
    add_language_option(group)
    add_ascii_option(group)
    group.add_argument(
        "--plain", action="store_true", help="line by line, for screen readers and pipes"
    )


def add_language_option(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--lang",
        dest="language",
        metavar="|".join(LANGUAGES),
        type=_language,
        default=SUPPRESS,
        help="the language (default: from your settings or the locale)",
    )


def add_ascii_option(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--ascii", action="store_true", default=SUPPRESS, help="use ASCII characters only"
    )


def _name(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("a name cannot be empty")
    return text.strip()


def _language(text: str) -> str:
    try:
        return language_named(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither {' nor '.join(LANGUAGES)}") from None


def store_from(args: Namespace) -> SettingsStore:
    flags = {name: getattr(args, name) for name in _SETTINGS if hasattr(args, name)}
    if not sys.stdout.encoding.lower().startswith("utf"):
        flags["ascii"] = True
    store = open_settings(paths.config_folder(), **flags)
    if problem := _missing_theme(store):
        if "theme" in flags:
            raise UsageError(problem)
        store.problems += (problem,)
    return store


def catalog_from(args: Namespace) -> Catalog:
    settings = store_from(args).settings
    return Catalog(settings.language, settings.ascii)


def password_from(args: Namespace) -> str | None:
    return getattr(args, "password", None) or os.environ.get("DOG_TUI_PASSWORD") or None


def _missing_theme(store: SettingsStore) -> str | None:
    name, catalog = store.settings.theme, Catalog(store.settings.language)
    if name == Settings().theme:
        return None
    from dog_tui.settings.themes import (
        load_themes,  # It imports Rich, which --plain can do without.
    )

    loaded = load_themes(store.theme_folder)
    # A theme whose file is broken is reported by the game, which starts anyway.
    if name in loaded.themes or any(broken.path.stem.lower() == name for broken in loaded.problems):
        return None
    return catalog(
        "launch.no_such_theme", name=repr(name), known=catalog.listing(list(loaded.themes))
    )
