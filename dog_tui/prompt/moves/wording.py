"""How plainly a line asks for a move. It goes by the words alone, never by the position.

A card that is spent is gone, so only an unmistakable order spends one at once. Whatever else could
be a move is offered.
"""

import re
from itertools import pairwise

from dog_engine.cards import JOKER, Card
from dog_tui.language.words import keywords, keywords_of_all
from dog_tui.prompt.tokens import MOVE_WORDS, Line, Token, TokenKind

VERB_KINDS = (
    *(TokenKind.PLAY, TokenKind.MOVE, TokenKind.START, TokenKind.SWAP),
    *(TokenKind.GIVE, TokenKind.FOLD, TokenKind.PASS, TokenKind.CATCH),
)
_BEFORE_THE_VERB = (
    TokenKind.WISH,
    TokenKind.TO,
    TokenKind.ASIDE,
    TokenKind.FILLER,
    TokenKind.BREAK,
)
_HEDGES = (TokenKind.ASIDE, TokenKind.NOT, TokenKind.FRONT, TokenKind.REAR, TokenKind.UNKNOWN)
_DESCRIBED_DOGS = (TokenKind.DOG, TokenKind.FRONT, TokenKind.REAR)
_WAYS = (TokenKind.OUT, TokenKind.BACK, TokenKind.BARN, TokenKind.PAST)
# Quotes, brackets, smileys, and dots but a full stop. An arrow may stand between swapped dogs.
_STRAY_SIGN = re.compile(r"[^\w\s.,;:!@+'’<>-]|\.[.\w]|<(?!-)|(?<!-)>|[:;]-?\w(?!\S)(?<![0-9])")

_STRAY_LETTER = re.compile(r"\b[^\W\d\0-\x7f]\b")  # `à` lies beside Enter, and folds to the Ace.


def is_remark(line: Line) -> bool:
    """Some questions and wishes are made of the words of moves: `9b?`, `I want the King`."""
    opening = keywords(line.language, "opening", MOVE_WORDS).opening(line.words)
    is_wish = line.of_kind(TokenKind.WISH) and not line.of_kind(*VERB_KINDS, TokenKind.DOG)
    is_cheer = len(line.of_kind(TokenKind.MOVE)) > 1 and not _has_card(line) and not line.numbers
    is_choice = line.of_kind(TokenKind.OR) and not line.of_kind(TokenKind.NOT)
    is_denial = line.dogs and line.numbers and line.tokens[0].kind is TokenKind.NOT
    opens_as_one = opening is not None and opening[0] == "remark"
    return line.asks or opens_as_one or is_cheer or bool(is_wish or is_choice or is_denial)


def is_order(line: Line) -> bool:
    """Shorthand, a bare card, or enough of verb, dog, card and steps to mean nothing else."""
    verb = verb_in(line)
    if _is_hedged(line) or (verb is None and "!" in line.text):
        return False
    has_dog = bool(line.dogs)
    if has_dog and (line.numbers or line.cards or line.of_kind(TokenKind.STEPS, TokenKind.FIELD)):
        return True
    if verb is None:
        return line.shorthand or _is_bare_card(line) or _is_card_with_its_use(line)
    if verb in (TokenKind.START, TokenKind.FOLD, TokenKind.PASS):
        return _has_card(line) or has_dog or not line.of_kind(TokenKind.WISH)
    return _has_card(line) or (has_dog and (verb is TokenKind.SWAP or bool(line.of_kind(*_WAYS))))


def is_plain_answer(line: Line) -> bool:
    """To a move's open question one word will do, but `my dog Asta` begins a sentence."""
    is_chatty = "!" in line.text or line.of_kind(TokenKind.ANY_DOG, TokenKind.WISH)
    return is_order(line) or not (_is_hedged(line) or is_chatty)


