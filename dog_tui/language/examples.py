"""Finds what a sentence means from the example sentences that are most like it.

    examples = Examples([("feed", terms_of(["feed", "the", "ducks"])), ("swim", ...), ...])
    best, *others = examples.ranked(terms_of(["give", "the", "ducks", "bread"]))

A sentence is a bag of terms, and a term weighs more the fewer labels use it. A label's likeness is
made of two things: how near its nearest examples are, by the cosine, and how much of the sentence
all its examples account for. Without the second, an example of one word would attract every line
that has the word. A sentence that is an example has its label, so a mistake is mended by adding
one. Nothing here knows a language or the game, and no example goes before another.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import pairwise
from math import hypot, log, sqrt
from operator import mul
from typing import Generic, NamedTuple, TypeVar

Label = TypeVar("Label", bound=Hashable)
Terms = Mapping[str, float]  # Each with how much it counts, at most 1.

STEM = 5  # Words that agree in so many letters are taken for forms of one word.
_NEAREST = (0.38, 0.12, 0.05)  # What a label's three nearest examples add to its likeness.
_ACCOUNTED = 1 - sum(_NEAREST)
_CONSIDERED = 120  # Examples that are further away decide nothing.
_CIRCUMSTANCE = 0.3


class Resemblance(NamedTuple, Generic[Label]):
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
        self._verbatim: dict[tuple[str, ...], tuple[Label, ...]] = {}
        sizes = Counter(self._labels)
        counts: dict[Label, Counter[str]] = {label: Counter() for label in sizes}
        for label, terms in rows:
            counts[label].update(terms.keys())
            bag = tuple(sorted(terms))
            self._verbatim[bag] = tuple({*self._verbatim.get(bag, ()), label})
        # How typical a term is of each label. Among many examples, one use says less.
        self._typical: dict[str, list[tuple[Label, float]]] = defaultdict(list)
        for label, uses in counts.items():
            chance = (sizes[label] * len(sizes) / len(rows)) ** 0.75
            for term, count in uses.items():
                self._typical[term].append((label, count / (count + chance)))
        self._unknown = sqrt(log(1 + len(sizes)))
        self._weights = {
            term: sqrt(log(1 + len(sizes) / len(labels))) for term, labels in self._typical.items()
        }
        # The examples that have a term, and its share in each. Arrays save a guest 10 MB.
        self._users: dict[str, array[int]] = defaultdict(lambda: array("I"))
        self._shares: dict[str, array[float]] = defaultdict(lambda: array("d"))
        for number, (_, terms) in enumerate(rows):
            for term, share in self._unit(terms).items():
                self._users[term].append(number)
                self._shares[term].append(share)

    def ranked(self, terms: Terms, circumstances: Collection[str] = ()) -> list[Resemblance[Label]]:
        """The likeliest label first. Those that share no term with the sentence are left out.

        A circumstance favours the examples that have it as a term, and costs the others nothing.
        """
        for bag in (*({*terms, each} for each in sorted(circumstances)), terms):
            if len(labels := self._verbatim.get(tuple(sorted(bag)), ())) == 1:
                return [Resemblance(label, 1.0) for label in labels]
        unit = self._unit(terms)
        cosines: dict[int, float] = defaultdict(float)
        for term, share in (dict.fromkeys(circumstances, _CIRCUMSTANCE) | unit).items():
            for number, other in zip(
                self._users.get(term, ()), self._shares.get(term, ()), strict=True
            ):
                cosines[number] += share * other
        nearest: dict[Label, list[float]] = defaultdict(list)
        for number in nlargest(_CONSIDERED, cosines, key=cosines.__getitem__):
            nearest[self._labels[number]].append(cosines[number])
        likeness = {label: sum(map(mul, _NEAREST, found)) for label, found in nearest.items()}
        for term, share in unit.items():
            for label, typical in self._typical.get(term, ()):
                if label in likeness:
                    likeness[label] += _ACCOUNTED * share**2 * typical
        return sorted(map(Resemblance._make, likeness.items()), key=lambda match: -match.likeness)

    def is_used(self, term: str, label: Label) -> bool:
        """Whether any of the label's examples has the term."""
        return any(each == label for each, _ in self._typical.get(term, ()))

    def _unit(self, terms: Terms) -> dict[str, float]:
        weighed = {t: count * self._weights.get(t, self._unknown) for t, count in terms.items()}
        length = hypot(*weighed.values())
        return {term: weight / length for term, weight in weighed.items()}
