"""Finds the parts of a move in a line's tokens: `seven: asta 3, bello 4`.

There is little grammar to get wrong. Words count by what they mean, and their order matters only
where it says whose steps are whose, and whether a number is a card. No word that could change the
move is passed over: what cannot be worked out is refused.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from dog_engine.board import BARN, colour_moved
from dog_engine.cards import JACK, JOKER, SEVEN, Card
from dog_engine.dogs import each_dog
from dog_engine.game import Phase
from dog_engine.illegal_move import Reason
from dog_engine.seven import SEVEN_STEPS
from dog_engine.view import SeatView
from dog_tui.prompt.moves.spec import (
    Dogs,
    ForbiddenMove,
    Leg,
    MoveKind,
    MoveSpec,
    ParseError,
    UnclearMove,
    UnknownWord,
)
from dog_tui.prompt.tokens import BEFORE_A_CARD, NOTHING, Line, Token, TokenKind, neighbours
from dog_tui.story.places import ground, on_track

_NUMBER_CARDS = {int(card): card for card in Card if card.isdigit()}
_MOVE_KINDS = {TokenKind[kind.name]: kind for kind in MoveKind} | {TokenKind.OUT: MoveKind.START}
_NAMES = (TokenKind.DOG, TokenKind.PLAYER)
_DESCRIPTIONS = (TokenKind.FRONT, TokenKind.REAR)
_ARTICLES = (TokenKind.ARTICLE, TokenKind.MY)
_SMALL_WORDS = (*_ARTICLES, TokenKind.FILLER, TokenKind.ASIDE)


def spec_of(tokens: Sequence[Token], view: SeatView, answering: bool = False) -> MoveSpec:
    """In an answer, a bare number is steps. Otherwise it is a card. Raises `ParseError`."""
    swapping = any(t.kind is TokenKind.SWAP or _is_card(t, JACK) for t in tokens)
    read = _with_owners_joined([_seated(token, view) for token in tokens], view, swapping)
    read, spared = _without_exceptions(_with_descriptions_read(read, view, swapping))
    read = _with_number_cards(list(_with_fields_read(read)), answering)
    card, rank = _cards(read)
    kind, kinds = _move_kind(read, view), {token.kind for token in read}
    if kind is MoveKind.GIVE or kind is MoveKind.FOLD:
        whom = tuple(Leg(token.dogs) for token in read if token.kind in _NAMES)
        return MoveSpec(card, rank, kind, whom, spared)
    legs = tuple(_legs(_with_victims_read(read, view, swapping), kind))
    # People say "home" for the barn, but here it is where the dogs wait.
    vague = TokenKind.HOME in kinds and any(leg.barn for leg in legs)
    # `the dog` may be one that the player has in mind, and `4 from the barn` is a remark.
    vague |= TokenKind.OF in kinds or (TokenKind.ANY_DOG in kinds and kind is not MoveKind.START)
    return MoveSpec(card, rank, kind, legs, spared, vague=vague)


def move_mentioned(line: Line, view: SeatView) -> MoveSpec:
    """The move that a question is about, from those of its words that are words of moves."""
    asking = (TokenKind.UNKNOWN, TokenKind.OR)
    tokens = [token for token in line.tokens if token.kind not in asking]
    # In `why not 9b` and `why not Asta`, nothing is excepted.
    while tokens and tokens[0].kind in (TokenKind.NOT, TokenKind.WISH):
        del tokens[0]
    with suppress(ParseError):
        return spec_of(tokens, view)._replace(shorthand=line.shorthand)
    return MoveSpec()


# Which dogs.


def _seated(token: Token, view: SeatView) -> Token:
    """Gives a player, or the partner, their dogs."""
    assert view.seat is not None
    seat = view.rules.gift_to(view.seat) if token.kind is TokenKind.PARTNER else token.seat
    if seat is None:
        return token
    return token._replace(kind=TokenKind.PLAYER, seat=seat, dogs=_dogs_of(view, [seat]))


def _dogs_of(view: SeatView, seats: Sequence[int]) -> Dogs:
    return frozenset(dog for dog, _ in each_dog(view.pack) if dog.seat in seats)


def _my_dogs(view: SeatView) -> Dogs:
    assert view.seat is not None
    return _dogs_of(view, [colour_moved(view.rules, view.board, view.seat)])


def _rivals(view: SeatView) -> Dogs:
    assert view.seat is not None
    team = view.rules.team(view.seat)
    return _dogs_of(view, [seat for seat in range(view.rules.seats) if seat not in team])


def _with_owners_joined(tokens: list[Token], view: SeatView, swapping: bool) -> list[Token]:
    """Makes one token of `Lea's dog Momo`, `Momo of Lea`, and `my front dog`."""
    joinable = (*_NAMES, *_DESCRIPTIONS, TokenKind.ANY_DOG)
    is_a_pair = swapping and sum(token.kind in _NAMES for token in tokens) == 2
    joined: list[Token] = []
    for token in tokens:
        first, between = joined[-1] if joined else NOTHING, 0
        if first.kind is TokenKind.OF and len(joined) > 1 and joined[-2].kind in joinable:
            first, between = joined[-2], 1
        if first.kind is TokenKind.MY and token.kind in _DESCRIPTIONS:
            joined[-1] = token._replace(dogs=_my_dogs(view))
        elif first.kind in joinable and token.kind in joinable:
            owner, owned = (token, first) if between else (first, token)
            if one := _as_one(owner, owned, may_be_two=is_a_pair and not between):
                joined[-1 - between :] = [one]
            elif between:
                raise UnknownWord(joined[-1].word)
            else:
                joined.append(token)
        else:
            joined.append(token)
    return joined


def _as_one(first: Token, second: Token, may_be_two: bool) -> Token | None:
    if TokenKind.ANY_DOG in (first.kind, second.kind):
        return second if first.kind is TokenKind.ANY_DOG else first
    if first.kind is not TokenKind.PLAYER or second.kind is TokenKind.PLAYER:
        return None
    if second.kind in _DESCRIPTIONS:
        return second._replace(dogs=first.dogs)
    if second.dogs <= first.dogs:
        return second
    if may_be_two:  # `swap Lea Asta`
        return None
    raise UnclearMove("other_owner", second.dog)


def _with_descriptions_read(tokens: list[Token], view: SeatView, swapping: bool) -> list[Token]:
    """With no owner, `the front dog` is mine, but a rival when it is caught or swapped for mine."""
    read, mine = list(tokens), _my_dogs(view)
    for index, token in enumerate(tokens):
        if token.kind not in _DESCRIPTIONS:
            continue
        others = [
            t for t in (*read[:index], *read[index + 1 :]) if t.kind in _NAMES + _DESCRIPTIONS
        ]
        verb = next((t for t in reversed(read[:index]) if t.kind not in _SMALL_WORDS), NOTHING)
        is_rival = verb.kind is TokenKind.CATCH or (
            swapping and all(other.dogs & mine for other in others)
        )
        among = token.dogs or (_rivals(view) if is_rival else mine)
        way = {
            dog: ground(view.rules, dog.seat, place)
            for dog, place in each_dog(view.pack)
            if dog in among and on_track(place)
        }
        if not way:
            raise ForbiddenMove(Reason.NO_MARBLE_OUT) if among == mine else UnclearMove("none_out")
        furthest = (max if token.kind is TokenKind.FRONT else min)(way.values())
        dogs = frozenset(dog for dog in way if way[dog] == furthest)
        read[index] = Token(TokenKind.DOG, token.word, dogs=dogs)
    return read


def _without_exceptions(tokens: list[Token]) -> tuple[list[Token], Dogs]:
    """Takes out `but not Emma or Fido`. Any other denial or choice is refused."""
    kept: list[Token] = []
    spared: Dogs = frozenset()
    rest, goes_on = list(tokens), False
    while rest:
        token = rest.pop(0)
        words = [each for each in rest if each.kind not in _SMALL_WORDS]
        dog, after = [*words, NOTHING, NOTHING][:2]
        joins = goes_on and token.kind in (TokenKind.OR, TokenKind.BREAK)
        adds = joins and dog.kind in _NAMES and after.kind is not TokenKind.NUMBER
        if adds and token.word == ",":  # `not Emma, Fido` may name a second exception or the dog.
            raise UnclearMove("which_dog")
        goes_on = adds or (token.kind is TokenKind.NOT and dog.kind in _NAMES)
        if goes_on:
            spared |= dog.dogs
            del rest[: rest.index(dog) + 1]
        elif token.kind in (TokenKind.NOT, TokenKind.OR):
            raise UnknownWord(token.word)
        else:
            kept.append(token)
    return kept, spared


def _with_victims_read(tokens: list[Token], view: SeatView, swapping: bool) -> list[Token]:
    """Folds the dog into the catch, in `catch fido`, `take fido` and `send fido home`."""
    assert view.seat is not None
    catching = any(token.kind in (TokenKind.HOME, TokenKind.CATCH) for token in tokens)
    mine, rivals = _my_dogs(view) | _dogs_of(view, [view.seat]), _rivals(view)
    read: list[Token] = []
    for token in tokens:
        before, is_name = read[-1] if read else NOTHING, token.kind in _NAMES
        is_taken = token.dogs <= rivals and before.kind is TokenKind.PLAY and not swapping
        if is_name and before.kind is TokenKind.CATCH and before.dogs == rivals:
            read[-1] = before._replace(dogs=token.dogs)
        elif is_name and (is_taken or (catching and not token.dogs <= mine)):
            read.append(token._replace(kind=TokenKind.CATCH))
        elif token.kind is TokenKind.CATCH:
            read.append(token._replace(dogs=rivals))
        elif token.kind not in _SMALL_WORDS:
            read.append(token)
    if any(token.kind is TokenKind.CATCH for token in read):
        return [token for token in read if token.kind is not TokenKind.HOME]
    return read


def _names_in(tokens: Sequence[Token]) -> int:
    return sum(token.kind in _NAMES for token in tokens)


# Which card.


def _is_card(token: Token, card: Card) -> bool:
    return token.kind is TokenKind.CARD and token.card is card


def _with_fields_read(tokens: list[Token]) -> Iterator[Token]:
    """`field 2` and `barn 2` are places in the barn, and `a step` is one step."""
    has_steps = sum(t.kind is TokenKind.NUMBER for t in tokens) > _names_in(tokens)
    for before, token, after in neighbours(tokens):
        is_depth = before.kind is TokenKind.FIELD or (before.kind is TokenKind.BARN and has_steps)
        if token.kind is TokenKind.ARTICLE and after.kind in (TokenKind.STEPS, TokenKind.FIELD):
            yield Token(TokenKind.NUMBER, token.word, number=1)
        elif token.kind is TokenKind.NUMBER and is_depth and 1 <= token.number <= len(BARN):
            yield token._replace(kind=TokenKind.FIELD)
        else:
            yield token


def _with_number_cards(tokens: list[Token], answering: bool) -> list[Token]:
    """Finds the one number, if any, that is a card and not steps."""
    numbers = [token.number for token in tokens if token.kind is TokenKind.NUMBER]
    named = {token.card for token in tokens if token.kind is TokenKind.CARD} - {JOKER}
    if named or (len(numbers) > 1 and sum(numbers) == SEVEN_STEPS):
        return tokens
    dogs, giving = _names_in(tokens), any(token.kind is TokenKind.GIVE for token in tokens)
    marked, leading, sevens = [], [], []
    for index, (before, token, after) in enumerate(neighbours(tokens)):
        if token.kind is not TokenKind.NUMBER or token.number not in _NUMBER_CARDS:
            continue
        if after.kind is TokenKind.STEPS:
            continue
        if before.kind in BEFORE_A_CARD or giving:
            marked.append(index)
        if token.number == SEVEN_STEPS and (len(numbers) > 1 or dogs > 1):
            sevens.append(index)
        first = not any(t.kind in (*_NAMES, TokenKind.NUMBER) for t in tokens[:index])
        if first and dogs <= 1 and (len(numbers) > 1 or not answering):
            leading.append(index)
    for index in (sevens + marked + leading)[:1]:
        card = Token(TokenKind.CARD, card=_NUMBER_CARDS[tokens[index].number])
        return [*tokens[:index], card, *tokens[index + 1 :]]
    return tokens


def _cards(tokens: list[Token]) -> tuple[Card | None, Card | None]:
    cards = list(dict.fromkeys(t.card for t in tokens if t.kind is TokenKind.CARD))
    ranks = [card for card in cards if card is not JOKER]
    if len(ranks) > 1:
        raise UnclearMove("two_cards")
    rank = ranks[0] if ranks else None
    if rank not in (None, SEVEN) and any(token.kind is TokenKind.REST for token in tokens):
        raise UnclearMove("one_dog")
    return (JOKER, rank) if JOKER in cards else (rank, None)


# What is done.


def _move_kind(tokens: list[Token], view: SeatView) -> MoveKind | None:
    kinds = {token.kind for token in tokens}
    said = {_MOVE_KINDS[kind] for kind in kinds & _MOVE_KINDS.keys()}
    passes = TokenKind.PASS in kinds
    if view.phase is Phase.GIVE and (passes or said == {MoveKind.SWAP}):
        return MoveKind.GIVE if passes or not _names_in(tokens) else MoveKind.SWAP
    if passes and kinds.isdisjoint((TokenKind.BARN, TokenKind.NUMBER, *_NAMES)):
        said.add(MoveKind.FOLD)
    if TokenKind.BARN in kinds or TokenKind.PAST in kinds:
        said.discard(MoveKind.START)  # As in "past the start into the barn".
    if TokenKind.CATCH in kinds and TokenKind.START not in kinds:
        said.discard(MoveKind.START)  # As in "knock Fido out".
    if len(said) > 1:
        raise UnclearMove("two_deeds")
    return said.pop() if said else None


def _legs(tokens: list[Token], kind: MoveKind | None) -> Iterator[Leg]:
    leg = Leg()
    for is_break, group in groupby(tokens, lambda token: token.kind is TokenKind.BREAK):
        clause = [] if is_break else list(group)
        if leg.dogs and _names_in(clause):
            yield leg
            leg = Leg()
        for token in clause:
            again = leg.dogs if token.kind in _NAMES else leg.steps is not None
            if token.kind in (*_NAMES, TokenKind.NUMBER) and again:
                yield leg
                leg = Leg()
            leg = _with(leg, token, kind)
    if leg != Leg():
        yield leg


def _with(leg: Leg, token: Token, kind: MoveKind | None) -> Leg:
    match token.kind:
        case TokenKind.DOG | TokenKind.PLAYER:
            return leg._replace(dogs=token.dogs)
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
        case TokenKind.FIELD if token.number:
            return leg._replace(target=BARN[token.number - 1])
        case TokenKind.CATCH if leg.victims is None or len(token.dogs) < len(leg.victims):
            return leg._replace(victims=token.dogs)
    return leg
