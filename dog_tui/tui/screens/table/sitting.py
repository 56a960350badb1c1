"""What the screens of one table share: its session, and all that has been shown of it so far.

The session's menus become dialogs here too, since any of the screens may open one.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial

from dog_engine.dogs import Dog, Trip
from dog_engine.events import Folded, Played
from dog_net.client.events import Update
from dog_net.protocol.codes import Stage
from dog_tui.flows.invitation_text import directions
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.review.shared_review import TableReviews
from dog_tui.prompt import types as cmd
from dog_tui.session.menus import reaction_rows
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import Exit, MenuRow, QuestionKind, Result, SessionUpdate
from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.board import recent_trips, since_my_card
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.screens.dialogs import InputDialog, MenuDialog
from dog_tui.tui.widgets.menu import TEXT_COLUMNS, MenuItem
from dog_tui.tui.widgets.prompt import REPEAT_SECONDS

_MOST_LINES = 1500
_MOST_CARDS_LAID = 60
_LINES_BEFORE_DEAL = 12


class Sitting:
    def __init__(
        self, app: DogApp, session: PlayerSession, on_result: Callable[[Result, str], None]
    ) -> None:
        """`on_result` gets the result of every command, and the line if one was typed."""
        self.app, self.session = app, session
        self.lines: list[TextLine] = []
        self.old_lines = 0  # How many were there before my last card.
        self.cards_laid: list[Played | Folded] = []
        self.typed: list[str] = []
        self.reviews = TableReviews(session)
        self.talks = False  # Whether the prompt's line goes to the table.
        self.wants_result = False
        self.wants_figures = False  # Where the result has no room for them beside the ending.
        self.quits = False  # Whether leaving ends the program, instead of going to the title.
        self._on_result = on_result
        self._marks: SeatMarks | None = None
        self._last_press = 0.0

    @property
    def marks(self) -> SeatMarks:
        session = self.session
        names = session.seating.names
        marks = SeatMarks(self.app.palette, session.table.rules, names, session.home_seat)
        if marks != self._marks:
            self._marks = marks  # One that is kept keeps what it has worked out.
        assert self._marks
        return self._marks

    @property
    def recent_trips(self) -> tuple[Trip, ...]:
        table = self.session.table
        return recent_trips(self.cards_laid, table.me, len(table.seats))

    @property
    def caught(self) -> list[Dog]:
        """The dogs that were sent home since my last card."""
        table = self.session.table
        cards = since_my_card(self.cards_laid, table.me, len(table.seats))
        trips = (trip for card in cards if isinstance(card, Played) for trip in card.trips)
        return [catch.dog for trip in trips for catch in trip.caught]

    @property
    def shows_result(self) -> bool:
        return self.wants_result and self.session.table.stage is Stage.OVER

    @property
    def asks_to_leave(self) -> bool:
        question = self.session.question
        return question is not None and question.kind is QuestionKind.LEAVE

    def run(self, command: cmd.Command) -> None:
        self.note_press()
        self._on_result(self.session.run(command), "")

    def run_line(self, line: str) -> None:
        self.note_press()
        result = self.session.run_line(line)
        is_leaving = isinstance(result.effect, Exit) or self.asks_to_leave
        self.quits = is_leaving and not self.session.guide.leads_back
        self._on_result(result, line)

    def quit(self) -> None:
        self.quits = not self.session.guide.is_aside
        self.run(cmd.LeaveTable())

    def refresh(self) -> None:
        """Has the right screen shown, with the present state."""
        self._on_result(Result(), "")

    def note_press(self) -> bool:
        """Whether this Enter or click is so soon after the last that it may only repeat it."""
        before, self._last_press = self._last_press, time.monotonic()
        return self._last_press - before < REPEAT_SECONDS

    def add(self, lines: Sequence[TextLine]) -> None:
        dropped = max(0, len(self.lines) + len(lines) - _MOST_LINES)
        self.lines = [*self.lines, *lines][dropped:]
        self.old_lines = max(0, self.old_lines - dropped)

    def follow(self, update: SessionUpdate) -> list[Played | Folded]:
        """Keeps up with an event, but for its lines. Returns the cards laid just now."""
        event = update.event
        if update.new_game:
            # What was said while waiting for the deal may still want an answer.
            latest = self.lines[-_LINES_BEFORE_DEAL:]
            self.lines = [line for line in latest if line.tone is Tone.CHAT]
            self.old_lines, self.cards_laid, self.wants_result = 0, [], False
        if not isinstance(event, Update):
            return []
        laid = [each for each in event.events if isinstance(each, Played | Folded)]
        if event.catch_up:
            self.cards_laid = laid
            return []
        me = self.session.table.me
        if any(each.seat == me for each in laid):
            self.old_lines = len(self.lines)
        elif laid and self.cards_laid and self.cards_laid[-1].seat == me:
            self.old_lines += 1  # With the next card, my own becomes old news too.
        self.cards_laid = [*self.cards_laid[-_MOST_CARDS_LAID:], *laid]
        return laid

    def forget_what_is_private(self) -> None:
        self.lines, me = list(self.session.story), self.session.table.me
        mine = (at for at, line in enumerate(self.lines, 1) if line.in_a_line and line.seat == me)
        self.old_lines = max(mine, default=0)
        self.typed.clear()
        self.talks = False


def open_menu(
    sitting: Sitting,
    heading: str,
    rows: Callable[[], Sequence[MenuRow]],
    *,
    with_invitation: bool = False,
) -> None:
    session = sitting.session

    def intro() -> list[str]:
        invitation = session.invitation if with_invitation else None
        known = directions(session.catalog, invitation) if invitation else ()
        return [_command_unbroken(text) for text, is_vital in known if is_vital]

    def items() -> list[MenuItem]:
        back = MenuItem("back", session.catalog("screens.menu.back"), lambda: dialog.close())
        listed = [menu_item(sitting, row) for row in rows()]
        return [back, *listed] if with_invitation else [*listed, back]

    dialog = MenuDialog(heading, items, intro)
    sitting.app.push_screen(dialog)


class ReactionDialog(MenuDialog):
    """A number sends its reaction at once. Any other typing goes to the prompt underneath."""

    def __init__(self, sitting: Sitting) -> None:
        items = [menu_item(sitting, row) for row in reaction_rows(sitting.session)]
        self._by_key = {str(number): item for number, item in enumerate(items, 1)}
        numbered = [
            item._replace(label=f"{key}  {item.label}") for key, item in self._by_key.items()
        ]
        super().__init__(sitting.session.catalog("talk.react"), lambda: numbered)

    def type_text(self, text: str) -> bool:
        if (item := self._by_key.get(text)) and item.select:
            item.select()
            return True
        return self.type_underneath(f"!{text}")


def _command_unbroken(direction: str) -> str:
    """A command that would be wrapped gets a row of its own, so that it can be copied."""
    return direction.replace(": ", ":\n", 1) if width(direction) > TEXT_COLUMNS else direction


def menu_item(
    sitting: Sitting, row: MenuRow, select: Callable[[MenuRow], object] | None = None
) -> MenuItem:
    """Changing a value leaves a menu open. Unless `select` differs, any other row closes it."""

    def change(step: int) -> None:
        if command := row.next if step > 0 else row.previous:
            sitting.run(command)

    selectable = row.command or row.submenu or row.text_prompt
    return MenuItem(
        row.id,
        row.label,
        partial(select or partial(_select, sitting), row) if selectable else None,
        row.value,
        change if row.next or row.previous else None,
        row.about,
    )


def _select(sitting: Sitting, row: MenuRow) -> None:
    app = sitting.app
    if row.submenu:
        open_menu(sitting, row.label, lambda: row.submenu)
        return
    app.close_dialogs()
    if prompt := row.text_prompt:
        app.push_screen(
            InputDialog(
                prompt.question, lambda text: sitting.run(prompt.command(text)), prompt.initial
            )
        )
    elif row.command:
        sitting.run(row.command)
