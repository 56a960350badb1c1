"""The coach: the chance of winning through a game, my decisions graded, and everyone's luck."""

from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.geometry import Size

from dog_engine.actions import Action
from dog_engine.review import Decision, Review
from dog_net.storage.finished_games import FinishedGame
from dog_tui.draft.draft import Draft
from dog_tui.flows.front_end import FrontEnd
from dog_tui.language.catalog import Catalog
from dog_tui.learning.review.shared_review import SharedReview
from dog_tui.learning.review.wording import ReviewWords, grade_counts, percent
from dog_tui.session.player_session import PlayerSession
from dog_tui.story.words.seats import seating_of_game
from dog_tui.tui.drawing.board import BoardFrame
from dog_tui.tui.drawing.board_layouts import BoardLayout, largest_layout
from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.drawing.paragraphs import draw_heading, draw_paragraphs, rows_needed
from dog_tui.tui.drawing.player_labels import PlayerLabel
from dog_tui.tui.drawing.review_charts import (
    ChanceChart,
    DecisionAt,
    draw_luck_and_skill,
    grade_colour,
    grade_mark,
    share_bar,
)
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import first_that_fits
from dog_tui.tui.screens.base import BaseScreen
from dog_tui.tui.screens.page import VisitedScreen
from dog_tui.tui.screens.review_answer import AnswerScreen
from dog_tui.tui.widgets.board_view import BoardView
from dog_tui.tui.widgets.decision_list import DecisionList
from dog_tui.tui.widgets.grid_view import GridView, Picture
from dog_tui.tui.widgets.hand_view import HandView, cards_in_hand, hand_width
from dog_tui.tui.widgets.key_footer import KeyFooter
from dog_tui.tui.widgets.status_bar import StatusBar, badge

_GAPS = 4  # Columns around and between the list and the board.
_OTHER_ROWS = 2  # The status bar and the footer.
_LEAST_CHART_ROWS, _LEAST_LIST = 6, Size(37, 4)
_FIGURES_WIDTH, _LEAST_WIDTH_FOR_HAND = 39, 76


class ReviewBrowser(BaseScreen):
    """Goes through a review, whatever the layout."""

    def __init__(self, review: SharedReview) -> None:
        super().__init__()
        self.review, self._reviews = review, {review.seat: review}
        self._cursor: int | None = None  # Until it is moved, it goes to the first fault.
        self.is_stepping = False  # Then the board comes first, where not everything has room.

    @classmethod
    def of_kept_game(cls, catalog: Catalog, game: FinishedGame, seat: int) -> Self:
        return cls(SharedReview(catalog, game, seat, own_seat=game.me))

    def on_mount(self) -> None:
        self._follow()

    @work(exclusive=True)
    async def _follow(self) -> None:
        await self.review.follow(self.app.show_screens)
        if self.review.problem:
            self.notify(self.review.problem, markup=False)

    @property
    def place(self) -> int:
        decisions = self.review.latest.decisions
        faults = (index for index, each in enumerate(decisions) if each.grade.is_fault)
        return next(faults, 0) if self._cursor is None else self._cursor

    @property
    def chosen(self) -> Decision | None:
        decisions = self.review.latest.decisions
        return decisions[self.place] if decisions else None

    @property
    def wording(self) -> ReviewWords:
        review = self.review
        return ReviewWords(self.catalog, replace(seating_of_game(review.game), me=review.seat))

    @property
    def marks(self) -> SeatMarks:
        game = self.review.game
        return SeatMarks(self.app.palette, game.record.rules, game.names, self.review.seat)

    def show_status(self) -> None:
        catalog, review = self.catalog, self.review
        name, share = review.game.names[review.seat], review.share_done
        result = "won" if review.seat in review.game.winners else "lost"
        result = result if review.game.is_mostly_theirs(review.seat) else "part"
        progress = [
            [*share_bar(share, length, "accent"), Span(percent(share).rjust(5))]
            for length in (30, 20, 8)
        ]
        if review.is_done:
            progress = [[Span(self.wording.better_moves(review.latest), "faint")]]
        self.query_one(StatusBar).show(
            badge(catalog("review.badge")),
            catalog(f"review.{result}", name=name),
            name,
            standings=[] if review.has_failed else progress,
        )

    def draw_chart(self, grid: CellGrid) -> None:
        latest, room = self.review.latest, grid.region
        draw_heading(grid, room, self.catalog("review.heading.chances"))
        chart = ChanceChart(grid, room.shrink((1, 0, 0, 0)), self.marks, latest.chances)
        chart.draw(self.catalog("screens.keys.round"), latest.decisions, self.chosen)

    def draw_figures(self, grid: CellGrid) -> None:
        review, wording = self.review, self.wording
        spare = grid.height - len(review.game.names)
        room = draw_luck_and_skill(
            grid, grid.region, self.marks, wording, review.latest.seats, spare >= 7
        )
        rows = _grade_rows(wording, review.latest, room.width)
        remarks = wording.barry(review.latest) if review.is_done else [""]
        spare = room.height - len(rows) - 1
        rows = [[]] * (spare > 0) + rows + [[]] * (spare > 1)
        rows.append([Span(first_that_fits(room.width, *remarks), "accent")])
        for y, row in zip(room.line_range, rows, strict=False):
            grid.write(room.x, y, *row, room=room.width)

    def action_move(self, steps: int) -> None:
        if decisions := self.review.latest.decisions:
            self._cursor = max(0, min(self.place + steps, len(decisions) - 1))
            self.is_stepping = True
            self.show()

    def action_board_or_chart(self) -> None:
        self.is_stepping = not self.is_stepping
        self.show()

    def action_next_fault(self, direction: int) -> None:
        """From the last it goes round to the first."""
        decisions, now = self.review.latest.decisions, self.place
        order = [(now + direction * n) % len(decisions) for n in range(1, len(decisions) + 1)]
        self.action_move(next((n for n in order if decisions[n].grade.is_fault), now) - now)

    def action_open(self) -> None:
        chosen = self.chosen
        if chosen is None or chosen.better is None:
            self.action_answer()
        else:
            self._cursor = self.place
            attempt = self.review.retry(self.app.store, chosen)
            self.app.open(partial(self._retry, attempt.session()))

    async def _retry(self, session: PlayerSession, front: FrontEnd) -> None:
        if (await front.sit(session)).goes_on:
            self.action_next_fault(1)
            self.action_open()

    def action_answer(self) -> None:
        if chosen := self.chosen:
            self._cursor = self.place
            self.review.note_answer_seen(chosen)
            self.show_answer(chosen)

    def action_next_player(self) -> None:
        seat = (self.review.seat + 1) % len(self.review.game.names)
        self.review = self._reviews.setdefault(seat, self.review.of_seat(seat))
        self._cursor, self.is_stepping = None, False
        self._follow()
        self.show()

    def show_answer(self, decision: Decision) -> None:
        raise NotImplementedError

    def show_move(self, board: BoardView, decision: Decision, action: Action) -> None:
        view = decision.view
        labels = [
            PlayerLabel(cards, Span(""), seat == view.seat)
            for seat, cards in enumerate(view.hand_sizes)
        ]
        board.show(self.marks, BoardFrame(view.pack, preview=Draft.of(view, action).trips), labels)


