"""The message catalogues: one folder a language, one TOML file a topic.

A key is the file's name and the path inside it, such as `screens.lobby.title`. Values are
`str.format` templates, and players' text only ever goes in as an argument. A list holds ways
to say the same thing; a table with `one` and `other` is chosen from by `count`.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from dog_tui.language.letters import SPELLED_OUT

_FOLDER = Path(__file__).with_name("locales")
# A folder is all that a language needs. English comes first, as the one that most can read.
LANGUAGES = tuple(sorted((f.name for f in _FOLDER.glob("[a-z]*")), key=lambda n: (n != "en", n)))
_ASCII_TWINS = SPELLED_OUT | str.maketrans({"·": "-"})


class Catalog:
    def __init__(self, language: str = "en", ascii_only: bool = False) -> None:
        self.language = language
        self._ascii_only = ascii_only

    def __call__(self, key: str, /, **values: object) -> str:
        return self.variants(key, **values)[0]

    def variants(self, key: str, /, **values: object) -> list[str]:
        entry = self.entry(key)
        if isinstance(entry, dict):
            entry = entry["one" if values["count"] == 1 else "other"]
        templates = [entry] if isinstance(entry, str) else entry
        return [_filled(template, values) for template in templates]

    def entry(self, key: str) -> Any:
        """The raw value, for lists of names and the like."""
        name, *path = key.split(".")
        entry: Any = topic(self.language, name, self._ascii_only)
        for step in path:
            entry = entry[step]
        return entry

    def has(self, key: str) -> bool:
        parent, _, last = key.rpartition(".")
        try:
            return last in self.entry(parent)
        except KeyError:
            return False

    def special(self, key: str, case: str) -> str:
        """`rules.singles.intro` for `rules.intro` and `singles`, if there is one; else the key."""
        name, _, rest = key.partition(".")
        special = f"{name}.{case}.{rest}"
        return special if self.has(special) else key

    def listing(self, items: list[str], joint: str = "and") -> str:
        """`a, b and c`, or with `or`."""
        if len(items) < 2:
            return "".join(items)
        return f"{', '.join(items[:-1])} {self(f'basics.{joint}')} {items[-1]}"


def _filled(template: str, values: dict[str, object]) -> str:
    text = template.format(**values)
    # A name such as "Jr." already ends the sentence.
    return text[:-1] if template.endswith("}.") and text.endswith("..") else text


@cache
def topic(language: str, name: str, ascii_only: bool = False) -> dict[str, Any]:
    """Read on first use, so that the first frame waits only for its own words."""
    text = (_FOLDER / language / f"{name}.toml").read_text("utf-8")
    return tomllib.loads(text.translate(_ASCII_TWINS) if ascii_only else text)
