"""Turns a typed line into tokens, once, for verbs, moves and questions alike.

Shorthand is spelled out here, so `7a3b` and `seven asta 3 bello` come to the same tokens. A name
or an initial always means the dog that the board shows. Only `@a` to `@d` go by the seat.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from dog_engine.cards import JACK, JOKER, STARTERS, STEPS, Card
from dog_engine.dogs import Dog
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name, dogs_at, initial
from dog_tui.language.letters import fold
from dog_tui.language.seating import Seating
from dog_tui.language.words import WORD, Lexicon, keywords_of_all, section, spelling_of, words_of

LONGEST_LINE = 400  # Characters that are read.
MOVE_WORDS = "move_words"  # The catalogue.


class TokenKind(StrEnum):
    CARD = auto()
    NUMBER = auto()
    DOG = auto()
    PLAYER = auto()
    # The rest are the keys of `move_words.sense`.
    PLAY = auto()
    MOVE = auto()
    START = auto()
    SWAP = auto()
    GIVE = auto()
    FOLD = auto()
    PASS = auto()
    CATCH = auto()
    OUT = auto()
    BACK = auto()
    FORWARD = auto()
    BARN = auto()
    PAST = auto()
    HOME = auto()
    REST = auto()
    STEPS = auto()
    FIELD = auto()
    ANY_DOG = auto()
    FRONT = auto()
    REAR = auto()
    PARTNER = auto()
    NOT = auto()
    TO = auto()
    OF = auto()
    AS = auto()
    OR = auto()
    MY = auto()
    ARTICLE = auto()
    BREAK = auto()
    WISH = auto()
    FILLER = auto()
    ASIDE = auto()
    UNKNOWN = auto()


class Token(NamedTuple):
    """A single letter keeps its card and its dog, whichever of them it is taken for."""

    kind: TokenKind
    word: str = ""  # Folded.
    card: Card | None = None
    number: int = 0
    dogs: frozenset[Dog] = frozenset()
    seat: int | None = None

    @property
    def dog(self) -> Dog | None:
        return min(self.dogs) if len(self.dogs) == 1 else None


@dataclass(frozen=True)
class Line:
    text: str
    language: str
    words: tuple[str, ...]  # Folded.
    spans: tuple[tuple[int, int], ...]  # Of each word in the text.
    tokens: tuple[Token, ...] = ()
    shorthand: bool = False  # One of its words is a move in shorthand.

    @property
    def asks(self) -> bool:
        return "?" in self.words

    @property
    def dogs(self) -> list[Dog]:
        return list(dict.fromkeys(t.dog for t in self.of_kind(TokenKind.DOG) if t.dog))

    @property
    def seats(self) -> list[int]:
        return list(dict.fromkeys(t.seat for t in self.tokens if t.seat is not None))

    @property
    def cards(self) -> list[Card]:
        """Outside shorthand, a card such as the 9 is among the `numbers`."""
        return list(dict.fromkeys(t.card for t in self.of_kind(TokenKind.CARD) if t.card))

    @property
    def numbers(self) -> list[int]:
        return [token.number for token in self.of_kind(TokenKind.NUMBER)]

    def of_kind(self, *kinds: TokenKind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def as_typed(self, word: str) -> str:
        """A folded word, with the letters that the player gave it."""
        spans = dict(zip(self.words, self.spans, strict=True))
        return self.text[slice(*spans[word])] if word in spans else word

    def after(self, count: int) -> str:
        """What follows that many words, as it was typed."""
        return self.text[self.spans[count - 1][1] :].strip()


NOTHING = Token(TokenKind.FILLER)
BEFORE_A_CARD = (TokenKind.ARTICLE, TokenKind.MY, TokenKind.PLAY, TokenKind.AS, TokenKind.GIVE)

_BEFORE_A_JOINING_WORD = (TokenKind.DOG, TokenKind.NUMBER, TokenKind.START, TokenKind.OUT)
_AFTER_A_DOG = (
    *(TokenKind.NUMBER, TokenKind.BREAK, TokenKind.DOG, TokenKind.OUT),
    *(TokenKind.BACK, TokenKind.FORWARD, TokenKind.BARN, TokenKind.PAST),
)
_OWN_DOGS = ("@a", "@b", "@c", "@d")
_CARD_LETTERS = {card.lower(): card for card in Card if card.isalpha()}
_SIGNS = {
    "-": TokenKind.BACK,
    "+": TokenKind.PAST,
    ",": TokenKind.BREAK,
    ";": TokenKind.BREAK,
    ":": TokenKind.FILLER,
    "?": TokenKind.FILLER,
}
# In `4a-` and `-4` a dash means back, and in `6b+` a plus means past. These mean nothing.
_IDLE_SIGN = re.compile(r"(?<=\w\w)-(?=\w)|(?<= )[-+](?= \w)|\+(?=[0-9])|-(?=>)")
_PIECE = re.compile(r"@[a-d]|[0-9]+|[-+]|[^-+@0-9]+|@")
_LONGEST_NUMBER = 2  # Digits.

_DOG = r"(?:@[a-d]|[a-z])"
_SHORTHAND = re.compile(
    rf"""(?P<joker>w)?
    (?: (?P<jack>j) (?P<pair>{_DOG}{{0,2}})
      | (?P<card>10|[2-9aqk])?
        (?P<runs> (?:{_DOG}[1-6]\+?)* (?:{_DOG}-?[0-9]{{0,2}})? [-+]? | (?<=wa)11? ) )""",
    re.VERBOSE,
)
_SHORTHAND_PIECE = re.compile(rf"{_DOG}|[0-9]+|[-+]")
_UP_TO_A_GAP = re.compile(r"[^\s.,;:!?]+")


@lru_cache(maxsize=8)
def tokenise(text: str, language: str, seating: Seating) -> Line:
    """Any text will do. A word that has no part in moves is of the kind `UNKNOWN`."""
    text = unicodedata.normalize("NFC", text.strip())
    spans = tuple(found.span() for found in WORD.finditer(text, 0, LONGEST_LINE))
    words = tuple(spelling_of(text[start:end]) for start, end in spans)
    line, lexicon = Line(text, language, words, spans), table_lexicon(language, seating)
    tokens: list[Token] = []
    index, has_shorthand = 0, False
    while index < len(words):
        may_be_shorthand = _may_name_a_card(words[index], tokens)
        shorthand = _shorthand_at(line, index, lexicon) if may_be_shorthand else None
        more, length = shorthand or _phrase_at(line, index, lexicon)
        tokens += more
        index, has_shorthand = index + length, has_shorthand or shorthand is not None
    read = _with_letters_read(tokens, seating.me)
    return replace(line, tokens=tuple(read), shorthand=has_shorthand)


def neighbours(tokens: Sequence[Token]) -> Iterator[tuple[Token, Token, Token]]:
    """Each token between the one before and the one after it."""
    return zip([NOTHING, *tokens], tokens, [*tokens[1:], NOTHING], strict=False)


# Words.


@lru_cache(maxsize=8)
def table_lexicon(language: str, seating: Seating) -> Lexicon[Token]:
    """The language's words, and the dogs and players at this table."""
    return Lexicon(_entries(language, seating))


