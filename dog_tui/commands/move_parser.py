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
from dog_tui.commands.move_spec import DogRef, Leg, MoveKind, MoveSpec, Muddle
from dog_tui.commands.tokens import Token, TokenKind

_NUMBER_CARDS = {int(card): card for card in Card if card.isdigit()}
_BEFORE_A_CARD = (TokenKind.ARTICLE, TokenKind.PLAY, TokenKind.AS, TokenKind.GIVE)
_DEEDS = {TokenKind[deed.name]: deed for deed in MoveKind}
_LETTER_A = Token(TokenKind.WHICH, which=DogRef(None, 0))
_ARTICLE = Token(TokenKind.ARTICLE)
_NOTHING = Token(TokenKind.FILLER)


def order_in(tokens: list[Token], view: SeatView, answering: bool = False) -> MoveSpec:
    """In an answer, a bare number is steps. Otherwise it is a card. Raises `Muddle`."""
    giving = Token(TokenKind.GIVE) in tokens
    tokens = [_NOTHING if token.sense is TokenKind.MOVE else token for token in tokens]
    tokens = _named_dogs(_read_letter_a(tokens, giving), view)
    tokens = _read_number_cards(list(_read_fields(tokens)), answering)
    card, rank = _cards(tokens)
    deed = _deed(tokens, view)
    if deed is MoveKind.GIVE or deed is MoveKind.FOLD:
        whom = tuple(Leg(token.which) for token in tokens if token.sense is TokenKind.WHICH)
        return MoveSpec(card, rank, deed, whom)
    senses = {token.sense for token in tokens}
    swapping = deed is MoveKind.SWAP or JACK in (card, rank)
    legs = tuple(_legs(_read_victims(tokens, view, swapping), deed))
    # People say "home" for the barn, but here it is where the dogs wait.
    vague = TokenKind.HOME in senses and any(leg.barn for leg in legs)
    return MoveSpec(card, rank, deed, legs, vague=vague)


def _neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False)


def _read_letter_a(tokens: list[Token], giving: bool) -> list[Token]:
    """`a` is a dog, an article or an Ace."""
    lettered = any(t.which.seat is None and t.which.number for t in tokens)
    read: list[Token] = []
    for before, token, after in _neighbours(tokens):
        owned = before.which.seat is not None and before.which.number is None
        if token == _LETTER_A and after.sense is not TokenKind.OF and (giving or not owned):
            wants_card = giving or before.sense in _BEFORE_A_CARD
            with_card = before.sense is TokenKind.FILLER and _dog_count(read)
            if after.sense in (TokenKind.CARD, TokenKind.DOG, TokenKind.STEPS):
                token = _ARTICLE
            elif after.sense is TokenKind.NUMBER:
                token = _ARTICLE if (wants_card or with_card) and not lettered else token
            elif wants_card and (giving or before.sense is not TokenKind.ARTICLE):
                token = Token(TokenKind.CARD, card=Card.ACE)
        read.append(token)
    return read


def _named_dogs(tokens: list[Token], view: SeatView) -> list[Token]:
    """Joins `lea` and `a`, in `lea's a`, `lea's la`, `lea's dog a` and `a of lea`."""
    assert view.seat is not None
    joined: list[Token] = []
    of = False
    for token in tokens:
        if token.sense is TokenKind.PARTNER:
            token = Token(TokenKind.WHICH, which=DogRef(view.rules.partner(view.seat)))
        if token.sense is TokenKind.WHICH and joined and joined[-1].sense is TokenKind.WHICH:
            owner, dog = (token.which, joined[-1].which) if of else (joined[-1].which, token.which)
            # The others' dogs have no names, but `Lea's Asta` is plain enough.
            fits = dog.seat in (None, owner.seat, view.seat)
            if owner.number is None and dog.number is not None and fits:
                joined.pop()
                token = Token(TokenKind.WHICH, which=DogRef(owner.seat, dog.number))
        if token.sense not in (TokenKind.OF, TokenKind.DOG):
            joined.append(token)
        elif token.sense is TokenKind.DOG and joined and joined[-1].sense is TokenKind.ARTICLE:
            joined.pop()
        of = token.sense is TokenKind.OF
    return joined


def _read_fields(tokens: list[Token]) -> Iterator[Token]:
    """`field 2` and `barn 2` are places in the barn, and `a step` is one step."""
    for before, token, after in _neighbours(tokens):
        if token.sense is TokenKind.ARTICLE and after.sense in (TokenKind.STEPS, TokenKind.FIELD):
            yield Token(TokenKind.NUMBER, number=1)
        elif token.sense is TokenKind.NUMBER and 1 <= token.number <= len(BARN):
            has_steps = sum(t.sense is TokenKind.NUMBER for t in tokens) > _dog_count(tokens)
            depth = before.sense is TokenKind.FIELD or (
                before.sense is TokenKind.BARN and has_steps
            )
            yield Token(TokenKind.PLACE, number=BARN[token.number - 1]) if depth else token
        else:
            yield token


