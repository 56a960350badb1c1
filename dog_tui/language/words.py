"""Splits what a player types into words, and looks phrases up.

A catalogue lists phrases in one string, separated by ", ". English ones work in every language.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Generic, TypeVar

from dog_tui.language.catalog import LANGUAGES, topic
from dog_tui.language.letters import fold

T = TypeVar("T")

# Letters and digits, with any apostrophes among them, or one of the signs that can mean something.
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*|[-+,;:@?]")
_NO_APOSTROPHES = str.maketrans("", "", "'’")


def spelling_of(word: str) -> str:
    """Few people type apostrophes, so `Don't` and `dont` are one word."""
    return fold(word).translate(_NO_APOSTROPHES)


def words_of(text: str) -> tuple[str, ...]:
    return tuple(map(spelling_of, WORD.findall(fold(text))))


class Lexicon(Generic[T]):
    """Phrases and their meanings. A phrase keeps the first meaning that it is given."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self.meanings: dict[tuple[str, ...], T] = {}
        self.spellings: dict[str, str] = {}  # Single words, as they are shown.
        for phrase, meaning in entries:
            words = words_of(phrase)
            if words:
                self.meanings.setdefault(words, meaning)
            if len(words) == 1:
                self.spellings.setdefault(words[0], phrase)
        self._longest = max(map(len, self.meanings), default=0)

    def opening(self, words: Sequence[str]) -> tuple[T, int] | None:
        """The meaning of the longest phrase that the words begin with, and its length."""
        for length in range(min(self._longest, len(words)), 0, -1):
            if (phrase := tuple(words[:length])) in self.meanings:
                return self.meanings[phrase], length
        return None

    def occurs_in(self, words: Sequence[str]) -> bool:
        return any(self.opening(words[start:]) for start in range(len(words)))

    def has_word(self, word: str) -> bool:
        return any(word in phrase for phrase in self.meanings)

    def whole(self, text: str) -> T | None:
        return self.meanings.get(words_of(text))


def section(language: str, name: str, file: str = "vocabulary") -> list[tuple[str, str]]:
    """A table of a catalogue as (phrase, key), the player's own language first."""
    return [
        (phrase, key)
        for each in dict.fromkeys((language, "en"))
        for key, phrases in topic(each, file).get(name, {}).items()
        for phrase in phrases.split(", ")
    ]


@cache
def keywords(language: str, name: str, file: str = "vocabulary") -> Lexicon[str]:
    return Lexicon(section(language, name, file))


@cache
def keywords_of_all(name: str, file: str = "vocabulary") -> Lexicon[str]:
    """Of every language, for what people say in their own whatever the screen's is."""
    return Lexicon(entry for language in LANGUAGES for entry in section(language, name, file))


_SHORTEST = 3  # Shorter words are too like each other.


def nearest(word: str, known: Collection[str], likeness: float = 0.75) -> str | None:
    """A known word with the same letters, or else the closest that is at least that alike."""
    if len(word) < _SHORTEST:
        return None
    candidates = [each for each in known if len(each) >= _SHORTEST]
    jumbled = [each for each in candidates if is_jumble_of(word, each)]
    close = get_close_matches(word, jumbled or candidates, n=1, cutoff=0 if jumbled else likeness)
    return close[0] if close else None


def is_jumble_of(word: str, other: str) -> bool:
    return len(word) == len(other) and sorted(word) == sorted(other)
