"""After the game: the winners, the ending and its awards, the figures, and what to do next."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from dog_engine.events import Folded, Played
from dog_tui.language.text_line import TextLine
from dog_tui.session.results import MenuRow
from dog_tui.tui.drawing.seat_styles import team_scores
from dog_tui.tui.screens.table import game_status
from dog_tui.tui.screens.table.button_screen import ButtonScreen
from dog_tui.tui.screens.table.result_content import ResultContent
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.widgets.grid_view import Picture
from dog_tui.tui.widgets.text_log import TextLog

_OTHER_ROWS = 7  # The status bar, the buttons, the prompt and the footer.
_WITH_BARN, _WITH_DOGS, _HEADLINE_ONLY = 14, 10, 5  # Heights of the scene.
_LEAST_WIDTH_FOR_HEADLINE = 60


class ResultScreen(ButtonScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "tab", "board"),
        Binding("backspace", "back", show=False),
    ]
    BUTTONS: ClassVar[tuple[str, ...]] = (
        "take_over",
        "take_turns",
        "rematch",
        "queue",
        "review",
        "replay",
        "lobby",
    )

    CONTENT: ClassVar[type[ResultContent]] = ResultContent

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._content = self.CONTENT(sitting)
        self._ending = TextLog(follows=False, id="ending")
        self._has_pages = False
        self._scene = Picture(self._content.draw_scene, id="scene")
        self._report = Picture(self._content.draw_report, background="background", id="report")

    def compose_body(self) -> ComposeResult:
        yield from (self._scene, self._ending, self._report, self.question, self.buttons)

    def on_mount(self) -> None:
        self.call_after_refresh(self.show)  # Only then is it known whether the ending fits.

    def suggestions(self) -> list[str]:
        return self.catalog.variants("screens.tip.result")

    def menu_rows(self) -> list[MenuRow]:
        return self._content.menu_rows()

    def show_body(self) -> None:
        view, marks = self.session.view, self.sitting.marks
        if view is None or not view.winners:  # The next game is about to take over.
            return
        winners = self.catalog.listing([marks.names[seat] for seat in view.winners])
        details = [self.catalog("screens.replay.won", names=winners)]
        turn_badge = game_status.turn_badge(self.session, marks, view)
        scores = team_scores(self.catalog, marks, view.board, self._content.me)
        self.show_status(turn_badge, *self._content.awaited(), *details, standings=scores)
        self._arrange(view.rules.seats)
        self._scene.redraw()
        self._report.redraw()
        self.show_buttons()

    def _arrange(self, seats: int) -> None:
        """The ending comes first. Where the figures do not fit under it, Tab turns to them."""
        marks, (columns, rows) = self.sitting.marks, self.app.size
        rows, for_figures = rows - _OTHER_ROWS, seats + 3
        dense, airy = (
            self._content.ending_lines(as_one=True),
            self._content.ending_lines(as_one=False),
        )
        for_dense, for_airy = (TextLog.rows_for(each, columns - 1) for each in (dense, airy))
        self._has_pages = rows - for_dense - 1 - for_figures < _WITH_DOGS
        self._ending.display = not (self._has_pages and self.sitting.wants_figures)
        self._report.display = not self._has_pages or self.sitting.wants_figures
        spare = rows - for_figures * self._report.display
        if self._ending.display:
            is_airy = spare - for_airy > (_HEADLINE_ONLY if self._has_pages else _WITH_BARN)
            for_words = (for_airy if is_airy else for_dense) + (not self._has_pages)
            self._ending.styles.height = "1fr" if self._has_pages else for_words
            self._ending.show(airy if is_airy else dense, marks)
            spare -= for_words
        heights = (max(_WITH_BARN, spare - 10 - seats), _WITH_DOGS) * marks.palette.has_pictures
        if columns >= _LEAST_WIDTH_FOR_HEADLINE:
            heights += (_HEADLINE_ONLY,)
        fitting = (each for each in heights if each <= spare)
        self._scene.styles.height = next(fitting, 1)

    def footer_words(self) -> dict[str, str]:
        words = super().footer_words() | {"story": ""}
        if self._ending.display and self._ending.has_more:
            words |= {"board": "more"}
        elif self._has_pages and not self.sitting.wants_figures:
            words |= {"board": "figures"}
        if "board" in words and self.has_class("-narrow") and not self.prompt.value:
            words |= {"sideways": "", "menu": ""}  # Or nothing would lead to the next page.
        return words

    def react(self, lines: Sequence[TextLine], laid: Sequence[Played | Folded]) -> None:
        self.toast_talk(lines)

    def action_scroll_story(self, pages: float) -> None:
        if self._ending.display and (self._ending.has_more if pages > 0 else self._ending.scroll_y):
            self._ending.page(pages)
            self.show()
        else:
            super().action_scroll_story(pages)

    def action_tab(self) -> None:
        """On through the ending and the figures, and then to the board."""
        if self._ending.display and self._ending.has_more:
            self._ending.page(1)
        elif self._has_pages and not self.sitting.wants_figures:
            self.sitting.wants_figures = True
        else:
            self.action_back()
        self.show()

    def action_back(self) -> None:
        self.sitting.wants_result = False
        self.sitting.refresh()
