"""Reads a typed line as an intent: a verb, and the things that it names.

There is no grammar. The verb is the first phrase that is one, the things are the phrases that name
something here, and all other words are passed over. So a polite sentence reads like a curt one, in
any order of words. What no verb and thing could answer well is a *saying*: a few words with a line
of their own.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from dog_tui.journey.surroundings import BEINGS, Surroundings, words_in
from dog_tui.journey.world import Kind, road
from dog_tui.language.catalog import Catalog
from dog_tui.language.words import nearest

Words = tuple[str, ...]

SPEAKING = ("ask", "say", "question", "talk")
# With these, a pronoun that could be either is a person and not a thing.
_SOCIAL = (*SPEAKING, "pet", "hug", "greet", "thank", "bye", "feed")
_HANDING = ("use", "show")  # These take two things.
# These are meant wherever they stand: "ask Barry for a hint", "look at the map".
_OVERRIDING = ("hint", "inventory", "map", "goal", "rules", "help", "score")
# These give way to a verb that follows: "go and knock", "say thank you".
_YIELDING = ("go", "say", "use", "yes", "wait", "greet", "sorry")
_INDOORS = ("cover", "look", "sit", "wait")  # What one goes in for: "go inside and warm up".
_REMEMBERED = 6  # Things that a pronoun may stand for.
_LEADING = 2  # The first things that a place shows come before the party, as "him" or "her".
_GAP = "..."  # In a verb's phrase, as in `pick ... up`.
_LIKENESS = 0.82
_SHORTEST_HEAD = 5  # Letters, of the last part of a compound word.
_SHORTEST_SINGULAR = 4
_LONGEST_ORDER = 3  # Words. A longer line with no verb is taken for a remark.


class Intent(NamedTuple):
    verb: str  # One of the catalogue's, or `name` for a bare thing, or `unclear`.
    things: tuple[str, ...] = ()
    to: str = ""  # Who is spoken to.
    unknown: str = ""  # A word that was not understood, as it was typed.
    saying: str = ""  # The key of a line that answers these very words.
    asks: bool = False  # It has a question mark or a question's word, and is no mere remark.


class _Found(NamedTuple):
    meaning: str
    at: tuple[int, ...]  # Which of the line's words.


class Reader:
    """It knows what was last spoken of, for "it" and "her", and a verb that lacked its thing."""

    def __init__(self, around: Surroundings) -> None:
        self._around = around
        self.recent: Sequence[str] = ()  # The latest first.
        self.listener = ""  # The bystander who was spoken to in the line before.
        self.open_verb = ""
        self._in_reach: tuple[list[str], list[str]] = [], []
        self._names: dict[Words, list[str]] = {}
        self._known: frozenset[str] = frozenset()

    def sentences(self, line: str) -> list[str]:
        """Splits "take the lantern and light it", but not "pet Asta and Bello"."""
        catalog = self._around.catalog
        joints = "|".join(catalog("journey.words.then").split(", "))
        parts = re.split(rf"(?i)[.;!]\s+|,?\s+(?:(?:{joints})\s+)+", line)
        if len(parts) > 1 and all(self._is_order(part) for part in parts):
            first, last = self.read(parts[0]), self.read(parts[-1])
            is_purpose = first.verb == "enter" and last.verb in _INDOORS and not last.things
            return parts[:-1] if is_purpose else parts
        return [line]

    def read(self, line: str) -> Intent:
        self._look_round()
        words = tuple(self._known_form(word) for word in words_in(line))
        intent = self._intent(line, words)
        if saying := self._saying(words, intent):
            return intent._replace(saying=saying)
        is_whole = intent.things and intent.verb not in ("unclear", *_HANDING)
        if not intent.unknown or (is_whole and _verbs_in(words, self._around.catalog.language)):
            return intent
        mended = tuple(self._mended(word) for word in words)
        other = self._intent(line, mended)
        return other if self._sense(other, mended) > self._sense(intent, words) else intent

    def note(self, intent: Intent) -> None:
        named = (*intent.things, *filter(None, [intent.to]))
        self.recent = list(dict.fromkeys((*named, *self.recent)))[:_REMEMBERED]
        bystanders = self._around.place.kinds.get(Kind.PERSON, ())
        addressed = named if intent.verb == "greet" else (intent.to,)
        self.listener = next((each for each in addressed if each in bystanders), "")
        self.open_verb = ""

    def _look_round(self) -> None:
        """Learns the names of what can be spoken of, and forgets what no longer can."""
        around = self._around
        in_reach = around.things(), around.absent()
        self.recent = [each for each in self.recent if each in chain(*in_reach)]
        if in_reach != self._in_reach:
            self._in_reach, self._names = in_reach, self._names_in_reach()
            self._known = _grammar(around.catalog.language).union(*self._names)

    def _saying(self, words: Words, intent: Intent) -> str:
        """All its words must be in the line, which may name nothing else but people and dogs."""
        named = [each for each in self._things_in(words, ()) if self._is_solid(each.meaning)]
        for key, phrase in self._around.sayings(intent.asks, intent.to):
            wanted = {self._known_form(word) for word in words_in(phrase)}
            if wanted <= set(words) and all(words[each.at[-1]] in wanted for each in named):
                return key
        return ""

    def _is_order(self, line: str) -> bool:
        verb = self.read(line).verb
        return verb not in ("name", "unclear", "question", "no", "go", "yes", "greet", "sorry")

    def _sense(self, intent: Intent, words: Words) -> int:
        """How many parts of an intent were understood."""
        has_verb = bool(_verbs_in(words, self._around.catalog.language))
        return has_verb + len(intent.things) + bool(intent.to)

    def _intent(self, line: str, words: Words) -> Intent:
        person = self._around.place.person
        verbs = _verbs_in(words, self._around.catalog.language)
        verb = _main_verb(verbs, list(self._things_in(words, ())))
        if "?" in line and verb.at and verb.at[-1] + 1 in self._positions(words, "you"):
            verb = verb._replace(meaning="question")  # German asks by turning the words round.
        if 0 in self._positions(words, "subjects") and "?" not in line and 0 not in verb.at:
            verb = _Found("say", ())  # "It's so warm in here" warms nobody.
        # The "es" of "wie geht es dir" stands for nothing.
        asks = "?" in line or verb.meaning == "question"
        idle = [at - 1 for at in self._positions(words, "you") if asks]
        its = [at for at in self._positions(words, "it") if at not in (*verb.at, *idle)]
        taken = (*verb.at, *(its if self._is_it_a_thing(verb.meaning) else ()))
        if verb.meaning == "question" or (not verb.meaning and "?" in line):
            taken += self._meaning_you(words)
        # "Is Barry" and "is he" open a question, and still name him.
        if verb.meaning == "question":
            named = set(self._positions(words, "pronouns")) - set(self._meaning_you(words))
            taken = tuple(at for at in taken if at not in named)
        found = list(self._things_in(words, [at for at in taken if words[at] not in road().party]))
        strange = [
            word for at, word in enumerate(words) if word not in self._known and at not in verb.at
        ]
        meaning = verb.meaning or self._implied_verb(line, bool(found) and not strange)
        to = self._addressee(meaning, line, words, found, verb) if meaning in SPEAKING else ""
        if meaning in SPEAKING and self._positions(words, "you"):
            to = to or self.listener
        if meaning not in (*SPEAKING, "look"):  # The "ok" of "ok, let's play" is no topic.
            said = {at for each in verbs for at in each.at}
            found = [e for e in found if not (self._is_idea(e.meaning) and said >= set(e.at))]
        things = [each.meaning for each in found if each.meaning != to]
        if to and self._is_spoken_of(to, words, found):
            things = [
                e.meaning for e in found if e.meaning != to and not self._is_pronoun(e, words)
            ]
            things = things or [to] * (not strange)
        if "?" in line and meaning in ("name", "no", "yes", "stand", "think"):
            meaning = "question"
        elif meaning == "no" and len(words) > _LONGEST_ORDER and not things:
            meaning = "say"  # "I don't trust you" refuses nothing.
        if its and (not things or (meaning in (*_HANDING, "throw") and len(things) == 1)):
            latest = (each for each in self.recent[:1] if self._around.kind(each) is not Kind.IDEA)
            things = [*latest, *things]
        things = [each for each in things if each not in road().vague] or things
        is_remark = meaning == "question" and not asks
        if not things and not is_remark:
            things = self._mentioning(strange, to or person, meaning)
        # "Why are you hiding?" gets what the person has on their mind, rather than a shrug.
        is_personal = self._positions(words, "you") and 0 in self._positions(words, "about")
        if strange and is_personal and not things:
            return Intent("talk", to=to)
        if not things and not strange and not is_remark:
            things = self._unspoken(meaning, words, to, asks)
        typed = (each for each in re.findall(r"\w+", line) if set(words_in(each)) & set(strange))
        unknown = max(typed, key=len, default="")
        return Intent(meaning, tuple(dict.fromkeys(things)), to, unknown, asks=asks)

    def _meaning_you(self, words: Words) -> tuple[int, ...]:
        """German's "sie" is "you" in "sind Sie müde?", and "she" in "ist sie müde?"."""
        third = self._positions(words, "before_she")
        return tuple(at for at in self._positions(words, "you") if at - 1 not in third)

    def _is_it_a_thing(self, verb: str) -> bool:
        """Whether a pronoun that could be either, such as "them", means no person."""
        kinds = {self._around.kind(each) for each in self.recent[:1]}
        if verb in _HANDING:
            return Kind.ITEM in kinds
        return verb not in _SOCIAL and kinds.isdisjoint(BEINGS)

    def _implied_verb(self, line: str, only_names: bool) -> str:
        words = words_in(line)
        is_remark = not only_names and ("!" in line or self._positions(words, "speaker"))
        if "?" in line or len(words) > _LONGEST_ORDER or is_remark:
            return "question"
        return (self.open_verb or "name") if only_names else "unclear"

    def _unspoken(self, meaning: str, words: Words, to: str, asks: bool) -> list[str]:
        """What a line without things is about: "who are you?", or a bare "knock"."""
        place = self._around.place
        if (meaning in SPEAKING or asks) and self._positions(words, "you"):
            return [to or place.person]
        return [place.usual[meaning]] if meaning in place.usual else []

    def _addressee(
        self, meaning: str, line: str, words: Words, found: list[_Found], verb: _Found
    ) -> str:
        """Mia, in "ask Mia about Barry", "Mia, why is Barry sad?" and "how are you, Mia?"."""
        end = min(self._positions(words, "about"), default=len(words))
        if meaning == "question":
            end = verb.at[0] if verb.at else 1
        beings = [each for each in found if self._is_being(each.meaning) and each.meaning != "me"]
        before = [each for each in beings if each.at[0] < end]
        owning = self._positions(words, "your")  # "Is your dad in?" is not said to him.
        yous = [at for at in self._positions(words, "you") if at not in owning]
        after = [each for each in beings if each.at[0] - 1 in yous]
        is_personal = any(self._around.kind(each.meaning) is Kind.IDEA for each in found)
        if re.search(r", *\w+\W*$", line) or (is_personal and self._positions(words, "you")):
            after += [each for each in beings if each.at[-1] == len(words) - 1]
        by_name = (each for each in (*before, *after) if not self._is_pronoun(each, words))
        return next((each.meaning for each in (*by_name, *before)), "")

    def _is_spoken_of(self, addressee: str, words: Words, found: list[_Found]) -> bool:
        """Barry, in "ask Barry if he is well", but not in "ask Barry about him"."""
        own = {word for name in self._around.names(addressee) for word in words_in(name)}
        ends_on_topic = len(words) - 2 in self._positions(words, "about")
        pronouns = [each for each in found[1:] if self._is_pronoun(each, words)]
        return not ends_on_topic and any(words[each.at[0]] in own for each in pronouns)

    def _is_pronoun(self, thing: _Found, words: Words) -> bool:
        return len(thing.at) == 1 and thing.at[0] in self._positions(words, "pronouns")

    def _things_in(self, words: Words, taken: Sequence[int]) -> Iterator[_Found]:
        passed_over = {*taken, *self._positions(words, "articles")}
        free = [at for at in range(len(words)) if at not in passed_over]
        longest = max(map(len, self._names))
        while free:
            for length in range(min(longest, len(free)), 0, -1):
                if things := self._names.get(tuple(words[at] for at in free[:length])):
                    # A shared word stays with what was last spoken of, while that is still here.
                    here = [each for each in self.recent if each in self._in_reach[0]]
                    if self._is_pronoun(_Found("", tuple(free[:length])), words):
                        here += [*self._around.place.shown[:_LEADING], *road().party]
                    else:
                        here = here[:2]
                    meant = next((each for each in here if each in things), things[0])
                    if self._is_being(things[0]) and not self._is_being(meant):
                        meant = things[0]
                    yield _Found(meant, tuple(free[:length]))
                    break
            free = free[length:]

    def _names_in_reach(self) -> dict[Words, list[str]]:
        around, names = self._around, dict[Words, list[str]]()
        articles = _listed(around.catalog.language, "articles")
        pronouns, absent = _listed(around.catalog.language, "pronouns"), around.absent()
        for thing in (*around.things(), *absent):
            for name in around.names(thing):
                phrase = tuple(word for word in words_in(name) if word not in articles)
                if not (thing in absent and name in pronouns):
                    names.setdefault(phrase, []).append(thing)
        return names

    def _is_being(self, thing: str) -> bool:
        return self._around.kind(thing) in BEINGS

    def _is_idea(self, thing: str) -> bool:
        return self._around.kind(thing) is Kind.IDEA

    def _is_solid(self, thing: str) -> bool:
        return self._around.kind(thing) not in (*BEINGS, Kind.IDEA)

    def _positions(self, words: Words, kind: str) -> list[int]:
        listed = _listed(self._around.catalog.language, kind)
        return [at for at, word in enumerate(words) if word in listed]

    def _known_form(self, word: str) -> str:
        endings = sorted(_listed(self._around.catalog.language, "endings"), key=len)
        stems = (word.removesuffix(each) for each in ("", *endings) if len(word) > len(each) + 2)
        plurals = (word + each for each in endings[:2] if len(word) >= _SHORTEST_SINGULAR)
        return next((form for form in (*stems, *plurals) if form in self._known), word)

    def _mended(self, word: str) -> str:
        """What a slip of the fingers or a compound stands for. The story's words are neither."""
        if word in self._known or self._around.has_mentioned(word):
            return word
        alike = sorted(each for each in self._known if each[0] == word[0])
        tails = (word[at:] for at in range(2, len(word) - _SHORTEST_HEAD + 1))
        heads = (head for tail in tails if (head := self._known_form(tail)) in self._known)
        return nearest(word, alike, _LIKENESS) or next(heads, word)

    def _mentioning(self, strange: Sequence[str], speaker: str, verb: str) -> list[str]:
        """A word that names nothing stands for the one thing of which it is said."""
        around = self._around
        aspect = speaker if verb in SPEAKING else "look"
        for word in reversed(strange):
            things = [each for each in around.things() if word in around.words_about(each, aspect)]
            latest = [each for each in self.recent[:2] if each in things]
            if latest or len(things) == 1:
                return (latest or things)[:1]
        return []


