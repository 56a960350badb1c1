"""Finds the word that a slip of the fingers stands for."""

from collections.abc import Collection
from difflib import get_close_matches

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
