"""Turns a line into the meanings of its words, at one table and in one language."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from dog_engine.cards import Card
from dog_engine.variant import FIELDS_PER_SEAT
from dog_tui.language.dogs_and_landmarks import DOG_NAMES, dog_name
from dog_tui.language.seating import DOG_LETTERS, MY_LETTER, Seating
from dog_tui.prompt.dog_names import Naming, dog_letters, dogs_at
from dog_tui.prompt.moves.spec import DogRef, UnknownWord
from dog_tui.prompt.vocabulary import Lexicon, section, words_of


class TokenKind(StrEnum):
    CARD = "card"
    NUMBER = "number"
    DOG_REF = "which"  # A dog, a dog's letter or a player.
    PLACE = "place"  # A field by name, such as `L6`.
    # The rest are the keys of `vocabulary.sense`.
    PLAY = "play"
    MOVE = "move"
    START = "start"
    SWAP = "swap"
    GIVE = "give"
    FOLD = "fold"
    PASS = "pass"
    BACK = "back"
    FORWARD = "forward"
    BARN = "barn"
    PAST = "past"
    HOME = "home"
    CATCH = "catch"
    REST = "rest"
    STEPS = "steps"
    FIELD = "field"
    TO = "to"
    OF = "of"
    AS = "as"
    ARTICLE = "article"
    DOG = "dog"
    PARTNER = "partner"
    BREAK = "break"
    FILLER = "filler"


class Token(NamedTuple):
    kind: TokenKind
    card: Card | None = None
    number: int = 0
    ref: DogRef = DogRef()
    named: bool = False  # The dog goes by its own name or initial, and not by its position.


_SIGNS = {
    "-": TokenKind.BACK,
    "+": TokenKind.PAST,
    ",": TokenKind.BREAK,
    ";": TokenKind.BREAK,
    ":": TokenKind.FILLER,
    "?": TokenKind.FILLER,
}
_PIECES = re.compile(r"[0-9]+|[^0-9]+")
# In `4a-` and `-4` a dash means back, and in `6b+` a plus means past. Here they mean nothing.
_PUNCTUATION = re.compile(r"(?<=\w\w)-(?=\w)| [-+] (?=\w)|\+(?=[0-9])|<?->")
_LONGEST_NUMBER = 2


@lru_cache(maxsize=24)
def table_lexicon(language: str, seating: Seating, naming: Naming = Naming.NAME) -> Lexicon[Token]:
    """The language's words, and the dogs and players at this table."""
    return Lexicon(_entries(language, seating, naming))


def tokens_of(line: str, lexicon: Lexicon[Token]) -> list[Token]:
    """Raises `UnknownWord`."""
    words, tokens = words_of(_PUNCTUATION.sub(" ", line)), []
    while words:
        if found := lexicon.opening(words):
            token, length = found
            tokens.append(token)
        else:
            tokens += _pieces(words[0], lexicon)
            length = 1
        words = words[length:]
    return tokens


def _pieces(word: str, lexicon: Lexicon[Token]) -> Iterator[Token]:
    """A number, or words run together with numbers: `a3b`, `bello9`."""
    for piece in _PIECES.findall(word):
        if piece.isascii() and piece.isdigit() and len(piece) <= _LONGEST_NUMBER:
            yield Token(TokenKind.NUMBER, number=int(piece))
        elif (token := lexicon.meanings.get((piece,))) and not _is_stray_letter(piece, token):
            yield token
        else:
            raise UnknownWord(word)


def _is_stray_letter(piece: str, token: Token) -> bool:
    """The `i` of `9i` is Ida's initial, and no pronoun to pass over."""
    return len(piece) == 1 and token.kind is TokenKind.FILLER


def _entries(language: str, seating: Seating, naming: Naming) -> Iterator[tuple[str, Token]]:
    """Of two meanings of a word, the first counts."""
    letters = {
        letter: Token(TokenKind.DOG_REF, ref=ref, named=ref.seat is not None)
        for letter, ref in dog_letters(seating, naming).items()
    }
    yield from _dog_names(seating, naming)
    if naming is Naming.INITIAL:
        yield from letters.items()
    for phrase, card in section(language, "card"):
        yield phrase, Token(TokenKind.CARD, card=Card(card))
    for phrase, digits in section(language, "number"):
        yield phrase, Token(TokenKind.NUMBER, number=int(digits))
    if naming is Naming.POSITION:
        yield from _fields(seating)
    yield from _tags(seating)
    for phrase, kind in section(language, "sense"):
        yield phrase, Token(TokenKind(kind))
    yield from ((letter, letters[letter]) for letter in DOG_LETTERS)
    yield from _players(seating)
    for card in "JQKW":
        yield card, Token(TokenKind.CARD, card=Card(card))
    yield from letters.items()
    for sign, kind in _SIGNS.items():
        yield sign, Token(kind)


def _dog_names(seating: Seating, naming: Naming) -> Iterator[tuple[str, Token]]:
    if naming is Naming.POSITION:
        for number, name in enumerate(DOG_NAMES[0]):
            yield name, _dog_token(seating.me, number)
        return
    for dog in sorted(dogs_at(seating), key=lambda dog: dog.seat != seating.me):
        token = Token(TokenKind.DOG_REF, ref=DogRef(*dog), named=True)
        yield dog_name(dog), token
        # As one phrase, because the owner may have a dog's name too.
        if words_of(owner := seating.names[dog.seat]):
            yield from ((f"{owner}{ending} {dog_name(dog)}", token) for ending in ("", "s"))


def _tags(seating: Seating) -> Iterator[tuple[str, Token]]:
    for seat in range(len(seating.letters)):
        for number, dog in enumerate(DOG_LETTERS):
            yield seating.letter(seat) + dog, _dog_token(seat, number)
    yield MY_LETTER, _dog_token(seating.me, None)


def _fields(seating: Seating) -> Iterator[tuple[str, Token]]:
    for seat in range(len(seating.letters)):
        letter = seating.letter(seat)
        # `b3` is my dog b and its steps, even if Ben is at the table.
        if letter and letter.lower() not in DOG_LETTERS:
            for past in range(FIELDS_PER_SEAT):
                field = seat * FIELDS_PER_SEAT + past
                yield f"{letter}{past}", Token(TokenKind.PLACE, number=field)


def _players(seating: Seating) -> Iterator[tuple[str, Token]]:
    """Whole names, then first names that only one player has, then both with a German `s`."""
    first_names = [" ".join(words_of(name)[:1]) for name in seating.names]
    for ending in ("", "s"):
        for seat, name in enumerate(seating.names):
            if words_of(name):
                yield name + ending, _dog_token(seat, None)
        for seat, name in enumerate(first_names):
            if name and first_names.count(name) == 1:
                yield name + ending, _dog_token(seat, None)


def _dog_token(seat: int | None, number: int | None) -> Token:
    return Token(TokenKind.DOG_REF, ref=DogRef(seat, number))
