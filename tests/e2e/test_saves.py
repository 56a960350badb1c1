"""What the program says of a save is true, and a path means that file and no other."""

import errno
import os
import shutil

import pytest

from dog_net.storage.file_lock import FileLock
from dog_tui.cli import main
from dog_tui.settings import paths
from tests.e2e.programs import DOG_TUI, PRIVATE, QUICK


@pytest.fixture
def ueli(machine):
    return machine()


@pytest.fixture
def save(ueli):
    assert "The game is saved" in ueli.run("solo", *QUICK, "--name", "Ueli").stdout
    [path] = (ueli.data / "saves").glob("*.dogsave")
    return path


def test_a_game_that_was_never_saved_is_not_called_saved(ueli):
    (ueli.home / "file").touch()
    nowhere = {"XDG_DATA_HOME": str(ueli.home / "file/data")}
    told = ueli.run("solo", *QUICK, stdin="quit\nyes\n", **nowhere).stdout
    assert "Leave, and lose it?" in told and told.endswith("so it cannot be continued.\n")

    screen = ueli.terminal("solo", *QUICK, **nowhere)
    screen.expect("Which card do you give")
    screen.type("\x11")
    screen.expect("Leave, and lose it(.*\n)+.*Leave anyway")
    screen.type("\x1b[B\r")
    assert screen.finish() == 0
    assert b"could not be saved" in screen.output and b"is saved" not in screen.output


def test_a_save_that_fell_behind_is_called_so_and_can_be_resumed(ueli):
    limited = ["sh", "-c", 'ulimit -f 3; exec "$@"', "sh", *DOG_TUI]
    game = ueli.start("solo", *QUICK, program=limited)
    game.type("auto\n" * 8 + "quit\nyes\n")
    assert game.finish() == 0
    assert "Leave, and lose the latest moves?" in game.text
    assert game.text.splitlines()[-1].startswith("The latest moves could not be saved.")
    assert "The game is saved" in ueli.run("solo", "--resume").stdout


def test_a_path_means_that_file_and_no_other(ueli, save):
    for missing in (f"/no/such/{save.name}", save.with_suffix(".bak"), ""):
        assert ueli.run("saves", "--delete", missing).returncode == 2
    copy = shutil.copy(save, save.with_suffix(".bak"))
    before = save.read_bytes()
    assert "Ueli" in ueli.run("solo", "--resume", copy, stdin="who\n").stdout
    assert ueli.run("saves", "--delete", copy).returncode == 0
    assert (copy.exists(), save.read_bytes()) == (False, before)


def test_a_damaged_save_says_the_way_on_and_only_saves_are_deleted(ueli, save):
    damaged, diary = save.with_name("torn.dogsave"), ueli.home / "diary.txt"
    for name in (damaged.stem, damaged):
        damaged.write_text("rubbish")
        advice = ueli.run("solo", "--resume").stderr
        assert "saves --delete torn" in advice and f"--resume {save.stem}" in advice
        assert ueli.run("saves", "--delete", name).returncode == 0 and not damaged.exists()
    diary.write_text("Dear diary")
    assert ueli.run("saves", "--delete", diary).returncode == 2 and diary.exists()


def test_replaying_a_save_points_to_resume(ueli, save):
    refused = ueli.run("replay", save)
    assert refused.returncode == 2
    assert "unfinished" in refused.stderr and f"solo --resume {save}" in refused.stderr


def test_a_save_that_cannot_be_locked_is_listed_and_resumed_but_not_written_to(
    save, monkeypatch, capsys
):
    """As in a read-only folder, which would not stop root."""

    def refuse(claim):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(paths, "saves_folder", lambda: save.parent)
    monkeypatch.setattr(FileLock, "take", refuse)
    before = save.read_bytes()
    assert main(["saves"]) == 0 and save.stem in capsys.readouterr().out
    assert main(["saves", "--delete", "1"]) == 2 and "cannot be deleted" in capsys.readouterr().err
    with save.with_name("typed").open("w+") as nothing:
        monkeypatch.setattr("sys.stdin", nothing)
        assert main(["solo", "--resume"]) == 0
    told = capsys.readouterr().out
    assert "You hold" in told and "cannot save" in told and save.read_bytes() == before


def test_a_game_from_the_dawn_of_time_is_listed(ueli):
    ueli.run("host", "--headless", *PRIVATE, *QUICK, "--once", "--bots", 4)
    [game] = (ueli.data / "games").iterdir()
    first, _, *rest = game.read_text().splitlines()
    game.write_text(os.linesep.join([first, "ended 0001-01-01T00:00:00+00:00", *rest]))
    assert "0001-01-01 00:00" in ueli.run("replay", "--list", TZ="EST5").stdout
