"""The finished games, a page at a time, to replay or to review."""

import asyncio
from functools import partial
from pathlib import Path

from dog_net.storage.finished_games import KeptGame
from dog_tui.flows import stored_games
from dog_tui.flows.front_end import FrontEnd, Menu, MenuChanges, Option
from dog_tui.language.catalog import Catalog
from dog_tui.learning.review.seat_choice import usual_seat
from dog_tui.session.table_handle import LaunchError
from dog_tui.story.words.summaries import game_summary, when, winners_of

_ON_A_SCREEN, _IN_LINES = 100, 20  # Games on a page.
_TURNS = {"newer": -1, "older": 1}


async def choose_game(front: FrontEnd, *, to_review: bool = False) -> None:
    catalog, pages, cursor = front.catalog, _Pages(front), ""
    # Thousands of files take a second to read, so a screen begins with those written last.
    if not await pages.fetch(None if front.is_plain else _ON_A_SCREEN + 1):
        return
    while choice := await front.choose(pages.menu(cursor), pages.completed(cursor)):
        if choice.id in _TURNS:
            cursor = ""
            if pages.is_whole or await pages.fetch(None):
                pages.turn(_TURNS[choice.id])
            continue
        cursor = choice.id
        try:
            game = stored_games.load_game(catalog, Path(choice.id))
        except LaunchError as error:
            pages.problems = [str(error)]
            continue
        if to_review or choice.verb == "review":
            await front.review(game, usual_seat(game))
        else:
            await front.replay(game)
        if front.is_plain:  # The list would push the story out of sight.
            return


class _Pages:
    def __init__(self, front: FrontEnd) -> None:
        self._front = front
        self._games: list[KeptGame] = []
        self._first, self._size = 0, _IN_LINES if front.is_plain else _ON_A_SCREEN
        self.problems: list[str] = []
        self.is_whole = False

    async def fetch(self, latest: int | None) -> bool:
        """False if the player would not wait."""
        text = self._front.catalog("screens.replay.loading")
        return bool(await self._front.wait(text, partial(self._read, latest)))

    async def completed(self, cursor: str) -> MenuChanges:
        if not self.is_whole:
            await self._read(None)
            yield self.menu(cursor)

    def turn(self, step: int) -> None:
        if self._first + step * self._size < len(self._games):
            self._first += step * self._size
        self.problems = []

    def menu(self, cursor: str) -> Menu:
        catalog, end = self._front.catalog, self._first + self._size
        turns = ["older"] * (end < len(self._games)) + ["newer"] * (self._first > 0)
        options = [_option(catalog, kept) for kept in self._games[self._first : end]]
        options += [Option(turn, catalog(f"screens.replay.{turn}")) for turn in turns]
        return Menu(
            catalog("screens.title.replay"),
            options,
            [] if options else [catalog("launch.no_finished_game")],
            self.problems,
            cursor or (options[0].id if options else ""),
            verbs=["review"],
            how=catalog("plain.saved_games.games"),
        )

    async def _read(self, latest: int | None) -> bool:
        self._games, self.problems = await asyncio.to_thread(
            stored_games.finished_games, self._front.catalog, latest
        )
        self.is_whole = latest is None
        return True


def _option(catalog: Catalog, kept: KeptGame) -> Option:
    ended, summary = when(kept.ended), game_summary(catalog, kept)
    won = catalog("screens.replay.won", names=winners_of(catalog, kept))
    return Option(str(kept.path), f"{ended}  {won}", summary, line=f"{ended}: {summary}")