def _entries(language: str, seating: Seating) -> Iterator[tuple[str, Token]]:
    """Of two meanings of a phrase, the first counts."""
    dogs = dogs_at(len(seating.names))
    for dog in dogs:
        token, owner = Token(TokenKind.DOG, dogs=frozenset({dog})), seating.names[dog.seat]
        yield from ((form, token) for form in _forms(dog_name(dog), language))
        # As one phrase, because the owner may have a dog's name too.
        yield from ((f"{form} {dog_name(dog)}", token) for form in _forms(owner, language))
    if seating.me is not None:
        for number, tag in enumerate(_OWN_DOGS):
            yield tag, Token(TokenKind.DOG, dogs=frozenset({Dog(seating.me, number)}))
    senses = [(phrase, TokenKind(key)) for phrase, key in section(language, "sense", MOVE_WORDS)]
    initials = {initial(dog): frozenset({dog}) for dog in dogs}
    for letter in (*_CARD_LETTERS, *initials):
        card = _CARD_LETTERS.get(letter)
        usual = TokenKind.CARD if card else TokenKind.DOG
        kind = next((kind for phrase, kind in senses if phrase == letter), usual)
        yield letter, Token(kind, card=card, dogs=initials.get(letter, frozenset()))
    for phrase, name in section(language, "card", MOVE_WORDS):
        yield phrase, Token(TokenKind.CARD, card=Card(name))
    for phrase, digits in section(language, "number", MOVE_WORDS):
        yield phrase, Token(TokenKind.NUMBER, number=int(digits))
    yield from ((phrase, Token(kind)) for phrase, kind in (*senses, *_SIGNS.items()))
    yield from _players(seating, language)


