"""The puzzles and my own mistakes, a tile for each, and how far I have come."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget

from dog_net.storage.finished_games import KeptGame
from dog_tui.flows.practice import search_game, unreviewed_games
from dog_tui.learning.practice import ExerciseOutcome
from dog_tui.learning.practice.collection import MISTAKES, SECTIONS, Collection, Entry
from dog_tui.learning.practice.exercise import Mistake
from dog_tui.learning.practice.wording import points_lost
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.screens.exercise import ExerciseScreen
from dog_tui.tui.screens.page import PageScreen
from dog_tui.tui.widgets.grid_view import GridView
from dog_tui.tui.widgets.paragraph import Paragraph
from dog_tui.tui.widgets.tile_grid import Tile, TileGrid, TileRow

_SEARCH = "search"
_BAR = 10
# A sign, its twin for ASCII, and its colour.
_MARKS = {
    ExerciseOutcome.FIRST_TRY: ("★", "*", "accent"),
    ExerciseOutcome.SOLVED: ("✓", "+", "homecoming"),
    ExerciseOutcome.TRIED: ("?", "?", "warning"),
}


class PracticeScreen(PageScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "sideways(1)", "choose", key_display="←→"),
        Binding("down", "up_or_down(1)", "row", key_display="↑↓"),
        Binding("enter", "select", "select"),
        Binding("left", "sideways(-1)", show=False),
        Binding("up", "up_or_down(-1)", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.collection = collection = Collection(self.app.store)
        self.tiles = TileGrid()
        self._problems, self._about = Paragraph(classes="problem"), Paragraph(classes="about")
        self._search_problem = ""
        self._unreviewed: list[KeptGame] = []
        self._searched: float | None = None  # The share of a game that is done, while searching.
        latest_is_mistake = collection.progress.latest in collection.progress.mistakes
        entry = collection.resume(collection.mistakes) if latest_is_mistake else None
        entry = entry or collection.resume(collection.puzzles) or collection.puzzles[0]
        self.tiles.current = entry.id

    def heading(self) -> str:
        return self.catalog("screens.title.practice")

    def compose_page(self) -> Widget:
        return Vertical(self._problems, self.tiles, self._about, classes="panel")

    def on_mount(self) -> None:
        self._list_games()

    def show(self) -> None:
        self._problems.show(self.collection.problem or self._search_problem)
        self.tiles.show([row for section in SECTIONS for row in self._rows(section)])
        if entry := self._entry:
            self._about.show(self.collection.heading(entry), self.collection.about(entry))
        else:
            key = "idle" if self._searched is None else "working"
            self._about.show(self.catalog(f"practice.search.about.{key}"))
        super().show()

    def action_sideways(self, step: int) -> None:
        self.tiles.move_sideways(step)
        self.show()

    def action_up_or_down(self, step: int) -> None:
        self.tiles.move_down(step)
        self.show()

    def action_select(self) -> None:
        if entry := self._entry:
            self._open(entry)
        elif self._searched is None:
            self._searched, self._search_problem = 0.0, ""
            self._search()
        else:
            self._searched = None
            self.workers.cancel_group(self, _SEARCH)
        self.show()

    def on_grid_view_clicked(self, message: GridView.Clicked) -> None:
        if not message.is_stale and self.is_active:
            self.tiles.current = str(message.target)
            self.action_select()

    @property
    def _entry(self) -> Entry | None:
        entries = (*self.collection.puzzles, *self.collection.mistakes)
        return next((entry for entry in entries if entry.id == self.tiles.current), None)

    def _open(self, entry: Entry) -> None:
        collection, following = self.collection, self.collection.after(entry)
        self.tiles.current = entry.id
        self.app.push_screen(
            ExerciseScreen(
                entry.exercise,
                collection.heading(entry),
                on_outcome=partial(self._record, entry, following),
                on_next=partial(self._open, following) if following else None,
            )
        )

    def _record(self, entry: Entry, following: Entry | None, outcome: ExerciseOutcome) -> None:
        problem = self.collection.problem
        self.collection.record(entry, outcome)
        if self.collection.problem != problem:
            self.app.notify(self.collection.problem, markup=False)
        if following and outcome is not ExerciseOutcome.TRIED:
            self.tiles.current = following.id

    def _rows(self, section: str) -> Iterator[TileRow]:
        entries = self.collection.section(section)
        name = Span(self.catalog(f"practice.section.{section}"), "chapter", bold=True)
        solved = sum(map(self.collection.is_solved, entries))
        score = Span(f"{solved}/{len(entries)}" if entries else "", "faint")
        tiles = list(map(self._tile, entries))
        if section != MISTAKES:
            half = (len(tiles) + 1) // 2
            yield from (TileRow(name, tiles[:half], opens_group=True), TileRow(score, tiles[half:]))
        elif self._unreviewed:
            yield TileRow(
                name, tiles, "" if tiles else self.catalog("practice.none.unreviewed"), True
            )
            yield TileRow(score, [Tile(_SEARCH, self._search_label(), is_button=True)])
        else:
            first, second = ("", "") if tiles else self.catalog.entry("practice.none.at_all")
            yield from (TileRow(name, tiles, first, True), TileRow(score, note=second))

    def _tile(self, entry: Entry) -> Tile:
        """Below its number are a puzzle's cards, or what a mistake cost."""
        exercise = entry.exercise
        if isinstance(exercise, Mistake):
            detail = f"-{points_lost(exercise)}%"
        else:
            detail = "▮" * len(exercise.view.hand)
        return Tile(entry.id, str(entry.number), self._mark(entry), detail)

    def _mark(self, entry: Entry) -> Span:
        if (outcome := self.collection.outcome(entry)) is None:
            return Span("")
        sign, twin, colour = _MARKS[outcome]
        return Span(twin if self.app.settings.ascii else sign, colour)

    def _search_label(self) -> str:
        count = len(self._unreviewed)
        if self._searched is None:
            return self.catalog("practice.search.offer", count=count)
        filled = round(_BAR * self._searched)
        bar = "█" * filled + "░" * (_BAR - filled)
        return f"{self.catalog('practice.search.working', count=count)} {bar}"

    @work
    async def _list_games(self) -> None:
        self._unreviewed = await unreviewed_games(self.app.launcher, self.collection)
        self._show_if_in_view()

    @work(group=_SEARCH)
    async def _search(self) -> None:
        while self._unreviewed and not self._search_problem:
            self._search_problem = await search_game(
                self.app.launcher, self.collection, self._unreviewed[0], self._show_share
            )
            del self._unreviewed[0]
        self._searched = None
        self._show_if_in_view()

    def _show_share(self, share: float) -> None:
        self._searched = share
        self._show_if_in_view()

    def _show_if_in_view(self) -> None:
        if self.is_current:
            self.show()
