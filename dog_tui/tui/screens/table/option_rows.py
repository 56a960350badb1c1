"""The options that are on offer, as rows: a card's moves, a Joker's ranks, or a 7's counters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dog_engine.cards import RANKS, Card
from dog_engine.dogs import Dog
from dog_engine.seven import SEVEN_STEPS
from dog_tui.draft.draft import Choice, DraftStep
from dog_tui.draft.effects import Effect
from dog_tui.draft.selection import Selection
from dog_tui.draft.seven_counters import SevenCounters
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.story.words.move_options import Clause, OptionWords
from dog_tui.tui.drawing.board import Offer
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.option_list import Clickable, ListRow
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.style.palette import AUTO
from dog_tui.tui.widgets.move_panel import OptionRow, pointer

_NAME_WIDTH = 6
_SIGNS = {
    Effect.CATCH: Span("×", "catch"),
    Effect.BARN: Span("⌂", "homecoming"),
    Effect.START: Span("↑", "accent"),
    Effect.SWAP: Span("↔", "chat"),
    Effect.RUN: Span("→", "faint"),
    Effect.OWN_CATCH: Span("×", "faint"),
}
_BACKWARDS = Span("←", "faint")
_NOTABLE = (Effect.CATCH, Effect.BARN, Effect.START, Effect.SWAP)


class OptionAt(NamedTuple):
    row: int
    column: int = 0


class CounterArrow(NamedTuple):
    row: int
    step: int


def offers(selection: Selection) -> tuple[Offer, ...]:
    """The swaps of the dog that is chosen or pointed at, for the board."""
    draft, previewed = selection.draft, selection.previewed
    if draft is None or previewed is None:
        return ()
    asking = draft if draft.ask is DraftStep.TARGET else previewed
    if asking.ask is DraftStep.TARGET:
        swaps = asking.next_moves
    else:
        swaps = (previewed,) if previewed.trips and previewed.effect is Effect.SWAP else ()
    return tuple(
        Offer(swap.trips[1].dog, swap.gain, swap.parts == previewed.parts) for swap in swaps
    )


@dataclass(frozen=True)
class OptionRows:
    marks: SeatMarks
    wording: OptionWords
    selection: Selection

    def listed(self) -> list[ListRow]:
        selection, draft = self.selection, self.selection.draft
        if selection.counters:
            return self._listed_counters(selection.counters)
        if draft is None:
            return []
        moves = [row[0].draft for row in selection.rows if not isinstance(row[0].answer, Card)]
        briefs = [self.wording.brief(draft, move) for move in moves]
        verbs = max((width(brief.verb) for brief in briefs), default=0)
        rows, before = [], None
        for number, (effect, verb, subject, asides, warning) in enumerate(briefs):
            spans = self.marks.with_names_coloured(Span(subject))
            if effect:
                is_backwards = effect is Effect.RUN and moves[number].trips[0].steps < 0
                sign = _BACKWARDS if is_backwards else _SIGNS[effect]
                spans = [sign, Span(f" {verb:{verbs}} "), *spans]
            is_current = selection.cursor == (number, 0)
            starts_group = draft.ask is DraftStep.JOKER and effect is not before
            parts = [Clickable(spans, OptionAt(number))]
            rows.append(ListRow(parts, asides, warning, is_current, starts_group))
            before = effect
        return rows

    def ranks(self) -> list[Clickable]:
        """All thirteen keep their places. Each has the sign of the first thing that it can do."""
        rows = self.selection.rows
        if not rows or not isinstance(rows[-1][0].answer, Card):
            return []
        open_ranks = {choice.answer: (at, choice) for at, choice in enumerate(rows[-1])}
        chips = []
        for rank in RANKS:
            if rank in open_ranks:
                column, choice = open_ranks[rank]
                chips.append(self._rank(choice, OptionAt(len(rows) - 1, column)))
            else:
                chips.append(Clickable([Span(f" {rank} ", "line")]))
        return chips

    def counters(self, counters: SevenCounters) -> list[OptionRow]:
        """For a window with no room for a list."""
        rows = []
        for number, dog in enumerate(counters.dogs):
            is_current = dog == counters.dog and self.selection.in_options
            outcome = self.spans(self.wording.of_move(counters.draft, dog), joint=", ")
            parts = [
                Clickable([pointer(is_current)], OptionAt(number)),
                *self._counter(counters, number, dog),
                Clickable([Span(" "), *outcome], OptionAt(number)),
            ]
            rows.append(OptionRow(parts, is_current))
        return rows

    def steps_shared(self, counters: SevenCounters) -> list[Span]:
        left, catalog = counters.draft.steps_left, self.wording.catalog
        filled = [
            Span("●" * trip.steps, self.marks.colour(trip.dog.seat, "text"))
            for trip in counters.draft.trips
        ]
        status = catalog("screens.game.steps_left", count=left) if 0 < left < SEVEN_STEPS else ""
        return [*filled, Span("○" * left, "faint"), Span(f" {status}".rstrip(), "faint")]

    def spans(self, clauses: Sequence[Clause], joint: str = "") -> list[Span]:
        spans = []
        for text, is_bad in clauses:
            clause = Span(text, "warning" if is_bad else "text")
            spans += [Span(joint, "faint"), *self.marks.with_names_coloured(clause)]
        return [span for span in spans[1:] if span.text]

    def sign_of(self, rank: Choice) -> Span:
        effect = rank.draft.leading_move.effect
        return _SIGNS[effect] if effect in _NOTABLE else Span("")

    def _rank(self, choice: Choice, target: OptionAt) -> Clickable:
        sign = self.sign_of(choice)
        if self.selection.cursor == target:
            return Clickable(
                [Span(f"▸{choice.answer}{sign.text or '◂'}", AUTO, "chosen", True)], target
            )
        if not sign.text:
            return Clickable([Span(f" {choice.answer} ")], target)
        face = f"{sign.colour}.chip" if self.marks.palette.shaded else None
        marked = [Span(str(choice.answer), "text", face, True), sign._replace(background=face)]
        return Clickable([Span(" "), *marked], target)

    def _listed_counters(self, counters: SevenCounters) -> list[ListRow]:
        return [
            ListRow(
                self._counter(counters, number, dog),
                *self.wording.of_counter(counters.draft, dog),
                is_current=dog == counters.dog and self.selection.in_options,
            )
            for number, dog in enumerate(counters.dogs)
        ]

    def _counter(self, counters: SevenCounters, number: int, dog: Dog) -> list[Clickable]:
        steps, target = counters.share(dog).steps, OptionAt(number)
        name = Span(
            dog_name(dog).ljust(_NAME_WIDTH), self.marks.colour(dog.seat, "text"), bold=True
        )
        return [
            Clickable([name], target),
            Clickable([Span("◂ ", "faint")], CounterArrow(number, -1)),
            Clickable([Span(str(steps), "text" if steps else "faint", bold=bool(steps))], target),
            Clickable([Span(" ▸", "faint")], CounterArrow(number, 1)),
        ]
