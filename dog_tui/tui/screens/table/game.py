"""The game itself: board, story, hand, and the options that build my move."""

import time
from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from dog_engine.cards import Card
from dog_engine.dogs import Dog, Trip, follow
from dog_engine.events import Folded, Played
from dog_engine.game import Phase
from dog_engine.movegen import one_part_outcomes
from dog_engine.view import SeatView
from dog_net.protocol.requests import Hurry
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.language.dogs_and_landmarks import DOG_NAMES, dog_name
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.story.words.position import look
from dog_tui.tui.drawing.empty_board import Hole
from dog_tui.tui.screens.table.base import TableScreen
from dog_tui.tui.screens.table.move_panel_content import AnswerAt, Room
from dog_tui.tui.screens.table.option_rows import CounterArrow, OptionAt
from dog_tui.tui.screens.table.pages import CardsPlayedDialog
from dog_tui.tui.screens.table.playing import PlayingScreen
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.widgets.game_area import GameArea
from dog_tui.tui.widgets.grid_view import GridView
from dog_tui.tui.widgets.hand_view import Slot, cards_in_hand
from dog_tui.tui.widgets.prompt import REPEAT_SECONDS
from dog_tui.tui.widgets.text_log import TextLog

_OTHER_ROWS = 3  # The status bar, the prompt and the footer.
_SECONDS_TO_PREPARE = 0.2
# Later lines of the story. A story of few rows cannot spare one for long.
_CHAT_PINNED_FOR, _CHAT_PINNED_IN_FEW_ROWS, _FEW_ROWS = 30, 12, 5


