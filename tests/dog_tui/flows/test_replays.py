"""The list of finished games is never longer than a page."""

from dataclasses import replace
from datetime import timedelta

import pytest

from dog_net.storage.finished_games import keep_game
from dog_tui.flows import replays
from dog_tui.settings import paths
from tests.dog_tui.learning.review.scripted_review import kept_game
from tests.dog_tui.sample_games import CLASSIC, finished_game
from tests.dog_tui.tui.player import playing


@pytest.fixture(autouse=True)
def three_games_and_pages_of_two(monkeypatch):
    monkeypatch.setattr(replays, "_ON_A_SCREEN", 2)
    monkeypatch.setattr(replays, "_IN_LINES", 2)
    game = kept_game()
    for number, name in enumerate(("Oldest", "Middle", "Latest"), 1):
        names = tuple(f"{name}{seat}" for seat in range(4))
        ended, record = game.ended + timedelta(number), finished_game(CLASSIC, number)
        keep_game(
            paths.games_folder(), replace(game, id=name, names=names, ended=ended, record=record)
        )


async def test_older_games_are_a_row_away_on_a_screen():
    async with playing(lambda front, _: replays.choose_game(front)) as player:
        await player.sees("Latest")
        assert "Middle" in player.text and "Oldest" not in player.text
        await player.take("Older games")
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