def _dog_count(tokens: list[Token]) -> int:
    return sum(token.sense is TokenKind.WHICH for token in tokens)


def _read_number_cards(tokens: list[Token], answering: bool) -> list[Token]:
    """Finds the one number, if any, that is a card and not steps."""
    numbers = [token.number for token in tokens if token.sense is TokenKind.NUMBER]
    dogs = _dog_count(tokens)
    named = {token.card for token in tokens} - {None, JOKER}
    if named or (len(numbers) > 1 and sum(numbers) == SEVEN_STEPS):
        return tokens
    marked, leading, sevens = [], [], []
    for index, (before, token, after) in enumerate(_neighbours(tokens)):
        if token.sense is not TokenKind.NUMBER or token.number not in _NUMBER_CARDS:
            continue
        if after.sense is TokenKind.STEPS:
            continue
        if before.sense in _BEFORE_A_CARD or Token(TokenKind.GIVE) in tokens:
            marked.append(index)
        if token.number == SEVEN_STEPS and (len(numbers) > 1 or dogs > 1):
            sevens.append(index)
        first = not any(t.sense in (TokenKind.WHICH, TokenKind.NUMBER) for t in tokens[:index])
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
        raise Muddle("two_cards")
    rank = ranks[0] if ranks else None
    return (JOKER, rank) if JOKER in cards else (rank, None)


def _deed(tokens: list[Token], view: SeatView) -> MoveKind | None:
    senses = {token.sense for token in tokens}
    deeds = {_DEEDS[sense] for sense in senses & _DEEDS.keys()}
    if view.phase is Phase.GIVE and (TokenKind.PASS in senses or deeds == {MoveKind.SWAP}):
        return (
            MoveKind.GIVE if not _dog_count(tokens) or TokenKind.PASS in senses else MoveKind.SWAP
        )
    if TokenKind.PASS in senses and not senses & {
        TokenKind.BARN,
        TokenKind.WHICH,
        TokenKind.NUMBER,
    }:
        deeds.add(MoveKind.FOLD)
    if TokenKind.BARN in senses or TokenKind.PAST in senses:
        deeds.discard(MoveKind.START)  # As in "over the start into the barn".
    if len(deeds) > 1:
        raise Muddle("two_deeds")
    return deeds.pop() if deeds else None


def _legs(tokens: list[Token], deed: MoveKind | None) -> Iterator[Leg]:
    leg = Leg()
    for is_break, group in groupby(tokens, lambda t: t.sense is TokenKind.BREAK):
        clause = [] if is_break else list(group)
        if leg.dog and _dog_count(clause):
            yield leg
            leg = Leg()
        for token in clause:
            again = leg.dog if token.sense is TokenKind.WHICH else leg.steps is not None
            if token.sense in (TokenKind.WHICH, TokenKind.NUMBER) and again:
                yield leg
                leg = Leg()
            leg = _with(leg, token, deed)
    if leg != Leg():
        yield leg


def _read_victims(tokens: list[Token], view: SeatView, swapping: bool) -> list[Token]:
    """Folds the dog into the catch, in `catch rb`, `take rb` and `send rb home`."""
    assert view.seat is not None
    catching = any(token.sense in (TokenKind.HOME, TokenKind.CATCH) for token in tokens)
    mine = (None, view.seat, colour_moved(view.rules, view.board, view.seat))
    read: list[Token] = []
    for token in tokens:
        before, seat = read[-1] if read else _NOTHING, token.which.seat
        rival = seat not in (None, *view.rules.pair(view.seat))
        taken = rival and before.sense is TokenKind.PLAY and not swapping
        if token.sense is TokenKind.WHICH and before == Token(TokenKind.CATCH):
            read[-1] = Token(TokenKind.CATCH, which=token.which)
        elif taken or (catching and seat not in mine):
            read.append(Token(TokenKind.CATCH, which=token.which))
        elif token.sense not in (TokenKind.ARTICLE, TokenKind.FILLER):
            read.append(token)
    if any(token.sense is TokenKind.CATCH for token in read):
        return [token for token in read if token.sense is not TokenKind.HOME]
    return read


def _with(leg: Leg, token: Token, deed: MoveKind | None) -> Leg:
    match token.sense:
        case TokenKind.WHICH:
            return leg._replace(dog=token.which)
        case TokenKind.NUMBER:
            return leg._replace(steps=token.number)
        case TokenKind.REST:
            return leg._replace(rest=True)
        case TokenKind.BACK | TokenKind.FORWARD:
            return leg._replace(back=token.sense is TokenKind.BACK)
        case TokenKind.PAST | TokenKind.PASS:
            return leg._replace(barn=False)
        case TokenKind.BARN | TokenKind.HOME if leg.barn is None and deed is None:
            return leg._replace(barn=True)
        case TokenKind.PLACE:
            return leg._replace(target=token.number)
        case TokenKind.CATCH if leg.victim in (None, DogRef()):
            return leg._replace(victim=token.which)
    return leg