class GameScreen(TableScreen, PlayingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("backspace", "back", "step_back", key_display="Bksp"),
        Binding("ctrl+h", "back", show=False),
        Binding("space", "hurry", "hurry"),
        Binding("tab", "tab", "cards_played"),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.area = GameArea()
        self.board = self.area.board
        self._described: object = None
        self._resumed_at = time.monotonic()

    @property
    def story(self) -> TextLog | None:
        return self.area.story if self.area.arrangement.story.height else None

    def compose_body(self) -> ComposeResult:
        yield self.area

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self._resumed_at = time.monotonic()

    def suggestions(self) -> list[str]:
        if briefing := self.session.guide.briefing:
            return [*briefing.tips] or [""]
        if (move := self.selection.plays) and (words := self.panel.wording.what_to_type(move)):
            return [self.catalog("screens.tip.move", words=words), words]
        first, second, *_ = DOG_NAMES[self.session.table.me or 0]
        view = self.session.view
        if view and view.seat is not None and view.phase is Phase.GIVE and not view.gift:
            return self.catalog.variants("screens.tip.giving", other=second.lower())
        if (trip := _sample_trip(view) if view else None) is None:
            return self.catalog.variants("screens.tip.watching", dog=first.lower())
        dog = dog_name(trip.dog).lower()
        words = f"{dog} {trip.steps}" if trip.steps else self.catalog("screens.tip.start", dog=dog)
        key = "game" if self.session.table.hints else "unaided"
        return self.catalog.variants(f"screens.tip.{key}", move=words, other=second.lower())

    def footer_words(self) -> dict[str, str]:
        if self.prompt.value or self.session.view is None:
            return super().footer_words()
        words = dict.fromkeys(("sideways", "up_or_down", "step_back"), "")
        if ending := self.session.guide.ending:
            if len(ending.verbs) > 1:
                return words | {"up_or_down": "choose"}
            return words | {"select": "go_on" if ending.verbs else ""}
        words["select"] = self.panel.enter_does
        selection, draft, answers = self.selection, self.selection.draft, self.panel.answers
        if selection.turns_counter or selection.crosses_options:
            words["sideways"] = "steps" if selection.counters else "rank"
        elif self.view.hand and not selection.is_deep and (draft or not answers):
            words["sideways"] = "card"
        if selection.counters and not answers:
            words["up_or_down"] = "dog"
        elif len(answers or selection.rows) > bool(words["select"]):
            is_swap = not answers and draft and draft.ask is DraftStep.TARGET
            words["up_or_down"] = "target" if is_swap else "choose"
        if selection.slot is not None or (self.session.question and self.session.can_go_back):
            words["step_back"] = "step_back"
        return words

    def show_footer(self, words: dict[str, str]) -> None:
        words = words if self._offers_hurry else words | {"hurry": ""}
        super().show_footer(words if self.session.table.hints else words | {"cards_played": "gift"})

    def show_body(self) -> None:
        if self.session.view is None:  # The lobby is about to take over.
            return
        view, marks, area, preview = self.view, self.sitting.marks, self.area, self.preview
        self.selection.follow(
            view, preview.draft if preview and preview.draft else self.session.draft
        )
        briefing, ending = self.session.guide.briefing, self.session.guide.ending
        task = briefing.task if briefing else ""
        if ending:
            self.selection.slot = None
        has_hand = view.seat is not None and (ending is None or ending.shows_hand)
        most_cards = view.rules.hand_size(view.round) if has_hand else 0
        area.fit(
            self.app.size - (0, _OTHER_ROWS), view.rules.seats, most_cards, not marks.palette.shaded
        )
        frame = self.frame(self.selection.previewed)
        self.show_game(frame)
        steps = frame.preview[0].steps if frame.preview else None
        area.hand.show(cards_in_hand(self.catalog, view, self.selection.shown_slot, steps))
        room = Room(bool(area.arrangement.board), area.arrangement.story.height, area.panel_size)
        area.panel.show(self.panel.content(view, preview, room, task))
        area.story.show_options(self.panel.options(room))
        area.lesson.show(task)
        area.chat.show(*self._pinned_chat())

    def react(self, lines: Sequence[TextLine], laid: Sequence[Played | Folded]) -> None:
        view = self.session.view
        if view is None:
            return
        self.show_laid(laid)
        lesson = [
            index for index, line in enumerate(lines) if line.tone in (Tone.GUIDE, Tone.ENDING)
        ]
        # The result shows the ending, so a small window need not open a page for it first.
        is_for_result = self.session.finished and not self.session.guide.briefing
        if lesson and (self.story_region() or not is_for_result):
            self.call_after_refresh(self.draw_attention, len(lines) - lesson[0])
        elif self.story and laid and (self.session.my_turn or laid[0].seat == view.seat):
            self.story.read_from(None)
        if self.story is None:  # A screen that has only just opened does not know yet.
            self.call_after_refresh(self._toast_without_story, lines)
        self.call_after_refresh(self.describe_board)
        if draft := self.session.draft:
            self.set_timer(_SECONDS_TO_PREPARE, lambda: self._prepare(draft, view.hand))

    def _toast_without_story(self, lines: Sequence[TextLine]) -> None:
        if self.story is None:
            self.toast_talk(lines, has_board=self.area.arrangement.board is not None)

    def type_text(self, text: str) -> bool:
        self.board.skip_animation()
        self.panel.problem = ""
        if text == " " and self._offers_hurry:
            self.action_hurry()
            return True
        return super().type_text(text)

    def draw_attention(self, count: int) -> None:
        lines = self.sitting.lines[-count:]
        if self.story is None and 0 < len(lines) <= 2 and lines[-1].tone is Tone.PROBLEM:
            self.panel.problem = lines[-1].text
        else:
            self.area.story.set_options_aside()
            super().draw_attention(count)

    def action_sideways(self, step: int) -> None:
        if self.session.guide.ending or (
            self.panel.answers and not (self.view.hand and self.session.draft)
        ):
            self.panel.move(step)
        else:
            self.selection.move_sideways(step)
        self.selection_changed()

    def move_down(self, step: int) -> bool:
        if not self._has_rows and (step < 0 or self.prompt.value):
            return False
        if self.preview and self.preview.draft:  # The arrows answer what the words left open.
            self.session.run(cmd.ShowDraft(self.preview.draft))
            self.prompt.clear()
            self.selection.cursor = None
        if self.panel.answers:
            self.panel.move(step)
        else:
            self.selection.move_down(step)
        self.selection_changed()
        return True

    def select(self) -> None:
        is_repeat = self.sitting.note_press()
        if is_repeat and self.session.curtain:
            return  # The Enter that brought the curtain is still down, or the click was double.
        if self.session.guide.ending and self.story and self.story.has_more:
            self.story.page(1)
        elif answer := self.panel.answer:
            self.panel.take(answer)
        elif (
            self.panel.answers
            or (self.selection.draft and not self.selection.is_ready)
            or (self.selection.is_unasked and (is_repeat or self._has_just_resumed))
        ):
            self.panel.note_early_enter()
            self.show()
        elif move := self.selection.enter():
            self.sitting.run(cmd.Choose(move))
        else:
            self.selection_changed()

    def action_back(self) -> None:
        if self.takes_question_back:
            self.sitting.run(cmd.Back())
        else:
            self.selection.back()
            self.selection_changed()

    def action_hurry(self) -> None:
        self.sitting.run(cmd.Send(Hurry()))

    def action_tab(self) -> None:
        self.app.push_screen(CardsPlayedDialog(self.session))

    def on_grid_view_clicked(self, message: GridView.Clicked) -> None:
        """The first click previews, as an arrow would; the second is Enter."""
        if message.is_stale:
            return
        self.prompt.clear()
        selection, again = self.selection, False
        match message.target:
            case Slot(number):
                selection.pick_card(number)
            case AnswerAt(index):
                again, self.panel.index = self.panel.index == index, index
            case CounterArrow(row, step):
                selection.point_at(row)
                selection.move_sideways(step)
            case OptionAt(row, column):
                again = selection.point_at(row, column)
            case Hole(place, seat) if selection.ends_on(place, seat):
                again, selection.in_options = True, True
            case Hole() | Dog() if not self._click_on_board(message.target):
                self.panel.problem = (
                    self.catalog("screens.game.no_move_there") if selection.draft else ""
                )
                self.show()
                return
        if again:
            self.select()
        else:
            self.selection_changed()

    def show_result(self) -> None:
        if not self.prompt.value:
            super().show_result()

    def _click_on_board(self, target: Hole | Dog) -> bool:
        """Returns whether it did anything. A dog that is no part of a move is examined."""
        if self.point_at(target):
            return True
        if dog := self.dog_at(target):
            self.sitting.run(cmd.Query(cmd.QueryKind.EXAMINE, dog_name(dog)))
        return dog is not None

    @property
    def _has_just_resumed(self) -> bool:
        """The Enter that closed a dialog may still be down."""
        return time.monotonic() - self._resumed_at < REPEAT_SECONDS

    @property
    def _offers_hurry(self) -> bool:
        return self.session.can_hurry and not (self.prompt.value or self.sitting.talks)

    @property
    def _has_rows(self) -> bool:
        return bool(self.selection.rows or self.selection.counters or self.panel.answers)

    def _prepare(self, draft: Draft, cards: Sequence[Card]) -> None:
        """Works out each card's options while the player reads, so that no key waits for that."""
        if cards and self.session.draft and self.session.draft.view is draft.view:
            _ = draft.with_card(cards[0]).choices
            self.call_later(self._prepare, draft, cards[1:])

    def _pinned_chat(self) -> list[str]:
        """The last things said, once moves have pushed them up the story."""
        rows = self.area.arrangement.story.height
        kept = _CHAT_PINNED_FOR if rows > _FEW_ROWS else _CHAT_PINNED_IN_FEW_ROWS
        lines = self.sitting.lines[-kept:]
        said = [
            (len(lines) - at, line.text) for at, line in enumerate(lines) if line.tone is Tone.CHAT
        ]
        # A line of the story takes about two rows, so nearer ones are still in view.
        if not said or said[-1][0] < max(4, rows // 2):
            return []
        return [text for _, text in said[-2 if rows > 20 else -1 :]]

    def describe_board(self) -> None:
        """With no room for a board, each of my turns opens with a look around."""
        view = self.session.view
        if (
            view
            and view.may_act
            and not self.area.arrangement.board
            and self._described != view.decision
        ):
            self._described = view.decision
            lines = [
                line
                for line in look(self.catalog, self.session.seating, view)
                if line.seat is not None
            ]
            self.sitting.add(sorted(lines, key=lambda line: line.seat == view.seat))
            self.show()


def _sample_trip(view: SeatView) -> Trip | None:
    """One that the board allows, whatever is in my hand: five steps, or else what an Ace does."""
    if view.seat is None:
        return None
    for card in (Card.FIVE, Card.ACE):
        trips = [
            follow(view.rules, view.pack, view.board, move, [after])[1][0]
            for after, move in one_part_outcomes(view.rules, view.board, view.seat, card).items()
        ]
        if trips:
            return min(trips, key=lambda trip: (trip.steps, trip.dog))
    return None
