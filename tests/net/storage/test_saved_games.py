"""Saves on a real disk."""

import functools
import json
import os
import shutil
import zlib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dog_net.storage.files import FileError, FileProblem
from dog_net.storage.journal import Journal, read_journal
from dog_net.storage.saved_games import delete_save, list_saves, read_save
from dog_net.table import Credentials, Origin, Table
from dog_net.table.save_format import SavedMove
from tests.net.malformed_data import mangled
from tests.net.memory_host import HOST, MemoryHost
from tests.net.storage.files_on_disk import SAMPLES, failure

SAVE = SAMPLES / "version-1.dogsave"
seeded = settings(
    derandomize=True,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@pytest.fixture
def save(tmp_path):
    return Path(shutil.copy(SAVE, tmp_path))


def signed(fields):
    body = json.dumps(fields).encode()
    return b"%08x %s\n" % (zlib.crc32(body), body)


@functools.cache
def saved_records():
    return read_journal(SAVE).records


def test_a_save_of_version_1_can_be_played_on(save):
    found = read_save(save)
    assert (found.names, found.round, found.in_use) == (("Ueli", "Zoë", "Robo", "Tinker"), 2, False)
    host = MemoryHost(Table.restored(saved_records(), 0, headless=True))
    host.join("Ueli", HOST)
    host.wait(60)
    host.play()
    assert len(host.results) == 1


@seeded
@given(st.integers(0, SAVE.stat().st_size))
def test_a_save_cut_anywhere_loses_only_the_torn_line(save, length):
    data = SAVE.read_bytes()[:length]
    save.write_bytes(data)
    if length < len("dog-save 1"):
        assert failure(read_journal, save).problem is FileProblem.NOT_A_GAME
    else:
        assert read_journal(save).records == saved_records()[: max(0, data.count(b"\n") - 1)]


@seeded
@given(st.integers(11, SAVE.stat().st_size - 1), st.integers(1, 255))
def test_a_changed_byte_never_gives_another_game(save, index, flip):
    data = bytearray(SAVE.read_bytes())
    data[index] ^= flip
    save.write_bytes(data)
    try:
        lines = read_journal(save).records
    except FileError as error:
        assert (error.problem, error.line) == (FileProblem.DAMAGED, data[:index].count(b"\n") + 1)
    else:
        assert lines == saved_records()[:-1]


@seeded
@given(mangled([json.loads(row[9:]) for row in SAVE.read_bytes().splitlines()[1:12]]))
def test_a_save_with_nonsense_in_it_is_refused_or_else_works(save, lines):
    save.write_bytes(b"dog-save 1\n" + b"".join(map(signed, lines)))
    try:
        read_save(save)
    except FileError as error:
        assert error.problem in (FileProblem.DAMAGED, FileProblem.ILLEGAL) and error.line
    else:
        host = MemoryHost(Table.restored(read_journal(save).records, 0, headless=True))
        assert host.join("Tim", Credentials(Origin.OBSERVER)).view.round == 1


@pytest.mark.parametrize("tail", [b'1234abcd {"type":"mov' * 9, b"\0" * 200 + b'"}\n'])
def test_the_next_write_replaces_a_torn_tail(save, tail):
    save.write_bytes(SAVE.read_bytes() + tail)
    journal = Journal(save)
    assert journal.resume() == saved_records()
    journal.add([SavedMove("0 fold")])
    journal.flush()
    journal.release()
    assert read_journal(save) == ([*saved_records(), SavedMove("0 fold")], save.read_bytes())


def test_bad_saves_are_named_and_left_alone(save):
    lines = SAVE.read_bytes().count(b"\n")
    cheat = signed({"type": "moved", "entry": "shuffle A"})
    for name, data in {
        "newer": b"dog-save 4\n?",
        "empty": b"",
        "cheat": SAVE.read_bytes() + cheat,
        "bare": b"dog-save 1\n",
    }.items():
        save.with_stem(name).write_bytes(data)
    saves, errors = list_saves(save.parent)
    assert [found.path for found in saves] == [save]
    assert {error.path.stem: (error.problem, error.line) for error in errors} == {
        "newer": (FileProblem.NEWER, 1),
        "empty": (FileProblem.NOT_A_GAME, 1),
        "cheat": (FileProblem.ILLEGAL, lines + 1),
        "bare": (FileProblem.DAMAGED, 2),
    }
    assert failure(lambda path: Journal(path).resume(), save.with_stem("newer"))


def test_saves_are_listed_newest_first_and_deleted_unless_in_use(save):
    older = Path(shutil.copy(save, save.with_stem("a")))
    os.utime(older, (1e9, 1e9))
    journal = Journal(save)
    journal.resume()
    listed = [(found.path, found.in_use) for found in list_saves(save.parent)[0]]
    assert listed == [(save, True), (older, False)]
    assert failure(delete_save, save).problem is FileProblem.IN_USE
    journal.release()
    delete_save(save)
    delete_save(older)
    assert list(save.parent.iterdir()) == []


def test_a_save_of_version_2_opens_whole():
    save = read_save(SAMPLES / "version-2.dogsave")
    assert (save.names, save.rules.teams) == (("Ueli", "Zoë", "Robo"), "singles")


def test_a_save_of_version_3_says_who_made_each_move():
    path = SAMPLES / "version-3.dogsave"
    assert read_save(path).names == ("Ueli", "Mia", "Robo", "Tinker")
    moves = [each for each in read_journal(path).records if isinstance(each, SavedMove)]
    assert {move.by.name for move in moves if move.by} == {"Ueli", "Mia", "Robo", "Tinker"}


def test_an_older_save_is_written_on_as_version_3(save):
    journal = Journal(save)
    records = journal.resume()
    journal.add(records[-1:])
    journal.flush()
    journal.release()
    assert save.read_bytes().startswith(b"dog-save 3\n")
    assert read_journal(save).records == [*records, records[-1]]
