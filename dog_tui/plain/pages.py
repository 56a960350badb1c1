"""Finished games: one game's figures and story, and the ledger of them all."""

from dog_net.storage.finished_games import FinishedGame
from dog_tui.flows.api import Launcher
from dog_tui.history.ledger_text import ledger_lines, ledger_page
from dog_tui.history.replay import Replay
from dog_tui.history.statistics import game_statistics, statistics_lines
from dog_tui.language.seating import Seating
from dog_tui.plain.console import Console
from dog_tui.story.words.seatings import seating_of_game


def tell_game(console: Console, game: FinishedGame) -> None:
    seating = seating_of_game(game)
    *story, winners = Replay(game.record, console.catalog, seating).whole_story()
    console.tell(story)
    tell_statistics(console, seating, game)
    console.say_exactly(winners.text)


def tell_statistics(console: Console, seating: Seating, game: FinishedGame) -> None:
    console.say("")
    console.tell(statistics_lines(console.catalog, seating, game_statistics(game.record)))


async def tell_ledger(console: Console, launcher: Launcher) -> None:
    ledger, problems = await launcher.ledger()
    console.say(*problems)
    for line in ledger_lines(ledger_page(console.catalog, ledger)):
        console.say_exactly(line)
