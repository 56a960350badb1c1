"""The practice file: what is remembered, and that a file which cannot be used is never touched."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from dog_engine.game import Phase
from dog_engine.review import Grade
from dog_net.storage.finished_games import read_unchecked
from dog_tui.language.catalog import Catalog
from dog_tui.learning.practice.collection import Collection
from dog_tui.learning.practice.exercise import ExerciseOutcome
from dog_tui.learning.practice.progress import remember_mistakes
from dog_tui.settings import paths
from dog_tui.settings.model import Settings, SettingsStore
from tests.dog_tui.learning.practice.positions import NEARLY_IN, decision, view_at
from tests.net.storage.files_on_disk import SAMPLES, no_space

SAMPLE = Path(__file__).parent / "samples" / "version-1.json"
GAME = SAMPLES / "version-1.dog"
CATALOG = Catalog()


def reopened():
    return Collection(SettingsStore(Settings()))


def put(data):
    paths.practice_file().parent.mkdir(parents=True, exist_ok=True)
    paths.practice_file().write_bytes(data)


def decisions():
    view = view_at(NEARLY_IN, "3 4 9 10", others=2)
    view = view._replace(pack=(view.pack[0][::-1], *view.pack[1:]), discards=view.hand)
    return [
        decision(view, "9 0:58+9", "3 0:58+3"),
        decision(view, "4 0:58+4", "3 0:58+3", entry=8, grade=Grade.GOOD),
        decision(view_at("h/h/h/h", "A 2 K", 3, Phase.GIVE), "give 2", "give K", entry=9),
    ]


def test_faults_are_kept_once_with_all_that_the_seat_knew():
    game, (play, _, gift) = read_unchecked(GAME), decisions()
    for copy in (game, game, replace(game, keeper=None)):
        assert remember_mistakes(CATALOG, copy, 0, decisions()) == ""
    first, second = (entry.exercise for entry in reopened().mistakes)
    assert (first.view, first.played, first.better) == (play.view, play.played, play.better.action)
    assert second.view == gift.view._replace(waiting_for=(0,))
    assert first.seating.names == game.names


def test_outcomes_last_and_practice_resumes_after_the_last_one_solved():
    one, other = reopened(), reopened()
    puzzles = one.puzzles
    one.record(puzzles[0], ExerciseOutcome.FIRST_TRY)
    other.record(puzzles[4], ExerciseOutcome.TRIED)
    assert reopened().resume(puzzles) == puzzles[4]
    one.record(puzzles[0], ExerciseOutcome.TRIED)
    reopened().record(puzzles[4], ExerciseOutcome.FIRST_TRY)
    later = reopened()
    assert [later.outcome(puzzles[at]) for at in (0, 4)] == [
        ExerciseOutcome.FIRST_TRY,
        ExerciseOutcome.SOLVED,
    ]
    assert later.resume(puzzles) == puzzles[5]
    assert later.after(puzzles[-1]) == puzzles[1]


def test_version_1_opens():
    put(SAMPLE.read_bytes())
    collection = reopened()
    assert collection.problem == ""
    assert [collection.outcome(entry) for entry in collection.puzzles[:4]] == [
        *(ExerciseOutcome.FIRST_TRY, ExerciseOutcome.SOLVED, ExerciseOutcome.TRIED, None)
    ]
    assert [entry.exercise.view.phase for entry in collection.mistakes] == [Phase.PLAY, Phase.GIVE]


def changed(**fields):
    file = json.loads(SAMPLE.read_bytes())
    first = next(iter(file["mistakes"].values()))
    for key, value in fields.items():
        (file if key in file else first)[key] = value
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: changed(version=2, outcomes=[]), "newer"),
        (lambda: b"", "damaged"),
        (lambda: b"\xff\x1b[2J", "damaged"),
        (lambda: b'{"x":' + b"[" * 100_000, "damaged"),
        (lambda: SAMPLE.read_bytes()[:-40], "damaged"),
        (lambda: changed(format="dog-save"), "damaged"),
        (lambda: changed(seat=4), "damaged"),
        (lambda: changed(names=["Ueli"]), "damaged"),
        (lambda: changed(ended="0001-01-01T00:00:00+14:00"), "damaged"),
        (lambda: changed(dogs="58,58,h,h/h,h,h,h/h,h,h,h/h,h,h,h"), "damaged"),
        (lambda: changed(hand="3 9"), "damaged"),
        (lambda: changed(better="3 0:57+3"), "damaged"),
        (lambda: changed(better="3 9:58+3"), "damaged"),
        (lambda: changed(better="give 3"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(data, message):
    put(data())
    collection = reopened()
    assert message in collection.problem
    assert str(paths.practice_file()) in collection.problem
    collection.record(collection.puzzles[0], ExerciseOutcome.FIRST_TRY)
    assert collection.is_solved(collection.puzzles[0])
    assert message in remember_mistakes(CATALOG, read_unchecked(GAME), 0, decisions())
    assert paths.practice_file().read_bytes() == data()


def test_a_full_disk_is_reported(monkeypatch):
    monkeypatch.setattr("dog_tui.learning.practice.progress.write_atomically", no_space)
    collection = reopened()
    collection.record(collection.puzzles[0], ExerciseOutcome.FIRST_TRY)
    assert "No space left" in collection.problem
