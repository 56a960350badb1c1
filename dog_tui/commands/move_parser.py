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
from dog_tui.commands.move_spec import Deed, Leg, Muddle, Order, Which
from dog_tui.commands.tokens import Sense, Token

_NUMBER_CARDS = {int(card): card for card in Card if card.isdigit()}
_BEFORE_A_CARD = (Sense.ARTICLE, Sense.PLAY, Sense.AS, Sense.GIVE)
_DEEDS = {Sense[deed.name]: deed for deed in Deed}
_LETTER_A = Token(Sense.WHICH, which=Which(None, 0))
_ARTICLE = Token(Sense.ARTICLE)
_NOTHING = Token(Sense.FILLER)


def order_in(tokens: list[Token], view: SeatView, answering: bool = False) -> Order:
    """In an answer, a bare number is steps. Otherwise it is a card. Raises `Muddle`."""
    giving = Token(Sense.GIVE) in tokens
    tokens = [_NOTHING if token.sense is Sense.MOVE else token for token in tokens]
    tokens = _named_dogs(_read_letter_a(tokens, giving), view)
    tokens = _read_number_cards(list(_read_fields(tokens)), answering)
    card, rank = _cards(tokens)
    deed = _deed(tokens, view)
    if deed is Deed.GIVE or deed is Deed.FOLD:
        whom = tuple(Leg(token.which) for token in tokens if token.sense is Sense.WHICH)
        return Order(card, rank, deed, whom)
    senses = {token.sense for token in tokens}
    swapping = deed is Deed.SWAP or JACK in (card, rank)
    legs = tuple(_legs(_read_victims(tokens, view, swapping), deed))
    # People say "home" for the barn, but here it is where the dogs wait.
    vague = Sense.HOME in senses and any(leg.barn for leg in legs)
    return Order(card, rank, deed, legs, vague=vague)