class ReviewScreen(ReviewBrowser, VisitedScreen):
    HELP_TOPIC = "review"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "next_fault(1)", "fault", key_display="←→"),
        Binding("down", "move(1)", "step", key_display="↑↓"),
        Binding("enter", "open", "try_again"),
        Binding("a", "answer", "answer", key_display="a"),
        Binding("tab", "board_or_chart", "chart", key_display="Tab"),
        Binding("p", "next_player", "player", key_display="p"),
        Binding("left", "next_fault(-1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("pagedown", "move(8)", show=False),
        Binding("pageup", "move(-8)", show=False),
        Binding("end", "move(9999)", show=False),
        Binding("home", "move(-9999)", show=False),
    ]

    def __init__(self, review: SharedReview) -> None:
        super().__init__(review)
        self._chart = Picture(self.draw_chart, background="background", id="chart")
        # The figures lie beside the chart where there is a board, and otherwise beside the list.
        self._upper_figures, self._lower_figures = (
            Picture(self.draw_figures, background="background", id=name)
            for name in ("upper-figures", "lower-figures")
        )
        self._list, self._board, self._hand = DecisionList(), BoardView(), HandView()
        self._detail = Picture(self._draw_detail, background="track", id="detail")
        self._play = Horizontal(self._hand, self._detail, id="play")
        self._upper = Horizontal(self._chart, self._upper_figures, id="upper")
        self._lower = Container(self._list, self._lower_figures, self._board, id="lower")

    def compose(self) -> ComposeResult:
        yield from (StatusBar(), self._upper, self._lower, self._play, KeyFooter())

    def footer_words(self) -> dict[str, str]:
        chosen = self.chosen
        words = {} if self.review.faults else {"fault": ""}
        if self._upper_figures.display or self._close_up() is None:
            words["chart"] = ""
        elif not self.is_stepping:
            words["chart"] = "board"
        if self.has_class("-stacked") and self.app.size.width < _LEAST_WIDTH_FOR_HAND:
            words["step"] = ""
        if chosen is None:
            return words | {"step": "", "try_again": "", "answer": ""}
        if chosen.better:
            return words
        # Enter then shows the board, which is said once.
        return words | {"try_again": "" if words.get("chart") == "board" else "board", "answer": ""}

    def show(self) -> None:
        self._arrange()
        self.show_status()
        self._list.show(self.marks, self.wording, self.review.latest.decisions, self.place)
        if chosen := self.chosen:
            view = chosen.view
            self.show_move(self._board, chosen, chosen.played)
            self._hand.show(cards_in_hand(self.catalog, view, view.hand.index(chosen.played.card)))
        self._board.visible = chosen is not None
        for picture in self.query(Picture):
            picture.redraw()
        super().show()

    @property
    def _detail_rows(self) -> int:
        columns, rows = self.app.size
        return 2 if rows < 16 else 6 if rows >= 40 and columns >= 120 else 4

    @property
    def _room(self) -> Size:
        """Between the status bar and the details of a move."""
        return self.app.size - (0, _OTHER_ROWS + self._detail_rows)

    def _close_up(self) -> BoardLayout | None:
        """The board for a window that cannot show the chart too: beside the list, if it can be."""
        seats, room = len(self.review.game.names), self._room
        beside = largest_layout(seats, room - (_LEAST_LIST.width + _GAPS, 0))
        return (beside or largest_layout(seats, room)) if self.chosen else None

    def _arrange(self) -> None:
        (columns, rows), seats, detail = self._room, len(self.review.game.names), self._detail_rows
        self._hand.display = detail > 2 and columns >= _LEAST_WIDTH_FOR_HAND and bool(self.chosen)
        self._hand.styles.width = hand_width(6, detail, not self.app.palette.shaded)
        board = largest_layout(seats, Size(columns - _LEAST_LIST.width - 3, rows - seats - 7))
        is_beside = columns >= _LEAST_LIST.width + _FIGURES_WIDTH + 4
        is_below = not is_beside and rows >= _LEAST_CHART_ROWS + _LEAST_LIST.height + seats + 1
        has_all, has_list = board is not None and columns >= 100, True
        if board and has_all:
            lower = max(board.size.height, rows - 18)
        elif board := self._close_up() if self.is_stepping else None:
            lower, is_beside = rows, columns >= board.size.width + _LEAST_LIST.width + _GAPS
            has_list = is_beside or rows - board.size.height >= _LEAST_LIST.height
        else:
            lower = max(min(seats + 5, 10), rows // 2)
            if is_below:
                lower = max(lower, _LEAST_LIST.height + seats + 1)
        if board:
            self._board.styles.width = board.size.width if is_beside else "100%"
            self._board.styles.height = "100%" if is_beside else board.size.height
        self._board.board_layout, self._board.display = board, board is not None
        self._list.display, self._upper_figures.display = has_list, has_all
        self._upper.display = rows - lower >= _LEAST_CHART_ROWS
        self._upper.styles.height, self._play.styles.height = max(0, rows - lower), detail
        self._lower_figures.display = board is None and (is_beside or is_below)
        self._lower_figures.styles.height = "100%" if is_beside else seats + 1
        self.set_class(not is_beside, "-stacked")
        self.set_class(not is_beside and board is not None, "-board-below")
        self.set_class(self.app.size.height >= 36, "-tall")

    def _draw_detail(self, grid: CellGrid) -> None:
        review, wording, chosen = self.review, self.wording, self.chosen
        room = grid.region.shrink((0, 1, 0, 1))
        if review.has_failed:
            paragraphs = [[Span(self.catalog("review.failed"), "warning")]]
        elif chosen is None:
            key = "no_decisions" if review.is_done else "working"
            paragraphs = [[Span(self.catalog(f"review.{key}"), "faint")]]
        else:
            paragraphs = [
                [Span(wording.hand(chosen), "faint")],
                self.marks.with_names_coloured(Span(wording.played(chosen))),
                [Span(wording.judgement(chosen), grade_colour(chosen.grade))],
            ]
            if self._hand.display:
                del paragraphs[0]
        while len(paragraphs) > 1 and rows_needed(paragraphs, room.width) > room.height:
            del paragraphs[0]
        spare = max(0, room.height - rows_needed(paragraphs, room.width))
        draw_paragraphs(grid, room.shrink(((spare + 1) // 2, 0, 0, 0)), paragraphs)

    def on_grid_view_clicked(self, message: GridView.Clicked) -> None:
        entries = [decision.entry for decision in self.review.latest.decisions]
        if isinstance(message.target, DecisionAt) and not message.is_stale:
            if steps := entries.index(message.target.entry) - self.place:
                self.action_move(steps)
            else:
                self.action_open()

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move(-1)

    def show_answer(self, decision: Decision) -> None:
        self.app.push_screen(AnswerScreen(self.review.game, self.wording.seating, decision))


def _grade_rows(wording: ReviewWords, review: Review, columns: int) -> list[list[Span]]:
    """How many decisions got each grade, the worst first. It also explains the marks."""
    rows: list[list[Span]] = []
    for grade, count in reversed(grade_counts(review).items()):
        spans = [grade_mark(grade), Span(f" {wording.counted(grade, count)}")]
        if rows and spans_width([*rows[-1], *spans]) + 2 <= columns:
            rows[-1] += [Span("  "), *spans]
        else:
            rows.append(spans)
    return rows
