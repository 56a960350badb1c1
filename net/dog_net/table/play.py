"""Starts games and applies moves. People and bots both act through `_move`."""

from contextlib import suppress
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
from dog_net.table import presence, saving
from dog_net.table.live_game import LiveGame
from dog_net.table.people import BotPlayer, Person
from dog_net.table.save_format import SavedMove
from dog_net.table.state import RequestError, TableData


class BotTurn(NamedTuple):
    """A decision that a bot must make. Compare with `bot_turn()` to see whether it is stale."""

    live: LiveGame
    decision: int
    seat: int
    level: Level
    overdue: bool = False  # The seat is a person's, whose time has run out.

    @property
    def view(self) -> SeatView:
        return view_of(self.live.game, self.seat)


def begin(data: TableData) -> None:
    for seat in data.empty_seats():
        data.put_bot(seat)
    data.games += 1
    record = Record(data.rules, data.random("leader").randrange(data.rules.seats))
    data.live = LiveGame(record)
    data.records.append(saving.opened(data, record))
    advance(data, data.live)


def act(data: TableData, live: LiveGame, person: Person, request: Act, seq: int) -> None:
    try:
        action = parse_action(request.action)
    except NotationError:
        raise RequestError(Denial.MALFORMED) from None
    if (request.game, request.decision) != (data.games, live.game.decision):
        raise RequestError(Denial.STALE)
    seat = data.seats.index(person)
    if isinstance(action, Give) and live.gift_counts[seat] > limits.GIFT_CHANGES:
        raise RequestError(Denial.TOO_FAST)
    _move(data, live, Acted(seat, action), seq)
    if person.stand_in:
        presence.take_back(data, person)


def bot_turn(data: TableData) -> BotTurn | None:
    if data.live is None or not _is_running(data):
        return None
    for seat in data.live.game.waiting_for:
        occupant = data.seats[seat]
        assert occupant
        turn = BotTurn(data.live, data.live.game.decision, seat, occupant.level)
        if isinstance(occupant, BotPlayer) or occupant.stand_in:
            return turn
        if not occupant.awaited and seconds_left(data) == 0:
            return turn._replace(overdue=True)
    return None


def may_hurry(data: TableData, person: Person) -> bool:
    """Whether no other person needs the bots' pause to follow the game."""
    return all(each.id == person.id or each.stand_in for each in data.players)


def reconcile(data: TableData) -> None:
    """A hurry ends with the wait that it was for."""
    if (person := data.hurried_by) is None:
        return
    waiting_for = data.live.game.waiting_for if data.live else ()
    hands = [hand for hand in data.hands_of(person) if not hand.stand_in]
    is_due = any(data.seats[seat] in hands for seat in waiting_for)
    if is_due or not waiting_for or not may_hurry(data, person):
        data.hurried_by = None


def seconds_left(data: TableData) -> float | None:
    """On the turn clock, or None while it does not run."""
    if not (data.clock and data.live and _is_running(data)):
        return None
    waiting_for = [data.seats[seat] for seat in data.live.game.waiting_for]
    if not any(
        isinstance(each, Person) and not (each.stand_in or each.awaited) for each in waiting_for
    ):
        return None
    return max(0.0, min(data.clock, data.clock_started + data.clock - data.now))


def bot_random(data: TableData, turn: BotTurn) -> Random:
    return Random(data.random("bot", turn.decision, turn.seat).getrandbits(64))


def bot_acts(data: TableData, turn: BotTurn, action: Action | None) -> None:
    """With no action or an illegal one, the bot has failed."""
    if turn != bot_turn(data):
        return
    occupant = data.seats[turn.seat]
    assert occupant
    if turn.overdue:
        data.announce(NoticeKind.TIMED_OUT, occupant)
    if action is not None:
        with suppress(RequestError):
            _move(data, turn.live, Acted(turn.seat, action), by_bot=True)
            return
    data.announce(NoticeKind.BOT_FAILED, occupant)
    _move(data, turn.live, Acted(turn.seat, legal_actions(turn.view)[0]), by_bot=True)


def advance(data: TableData, live: LiveGame) -> None:
    """Does what the game needs before anyone can act again: a shuffle, or the score."""
    if live.game.phase is Phase.SHUFFLE:
        _move(data, live, shuffled(live.game, data.random("shuffle", live.game.round)))
    elif live.game.phase is Phase.OVER and not live.result:
        data.finish_game(live)


def _is_running(data: TableData) -> bool:
    # The host's own seat is empty only while the program starts or quits.
    hosted = data.setup.headless or (data.owner is not None and not data.owner.away)
    return hosted and not data.undo_vote and not presence.is_paused(data)


def _move(
    data: TableData, live: LiveGame, entry: Entry, seq: int = 0, *, by_bot: bool = False
) -> None:
    occupant = data.seats[entry.seat] if isinstance(entry, Acted) else None
    by = data.player(occupant, by_bot=by_bot) if occupant else None
    try:
        live.add(entry, by)
    except IllegalMove as illegal:
        raise RequestError(illegal.reason) from None
    data.records.append(SavedMove(entry_text(entry), seq, by))
    advance(data, live)
