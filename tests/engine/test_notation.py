from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dog_engine.notation import (
    NotationError,
    action_text,
    parse_action,
    parse_card,
    parse_position,
    position_text,
)
from tests.engine.positions import random_position, random_rules, setting


def test_reading_forgives_order_case_and_spaces() -> None:
    assert position_text(*setting(" B4, 12 ,S/ H /40/b2,b1")) == "s,12,b4/h/40/b1,b2"
    assert parse_card(" w ") == "W"


def test_every_position_reads_back() -> None:
    chance = Random(1)
    for _ in range(200):
        rules = random_rules(chance)
        board = random_position(rules, chance)
        assert parse_position(position_text(rules, board)) == (rules.seats, board)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("h/h/h/h/h/h/h", "2 to 6 seats"),
        ("1,2,3,4,5/h/h/h", "5 marbles"),
        ("7/7/h/h", "two marbles are on field 7"),
        ("16/s/h/h", "two marbles are on field 16"),
        ("b1,b1/h/h/h", "two marbles are on b1"),
        ("64/h/h/h", "0 to 63"),
        ("b5/h/h/h", "'b5' is not a place"),
        ("h,3/h/h/h", "h stands alone"),
        ("/h/h/h", "seat 0 is empty"),
    ],
)
def test_the_impossible_is_refused_by_name(text: str, cause: str) -> None:
    with pytest.raises(NotationError, match=cause):
        parse_position(text)


@pytest.mark.parametrize(
    "text", ["fold", "give 10", "J", "K 0:start", "4 0:s-4", "7 0:5+3 0:62+4b", "W 0:5x1:20"]
)
def test_every_kind_of_action_reads_back(text: str) -> None:
    assert action_text(parse_action(text)) == text


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("0123456789sbhxKJ/,:+- ²٣", max_size=24) | st.text(max_size=12))
def test_any_text_is_read_or_refused_as_notation(text: str) -> None:
    with suppress(NotationError):
        seats, board = parse_position(text)
        assert parse_position(position_text(setting(text)[0], board)) == (seats, board)
    with suppress(NotationError):
        action = parse_action(text)
        assert parse_action(action_text(action)) == action
