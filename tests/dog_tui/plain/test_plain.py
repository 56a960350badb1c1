"""The line-by-line game, through its standard streams."""

import io
import sys

import pytest

from dog_engine.bots import Level
from dog_tui.flows import tables
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.replays import choose_game
from dog_tui.flows.title import title
from dog_tui.flows.tutorial import learn
from dog_tui.plain import run_plain
from dog_tui.plain import table as plain_table
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings.model import Settings, SettingsStore

AUTO = "auto\n" * 1000
pytestmark = pytest.mark.usefixtures("quick_hints")


@pytest.fixture
def play(monkeypatch):
    def play(script, flow=tables.solo, status=0, encoding="utf-8", bots=0, **settings):
        store = SettingsStore(Settings(**{"name": "Ueli", "pace": 0} | settings))
        options = LaunchOptions(
            level=Level.PUP, seed=3, bots=bots, port=0, bind="127.0.0.1", announce=False
        )
        typed = script if isinstance(script, bytes) else script.encode()
        out = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
        with monkeypatch.context() as streams:
            streams.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding=encoding))
            streams.setattr(sys, "stdout", out)
            assert run_plain(store, lambda front: flow(front, Launcher(store, options))) == status
        return out.buffer.getvalue().decode(encoding)

    return play


def last_line(text):
    return text.splitlines()[-1]


def test_a_stream_of_auto_plays_to_the_winners_and_the_game_can_be_read_again(play):
    told = play(AUTO, language="de")
    assert last_line(told).startswith("Winners: ")
    assert "\x1b" not in told and "\a" not in told
    story = play("1\n", lambda front, _: choose_game(front))
    assert "Round 1" in story and last_line(story) == last_line(told)


def test_after_the_game_come_review_and_rematch(play, scripted):
    moves = play(AUTO).count("> auto")
    told = play("auto\n" * moves + "review\nanswer 1\ntry 2\nquit\nrematch\n" + AUTO)
    assert "You played this. " in told and "This was better. " in told
    assert "Mistake 2 of 2" in told
    assert told.count("Winners: ") == 2
    assert (
        sum(int(part[-1]) for part in told.rpartition("Games won: ")[2].split(".")[0].split(";"))
        == 2
    )


def test_each_piped_line_waits_until_the_game_wants_it(play):
    told = play("5\nlook\nas\nlook\n")
    assert told.count("It is your turn") == 2
    assert "Asta is fresh" in told


@pytest.mark.parametrize("name", ["Zoe", "Ueli"])
def test_a_script_goes_on_after_passing_the_keyboard_out_of_turn(play, name):
    async def with_zoe(front, launcher):
        await tables.play_at(front, await launcher.solo(companions=["Zoe", "Tim"]))

    script = "auto\n" * 3 + f"keyboard zoe\nkeyboard {name}\ninventory\n" * 2
    told = play(script + f"auto\nkeyboard {name}\n" * 4 + "score\n", with_zoe)
    assert told.count("> auto") == 7 and "> score" in told


def test_the_end_of_input_saves_the_game_and_continue_reopens_it(play):
    goodbye = last_line(play("5\nas\n"))
    assert "Continue" in goodbye and goodbye.endswith(": solo --resume")
    assert "Asta is fresh" in play("continue\n1\nlook\n", title)
    assert "There is no saved game." in play("continue\ndelete 1\nyes\n", title)


def test_an_abandoned_game_is_gone(play):
    assert last_line(play("abandon\nyes\n")) == "The game is abandoned."
    assert "There is no saved game." in play("continue\n", title)


def test_an_empty_line_spends_no_card(play):
    assert "You hold Ace, 4, 5, 7, 8, Jack." in play("hint\n\n\n\ni\n")


def test_a_host_shows_its_address_and_auto_deals_once_the_table_is_full(play):
    told = play(AUTO, tables.host, bots=3)
    assert "dog-tui join 127.0.0.1:" in told
    assert last_line(told).startswith("Winners: ")


def test_auto_does_not_wait_for_guests_for_ever(play, monkeypatch):
    monkeypatch.setattr(plain_table, "LOBBY_TIMEOUT", 0.01)
    assert "Round 1" in play("auto\n", tables.host)


def test_the_tutorial_ends_by_offering_a_real_game(play):
    told = play("skip\n" + AUTO, learn)
    assert "7/7" in told and "Play a real game now" in told
    assert "Round 1" in play("skip\n" * 7 + "yes\n", learn)


def test_settings_take_effect_at_once(play):
    told = play("settings\npace fast\nname Zoë\nlanguage de\nzurück\n1\nwer\n", title)
    assert "from 0 to 30" in told and "Platz 1: Zoë" in told


@pytest.mark.parametrize(("encoding", "only_ascii"), [("ascii", False), ("utf-8", True)])
def test_ascii_and_stray_bytes(play, encoding, only_ascii):
    script = b"\xff\xfe\x00\x1b[2J\n" + b"x" * 50_000 + "\nZüge\r\n".encode()
    told = play(
        script, status=2, encoding=encoding, ascii=only_ascii, language="de", name="Zoë 小明"
    )
    assert told.isascii() and "\x1b" not in told
    assert "Tippe die Karte" in told


def test_a_menu_gives_up_on_endless_nonsense(play):
    with pytest.raises(LaunchError, match="does not answer the menu"):
        play("y\n" * 100, title)


def test_a_couple_plays_a_game_in_turns_and_finds_it_in_the_ledger(play):
    told = play("together\nLea\nstart\n" + AUTO, title)
    assert "-- Ueli --" in told and "-- Lea --" in told and last_line(told).startswith("Winners: ")
    assert "\x1b" not in told
    assert "Lea & Ueli" in play("ledger\n", title)


def test_a_hand_is_printed_only_after_its_curtain(play):
    before, curtain, after = play("together\nLea\nstart\nlook\n\n", title).rpartition("> look")
    assert curtain and "Press Enter when only you" in before and "You hold" not in before
    looked, _, lifted = after.partition("-- Ueli --")
    assert "You hold" not in looked and "You hold" in lifted
