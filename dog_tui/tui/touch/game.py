"""The game under a thumb: board, story, the move that is being chosen, my hand, and Play."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Size

from dog_engine.events import Folded, Played
from dog_net.protocol.requests import Hurry
from dog_tui.draft.draft import Draft
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.session.results import QuestionKind
from dog_tui.tui.drawing.cell_grid import Span, spans_width
from dog_tui.tui.screens.table import move_panel_content
from dog_tui.tui.screens.table.playing import PlayingScreen
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.touch.controls import BIG_CARD, ROWS_WITH_USE, Band, Button, Hand, Words, rows_of
from dog_tui.tui.touch.move_controls import MoveControls
from dog_tui.tui.touch.sheet import Space
from dog_tui.tui.touch.table import TableSheet
from dog_tui.tui.widgets.board_view import BoardView
from dog_tui.tui.widgets.grid_view import GridView
from dog_tui.tui.widgets.hand_view import cards_in_hand

_SECONDS_TO_REMINDER = 20.0
_BANDS_WHEN_ROOMY = 8  # With fewer, Play takes the place of the bar.
_BANDS_BESIDE_HAND = 5  # Four counters and Play. The cards are small before those scroll.
_WITH_ALL_ROOM = move_panel_content.Room(has_board=True, story_rows=1, panel=Size(0, 0))


class GameSheet(TableSheet, PlayingScreen):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.scene = self.board = BoardView()
        self.moves = MoveControls(sitting, self.selection, self.panel, self.selection_changed)
        self._reminded_of: object = None
        self._is_play_down = False

    @property
    def seats(self) -> int:
        return self.session.table.rules.seats

    def show(self) -> None:
        if self.session.view:  # Otherwise the lobby is about to take over.
            super().show()

    def fill(self) -> None:
        selection = self.selection
        selection.follow(self.view, self.session.draft)
        if self.session.guide.ending:
            selection.slot = None
        move = self.moves.move
        is_meant = move is not None or selection.counters is not None
        self.show_game(self.frame(move or selection.draft, marks_choice=is_meant))
        self.show_story()
        self._plan_reminder()

    def controls(self, space: Space) -> list[Band]:
        view, moves, briefing = self.view, self.moves, self.session.guide.briefing
        content = self.panel.content(view, None, _WITH_ALL_ROOM, "")
        is_roomy = space.rows >= _BANDS_WHEN_ROOMY * space.target.height
        hand, bar = self._hand(space, is_roomy), self.bar(space)
        if self.panel.answers:
            question = "".join(span.text for span in content.titles[0])
            asked = self.asked(space, question, self.panel.answers)
            # The result opens by itself. A late tap on the way there must not land on Rematch.
            has_gap = bool(view.winners or (is_roomy and hand))
            return [*asked, *hand, *[space.band(Words([]))] * has_gap, bar]
        play = moves.play_button(view, self._press_play)
        if play and self._is_play_down:
            play = play._replace(press=None)
        back = Button(self.catalog("screens.back"), self._back)
        if moves.can_go_back and (play or is_roomy):
            ranks, last = moves.ranks_button(), play or self._meanwhile()
            row = space.band(back, ranks, last) if ranks else space.band(back, last, weights=(1, 2))
            below = [*hand, row, *[bar] * is_roomy]
        elif is_roomy:
            below = [*hand, *[space.band(play or self._meanwhile())] * bool(hand), bar]
        else:
            play = play or (self._meanwhile() if self.session.can_hurry else None)
            below = [*([space.band(play)] if play else ()), *hand, bar]
        told = [*content.titles[:1], *filter(spans_width, content.notes)]
        if briefing and briefing.task and self.selection.slot is None:
            told = [[Span(briefing.task, "coach", bold=True)]]
        caption = moves.caption(space, told)
        rows = space.rows - rows_of(below)
        options = moves.options(space, rows - caption.rows)
        if self.selection.counters and rows_of(options) == rows:
            return [*options, *below]
        draft = self.selection.draft
        topic = draft and (draft.view.decision, draft.card, draft.rank, draft.dog)
        return [caption, *self.scrolled(space, options, rows - caption.rows, topic), *below]

    def proposal(self) -> Button | None:
        question = self.session.question
        if question and question.kind is QuestionKind.MOVE and self.moves.move:
            return self.moves.play_button(self.view, self._play)
        return None

    def react(self, lines: Sequence[TextLine], laid: Sequence[Played | Folded]) -> None:
        super().react(lines, laid)
        self.show_laid(laid)

    def on_grid_view_clicked(self, message: GridView.Clicked) -> None:
        """The board is a shortcut to an option. It is too small to be trusted with more."""
        if self.point_at(message.target):
            self.moves.go_on()

    def _hand(self, space: Space, is_roomy: bool) -> list[Band]:
        view, ending = self.view, self.session.guide.ending
        if view.seat is None or view.winners or (ending and not ending.shows_hand):
            return []
        cards = cards_in_hand(self.catalog, view, self.selection.shown_slot)
        hand = Hand(cards, max(len(cards), view.rules.hand_size(view.round)), self._tap_card)
        is_cramped = space.rows < _BANDS_BESIDE_HAND * space.target.height + BIG_CARD.height
        rows = ROWS_WITH_USE if is_roomy else 0 if is_cramped else BIG_CARD.height
        return [Band([hand], max(space.target.height, rows))]

    def _meanwhile(self) -> Button:
        """In the place of Play. A second tap may hit it, so it must do no harm."""
        if self.session.can_hurry:
            return Button(self.catalog("touch.hurry"), partial(self.sitting.run, cmd.Send(Hurry())))
        return Button(self.catalog("touch.pick") if self.session.my_turn else "")

    def _press_play(self, move: Draft) -> None:
        """The button answers first, since a move has every phone at the table redrawn at once."""
        self._is_play_down = True
        self.show()
        self.call_after_refresh(self._play, move)

    def _play(self, move: Draft) -> None:
        self._is_play_down = False
        self.app.close_dialogs()
        self.sitting.run(cmd.Choose(move))

    def _tap_card(self, slot: int) -> None:
        if slot == self.selection.slot and not self.session.draft:
            self._back()
        else:
            self.moves.pick_card(slot)

    def _back(self) -> None:
        if self.takes_question_back:
            self.sitting.run(cmd.Back())
        else:
            self.moves.back()

    def _plan_reminder(self) -> None:
        session = self.session
        if session.marks_turn and session.has_others and self._reminded_of != self._turn:
            self._reminded_of = self._turn
            self.set_timer(_SECONDS_TO_REMINDER, partial(self._remind, self._turn))

    @property
    def _turn(self) -> object:
        view = self.session.view
        return self.session.table.game, view and view.decision

    def _remind(self, turn: object) -> None:
        """A phone that lies on the table rings once more, if nobody has touched a card."""
        if turn == self._turn and self.session.marks_turn and self.selection.slot is None:
            self.app.bell()
