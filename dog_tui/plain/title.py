"""The title menu, and what each of its entries starts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dog_engine.variant import Rules
from dog_net.storage.saved_games import SavedGame
from dog_tui.flows.api import Launcher, StartMode, StartRequest
from dog_tui.flows.options import names_in
from dog_tui.learning.review.seat_choice import usual_seat
from dog_tui.plain.console import Console
from dog_tui.plain.join import JoinMenu
from dog_tui.plain.menu import ask_until, by_number, menu_word, numbered
from dog_tui.plain.pages import tell_game, tell_ledger
from dog_tui.plain.review import review_kept_game
from dog_tui.plain.saved_games import choose_game, choose_save
from dog_tui.plain.settings import ask_name, edit_settings
from dog_tui.plain.table import ExitReason, PlainTable
from dog_tui.plain.tutorial import learn
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.table_handle import LaunchError, TableHandle
from dog_tui.settings.themes import load_themes
from dog_tui.story.words.rulebook import rule_book

if TYPE_CHECKING:
    from dog_net.storage.finished_games import FinishedGame

# The menu's keys, each with the start mode that the launcher must offer for it.
_ENTRIES = {
    "solo": StartMode.SOLO,
    "custom": StartMode.SOLO,
    "host": StartMode.HOST,
    "join": StartMode.JOIN,
    "resume": StartMode.RESUME,
    "learn": StartMode.LEARN,
    "replay": StartMode.REPLAY,
    "rules": StartMode.TITLE,
    "settings": StartMode.TITLE,
    "together": StartMode.SOLO,
    "ledger": StartMode.LEDGER,
    "practice": StartMode.PRACTICE,
    "quit": StartMode.TITLE,
}
_TAKES_A_SEAT = ("solo", "custom", "together", "host", "join", "watch")


class Title:
    def __init__(self, launcher: Launcher, console: Console) -> None:
        self._launcher, self._console = launcher, console
        self._join_menu = JoinMenu(launcher, console)
        self._exit_reason = ExitReason.LEFT

    async def open(self, start: StartRequest) -> int:
        """Returns the exit status: 1 if the table was lost in mid-game, or a review failed."""
        launcher, console = self._launcher, self._console
        console.say(*console.store.problems)
        for problem in load_themes(console.store.theme_folder).problems:
            console.say(console.catalog("screens.theme_skipped", problem=problem))
        match start.mode:
            case StartMode.TITLE:
                await self._menu()
                return 0
            case StartMode.SOLO:
                await self._play_at(await launcher.solo())
            case StartMode.HOST:
                await self._play_at(await launcher.host())
            case StartMode.RESUME:
                await self._play_at(await launcher.resume())
            case StartMode.JOIN:
                await self._play_at(await self._join_menu.join_at_once(start.address, start.watch))
            case StartMode.LEARN:
                await self._learn()
            case StartMode.PRACTICE:
                await self._take("practice")
            case StartMode.REPLAY:
                await self._replay(start.game)
            case StartMode.REVIEW if start.game:
                return int(not await review_kept_game(console, start.game, start.seat))
        return int(self._exit_reason is ExitReason.CUT_OFF)

    async def _menu(self) -> None:
        console, store = self._console, self._console.store
        keys = [key for key, mode in _ENTRIES.items() if mode in self._launcher.offers]
        console.say(console.catalog("plain.title.motto"))
        if not store.settings.tutorial_offered:
            console.say(console.catalog("plain.title.newcomer"))
            store.change(tutorial_offered=True)

        def entry(line: str) -> str | None:
            key = by_number(line, keys) if line.isdecimal() else menu_word(console, line)
            return key if key in keys or key in ("watch", "review") else None

        while self._exit_reason is not ExitReason.DONE:
            labels = numbered([console.catalog(f"plain.title.{key}") for key in keys])
            key = await ask_until(console, entry, "", console.catalog("plain.title.ask"), *labels)
            if key == "quit":
                return
            try:
                await self._take(key)
            except LaunchError as error:
                console.say(str(error))

    async def _take(self, key: str) -> None:
        launcher, console = self._launcher, self._console
        if key in _TAKES_A_SEAT and console.interactive and console.store.needs_name:
            await ask_name(console)
        match key:
            case "together":
                if names := names_in(await console.ask(console.catalog("session.ask_companions"))):
                    await self._play_at(await launcher.solo(lobby=True, companions=names))
            case "solo" | "custom":
                await self._play_at(await launcher.solo(lobby=key == "custom"))
            case "host":
                await self._play_at(await launcher.host())
            case "join" | "watch":
                await self._play_at(await self._join_menu.browse(watch=key == "watch"))
            case "resume":
                await self._continue()
            case "learn":
                await self._learn()
            case "practice":
                from dog_tui.plain.practice import practise  # A game need not wait for it.

                await practise(console, launcher)
            case "replay":
                await self._replay(None)
            case "review":
                if game := await choose_game(launcher, console):
                    await review_kept_game(console, game, usual_seat(game))
            case "ledger":
                await tell_ledger(console, launcher)
            case "rules":
                console.say(*rule_book(console.catalog, Rules()))
            case "settings":
                await edit_settings(console)

    async def _continue(self) -> None:
        chosen = await choose_save(self._launcher, self._console)
        if isinstance(chosen, SavedGame):
            await self._play_at(await self._launcher.resume(chosen))
        elif chosen:
            await self._play_at(await self._join_menu.rejoin(chosen))

    async def _learn(self) -> None:
        if await learn(self._console):
            await self._play_at(await self._launcher.solo())

    async def _replay(self, game: FinishedGame | None) -> None:
        if game := game or await choose_game(self._launcher, self._console):
            tell_game(self._console, game)

    async def _play_at(self, handle: TableHandle | None) -> None:
        if handle is None:
            return
        session = PlayerSession(handle.client, self._console.store, handle=handle, numbered=True)
        table = PlainTable(self._console, session, self._launcher)
        try:
            self._exit_reason = await table.run()
        finally:
            chosen = table.exit
            table.say_goodbye(await handle.close(abandon=chosen.abandon, hand_on=chosen.hand_on))
