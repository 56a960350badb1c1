"""The value network: its arithmetic, and that its file still fits its features."""

from array import array
from itertools import pairwise
from random import Random

import pytest

from dog_engine import Card, Rules
from dog_engine.bots import network
from dog_engine.bots.estimates import estimated_choices
from dog_engine.bots.features import FEATURES
from dog_engine.game import Phase
from tests.engine.positions import cards, every_table, random_position, setting, view_at


def chance(position: str, seat: int = 0, leader: int = 0, hand: str = "") -> float:
    rules, board = setting(position)
    held = cards(hand) if hand else ()
    return network.chance_of_winning(
        rules, board, seat, round_number=3, leader=leader, hand=held, hand_sizes=[len(held)] * 6
    )


def test_packed_rows_add_up_as_plain_ones_do() -> None:
    weights = [each / network.SCALE for each in array("h", network.PAIRS_FILE.read_bytes())]
    found = Random(1).sample(range(FEATURES), 40)
    levels = [float(index in found) for index in range(FEATURES)]
    for inputs, units in pairwise(network.UNITS):
        active = [(index + 1, level) for index, level in enumerate(levels) if level > 0]
        levels = [
            sum((level * weights[row * units + unit] for row, level in active), weights[unit])
            for unit in range(units)
        ]
        del weights[: (inputs + 1) * units]
    assert not weights
    assert network._network(network.PAIRS_FILE).log_odds(found) == pytest.approx(levels[0])


def test_the_features_are_those_that_it_was_trained_on() -> None:
    """If this fails, the features have changed, and the network needs training again."""
    crowded = "s,58,b4/50,14,b2,b3/61,20/s,3,45"
    assert chance(crowded, hand="4 7 7 9 K") == pytest.approx(0.2819, abs=1e-4)


def test_it_makes_no_difference_which_seat_is_mine() -> None:
    assert chance("s,58,b4/20/h/3", 0, 1, "5 J") == chance("19/s,10,b4/36/h", 1, 2, "5 J")


def test_a_lead_and_a_card_that_fits_the_barn_both_count() -> None:
    assert chance("b3,b4/h/b4/h") > 0.6 > 0.4 > chance("b3,b4/h/b4/h", seat=1)
    late = "59,b2,b3,b4/20,b3,b4/b3,b4/b3,b4"
    assert chance(late, hand="6") > chance(late, hand="Q") + 0.05


@pytest.mark.parametrize("position", ["b3,b4/h", "b3,b4/h/h", "b3,b4/h/h/b4/h/h"])
def test_a_lead_counts_at_other_tables_too(position: str) -> None:
    even = chance("/".join("h" * len(position.split("/"))))
    assert chance(position) > even + 0.1 > even - 0.05 > chance(position, seat=1)


def test_a_start_card_from_the_partner_is_good_news() -> None:
    """Whoever has no dog out, and gives a start card away, is likely to hold another."""
    view = view_at("h/h/h/h", "5 9 10 Q K")
    after_king, after_five = (
        estimated_choices(view._replace(received=Card(card)))[0].score for card in "K5"
    )
    assert after_king > after_five


@every_table
def test_every_position_gets_a_chance(table: Rules) -> None:
    random = Random(2)
    for _ in range(15):
        phase, kennels = random.choice((Phase.GIVE, Phase.PLAY)), "/".join("h" * table.seats)
        view = view_at(kennels, "A 4 7 J 9", phase=phase)._replace(rules=table)
        choices = estimated_choices(view._replace(board=random_position(table, random)))
        assert all(0 < choice.score <= 1 for choice in choices)
