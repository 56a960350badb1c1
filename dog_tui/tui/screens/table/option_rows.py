"""The rows of the move panel: a card's options, a joker's ranks, or a 7's counters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dog_engine.cards import JACK, Card
from dog_engine.dogs import Dog
from dog_engine.seven import SEVEN_STEPS
from dog_tui.draft.draft import Choice, Draft, DraftStep
from dog_tui.draft.selection import Selection
from dog_tui.draft.seven_counters import SevenCounters
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.story.words.move_options import Consequence, OptionWords
from dog_tui.story.words.move_prompts import MovePrompts
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.style.palette import AUTO
from dog_tui.tui.widgets.move_panel import Clickable, OptionRow, plain_row, pointer

_NAME_WIDTH = 6


class OptionAt(NamedTuple):
    row: int
    column: int = 0


class CounterArrow(NamedTuple):
    row: int
    step: int


@dataclass(frozen=True)
class OptionRows:
    marks: SeatMarks
    wording: OptionWords
    prompts: MovePrompts
    selection: Selection

    def rows(self) -> list[OptionRow]:
        selection, draft = self.selection, self.selection.draft
        if selection.counters:
            return self._counters(selection.counters)
        if draft is None:
            return []
        uses = [self._use(draft, choice) for choice, *_ in selection.rows]
        columns = max(map(width, uses), default=0)
        rows = [
            self._ranks(number, choices)
            if isinstance(choices[0].answer, Card)
            else self._option(
                draft, number, choices[0], use + " " * (columns - width(use) + bool(columns))
            )
            for number, (choices, use) in enumerate(zip(selection.rows, uses, strict=True))
        ]
        return rows + self._blocked(draft)

    def steps_shared(self, counters: SevenCounters) -> list[Span]:
        left, catalog = counters.draft.steps_left, self.wording.catalog
        filled = [
            Span("●" * trip.steps, self.marks.colour(trip.dog.seat, "text"))
            for trip in counters.draft.trips
        ]
        status = catalog("screens.game.steps_left", count=left) if 0 < left < SEVEN_STEPS else ""
        return [*filled, Span("○" * left, "faint"), Span(f" {status}".rstrip(), "faint")]

    def _use(self, draft: Draft, choice: Choice) -> str:
        after = choice.draft
        if isinstance(choice.answer, Card) or not after.trips:
            return ""
        card = "" if draft.card else self.wording.catalog(f"basics.card.{after.card}")
        use = f"{card} {self.wording.use(after)}".strip()
        return f"{use}:" if use else ""

    def _option(self, draft: Draft, number: int, choice: Choice, use: str) -> OptionRow:
        after, dog, target = choice.draft, self.selection.dog_of(choice), OptionAt(number)
        is_current = self.selection.cursor == target
        if dog is None or (len(after.trips) > 1 and after.played_as is not JACK):
            return plain_row(self.prompts.outcome(after), is_current, target)
        lead = self._dog(dog, is_current)
        if after.played_as is JACK and after.trips and draft.ask is not DraftStep.TARGET:
            lead += [Span("↔", "faint"), *self._dog(after.trips[-1].dog, is_current)[1:]]
        lead.append(Span(use, bold=is_current))
        outcome = _joined(self.wording.of_move(after, dog), is_current)
        return OptionRow([Clickable(lead, target), Clickable(outcome, target)], is_current)

    def _ranks(self, number: int, choices: Sequence[Choice]) -> OptionRow:
        cursor = self.selection.cursor
        is_current = cursor is not None and cursor[0] == number
        parts = [Clickable([Span(f"  {self.wording.catalog('screens.game.joker_as')} ", "faint")])]
        for column, (rank, _) in enumerate(choices):
            is_chosen = cursor == (number, column)
            span = (
                Span(f"▸{rank}◂", AUTO, "chosen", True)
                if is_chosen
                else Span(f" {rank} ", bold=True)
            )
            parts.append(Clickable([span], OptionAt(number, column)))
        return OptionRow(parts, is_current)

    def _counters(self, counters: SevenCounters) -> list[OptionRow]:
        rows = []
        for number, dog in enumerate(counters.dogs):
            is_current = dog == counters.dog and self.selection.in_options
            steps, target = counters.share(dog).steps, OptionAt(number)
            arrows = "preview" if is_current else "line"
            parts = [
                Clickable(self._dog(dog, is_current), target),
                Clickable([Span("◂ ", arrows)], CounterArrow(number, -1)),
                Clickable(
                    [Span(str(steps), "text" if steps else "faint", bold=bool(steps))], target
                ),
                Clickable([Span(" ▸ ", arrows)], CounterArrow(number, 1)),
                Clickable(_joined(self.wording.of_move(counters.draft, dog), is_current), target),
            ]
            rows.append(OptionRow(parts, is_current))
        return rows

    def _blocked(self, draft: Draft) -> list[OptionRow]:
        if not draft.card or not any(choice.draft.trips for choice, *_ in self.selection.rows):
            return []
        movers = {self.selection.dog_of(choice) for choice, *_ in self.selection.rows}
        return [
            OptionRow([Clickable([*self._dog(dog, False, faded=True), Span(reason, "faint")])])
            for dog, reason in self.wording.blocked_dogs(draft)
            if dog not in movers
        ]

    def _dog(self, dog: Dog, is_current: bool, faded: bool = False) -> list[Span]:
        gap = "" if self.marks.palette.has_pictures else " "
        name = Span(
            gap + dog_name(dog).ljust(_NAME_WIDTH), "faint" if faded else "text", bold=is_current
        )
        return [pointer(is_current), *self.marks.marble(dog, faded=faded), name]


def _joined(consequences: Sequence[Consequence], is_current: bool) -> list[Span]:
    usual, spans = "preview" if is_current else "faint", []
    for text, is_bad in consequences:
        spans += [Span(", ", "faint"), Span(text, "warning" if is_bad else usual)]
    return spans[1:]
