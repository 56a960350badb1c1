"""My unfinished games and the tables that keep a seat for me, to continue or delete."""

from functools import partial

from dog_net.client.seat_tokens import RememberedTable
from dog_net.storage.saved_games import SavedGame
from dog_tui.flows import stored_games
from dog_tui.flows.front_end import FrontEnd, Menu, Option
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.tables import Door, play_at
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import LaunchError, TableHandle
from dog_tui.story.words.summaries import guest_table_summary, save_kind, save_summary, when

Unfinished = SavedGame | RememberedTable


async def choose_save(front: FrontEnd, launcher: Launcher) -> None:
    catalog, cursor = front.catalog, ""
    while True:
        saves, problems = stored_games.saved_games(catalog)
        # The saves come first, so that they have the numbers that `dog-tui saves` gives them.
        games: dict[str, Unfinished] = {str(save.path): save for save in saves}
        games |= {table.id: table for table in stored_games.guest_tables()}
        choice = await front.choose(_menu(catalog, games, problems, cursor))
        if choice is None:
            return None
        game, cursor = games[choice.id], choice.id
        try:
            if choice.verb == "delete":
                await _delete(front, game)
                continue
            handle = await _open(front, launcher, game)
        except LaunchError as error:
            if front.is_script:
                raise
            await front.tell(str(error), is_problem=True)
            continue
        if handle:
            return await play_at(front, handle)


def _menu(catalog: Catalog, games: dict[str, Unfinished], problems: list[str], cursor: str) -> Menu:
    def last_played(key: str) -> float:
        game = games[key]
        return (game.saved if isinstance(game, SavedGame) else game.last_seen).timestamp()

    return Menu(
        catalog("screens.title.resume"),
        [_option(catalog, key, game) for key, game in games.items()],
        [] if games else [catalog("launch.no_save")],
        problems,
        cursor or max(games, key=last_played, default=""),
        verbs=["delete"],
        how=catalog("plain.saved_games.saves"),
    )


def _option(catalog: Catalog, key: str, game: Unfinished) -> Option:
    if isinstance(game, SavedGame):
        about = catalog(f"screens.saves.{save_kind(game)}", round=game.round)
        line = f"{when(game.saved)}, {save_summary(catalog, game)}"
        return Option(key, f"{when(game.saved)}  {', '.join(game.names)}", about, line=line)
    summary = guest_table_summary(catalog, game)
    line = f"{when(game.last_seen)}, {summary}"
    return Option(key, summary, catalog("screens.saves.guest"), line=line)


async def _open(front: FrontEnd, launcher: Launcher, game: Unfinished) -> TableHandle | None:
    if isinstance(game, SavedGame):
        text = front.catalog("screens.connecting.opening")
        return await front.wait(text, partial(launcher.resume, game))
    return await Door(front).enter(partial(launcher.rejoin, game))


async def _delete(front: FrontEnd, game: Unfinished) -> None:
    catalog = front.catalog
    question = catalog("screens.saves.really_delete", game=_option(catalog, "", game).label)
    if await front.agrees(question, catalog("screens.saves.delete")):
        if isinstance(game, SavedGame):
            stored_games.delete_save(catalog, game)
        else:
            stored_games.forget_guest_table(game)
        front.mention(catalog("launch.saves.deleted", names=catalog.listing(list(game.names))))
