"""Reads a typed line as an intent: a verb, and the things that it names.

There is no grammar. The verb is the first phrase that is one, the things are the phrases that name
something here, and all other words are passed over. So a polite sentence reads like a curt one, in
any order of words.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from dog_tui.journey.surroundings import BEINGS, Surroundings
from dog_tui.journey.world import road
from dog_tui.language.catalog import Catalog
from dog_tui.language.spelling import nearest
from dog_tui.language.words import words_of

Words = tuple[str, ...]

SPEAKING = ("ask", "say", "question", "talk")
# With these, a pronoun that could be either is a person and not a thing.
_SOCIAL = (*SPEAKING, "pet", "hug", "greet", "thank", "bye", "feed")
# These are meant wherever they stand: "ask Barry for a hint", "look at the map".
_OVERRIDING = ("hint", "inventory", "map", "goal", "rules", "help", "score")
# These give way to a verb that follows: "go and knock", "say thank you".
_YIELDING = ("go", "say", "use", "yes", "wait", "greet", "sorry")
_GAP = "..."  # In a verb's phrase, as in `pick ... up`.
_LIKENESS = 0.8
_LONGEST_ORDER = 3  # Words. A longer line with no verb is taken for a remark.


class Intent(NamedTuple):
    verb: str  # One of the catalogue's, or `name` for a bare thing, or `unclear`.
    things: tuple[str, ...] = ()
    to: str = ""  # Who is spoken to.
    unknown: str = ""  # A word that was not understood, as it was typed.


class _Found(NamedTuple):
    meaning: str
    at: tuple[int, ...]  # Which of the line's words.


class Reader:
    """It knows what was last spoken of, for "it" and "her", and a verb that lacked its thing."""

    def __init__(self, around: Surroundings) -> None:
        self._around = around
        self.recent: Sequence[str] = ()
        self.open_verb = ""

    def sentences(self, line: str) -> list[str]:
        """Splits "take the lantern and light it", but not "pet Asta and Bello"."""
        catalog = self._around.catalog
        joints = "|".join(catalog("journey.words.then").split(", "))
        parts = re.split(rf"(?i)[.;!]\s+|,?\s+(?:(?:{joints})\s+)+", line)
        if len(parts) > 1 and all(self._is_order(part) for part in parts):
            return parts
        return [line]

    def read(self, line: str) -> Intent:
        names = self._names()
        known = _grammar(self._around.catalog.language).union(*names)
        words = tuple(self._known_form(word, known) for word in _words(line))
        intent = self._intent(line, words, names, known)
        if not intent.unknown:
            return intent
        mended = tuple(self._mended(word, known) for word in words)
        other = self._intent(line, mended, names, known)
        return other if self._sense(other, mended) > self._sense(intent, words) else intent

    def _is_order(self, line: str) -> bool:
        verb = self.read(line).verb
        return verb not in ("name", "unclear", "question", "no", "go", "yes", "greet", "sorry")

    def _sense(self, intent: Intent, words: Words) -> int:
        """How many parts of an intent were understood."""
        has_verb = bool(_verbs_in(words, self._around.catalog.language))
        return has_verb + len(intent.things) + bool(intent.to)

    def _intent(
        self, line: str, words: Words, names: dict[Words, list[str]], known: Collection[str]
    ) -> Intent:
        verbs = _verbs_in(words, self._around.catalog.language)
        verb = _main_verb(verbs, list(self._things_in(words, names, ())))
        if "?" in line and verb.at and verb.at[-1] + 1 in self._positions(words, "you"):
            verb = verb._replace(meaning="question")  # German asks by turning the words round.
        its = [at for at in self._positions(words, "it") if at not in verb.at]
        means_a_thing = verb.meaning not in _SOCIAL and not any(
            map(self._is_being, self.recent[:1])
        )
        found = list(self._things_in(words, names, (*verb.at, *(its if means_a_thing else ()))))
        strange = [word for at, word in enumerate(words) if word not in known and at not in verb.at]
        meaning = verb.meaning or self._implied_verb(line, bool(found) and not strange)
        to = self._addressee(meaning, words, found, verb) if meaning in SPEAKING else ""
        things = [each.meaning for each in found if each.meaning != to]
        if its and (not things or (meaning in ("use", "show", "throw") and len(things) == 1)):
            things = [*self.recent[:1], *things]
        things = [each for each in things if each not in road().vague] or things
        if not things:
            things = self._mentioning(strange) if strange else self._unspoken(meaning, words, to)
        typed = (each for each in re.findall(r"\w+", line) if set(_words(each)) & set(strange))
        return Intent(meaning, tuple(dict.fromkeys(things)), to, max(typed, key=len, default=""))

    def _implied_verb(self, line: str, only_names: bool) -> str:
        if "?" in line or len(_words(line)) > _LONGEST_ORDER:
            return "question"
        return (self.open_verb or "name") if only_names else "unclear"

    def _unspoken(self, meaning: str, words: Words, to: str) -> list[str]:
        """What a line without things is about: "who are you?", or a bare "knock"."""
        place = self._around.place
        if meaning in SPEAKING and self._positions(words, "you"):
            return [to or place.person]
        return [place.usual[meaning]] if meaning in place.usual else []

    def _addressee(self, meaning: str, words: Words, found: list[_Found], verb: _Found) -> str:
        """Mia, in "ask Mia about Barry", "Mia, why is Barry sad?" and "how are you, Mia?"."""
        end = min(self._positions(words, "about"), default=len(words))
        if meaning == "question":
            end = verb.at[0] if verb.at else 1
        beings = [each for each in found if self._is_being(each.meaning)]
        before = [each for each in beings if each.at[0] < end]
        after = [each for each in beings if each.at[0] - 1 in self._positions(words, "you")]
        return next((each.meaning for each in (*before, *after)), "")

    def _things_in(
        self, words: Words, names: dict[Words, list[str]], taken: Sequence[int]
    ) -> Iterator[_Found]:
        passed_over = {*taken, *self._positions(words, "articles")}
        free = [at for at in range(len(words)) if at not in passed_over]
        longest = max(map(len, names))
        while free:
            for length in range(min(longest, len(free)), 0, -1):
                if things := names.get(tuple(words[at] for at in free[:length])):
                    # A shared word stays with what was last spoken of, while that is still here.
                    here = (each for each in self.recent if each in self._around.things())
                    meant = next((each for each in here if each in things), things[0])
                    yield _Found(meant, tuple(free[:length]))
                    break
            free = free[length:]

    def _names(self) -> dict[Words, list[str]]:
        around, names = self._around, dict[Words, list[str]]()
        articles = _listed(around.catalog.language, "articles")
        pronouns, absent = _listed(around.catalog.language, "pronouns"), around.absent()
        for thing in (*around.things(), *absent):
            for name in around.names(thing):
                phrase = tuple(word for word in _words(name) if word not in articles)
                if not (thing in absent and name in pronouns):
                    names.setdefault(phrase, []).append(thing)
        return names

    def _is_being(self, thing: str) -> bool:
        return self._around.kind(thing) in BEINGS

    def _positions(self, words: Words, kind: str) -> list[int]:
        listed = _listed(self._around.catalog.language, kind)
        return [at for at, word in enumerate(words) if word in listed]

    def _known_form(self, word: str, known: Collection[str]) -> str:
        endings = sorted(_listed(self._around.catalog.language, "endings"), key=len)
        stems = (word.removesuffix(each) for each in ("", *endings) if len(word) > len(each) + 2)
        return next((stem for stem in stems if stem in known), word)

    def _mended(self, word: str, known: Collection[str]) -> str:
        """The known word that a slip of the fingers stands for. The story's words are no slips."""
        if word in known or any(word in _words(text) for _, text in self._around.texts()):
            return word
        alike = sorted(each for each in known if each[0] == word[0])
        return nearest(word, alike, _LIKENESS) or word

    def _mentioning(self, strange: Sequence[str]) -> list[str]:
        """A word that names nothing stands for the thing in whose lines it has just come up."""
        lines = (each for each in self._around.texts() if each[0] in self.recent)
        return [thing for thing, text in lines if strange[-1] in _words(text)][:1]


