"""A catalogue's texts by key, and what is filled into them."""

from collections.abc import Iterator
from string import Formatter
from typing import Any

from dog_tui.language.catalog import topic


def entries(language: str, name: str) -> dict[str, list[str]]:
    def walk(key: str, entry: Any) -> Iterator[tuple[str, list[str]]]:
        if isinstance(entry, dict):
            for step, inner in entry.items():
                yield from walk(f"{key}.{step}", inner)
        elif isinstance(entry, list):
            yield key, [text for item in entry for _, texts in walk(key, item) for text in texts]
        else:
            yield key, [entry]

    found = dict(walk(name, topic(language, name)))
    # The endings of words are patterns, and each language has its own.
    return {key: texts for key, texts in found.items() if not key.startswith("cues.forms.")}


def placeholders(templates: list[str]) -> set[str]:
    """`{card.a}` and `{card.the}` count as one: the form is a matter of grammar."""
    fields = (field for template in templates for _, field, _, _ in Formatter().parse(template))
    return {field.partition(".")[0] for field in fields if field is not None}
