"""The line mode as the front end of a flow."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from typing import TYPE_CHECKING, TypeVar

from dog_tui.flows.front_end import Flow, Menu, MenuChanges, Option, Pick
from dog_tui.history.ledger_text import LedgerPage, ledger_lines
from dog_tui.language.catalog import Catalog
from dog_tui.language.text_line import TextLine
from dog_tui.language.words import keywords
from dog_tui.plain.console import Console, EndOfInput
from dog_tui.plain.menu import agrees, ask_until, by_number, menu_word, numbered
from dog_tui.plain.pages import tell_game
from dog_tui.plain.review import review_kept_game
from dog_tui.plain.table import ExitReason, PlainTable
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import Exit
from dog_tui.settings.model import SettingsStore
from dog_tui.settings.themes import load_themes

if TYPE_CHECKING:
    from dog_net.storage.finished_games import FinishedGame
    from dog_tui.journey.adventure import Adventure, Call

T = TypeVar("T")

_BACK = Pick("back")


class LineMode:
    is_plain = True

    def __init__(self, console: Console) -> None:
        self._console = console
        self._has_failed = False
        self._just_typed_at: list[str] = []  # The ids of a menu that is still in view.

    @property
    def store(self) -> SettingsStore:
        return self._console.store

    @property
    def catalog(self) -> Catalog:
        return self._console.catalog

    @property
    def is_script(self) -> bool:
        return not self._console.interactive

    async def run(self, flow: Flow) -> int:
        """Returns 1 if the flow ended with a table lost in mid-game, or a failed review."""
        self._console.say(*self.store.problems)
        for problem in load_themes(self.store.theme_folder).problems:
            self._console.say(self.catalog("screens.theme_skipped", problem=problem))
        await flow(self)
        return int(self._has_failed)

    async def choose(self, menu: Menu, changes: MenuChanges | None = None) -> Pick | None:
        console, self._has_failed = self._console, False
        if not menu.options:
            console.say(*menu.problems, *menu.intro)
            return None
        listing = _Listing(console, menu)
        lines = listing.lines()[-1:] if listing.ids == self._just_typed_at else listing.lines()
        following = [asyncio.create_task(listing.follow(changes))] if changes else []
        try:
            choice = await ask_until(console, listing.read, *lines, again=listing.lines)
        finally:
            for task in following:
                task.cancel()
            await asyncio.gather(*following, return_exceptions=True)
        self._just_typed_at = listing.ids if choice.typed else []
        return None if choice is _BACK else choice

    async def ask(self, question: str, suggestion: str = "", *, secret: bool = False) -> str | None:
        if secret:
            self._console.say(question)
            return self._console.ask_secret(self.catalog("plain.join.password")) or None
        if suggestion:
            question = self.catalog("plain.suggestion", question=question, answer=suggestion)
        return await self._console.ask(question) or suggestion or None

    async def agrees(self, question: str, yes: str) -> bool:
        return await agrees(self._console, question)

    async def tell(self, *paragraphs: str, is_problem: bool = False) -> None:
        self._console.say(*paragraphs)

    def mention(self, text: str) -> None:
        if text:
            self._console.say(text)

    async def wait(self, text: str, work: Callable[[], Awaitable[T]]) -> T:
        return await work()

    async def read(self, heading: str, lines: Sequence[TextLine]) -> None:
        self._console.say(*(line.text for line in lines))

    async def sit(self, session: PlayerSession) -> Exit:
        table = PlainTable(self._console, session, self)
        try:
            reason = await table.run()
        finally:
            await table.leave()
        if reason is ExitReason.DONE:
            raise EndOfInput
        self._has_failed = reason is ExitReason.CUT_OFF
        return table.exit

    async def explore(self, adventure: Adventure) -> Call:
        from dog_tui.plain.journey import explore

        return await explore(self._console, adventure)

    async def replay(self, game: FinishedGame) -> None:
        tell_game(self._console, game)

    async def review(self, game: FinishedGame, seat: int) -> None:
        self._has_failed = not await review_kept_game(self._console, game, seat, self)

    async def ledger(self, page: LedgerPage, problems: Sequence[str]) -> None:
        self._console.say(*problems)
        for line in ledger_lines(page):
            self._console.say_exactly(line)


class _Listing:
    """A menu in numbered lines. An option keeps its number, since a line may be half typed."""

    def __init__(self, console: Console, menu: Menu) -> None:
        self._console, self._menu = console, menu
        self._listed: dict[str, Option] = {}
        self._take(menu)

    def lines(self) -> list[str]:
        menu = self._menu
        labels = [
            each.line or f"{each.label} {each.value}".strip() for each in self._listed.values()
        ]
        groups = [group.line for group in menu.groups]
        how = menu.how or self._console.catalog("plain.menu.how")
        return ["", *menu.problems, *menu.intro, *groups, *numbered(labels), how]

    def read(self, line: str) -> Pick | None:
        whole = keywords(self._console.catalog.language, "menu").whole
        menu, word = self._menu, whole(line)  # Of whole lines, since `back.local` is an address.
        if word in self.ids:
            return Pick(word)
        if word in ("back", "quit") and menu.back is not None:
            return _BACK
        if word == "help":
            return None
        first, _, rest = line.partition(" ")
        if (verb := whole(first) or "") in menu.verbs and rest:
            return (choice := self._option_in(rest)) and choice._replace(verb=verb)
        return self._option_in(line)

    async def follow(self, changes: MenuChanges) -> None:
        async with aclosing(changes):
            async for change in changes:
                if isinstance(change, Menu) and self._take(change):
                    self._console.say(*self.lines())
                    self._console.prompt()

    @property
    def ids(self) -> list[str]:
        return [*self._menu.words, *(option.id for option in self._menu.options)]

    def _take(self, menu: Menu) -> bool:
        """Whether it has new options."""
        self._menu, count = menu, len(self._listed)
        options = sorted(menu.options, key=lambda option: option.id != menu.number_one)
        self._listed |= {option.id: option for option in options if option.line != ""}
        return len(self._listed) > count

    def _option_in(self, line: str) -> Pick | None:
        numbered_id = by_number(line, list(self._listed))
        if line.isdecimal() and numbered_id:
            return Pick(numbered_id)
        if self._menu.read:
            return self._menu.read(line)
        if (word := menu_word(self._console, line)) in self.ids:
            return Pick(word)
        return Pick(numbered_id) if numbered_id and word is None else None
