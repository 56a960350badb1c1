"""What users stored with a release opens whole today."""

import json
import re

import pytest

from tests.e2e.programs import HAND, PRIVATE, QUICK, until

with_takeovers = pytest.mark.parametrize("release", ["318548f"], indirect=True)


def entries_in(save):
    records = [json.loads(line.partition(" ")[2]) for line in save.read_text().splitlines()[1:]]
    return [record["entry"] for record in records if record["type"] == "moved"]


def resumed(machine, *options):
    host = machine.start("host", *options, "--resume", "1", "--pace", 0, *PRIVATE)
    return host, host.expect(r"dog-tui join (\S+)\n")[1]


def test_a_save_goes_on_with_its_players_rules_hand_and_history(upgraded, shown):
    zoe = upgraded("solo-save")
    [save] = (zoe.data / "saves").glob("*.dogsave")
    entries = entries_in(save)
    assert len(entries) > 40

    game = zoe.start("solo", "--resume", "--pace", 0)
    assert game.expect(HAND)[1] == shown["solo_hand"]
    game.say("autoplay")
    game.expect("^Winners: ")
    [finished] = (zoe.data / "games").glob("*.dog")
    heading, _, moves = finished.read_text().partition("moves\n")
    assert moves.splitlines()[: len(entries)] == entries
    assert {"player Zoë", "rule six-again"} <= set(heading.splitlines())
    assert len(re.findall("^player ", heading, re.M)) == 6


def test_a_finished_game_replays_to_the_same_winners_and_is_in_the_ledger(upgraded, shown):
    machine = upgraded("finished-game")
    replay = machine.run("replay", stdin="end\n")
    assert (replay.returncode, replay.stderr) == (0, "")
    assert shown["winners"] in replay.stdout.splitlines()
    assert json.loads(machine.run("stats", "--json").stdout)["games"] == 1


def test_at_a_private_table_the_token_and_the_password_still_count(upgraded, shown):
    _, address = resumed(upgraded("private-host"), "--headless")
    guest = upgraded("private-guest")
    assert guest.start("join", address, "--name", "Mia").expect(HAND)[1] == shown["private_hand"]

    wrong = guest.run("join", address, "--name", "Tim", "--password", "Hundli")
    assert wrong.returncode == 2 and "password" in wrong.stderr
    guest.start("join", address, "--name", "Zoe", "--password", "Hündli").expect("^Asking")


def test_settings_mean_what_they_mean_when_made_today(upgraded):
    changes = ["name Zoë", "pace 0.5", "bell off", "theme light", "animation off", "ascii on"]
    old, new = upgraded("settings"), upgraded("theme")
    new.run("solo", *QUICK, stdin="".join(f"settings {c}\n" for c in [*changes, "language de"]))

    def listed(machine):
        played = machine.run("solo", "--seed", 1, stdin="settings\n")
        assert played.stderr == ""
        return played.stdout.partition("> settings\n")[2]

    assert (settings := listed(old)) == listed(new)
    for kept in ("Zoe", "Sprache: de", "0[.,]5", "light"):
        assert re.search(kept, settings)


def test_the_theme_in_the_manual_colours_the_screen(upgraded):
    options = ["--name", "Ueli", "--theme", "paper"]
    screen = upgraded("theme").terminal("solo", *QUICK, *options, COLORTERM="24bit")
    screen.expect_output(b"48;2;253;246;227")  # The background, #fdf6e3.
    screen.expect_output(b";2;181;137;0")  # The first seat, #b58900.


@with_takeovers
def test_a_superseded_save_is_listed_and_resumes(upgraded):
    ueli = upgraded("superseded")
    assert re.search("^ *1.*Mia", ueli.run("saves").stdout, re.M)
    host, _ = resumed(ueli, "--name", "Ueli")
    until(lambda: "Round 3" in host.text)


@with_takeovers
def test_the_last_table_is_offered_again(upgraded):
    host = upgraded("superseded").start("host", "--name", "Ueli", *PRIVATE)
    host.expect("Mia.*Lea|Lea.*Mia")


@with_takeovers
def test_a_table_that_was_taken_over_resumes_and_its_guest_has_her_hand(upgraded, shown):
    _, address = resumed(upgraded("taken-over-host"), "--name", "Mia")
    lea = upgraded("taken-over-guest").start("join", address, "--name", "Lea")
    lea.say("hand")
    lea.expect("> hand")
    assert lea.expect(HAND)[1] == shown["taken_over_hand"]


@with_takeovers
def test_a_game_that_was_taken_over_replays(upgraded, shown):
    replay = upgraded("taken-over-game").run("replay", stdin="end\n")
    assert replay.stderr == "" and shown["taken_over_winners"] in replay.stdout.splitlines()


@with_takeovers
def test_practice_keeps_its_outcomes_and_mistakes(upgraded):
    zoe = upgraded("finished-game")
    file = zoe.data / "practice.json"
    before = json.loads(file.read_text())
    assert before["outcomes"] and before["mistakes"]
    practice = zoe.run("practice", stdin="1\nanswer\n")
    assert practice.stderr == "" and "Puzzle 2 of" in practice.stdout
    after = json.loads(file.read_text())
    assert after["mistakes"] == before["mistakes"]
    assert before["outcomes"].items() <= after["outcomes"].items()
