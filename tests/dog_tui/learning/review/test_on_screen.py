"""The coach's screen and the result's luck and skill, in the real app."""

import re

import pytest

from dog_net.storage.finished_games import keep_game
from dog_net.worker import process as worker_process
from dog_tui.draft.draft import Draft
from dog_tui.learning.practice.progress import load_progress
from dog_tui.learning.review import shared_review
from dog_tui.prompt.types import Choose
from dog_tui.settings import paths
from dog_tui.tui.screens.table import controller
from tests.dog_tui.learning.review.scripted_review import (
    endless_review,
    failing_review,
    kept_game,
)
from tests.dog_tui.sample_games import CLASSIC, EN, TRIOS
from tests.dog_tui.tui.player import NAMES, SetTable, playing, seated

NEARLY_WON = "57,b2,b3,b4/9,b2,b3,b4/b1,b2,b3,b4/b1,b2,b3,b4"
HANDS = "2 3 5 8 9 10/2 3 5 6 8 9"


@pytest.fixture
def workers(monkeypatch):
    """The processes that have been started."""
    started, start = [], worker_process._start_worker
    monkeypatch.setattr(
        worker_process, "_start_worker", lambda: started.append(start()) or started[-1]
    )
    monkeypatch.setattr(controller, "_SECONDS_BEFORE_REVIEW", 0)
    return started


def coach(game=None, **options):
    return playing(lambda front, _: front.review(game or kept_game(), 0), **options)


async def test_a_game_left_to_autoplay_earns_no_praise(workers, monkeypatch):
    monkeypatch.setattr(SetTable, "keeps_games", True)
    async with seated(NEARLY_WON, HANDS, (120, 36), pace=0, exchanged=False) as player:
        await player.say("autoplay")
        await player.sees("See the result")
        await player.press("enter")
        await player.sees("nothing to grade")
        assert "no mistakes" not in player.text


async def test_the_result_and_the_coach_share_one_real_review(workers, monkeypatch):
    """The 8 wins at once, and the player runs past the barn with it. Then Robo wins."""
    monkeypatch.setattr(SetTable, "keeps_games", True)
    async with seated(NEARLY_WON, HANDS, (120, 36), pace=0) as player:
        await player.say("8d+")
        await player.until(lambda: player.session.finished)
        await player.press("enter")
        await player.sees(r"\d better move")
        assert "Luck and skill" in player.text and "says Barry" in player.text
        assert re.search(r"good moves.* catches +caught +folds", player.text)
        await player.take("Coach")
        await player.press("end")
        await player.sees(r"▸.*\?\? blunder +8: Dino 8 past the barn")
        assert "into the barn" not in player.text and len(workers) == 1
        assert load_progress(EN).mistakes
        await player.press("enter")
        await player.sees(r"Mistake \d of")
        await player.say("8d")
        await player.sees("RIGHT")
        await player.say("leave")
        await player.press("a")
        assert "▸ Better 8: Dino runs 8 into the barn" in player.panel
        assert "Played 8: Dino runs 8, past the barn" in player.panel
        board = player.text.splitlines()[1:28]
        await player.press("down")
        assert "▸ Played" in player.panel and player.text.splitlines()[1:28] != board
        assert player.text.startswith(" COACH ")
        whole = player.panel
        await player.resize(80, 24)
        await player.press("down", "down")
        assert player.panel == whole
        await player.press("down")
        assert "…" not in player.panel


@pytest.mark.parametrize("on_own_machine", [True, False])
async def test_a_review_at_a_table_runs_only_while_it_is_wanted(
    workers, monkeypatch, on_own_machine
):
    monkeypatch.setattr(shared_review, "review", endless_review)
    monkeypatch.setattr(SetTable, "keeps_games", on_own_machine)
    async with seated(NEARLY_WON, HANDS) as player:
        await player.say("8d")
        await player.until(lambda: player.session.finished)
        await player.say("statistics")
        await player.sees("25% done" if on_own_machine else "catches")
        assert len(workers) == on_own_machine
        await player.take("Coach")
        await player.sees("■·+ +25%")
        await player.press("escape")
        if on_own_machine:
            await player.press("tab")
            await player.say("statistics")
            assert workers[0].poll() is None
            await player.take("Rematch")
        [worker] = workers
        await player.until(lambda: worker.poll() is not None)


