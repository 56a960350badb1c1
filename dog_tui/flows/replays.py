"""The finished games, a page at a time, to replay or to review."""

import asyncio
from functools import partial

from dog_net.storage.finished_games import KeptGame
from dog_tui.flows import stored_games
from dog_tui.flows.front_end import FrontEnd, Menu, Option
from dog_tui.language.catalog import Catalog
from dog_tui.learning.review.seat_choice import usual_seat
from dog_tui.session.table_handle import LaunchError
from dog_tui.story.words.saved_games import game_summary, when, winners_of

_ON_A_SCREEN, _IN_LINES = 100, 20  # Games on a page.
_TURNS = {"newer": -1, "older": 1}


async def choose_game(front: FrontEnd, *, to_review: bool = False) -> None:
    catalog = front.catalog
    listing = partial(asyncio.to_thread, stored_games.finished_games, catalog)
    if (found := await front.wait(catalog("screens.replay.loading"), listing)) is None:
        return
    games, problems = found
    first, size, cursor = 0, _IN_LINES if front.is_plain else _ON_A_SCREEN, ""
    while True:
        page = {str(kept.path): kept for kept in games[first : first + size]}
        turns = ["older"] * (first + size < len(games)) + ["newer"] * (first > 0)
        choice = await front.choose(_menu(catalog, page, turns, problems, cursor))
        if choice is None:
            return
        if choice.id in _TURNS:
            first += size * _TURNS[choice.id]
            cursor, problems = str(games[first].path), []
            continue
        cursor = choice.id
        try:
            game = stored_games.load_game(catalog, page[choice.id].path)
        except LaunchError as error:
            problems = [str(error)]
            continue
        if to_review or choice.verb == "review":
            await front.review(game, usual_seat(game))
        else:
            await front.replay(game)
        if front.is_plain:  # The list would push the story out of sight.
            return


def _menu(
    catalog: Catalog, page: dict[str, KeptGame], turns: list[str], problems: list[str], cursor: str
) -> Menu:
    options = [_option(catalog, key, kept) for key, kept in page.items()]
    options += [Option(turn, catalog(f"screens.replay.{turn}")) for turn in turns]
    return Menu(
        catalog("screens.title.replay"),
        options,
        [] if page else [catalog("launch.no_finished_game")],
        problems,
        cursor,
        verbs=["review"],
        how=catalog("plain.saved_games.games"),
    )


def _option(catalog: Catalog, key: str, kept: KeptGame) -> Option:
    ended, summary = when(kept.ended), game_summary(catalog, kept)
    won = catalog("screens.replay.won", names=winners_of(catalog, kept))
    return Option(key, f"{ended}  {won}", summary, line=f"{ended}: {summary}")
