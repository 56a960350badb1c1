"""Settings on disk. A file that is not fully understood is reported and never written to."""

import getpass
import locale
import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from dog_net.protocol.limits import LONGEST_PACE
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.language.words import keywords_of_all, nearest
from dog_tui.settings.model import Settings, SettingsStore, Verbosity
from dog_tui.settings.toml_file import TomlProblem, read_text, read_toml

VERSION = 1
_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def language_named(text: str) -> str:
    """Reads `de`, `DE`, `de_CH.UTF-8`, `Deutsch` and Windows' `German_Switzerland`."""
    code = text.strip().lower().replace("-", "_").replace(".", "_").partition("_")[0]
    named = code if code in LANGUAGES else keywords_of_all("language").whole(code)
    if named is None:
        raise ValueError(text)
    return named


def system_language(environment: Mapping[str, str], fallback: str) -> str:
    """`fallback` is read where the environment names no locale, as on Windows."""
    named = next(filter(None, map(environment.get, _LOCALE_VARIABLES)), fallback)
    try:
        return language_named(named)
    except ValueError:
        return "en"


def pace_in(value: object) -> float:
    seconds = float(str(value).replace(",", "."))
    if not 0 <= seconds <= LONGEST_PACE:
        raise ValueError(value)
    return seconds


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(value)
    return value.strip()


def _switch(value: object) -> bool:
    switch = value == 1 if value in (0, 1) else _SWITCHES.get(_text(value).lower())
    if switch is None:
        raise ValueError(value)
    return switch


# Each key's reader, and the catalogue's word for what it takes.
_KEYS: dict[str, tuple[Callable[[object], object], str]] = {
    "name": (_text, "text"),
    "theme": (lambda value: _text(value).lower(), "text"),
    "language": (lambda value: language_named(_text(value)), "language"),
    "pace": (pace_in, "seconds"),
    "story": (lambda value: Verbosity(_text(value).lower()), "story"),
    "warnings": (_switch, "switch"),
    "animation": (_switch, "switch"),
    "bell": (_switch, "switch"),
    "ascii": (_switch, "switch"),
    "tutorial_offered": (_switch, "switch"),
}


def open_settings(folder: Path, **flags: Any) -> SettingsStore:
    """The settings in `folder`. Flags win over them, for this run only."""
    file = SettingsFile(folder / "settings.toml")
    settings = Settings(name=_login_name(), language=system_language(os.environ, _locale_name()))
    table, unreadable = file.table()
    chosen = settings_in(table) | flags
    settings, needs_name = replace(settings, **chosen), "name" not in chosen
    catalog = Catalog(settings.language)
    causes = unreadable + _faults(catalog, table) + _misspellings(catalog, table)
    problems = tuple(catalog("settings.problem", path=file.path, cause=cause) for cause in causes)
    return SettingsStore(settings, problems, folder / "themes", file, needs_name, owns_account=True)


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def table(self) -> tuple[dict[str, Any], list[str]]:
        """What the file holds, or why it cannot be read. Having no file is no fault."""
        try:
            return read_toml(self.path), []
        except TomlProblem as problem:
            missing = isinstance(problem.__cause__, FileNotFoundError | NotADirectoryError)
            return {}, [] if missing else [problem.cause]

    def keep(self, fields: Mapping[str, Any], language: str) -> str | None:
        catalog = Catalog(language)
        # Read afresh: an editor or a second game may have changed the file since the start.
        table, causes = self.table()
        causes += _faults(catalog, table)
        if not causes:
            try:
                self._write({"version": VERSION, **fields})
            except (OSError, TomlProblem) as error:
                causes = [getattr(error, "strerror", None) or str(error)]
        return catalog("settings.not_saved", path=self.path, cause=causes[0]) if causes else None

    def _write(self, fields: Mapping[str, Any]) -> None:
        import tomlkit  # Slow to import, and most runs write nothing.

        from dog_net.storage.files import write_atomically

        document = tomlkit.parse(read_text(self.path) if self.path.exists() else "")
        spelling = {key.lower(): key for key in document}
        for key, value in fields.items():
            document[spelling.get(key, key)] = value
        write_atomically(self.path, tomlkit.dumps(document).encode(), keep_mode=True)


def settings_in(table: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for key in _KEYS.keys() & table.keys():
        try:
            values[key] = _KEYS[key][0](table[key])
        except ValueError:
            continue
    return values


def _faults(catalog: Catalog, table: dict[str, Any]) -> list[str]:
    version = table.get("version", VERSION)
    if str(version) != str(VERSION):
        return [catalog("settings.other_version", version=repr(version), ours=VERSION)]
    if (understood := settings_in(table)).keys() >= table.keys() & _KEYS.keys():
        return []
    languages = catalog.listing([f'"{code}"' for code in LANGUAGES], "or")
    limits = {"most": int(LONGEST_PACE), "languages": languages}
    return [
        catalog(f"settings.takes.{kind}", key=key, value=repr(table[key]), **limits)
        for key, (_, kind) in _KEYS.items()
        if key in table and key not in understood
    ]


def _misspellings(catalog: Catalog, table: dict[str, Any]) -> list[str]:
    """Other unknown keys pass in silence: a later release may have written them."""
    causes = []
    for key in sorted(table.keys() - _KEYS.keys()):
        if isinstance(table[key], dict) and table[key].keys() & _KEYS.keys():
            causes.append(catalog("settings.in_section", key=repr(key)))
        if meant := nearest(key, _KEYS, likeness=0.65):
            causes.append(catalog("settings.misspelt", key=repr(key), meant=meant))
    return causes


def _login_name() -> str:
    try:
        return getpass.getuser().capitalize()
    except (ImportError, KeyError, OSError):  # An account without a name, as in some containers.
        return Settings().name


def _locale_name() -> str:
    try:
        return locale.getlocale()[0] or ""
    except ValueError:  # macOS may set LC_CTYPE to a bare "UTF-8".
        return ""
