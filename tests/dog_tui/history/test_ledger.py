"""The ledger of finished games."""

import json
import shutil

import pytest

from dog_engine.record import Player, Role
from dog_engine.variant import Rules, Teams
from dog_net.storage.finished_games import FinishedGame, keep_game
from dog_tui.cli import main
from dog_tui.history import game_facts
from dog_tui.history.game_facts import facts_of
from dog_tui.history.statistics import game_statistics
from dog_tui.settings import paths
from tests.dog_tui.history.kept_games import NEW_YEAR, keep
from tests.dog_tui.sample_games import SIX_WITH_EVERYTHING, finished_game
from tests.net.storage.files_on_disk import SAMPLES

FIRST_RELEASE = SAMPLES / "version-1.dog"


@pytest.fixture
def stats(capsys):
    def stats(*flags):
        assert main(["stats", *flags]) == 0
        out, problems = capsys.readouterr()
        return json.loads(out) if "--json" in flags else out, problems

    return stats


def test_wins_and_streaks_are_counted_by_person_and_partnership(stats):
    keep(1, ["Mia", "Ueli"], ["Lea", "Robo"])
    keep(2, ["ueli", "Mia"], ["Lea", "Robo"])
    keep(3, ["Lea", "Mia"], ["Ueli", "Robo"])
    ledger, _ = stats("--json")
    keys = ("name", "games", "wins", "streak", "best_streak", "bot")
    assert ledger["games"] == 3
    assert [tuple(player[key] for key in keys) for player in ledger["players"]] == [
        ("Mia", 3, 3, 3, 3, False),
        ("Ueli", 3, 2, 0, 2, False),
        ("Lea", 3, 1, 1, 1, False),
        ("Robo", 3, 0, 0, 0, True),
    ]
    assert [(each["names"], each["games"], each["wins"]) for each in ledger["partnerships"]] == [
        (["Mia", "ueli"], 2, 2),
        (["Lea", "Mia"], 1, 1),
        (["Ueli", "Robo"], 1, 0),
        (["Lea", "Robo"], 2, 0),
    ]
    assert ledger["records"]["quickest_win"]["when"].startswith("2030-01-02")
    text, _ = stats()
    assert "3 finished games." in text and "Lea & Mia" in text and "Quickest win" in text


@pytest.mark.parametrize(
    "rules", [Rules(), SIX_WITH_EVERYTHING, Rules(3), Rules(6, teams=Teams.TRIOS)]
)
def test_catches_agree_with_a_full_replay(rules):
    record = finished_game(rules)
    facts = facts_of(FinishedGame.of(record, "ABCDEF"[: rules.seats], NEW_YEAR))
    expected = [(tally.catches, tally.caught) for tally in game_statistics(record).players]
    assert [(player.catches, player.caught) for player in facts.players] == expected
    assert any(caught for _, caught in expected)


def test_a_copied_file_is_one_game(stats):
    path = keep(1, ["Mia", "Ueli"], ["Lea", "Tim"])
    shutil.copy(path, path.with_stem("from Lea"))
    assert stats("--json")[0]["games"] == 1


def test_two_hands_are_one_person_and_a_stand_ins_seat_is_nobodys(stats):
    mia, lea, robo = Player(1, "Mia"), Player(2, "Lea", Role.STAND_IN), Player(3, "Robo", Role.BOT)
    keep_game(paths.games_folder(), FinishedGame(finished_game(), (mia, lea, mia, robo), NEW_YEAR))
    ledger, _ = stats("--json")
    assert [(each["name"], each["games"]) for each in ledger["players"]] == [
        ("Mia", 1),
        ("Robo", 1),
    ]
    assert ledger["partnerships"] == [] and ledger["records"]["longest_game"]["names"] == ["Mia"]


def test_a_game_of_the_first_release_counts(stats):
    paths.games_folder().mkdir(parents=True)
    shutil.copy(FIRST_RELEASE, paths.games_folder())
    ledger, _ = stats("--json")
    assert {player["name"]: player["bot"] for player in ledger["players"]} == {
        "Ueli": False,
        "Zoë": False,
        "Robo": True,
        "Tinker": True,
    }


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: "\n".join(text.splitlines()[:60]),
        lambda text: text.replace(":start", ":s+5", 1),
        lambda text: text + "5 2 5:s+2\n",
    ],
)
def test_a_damaged_file_is_left_out_by_name(stats, damage):
    keep(1, ["Mia", "Ueli"], ["Lea", "Tim"])
    path = keep(2, ["Mia", "Ueli"], ["Lea", "Ben"])
    assert stats("--json")[0]["games"] == 2
    path.write_text(damage(path.read_text("utf-8")), "utf-8")
    ledger, problems = stats("--json")
    assert ledger["games"] == 1 and path.name in problems


def test_a_game_is_read_only_once_and_a_broken_cache_does_no_harm(stats, monkeypatch):
    keep(1, ["Mia", "Ueli"], ["Lea", "Tim"])
    first = stats("--json")
    paths.ledger_cache_file().write_text("[")
    assert stats("--json") == first
    monkeypatch.delattr(game_facts, "read_unchecked")
    assert stats("--json") == first


def test_an_empty_ledger_says_so(stats):
    assert "empty" in stats()[0]
    assert stats("--json")[0]["players"] == []
