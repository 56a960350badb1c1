"""Turns a line into the meanings of its words, at one table and in one language."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from dog_engine.cards import Card
from dog_engine.variant import FIELDS_PER_SEAT
from dog_tui.commands.move_spec import DogRef, UnknownWord
from dog_tui.commands.vocabulary import Lexicon, section, words_of
from dog_tui.i18n.seating import DOG_LETTERS, DOG_NAMES, MY_LETTER, Seating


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


@lru_cache(maxsize=8)
def table_lexicon(language: str, seating: Seating) -> Lexicon[Token]:
    """The language's words, and the names and tags at this table."""
    return Lexicon(_entries(language, seating))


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
        elif (piece,) in lexicon.meanings:
            yield lexicon.meanings[piece,]
        else:
            raise UnknownWord(word)


def _entries(language: str, seating: Seating) -> Iterator[tuple[str, Token]]:
    for number, (letter, name) in enumerate(zip(DOG_LETTERS, DOG_NAMES, strict=True)):
        yield letter, _dog_token(None, number)
        yield name, _dog_token(seating.me, number)
    for phrase, card in section(language, "card"):
        yield phrase, Token(TokenKind.CARD, card=Card(card))
    for phrase, digits in section(language, "number"):
        yield phrase, Token(TokenKind.NUMBER, number=int(digits))
    yield from _tags(seating)
    for phrase, kind in section(language, "sense"):
        yield phrase, Token(TokenKind(kind))
    yield from _players(seating)
    for card in "JQKW":
        yield card, Token(TokenKind.CARD, card=Card(card))
    for sign, kind in _SIGNS.items():
        yield sign, Token(kind)


def _tags(seating: Seating) -> Iterator[tuple[str, Token]]:
    for seat in range(len(seating.letters)):
        letter = seating.letter(seat)
        for number, dog in enumerate(DOG_LETTERS):
            yield letter + dog, _dog_token(seat, number)
        # `b3` is my dog b and its steps, even if Ben is at the table.
        if letter.lower() not in DOG_LETTERS:
            for past in range(FIELDS_PER_SEAT):
                yield (
                    f"{letter}{past}",
                    Token(TokenKind.PLACE, number=seat * FIELDS_PER_SEAT + past),
                )
    yield MY_LETTER, _dog_token(seating.me, None)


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
