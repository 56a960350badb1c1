"""The move that is being chosen, as a caption, buttons or counters, and the button that plays it.

A tap on an option only shows it. Nothing but Play spends a card.
"""

from collections.abc import Callable
from functools import partial

from dog_engine.board import in_barn
from dog_engine.cards import RANKS, Card
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.draft.selection import Selection
from dog_tui.draft.seven_counters import SevenCounters
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.option_list import Clickable, ListRow
from dog_tui.tui.drawing.paragraphs import rows_needed
from dog_tui.tui.screens.table.move_panel_content import GamePanel
from dog_tui.tui.screens.table.option_rows import OptionAt, OptionRows
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.touch.controls import Band, Button, Counter, Face, Paragraphs, Press
from dog_tui.tui.touch.sheet import Space

_CAPTION_ROWS = 3
_BANDS_FOR_OPTIONS = 3  # More options stand side by side before they take the story's rows.


class MoveControls:
    def __init__(
        self, sitting: Sitting, selection: Selection, panel: GamePanel, on_change: Press
    ) -> None:
        self._sitting, self._session, self._selection = sitting, sitting.session, selection
        self._panel, self._on_change = panel, on_change
        self._ranks_of: Draft | None = None  # The Joker whose ranks were asked for.

    @property
    def move(self) -> Draft | None:
        """What Play would play. Among options that nobody has asked for, none is taken."""
        selection = self._selection
        if selection.counters:
            return selection.counters.draft if selection.counters.draft.action else None
        if self._shows_ranks and not self._is_on_a_rank:
            return None
        return None if selection.is_unasked and len(selection.rows) > 1 else selection.plays

    @property
    def can_go_back(self) -> bool:
        return self._selection.slot is not None or self._session.can_go_back

    def caption(self, space: Space, told: Paragraphs) -> Band:
        """`told` is for when there is no move to speak of."""
        session, draft, move = self._session, self._selection.draft, self.move
        if self._selection.counters:
            return space.words([[Span(session.catalog("touch.share"), bold=True)]])
        if move and move.trips:
            wording = self._panel.wording
            title = self._sitting.marks.with_names_coloured(Span(wording.headline(move), bold=True))
            sentences = [self._rows.spans(each) for each in wording.sentences(move)]
            columns = space.columns - 2
            fitting = (each for each in sentences if rows_needed([each], columns) < _CAPTION_ROWS)
            told = [title, next(fitting, sentences[-1])]
            told = told if rows_needed(told, columns) <= _CAPTION_ROWS else told[1:]
            return space.words(told, _CAPTION_ROWS)
        if draft and draft.card and self._selection.rows and not move:
            told = [[Span(session.prompts.bare_question(draft), bold=True)]]
            return space.words(told, _CAPTION_ROWS)
        return space.words(told, 2)

    def options(self, space: Space, rows: int) -> list[Band]:
        selection = self._selection
        if counters := selection.counters:
            return [space.band(self._counter(counters, at)) for at in range(len(counters.dogs))]
        if self._shows_ranks:
            return space.grid([*map(self._rank, RANKS, self._rows.ranks())], 0)
        if len(selection.rows) < 2:
            return []
        buttons = [self._option(at, row) for at, row in enumerate(self._rows.listed())]
        return space.grid(buttons, min(rows, _BANDS_FOR_OPTIONS * space.target.height))

    def play_button(self, view: SeatView, play: Callable[[Draft], object]) -> Button | None:
        """None until there is something to choose from."""
        catalog, move, counters = self._session.catalog, self.move, self._selection.counters
        if move is None and counters:
            return Button(catalog("touch.steps_left", count=counters.draft.steps_left))
        if move is None:
            return Button(catalog("touch.choose")) if self._selection.rows else None
        if view.phase is Phase.GIVE:
            label = self._session.prompts.outcome(move).removesuffix(".")
        elif move.passing:
            label = catalog(f"move_options.verb.{'idle' if move.card else 'fold'}")
        elif counters:
            steps = filter(None, (counters.share(dog).steps for dog in counters.dogs))
            label = f"{catalog('touch.play')}  {' + '.join(map(str, steps))}"
        else:
            label = catalog("touch.play")
        return Button(label, partial(play, move), Face.BRIGHT, name="play")

    def ranks_button(self) -> Button | None:
        """Beside a Joker's outcomes."""
        if self._shows_ranks or not self._rows.ranks():
            return None
        return Button(self._session.catalog("touch.any_rank"), self._ask_for_ranks, Face.WOOD)

    def pick_card(self, slot: int) -> None:
        self._ranks_of = None
        self._selection.pick_card(slot)
        self._on_change()

    def back(self) -> None:
        selection = self._selection
        before = selection.draft, selection.slot
        if self._shows_ranks and len(selection.rows) > 1:
            self._ranks_of = None
            selection.point_at(0)
        else:
            selection.back()
            if (selection.draft, selection.slot) == before:  # It only left the counters.
                selection.back()
        self._on_change()

    def go_on(self) -> None:
        """An option that is only half a move asks its next question at once."""
        if self._selection.option and not self._selection.plays:
            self._selection.enter()
        self._on_change()

    @property
    def _rows(self) -> OptionRows:
        return OptionRows(self._sitting.marks, self._panel.wording, self._selection)

    @property
    def _is_on_a_rank(self) -> bool:
        option = self._selection.option
        return option is not None and isinstance(option.answer, Card)

    @property
    def _shows_ranks(self) -> bool:
        draft = self._selection.draft
        is_joker = draft is not None and draft.ask is DraftStep.JOKER
        return is_joker and (self._ranks_of == draft or self._is_on_a_rank)

    def _ask_for_ranks(self) -> None:
        self._ranks_of = self._selection.draft
        self._on_change()

    def _point_at(self, row: int, column: int = 0) -> None:
        self._selection.point_at(row, column)
        self.go_on()

    def _option(self, number: int, row: ListRow) -> Button:
        spans = [span for part in row.parts for span in part.spans]
        draft, aside, colour = self._selection.draft, row.asides[0], "faint"
        if draft and draft.ask is DraftStep.TARGET:  # They all begin with the same sign and verb.
            spans, colour = spans[2:], "text"
        asides = [[Span(aside, colour)]]
        if row.warning:
            asides = [
                [*asides[0], Span(f" {text}", "warning")] for text in (f" {row.warning}", "!")
            ]
        return Button(
            spans,
            partial(self._point_at, number),
            asides=asides,
            is_chosen=row.is_current and self.move is not None,
            name=f"option {' '.join(''.join(span.text for span in spans).split())}",
        )

    def _rank(self, rank: Card, chip: Clickable) -> Button:
        if not isinstance(chip.target, OptionAt):
            return Button(str(rank))
        sign = self._rows.sign_of(self._selection.rows[-1][chip.target.column])
        return Button(
            [Span(str(rank), bold=True), sign],
            partial(self._point_at, *chip.target),
            is_chosen=self._selection.cursor == chip.target and self.move is not None,
            name=f"rank {rank}",
        )

    def _counter(self, counters: SevenCounters, number: int) -> Counter:
        marks, draft, dog = self._sitting.marks, counters.draft, counters.dogs[number]
        colour, name = marks.colour(dog.seat, "text"), dog_name(dog)
        trip = next((trip for trip in draft.trips if trip.dog == dog), None)
        good = "faint"
        if trip and (trip.caught or in_barn(trip.target)):
            good = "catch" if trip.caught else "homecoming"
        clauses = self._panel.wording.of_move(draft, dog)
        return Counter(
            name,
            [*marks.marble(dog), Span(name, colour, bold=True)],
            [Span(text, "warning" if is_bad else good) for text, is_bad in clauses],
            counters.share(dog).steps,
            colour,
            partial(self._count, counters, number),
        )

    def _count(self, counters: SevenCounters, number: int, step: int) -> None:
        self._selection.point_at(number)
        counters.nudge(step)
        self._selection.draft = counters.draft
        self._on_change()
