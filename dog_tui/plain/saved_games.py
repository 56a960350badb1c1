"""Choosing among saved and finished games."""

from dog_net.client.seat_tokens import RememberedTable
from dog_net.storage.finished_games import FinishedGame
from dog_net.storage.saved_games import SavedGame
from dog_tui.flows.api import Launcher
from dog_tui.plain.console import Console
from dog_tui.plain.menu import agrees, ask_until, by_number, means_back, menu_word, numbered
from dog_tui.story.words.saved_games import game_summary, guest_table_summary, save_summary, when

_LATEST = 20


async def choose_save(launcher: Launcher, console: Console) -> SavedGame | RememberedTable | None:
    """One of my own games, or a table at which I was a guest. Deletes them too, if asked to."""
    catalog = console.catalog
    while True:
        (saves, problems), tables = launcher.saves(), launcher.guest_tables()
        console.say(*problems)
        if not saves and not tables:
            console.say(catalog("launch.no_save"))
            return None
        labels = [f"{when(save.saved)}, {save_summary(catalog, save)}" for save in saves]
        labels += [f"{when(t.last_seen)}, {guest_table_summary(catalog, t)}" for t in tables]
        line = await _ask_which(console, labels, "saves")
        games: list[SavedGame | RememberedTable] = [*saves, *tables]
        chosen = by_number(line, games)
        if chosen is None or menu_word(console, line) != "delete":
            return chosen
        names = catalog.listing(list(chosen.names))
        if await agrees(console, catalog("plain.saved_games.delete", names=names)):
            if isinstance(chosen, SavedGame):
                launcher.delete_save(chosen)
            else:
                launcher.forget_table(chosen)
            console.say(catalog("launch.saves.deleted", names=names))


async def choose_game(launcher: Launcher, console: Console) -> FinishedGame | None:
    catalog = console.catalog
    games, problems = launcher.finished_games()
    console.say(*problems)
    if not games:
        console.say(catalog("launch.no_finished_game"))
        return None
    labels = [f"{when(game.ended)}: {game_summary(catalog, game)}" for _, game in games[:_LATEST]]
    line = await _ask_which(console, labels, "games")
    kept = by_number(line, games)
    return launcher.load_game(kept) if kept else None


async def _ask_which(console: Console, labels: list[str], question: str) -> str:
    def fitting(line: str) -> str | None:
        return line if by_number(line, labels) or means_back(console, line) else None

    asking = console.catalog(f"plain.saved_games.{question}")
    return await ask_until(console, fitting, *numbered(labels), asking)
