"""Finds the cues of a sentence: what its words mean, whatever their endings and despite slips.

`cues.toml` lists the synonyms of each cue. A cue has one name in all languages, so an example in
any of them helps to understand the others.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from dog_tui.language.catalog import LANGUAGES, topic
from dog_tui.language.examples import STEM
from dog_tui.language.words import (
    WORD,
    Lexicon,
    is_jumble_of,
    nearest,
    section,
    spelling_of,
    words_of,
)

Cues = tuple[str, ...]  # The most particular comes first.

_EXAMPLE = re.compile(r"^(?:\[(\w+)\] )?(.+)$", re.MULTILINE)
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_LIKENESS = 0.8  # Of a slip to the word that was meant.


class Example(NamedTuple):
    topic: str
    moment: str  # Such as `lobby`, if the sentence means this only then.
    text: str


@cache
def examples_in(language: str) -> list[Example]:
    return [
        Example(name, *found)
        for name, entry in topic(language, "topics").items()
        for found in _EXAMPLE.findall(entry["examples"])
    ]


class Vocabulary:
    """The words of one language. A card is the cue `card:K`, and a number `number:5`."""

    def __init__(self, language: str) -> None:
        self._language, catalogue = language, topic(language, "cues")
        meanings: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for cue, phrases in catalogue["cues"].items():
            for phrase in dict.fromkeys(map(words_of, phrases.split(", "))):
                meanings[phrase].append(cue)
        for phrase in map(words_of, catalogue["fillers"].split(", ")):
            meanings.setdefault(phrase, [])
        for kind in ("card", "number"):
            for text, key in section(language, kind, "move_words"):
                meanings.setdefault(words_of(text), [f"{kind}:{key}"])
        breadth = Counter(cue for cues in meanings.values() for cue in cues)
        self.phrases = Lexicon[Cues](
            (" ".join(phrase), tuple(sorted(cues, key=breadth.__getitem__)))
            for phrase, cues in meanings.items()
        )
        self.one_letter_words = frozenset(catalogue["one_letter_words"].split(", "))
        self.number_endings = frozenset(("", *catalogue["number_endings"].split(", ")))
        self.articles, self.units, self.joints = (
            frozenset(words_of(catalogue[kind])) - {","} for kind in ("articles", "units", "joints")
        )
        self._listed = {word for phrase in meanings for word in phrase}
        self._listed |= self.articles | self.units | self.joints
        self._endings = [(re.compile(form), stem) for form, stem in catalogue["forms"].items()]
        self._base_forms: dict[str, str] = {}

    @cached_property
    def words(self) -> set[str]:
        """Those with a cue, and those of the examples."""
        texts = " ".join(example.text for example in examples_in(self._language))
        return self._listed.union(map(spelling_of, set(WORD.findall(texts))))

    def base_form(self, word: str) -> str:
        """`hit` for `hitting`. A word that is no form of a listed one stays as it is."""
        if word not in self._base_forms:
            listed = (form for form in self._forms(word) if form in self._listed)
            self._base_forms[word] = next(listed, word)
        return self._base_forms[word]

    def meant_by(self, word: str, names: Collection[str]) -> str:
        """The known word or name that a slip stands for, or that is part of a compound."""
        alike = [
            known
            for known in (*names, *self.words)
            if known[0] in word[:2] and abs(len(known) - len(word)) <= 1
            if known[0] == word[0] or is_jumble_of(word, known)
        ]
        parts = (part for n in range(len(word) - 1, STEM - 1, -1) for part in (word[-n:], word[:n]))
        known = nearest(word, alike, _LIKENESS) or next(
            filter(self._listed.__contains__, parts), word
        )
        return self.base_form(known)

    def _forms(self, word: str) -> Iterator[str]:
        yield from (word, _DRAWN_OUT.sub(r"\1\1", word), _DRAWN_OUT.sub(r"\1", word))
        for form, stem in self._endings:
            if found := form.fullmatch(word):
                yield found.expand(stem)


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language)


def language_of(words: Sequence[str], preferred: str) -> str:
    """People ask in their own language, whichever the screen is in."""
    languages = sorted(LANGUAGES, key=lambda language: language != preferred)
    return max(languages, key=lambda language: len(vocabulary(language).words.intersection(words)))


def knows(word: str) -> bool:
    """Whether a folded word is one of any language's, and so no slip of the fingers."""
    return any(each.base_form(word) in each.words for each in map(vocabulary, LANGUAGES))