def _players(seating: Seating, language: str) -> Iterator[tuple[str, Token]]:
    """Whole names, then first names that only one player has."""
    first_names = [" ".join(words_of(name)[:1]) for name in seating.names]
    unique = [name if first_names.count(name) == 1 else "" for name in first_names]
    for names in (seating.names, unique):
        for seat, name in enumerate(names):
            yield from (
                (form, Token(TokenKind.PLAYER, seat=seat)) for form in _forms(name, language)
            )


def _forms(name: str, language: str) -> list[str]:
    """A name and its possessive. Somebody called `K` or `9` must not take a card's place."""
    possessives = [Catalog(each)("basics.owner", name=name) for each in (language, "en")]
    return [name, *possessives] if words_of(name) and name.upper() not in tuple(Card) else []


def _phrase_at(line: Line, index: int, lexicon: Lexicon[Token]) -> tuple[list[Token], int]:
    """The tokens of what begins at this word, and how many words that takes."""
    words, (start, end) = line.words[index:], line.spans[index]
    if _IDLE_SIGN.match(line.text, start):
        # In `bello-4` and `b - 4`, the dash may have been meant as a minus all the same.
        kind = TokenKind.ASIDE if words[:2] == ("-", "4") else TokenKind.FILLER
        return [Token(kind, words[0])], 1
    if words[0] == "@" and len(words) > 1 and line.spans[index + 1][0] == end:
        return _pieces(words[0] + words[1], lexicon), 2
    if known := lexicon.opening(words):
        token, length = known
        return [token._replace(word=" ".join(words[:length]))], length
    return _pieces(words[0], lexicon), 1


def _pieces(word: str, lexicon: Lexicon[Token]) -> list[Token]:
    """A number, or words run together with numbers: `a3b`, `bello9`."""
    tokens = []
    for piece in _PIECE.findall(word):
        if piece.isascii() and piece.isdigit() and len(piece) <= _LONGEST_NUMBER:
            tokens.append(Token(TokenKind.NUMBER, piece, number=int(piece)))
        elif (token := lexicon.whole(piece)) and word not in _everyday_words():
            tokens.append(token._replace(word=piece))
        else:
            return [Token(TokenKind.UNKNOWN, word)]
    return tokens


# Shorthand.


def _may_name_a_card(word: str, before: list[Token]) -> bool:
    """Shorthand opens with its card. In `7 a3 b4` and `7 3a 4b`, the card has been named."""
    if word.isdigit() and before and before[-1].kind is TokenKind.DOG:
        return False  # In `ida 4+` the number is her steps, which may be part of a 7.
    return all(
        token.card is JOKER or token.kind not in (TokenKind.CARD, TokenKind.NUMBER)
        for token in before
    )


def _shorthand_at(
    line: Line, index: int, lexicon: Lexicon[Token]
) -> tuple[list[Token], int] | None:
    """Like `_phrase_at`. Signs split `7a3+b` into words, so this reads on to the next gap."""
    start, end = line.spans[index]
    chunk = _UP_TO_A_GAP.match(line.text, start, LONGEST_LINE)
    if chunk is None or not unicodedata.normalize("NFKC", chunk[0]).isascii():
        return None  # Folded, the Swiss `jä` would swap Asta with Emma.
    if chunk.end() == end and (known := lexicon.opening(line.words[index:])):
        # Alone on a line, `as` makes no sentence, but it does start a dog with the Ace.
        is_small = known[0].kind in (TokenKind.AS, TokenKind.FILLER)
        if not (is_small and len(line.words) == 1):
            return None
    tokens = _spelled_out(fold(chunk[0]), lexicon)
    return (tokens, sum(first < chunk.end() for first, _ in line.spans[index:])) if tokens else None


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(keywords_of_all("not_shorthand", MOVE_WORDS).spellings)


def _spelled_out(word: str, lexicon: Lexicon[Token]) -> list[Token]:
    """The card, then each dog with its steps. Nothing for any other word."""
    found = _SHORTHAND.fullmatch(word)
    if not found or len(word) < 2 or word.isdigit() or word in _everyday_words():
        return []
    cards = [Card(card.upper()) for card in found.group("joker", "jack", "card") if card]
    if not cards:
        return []
    tokens = [Token(TokenKind.CARD, card.lower(), card) for card in cards]
    rest = found["pair"] or found["runs"] or ""
    if rest == "s" and cards[-1] in (*STARTERS, JOKER):
        return [*tokens, Token(TokenKind.START, rest)]
    if word[1:].isdigit():  # `w9` may also be meant for Waldi.
        tokens[0] = lexicon.meanings[word[0],]
    for piece in _SHORTHAND_PIECE.findall(rest):
        (token,) = _pieces(piece, lexicon)
        if piece[-1].isalpha() and token.dog is None:
            return []
        tokens.append(Token(TokenKind.DOG, piece, dogs=token.dogs) if token.dog else token)
    return tokens