def _neighbours(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    return zip([_NOTHING, *tokens], tokens, [*tokens[1:], _NOTHING], strict=False)


def _read_letter_a(tokens: list[Token], giving: bool) -> list[Token]:
    """`a` is a dog, an article or an Ace."""
    lettered = any(t.which.seat is None and t.which.number for t in tokens)
    read: list[Token] = []
    for before, token, after in _neighbours(tokens):
        owned = before.which.seat is not None and before.which.number is None
        if token == _LETTER_A and after.sense is not Sense.OF and (giving or not owned):
            wants_card = giving or before.sense in _BEFORE_A_CARD
            with_card = before.sense is Sense.FILLER and _dog_count(read)
            if after.sense in (Sense.CARD, Sense.DOG, Sense.STEPS):
                token = _ARTICLE
            elif after.sense is Sense.NUMBER:
                token = _ARTICLE if (wants_card or with_card) and not lettered else token
            elif wants_card and (giving or before.sense is not Sense.ARTICLE):
                token = Token(Sense.CARD, card=Card.ACE)
        read.append(token)
    return read


def _named_dogs(tokens: list[Token], view: SeatView) -> list[Token]:
    """Joins `lea` and `a`, in `lea's a`, `lea's la`, `lea's dog a` and `a of lea`."""
    assert view.seat is not None
    joined: list[Token] = []
    of = False
    for token in tokens:
        if token.sense is Sense.PARTNER:
            token = Token(Sense.WHICH, which=Which(view.rules.partner(view.seat)))
        if token.sense is Sense.WHICH and joined and joined[-1].sense is Sense.WHICH:
            owner, dog = (token.which, joined[-1].which) if of else (joined[-1].which, token.which)
            # The others' dogs have no names, but `Lea's Asta` is plain enough.
            fits = dog.seat in (None, owner.seat, view.seat)
            if owner.number is None and dog.number is not None and fits:
                joined.pop()
                token = Token(Sense.WHICH, which=Which(owner.seat, dog.number))
        if token.sense not in (Sense.OF, Sense.DOG):
            joined.append(token)
        elif token.sense is Sense.DOG and joined and joined[-1].sense is Sense.ARTICLE:
            joined.pop()
        of = token.sense is Sense.OF
    return joined


def _read_fields(tokens: list[Token]) -> Iterator[Token]:
    """`field 2` and `barn 2` are places in the barn, and `a step` is one step."""
    for before, token, after in _neighbours(tokens):
        if token.sense is Sense.ARTICLE and after.sense in (Sense.STEPS, Sense.FIELD):
            yield Token(Sense.NUMBER, number=1)
        elif token.sense is Sense.NUMBER and 1 <= token.number <= len(BARN):
            has_steps = sum(t.sense is Sense.NUMBER for t in tokens) > _dog_count(tokens)
            depth = before.sense is Sense.FIELD or (before.sense is Sense.BARN and has_steps)
            yield Token(Sense.PLACE, number=BARN[token.number - 1]) if depth else token
        else:
            yield token


def _dog_count(tokens: list[Token]) -> int:
    return sum(token.sense is Sense.WHICH for token in tokens)


def _read_number_cards(tokens: list[Token], answering: bool) -> list[Token]:
    """Finds the one number, if any, that is a card and not steps."""
    numbers = [token.number for token in tokens if token.sense is Sense.NUMBER]
    dogs = _dog_count(tokens)
    named = {token.card for token in tokens} - {None, JOKER}
    if named or (len(numbers) > 1 and sum(numbers) == SEVEN_STEPS):
        return tokens
    marked, leading, sevens = [], [], []
    for index, (before, token, after) in enumerate(_neighbours(tokens)):
        if token.sense is not Sense.NUMBER or token.number not in _NUMBER_CARDS:
            continue
        if after.sense is Sense.STEPS:
            continue
        if before.sense in _BEFORE_A_CARD or Token(Sense.GIVE) in tokens:
            marked.append(index)
        if token.number == SEVEN_STEPS and (len(numbers) > 1 or dogs > 1):
            sevens.append(index)
        first = not any(t.sense in (Sense.WHICH, Sense.NUMBER) for t in tokens[:index])
        if first and dogs <= 1 and (len(numbers) > 1 or not answering):
            leading.append(index)
    for index in (sevens + marked + leading)[:1]:
        card = Token(Sense.CARD, card=_NUMBER_CARDS[tokens[index].number])
        return [*tokens[:index], card, *tokens[index + 1 :]]
    return tokens


def _cards(tokens: list[Token]) -> tuple[Card | None, Card | None]:
    cards = list(dict.fromkeys(token.card for token in tokens if token.card))
    ranks = [card for card in cards if card is not JOKER]
    if len(ranks) > 1:
        raise Muddle("two_cards")
    rank = ranks[0] if ranks else None
    return (JOKER, rank) if JOKER in cards else (rank, None)


def _deed(tokens: list[Token], view: SeatView) -> Deed | None:
    senses = {token.sense for token in tokens}
    deeds = {_DEEDS[sense] for sense in senses & _DEEDS.keys()}
    if view.phase is Phase.GIVE and (Sense.PASS in senses or deeds == {Deed.SWAP}):
        return Deed.GIVE if not _dog_count(tokens) or Sense.PASS in senses else Deed.SWAP
    if Sense.PASS in senses and not senses & {Sense.BARN, Sense.WHICH, Sense.NUMBER}:
        deeds.add(Deed.FOLD)
    if Sense.BARN in senses or Sense.PAST in senses:
        deeds.discard(Deed.START)  # As in "over the start into the barn".
    if len(deeds) > 1:
        raise Muddle("two_deeds")
    return deeds.pop() if deeds else None


def _legs(tokens: list[Token], deed: Deed | None) -> Iterator[Leg]:
    leg = Leg()
    for is_break, group in groupby(tokens, lambda t: t.sense is Sense.BREAK):
        clause = [] if is_break else list(group)
        if leg.dog and _dog_count(clause):
            yield leg
            leg = Leg()
        for token in clause:
            again = leg.dog if token.sense is Sense.WHICH else leg.steps is not None
            if token.sense in (Sense.WHICH, Sense.NUMBER) and again:
                yield leg
                leg = Leg()
            leg = _with(leg, token, deed)
    if leg != Leg():
        yield leg


def _read_victims(tokens: list[Token], view: SeatView, swapping: bool) -> list[Token]:
    """Folds the dog into the catch, in `catch rb`, `take rb` and `send rb home`."""
    assert view.seat is not None
    catching = any(token.sense in (Sense.HOME, Sense.CATCH) for token in tokens)
    mine = (None, view.seat, colour_moved(view.rules, view.board, view.seat))
    read: list[Token] = []
    for token in tokens:
        before, seat = read[-1] if read else _NOTHING, token.which.seat
        rival = seat not in (None, *view.rules.pair(view.seat))
        taken = rival and before.sense is Sense.PLAY and not swapping
        if token.sense is Sense.WHICH and before == Token(Sense.CATCH):
            read[-1] = Token(Sense.CATCH, which=token.which)
        elif taken or (catching and seat not in mine):
            read.append(Token(Sense.CATCH, which=token.which))
        elif token.sense not in (Sense.ARTICLE, Sense.FILLER):
            read.append(token)
    if any(token.sense is Sense.CATCH for token in read):
        return [token for token in read if token.sense is not Sense.HOME]
    return read


def _with(leg: Leg, token: Token, deed: Deed | None) -> Leg:
    match token.sense:
        case Sense.WHICH:
            return leg._replace(dog=token.which)
        case Sense.NUMBER:
            return leg._replace(steps=token.number)
        case Sense.REST:
            return leg._replace(rest=True)
        case Sense.BACK | Sense.FORWARD:
            return leg._replace(back=token.sense is Sense.BACK)
        case Sense.PAST | Sense.PASS:
            return leg._replace(barn=False)
        case Sense.BARN | Sense.HOME if leg.barn is None and deed is None:
            return leg._replace(barn=True)
        case Sense.PLACE:
            return leg._replace(target=token.number)
        case Sense.CATCH if leg.victim in (None, Which()):
            return leg._replace(victim=token.which)
    return leg
