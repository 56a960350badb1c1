"""One game at a table, with its history and the events that each seat may see."""

from collections import Counter
from typing import NamedTuple

from dog_engine.actions import Fold, Give, Play
from dog_engine.events import Folded, Played, seen_by
from dog_engine.game import Phase, new_game
from dog_engine.record import Acted, Entry, Player, Record, apply_entry
from dog_net.protocol.codec import event_to_wire
from dog_net.protocol.messages import WireEvent


class EndedGame(NamedTuple):
    game: int
    record: Record
    players: tuple[Player, ...]  # For each seat, whom the game counts for.
    host_id: int | None
    ids: dict[str, int]  # Of those who had a seat at the end, by their tokens.


class LiveGame:
    def __init__(self, record: Record, fixed: int = 0) -> None:
        """The first `fixed` entries cannot be undone. Raises `IllegalMove`."""
        self._fixed = fixed
        self.opening = record._replace(entries=(), made_by=())
        self.game = new_game(record.rules, record.leader, record.board)
        self.entries: list[Entry] = []
        self.made_by: list[Player | None] = []
        seats = range(record.rules.seats)
        self.events_by_seat: dict[int | None, list[WireEvent]] = {
            seat: [] for seat in (None, *seats)
        }
        self.gift_counts: Counter[int] = Counter()  # In this exchange, by seat.
        self.advised_here: set[int] = set()  # The ids of those advised on this position.
        self.turns = 0  # In which cards were laid down.
        self.result: EndedGame | None = None
        self._choices: dict[int, list[int]] = {seat: [] for seat in seats}
        for index, entry in enumerate(record.entries):
            self.add(entry, record.maker(index))

    @property
    def record(self) -> Record:
        return self.opening._replace(entries=tuple(self.entries), made_by=tuple(self.made_by))

    def add(self, entry: Entry, by: Player | None = None) -> None:
        """Raises `IllegalMove`, and then nothing has changed."""
        decision = self.game.decision
        self.game, events = apply_entry(self.game, entry)
        if isinstance(entry, Acted):
            # A fold is no choice, and a changed gift is not a new one.
            if not isinstance(entry.action, Fold) and entry.seat not in self.gift_counts:
                self._choices[entry.seat].append(len(self.entries))
            if isinstance(entry.action, Give):
                self.gift_counts[entry.seat] += 1
            else:
                self.turns += 1
        if self.game.decision != decision:
            self.gift_counts.clear()
            self.advised_here.clear()
        self.entries.append(entry)
        self.made_by.append(by)
        for event in events:
            wire, public = event_to_wire(event), seen_by(None, (event,))
            if by and isinstance(event, Played | Folded):
                wire["by"] = by  # So that a guest who takes the game over knows it.
            for seat, seen in self.events_by_seat.items():
                if public or seen_by(seat, (event,)):
                    seen.append(wire)

    def last_choice(self, seat: int) -> int | None:
        """How many entries came before the seat's latest choice."""
        choices = self._choices[seat]
        return choices[-1] if choices and choices[-1] >= self._fixed else None

    def has_just_played(self, seat: int) -> bool:
        """Whether the seat played the last card, and no card has been laid down or dealt since."""
        if self.game.phase is not Phase.PLAY or self.last_choice(seat) != len(self.entries) - 1:
            return False
        last = self.entries[-1]
        return isinstance(last, Acted) and isinstance(last.action, Play)

    def back_to(self, length: int) -> "LiveGame":
        return LiveGame(self.record._replace(entries=tuple(self.entries[:length])), self._fixed)