# Single letters.


def _with_letters_read(tokens: list[Token], me: int | None) -> list[Token]:
    """`k` is the King or Kira, `i` is Ida or a word, and `a` may be any of the three."""
    read: list[Token] = []
    for _, token, after in neighbours(tokens):
        if token.kind not in (TokenKind.DOG, TokenKind.CARD) and (token.dog or token.card):
            is_word = _is_word(token, read, after, tokens)
            letter = TokenKind.CARD if token.card else TokenKind.DOG
            token = token if is_word else token._replace(kind=letter)
        if token.kind is TokenKind.CARD and token.dog:
            is_initial = _is_initial(token, read, after, tokens, token.dog.seat == me)
            token = token._replace(kind=TokenKind.DOG) if is_initial else token
        # In `bello w the 9`, the letter is short for a word, and must not cost the Joker.
        is_amid = after is not NOTHING and bool(read) and read[-1].kind in _BEFORE_A_JOINING_WORD
        if token.kind is TokenKind.CARD and token.word == JOKER.lower() and is_amid:
            token = Token(TokenKind.UNKNOWN, token.word)
        read.append(token)
    return read


def _is_word(letter: Token, earlier: list[Token], after: Token, line: list[Token]) -> bool:
    """Of a letter that the language has as a word, such as an article."""
    before, is_article = earlier[-1] if earlier else NOTHING, letter.kind is TokenKind.ARTICLE
    # `swap a with k` and `jack a e`, but `catch a dog`.
    if before.kind in (TokenKind.SWAP, TokenKind.CATCH, TokenKind.ANY_DOG, TokenKind.CARD):
        opens_a_card = is_article and after.kind is TokenKind.CARD and not after.dog
        return opens_a_card or after.kind in (TokenKind.ANY_DOG, TokenKind.MOVE)
    if before.kind is TokenKind.MOVE and not is_article:
        return False
    # `play a 9`, `bello with a 9` and `a nine`, but `move a 9` and `split 7: a 3, b 4`.
    if is_article and after.kind is TokenKind.NUMBER:
        dogs = [token.word for token in line if token.kind is TokenKind.DOG]
        if any(len(dog) == 1 for dog in dogs):
            return False
        is_given = any(token.kind is TokenKind.GIVE for token in earlier)
        is_means = before.kind is TokenKind.FILLER and bool(dogs)
        return before.kind in BEFORE_A_CARD or is_given or is_means or not after.word.isdigit()
    # A word goes on with a sentence: `a king`, `i play`.
    is_joined = is_article and after.kind in (TokenKind.FILLER, TokenKind.TO)
    return not (after is NOTHING or is_joined or after.kind in _AFTER_A_DOG)


def _is_initial(
    letter: Token, earlier: list[Token], after: Token, line: list[Token], is_mine: bool
) -> bool:
    """Of a letter that is also a card."""
    assert letter.card
    before, kinds = earlier[-1] if earlier else NOTHING, [token.kind for token in earlier]
    cards = {token.card for token in earlier if token.kind is TokenKind.CARD}
    dogs, numbers = kinds.count(TokenKind.DOG), kinds.count(TokenKind.NUMBER)
    if TokenKind.SWAP in kinds or JACK in cards:  # A swap takes two dogs.
        return dogs < 2 and not (before.kind is TokenKind.ARTICLE and not cards)
    if before.kind in (TokenKind.MOVE, TokenKind.CATCH, TokenKind.ANY_DOG):
        return True
    # The line names its card elsewhere, and only a Joker goes with another.
    if cards - {JOKER} or any(t.kind is TokenKind.CARD and not t.dog for t in line[len(kinds) :]):
        return letter.card is not JOKER or bool(cards)
    if before.kind in BEFORE_A_CARD or TokenKind.GIVE in kinds:
        return False
    if after.kind is TokenKind.NUMBER:  # `k 13` is the King and its steps, `k 9` Kira and hers.
        is_only_number = sum(token.kind is TokenKind.NUMBER for token in line) == 1
        if letter.card is JOKER:
            return bool(numbers or cards) or (is_mine and is_only_number)
        return not (is_only_number and after.number in STEPS[letter.card])
    # In `9 with k` a number still lacks its dog, and in `ida 13 with k` none does.
    return numbers > dogs or after.kind is TokenKind.BACK
