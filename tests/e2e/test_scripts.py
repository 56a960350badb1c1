"""Programs at the table and at the other end of a pipe: what they wait for, and how they exit."""

import re
import shlex

import pytest

from tests.e2e.programs import DOG_TUI, HAND, PRIVATE, QUICK, until


def shell(machine, line, *arguments):
    """`{}` in the line stands for dog-tui with the arguments."""
    command = shlex.join([*DOG_TUI, *map(str, arguments)])
    return machine.start("-o", "pipefail", "-c", line.format(command), program=["bash"])


def test_a_bot_that_joins_between_two_games_plays_the_second_and_leaves_no_token(machine):
    host, address = machine().headless("--bots", 4)
    host.expect("^Winners: ")
    guest = machine("guest")
    played = guest.run("join", address, "--bot", "pup")
    assert (played.returncode, played.stdout.count("Winners: ")) == (0, 1)
    assert host.expect("^Winners: .*\n")[0] == played.stdout.splitlines(keepends=True)[-1]
    assert list((guest.data / "tokens").iterdir()) == []


def test_a_script_and_a_spectator_that_join_between_two_games_stay_for_the_second(machine):
    host, address = machine().headless("--bots", 4)
    host.expect("^Winners: ")
    watcher = machine("watcher").start("join", address, "--watch")
    watcher.end_input()
    watcher.expect("Waiting for the next deal")
    script = machine("guest").start("join", address)
    script.say("auto")
    script.expect(HAND)
    script.say("autoplay")
    winners = host.expect("^Winners: .*\n")[0]
    assert watcher.finish() == 0 and watcher.text.endswith(winners)
    assert watcher.text.count("Winners: ") == 2


def test_a_bot_that_owns_the_table_keeps_no_latecomer_waiting(machine):
    host, address = machine().headless("--bots", 3, "--pace", 5)
    machine("bot").start("join", address, "--bot", "pup")
    host.expect("^Round 1")
    machine("guest").start("join", address).expect("You now run the table")


def test_a_spectator_outlasts_a_crash_of_a_private_table(machine):
    ueli, secret = machine(), {"DOG_TUI_PASSWORD": "kennel"}
    host, address = ueli.headless("--bots", 4, "--pace", 5, **secret)
    watcher = machine("watcher").start("join", address, "--watch", **secret)
    watcher.end_input()
    watcher.expect("Round 1")
    host.kill()
    watcher.expect("The connection is lost")
    host = ueli.start("host", "--headless", "--resume", "--pace", 0)
    host.expect("need the table's password")
    watcher.expect("connected again")
    assert watcher.finish() == 0 and watcher.text.splitlines()[-1].startswith("Winners: ")
    assert "seat is kept" not in watcher.text and "SSH" not in host.text


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [("{} >/dev/full", 1, "No space left"), ("yes auto | {} | head -n 1 >/dev/null", 141, "")],
)
def test_plain_output_that_goes_nowhere_is_no_success(machine, line, status, said):
    game = shell(machine(), line + "; exit ${{PIPESTATUS[1]:-$?}}", "solo", *QUICK)
    assert game.finish() == status
    assert said in game.text and len(game.text.splitlines()) == bool(said)


def test_a_host_key_that_cannot_be_kept_still_serves(machine, tmp_path):
    (tmp_path / "file").touch()
    host = machine().start(
        "host", "--headless", *PRIVATE, "--ssh-port", 0, XDG_DATA_HOME=f"{tmp_path}/file/data"
    )
    host.expect("Host key: SHA256:.*\nThis key cannot be saved")


def test_a_killed_arena_takes_its_workers_along_in_silence(machine):
    ueli = machine()
    arena = ueli.start("arena", "pup", "pup", "--games", 2000, "--jobs", 2)
    until(lambda: len(ueli.processes()) >= 3)
    arena.process.terminate()
    arena.finish()
    until(lambda: not ueli.processes())
    assert arena.text == ""


def test_auto_at_a_table_without_hints_ends_with_one_line(machine):
    _, address = machine().headless("--bots", 3, "--no-hints")
    script = shell(machine("guest"), "yes auto | {}; exit ${{PIPESTATUS[1]}}", "join", address)
    assert script.finish() == 2 and script.text.count("so auto makes no move") == 1


def test_a_host_who_watches_runs_a_game_line_by_line_and_is_shown_no_hand(machine):
    host = machine().start("host", "--watch", "--bots", 2, "--players", 2, *PRIVATE, *QUICK)
    host.say("start")
    host.end_input()
    assert host.finish() == 0 and host.text.splitlines()[-1].startswith("Winners: ")
    assert "This is the shared table" in host.text and not re.search(HAND, host.text)
