"""The game itself: board, story, hand, and the question that builds my move."""

from dog_engine.events import Folded, Played
from dog_engine.game import Phase
from dog_engine.movegen import can_play
from dog_engine.view import SeatView
from dog_net.client.events import Update
from dog_tui.geometry.box import Box
from dog_tui.geometry.layout import game_layout
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.move_draft.draft import DraftStep
from dog_tui.screens.pages import hint
from dog_tui.screens.table import status
from dog_tui.screens.table.asking import draw_asking
from dog_tui.screens.table.cursor import Cursor
from dog_tui.screens.table.pane import TableSide
from dog_tui.text.position import look
from dog_tui.widgets.animation import Animation, frames
from dog_tui.widgets.board import Scene
from dog_tui.widgets.footer import Hint
from dog_tui.widgets.hand import Held, draw_hand
from dog_tui.widgets.header import draw_header, race_standings
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.stage import Tableau, draw_board, draw_story

_LEAST_PANEL = 5  # Rows.


class GamePane:
    def __init__(self, side: TableSide) -> None:
        self._side, self._session = side, side.session
        self.cursor = Cursor(side)
        self.animation = Animation(side.shell.repaint)
        self._catch: TextLine | None = None  # The latest since my own last card.
        self._last: Played | Folded | None = None
        self._described: int | None = None

    def hear(self, update: Update, lines: list[TextLine]) -> None:
        laid = [event for event in update.events if isinstance(event, Played | Folded)]
        if laid or update.catch_up or update.view is None or update.view.decision == 0:
            self._last = laid[-1] if laid else None
            self.animation.stop()
        if any(event.seat == update.table.me for event in laid) or update.view is None:
            self._catch = None
        else:
            self._catch = next((line for line in lines if line.tone is Tone.BAD_NEWS), self._catch)
        moves = [event for event in laid if isinstance(event, Played)]
        if moves and update.view and self._side.shell.settings.animation and not update.catch_up:
            self.animation.play(frames(update.view.rules, update.view.pack, moves))

    def press(self, key: str) -> None:
        cursor = self.cursor
        draft = cursor.draft
        step = 1 if key in ("right", "down") else -1
        if key == "enter":
            cursor.take()
        elif key == "backspace":
            cursor.back()
        elif key in ("up", "down"):
            cursor.move_option(step)
        elif draft and draft.ask is not DraftStep.DONE and self._is_deep:
            cursor.move_column(step)  # A slip of the finger must not throw half a 7 away.
        else:
            cursor.move_card(step)

    def hints(self) -> list[Hint]:
        words, option = self._side.words, self.cursor.pointed_at
        hints = []
        if option:
            action = option.draft and option.draft.action
            does = "give" if self._view.phase is Phase.GIVE else "play"
            hints.append(hint(words, "Enter", does if action else "take", "enter"))
        if self._view.hand and not (self._is_deep or self._view.winners):
            hints.append(hint(words, "←→", "card", "right"))
        if len(self.cursor.options) > (option is not None):
            hints.append(hint(words, "↑↓", "choose", "down"))
        if self.cursor.draft and self.cursor.draft.card:
            hints.append(hint(words, "Bksp", "step_back", "backspace"))
        return hints

    def has_panel(self, screen: Box) -> bool:
        story = game_layout(screen.width, screen.height, self._view.rules.seats).story
        return story is not None and story.height >= _LEAST_PANEL

    def draw(self, sheet: Sheet) -> None:
        side, session, view = self._side, self._session, self._view
        layout = game_layout(sheet.box.width, sheet.box.height, view.rules.seats)
        race = race_standings(side.words, session.seating, view)
        lead, detail = status.headline(session, view)
        draw_header(
            sheet, layout.header, lead, session.coach.title if session.coach else detail, race
        )
        standings = status.standings(session, view, layout.ring)
        tableau = Tableau(view.rules, session.seating, self._scene(), standings, self._last)
        draw_board(sheet, layout, tableau, self.cursor.click_dog)
        if layout.ring is None:
            self._tell_the_board(layout.stage.height)
        draw_story(sheet, layout, side.reader.shown, side.words("screens.more"))
        sheet.fill(sheet.box.row(layout.hand.y), "─", "line")
        if view.seat is not None:
            draw_hand(sheet, layout.hand, side.words, self._hand(), self.cursor.pick_card)
        draw_asking(sheet, layout.asking, side, self.cursor, self._catch, not side.reader.has_panel)

    @property
    def _view(self) -> SeatView:
        assert self._session.view is not None
        return self._session.view

    @property
    def _is_deep(self) -> bool:
        return bool(self.cursor.draft and self.cursor.draft.is_deep)

    def _scene(self) -> Scene:
        option, pack = self.cursor.pointed_at, self._view.pack
        draft = option.draft if option else self.cursor.draft
        if draft and (draft.trips or draft.dog):
            return Scene(pack, preview=draft.trips, pointed_at=draft.dog)
        last = self._last.trips if isinstance(self._last, Played) else ()
        return self.animation.scene or Scene(pack, last)

    def _hand(self) -> list[Held]:
        view, slot = self._view, self.cursor.slot
        giving = view.phase is Phase.GIVE
        undecided = giving and view.may_act and view.gift in view.hand
        gift = view.hand.index(view.gift) if undecided and view.gift else None
        seat = view.seat if view.phase is Phase.PLAY else None
        return [
            Held(
                card,
                stuck=seat is not None and not can_play(view.rules, view.board, seat, card),
                chosen=index == slot,
                gift=index == gift,
            )
            for index, card in enumerate(view.hand)
        ]

    def _tell_the_board(self, rows: int) -> None:
        """With no room for a board, each of my turns opens with a look around."""
        view = self._view
        if view.may_act and self._described != view.decision:
            self._described = view.decision
            lines = look(self._side.words, self._session.seating, view)
            mine = [line for line in lines if line.seat == view.seat]
            others = [line for line in lines if line.seat not in (None, view.seat)]
            self._side.reader.story.add(others + mine if rows > 8 else mine, from_their_start=True)
