"""Finds the themes: those that come with the game, then the user's own."""

from pathlib import Path
from typing import NamedTuple

from dog_themes.theme import Theme, read_theme
from dog_themes.toml_file import TomlProblem, read_toml

BUILT_IN = ("dark", "light", "contrast", "phosphor")
DEFAULT = BUILT_IN[0]


class ThemeSet(NamedTuple):
    themes: dict[str, Theme]
    problems: list[TomlProblem]  # One for each file that was skipped.

    def get(self, name: str) -> Theme:
        return self.themes.get(name.lower()) or self.themes[DEFAULT]


def load_themes(folder: Path | None) -> ThemeSet:
    paths = {name: Path(__file__).with_name(f"{name}.toml") for name in BUILT_IN}
    built_in = {name: read_theme(path, read_toml(path), None) for name, path in paths.items()}
    found = ThemeSet(dict(built_in), [])
    for path in sorted(folder.glob("*.[tT][oO][mM][lL]")) if folder else ():
        try:
            tables = read_toml(path)
            base = str(tables.get("extends", DEFAULT)).strip().lower()
            if base not in built_in:
                raise TomlProblem(path, f"extends must be one of {', '.join(BUILT_IN)}")
            found.themes[path.stem.lower()] = read_theme(path, tables, built_in[base])
        except TomlProblem as problem:
            found.problems.append(problem)
    return found