@cache
def _words(text: str) -> Words:
    return tuple(word for word in words_of(text) if word[0].isalnum())


@cache
def _listed(language: str, kind: str) -> Words:
    return _words(Catalog(language)(f"journey.words.{kind}"))


@cache
def _verb_phrases(language: str) -> list[tuple[Words, Words, str]]:
    """Each with what must follow somewhere later. The longest come first."""
    phrases = [
        (_words(head), _words(tail), verb)
        for verb, lines in Catalog(language).entry("journey.verb").items()
        for head, _, tail in (phrase.partition(_GAP) for phrase in lines["words"].split(", "))
    ]
    return sorted(phrases, key=lambda each: -len(each[0] + each[1]))


@cache
def _grammar(language: str) -> frozenset[str]:
    """Every word that is known without naming a thing."""
    verbs = (word for head, tail, _ in _verb_phrases(language) for word in head + tail)
    kinds = Catalog(language).entry("journey.words")
    return frozenset(verbs).union(*(_listed(language, kind) for kind in kinds))


def _verbs_in(words: Words, language: str) -> list[_Found]:
    found: list[_Found] = []
    for start in range(len(words)):
        # English works in every language, but only to open a line: further in, it is coincidence.
        languages = dict.fromkeys((language, language if start else "en"))
        for head, tail, verb in chain(*map(_verb_phrases, languages)):
            at = _match(words, start, head, tail)
            if at and not any(start in each.at for each in found):
                found.append(_Found(verb, at))
                break
    return found


def _match(words: Words, start: int, head: Words, tail: Words) -> tuple[int, ...]:
    end = start + len(head)
    if words[start:end] != head:
        return ()
    if len("".join(head)) == 1 and len(words) > 1 and (start or head[0] not in "xl"):
        return ()  # `i` is the inventory and `x hen` looks at her, but "I wait" waits.
    later = [at for at in range(end, len(words)) if words[at : at + len(tail)] == tail]
    if tail and not later:
        return ()
    return (*range(start, end), *(range(later[-1], later[-1] + len(tail)) if tail else ()))


def _main_verb(verbs: list[_Found], things: list[_Found]) -> _Found:
    """A word that is a thing as well, such as "light", is the verb only if it opens the line."""
    named = {at for thing in things for at in thing.at}
    plain = [each for each in verbs if not named.issuperset(each.at)]
    if overriding := [each for each in plain if each.meaning in _OVERRIDING]:
        return overriding[0]
    if verbs and verbs[0].at[0] == 0 and (len(things) > 1 or not plain):
        plain = [verbs[0], *plain]
    firm = [each for each in plain if each.meaning not in _YIELDING]
    return next(iter(firm or plain), _Found("", ()))
