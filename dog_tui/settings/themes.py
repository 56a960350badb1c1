"""Finds the themes: those that come with the game, then the user's own."""

from pathlib import Path
from typing import NamedTuple

from dog_themes.theme import BUILT_IN, DEFAULT, BadTheme, Theme, built_in_theme, own_theme
from dog_tui.settings.toml_file import TomlProblem, read_toml


class ThemeSet(NamedTuple):
    themes: dict[str, Theme]
    problems: list[TomlProblem]  # One for each file that was skipped.

    def get(self, name: str) -> Theme:
        return self.themes.get(name.lower()) or self.themes[DEFAULT]


def load_themes(folder: Path | None) -> ThemeSet:
    found = ThemeSet({name: built_in_theme(name) for name in BUILT_IN}, [])
    for path in sorted(folder.glob("*.[tT][oO][mM][lL]")) if folder else ():
        try:
            found.themes[path.stem.lower()] = own_theme(read_toml(path))
        except BadTheme as cause:
            found.problems.append(TomlProblem(path, str(cause)))
        except TomlProblem as problem:
            found.problems.append(problem)
    return found
