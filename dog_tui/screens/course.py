"""Leads through the tutorial's chapters, each at a table of its own, and then offers a game."""

import asyncio
from collections.abc import Callable

from dog_tui.screens.pages import MenuPage
from dog_tui.screens.shell import Shell
from dog_tui.screens.table.screen import TableScreen
from dog_tui.tutorial import Tutorial
from dog_tui.widgets.menu import Item
from dog_tui.widgets.sheet import Span


class Course(MenuPage):
    def __init__(self, shell: Shell, play_for_real: Callable[[], None]) -> None:
        super().__init__(shell)
        self._tutorial = Tutorial(shell.words, shell.settings.name, pace=shell.settings.pace)
        self._play_for_real = play_for_real
        self._passed = False
        shell.spawn(self, self._lead())

    def heading(self) -> str:
        return self.words("screens.title.learn")

    def intro(self) -> list[Span]:
        return [(line.text, "coach") for line in self._tutorial.farewell() if self._passed]

    def items(self) -> list[Item]:
        play = Item("play", self.words("screens.course.play"), self._play_for_real)
        return [play, self.back_item("course.not_now")] if self._passed else []

    async def _lead(self) -> None:
        try:
            while await self._chapter():
                if not self._tutorial.advance():
                    self._passed = True
                    return
            self.close()
        finally:
            await self._tutorial.close()

    async def _chapter(self) -> bool:
        """Whether the learner goes on, rather than leaving."""
        client = await self._tutorial.open()
        going_on = asyncio.Event()

        def go_on() -> None:
            going_on.set()
            self.shell.pop(screen)

        screen = TableScreen(self.shell, client, coach=self._tutorial.coach, on_next=go_on)
        self.shell.push(screen)
        await asyncio.wait([screen.listening])
        return going_on.is_set()