def is_meant_as_a_move(line: Line) -> bool:
    """Then the player should hear why it makes none. `Otto` and `take the lamp` get an answer."""
    if is_remark(line):
        return False
    verb, has_dog = verb_in(line), bool(line.of_kind(*_DESCRIBED_DOGS))
    if not has_dog and (line.of_kind(TokenKind.NOT) or _opens_with_an_aside(line)):
        return False  # `play anything but the 5`, and `I'd kill for an Ace`.
    if line.of_kind(TokenKind.UNKNOWN):
        is_swap = has_dog and verb is TokenKind.SWAP
        return is_swap or (verb not in (None, TokenKind.FOLD) and _has_card(line))
    if verb is not None:
        return (
            has_dog
            or bool(line.cards or line.numbers)
            or verb not in (TokenKind.PLAY, TokenKind.MOVE)
        )
    is_number = len(line.tokens) == len(line.numbers) == 1
    return is_order(line) or is_number or (has_dog and bool(line.numbers))


def verb_in(line: Line) -> TokenKind | None:
    """That of `now play the 9` or `I'd like to swap`, but not that of `four to go`.

    After a wish or a dog, some languages put it last.
    """
    kinds = [token.kind for token in line.tokens]
    first = next((kind for kind in kinds if kind not in _BEFORE_THE_VERB), None)
    if first not in VERB_KINDS and kinds[:1] in ([TokenKind.WISH], [TokenKind.DOG]):
        first = kinds[-1]
    return first if first in VERB_KINDS else None


def _opens_with_an_aside(line: Line) -> bool:
    return any(token.kind is TokenKind.ASIDE for token in line.tokens[:1])


def _is_hedged(line: Line) -> bool:
    if line.of_kind(*_HEDGES) or _STRAY_SIGN.search(line.text) or _STRAY_LETTER.search(line.text):
        return True
    # `a 9` may be Asta and her steps, or only what the player sees in the hand.
    sense = keywords(line.language, "sense", MOVE_WORDS).meanings.get(line.words[:1])
    if sense == TokenKind.ARTICLE and len(line.words) == 2 and line.numbers:
        return True
    named = line.of_kind(TokenKind.PLAYER, TokenKind.DOG)
    names = {word for token in named for word in token.word.split()}
    spoken = [word for before, word in pairwise(("", *line.words)) if before != "@"]
    words = [word for word in spoken if word not in names]
    return keywords_of_all("doubtful", MOVE_WORDS).occurs_in(words)


def _has_card(line: Line) -> bool:
    return any(map(_could_be_a_card, line.tokens))


def _could_be_a_card(token: Token) -> bool:
    is_number = token.kind is TokenKind.NUMBER and str(token.number) in tuple(Card)
    return is_number or token.kind is TokenKind.CARD


def _is_bare_card(line: Line) -> bool:
    """`9`, `king`, or a Joker and what it stands for."""
    tokens = line.tokens
    if line.cards[:1] == [JOKER] and tokens[0].kind is TokenKind.CARD:
        between = (TokenKind.AS, TokenKind.ARTICLE)
        return all(_could_be_a_card(token) or token.kind in between for token in tokens)
    return len(tokens) == 1 and _could_be_a_card(tokens[0])


def _is_card_with_its_use(line: Line) -> bool:
    """`king out`, `4 back`, `8 into the barn`, `king to Mia`; not `two out` or `the King out`."""
    if not _has_card(line) or line.tokens[0].kind in (TokenKind.ARTICLE, TokenKind.MY):
        return False
    starts = line.cards and line.of_kind(TokenKind.OUT, TokenKind.START)
    gives = line.of_kind(TokenKind.TO) and line.of_kind(TokenKind.PLAYER, TokenKind.PARTNER)
    is_addressed = line.tokens[0].kind in (TokenKind.PLAYER, TokenKind.PARTNER)
    goes_there = len(line.tokens) > 2 and line.of_kind(TokenKind.BARN, TokenKind.PAST)
    return bool(starts or gives or goes_there or line.of_kind(TokenKind.BACK)) and not is_addressed
