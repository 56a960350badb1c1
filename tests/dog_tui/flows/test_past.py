"""What an account remembers from one run to the next."""

import pytest

from dog_engine.bots import Level
from dog_tui.flows import tables
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.past import past_of
from dog_tui.language.dogs_and_landmarks import dogs_at
from dog_tui.settings import paths
from dog_tui.settings.file import open_settings
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.story.past import Score
from dog_tui.story.speech import nature
from tests.dog_tui.history.kept_games import keep
from tests.dog_tui.sample_games import EN
from tests.engine.positions import SHORT_DUEL

AUTO = "auto\n" * 500
pytestmark = pytest.mark.usefixtures("quick_hints")


def own_store():
    return open_settings(paths.config_folder(), name="Ueli", pace=0)


@pytest.fixture
def play(piped):
    def play(script, store=None):
        store = store or own_store()
        options = LaunchOptions(SHORT_DUEL, Level.PUP, seed=3)
        return piped(lambda front: tables.solo(front, Launcher(store, options)), script, store)

    return play


def welcomes_in(told):
    return [line for line in EN.variants("speech.barry.welcomes") if line in told]


def test_the_same_game_is_told_anew_the_next_time_and_the_bot_knows_the_score(play):
    first, second = play(AUTO), play(AUTO)
    assert len({*welcomes_in(first), *welcomes_in(second)}) == 2
    introduced = [each for dog in dogs_at(2) if (each := nature(EN, dog)) in first]
    assert introduced and not any(each in second for each in introduced)
    assert "1 to 0" in second and "1 to 0" not in first
    assert paths.heard_file().stat().st_size < 10_000


def test_a_guest_neither_reads_nor_writes_the_files_of_the_host(play):
    keep(1, ["Ueli", "Mia"], ["Robo", "Lea"])
    guest = SettingsStore(Settings(name="Ueli", pace=0), writer=own_store().writer)
    assert "1 to 0" not in play("quit\n", guest)
    assert not paths.heard_file().exists()
    assert "1 to 0" in play("quit\n") and paths.heard_file().exists()


def test_scores_are_kept_apart_by_person_bot_and_side():
    keep(1, ["Ueli", "Tinker"], ["Robo", "Volt"])
    keep(2, ["Robo", "Volt"], ["ueli", "Tinker"])
    keep(3, ["Ueli", "Volt"], ["Robo", "Mia"])
    past = past_of(own_store())
    assert past.score("Ueli", "Robo", together=False) == Score(2, 1)
    assert past.score("Ueli", "Volt", together=True) == Score(1, 0)
    assert past.score("Mia", "Robo", together=True) == Score(0, 1)
    assert past.score("Mia", "Tinker", together=False) == Score(0, 0)


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"version": 1, "heard": {"now": 3, "li',
        b'{"version": 1, "heard": {"now": 3, "lines": {"en.speech.barry.welcomes": [9]}}}',
        b'{"version": 1, "heard": {"dogs": ["\xff"]}}',
        b'{"version": 1, "x": ' + b"[" * 100_000,
    ],
    ids=["empty", "cut short", "out of time", "not text", "deep"],
)
def test_a_damaged_file_stops_no_game_and_is_replaced(play, damage):
    paths.heard_file().parent.mkdir(parents=True)
    paths.heard_file().write_bytes(damage)
    assert welcomes_in(play("quit\n"))
    assert past_of(own_store()).heard.now > 0


def test_a_later_releases_file_is_left_alone_and_so_is_a_folder(play):
    file, newer = paths.heard_file(), b'{"version": 2, "heard": "otherwise"}'
    file.mkdir(parents=True)
    assert welcomes_in(play("quit\n"))
    file.rmdir()
    file.write_bytes(newer)
    assert welcomes_in(play("quit\n")) and file.read_bytes() == newer


def test_brief_lasts_until_it_is_changed(play):
    assert "Story: brief" in play("brief\nquit\n")
    told = play("settings story verbose\nsettings story loud\nquit\n")
    assert "Round 1\n" in told and "Barry" not in told and "brief, normal or verbose" in told
    assert own_store().settings.story == "verbose"
