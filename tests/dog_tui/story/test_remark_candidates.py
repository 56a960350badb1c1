"""The model of what is worth telling, with no words."""

import pytest

from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.events import Exchanged, Played
from dog_engine.game import apply
from dog_engine.notation import parse_action
from dog_tui.story.places import threats
from dog_tui.story.played_card import PlayedCard
from dog_tui.story.remark_candidates import Remark, of_play, of_round
from dog_tui.story.story_memory import StoryMemory, Time
from tests.dog_tui.sample_games import CLASSIC, game_at

ASTA, EMMA, MOMO = Dog(0, 0), Dog(1, 0), Dog(3, 0)


class Table:
    """Plays any seat's move at any time."""

    def __init__(self, position: str) -> None:
        self.game = game_at(position, "2")
        self.memory = StoryMemory(self.game.rules)
        self.memory.begin_round(1, self.game.pack)

    def play(self, *actions: str) -> dict[str, Remark]:
        """Returns the candidates of the last."""
        for text in actions:
            action = parse_action(text)
            seat, before = action.move[0].seat, self.game.pack
            hands = ((action.card, Card.TWO),) * len(before)
            self.game, events = apply(self.game._replace(turn=seat, hands=hands), seat, action)
            assert isinstance(events[0], Played)
            play = PlayedCard(self.game.rules, self.memory.round, events[0], before)
            found = {each.kind: each for each in of_play(self.memory, play)}
            self.memory.add_play(play)
        return found

    def next_round(self) -> dict[str, Remark]:
        found = {each.kind: each for each in of_round(self.memory, self.game.pack)}
        self.memory.begin_round(self.memory.round + 1, self.game.pack)
        return found


@pytest.mark.parametrize(
    ("position", "action", "kind", "number"),
    [
        ("26/22/h/h", "3 1:22+3", "run.stalks", 0),
        ("4/2/h/20", "3 3:20+3", "landmark.mill", 0),
        ("61/58/h/h", "3 1:58+3", "catch.so_close", 4),
        ("2/h/5/h", "3 0:2+3", "catch.own_side", 0),
        ("2/3,5/h/h", "7 0:2+7", "catch.several", 2),
        ("62/60/h/h", "3 0:62+3b", "barn.escape", 2),
        ("62/60/h/h", "3 0:62+3b", "barn.doorway", 0),
        ("12/h/h/h", "K 1:start", "blockade.begins", 0),
        ("60/h/h/5", "J 3:5x0:60", "swap.robbed", 5),
        ("s/h/h/h", "4 0:s-4", "run.shortcut", 0),
        ("60/h/h/h", "6 0:60+6", "run.lap", 0),
    ],
)
def test_the_candidate_fits_the_position(position: str, action: str, kind: str, number: int):
    assert Table(position).play(action)[kind].number == number


def test_a_fresh_dog_is_not_stalked() -> None:
    found = Table("s/40/h/60").play("3 3:60+3")
    assert "run.held_up" in found
    assert "run.stalks" not in found


def test_a_catch_is_remembered_and_avenged() -> None:
    table = Table("5/2/h/h")
    table.play("3 1:2+3")
    assert table.play("K 0:start")["start.grudge"].other == EMMA
    revenge = table.play("5 1:5+5", "10 0:s+10")["catch.revenge"]
    assert (revenge.dog, revenge.other, revenge.field) == (EMMA, ASTA, 5)


def test_a_dog_that_is_caught_again_and_again_is_counted() -> None:
    table = Table("2/h/h/63")
    table.play("3 3:63+3", "K 0:start", "5 0:s+5")
    assert "catch.again" not in table.play("3 3:2+3")
    found = table.play("K 0:start", "8 0:s+8", "3 3:5+3")
    assert (found["catch.again"].number, found["catch.same_hunter"].other) == (3, MOMO)
    assert table.play("K 0:start", "4 0:s-4", "8 0:60+8b")["barn.at_last"].number == 3


def test_a_stalk_ends_in_a_catch_unless_the_prey_has_moved() -> None:
    assert "catch.stalked" in Table("7/2/h/h").play("3 1:2+3", "2 1:5+2")
    assert "catch.stalked" not in Table("6/2/h/h").play("3 1:2+3", "2 0:6+2", "3 1:5+3")


def test_a_swap_that_is_swapped_back_is_noticed() -> None:
    assert "swap.undone" in Table("5/30/h/h").play("J 0:5x1:30", "J 1:5x0:30")
    assert "swap.undone" not in Table("5/30/h/h").play("J 0:5x1:30", "2 1:5+2", "J 1:7x0:30")


def test_a_blockade_is_opened_recalled_and_closed() -> None:
    table = Table("12/h/h/h")
    assert table.play("K 1:start")["blockade.begins"].other == ASTA
    assert "blockade.lasts" not in table.next_round() | table.next_round()
    assert table.next_round()["blockade.lasts"].number == 2
    assert table.play("5 1:s+5")["blockade.ends"].other == ASTA


def test_a_gift_pays_off_once_and_only_if_it_does_some_good() -> None:
    table = Table("h/25,28/20/h")
    table.memory.exchange = Exchanged(0, Card.FIVE, Card.KING)
    assert "gift.paid_off" in table.play("5 2:20+5")
    assert "gift.well_spent" in table.play("K 0:start")
    assert "gift.paid_off" not in table.play("2 1:28+2", "5 2:25+5")
    table = Table("h/h/20/h")
    table.memory.exchange = Exchanged(0, Card.FIVE, Card.KING)
    assert "gift.paid_off" not in table.play("5 2:20+5")


def test_in_singles_my_gift_can_be_used_against_me() -> None:
    table = Table("25/20")
    table.memory.exchange = Exchanged(0, Card.FIVE, Card.KING)
    assert table.play("5 1:20+5")["gift.backfired"].seat == 1


def test_a_comeback_is_noticed_once() -> None:
    table = Table("2/18/h/50")
    assert table.memory.leaders == []
    table.play("4 0:2-4")
    assert table.next_round()["lead.first"].team == (0, 2)
    assert not any(kind.startswith("lead") for kind in table.next_round())
    table.play("J 3:50x0:62", "K 1:start", "4 1:s-4", "K 3:start", "4 3:s-4")
    assert table.next_round()["lead.taken"].team == (1, 3)


def test_the_day_wears_on_even_if_nobody_gets_anywhere_and_night_waits_for_the_end() -> None:
    table, times = Table("h/h/h/h"), []
    for _ in range(40):
        table.next_round()
        times.append(table.memory.time)
    assert list(dict.fromkeys(times)) == list(Time)[:-1]


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("20/15/h/24", {EMMA: ["5", "7"], MOMO: ["4"]}),
        ("16/h/12/h", {EMMA: ["A", "K"]}),
        ("20/s/h/15", {EMMA: ["4", "7"]}),
        ("s/60/h/h", {}),
    ],
)
def test_threats_are_the_opponents_that_one_card_would_bring_down_on_a_dog(position, expected):
    assert threats(CLASSIC, game_at(position, "2").pack, ASTA) == expected
