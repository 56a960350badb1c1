"""`dog-tui review`, line by line and as JSON."""

import io
import json
import sys

import pytest

from dog_net.storage.finished_games import keep_game
from dog_tui.cli import main
from dog_tui.learning.practice.progress import load_progress
from dog_tui.learning.review import shared_review
from dog_tui.settings import paths
from tests.dog_tui.learning.review.scripted_review import failing_review, kept_game, scripted_review
from tests.dog_tui.sample_games import EN


@pytest.fixture
def review(monkeypatch, capsys):
    monkeypatch.setattr(shared_review, "review", scripted_review)
    monkeypatch.setattr("dog_engine.review.review", scripted_review)
    keep_game(paths.games_folder(), kept_game())

    def review(*flags, typed="", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        assert main(["review", *flags]) == status
        out, problems = capsys.readouterr()
        return problems if status == 2 else out

    return review


def test_the_report_keeps_the_answers_back_until_they_are_asked_for(review):
    told = review(typed="decisions\n9\nnonsense\nanswer 2\nback\n")
    report, answer = told.split("> answer 2")
    assert "round by round: 50%, " in report
    assert (
        "Ueli: Luck of the cards poor (-20% chance of winning). Best or good moves 50%." in report
    )
    assert "1 best, 1 good, 1 inaccuracy and 1 blunder" in report
    assert "A blunder. It cost 14 wins in 100." in report
    assert "no other is clearly better" in report and '"nonsense" is not' in report
    assert "This was better" not in report and answer.count("This was better") == 1


def test_each_grade_can_be_seen_with_its_position_and_that_gives_no_answer_away(review):
    listed, shown = review(typed="decisions\ndecision 2\ndecision 5\nback\n").split("> decision 2")
    assert "Decision 2. Round" in listed and "You held" not in listed
    assert "You held" in shown and "kennel" in shown and "A blunder. It cost 14" in shown
    assert "This was better" not in shown and '"decision 5" is not' in shown
    assert not load_progress(EN).outcomes


def test_without_anyone_to_ask_the_report_ends_with_the_answers(review):
    told = review("--lang", "de", "--ascii", "--seat", "mia")
    assert "Die Zuege von Mia" in told and told.count("Das war besser") == 2


def test_a_number_tries_a_mistake_again_and_only_my_own_are_kept_for_practice(review):
    review("--seat", "Mia")
    assert not load_progress(EN).mistakes
    told = review(typed="2\nanswer\nquit\nback\n")
    before, after = told.split("> answer\n")
    assert "Mistake 2 of 2" in before and "Barry would choose" not in before
    assert "Barry would choose" in after and after.endswith("> back\n")
    assert len(load_progress(EN).mistakes) == 2


def test_json_has_the_promised_keys(review):
    report = json.loads(review("1", "--json"))
    assert list(report) == ["seat", "players", "chances", "decisions"]
    assert report["players"][0] == {"name": "Ueli", "accuracy": 0.5, "luck": -0.2}
    assert report["chances"] in ([0.5, 0], [0.5, 1])
    best, blunder, good, _ = report["decisions"]
    assert list(best) == ["round", "position", "hand", "played", "grade", "loss", "better"]
    assert (good["grade"], good["better"], blunder["loss"]) == ("good", None, 0.14)
    assert list(blunder["better"]) == ["card", "result"] and blunder["better"] != blunder["played"]


@pytest.mark.parametrize(
    ("flags", "seat"),
    [("", 0), ("--seat 2", 1), ("--seat LEA", 3), ("--name Mia", 2), ("--name 2", 0)],
)
def test_the_seat_goes_by_number_or_name(review, flags, seat):
    assert json.loads(review("--json", *flags.split()))["seat"] == seat


@pytest.mark.parametrize("seat", ["0", "5", "Hans", ""])
def test_an_unknown_seat_is_refused_with_the_known_ones(review, seat):
    [line] = review("--seat", seat, status=2).splitlines()
    assert "1 Ueli, 2 Robo, 3 Mia and 4 Lea" in line


def test_a_failed_review_says_so(review, monkeypatch):
    monkeypatch.setattr(shared_review, "review", failing_review)
    assert "could not finish" in review(status=1)