@pytest.mark.usefixtures("scripted")
async def test_keys_and_clicks_go_through_the_grades_of_a_listed_game():
    keep_game(paths.games_folder(), kept_game())
    async with playing() as player:
        await player.take("Practice and more")
        await player.take("Replays")
        await player.sees("won")
        await player.press("c")
        await player.sees("2 better moves")
        assert "2/4" in player.text and "A blunder. It cost 14" in player.text
        await player.sees(r"Ueli +··■■│···· poor +■+·+ +50%")
        await player.press("right")
        assert "4/4" in player.text
        await player.press("right", "down")
        assert "3/4" in player.text and "A good move" in player.text
        await player.click("-14%")
        assert "2/4" in player.text
        await player.press("p")
        await player.sees(r"(?s)COACH  Robo.*Robo +··■■│")
        await player.press("escape")
        assert "Replays" in player.text


@pytest.mark.usefixtures("scripted")
async def test_it_fits_any_window_without_colour_and_names_stay_text():
    game = kept_game(TRIOS, ("[b]Ueli", "小明", "A" * 16, "Lea", "Hans", "Tim"))
    settings = {"ascii": True, "language": "de"}
    async with coach(game, settings=settings, terminal={"NO_COLOR": "1"}) as player:
        await player.sees("2 bessere")
        assert "[b]Ueli" in player.text
        assert "??" in player.text.partition("Runde")[0]  # On the chart.
        for size in ((120, 36), (40, 24), (25, 8)):
            await player.resize(*size)
            assert "-14%" in player.text, size


@pytest.mark.usefixtures("scripted")
@pytest.mark.parametrize(
    ("rules", "size"), [(CLASSIC, (80, 24)), (CLASSIC, (40, 24)), (TRIOS, (80, 24))]
)
async def test_stepping_through_the_grades_shows_each_position(rules, size):
    async with coach(kept_game(rules, NAMES[: rules.seats]), size=size) as player:
        await player.sees("The chance of winning")
        await player.sees("A blunder")
        await player.press("down")
        assert "A good move" in player.text and player.text.count("●") > 40
        await player.press("tab")
        assert "The chance of winning" in player.text


@pytest.mark.usefixtures("scripted")
@pytest.mark.parametrize("sees_answer", [False, True])
async def test_practice_knows_what_was_tried_and_seen_in_the_coach(sees_answer):
    async with coach() as player:
        await player.sees("2 better moves")
        await player.press(*["a", "escape"] * sees_answer, "enter")
        await player.until(lambda: player.session)
        session = player.session
        session.run(Choose(Draft.of(session.view, session.guide.exercise.better)))
    progress = load_progress(EN)
    assert progress.outcomes == {progress.latest: "solved" if sees_answer else "first-try"}
    assert progress.latest in progress.mistakes


@pytest.mark.usefixtures("scripted")
async def test_my_answers_count_as_seen_when_i_come_to_my_seat_from_another():
    async with playing(lambda front, _: front.review(kept_game(), 3)) as player:
        await player.sees("2 better moves")
        await player.press("a", "escape")
        assert not load_progress(EN).outcomes
        await player.press("p")
        await player.sees("COACH  Ueli.*2 better moves")
        await player.press("a")
    assert list(load_progress(EN).outcomes.values()) == ["tried"]


@pytest.mark.usefixtures("scripted")
@pytest.mark.parametrize("size", [(80, 24), (40, 24)])
async def test_a_long_reason_is_shown_whole_with_the_answer_and_after_a_second_try(
    monkeypatch, size
):
    words = [f"G{number:03}" for number in range(66)]  # 329 characters.
    for module in ("review.wording", "practice.attempt"):
        monkeypatch.setattr(
            f"dog_tui.learning.{module}.hint_reason", lambda *_, **__: " ".join(words)
        )
    async with coach(size=size, settings={"language": "de"}) as player:
        await player.sees("2 bessere")
        await player.press("a")
        await player.sees(words[-1])
        assert re.findall(r"G\d+", player.text) == words
        if size[0] < 80:
            await player.press("enter")
            assert words[0] not in player.text and "w warum" in player.text
            await player.press("w")
            await player.sees(words[-1])
            await player.press("enter")
        await player.press("escape", "enter")
        await player.until(lambda: player.session)
        session = player.session
        player.screen.sitting.run(Choose(Draft.of(session.view, session.guide.exercise.better)))
        await player.until(lambda: re.findall(r"G\d+", player.text) == words)


async def test_a_failed_review_leaves_the_screen_usable(monkeypatch):
    monkeypatch.setattr(shared_review, "review", failing_review)
    async with coach() as player:
        await player.sees("could not finish")
        await player.press("down", "right", "enter", "a", "?")
        assert "a blunder" in player.text
