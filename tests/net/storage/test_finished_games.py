"""Finished games on a real disk."""

import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dog_engine.illegal_move import Reason
from dog_engine.record import Role
from dog_net.storage.files import FileError, FileProblem
from dog_net.storage.finished_games import FinishedGame, keep_game, list_games, read_game
from tests.net.storage.files_on_disk import SAMPLES, failure

GAME = SAMPLES / "version-1.dog"
seeded = settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def test_version_1_knows_its_bots_by_name():
    game = read_game(GAME)
    assert (game.names[1], game.me, game.bots, len(game.winners)) == ("Zoë", 0, {2, 3}, 2)


def test_version_2_says_what_a_stand_in_did():
    game = read_game(SAMPLES / "version-2.dog")
    assert (game.bots, len(game.winners)) == ({2}, 1)
    [line] = [
        row
        for row in (SAMPLES / "version-2.dog").read_text("utf-8").splitlines()
        if row.startswith("stand-in")
    ]
    made_by = enumerate(game.record.made_by, 1)
    assert [str(n) for n, by in made_by if by and by.role is Role.STAND_IN] == line.split()[1:]


def test_an_old_file_knows_my_second_hand_by_its_numeral():
    game = FinishedGame.of(
        read_game(GAME).record, ["Mia", "Lea", "Mia II", "Lea II"], datetime.now(UTC), 0
    )
    assert (game.my_seats, game.names) == ((0, 2), ("Mia", "Lea", "Mia II", "Lea II"))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_version_is_written_as_the_newest_and_loses_nothing(tmp_path, version):
    game = read_game(SAMPLES / f"version-{version}.dog")
    path = keep_game(tmp_path, game)
    assert path.read_bytes().startswith(b"dog-game 3\n") and read_game(path) == game


def test_a_copy_is_one_game_and_other_players_make_another(tmp_path):
    game = read_game(GAME)
    shutil.copy(GAME, tmp_path / "old name.dog")
    (tmp_path / "mailed.dog").write_bytes(GAME.read_bytes().replace(b"\n", b"\r\n") + b"# Ha!\n")
    keep_game(tmp_path, replace(game, keeper=None, ended=datetime.now(UTC)))
    [kept], _ = list_games(tmp_path)
    assert (kept.id, kept.me, kept.winners) == (game.id, 0, game.winners)
    keep_game(tmp_path, FinishedGame.of(game.record, "ABCD", game.ended))
    assert len(list_games(tmp_path)[0]) == 2


def test_a_game_that_went_through_an_editor_still_reads(tmp_path):
    path = tmp_path / GAME.name
    path.write_bytes(
        b"\xef\xbb\xbf" + GAME.read_bytes().replace(b"\n", b"\r\n") + b"# What a game\n"
    )
    assert read_game(path) == read_game(GAME)


def test_games_are_listed_newest_first(tmp_path):
    game, now = read_game(GAME), datetime.now(UTC)
    for name, age in (("a", 2), ("b", 1), ("c", 3)):
        keep_game(tmp_path, FinishedGame.of(game.record, [name, *"XYZ"], now - timedelta(age)))
    (tmp_path / "junk.dog").write_text("hello")
    games, errors = list_games(tmp_path)
    assert [kept.names[0] for kept in games] == ["b", "a", "c"]
    assert [error.problem for error in errors] == [FileProblem.NOT_A_GAME]
    assert list_games(tmp_path / "nowhere") == ([], [])


@pytest.mark.parametrize(
    ("number", "text", "problem", "reason"),
    [
        (1, "dog-game 4", FileProblem.NEWER, None),
        (2, "ended yesterday", FileProblem.DAMAGED, None),
        (7, "who person:1", FileProblem.DAMAGED, None),
        (7, "who cat:1 bot:2 bot:3 bot:4", FileProblem.DAMAGED, None),
        (8, "leader 4", FileProblem.DAMAGED, None),
        (11, "0 fold", FileProblem.ILLEGAL, Reason.GIVE_FIRST),
        (11, "0 K \x1b[2J", FileProblem.DAMAGED, None),
    ],
)
def test_a_bad_game_is_refused_with_place_and_cause(tmp_path, number, text, problem, reason):
    lines, path = GAME.read_text("utf-8").splitlines(), tmp_path / "bad.dog"
    lines[number - 1] = text
    path.write_text("\n".join(lines), "utf-8")
    error = failure(read_game, path)
    assert (error.problem, error.line, error.reason) == (problem, number, reason)
    assert "\x1b" not in str(error)


@settings(seeded, max_examples=60)
@given(st.integers(0, 400), st.integers(0, 40), st.binary(max_size=4))
def test_no_edit_makes_the_game_reader_fall_over(tmp_path, start, length, patch):
    data, path = GAME.read_bytes(), tmp_path / "edited.dog"
    path.write_bytes(data[:start] + patch + data[start + length :])
    try:
        assert read_game(path).winners == read_game(GAME).winners
    except FileError as error:
        assert error.line


def test_an_unfinished_or_missing_game_says_so(tmp_path):
    path = tmp_path / "short.dog"
    path.write_bytes(b"\n".join(GAME.read_bytes().splitlines()[:-1]))
    assert failure(read_game, path).problem is FileProblem.UNFINISHED
    with pytest.raises(FileError) as caught:
        read_game(tmp_path)
    assert caught.value.problem is FileProblem.UNREADABLE
