"""The words that a player may type. English ones work in every language."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import Generic, TypeVar

from dog_tui.language.catalog import topic
from dog_tui.language.letters import fold

T = TypeVar("T")

# An ending such as `'s` belongs to the word before it, and is dropped.
WORD = re.compile(r"([^\W_]+(?:'t\b)?|[-+,;:@?])(?:['’](?:s|d|ll|m)\b)?")


def words_of(text: str) -> tuple[str, ...]:
    return tuple(WORD.findall(fold(text)))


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

    def opening(self, words: tuple[str, ...]) -> tuple[T, int] | None:
        """The meaning of the longest phrase that the words begin with, and its length."""
        for length in range(min(self._longest, len(words)), 0, -1):
            if words[:length] in self.meanings:
                return self.meanings[words[:length]], length
        return None

    def has_word(self, word: str) -> bool:
        return any(word in phrase for phrase in self.meanings)

    def whole(self, text: str) -> T | None:
        return self.meanings.get(words_of(text))


def section(language: str, name: str) -> list[tuple[str, str]]:
    """A part of the vocabulary as (phrase, key), the player's own language first."""
    return [
        (phrase, key)
        for each in dict.fromkeys((language, "en"))
        for key, phrases in topic(each, "vocabulary").get(name, {}).items()
        for phrase in phrases.split(", ")
    ]


@cache
def keywords(language: str, name: str) -> Lexicon[str]:
    return Lexicon(section(language, name))


def nearest(word: str, spellings: dict[str, str]) -> str | None:
    """The known word that a slip of the fingers most likely stands for."""
    known = [candidate for candidate in spellings if len(candidate) > 2]
    scrambled = [candidate for candidate in known if sorted(candidate) == sorted(word)]
    close = scrambled or get_close_matches(word, known, n=1, cutoff=0.7)
    return spellings[close[0]] if close else None
