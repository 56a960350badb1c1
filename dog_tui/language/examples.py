"""Finds what a sentence means from the example sentences that are most like it.

    examples = Examples([("feed", terms_of(["feed", "the", "ducks"])), ("swim", ...), ...])
    best, *others = examples.ranked(terms_of(["give", "the", "ducks", "bread"]))

A sentence is a bag of terms, and two are as alike as the cosine between them. A term weighs more
the fewer labels use it. Nothing here knows a language or the game, and the order of the examples
does not matter.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from math import hypot, log
from typing import Generic, NamedTuple, TypeVar

Label = TypeVar("Label", bound=Hashable)
Terms = Mapping[str, float]  # Each with how much it counts, at most 1.

STEM = 5  # Words that agree in so many letters are taken for forms of one word.


class Match(NamedTuple, Generic[Label]):
    label: Label
    likeness: float  # From 0 to 1.


def terms_of(words: Sequence[str]) -> dict[str, float]:
    """For a caller that has no better terms: the words' stems, and each pair of neighbours."""
    stems = [word[:STEM] for word in words]
    return dict.fromkeys(stems, 1.0) | {f"{a} {b}": 0.5 for a, b in pairwise(stems)}


class Examples(Generic[Label]):
    def __init__(self, examples: Iterable[tuple[Label, Terms]]) -> None:
        rows = list(examples)
        self._labels = [label for label, _ in rows]
        users = Counter(term for _, term in {(label, t) for label, terms in rows for t in terms})
        labels = len(set(self._labels))
        self._weights = {term: log(1 + labels / count) for term, count in users.items()}
        self._unknown = log(1 + labels)
        self._uses: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for number, (_, terms) in enumerate(rows):
            for term, share in self._unit(terms).items():
                self._uses[term].append((number, share))

    def ranked(self, terms: Terms) -> list[Match[Label]]:
        """The likeliest label first. Those that share no term with the sentence are left out."""
        alike: dict[int, float] = defaultdict(float)
        for term, share in self._unit(terms).items():
            for number, other in self._uses.get(term, ()):
                alike[number] += share * other
        best: dict[Label, float] = {}
        for number in sorted(alike, key=alike.__getitem__, reverse=True):
            best.setdefault(self._labels[number], alike[number])
        return [Match(*each) for each in best.items()]

    def _unit(self, terms: Terms) -> dict[str, float]:
        weighed = {t: count * self._weights.get(t, self._unknown) for t, count in terms.items()}
        length = hypot(*weighed.values())
        return {term: weight / length for term, weight in weighed.items()}
