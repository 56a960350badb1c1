"""What all screens share: the stack they are on, the player's settings, and background tasks."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Protocol

from dog_themes.loader import load_themes
from dog_tui.geometry.box import Box
from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import Launcher
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.widgets.palette import Depth, Palette
from dog_tui.widgets.sheet import Sheet


class Terminal(Protocol):
    @property
    def depth(self) -> Depth: ...

    @property
    def box(self) -> Box: ...

    def paint(self) -> None: ...

    def bell(self) -> None: ...

    def end(self, failure: Exception | None = None) -> None: ...


class Screen:
    is_home = False  # Whether leaving a table comes back here.

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @property
    def words(self) -> Catalog:
        return self.shell.words

    @property
    def window_title(self) -> str:
        return "Dog"

    def draw(self, sheet: Sheet) -> None:
        """Draws the whole screen from the present state. The canvas finds what changed."""

    def press(self, key: str) -> None:
        """A key that types nothing, by Textual's name for it."""

    def type(self, text: str) -> None:
        """A character, or a paste."""

    def scroll(self, pages: float) -> None:
        """Positive is downwards."""


class Shell:
    def __init__(self, terminal: Terminal, launcher: Launcher, store: SettingsStore) -> None:
        self.terminal, self.launcher, self.store = terminal, launcher, store
        self.shelf = load_themes(store.theme_folder)
        self.parting_words = ""  # Printed once the terminal is restored.
        self._stack: list[Screen] = []
        self._tasks: dict[asyncio.Task[None], Screen] = {}
        self._paint_is_due = False
        self.follow_settings()
        # Shown by the first screen that has room for them.
        self.problems = [
            *store.problems,
            *(self.words("screens.theme_skipped", problem=each) for each in self.shelf.problems),
        ]

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def top(self) -> Screen:
        return self._stack[-1] if self._stack else Screen(self)

    def change_settings(self, **fields: object) -> str | None:
        """Returns the worded reason if the change will not be remembered."""
        problem = self.store.change(**fields)
        self.follow_settings()
        return problem

    def take_problems(self) -> list[str]:
        problems, self.problems = self.problems, []
        return problems

    def push(self, screen: Screen) -> None:
        self._stack.append(screen)
        self.repaint()

    def pop(self, screen: Screen, instead: Screen | None = None) -> None:
        """Closes a screen, with those above it. Closing the last one ends the program."""
        while screen in self._stack:
            self._drop_top()
        if instead:
            self.push(instead)
        elif not self._stack:
            self.terminal.end()

    def arrive(self, screen: Screen) -> None:
        """Shows a screen in place of those that led to it."""
        self.parting_words = ""
        while self._stack and not self.top.is_home:
            self._drop_top()
        self.push(screen)

    def is_only(self, screen: Screen) -> bool:
        return self._stack == [screen]

    def spawn(self, owner: Screen, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs until it is done or its screen is closed. A failure ends the program."""
        task = asyncio.create_task(work)
        self._tasks[task] = owner
        task.add_done_callback(self._reap)
        return task

    def repaint(self) -> None:
        """Soon, and once however often it is asked."""
        if not self._paint_is_due:
            self._paint_is_due = True
            asyncio.get_running_loop().call_soon(self._paint)

    async def close(self) -> None:
        while self._stack:
            self._drop_top()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _drop_top(self) -> None:
        screen = self._stack.pop()
        for task, owner in self._tasks.items():
            if owner is screen and task is not asyncio.current_task():
                task.cancel()
        self.repaint()

    def _reap(self, task: asyncio.Task[None]) -> None:
        del self._tasks[task]
        if not task.cancelled() and isinstance(failure := task.exception(), Exception):
            self.terminal.end(failure)
        self.repaint()

    def _paint(self) -> None:
        self._paint_is_due = False
        try:
            if self._stack:
                self.terminal.paint()
        except Exception as failure:  # The event loop would only log it, and the screen freeze.
            self.terminal.end(failure)

    def follow_settings(self) -> None:
        settings = self.settings
        self.words = Catalog(settings.language, settings.ascii)
        self.palette = Palette(self.shelf.get(settings.theme), self.terminal.depth, settings.ascii)
