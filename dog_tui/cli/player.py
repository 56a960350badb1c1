"""What every command that shows a game shares: the player's options, and the start itself."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer

from dog_tui import folders
from dog_tui.cli.errors import UsageError
from dog_tui.launch.front_end import present
from dog_tui.launch.home import HomeLauncher
from dog_tui.launch.wishes import Wishes
from dog_tui.launcher import Opening
from dog_tui.settings import Settings, SettingsStore
from dog_tui.settings_file import language_named, open_settings
from dog_tui.story.words import Words

_SETTINGS = ("name", "theme", "language", "ascii")


def add_player_options(parser: ArgumentParser) -> None:
    # Without defaults, these may stand before the command as well as after it.
    group = parser.add_argument_group("you, for this run only", argument_default=SUPPRESS)
    group.add_argument("--name", type=_name, help="your name at the table")
    group.add_argument(
        "--theme", type=str.lower, help="dark, light, contrast, phosphor, or one of your own"
    )
    add_language_option(group)
    group.add_argument("--ascii", action="store_true", help="draw with ASCII characters only")
    group.add_argument(
        "--plain", action="store_true", help="line by line, for screen readers and pipes"
    )


def add_language_option(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--lang",
        dest="language",
        metavar="en|de",
        type=_language,
        default=SUPPRESS,
        help="the language (default: from your settings or the locale)",
    )


def store_from(args: Namespace) -> SettingsStore:
    flags = {name: getattr(args, name) for name in _SETTINGS if hasattr(args, name)}
    if not sys.stdout.encoding.lower().startswith("utf"):
        flags["ascii"] = True
    store = open_settings(folders.config_folder(), **flags)
    if problem := _missing_theme(store):
        if "theme" in flags:
            raise UsageError(problem)
        store.problems += (problem,)
    return store


def words_from(args: Namespace) -> Words:
    return Words(store_from(args).settings.language)


def password_from(args: Namespace) -> str | None:
    return getattr(args, "password", None) or os.environ.get("DOG_TUI_PASSWORD") or None


def play(args: Namespace, wishes: Wishes, opening: Opening) -> int:
    from dog_tui.cli.signals import leaving_on_signals  # asyncio is slow, and --help needs none.

    store = store_from(args)
    launcher = HomeLauncher(store, wishes)
    with leaving_on_signals(launcher.leave):
        return present(launcher, store, opening, plain=hasattr(args, "plain"))


def _missing_theme(store: SettingsStore) -> str | None:
    name, words = store.settings.theme, Words(store.settings.language)
    if name == Settings().theme:
        return None
    from dog_themes.shelf import load_shelf  # It imports Rich, which --plain can do without.

    shelf = load_shelf(store.theme_folder)
    # A theme whose file is broken is reported by the game, which starts anyway.
    if name in shelf.themes or any(broken.path.stem.lower() == name for broken in shelf.problems):
        return None
    return words("launch.no_such_theme", name=repr(name), known=words.listing(list(shelf.themes)))


def _name(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("a name cannot be empty")
    return text.strip()


def _language(text: str) -> str:
    try:
        return language_named(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither en nor de") from None
