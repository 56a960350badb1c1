"""What a sentence mentions: its cues, and the dogs, players, cards and places that it names.

Cues in capitals are listed in no catalogue:
  DOG, MY_DOG, OTHER_DOG, DOGS      a dog is named; of my team or of another; several are
  PLAYER, HUE                       another player is named; by colour
  CARD, FACE, STEPS, SHORTHAND      a card; one that is no number; a number; a move such as `9b`
  A_CARD                            surely a card: `the 6` or `king`, but not the 6 of `at 6`
  REFUSES                           a card or a dog is ruled out: `not the 5`
  SUPPOSES, TWO_STEPS               a move is taken as made; and then another card follows
  LETTER, SIGN, PLACE               a single letter; a sign such as `*`; a landmark
  HUNTED                            it is my dog that would be caught
  ASKS                              it is a question
  PART                              it is only a part of the line
  LOBBY, EXCHANGE, END, PEOPLE      the moment; other people are at the table
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from dog_engine.cards import JACK, JOKER, SEVEN, Card
from dog_engine.dogs import Dog
from dog_engine.game import Phase
from dog_net.protocol.codes import SeatKind, Stage
from dog_tui.language.dogs_and_landmarks import DOG_NAMES, LANDMARKS, dog_name
from dog_tui.language.examples import STEM, Terms
from dog_tui.language.words import Lexicon, words_of
from dog_tui.prompt.answers.cues import Cues, Vocabulary, knows, language_of, vocabulary
from dog_tui.prompt.context import ParseContext

LONGEST_LINE = 200  # Characters that are read.
_CLAUSE = re.compile(r"(?:[^,;.!?]|(?<= )[.!](?= ))+[,;.!?]*")
_NUMBER = re.compile(r"(1[0-3]|[1-9])(\D*)")
_SIGN = re.compile(r"[*#\[\]<>(){}|^~·\u2190-\u2bff×]|(?:^| )[!.:](?: |\?|$)")
_SHORTHAND = "9b"  # It stands for any shorthand, which only the reader of moves takes apart.
_CARD_LETTERS = ("j", "q", "k", "w")
_QUESTION_WORDS = frozenset(
    {"what", "who", "where", "why", "how", "when", "many", "long", "whether"}
)
_OPENING_A_QUESTION = _QUESTION_WORDS | {"can", "aux", "should"}
_GRAMMAR = _OPENING_A_QUESTION | {
    *("me", "i", "my", "we", "you", "is", "do", "did", "not", "refusal", "that", "have", "if"),
    *("must", "now", "all", "more", "left", "get", "took", "or", "somebody", "anything", "only"),
}
_BEFORE_THE_REFUSED = frozenset({"play", "move", "need", "me", "should", "that"})
_LONG_CLAUSE, _SUPPOSITION = 9, 6  # Phrases.
# How much each kind of term counts beside a cue. They were set by leaving examples out in turn.
_WORD_OF_A_CUE, _OTHER_WORD, _WHICH_CARD, _GUESSED = 0.45, 0.8, 0.6, 0.7
_INNER = 0.35
_NEIGHBOURS, _NEXT_BUT_ONE, _OPENING, _ASKING = 0.4, 0.2, 0.5, 0.5


class TypedPhrase(NamedTuple):
    words: tuple[str, ...]
    cues: Cues = ()
    dog: Dog | None = None
    seat: int | None = None
    is_guess: bool = False  # It is what a slip was taken for.
    inner: Cues = ()  # Those of its single words, if it has several.
    is_card: bool = False  # Surely, where a bare number might count anything.
    is_joint: bool = False  # A long sentence falls into parts here.


class Cast(NamedTuple):
    """Whom a sentence can name."""

    players: tuple[str, ...]
    me: int | None
    team: tuple[int, ...]
    hues: tuple[str, ...] = ()


@dataclass
class Mentions:
    line: str
    phrases: Sequence[TypedPhrase] = ()
    cues: set[str] = field(default_factory=set)
    dogs: list[Dog] = field(default_factory=list)
    seats: list[int] = field(default_factory=list)

    @property
    def faces(self) -> list[Card]:
        """The cards that are no numbers."""
        return [Card(key) for key in self._keys("card")]

    @property
    def numbers(self) -> list[int]:
        return [int(key) for key in self._keys("number")]

    @property
    def cards(self) -> list[Card]:
        numbered = [Card(key) for key in self._keys("number") if key in tuple(Card)]
        return list(dict.fromkeys((*self.faces, *numbered)))

    @property
    def cards_in_turn(self) -> list[Card]:
        """In the order of the sentence, where a swap is as good as a Jack."""
        return _cards_in_turn(self.phrases)

    @property
    def refused(self) -> "Mentions":
        phrases = _refused(self.phrases)
        return Mentions(self.line, phrases, dogs=[each.dog for each in phrases if each.dog])

    @property
    def letters(self) -> list[str]:
        return [phrase.words[0] for phrase in self.phrases if "LETTER" in phrase.cues]

    @property
    def landmark(self) -> str | None:
        return self.first_of(LANDMARKS)

    @property
    def subjects(self) -> set[str]:
        """The cues that say what is spoken of, and not how."""
        return {cue for cue in self.cues if cue.islower() and ":" not in cue} - _GRAMMAR

    def any(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)

    def first_of(self, cues: Sequence[str]) -> str | None:
        """Whichever of these the sentence comes to first."""
        return next((cue for phrase in self.phrases for cue in phrase.cues if cue in cues), None)

    def terms(self) -> Terms:
        """What is compared with the examples. A name counts only as a dog's or a player's."""
        heads = [phrase.cues[0] for phrase in self.phrases if phrase.cues]
        terms = {f"{a} {b}": _NEXT_BUT_ONE for a, b in zip(heads, heads[2:], strict=False)}
        terms |= {f"{a} {b}": _NEIGHBOURS for a, b in pairwise(heads)}
        terms |= {f"^{head}": _OPENING for head in heads[:1]}
        for phrase in self.phrases:
            terms |= _terms_of(phrase)
        terms |= dict.fromkeys(self.cues & {"HUNTED", "DOGS", "REFUSES", "TWO_STEPS"}, 1.0)
        terms |= dict.fromkeys(self.cues & {"A_CARD"}, _INNER)
        return terms | {"ASKS" if "ASKS" in self.cues else "TELLS": _ASKING}

    def _keys(self, kind: str) -> list[str]:
        parts = (cue.partition(":") for phrase in self.phrases for cue in phrase.cues)
        return [key for name, _, key in parts if name == kind and key]


def mentions_in(line: str, context: ParseContext) -> Mentions:
    return readings_of(line, context)[0]


def readings_of(
    line: str, context: ParseContext, last_dog: Dog | None = None, verb: str = ""
) -> list[Mentions]:
    """The whole line, and then each part of it that could be the question among asides.

    `verb` is the cue of a verb that was taken off the line, as `look` is off `x mill`.
    """
    text, cast = line[:LONGEST_LINE], _cast(context)
    known = vocabulary(language_of(words_of(text), context.catalog.language))
    clauses = [_typed_phrases(each, known, context) for each in _CLAUSE.findall(text)]
    whole = [TypedPhrase((verb,), (verb,))] if verb else []
    whole += [phrase for clause in clauses for phrase in clause]
    parts = [
        part
        for clause in clauses
        for part in _parts(clause)
        if part and part != whole[bool(verb) :]
    ]
    earlier = [_names(cast).meanings[words_of(dog_name(last_dog))]] if last_dog else []
    readings = [
        _mentions(line, _with_antecedent(phrases, whole, earlier), cast)
        for phrases in (whole, *parts)
    ]
    for reading in readings:
        reading.cues.update(_moment(context), () if reading is readings[0] else ["PART"])
    # The `am I safe` of `if I play the 5, am I safe` does not ask about the board as it is.
    binding = readings[0].cues & {"SUPPOSES", "TWO_STEPS", "REFUSES"}
    return [reading for reading in readings if binding <= reading.cues]


def mentions_of_example(text: str, language: str, cast: Cast) -> Mentions:
    return _mentions(text, list(_phrases(_words(text), text, vocabulary(language), cast)), cast)


def _moment(context: ParseContext) -> Iterator[str]:
    table, view = context.table, context.view
    if view is None:
        yield "LOBBY"
    elif table.stage is Stage.OVER or view.phase is Phase.OVER:
        yield "END"
    elif view.phase is Phase.GIVE:
        yield "EXCHANGE"
    others = (who for seat, who in enumerate(table.seats) if seat != table.me)
    if table.spectators or any(who.kind is SeatKind.PERSON and not who.away for who in others):
        yield "PEOPLE"


def _cast(context: ParseContext) -> Cast:
    me, rules = context.seating.me, context.table.rules
    team = () if me is None else tuple(rules.team_from(me))
    return Cast(context.seating.names, me, team, tuple(map(context.hue_of, range(rules.seats))))


def _parts(clause: list[TypedPhrase]) -> Iterator[list[TypedPhrase]]:
    """Few people type commas, so a question may also begin in mid-sentence."""
    joints = [n for n, phrase in enumerate(clause) if n and phrase.is_joint]
    yield from _with_its_questions(clause)
    if joints and len(clause) > _LONG_CLAUSE:
        for start, end in pairwise([0, *joints, len(clause)]):
            if len(stretch := clause[start + bool(start) : end]) > 2:
                yield from _with_its_questions(stretch)


def _with_its_questions(clause: list[TypedPhrase]) -> Iterator[list[TypedPhrase]]:
    yield clause
    for start, (before, phrase) in enumerate(pairwise(clause[:-1]), 1):
        is_inverted = "aux" in phrase.cues and {"i", "somebody"} & set(clause[start + 1].cues)
        opens = is_inverted or _QUESTION_WORDS.intersection(phrase.cues)
        # After a `why`, a `when` only gives the circumstances.
        has_asked = _asks(clause[:start]) or any("why" in each.cues for each in clause[:start])
        if opens and not _QUESTION_WORDS.intersection(before.cues) and not has_asked:
            yield clause[start:]


def _with_antecedent(
    part: list[TypedPhrase], whole: list[TypedPhrase], earlier: list[TypedPhrase]
) -> list[TypedPhrase]:
    """`he` is the dog that was named last, and `it` is the card or dog in the rest of the line."""
    named = {"DOG", "PLAYER", "barry", "dog", "partner"}
    antecedents = {
        "pronoun": [phrase for phrase in whole if named.intersection(phrase.cues)] or earlier,
        "that": [phrase for phrase in whole if {"CARD", "DOG"}.intersection(phrase.cues)],
    }
    for n, phrase in enumerate(part):
        for meant in (each for cue in phrase.cues for each in antecedents.get(cue, [])[:1]):
            if meant not in part:
                return [*part[:n], meant, *part[n + 1 :]]
    return part


def _asks(phrases: Sequence[TypedPhrase]) -> bool:
    return bool(_OPENING_A_QUESTION.intersection(phrases[0].cues)) if phrases else False


def _mentions(line: str, phrases: list[TypedPhrase], cast: Cast) -> Mentions:
    cues = {cue for phrase in phrases for cue in phrase.cues}
    dogs = list(dict.fromkeys(phrase.dog for phrase in phrases if phrase.dog))
    seats = list(dict.fromkeys(p.seat for p in phrases if p.seat not in (None, cast.me)))
    if "partner" in cues and not seats:
        seats += cast.team[1:2]
    holds = {
        "ASKS": _asks(phrases) or bool(cues & {"what", "why", "where", "many", "?"}),
        "DOGS": len(dogs) > 1,
        "PLAYER": bool(seats),
        "HUNTED": _is_hunted(phrases),
        "A_CARD": any(phrase.is_card for phrase in phrases),
        "REFUSES": bool(_refused(phrases)),
        "SUPPOSES": _supposes(phrases),
        "TWO_STEPS": _has_two_steps(phrases, cues),
    }
    cues.update(cue for cue, is_so in holds.items() if is_so)
    phrases = [phrase for phrase in phrases if phrase.words]
    return Mentions(line, phrases, cues, dogs, [seat for seat in seats if seat is not None])


def _typed_phrases(text: str, known: Vocabulary, context: ParseContext) -> list[TypedPhrase]:
    """Unlike an example, a typed line may have slips and shorthand."""
    cast, words, guessed = _cast(context), _words(text), set()
    for index, word in enumerate(words):
        if _names(cast).has_word(word) or knows(word) or len(word) == 1 or word.isdigit():
            continue
        if word.isalpha() and context.tokenise(word).shorthand:
            words[index] = _SHORTHAND
        elif word.isalpha():
            words[index] = known.meant_by(word, _names(cast).spellings)
            guessed.add(words[index])
    return [
        phrase._replace(is_guess=True) if phrase.cues and guessed & set(phrase.words) else phrase
        for phrase in _phrases(words, text, known, cast)
    ]


def _words(text: str) -> list[str]:
    return [word for word in words_of(text) if word[0].isalnum()]


def _phrases(typed: list[str], text: str, known: Vocabulary, cast: Cast) -> Iterator[TypedPhrase]:
    names, start = _names(cast), 0
    words = tuple(word if word in names.spellings else known.base_form(word) for word in typed)
    while start < len(words):
        named, listed = names.opening(words[start:]), known.phrases.opening(words[start:])
        if named and (not listed or named[1] > listed[1]):
            phrase = named[0]
        elif (not listed or listed[1] == 1) and _is_letter(words[start], text, known):
            phrase = _letter(words[start])
        elif listed:
            phrase = _listed(words[start : start + listed[1]], known, cast.hues)
        else:
            phrase = _unlisted(words[start], known)
        end = start + len(phrase.words)
        if "STEPS" in phrase.cues and known.units.intersection(words[end : end + 1]):
            phrase = TypedPhrase(("amount",))
        elif "CARD" in phrase.cues and "LETTER" not in phrase.cues:
            has_article = start > 0 and words[start - 1] in known.articles
            phrase = phrase._replace(is_card=has_article or "FACE" in phrase.cues)
        yield phrase._replace(is_joint=True) if words[start] in known.joints else phrase
        start = end
    if _SIGN.search(text):
        yield TypedPhrase(("*",), ("SIGN", "sign"))
    if "?" in text:
        yield TypedPhrase((), ("?",))


@lru_cache(maxsize=4096)
def _terms_of(phrase: TypedPhrase) -> dict[str, float]:
    words, cues, dog, seat, is_guess, inner, *_ = phrase
    terms = dict.fromkeys(inner, _INNER)
    terms |= {cue: (_WHICH_CARD if ":" in cue else 1) / sqrt(len(cues)) for cue in cues}
    if dog is None and seat is None and "CARD" not in cues:
        terms |= {f"'{word[:STEM]}": _WORD_OF_A_CUE if cues else _OTHER_WORD for word in words}
    return {term: count * _GUESSED for term, count in terms.items()} if is_guess else terms


@lru_cache(maxsize=4096)
def _listed(words: tuple[str, ...], known: Vocabulary, hues: tuple[str, ...]) -> TypedPhrase:
    meanings = known.phrases.meanings
    cues = meanings[words]
    kind, _, key = cues[0].partition(":") if cues else ("", "", "")
    if key:
        return TypedPhrase(words, _of_a_card(kind, key))
    if seats := [seat for seat, hue in enumerate(hues) if hue in cues]:
        return TypedPhrase(words, ("HUE", "PLAYER"), seat=seats[0])
    inner = tuple(cue for word in words for cue in meanings.get((word,), ()))
    return TypedPhrase(words, ("PLACE", *cues) if set(cues) & set(LANDMARKS) else cues, inner=inner)


def _unlisted(word: str, known: Vocabulary) -> TypedPhrase:
    number = _NUMBER.fullmatch(word)
    if number and number[2] in known.number_endings:
        return TypedPhrase((word,), _of_a_card("number", number[1]))
    is_shorthand = not word.isalpha() and not word.isdigit()
    return TypedPhrase((word,), ("CARD", "SHORTHAND") if is_shorthand else ())


def _of_a_card(kind: str, key: str) -> Cues:
    if key not in tuple(Card):
        return ("STEPS", f"{kind}:{key}")
    return ("CARD", "FACE" if kind == "card" else "STEPS", f"{kind}:{key}")


def _is_letter(word: str, text: str, known: Vocabulary) -> bool:
    """In mid-sentence a capital `A` is a letter, though `a` is a word."""
    if len(word) > 1 or not word.isalpha() or word == text.strip().lower():
        return False
    is_capital = (
        re.search(rf"[a-z] {word.upper()}\b", text) and word.upper() not in known.one_letter_words
    )
    return bool(is_capital) or word not in known.one_letter_words


def _letter(letter: str) -> TypedPhrase:
    as_card = _of_a_card("card", letter.upper()) if letter in _CARD_LETTERS else ()
    return TypedPhrase((letter,), (*as_card, "LETTER"))


@lru_cache(maxsize=8)
def _names(cast: Cast) -> Lexicon[TypedPhrase]:
    """Dogs, and seats by their players' whole and first names, each also as an owner: `Robos`."""
    named = []
    for seat, name in enumerate(cast.players):
        cues: Cues = ("me",) if seat == cast.me else ("PLAYER",)
        named += [(each, TypedPhrase((), cues, seat=seat)) for each in (name, *name.split()[:1])]
    for seat, dogs in enumerate(DOG_NAMES[: len(cast.players)]):
        cues = ("MY_DOG" if seat in cast.team else "OTHER_DOG", "DOG")
        named += [(name, TypedPhrase((), cues, Dog(seat, n))) for n, name in enumerate(dogs)]
    return Lexicon(
        (name + ending, phrase._replace(words=words_of(name)))
        for ending in ("", "s")
        for name, phrase in named
        if words_of(name)
    )


