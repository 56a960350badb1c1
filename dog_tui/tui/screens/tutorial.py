"""Leads through the tutorial's chapters, each at a table of its own, and then offers a game."""

from textual import work

from dog_tui.learning.tutorial import Tutorial
from dog_tui.session.player_session import PlayerSession
from dog_tui.tui.screens.connecting import ConnectingScreen
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.screens.table.controller import TableController
from dog_tui.tui.widgets.menu import MenuItem


class TutorialScreen(MenuScreen):
    is_home = True

    def __init__(self) -> None:
        super().__init__()
        settings = self.app.settings
        self._tutorial = Tutorial(self.catalog, settings.name, pace=settings.pace)
        self._is_passed = False

    def on_mount(self) -> None:
        if not self.app.settings.tutorial_offered:
            self.app.store.change(tutorial_offered=True)
        self._open_chapter()

    async def on_unmount(self) -> None:
        await self._tutorial.close()

    def heading(self) -> str:
        return self.catalog("screens.title.learn")

    def intro(self) -> list[str]:
        return (
            ["\n\n".join(line.text for line in self._tutorial.farewell())]
            if self._is_passed
            else [self._tutorial.coach.title]
        )

    def items(self) -> list[MenuItem]:
        play = MenuItem("play", self.catalog("screens.tutorial.play"), self._play_for_real)
        return [play, self.back_item("tutorial.not_now")] if self._is_passed else []

    @work
    async def _open_chapter(self) -> None:
        client = await self._tutorial.open()
        session = PlayerSession(client, self.app.store, coach=self._tutorial.coach)
        TableController(self.app, session, self._chapter_left).open()

    def _chapter_left(self, goes_on: bool) -> None:
        if not goes_on:
            self.close()
        elif self._tutorial.advance():
            self._open_chapter()
        else:
            self._is_passed = True
            self.show()

    def _play_for_real(self) -> None:
        self.app.close_screen(self, ConnectingScreen(self.app.launcher.solo))
