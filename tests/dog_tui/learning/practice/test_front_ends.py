"""Practice in the real app, and line by line."""

import io
import shutil

from dog_engine.review import Review
from dog_tui.flows.practice import practise
from dog_tui.learning.practice.attempt import Attempt
from dog_tui.plain import run_plain
from dog_tui.settings import paths
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.tui.screens.dialogs import TextDialog
from dog_tui.tui.screens.table.controller import TableController
from tests.dog_tui.learning.practice.positions import (
    NEARLY_IN,
    decision,
    missed_win,
    mistake,
    view_at,
)
from tests.dog_tui.tui.player import playing, seated
from tests.net.storage.files_on_disk import SAMPLES

GAME = SAMPLES / "version-1.dog"


def practice(front, _launcher):
    return practise(front)


def quick_review(record, seat, player):
    """Stands in for half a minute of playouts. The worker process imports it by name."""
    fault = decision(view_at(NEARLY_IN, "3 4 9 10"), "9 0:58+9", "3 0:58+3")
    yield Review(done=1, total=1, chances=(), decisions=(fault,), seats=())


def finish_a_game(monkeypatch):
    monkeypatch.setattr("dog_tui.learning.review.shared_review.review", quick_review)
    paths.games_folder().mkdir(parents=True)
    shutil.copy(GAME, paths.games_folder())


async def open_exercise(player, exercise):
    with player.app._context():
        TableController(player.app, Attempt(player.app.store, exercise).session()).open()
    await player.settle()


async def test_puzzles_are_solved_by_arrows_and_remembered():
    async with playing() as player:
        await player.take("Practice and more")
        await player.take("Practice")
        await player.sees("None so far. Finish a game")
        await player.press("enter", "right", "enter")
        await player.sees("SOLVED")
        await player.press("enter")
        await player.sees("YOUR MOVE  Puzzle 2 of 101")
        await player.press("escape")
        await player.take("Show the answer")
        assert player.screen.selection.previewed.action
        await player.press("enter")
        await player.take("Leave")
        await player.sees(r"1★▸  2\?◂")
    async with playing(practice) as player:
        await player.sees(r"1★▸  2\?◂")
        await player.click("60")
        await player.sees("Puzzle 60 of 101 · Hard")
        assert isinstance(player.session.guide, Attempt)


async def test_every_group_is_in_view_and_a_dilemma_gives_its_reason():
    async with playing(practice) as player:
        await player.sees("(?s)Easy.*gift.*last dog.*Blockades.*safe.*Jack.*mistakes.*better")
        await player.click("61")
        await player.sees("Find the best gift for")
        await player.press("right", "enter")
        await player.sees(r"(?s)NOT YET.*costs")
        await player.take("Try again")
        await player.say(f"give {player.session.guide.exercise.better.card}")
        await player.sees("(?s)RIGHT.*This ")


async def test_a_mistake_is_tried_over_a_table_which_stays_open():
    view = view_at("5,30/20/h/40/h/h", "7 9", others=1)
    async with seated("h/h/h/h", "A 2 3 5 6 8") as player:
        table = player.screen
        await open_exercise(player, mistake(view, "9 0:30+9", "7 0:30+3 0:5+4"))
        await player.say("asta 9")
        await player.sees("SAME MISTAKE")
        await player.take("Try again")
        await player.press("right", "enter", *["right"] * 3, "enter")
        await player.sees("RIGHT")
        # At six seats the story is too short for the verdict, which opens as a page.
        await player.until(lambda: isinstance(player.screen, TextDialog))
        await player.press("ctrl+c")
        await player.take("Stay")
        assert player.screen is table
        await open_exercise(player, missed_win())
        await player.say("quit")
        assert player.screen is table


async def test_a_verdict_does_not_cover_a_board_that_has_no_story_beside_it():
    async with playing(size=(40, 24)) as player:
        await open_exercise(player, missed_win())
        await player.say("9")
        assert "The same mistake again" in player.panel
        await player.press("enter")
        assert "Find the best move" in player.panel


async def test_mistakes_are_found_in_a_finished_game_once(monkeypatch):
    finish_a_game(monkeypatch)
    async with playing(practice) as player:
        await player.sees("Find mine in 1 finished game")
        await player.press("up", "enter")
        await player.sees("Mistake 1 of 1")
        assert "finished game" not in player.text
        await player.press("enter")
        await player.say("10")
        await player.sees("Another mistake")


async def test_a_damaged_file_is_reported_and_small_windows_still_work():
    paths.practice_file().parent.mkdir(parents=True)
    paths.practice_file().write_text("[bold]")
    settings = {"language": "de", "ascii": True}
    async with playing(practice, settings=settings, terminal={"NO_COLOR": "1"}) as player:
        await player.sees("beschaedigt")
        await player.resize(25, 8)
        await player.press("up", "down", "enter")
        await player.until(lambda: player.session)
    assert paths.practice_file().read_text() == "[bold]"


def test_line_by_line(monkeypatch, capsys, tmp_path):
    finish_a_game(monkeypatch)
    script = tmp_path / "typed"
    script.write_text(
        "7\n7\nhelp\n9\n2\nno\nagain\n3\n1\npuzzle 60\nhint\nnext\nquit\nlast dog\nquit\nback\n"
    )
    store = SettingsStore(Settings())
    with script.open() as typed:
        monkeypatch.setattr("sys.stdin", typed)
        assert run_plain(store, practise) == 0
    said = io.StringIO(capsys.readouterr().out)
    for expected in (
        *(
            "Easy finishes: 0 of 20 solved",
            "found 1 mistake",
            "Mistake 1 of 1",
            "undo takes one card back",
        ),
        *("what you did in the game", "Barry would choose", "Right!"),
        *("My mistakes: 1 of 1 solved, 0 at first try", "Puzzle 60 of 101", "Puzzle 61 of 101"),
        *("The Jack: 0 of 9 solved", "Find the best way to stop"),
    ):
        assert any(expected in line for line in said), expected
