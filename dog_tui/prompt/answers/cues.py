"""Finds the known words of a sentence, whatever their endings and despite small slips."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, lru_cache

from dog_tui.language.catalog import LANGUAGES, topic
from dog_tui.language.words import Lexicon, section, words_of

Cues = frozenset[str]

_ENDINGS = {
    "en": (("s", ""), ("es", ""), ("ed", ""), ("d", ""), ("ing", ""), ("ing", "e"), ("in", "ing")),
    "de": (
        *(("", "n"), ("", "e"), ("e", ""), ("n", ""), ("s", ""), ("en", ""), ("er", "")),
        *(("es", ""), ("em", ""), ("t", "en"), ("st", "en"), ("ae", "e")),
    ),
}
# `rauszuholen` and `verschenkt`: a particle, `ge` or `zu`, the stem, and an ending.
_GERMAN_VERB = re.compile(
    r"(raus|rein|heim|weg|ab|an|auf|aus|ver|zurueck)?(?:ge|zu)?(\w{3,}?)(?:en|t|e)"
)
_DOUBLED = re.compile(r"(\w+(\w))\2(?:ing|ed)")  # `hitting`
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_SHORTEST_SLIP = 4  # Shorter words are too like each other to be corrected.
_LIKENESS = 0.8


@cache
def cue_lexicon(language: str) -> Lexicon[Cues]:
    """A card is the cue `card:K`, and a number `number:5`."""
    cues: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for cue, phrases in topic(language, "cues").items():
        for phrase in phrases.split(", "):
            cues[words_of(phrase)].add(cue)
    for kind in ("card", "number"):
        for phrase, key in section(language, kind, "move_words"):
            cues.setdefault(words_of(phrase), {f"{kind}:{key}"})
    return Lexicon((" ".join(words), frozenset(found)) for words, found in cues.items())


def language_of(words: tuple[str, ...], preferred: str) -> str:
    """People ask in their own language, whichever the screen is in."""
    languages = sorted(LANGUAGES, key=lambda language: language != preferred)
    return max(languages, key=lambda language: len(_known_words(language).intersection(words)))


def is_form_of_known(word: str) -> bool:
    return any(is_known(form, each) for each in LANGUAGES for form in _forms(word, each))


def is_known(word: str, language: str) -> bool:
    return word in _known_words(language)


@lru_cache(maxsize=512)
def known_form(word: str, language: str, names: tuple[str, ...]) -> str:
    """The listed word or name that was probably meant. Failing that, the word itself."""
    known = _known_words(language)
    for form in _forms(word, language):
        if form in known or form in names:
            return form
    if any(is_known(word, other) for other in LANGUAGES) or not word.isalpha():
        return word
    alike = [each for each in (*names, *_by_initial(language)[word[0]]) if _could_be(word, each)]
    scrambled = [each for each in alike if sorted(each) == sorted(word)]
    if len(word) < _SHORTEST_SLIP:
        return next(iter(scrambled), word)
    close = scrambled or get_close_matches(word, alike, n=1, cutoff=_LIKENESS)
    return next(iter(close or (each for each in alike if _one_wrong_key(word, each))), word)


def _forms(word: str, language: str) -> Iterator[str]:
    yield word
    yield _DRAWN_OUT.sub(r"\1\1", word)
    yield _DRAWN_OUT.sub(r"\1", word)
    for ending, instead in _ENDINGS[language]:
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_SLIP - 1:
            yield word.removesuffix(ending) + instead
    if doubled := _DOUBLED.fullmatch(word):
        yield doubled[1]
    if language == "de" and (parts := _GERMAN_VERB.fullmatch(word)):
        particle, stem = parts[1] or "", parts[2]
        yield from (f"{particle}{stem}en", f"{stem}en", f"ge{stem}t", f"ge{stem}en")


def _could_be(word: str, known: str) -> bool:
    """`lamp` is no slip for `lap`: too many words are a short one with a letter more."""
    if len(known) < min(len(word), _SHORTEST_SLIP):
        return False
    return word[0] == known[0] and abs(len(word) - len(known)) <= 1


def _one_wrong_key(word: str, known: str) -> bool:
    return len(word) == len(known) and sum(map(str.__ne__, word, known)) == 1


@cache
def _known_words(language: str) -> frozenset[str]:
    return frozenset(word for phrase in cue_lexicon(language).meanings for word in phrase)


@cache
def _by_initial(language: str) -> dict[str, list[str]]:
    """In the catalogue's order, which has the commonest words first."""
    words: dict[str, list[str]] = defaultdict(list)
    for word in dict.fromkeys(w for phrase in cue_lexicon(language).meanings for w in phrase):
        words[word[0]].append(word)
    return words
