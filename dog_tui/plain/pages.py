"""Pages that a table shows too: a finished game's story and figures, and the settings."""

from dog_net.storage.finished_games import FinishedGame
from dog_tui.flows.settings import setting_options
from dog_tui.history.awards import award_texts, awards
from dog_tui.history.replay import Replay
from dog_tui.history.statistics import game_statistics, statistics_lines
from dog_tui.language.seating import Seating
from dog_tui.plain.console import Console
from dog_tui.story.words.seats import seating_of_game


def tell_game(console: Console, game: FinishedGame) -> None:
    seating = seating_of_game(game)
    *story, winners = Replay(game.record, console.catalog, seating).whole_story()
    console.tell(story)
    tell_statistics(console, seating, game)
    console.say_exactly(winners.text)


def tell_statistics(console: Console, seating: Seating, game: FinishedGame) -> None:
    console.say("")
    console.tell(statistics_lines(console.catalog, seating, game_statistics(game.record)))
    console.say(*award_texts(console.catalog, seating, awards(game.record)))


def show_settings(console: Console) -> None:
    console.say(*(f"  {option.line}" for option in setting_options(console.store.settings)))
