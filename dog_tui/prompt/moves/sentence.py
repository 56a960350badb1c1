"""Reads a move in plain words: `seven: asta 3, bello 4`.

There is no grammar to get wrong. Words count by what they mean, and their order matters only
where it says whose steps are whose, and whether a number is a card.
"""

from collections.abc import Iterator
from itertools import groupby

from dog_engine.board import BARN, colour_moved
from dog_engine.cards import JACK, JOKER, Card
from dog_engine.game import Phase
from dog_engine.seven import SEVEN_STEPS
from dog_engine.view import SeatView
from dog_tui.prompt.moves.spec import DogRef, Leg, MoveKind, MoveSpec, UnclearMove
from dog_tui.prompt.tokens import Token, TokenKind

_NUMBER_CARDS = {int(card): card for card in Card if card.isdigit()}
_BEFORE_A_CARD = (TokenKind.ARTICLE, TokenKind.PLAY, TokenKind.AS, TokenKind.GIVE)
_MOVE_KINDS = {TokenKind[kind.name]: kind for kind in MoveKind}
_LETTER_A = Token(TokenKind.DOG_REF, ref=DogRef(None, 0))
_ARTICLE = Token(TokenKind.ARTICLE)
_NOTHING = Token(TokenKind.FILLER)
# `my dog Asta` begins a sentence more often than it answers which dog is to run.
_A_DOG = frozenset({TokenKind.ARTICLE, TokenKind.DOG, TokenKind.DOG_REF})
_SAYING_NOTHING = frozenset({TokenKind.FILLER, TokenKind.BREAK})


def parse_move_words(tokens: list[Token], view: SeatView, answering: bool = False) -> MoveSpec:
    """In an answer, a bare number is steps. Otherwise it is a card. Raises `UnclearMove`."""
    giving = Token(TokenKind.GIVE) in tokens
    is_fragment = _A_DOG <= {token.kind for token in tokens} <= _A_DOG | _SAYING_NOTHING
    tokens = [_NOTHING if token.kind is TokenKind.MOVE else token for token in tokens]
    tokens = _named_dogs(_read_letter_a(tokens, giving), view)
    tokens = _read_number_cards(list(_read_fields(tokens)), answering)
    card, rank = _cards(tokens)
    kind = _move_kind(tokens, view)
    if kind is MoveKind.GIVE or kind is MoveKind.FOLD:
        whom = tuple(Leg(token.ref) for token in tokens if token.kind is TokenKind.DOG_REF)
        return MoveSpec(card, rank, kind, whom)
    kinds = {token.kind for token in tokens}
    swapping = kind is MoveKind.SWAP or JACK in (card, rank)
    legs = tuple(_legs(_read_victims(tokens, view, swapping), kind))
    # People say "home" for the barn, but here it is where the dogs wait.
    vague = TokenKind.HOME in kinds and any(leg.barn for leg in legs)
    return MoveSpec(card, rank, kind, legs, vague=vague or is_fragment)


def _neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False)


def _read_letter_a(tokens: list[Token], giving: bool) -> list[Token]:
    """`a` is a dog, an article or an Ace."""
    lettered = any(t.ref.seat is None and t.ref.number for t in tokens)
    result: list[Token] = []
    for before, token, after in _neighbours(tokens):
        owned = before.ref.seat is not None and before.ref.number is None
        if token == _LETTER_A and after.kind is not TokenKind.OF and (giving or not owned):
            wants_card = giving or before.kind in _BEFORE_A_CARD
            with_card = before.kind is TokenKind.FILLER and _dog_count(result)
            if after.kind in (TokenKind.CARD, TokenKind.DOG, TokenKind.STEPS):
                token = _ARTICLE
            elif after.kind is TokenKind.NUMBER:
                token = _ARTICLE if (wants_card or with_card) and not lettered else token
            elif wants_card and (giving or before.kind is not TokenKind.ARTICLE):
                token = Token(TokenKind.CARD, card=Card.ACE)
        result.append(token)
    return result


