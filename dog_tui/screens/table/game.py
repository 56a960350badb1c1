"""The game itself: board, story, hand, and the question that builds my move."""

from dog_engine.events import Folded, Played
from dog_engine.game import Phase
from dog_engine.movegen import can_play
from dog_engine.view import SeatView
from dog_net.news import Update
from dog_tui.geometry.box import Box
from dog_tui.geometry.layout import Layout, game_layout
from dog_tui.picker import Ask
from dog_tui.screens.pages import draw_paragraphs, hint
from dog_tui.screens.table import status
from dog_tui.screens.table.cursor import Cursor
from dog_tui.screens.table.pane import TableSide
from dog_tui.story.describe import look
from dog_tui.widgets.animation import Animation, frames
from dog_tui.widgets.board import Scene
from dog_tui.widgets.choices import draw_choices
from dog_tui.widgets.footer import Hint
from dog_tui.widgets.hand import Held, draw_hand
from dog_tui.widgets.header import draw_header, race_standings
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.stage import Tableau, draw_board, draw_story
from dog_tui.widgets.text import wrap


class GamePane:
    def __init__(self, side: TableSide) -> None:
        self._side, self._sitting = side, side.sitting
        self.cursor = Cursor(side)
        self.animation = Animation(side.shell.repaint)
        self.shows_story = True
        self._last: Played | Folded | None = None
        self._described: int | None = None

    def hear(self, update: Update) -> None:
        laid = [event for event in update.events if isinstance(event, Played | Folded)]
        if laid or update.catch_up or update.view is None or update.view.decision == 0:
            self._last = laid[-1] if laid else None
            self.animation.stop()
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
        elif draft and draft.card and draft.ask is not Ask.DONE and self._is_deep:
            cursor.move_option(step)  # A slip of the finger must not throw half a 7 away.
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

    def draw(self, sheet: Sheet) -> None:
        side, sitting, view = self._side, self._sitting, self._view
        layout = game_layout(sheet.box.width, sheet.box.height, view.rules.seats)
        self.shows_story = layout.story is not None
        race = race_standings(side.words, sitting.cast, view)
        lead, detail = status.headline(sitting, view)
        draw_header(
            sheet, layout.header, lead, sitting.coach.title if sitting.coach else detail, race
        )
        standings = status.standings(sitting, view, bool(layout.ring and layout.ring.pitch > 2))
        tableau = Tableau(view.rules, sitting.cast, self._scene(), standings, self._last)
        draw_board(sheet, layout, tableau, self.cursor.click_dog)
        if layout.ring is None:
            self._tell_the_board(layout.stage.height)
        if side.aside or layout.story:
            whole = side.aside is side.story
            draw_story(sheet, layout, side.aside or side.story, side.words("screens.more"), whole)
        sheet.fill(sheet.box.row(layout.hand.y), "─", "line")
        if view.seat is not None:
            draw_hand(sheet, layout.hand, side.words, self._hand(), self.cursor.pick_card)
        self._draw_asking(sheet, layout)

    @property
    def _view(self) -> SeatView:
        assert self._sitting.view is not None
        return self._sitting.view

    @property
    def _is_deep(self) -> bool:
        """Whether more than the card has been chosen."""
        draft = self.cursor.draft
        return bool(draft and draft.card and draft != draft.with_card(draft.card))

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

    def _draw_asking(self, sheet: Sheet, layout: Layout) -> None:
        side, cursor, peek = self._side, self.cursor, self._side.peek
        room = layout.asking
        asked = status.question(self._sitting, self._view, cursor.draft, cursor.slot, room.width)
        if peek and peek.note and (peek.problem or not peek.draft):
            asked = (peek.note, "warning" if peek.problem else "")
        labels = [] if peek and peek.problem else [option.label for option in cursor.options]
        needed = min(len(labels), 2)
        if labels and len(wrap(labels[cursor.index or 0], room.width - 2)) > 1:
            needed = 2
        rows = max(1, room.height - needed)
        coach = self._sitting.coach
        task = [(coach.task, "coach")] if coach and coach.task != asked[0] and not labels else []
        end = draw_paragraphs(sheet, room._replace(height=rows), [asked, *task]).y
        rest = room.below(end - room.y)
        if not labels and layout.story is None and not side.aside and rest.height:
            side.story.draw_newest(sheet, Box(0, rest.y, sheet.box.width, rest.height))
        option = cursor.pointed_at
        if len(labels) > 1 and rest.height > 4:
            rest = rest._replace(height=rest.height - 1)
            if option and option.draft and option.draft.parts:
                outcome = self._sitting.questions.outcome(option.draft)
                sheet.write(rest.row(rest.height), (outcome, "faint"))
        draw_choices(sheet, rest, labels, cursor.index, cursor.click_option)

    def _tell_the_board(self, rows: int) -> None:
        """With no room for a board, each of my turns opens with a look around."""
        view = self._view
        if view.may_act and self._described != view.decision:
            self._described = view.decision
            lines = look(self._side.words, self._sitting.cast, view)
            mine = [line for line in lines if line.seat == view.seat]
            others = [line for line in lines if line.seat not in (None, view.seat)]
            self._side.story.add(others + mine if rows > 8 else mine)
