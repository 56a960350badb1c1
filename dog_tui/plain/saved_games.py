"""Choosing among saved and finished games."""

from dog_net.storage.finished_games import FinishedGame
from dog_net.storage.saved_games import SavedGame
from dog_tui.launch.api import Launcher
from dog_tui.plain.console import Console
from dog_tui.plain.menu import agrees, ask_until, by_number, means_back, menu_word, numbered
from dog_tui.text.saved_games import game_summary, save_summary, when

_LATEST = 20


async def choose_save(launcher: Launcher, console: Console) -> SavedGame | None:
    """Deletes games on the way, if asked to."""
    catalog = console.catalog
    while True:
        saves, problems = launcher.saves()
        console.say(*problems)
        if not saves:
            console.say(catalog("launch.no_save"))
            return None
        labels = [f"{when(save.saved)}, {save_summary(catalog, save)}" for save in saves]
        line = await _ask_which(console, labels, "saves")
        save = by_number(line, saves)
        if save is None or menu_word(console, line) != "delete":
            return save
        names = catalog.listing(list(save.names))
        if await agrees(console, catalog("plain.saved_games.delete", names=names)):
            launcher.delete_save(save)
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
