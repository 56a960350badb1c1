"""The journey in line mode, and its file."""

import json
import re
from functools import partial
from pathlib import Path

import pytest

from dog_tui.flows.journey import travel
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.title import title
from dog_tui.flows.tutorial import learn
from dog_tui.journey.progress import sole_use
from dog_tui.language.catalog import Catalog
from dog_tui.settings import paths
from tests.net.storage.files_on_disk import no_space

SAMPLE = (Path(__file__).parents[1] / "journey" / "samples" / "version-1.json").read_text()
journey = partial(travel, seed=1, pace=0)


def from_the_title(front):
    return title(front, Launcher(front.store, LaunchOptions()))


def store(text):
    paths.journey_file().parent.mkdir(parents=True)
    paths.journey_file().write_text(text)


def stored():
    return json.loads(paths.journey_file().read_text())["journey"]


def test_auto_reaches_an_ending_and_the_ledger_stays_empty(piped):
    shown = piped(journey, "auto\n" * 900, language="de")
    assert shown.splitlines()[-1].startswith("Journey: ")
    assert stored()["ending"] and len(stored()["tries"]) == 6
    assert not paths.games_folder().exists() and not paths.saves_folder().exists()
    assert "Not yet seen on any journey" in piped(journey, "")


def test_a_puzzle_is_solved_by_numbers_alone(piped):
    store(SAMPLE)

    def number_of(label, lines):
        return re.findall(rf"(\d+): {label}", piped(journey, "".join(lines)))[-1] + "\n"

    lines = []
    for label in ("Do something", "Use the satchel", "Barry's letter", "for Barry"):
        lines.append(number_of(label, lines))
    assert "press it on Barry's forehead" in piped(journey, "".join(lines))


def test_the_map_and_the_terms_are_told_in_words(piped):
    store(SAMPLE)
    shown = piped(journey, "map\n")
    assert "Stop 1: Home Farm (won)" in shown
    assert "Stop 2: Toll Bridge (you are here) or Mill Race (not taken)" in shown
    assert re.search("Goal: .* For a ribbon: .* Habit: ", shown)


def test_a_stop_goes_on_in_mid_round(piped):
    before = piped(journey, "take the lantern\nplay\nauto\nauto\n")
    played = stored()["adjourned"]["farm"]["played"]
    after = piped(journey, "inventory\nplay\n")
    assert "a lantern" in after
    assert re.findall("Your turn.*", after)[-1] == re.findall("Your turn.*", before)[-1]
    assert stored()["adjourned"]["farm"]["played"] == played


def test_a_puzzle_pays_also_after_a_look_at_the_cards(piped):
    shown = piped(journey, "play\nleave\nfeed the hen\ngive him the spectacles\nplay\n")
    assert "Zbinden holds" in shown.partition("open cards")[2]


def test_a_head_start_sets_a_begun_game_up_anew(piped):
    store(SAMPLE)
    favour = "go back\ntake the sausage\ngo to the bridge\ngive hasso the sausage\n"
    assert "set up anew" in piped(journey, f"play\nauto\nleave\n{favour}play\n")
    assert stored()["adjourned"]["bridge"]["favours"] == ["lead"]


def test_cards_that_cannot_have_been_played_are_dealt_afresh(piped):
    store(SAMPLE.replace('"played": []', '"played": ["nonsense"]'))
    shown = piped(journey, "play\nplay\n")
    assert "cannot be taken up again" in shown and "Which card do you give" in shown


@pytest.mark.parametrize(("answer", "here"), [("no", "bridge"), ("", "bridge"), ("yes", "farm")])
def test_beginning_anew_asks_first(piped, answer, here):
    store(SAMPLE)
    shown = piped(partial(journey, anew=True), f"{answer}\n")
    assert "A journey is under way, at stop 2 (Toll Bridge)." in shown
    assert stored()["here"] == here


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SAMPLE.replace('"version": 1', '"version": 2'), "was written by a newer"),
        (SAMPLE[:200], "is damaged"),
        ("", "is damaged"),
        ("[" * 5000, "is damaged"),
        (SAMPLE.replace("dog-journey", "dog-practice"), "is damaged"),
        (SAMPLE.replace('"here": "bridge"', '"here": "moon"'), "is damaged: 'moon'"),
        (SAMPLE.replace('["farm", "bridge"]', '["bridge", "farm"]'), "is damaged"),
        (SAMPLE.replace('["farm", "bridge"]', "[]"), "is damaged"),
        (SAMPLE.replace('"lantern", "franc"', '"sword"'), "is damaged: 'sword'"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(piped, text, complaint):
    store(text)
    assert f"{paths.journey_file()} {complaint}" in piped(from_the_title, "journey\n")
    assert paths.journey_file().read_text() == text


def test_a_second_program_is_kept_out(piped):
    store(SAMPLE)
    with sole_use(paths.journey_file(), Catalog()):
        assert "is open in another window" in piped(from_the_title, "journey\n")
    assert paths.journey_file().read_text() == SAMPLE


def test_a_failure_to_save_is_told_once_and_play_goes_on(piped, monkeypatch):
    monkeypatch.setattr("dog_tui.journey.progress.write_atomically", no_space)
    shown = piped(journey, "take the lantern\ntake the barrel\nquit\n")
    assert shown.count("No space left on device") == 1
    assert "buckle it on him" in shown and "The journey is saved" not in shown


def test_the_opening_position_is_told(piped):
    store(SAMPLE)
    assert "Bello" in piped(journey, "play\n").partition("Habit: ")[2]


def test_a_menu_entry_can_be_typed(piped):
    assert "1: the postman" in piped(journey, "look at\n")


def test_the_tutorial_leads_on_to_the_journey(piped, monkeypatch):
    monkeypatch.setattr("dog_tui.flows.tutorial.CHAPTERS", ())
    shown = piped(lambda front: learn(front, Launcher(front.store, LaunchOptions())), "no\nyes\n")
    assert "The postman has propped his bicycle" in shown


def test_autoplay_plays_a_stop_out(piped):
    shown = piped(journey, "play\nautoplay\nauto\n")
    assert "Not here" not in shown
    assert stored()["tries"] == {"farm": 1}
