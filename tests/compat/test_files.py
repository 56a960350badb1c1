"""Files that the first release really writes open whole today."""

import json
import re

from tests.e2e.programs import HAND, QUICK

SETTINGS = ["name Zoë", "pace 0.5", "bell off", "theme light", "animation off", "ascii on"]


def lines(*commands):
    return "".join(f"{command}\n" for command in commands)


def entries_in(save):
    records = [json.loads(line.partition(" ")[2]) for line in save.read_text().splitlines()[1:]]
    return [record["entry"] for record in records if record["type"] == "moved"]


def test_a_save_goes_on_with_its_players_rules_hand_and_history(machine):
    old, new = machine("old", "ueli"), machine("new", "ueli")
    options = ["--name", "Zoë", "--rule", "six-again", "--players", 6]
    old.run("solo", *QUICK, *options, stdin=lines("auto") * 9)
    [save] = (old.data / "saves").glob("*.dogsave")
    entries = entries_in(save)
    hand = re.search(HAND, old.run("solo", "--resume", "--pace", 0).stdout)[1]
    assert len(entries) > 40

    game = new.start("solo", "--resume", "--pace", 0)
    assert game.expect(HAND)[1] == hand
    game.say("autoplay")
    game.expect("^Winners: ")
    [finished] = (new.data / "games").glob("*.dog")
    heading, _, moves = finished.read_text().partition("moves\n")
    assert moves.splitlines()[: len(entries)] == entries
    assert {"player Zoë", "rule six-again"} <= set(heading.splitlines())
    assert len(re.findall("^player ", heading, re.M)) == 6


def test_a_finished_game_replays_to_the_same_winners(machine):
    host, _ = machine("old", "ueli").headless("--once", "--bots", 4, "--rules", "braendi")
    assert host.finish() == 0
    winners = host.text.splitlines()[-1]
    replay = machine("new", "ueli").run("replay", stdin=lines("end"))
    assert (replay.returncode, replay.stderr) == (0, "")
    assert winners.startswith("Winners: ") and winners in replay.stdout.splitlines()


def test_a_token_gets_the_seat_back_without_the_password(machine):
    _, address = machine("new", "host").headless("--bots", 3, "--password", "kennel")
    guest = machine("old", "mia").start("join", address, "--name", "Mia", "--password", "kennel")
    hand = guest.expect(HAND)[1]
    guest.kill()
    assert machine("new", "mia").start("join", address, "--name", "Mia").expect(HAND)[1] == hand


def test_settings_mean_what_they_mean_when_made_today(machine):
    changes = lines(*(f"settings {change}" for change in [*SETTINGS, "language de"]))

    def shown_after_changes_in(release):
        machine(release, release).run("solo", *QUICK, stdin=changes)
        played = machine("new", release).run("solo", "--seed", 1, stdin=lines("settings"))
        assert played.stderr == ""
        return played.stdout.partition("> settings\n")[2]

    shown = shown_after_changes_in("old")
    assert shown == shown_after_changes_in("new")
    assert re.search("Zoe.*Sprache.*0[.,]5.*light", shown, re.DOTALL)


def test_the_theme_in_the_manual_colours_the_screen(machine, first_release):
    page = (first_release / "docs/themes.md").read_text()
    [theme] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    ueli = machine("new", "ueli")
    folder = ueli.home / ".config/dog-tui/themes"
    folder.mkdir(parents=True)
    (folder / "paper.toml").write_text(theme)
    screen = ueli.terminal("solo", *QUICK, "--name", "Ueli", "--theme", "paper", COLORTERM="24bit")
    screen.expect_output(b"48;2;253;246;227")  # The background, #fdf6e3.
    screen.expect_output(b";2;181;137;0")  # The first seat, #b58900.
