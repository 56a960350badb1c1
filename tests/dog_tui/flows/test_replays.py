"""The list of finished games is never longer than a page."""

import os
import threading
from datetime import UTC, datetime

import pytest

from dog_net.storage.finished_games import FinishedGame, keep_game
from dog_tui.flows import replays, stored_games
from dog_tui.settings import paths
from tests.dog_tui.sample_games import finished_game
from tests.dog_tui.tui.player import playing
from tests.waiting import PATIENCE


@pytest.fixture(autouse=True)
def three_games_and_pages_of_two(monkeypatch):
    monkeypatch.setattr(replays, "_ON_A_SCREEN", 2)
    monkeypatch.setattr(replays, "_IN_LINES", 2)
    for day, name in enumerate(("Oldest", "Middle", "Latest"), 1):
        keep(name, day)


def keep(name, day):
    names, ended = [f"{name}{seat}" for seat in range(4)], datetime(2026, 1, day, tzinfo=UTC)
    return keep_game(paths.games_folder(), FinishedGame.of(finished_game(), names, ended, 0, ()))


async def test_older_games_are_a_row_away_on_a_screen():
    async with playing(lambda front, _: replays.choose_game(front)) as player:
        await player.sees("Latest")
        assert "Middle" in player.text and "Oldest" not in player.text
        await player.take("Older games")
        await player.sees("Oldest")
        assert "Latest" not in player.text and "Oldest" in player.pointed_at
        await player.press("enter")
        await player.sees("REPLAY")
        await player.press("escape")
        await player.take("Newer games")
        assert "Latest" in player.pointed_at


def test_and_a_word_away_in_lines(piped):
    first_page, _, rest = piped(replays.choose_game, "older\n1\n").partition("> older")
    assert "Latest" in first_page and "Oldest" not in first_page
    assert rest.splitlines()[-1].startswith("Winners: Oldest")


async def test_the_games_written_last_show_before_all_are_read(monkeypatch):
    os.utime(keep("Copied", 9), (0, 0))  # The latest game, in the oldest file.
    may_read_all, read = threading.Event(), stored_games.finished_games

    def slowly(catalog, latest):
        assert latest or may_read_all.wait(PATIENCE)
        return read(catalog, latest)

    monkeypatch.setattr(stored_games, "finished_games", slowly)
    async with playing(lambda front, _: replays.choose_game(front)) as player:
        await player.sees("Latest")
        assert "Copied" not in player.text
        may_read_all.set()
        await player.until(lambda: "Copied" in player.pointed_at)