def _is_hunted(phrases: list[TypedPhrase]) -> bool:
    """Tells `can Fido catch Asta` from `can Asta catch Fido`, by who is named first."""
    cues = [set(phrase.cues) for phrase in phrases]
    verb = next((n for n, each in enumerate(cues) if each & {"catch", "reach", "took"}), None)
    if verb is None or not any(each & {"me", "MY_DOG"} for each in cues):
        return False
    actors = {"me", "DOG", "PLAYER", "rival", "somebody"}
    first = next((each for each in cues[:verb] if each & actors), None)
    if first is None:
        return "catch" in cues[verb] and not any(each & {"OTHER_DOG", "i"} for each in cues)
    return not first & {"i", "my", "MY_DOG"}


def _refused(phrases: Sequence[TypedPhrase]) -> list[TypedPhrase]:
    """What follows a `not` or an `instead of`, unless that is part of a question or a complaint."""
    refused, is_open = [], False
    for phrase in () if _asks(phrases) else phrases:
        cues = set(phrase.cues)
        if cues & {"why", "can", "have", "suppose"}:
            break
        if is_open and (cues & {"CARD", "DOG"} or ("swap" in cues and "swapped" not in cues)):
            refused.append(phrase)
            is_open = False
        elif "refusal" in cues:
            is_open = True
        elif not cues & _BEFORE_THE_REFUSED:
            is_open = is_open and not cues
    return refused


def _supposes(phrases: Sequence[TypedPhrase]) -> bool:
    """`if I play the 5`, but not `if I had a 5`."""
    after = (
        {cue for each in phrases[n : n + _SUPPOSITION] for cue in each.cues}
        for n, phrase in enumerate(phrases)
        if "suppose" in phrase.cues
    )
    return any(cues & {"CARD", "swap"} and not cues & {"have", "only"} for cues in after)


def _has_two_steps(phrases: Sequence[TypedPhrase], cues: set[str]) -> bool:
    """Two numbers may also be the shares of a 7, or a choice."""
    cards = _cards_in_turn(phrases)
    is_in_turn = "then" in cues or (_supposes(phrases) and "or" not in cues)
    return len(cards) > 1 and is_in_turn and cards[0] not in (JOKER, SEVEN)


def _cards_in_turn(phrases: Sequence[TypedPhrase]) -> list[Card]:
    cues = (cue for phrase in phrases for cue in phrase.cues)
    keys = (JACK if cue == "swap" else cue.partition(":")[2] for cue in cues)
    return list(dict.fromkeys(Card(key) for key in keys if key in tuple(Card)))