def _named_dogs(tokens: list[Token], view: SeatView) -> list[Token]:
    """Joins `lea` and `a`, in `lea's a`, `lea's dog momo` and `a of lea`."""
    assert view.seat is not None
    joined: list[Token] = []
    of = False
    for token in tokens:
        if token.kind is TokenKind.PARTNER:
            token = Token(TokenKind.DOG_REF, ref=DogRef(view.rules.gift_to(view.seat)))
        if token.kind is TokenKind.DOG_REF and joined and joined[-1].kind is TokenKind.DOG_REF:
            owner, dog = (token.ref, joined[-1].ref) if of else (joined[-1].ref, token.ref)
            # Where `Asta` stands for a position, `Lea's Asta` is Lea's first dog.
            by_position = not (joined[-1] if of else token).named
            fits = dog.seat in (None, owner.seat) or (by_position and dog.seat == view.seat)
            if owner.number is None and dog.number is not None and fits:
                joined.pop()
                token = Token(TokenKind.DOG_REF, ref=DogRef(owner.seat, dog.number))
        if token.kind not in (TokenKind.OF, TokenKind.DOG):
            joined.append(token)
        elif token.kind is TokenKind.DOG and joined and joined[-1].kind is TokenKind.ARTICLE:
            joined.pop()
        of = token.kind is TokenKind.OF
    return joined


def _read_fields(tokens: list[Token]) -> Iterator[Token]:
    """`field 2` and `barn 2` are places in the barn, and `a step` is one step."""
    for before, token, after in _neighbours(tokens):
        if token.kind is TokenKind.ARTICLE and after.kind in (TokenKind.STEPS, TokenKind.FIELD):
            yield Token(TokenKind.NUMBER, number=1)
        elif token.kind is TokenKind.NUMBER and 1 <= token.number <= len(BARN):
            has_steps = sum(t.kind is TokenKind.NUMBER for t in tokens) > _dog_count(tokens)
            depth = before.kind is TokenKind.FIELD or (before.kind is TokenKind.BARN and has_steps)
            yield Token(TokenKind.PLACE, number=BARN[token.number - 1]) if depth else token
        else:
            yield token


def _dog_count(tokens: list[Token]) -> int:
    return sum(token.kind is TokenKind.DOG_REF for token in tokens)


def _read_number_cards(tokens: list[Token], answering: bool) -> list[Token]:
    """Finds the one number, if any, that is a card and not steps."""
    numbers = [token.number for token in tokens if token.kind is TokenKind.NUMBER]
    dogs = _dog_count(tokens)
    named = {token.card for token in tokens} - {None, JOKER}
    if named or (len(numbers) > 1 and sum(numbers) == SEVEN_STEPS):
        return tokens
    marked, leading, sevens = [], [], []
    for index, (before, token, after) in enumerate(_neighbours(tokens)):
        if token.kind is not TokenKind.NUMBER or token.number not in _NUMBER_CARDS:
            continue
        if after.kind is TokenKind.STEPS:
            continue
        if before.kind in _BEFORE_A_CARD or Token(TokenKind.GIVE) in tokens:
            marked.append(index)
        if token.number == SEVEN_STEPS and (len(numbers) > 1 or dogs > 1):
            sevens.append(index)
        first = not any(t.kind in (TokenKind.DOG_REF, TokenKind.NUMBER) for t in tokens[:index])
        if first and dogs <= 1 and (len(numbers) > 1 or not answering):
            leading.append(index)
    for index in (sevens + marked + leading)[:1]:
        card = Token(TokenKind.CARD, card=_NUMBER_CARDS[tokens[index].number])
        return [*tokens[:index], card, *tokens[index + 1 :]]
    return tokens


def _cards(tokens: list[Token]) -> tuple[Card | None, Card | None]:
    cards = list(dict.fromkeys(token.card for token in tokens if token.card))
    ranks = [card for card in cards if card is not JOKER]
    if len(ranks) > 1:
        raise UnclearMove("two_cards")
    rank = ranks[0] if ranks else None
    return (JOKER, rank) if JOKER in cards else (rank, None)


