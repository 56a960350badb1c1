"""The screen for one stay at a table: hears the news, and gives each key to its pane or prompt."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dog_net.client import Client
from dog_net.client.events import ClientEvent, Update
from dog_net.protocol.codes import Permission, Stage
from dog_tui.commands.types import Page
from dog_tui.geometry.box import Box
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.launch.api import TableHandle
from dog_tui.launch.invitation_text import directions
from dog_tui.screens.pages import QUIT_KEYS, hint
from dog_tui.screens.shell import Screen, Shell
from dog_tui.screens.table.game import GamePane
from dog_tui.screens.table.leaving import ask_to_leave
from dog_tui.screens.table.lobby import LobbyPane
from dog_tui.screens.table.menu import TableMenu
from dog_tui.screens.table.pane import Pane
from dog_tui.screens.table.prompt import Prompt
from dog_tui.screens.table.reader import Reader
from dog_tui.screens.table.result import ResultPane
from dog_tui.screens.table.wishes import grant
from dog_tui.session.leaving import goodbye
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import Exit, NextChapter, Open, Result, SettingsChanged
from dog_tui.tutorial import Coach
from dog_tui.widgets.footer import Hint, draw_footer
from dog_tui.widgets.sheet import Sheet

_PANE_KEYS = ("left", "right", "up", "down", "enter", "backspace")


class TableScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        client: Client,
        visit: TableHandle | None = None,
        coach: Coach | None = None,
        on_next: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(shell)
        self.visit = visit
        self.session = PlayerSession(client, shell.store, coach=coach, handle=visit)
        self.prompt, self.reader = Prompt(self.session), Reader()
        self.game, self._result, self._lobby = GamePane(self), ResultPane(self), LobbyPane(self)
        self.result_is_shown = False
        self._on_next = on_next
        self._abandon = False
        self._rung_for: tuple[int, int] | None = None
        self._one_line_at_a_time = asyncio.Lock()
        self.listening = shell.spawn(self, self._listen())

    @property
    def pane(self) -> Pane:
        if self.session.view is None:
            return self._lobby
        return self._result if self.result_is_shown else self.game

    @property
    def window_title(self) -> str:
        marked = self._my_turn and self.shell.settings.bell
        return self.words("screens.game.window_title") if marked else super().window_title

    def draw(self, sheet: Sheet) -> None:
        words, reader, (*_, width, height) = self.words, self.reader, sheet.box
        reader.story.seats = len(self.session.table.seats)
        reader.has_panel = self.pane.has_panel(sheet.box)
        self.pane.draw(sheet)
        if reader.covers_screen:
            sheet.fill(page := Box(0, 1, width, height - 3))
            sheet.on_click(page, reader.close)
            reader.shown.draw(sheet, page, words("screens.more"))
        tip = words(f"screens.tip.{'game' if self.pane is self.game else 'chat'}")
        self.prompt.draw(sheet, sheet.box.row(height - 2), tip)
        help_hint = hint(words, "?", "help", "f1")
        draw_footer(sheet, sheet.box.row(height - 1), self._hints(), help_hint, self.press)

    def type(self, text: str) -> None:
        self.game.animation.stop()
        peek = self.prompt.peek
        if text == "?" and (peek is None or peek.draft):
            grant(self, Page.HELP)
        else:
            self.prompt.type(text)

    def press(self, key: str) -> None:
        self.game.animation.stop()
        # The arrows may have picked an answer to what the typed words left open.
        answered = self.pane is self.game and self.game.cursor.index is not None
        if key in QUIT_KEYS:
            ask_to_leave(self, partial(self._leave, for_good=True))
        elif key == "f1":
            grant(self, Page.HELP)
        elif key in ("pageup", "pagedown"):
            self.scroll(1 if key == "pagedown" else -1)
        elif key == "escape":
            self._escape()
        elif key == "enter" and self.prompt.peek and not answered:
            if line := self.prompt.submit():
                self.enter(line)
        elif not self.prompt.edit(key) and key in _PANE_KEYS:
            self._steer(key)

    def scroll(self, pages: float) -> None:
        self.reader.scroll(pages)

    def enter(self, text: str) -> None:
        async def answer() -> None:
            async with self._one_line_at_a_time:
                self.reader.close()
                reply = await self.session.submit(text)
                if reply.keep_line:
                    self.prompt.keep(text)
                echo = [TextLine(f"> {text}", Tone.TYPED)] if reply.lines else []
                self.follow(replace(reply, lines=[*echo, *reply.lines]))

        self.shell.spawn(self, answer())

    def follow(self, reply: Result) -> None:
        self.prompt.reconsider()
        self.reader.story.show_newest()
        self.reader.tell(reply.lines, must_be_read=True)
        match reply.effect:
            case NextChapter() if self._on_next:
                self._on_next()
            case Exit(abandon):
                self._leave(abandon, for_good=True)
            case SettingsChanged():
                self.shell.follow_settings()
            case Open(page):
                self.reader.tell(grant(self, page), must_be_read=True)

    def ask_to_leave(self) -> None:
        ask_to_leave(self, self._leave)

    @property
    def _my_turn(self) -> bool:
        view, bot_plays = self.session.view, Permission.TAKE_BACK in self.session.table.may
        return view is not None and view.seat in view.waiting_for and not bot_plays

    def _hints(self) -> list[Hint]:
        words, peek = self.words, self.prompt.peek
        if peek:
            hints = [hint(words, "Enter", "send", "enter"), hint(words, "Esc", "clear", "escape")]
            return hints + [hint(words, "Tab", "complete", "tab")] * bool(peek.completion)
        if self.reader.covers_screen:
            return [hint(words, "Enter", "go_on", "enter"), hint(words, "↑↓", "scroll")]
        if self.reader.is_open:
            return [hint(words, "Esc", "close", "escape"), hint(words, "PgUp/PgDn", "scroll")]
        menu, story = hint(words, "Esc", "menu", "escape"), hint(words, "PgUp", "story", "pageup")
        return [*self.pane.hints(), menu, story]

    def _steer(self, key: str) -> None:
        """A page that covers the board has first call on a key; then comes the pane."""
        reader = self.reader
        lesson_goes_on = self.session.coach and self.session.coach.done
        if key == "enter" and reader.shown.has_more and (reader.covers_screen or lesson_goes_on):
            reader.scroll(1)
        elif not reader.covers_screen:
            self.pane.press(key)
        elif key in ("up", "down"):
            reader.scroll(0.5 if key == "down" else -0.5)
        else:
            reader.close()  # And no more than that: Enter must not play what cannot be seen.

    def _escape(self) -> None:
        if self.reader.is_open:
            self.reader.close()
        elif self.prompt.text:
            self.prompt.clear()
        else:
            self.shell.push(TableMenu(self))

    def _leave(self, abandon: bool, for_good: bool = False) -> None:
        self._abandon = abandon
        if for_good:
            self.shell.terminal.end()
        else:
            self.shell.pop(self)

    async def _listen(self) -> None:
        try:
            async for news in self.session.client:
                self._hear(news)
                self.shell.repaint()
            await asyncio.Future()  # The table is gone, but its last state stays to be read.
        finally:
            self.game.animation.stop()
            self.session.close()
            if self.visit and (saved := await self.visit.close(abandon=self._abandon)):
                self.shell.parting_words = goodbye(self.words, self.visit, saved)

    def _hear(self, news: ClientEvent) -> None:
        game_before = self.session.table.game
        update = self.session.handle(news)
        lines = list(update.lines)
        lines += [TextLine(problem, Tone.PROBLEM) for problem in self.shell.take_problems()]
        table, view = self.session.table, self.session.view
        self.prompt.reconsider()
        if table.game != game_before:
            self.reader.begin_anew()
        if isinstance(news, Update):
            if news.catch_up and view and self.visit and (invitation := self.visit.invitation):
                # A host who goes on with a saved game does not pass through the lobby.
                lines += [
                    TextLine(text, Tone.TABLE) for text, _ in directions(self.words, invitation)
                ]
            self.game.hear(news, lines)
            self.result_is_shown &= table.stage is Stage.OVER
        if view and self._my_turn and self._rung_for != (table.game, view.decision):
            self._rung_for = (table.game, view.decision)
            if not self.session.coach:
                self.reader.story.show_newest()
        self.reader.has_panel = self.pane.has_panel(self.shell.terminal.box)
        self.reader.tell(lines, any(line.tone in (Tone.ENDING, Tone.COACH) for line in lines))
        if update.bell:
            self.shell.terminal.bell()