@cache
def _listed(language: str, kind: str) -> Words:
    return words_in(Catalog(language)(f"journey.words.{kind}"))


@cache
def _verb_phrases(language: str) -> list[tuple[Words, Words, str]]:
    """Each with what must follow somewhere later. The longest come first."""
    phrases = [
        (words_in(head), words_in(tail), verb)
        for verb, lines in Catalog(language).entry("journey.verb").items()
        for head, _, tail in (phrase.partition(_GAP) for phrase in lines["words"].split(", "))
    ]
    # A phrase must not make "nehmen" a known word, or it would no longer be read as "nehm".
    alone = {head[0]: verb for head, tail, verb in phrases if len(head + tail) == 1}
    stems = {
        stem + ending: stem
        for stem, verb in alone.items()
        for ending in _listed(language, "endings")
        if verb not in _OVERRIDING and len(stem) > 2 and stem + ending not in alone
    }
    for word in _listed(language, "small"):
        stems.pop(word, None)
    phrases = [(tuple(stems.get(w, w) for w in head), tail, verb) for head, tail, verb in phrases]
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
    """A word that is a thing as well, such as "light", is a verb only at an end of the line."""
    named = {at for thing in things for at in thing.at}
    plain = [each for each in verbs if not named.issuperset(each.at)]
    overriding = [each for each in plain if each.meaning in _OVERRIDING]
    is_handling = things and plain and plain[0].meaning in ("use", "take", "buy", "hide", "feed")
    if overriding and not is_handling:
        return overriding[0]
    plain = [each for each in plain if each not in overriding]
    if verbs and verbs[0].at[0] == 0 and (len(things) > 1 or not plain):
        plain = [verbs[0], *plain]
    elif verbs and len(things) > 1 and verbs[-1].at == things[-1].at:
        plain = plain or [verbs[-1]]
    firm = [each for each in plain if each.meaning not in _YIELDING]
    return next(iter(firm or plain), _Found("", ()))