def _move_kind(tokens: list[Token], view: SeatView) -> MoveKind | None:
    kinds = {token.kind for token in tokens}
    kinds_said = {_MOVE_KINDS[kind] for kind in kinds & _MOVE_KINDS.keys()}
    if view.phase is Phase.GIVE and (TokenKind.PASS in kinds or kinds_said == {MoveKind.SWAP}):
        return MoveKind.GIVE if not _dog_count(tokens) or TokenKind.PASS in kinds else MoveKind.SWAP
    if TokenKind.PASS in kinds and not kinds & {
        TokenKind.BARN,
        TokenKind.DOG_REF,
        TokenKind.NUMBER,
    }:
        kinds_said.add(MoveKind.FOLD)
    if TokenKind.BARN in kinds or TokenKind.PAST in kinds:
        kinds_said.discard(MoveKind.START)  # As in "over the start into the barn".
    if len(kinds_said) > 1:
        raise UnclearMove("two_deeds")
    return kinds_said.pop() if kinds_said else None


def _legs(tokens: list[Token], kind: MoveKind | None) -> Iterator[Leg]:
    leg = Leg()
    for is_break, group in groupby(tokens, lambda t: t.kind is TokenKind.BREAK):
        clause = [] if is_break else list(group)
        if leg.dog and _dog_count(clause):
            yield leg
            leg = Leg()
        for token in clause:
            again = leg.dog if token.kind is TokenKind.DOG_REF else leg.steps is not None
            if token.kind in (TokenKind.DOG_REF, TokenKind.NUMBER) and again:
                yield leg
                leg = Leg()
            leg = _with(leg, token, kind)
    if leg != Leg():
        yield leg


def _read_victims(tokens: list[Token], view: SeatView, swapping: bool) -> list[Token]:
    """Folds the dog into the catch, in `catch fido`, `take fido` and `send fido home`."""
    assert view.seat is not None
    catching = any(token.kind in (TokenKind.HOME, TokenKind.CATCH) for token in tokens)
    mine = (None, view.seat, colour_moved(view.rules, view.board, view.seat))
    result: list[Token] = []
    for token in tokens:
        before, seat = result[-1] if result else _NOTHING, token.ref.seat
        rival = seat not in (None, *view.rules.team(view.seat))
        taken = rival and before.kind is TokenKind.PLAY and not swapping
        if token.kind is TokenKind.DOG_REF and before == Token(TokenKind.CATCH):
            result[-1] = Token(TokenKind.CATCH, ref=token.ref)
        elif taken or (catching and seat not in mine):
            result.append(Token(TokenKind.CATCH, ref=token.ref))
        elif token.kind not in (TokenKind.ARTICLE, TokenKind.FILLER):
            result.append(token)
    if any(token.kind is TokenKind.CATCH for token in result):
        return [token for token in result if token.kind is not TokenKind.HOME]
    return result


def _with(leg: Leg, token: Token, kind: MoveKind | None) -> Leg:
    match token.kind:
        case TokenKind.DOG_REF:
            return leg._replace(dog=token.ref)
        case TokenKind.NUMBER:
            return leg._replace(steps=token.number)
        case TokenKind.REST:
            return leg._replace(rest=True)
        case TokenKind.BACK | TokenKind.FORWARD:
            return leg._replace(back=token.kind is TokenKind.BACK)
        case TokenKind.PAST | TokenKind.PASS:
            return leg._replace(barn=False)
        case TokenKind.BARN | TokenKind.HOME if leg.barn is None and kind is None:
            return leg._replace(barn=True)
        case TokenKind.PLACE:
            return leg._replace(target=token.number)
        case TokenKind.CATCH if leg.victim in (None, DogRef()):
            return leg._replace(victim=token.ref)
    return leg
