"""What a sentence mentions: its cues, and the dogs, players, cards and places that it names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.game import Phase
from dog_net.protocol.codes import SeatKind, Stage
from dog_tui.language.catalog import LANGUAGES
from dog_tui.language.dogs_and_landmarks import LANDMARKS, dog_name, dogs_at
from dog_tui.language.seating import Seating
from dog_tui.language.words import Lexicon, words_of
from dog_tui.prompt.answers.cues import (
    Cues,
    cue_lexicon,
    is_form_of_known,
    is_known,
    known_form,
    language_of,
)
from dog_tui.prompt.answers.topics import with_senses_settled
from dog_tui.prompt.context import ParseContext

LONGEST_LINE = 200  # Characters that are read.
_SHORT = 3  # Words.
_NUMBER = re.compile(r"(1[0-3]|[1-9])(?:s|er|ern|i|ni)?")
_SIGN = re.compile(r"[*#\[\]<>(){}|^~·\u2190-\u2bff×]|(?:^| )[!.:](?: |\?|$)")
_ASKING = frozenset(
    {"what", "who", "where", "why", "how", "when", "many", "long", "can", "aux", "direction"}
)
_ASKING_ANYWHERE = frozenset({"what", "who", "where", "why", "many", "should"})
_LEADING_IN = frozenset({"other", "agree", "greet", "barry", "lost", "now", "wait", "sorry"})
# In a long sentence, a word that only resembles one of these is more likely another word.
_DEEDS = frozenset(
    {
        *("magic", "smell", "listen", "consume", "sleep", "sing", "dance", "swim", "climb", "dig"),
        *("bark", "feed", "fetch", "trick", "call", "open", "hurt", "origin", "dice", "suit"),
    }
)
_LETTERS_THAT_ARE_WORDS = {"en": "aiurylxzs", "de": "idseuz"}


@dataclass
class Mentions:
    line: str
    cues: set[str] = field(default_factory=set)
    dogs: list[Dog] = field(default_factory=list)
    seats: list[int] = field(default_factory=list)
    faces: list[Card] = field(default_factory=list)  # The cards that are no numbers.
    numbers: list[int] = field(default_factory=list)
    letters: list[str] = field(default_factory=list)
    shorthand: str = ""

    @property
    def cards(self) -> list[Card]:
        numbered = [Card(str(number)) for number in self.numbers if str(number) in tuple(Card)]
        return list(dict.fromkeys((*self.faces, *numbered)))

    @property
    def landmark(self) -> str | None:
        return next((name for name in LANDMARKS if name in self.cues), None)

    def any(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)


def mentions_in(line: str, context: ParseContext) -> Mentions:
    mentions, text = Mentions(line), line[:LONGEST_LINE]
    words = tuple(word for word in words_of(text) if word[0].isalnum())
    language = language_of(words, context.catalog.language)
    phrases = list(_phrases(words, language, mentions, context))
    mentions.cues.update(*phrases, _moment(context))
    _add_colours(mentions, context)
    _add_partner(mentions, context)
    mentions.letters += _letters(text, language)
    opening = next((cues for cues in phrases if cues - _LEADING_IN), frozenset())
    has_asking_word = bool(opening & _ASKING) or mentions.any(*_ASKING_ANYWHERE)
    verb_comes_first = language == "de" and words[1:2] in (("ich",), ("i",), ("man",), ("wir",))
    holds = {
        "ASKS": "?" in text or has_asking_word or verb_comes_first,
        "SHORT": len(words) <= _SHORT,
        "ALONE": len(phrases) == 1,
        "DOGS": len(mentions.dogs) > 1,
        "CARD": bool(mentions.cards),
        "FACE": bool(mentions.faces),
        "JOKER": Card.JOKER in mentions.faces,
        "STEPS": bool(mentions.numbers),
        "LETTER": bool(mentions.letters),
        "SIGN": bool(_SIGN.search(text)),
        "SHORTHAND": bool(mentions.shorthand),
        "PLACE": mentions.landmark is not None,
        "HUNTED": _is_hunted(phrases),
        "barn": bool(mentions.dogs) and words[-1] == "in",  # `get Cora in`
    }
    mentions.cues.update(cue for cue, is_so in holds.items() if is_so)
    mentions.cues = with_senses_settled(mentions.cues)
    return mentions


def _phrases(
    typed: tuple[str, ...], language: str, mentions: Mentions, context: ParseContext
) -> Iterator[Cues]:
    """The cues of each phrase in turn. What a phrase names is added to `mentions`."""
    names, lexicon = _names(context.seating), cue_lexicon(language)
    words = tuple(known_form(word, language, tuple(names.spellings)) for word in typed)
    while words:
        word, named, listed = words[0], names.opening(words), lexicon.opening(words)
        length = 1
        if named and (not listed or named[1] > listed[1]):
            length = named[1]
            yield _add_name(named[0], mentions, context)
        elif listed and not _is_card_letter(word, len(typed)):
            length = listed[1]
            is_far_fetched = len(typed) > _SHORT + 1 and not is_form_of_known(typed[-len(words)])
            yield _add_cards(listed[0] - _DEEDS if is_far_fetched else listed[0], mentions)
        else:
            yield _unlisted(word, mentions, context)
        words = words[length:]


def _is_card_letter(word: str, length: int) -> bool:
    """A `k` with nothing else is an okay."""
    return word in ("j", "q", "k", "w") and length > 1


def _unlisted(word: str, mentions: Mentions, context: ParseContext) -> Cues:
    if number := _NUMBER.fullmatch(word):
        mentions.numbers.append(int(number[1]))
    elif word.upper() in tuple(Card):
        mentions.faces.append(Card(word.upper()))
    elif any(is_known(word, language) for language in LANGUAGES):
        found = (cue_lexicon(language).meanings.get((word,)) for language in LANGUAGES)
        return _add_cards(next((cues for cues in found if cues), frozenset()), mentions)
    elif _is_shorthand(word, context):
        mentions.shorthand = word
    return frozenset()


def _is_shorthand(word: str, context: ParseContext) -> bool:
    """Of the words without a digit, only a Jack's and the starts are told from misspellings."""
    is_plain = not word.isalpha() or word in ("ks", "ws") or (word[0] == "j" and len(word) > 2)
    return is_plain and context.tokenise(word).shorthand


