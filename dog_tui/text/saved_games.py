"""What every list of saved and finished games says of each."""

from contextlib import suppress
from datetime import datetime

from dog_net.storage.finished_games import FinishedGame
from dog_net.storage.saved_games import SavedGame
from dog_tui.i18n.catalog import Catalog


def when(moment: datetime) -> str:
    with suppress(OverflowError, OSError, ValueError):  # The calendar's ends have no local time.
        moment = moment.astimezone()
    return moment.replace(tzinfo=None).isoformat(" ", "minutes")


def save_kind(save: SavedGame) -> str:
    return "running" if save.in_use else "solo" if save.solo else "hosted"


def save_summary(words: Catalog, save: SavedGame) -> str:
    kind, names = words(f"launch.saves.{save_kind(save)}"), words.listing(list(save.names))
    return words("launch.saves.summary", kind=kind, round=save.round, names=names)


def winners_of(words: Catalog, game: FinishedGame) -> str:
    return words.listing([game.names[seat] for seat in game.winners])


def game_summary(words: Catalog, game: FinishedGame) -> str:
    others = words.listing([n for seat, n in enumerate(game.names) if seat not in game.winners])
    return words("launch.game_summary", winners=winners_of(words, game), others=others)
