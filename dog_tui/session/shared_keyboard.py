"""Who has the keyboard when several people share a terminal, and the curtain between them.

The keyboard goes to whoever here acts next, as soon as the last one has acted. The curtain comes
down whenever that is another person during a game, and only `lift` raises it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dog_engine.game import Phase
from dog_net.client.events import LinkState, Notice
from dog_net.protocol.codes import NoticeKind, Stage
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.session.local_seats import LocalSeat, SeatEvent


class Curtain(NamedTuple):
    name: str  # Whose hand is behind it.
    text: str
    is_due: bool  # Whether the game waits for that person.


class Keyboard:
    def __init__(self, seats: Sequence[LocalSeat]) -> None:
        """`seats` is kept, and may change."""
        self.holder = seats[0]
        self._seats = seats
        self._lifted_by: LocalSeat | None = None
        self._moment: object = None
        self._called_for: tuple[int, int] | None = None  # A game and a decision in it.
        self._was_requested = False
        self._was_shared = False  # In this game. Someone who has left may still be looking.

    @property
    def curtain_is_down(self) -> bool:
        holder, lifter = self.holder, self._lifted_by
        if holder.follower.table.stage is not Stage.PLAYING or holder.number is None:
            return False
        if lifter is not None and lifter.person == holder.person:
            return False
        return self._was_shared or self._is_shared

    @property
    def passed_over(self) -> LocalSeat | None:
        """Whom the game waits for here, while somebody else has asked for the keyboard."""
        if not self._was_requested or self.holder.is_due:
            return None
        return next((seat for seat in self._seats if seat.is_due), None)

    def lift(self) -> None:
        self._lifted_by = self.holder

    def pass_to(self, seat: LocalSeat, *, on_request: bool = False) -> None:
        """Whoever asked for it keeps it until the game waits for somebody else here."""
        self._was_requested = on_request
        if seat.person != self.holder.person:
            self._lifted_by = None
        self.holder = seat

    def follow(self) -> None:
        """Call after every event."""
        if self.holder not in self._seats:
            self.pass_to(self._seats[0])
        is_playing = self.holder.follower.table.stage is Stage.PLAYING
        self._was_shared = is_playing and (self._was_shared or self._is_shared)
        linked = [seat for seat in self._seats if seat.follower.link.state is LinkState.CONNECTED]
        moments = {_moment_of(seat) for seat in linked}
        # The clients hear of a move one after another. Only when all have is it safe to judge.
        if len(moments) != 1 or (moment := moments.pop()) == self._moment:
            return
        self._moment = moment
        if linked[0].follower.table.stage is not Stage.PLAYING:
            self.pass_to(self._seats[0])
            self._lifted_by = None
        elif (seat := self._next_to_act(linked)) and (seat.is_due or not self._was_requested):
            self.pass_to(seat)

    def take_private_news(self, catalog: Catalog) -> list[str]:
        """What the person at the keyboard has not been told, because it is not for everyone."""
        seat = self.holder
        exchange = seat.untold_exchange
        if exchange is None or self.curtain_is_down:
            return []
        seat.untold_exchange = None
        if seat.follower.table.stage is not Stage.PLAYING:
            return []
        names, rules = Names(catalog, seat.follower.seating), seat.follower.table.rules
        text = catalog(
            "session.companions.exchange",
            name=seat.name,
            receiver=names.player(rules.gift_to(exchange.seat)),
            giver=names.player(rules.gift_from(exchange.seat)),
            gave=names.card(exchange.gave),
            got=names.card(exchange.got),
        )
        return [text]

    def calls_for_attention(self, item: SeatEvent) -> bool:
        """Once for each decision of the person at the keyboard, and when anyone here is nudged."""
        event, table, view = item.event, self.holder.follower.table, self.holder.follower.view
        if view and self.holder.is_due and self._called_for != (table.game, view.decision):
            self._called_for = table.game, view.decision
            return True
        return isinstance(event, Notice) and (event.what, event.name) == (
            NoticeKind.NUDGED,
            item.seat.name,
        )

    @property
    def _is_shared(self) -> bool:
        return any(seat.person != self.holder.person for seat in self._seats)

    def _next_to_act(self, seats: list[LocalSeat]) -> LocalSeat | None:
        table, view = seats[0].follower.table, seats[0].follower.view
        playing = {
            seat.number: seat
            for seat in seats
            if seat.number is not None and not table.seats[seat.number].stand_in
        }
        if view is None:
            return None
        first = view.leader if view.phase is Phase.GIVE else view.waiting_for[0]
        in_order = [(first + step) % len(table.seats) for step in range(len(table.seats))]
        if view.phase is Phase.GIVE:
            mine = [seat for seat in view.waiting_for if seat == self.holder.number]
            in_order = [*mine, *view.waiting_for, *in_order]
        return next((playing[n] for n in in_order if n in playing and view.hand_sizes[n]), None)


def _moment_of(seat: LocalSeat) -> object:
    """Changes whenever somebody else may have to act."""
    table, view = seat.follower.table, seat.follower.view
    if table.stage is not Stage.PLAYING or view is None:
        return table.game, table.stage
    stand_ins = tuple(each.stand_in for each in table.seats)
    return table.game, view.decision, view.waiting_for, stand_ins
