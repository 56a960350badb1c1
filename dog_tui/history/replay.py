"""Steps through a finished game. A step is a deal, the exchange, or one turn."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from dog_engine.cards import Cards
from dog_engine.events import Event, Played, RoundBegan, seen_by
from dog_engine.game import Game, Phase, new_game
from dog_engine.record import Record, replay
from dog_engine.view import SeatView, view_of
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.story.narrator import Narrator, winners_line


class _Step(NamedTuple):
    game: Game
    events: list[Event]
    entries: int  # How many of the record's entries are done.


class Replay:
    """Raises `BrokenRecord`. A step that cannot be taken returns False and changes nothing."""

    def __init__(self, record: Record, catalog: Catalog, seating: Seating) -> None:
        self.seating = seating
        self.step = 0
        self._steps = _steps(record)
        narrator = Narrator(catalog, seating, record.rules, seed=len(record.entries))
        self._lines = [
            narrator.tell(seen_by(seating.me, events), view_of(game, seating.me))
            for game, events, _ in self._steps
        ]

    @property
    def last(self) -> int:
        return len(self._steps) - 1

    @property
    def game(self) -> Game:
        return self._steps[self.step].game

    @property
    def view(self) -> SeatView:
        return view_of(self.game, self.seating.me)

    @property
    def hands(self) -> tuple[Cards, ...]:
        return self.game.hands

    @property
    def events(self) -> list[Event]:
        """Those that led to this step, hidden cards and all."""
        return self._steps[self.step].events

    @property
    def lines(self) -> list[TextLine]:
        return self._lines[self.step]

    def story_so_far(self) -> list[TextLine]:
        return [line for lines in self._lines[: self.step + 1] for line in lines]

    def whole_story(self) -> list[TextLine]:
        story = [line for lines in self._lines for line in lines]
        winners = self._steps[-1].game.winners
        return (
            [*story, TextLine(winners_line(self.seating, winners), Tone.ENDING)]
            if winners
            else story
        )

    def go(self, step: int) -> bool:
        """Stops at either end."""
        before, self.step = self.step, max(0, min(step, self.last))
        return self.step != before

    def forward(self) -> bool:
        return self.go(self.step + 1)

    def back(self) -> bool:
        return self.go(self.step - 1)

    def next_round(self) -> bool:
        """From the last round, this goes to the end."""
        return self._seek(self._later, _is_deal) or self.go(self.last)

    def previous_round(self) -> bool:
        return self._seek(self._earlier, _is_deal)

    def next_catch(self) -> bool:
        return self._seek(self._later, _is_catch)

    def previous_catch(self) -> bool:
        return self._seek(self._earlier, _is_catch)

    def go_to_entry(self, entry: int) -> bool:
        """To the position in which the record's entry of this index was chosen."""
        return self.go(sum(step.entries <= entry for step in self._steps) - 1)

    @property
    def _later(self) -> range:
        return range(self.step + 1, self.last + 1)

    @property
    def _earlier(self) -> range:
        return range(self.step - 1, -1, -1)

    def _seek(self, steps: Iterable[int], wanted: Callable[[Event], bool]) -> bool:
        found = (step for step in steps if any(map(wanted, self._steps[step].events)))
        return self.go(next(found, self.step))


def _is_deal(event: Event) -> bool:
    return isinstance(event, RoundBegan)


def _is_catch(event: Event) -> bool:
    return isinstance(event, Played) and any(trip.caught for trip in event.trips)


def _steps(record: Record) -> list[_Step]:
    steps: list[_Step] = []
    gifts: list[Event] = []
    for index, (before, _, after, events) in enumerate(replay(record)):
        if before.phase is Phase.GIVE:
            gifts += events
            if after.phase is Phase.GIVE:
                continue
            events, gifts = gifts, []
        elif before.phase is Phase.PLAY and after.phase is Phase.GIVE:
            # The engine deals along with a round's last card. A viewer wants to see them apart.
            deal = next(n for n, event in enumerate(events) if _is_deal(event))
            between = after._replace(phase=Phase.SHUFFLE, hands=((),) * record.rules.seats)
            steps.append(_Step(between, events[:deal], index + 1))
            events = events[deal:]
        steps.append(_Step(after, events, index + 1))
    return steps or [_Step(new_game(record.rules, record.leader, record.board), [], 0)]
