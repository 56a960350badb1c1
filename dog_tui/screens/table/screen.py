"""The screen for one stay at a table: hears the news, keeps the prompt, and picks the pane."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from dog_net.client import Client
from dog_net.codes import Happening, Stage
from dog_net.news import LinkState, News, Notice, Update
from dog_tui.geometry.box import Box
from dog_tui.launcher import Visit
from dog_tui.prompt.replies import ABANDON, Peek, Reply, Wish
from dog_tui.screens.pages import QUIT_KEYS, Question, hint
from dog_tui.screens.shell import Screen, Shell
from dog_tui.screens.table.game import GamePane
from dog_tui.screens.table.help import help_lines
from dog_tui.screens.table.lobby import LobbyPane
from dog_tui.screens.table.menu import TableMenu
from dog_tui.screens.table.pane import Pane
from dog_tui.screens.table.result import ResultPane
from dog_tui.screens.table.wishes import grant
from dog_tui.sitting import Sitting
from dog_tui.story.lines import Line, Tone
from dog_tui.tutorial import Coach
from dog_tui.widgets.footer import draw_footer
from dog_tui.widgets.line_editor import LineEditor
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.story import Story

_PANE_KEYS = ("left", "right", "up", "down", "enter", "backspace")
_REPEAT_SECONDS = 0.75  # A held key repeats sooner than this, even the first time.


class TableScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        client: Client,
        visit: Visit | None = None,
        coach: Coach | None = None,
        on_next: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(shell)
        self.visit = visit
        self.sitting = Sitting(client, shell.words, coach=coach, visit=visit)
        self.story = Story(Line(problem, Tone.PROBLEM) for problem in shell.take_problems())
        self.aside: Story | None = None
        self.editor = LineEditor()
        self.game, self.result = GamePane(self), ResultPane(self)
        self._lobby = LobbyPane(self)
        self._on_next = on_next
        self._result_shown = False
        self._abandon = False
        self._kept, self._kept_at = "", 0.0
        self._peeked: tuple[str, Peek] | None = None
        self._rung_for: tuple[int, int] | None = None
        self._one_line_at_a_time = asyncio.Lock()
        self.listening = shell.spawn(self, self._listen())

    @property
    def pane(self) -> Pane:
        if self.sitting.view is None:
            return self._lobby
        return self.result if self._result_shown else self.game

    @property
    def peek(self) -> Peek | None:
        text = self.editor.text
        if not text.strip():
            return None
        if self._peeked is None or self._peeked[0] != text:
            self._peeked = text, self.sitting.peek(text)
        return self._peeked[1]

    @property
    def window_title(self) -> str:
        marked = self._my_turn and self.shell.settings.bell
        return self.words("screens.game.window_title") if marked else super().window_title

    def draw(self, sheet: Sheet) -> None:
        words, peek, bottom = self.words, self.peek, sheet.box.height - 1
        self.sitting.words = words
        if self.sitting.coach:
            self.sitting.coach.words = words
        self.story.seats = len(self.sitting.table.seats)
        self.pane.draw(sheet)
        sheet.fill(sheet.box.row(bottom - 1))
        sheet.put(0, bottom - 1, ">", "bold accent")
        text, completion = self.editor.text, peek.completion if peek else ""
        ghost = completion[len(text) :] if text else f" {self._prompt_tip()}"
        self.editor.draw(sheet, Box(2, bottom - 1, sheet.box.width - 2), ghost)
        if peek:
            hints = [hint(words, "Enter", "send", "enter"), hint(words, "Esc", "clear", "escape")]
            hints += [hint(words, "Tab", "complete", "tab")] * bool(completion)
        elif self.aside:
            hints = [hint(words, "Esc", "close", "escape"), hint(words, "PgUp/PgDn", "scroll")]
        else:
            hints = [*self.pane.hints(), hint(words, "Esc", "menu", "escape")]
            hints.append(hint(words, "PgUp", "story", "pageup"))
        draw_footer(sheet, sheet.box.row(bottom), hints, hint(words, "?", "help", "f1"), self.press)

    def type(self, text: str) -> None:
        self.game.animation.stop()
        peek = self.peek
        if text == "?" and (peek is None or peek.draft):
            self.toggle_help()
        else:
            self.editor.insert(text if self.editor.text else text.lstrip())

    def press(self, key: str) -> None:
        self.game.animation.stop()
        peek = self.peek
        if key in QUIT_KEYS:
            self.ask_to_leave(for_good=True)
        elif key == "f1":
            self.toggle_help()
        elif key in ("pageup", "pagedown"):
            self.scroll(1 if key == "pagedown" else -1)
        elif key == "escape":
            self._escape()
        elif peek and key == "tab":
            self.editor.set(peek.completion or self.editor.text)
        elif peek and key == "enter" and not self._points_past_the_text:
            self._submit()
        elif self.editor.text and self.editor.edit(key):
            pass
        elif self._board_is_covered and key in ("up", "down"):
            self.scroll(0.5 if key == "down" else -0.5)
        elif self._board_is_covered:
            self.aside = None  # Enter must not play what cannot be seen.
        elif key in _PANE_KEYS:
            self.pane.press(key)

    def scroll(self, pages: float) -> None:
        if not self.aside and not self.pane.shows_story:
            self.aside = self.story
        else:
            (self.aside or self.story).scroll(pages)

    def enter(self, text: str) -> None:
        async def answer() -> None:
            async with self._one_line_at_a_time:
                self.aside = None
                self.story.show_newest()
                reply = await self.sitting.enter(text)
                if reply.keep and not self.editor.text:
                    self.editor.set(text)
                    self._kept, self._kept_at = text, time.monotonic()
                echo = [Line(f"> {text}", Tone.TYPED)] if reply.lines else []
                self.follow(reply._replace(lines=[*echo, *reply.lines]))

        self.shell.spawn(self, answer())

    def follow(self, reply: Reply) -> None:
        self._peeked = None
        self.story.add(reply.lines, from_their_start=bool(reply.lines))
        asks_back = self.sitting.offer or (self.sitting.draft and self.sitting.draft.card)
        if not reply.lines:
            self.story.show_newest()
        elif not self.pane.shows_story and not asks_back:
            self.aside = self.story
        if reply.wish is Wish.NEXT and self._on_next:
            self._on_next()
        elif reply.wish is Wish.QUIT:
            self._abandon = reply.argument == ABANDON
            self.shell.terminal.end()
        elif reply.wish:
            self.story.add(grant(self, reply.wish, reply.argument))

    def clear_prompt(self) -> None:
        self.editor.set("")

    def toggle_help(self) -> None:
        showing = self.aside is not None and self.aside is not self.story
        self.aside = None if showing else Story(help_lines(self.sitting), from_top=True)

    def show_result(self, shown: bool) -> None:
        self._result_shown = shown

    def ask_to_leave(self, for_good: bool = False) -> None:
        def leave(abandon: bool) -> None:
            self._abandon = abandon
            if for_good:
                self.shell.terminal.end()
            else:
                self.shell.pop(self)

        if self.sitting.link.state is LinkState.CLOSED:
            return leave(False)
        playing = self.sitting.table.stage is Stage.PLAYING and self.sitting.table.me is not None
        ends_table = bool(self.visit and self.visit.ends_table)
        ways = {"save": False, "abandon": True} if playing and ends_table else {"leave": False}
        case = ("host" if ends_table else "guest") if playing and self.visit else "idle"
        if case == "idle" and self.visit and self.visit.invitation:
            case = "closing"
        answers = {self.words(f"screens.leave.{way}"): partial(leave, ways[way]) for way in ways}
        question, stay = self.words(f"screens.leave.{case}"), self.words("screens.leave.stay")
        return self.shell.push(Question(self.shell, question, stay, answers))

    @property
    def _my_turn(self) -> bool:
        view = self.sitting.view
        return view is not None and view.seat in view.waiting_for

    @property
    def _board_is_covered(self) -> bool:
        return self.aside is self.story or (self.aside is not None and not self.pane.shows_story)

    @property
    def _points_past_the_text(self) -> bool:
        """Whether the arrows have picked an answer to what the typed words left open."""
        return self.pane is self.game and self.game.cursor.index is not None

    def _prompt_tip(self) -> str:
        return self.words(f"screens.tip.{'game' if self.pane is self.game else 'chat'}")

    def _submit(self) -> None:
        """A move typed out of turn waits in the prompt, and only a fresh Enter plays it."""
        now = time.monotonic()
        if self._kept == self.editor.text and now - self._kept_at < _REPEAT_SECONDS:
            self._kept_at = now
            return
        self.enter(self.editor.text)
        self.clear_prompt()

    def _escape(self) -> None:
        if self.aside:
            self.aside = None
        elif self.editor.text:
            self.clear_prompt()
        else:
            self.shell.push(TableMenu(self))

    async def _listen(self) -> None:
        try:
            async for news in self.sitting.client:
                self._hear(news)
                self.shell.repaint()
            await asyncio.Future()  # The table is gone, but its last state stays to be read.
        finally:
            self.game.animation.stop()
            self.sitting.close()
            if self.visit:
                await self.visit.close(abandon=self._abandon)

    def _hear(self, news: News) -> None:
        self._peeked = None
        lines = self.sitting.hear(news)
        table, view = self.sitting.table, self.sitting.view
        rings = isinstance(news, Notice) and news.what is Happening.NUDGED and news.seat == table.me
        if isinstance(news, Update):
            self.game.hear(news)
            self._result_shown &= table.stage is Stage.OVER
        if view and self._my_turn and self._rung_for != (table.game, view.decision):
            self._rung_for, rings = (table.game, view.decision), True
            self.story.show_newest()
        self.story.add(lines, any(line.tone in (Tone.ENDING, Tone.COACH) for line in lines))
        if rings and self.shell.settings.bell:
            self.shell.terminal.bell()
