"""Who is playing: the settings as the command line and the environment amend them."""

import os
import sys
from argparse import Namespace

from dog_tui.cli.errors import UsageError
from dog_tui.language.catalog import Catalog
from dog_tui.settings import paths
from dog_tui.settings.file import open_settings
from dog_tui.settings.model import Settings, SettingsStore

_SETTINGS = ("name", "theme", "language", "ascii")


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
