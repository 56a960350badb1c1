"""The game itself. People and bots act through the one function `_move`."""

from random import Random
from typing import NamedTuple

from dog_engine.actions import Action, Give
from dog_engine.bots import Level
from dog_engine.game import Phase
from dog_engine.illegal_move import IllegalMove
from dog_engine.notation import NotationError, entry_text, parse_action
from dog_engine.record import Acted, Entry, Record, shuffled
from dog_engine.view import SeatView, legal_actions, view_of
from dog_net.protocol import limits
from dog_net.protocol.codes import Denial, NoticeKind
from dog_net.protocol.requests import Act
from dog_net.storage.save_format import Moved, Undone
from dog_net.table import presence, saving
from dog_net.table.match import Match
from dog_net.table.people import BotPlayer, Person
from dog_net.table.state import RequestError, TableData


class BotTurn(NamedTuple):
    """A question for a bot. It stays equal to itself for as long as the answer is wanted."""

    match: Match
    decision: int
    seat: int
    level: Level

    @property
    def view(self) -> SeatView:
        return view_of(self.match.game, self.seat)


def begin(room: TableData) -> None:
    for seat, occupant in enumerate(room.seats):
        if occupant is None:
            room.put_bot(seat)
    room.games += 1
    record = Record(room.rules, room.chance("leader").randrange(room.rules.seats))
    room.match = Match(record)
    room.lines.append(saving.opened(room, record))
    carry_on(room, room.match)


def act(room: TableData, match: Match, person: Person, request: Act, seq: int) -> None:
    try:
        action = parse_action(request.action)
    except NotationError:
        raise RequestError(Denial.MALFORMED) from None
    if (request.game, request.decision) != (room.games, match.game.decision):
        raise RequestError(Denial.STALE)
    seat = room.seats.index(person)
    if isinstance(action, Give) and match.gifts_named[seat] > limits.GIFT_CHANGES:
        raise RequestError(Denial.TOO_FAST)
    _move(room, match, Acted(seat, action), seq)
    if person.stand_in:
        presence.take_back(room, person)


def undo(room: TableData, match: Match, person: Person, seq: int) -> None:
    seat = room.seats.index(person)
    keep = match.last_choice(seat)
    assert keep is not None
    room.match = match.back_to(keep)
    room.lines.append(Undone(keep, seat, seq))
    room.announce(NoticeKind.UNDONE, person)


def bot_turn(room: TableData) -> BotTurn | None:
    # The host's own seat is empty only while the program starts or quits.
    if room.match is None or not (room.setup.headless or (room.owner and not room.owner.away)):
        return None
    for seat in room.match.game.waiting_for:
        occupant = room.seats[seat]
        if isinstance(occupant, BotPlayer) or (occupant and occupant.stand_in):
            return BotTurn(room.match, room.match.game.decision, seat, occupant.level)
    return None


def bot_chance(room: TableData, turn: BotTurn) -> Random:
    return Random(room.chance("bot", turn.decision, turn.seat).getrandbits(64))


def bot_acts(room: TableData, turn: BotTurn, action: Action | None) -> None:
    """With no action or an illegal one, the bot has failed."""
    if turn != bot_turn(room):
        return
    if action is not None:
        try:
            _move(room, turn.match, Acted(turn.seat, action))
        except RequestError:
            pass
        else:
            return
    occupant = room.seats[turn.seat]
    assert occupant
    room.announce(NoticeKind.BOT_FAILED, occupant)
    _move(room, turn.match, Acted(turn.seat, legal_actions(turn.view)[0]))


def carry_on(room: TableData, match: Match) -> None:
    """Does what the game needs before anyone can act again: a shuffle, or the score."""
    if match.game.phase is Phase.SHUFFLE:
        _move(room, match, shuffled(match.game, room.chance("shuffle", match.game.round)))
    elif match.game.phase is Phase.OVER:
        occupants = list(filter(None, room.seats))
        match.names = tuple(occupant.name for occupant in occupants)
        for seat in match.game.winners:
            occupants[seat].wins += 1
        for person in room.players:
            person.since = room.now  # Whoever is away gets a while to come back for the result.


def _move(room: TableData, match: Match, entry: Entry, seq: int = 0) -> None:
    try:
        match.add(entry)
    except IllegalMove as illegal:
        raise RequestError(illegal.reason) from None
    room.lines.append(Moved(entry_text(entry), seq))
    carry_on(room, match)