def _add_cards(cues: Cues, mentions: Mentions) -> Cues:
    for kind, _, key in (cue.partition(":") for cue in cues if ":" in cue):
        if kind == "card":
            mentions.faces.append(Card(key))
        else:
            mentions.numbers.append(int(key))
    return cues


def _add_name(named: Dog | int, mentions: Mentions, context: ParseContext) -> Cues:
    me, table = context.seating.me, context.table
    if isinstance(named, Dog):
        mentions.dogs += [] if named in mentions.dogs else [named]
        is_ours = me is not None and named.seat in table.rules.team(me)
        return frozenset({"DOG", "MY_DOG" if is_ours else "OTHER_DOG"})
    if named == me:
        return frozenset({"me", "SELF"})
    mentions.seats += [] if named in mentions.seats else [named]
    is_person = table.seats[named].kind is SeatKind.PERSON
    return frozenset({"PLAYER", "NAMED", "PERSON"} if is_person else {"PLAYER", "NAMED"})


def _add_partner(mentions: Mentions, context: ParseContext) -> None:
    me, rules = context.seating.me, context.table.rules
    if "partner" in mentions.cues and me is not None and rules.partner(me) != me:
        mentions.seats += [] if mentions.seats else [rules.partner(me)]
        mentions.cues.add("PLAYER")


def _add_colours(mentions: Mentions, context: ParseContext) -> None:
    """`the blue one` names a player."""
    for seat in range(context.table.rules.seats):
        if mentions.any(context.hue_of(seat)) and not mentions.any("theme"):
            mentions.cues.update(_add_name(seat, mentions, context), ("HUE",))


@lru_cache(maxsize=8)
def _names(seating: Seating) -> Lexicon[Dog | int]:
    """Dogs, and seats by their players' whole and first names."""
    players = [(name, seat) for seat, name in enumerate(seating.names)]
    first_names = [(name.split()[0], seat) for name, seat in players if name.strip()]
    dogs = [(dog_name(dog), dog) for dog in dogs_at(len(seating.names))]
    return Lexicon[Dog | int]([*players, *first_names, *dogs])


def _letters(text: str, language: str) -> Iterator[str]:
    """Single letters, less those that are words. In mid-sentence, `A` is a letter all the same."""
    for found in re.finditer(r"(?<![\w'’])[A-Za-z](?![\w'’])", text):
        letter, before, after = found[0], text[: found.start()].lower(), text[found.end() :]
        stands_out = (letter.isupper() and letter != "I" and not text.isupper()) or (
            before.endswith(("the ", "letter ", "das ")) or after.strip(" ?") in ("mean", "for")
        )
        if before and (stands_out or letter.lower() not in _LETTERS_THAT_ARE_WORDS[language]):
            yield letter.lower()


def _is_hunted(phrases: list[Cues]) -> bool:
    """Tells `can Fido catch Asta` from `can Asta catch Fido`, by who is named first."""
    verbs = (n for cue in ({"catch", "reach"}, {"took"}) for n, p in enumerate(phrases) if p & cue)
    verb = next(verbs, None)
    if verb is None or not any(cues & {"me", "MY_DOG"} for cues in phrases):
        return False
    actors = {"me", "DOG", "PLAYER", "rival", "somebody"}
    first = next((cues for cues in phrases[:verb] if cues & actors), None)
    if first is None:
        return not any("OTHER_DOG" in cues or "i" in cues for cues in phrases)
    return not first & {"i", "my", "MY_DOG"}


def _moment(context: ParseContext) -> Iterator[str]:
    table, view = context.table, context.view
    if view is None:
        yield "LOBBY"
    elif table.stage is Stage.OVER or view.phase is Phase.OVER:
        yield "OVER"
    elif view.phase is Phase.GIVE:
        yield "EXCHANGE"
    others = (who for seat, who in enumerate(table.seats) if seat != table.me)
    if table.spectators or any(who.kind is SeatKind.PERSON and not who.away for who in others):
        yield "PEOPLE"
