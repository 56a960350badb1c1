"""Steps through a finished game."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from dog_engine.events import Folded, Played
from dog_net.storage.finished_games import FinishedGame
from dog_tui.history.replay import Replay
from dog_tui.language.seating import Seating
from dog_tui.story.words.seats import seating_of_game
from dog_tui.tui.drawing.board import BoardFrame
from dog_tui.tui.drawing.cards import hand_text
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.player_labels import PlayerLabel
from dog_tui.tui.drawing.seat_styles import SeatMarks, team_scores
from dog_tui.tui.screens.base import BaseScreen
from dog_tui.tui.screens.page import VisitedScreen
from dog_tui.tui.widgets.board_view import BoardView
from dog_tui.tui.widgets.game_area import GameArea
from dog_tui.tui.widgets.hand_view import cards_in_hand
from dog_tui.tui.widgets.key_footer import KeyFooter
from dog_tui.tui.widgets.move_panel import PanelContent
from dog_tui.tui.widgets.status_bar import StatusBar, badge
from dog_tui.tui.widgets.text_log import TextLog

_SECONDS_A_STEP = 1.0
_OTHER_ROWS = 2  # The status bar and the footer.


class Replayer(BaseScreen):
    """Steps through the game on a board, whatever the layout."""

    def __init__(self, game: FinishedGame, seating: Seating | None, board: BoardView) -> None:
        super().__init__()
        self.seating = seating or seating_of_game(game)
        self.replay = Replay(game.record, self.catalog, self.seating)
        self.marks = SeatMarks(
            self.app.palette, game.record.rules, self.seating.names, self.seating.me
        )
        self.board, self.shows_hands = board, True
        self.playing: Timer | None = None

    def show_step(self, story: TextLog) -> None:
        catalog, view, marks = self.catalog, self.replay.view, self.marks
        self.query_one(StatusBar).show(
            badge(self.heading()),
            catalog("screens.game.round", round=view.round),
            standings=team_scores(catalog, marks, view.board, view.seat),
        )
        labels = [
            PlayerLabel(
                len(hand),
                Span(""),
                seat in view.waiting_for,
                hand_text(marks.palette, hand) if self.shows_hands else "",
            )
            for seat, hand in enumerate(self.replay.hands)
        ]
        self.board.show(marks, self.frame(), labels)
        told = self.replay.story_so_far()
        story.show(told, marks, len(told) - len(self.replay.lines))

    def heading(self) -> str:
        return self.catalog("screens.replay.title")

    def frame(self) -> BoardFrame:
        laid = [event for event in self.replay.events if isinstance(event, Played | Folded)]
        trips = tuple(trip for card in laid if isinstance(card, Played) for trip in card.trips)
        return BoardFrame(self.replay.view.pack, trips, laid[-1] if laid else None)

    def action_step(self) -> None:
        self._pause()
        self._step_on()

    def action_jump(self, where: str) -> None:
        replay = self.replay
        jumps: dict[str, Callable[[], bool]] = {
            "back": replay.back,
            "next_round": replay.next_round,
            "previous_round": replay.previous_round,
            "next_catch": replay.next_catch,
            "previous_catch": replay.previous_catch,
            "first": lambda: replay.go(0),
            "last": lambda: replay.go(replay.last),
        }
        self._pause()
        jumps[where]()
        self.show()

    def action_play(self) -> None:
        if self.playing:
            self._pause()
            self.show()
        else:
            self.playing = self.set_interval(_SECONDS_A_STEP, self._step_on)
            self._step_on()

    def action_hands(self) -> None:
        self.shows_hands = not self.shows_hands
        self.show()

    def _step_on(self) -> None:
        if self.replay.forward():
            moves = [event for event in self.replay.events if isinstance(event, Played)]
            self.board.animate_moves(self.marks, self.replay.view.pack, moves)
        else:
            self._pause()
        self.show()

    def _pause(self) -> None:
        self.board.skip_animation()
        if self.playing:
            self.playing.stop()
            self.playing = None


class ReplayScreen(Replayer, VisitedScreen):
    HELP_TOPIC = "replay"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "step", "step", key_display="←→"),
        Binding("down", "jump('next_round')", "round", key_display="↑↓"),
        Binding("enter", "play", "run"),
        Binding("c", "jump('next_catch')", "catch", key_display="c"),
        Binding("h", "hands", "hands", key_display="h"),
        Binding("left", "jump('back')", show=False),
        Binding("up", "jump('previous_round')", show=False),
        Binding("C", "jump('previous_catch')", show=False),
        Binding("home", "jump('first')", show=False),
        Binding("end", "jump('last')", show=False),
        Binding("space", "play", show=False),
        Binding("pageup", "scroll_story(-1)", show=False),
        Binding("pagedown", "scroll_story(1)", show=False),
    ]

    def __init__(self, game: FinishedGame, seating: Seating | None = None) -> None:
        self.area = GameArea()
        super().__init__(game, seating, self.area.board)

    def compose(self) -> ComposeResult:
        yield from (StatusBar(), self.area, KeyFooter())

    def footer_words(self) -> dict[str, str]:
        return {"run": "pause"} if self.playing else {}

    def show(self) -> None:
        catalog, view, area, marks = self.catalog, self.replay.view, self.area, self.marks
        room = self.app.size - (0, _OTHER_ROWS)
        area.fit(room, view.rules.seats, self.most_cards(), not marks.palette.shaded)
        self.show_step(area.story)
        area.hand.show(cards_in_hand(catalog, view, self.chosen_slot()))
        area.panel.show(self.panel())
        super().show()

    def most_cards(self) -> int:
        """To leave room for, so that the panel stays put through a round."""
        view = self.replay.view
        return 0 if view.seat is None else view.rules.hand_size(view.round)

    def chosen_slot(self) -> int | None:
        return None

    def panel(self) -> PanelContent:
        replay, length = self.replay, 24
        done = round(length * replay.step / max(1, replay.last))
        bar = [
            Span("━" * done, "accent"),
            Span("─" * (length - done), "line"),
            Span(f" {replay.step}/{replay.last}"),
        ]
        if self.area.arrangement.story.height:
            return PanelContent([bar], notes=[[Span(self.catalog("screens.replay.tip"), "faint")]])
        return PanelContent(
            [bar], notes=[self.marks.with_names_coloured(Span(line.text)) for line in replay.lines]
        )

    def action_scroll_story(self, pages: float) -> None:
        self.area.story.page(pages)
