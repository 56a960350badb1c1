"""Values of different kinds are unequal, though they are tuples with the same content."""

import pickle
import pkgutil
from importlib import import_module
from itertools import permutations

import dog_engine
from dog_engine import Acted, Card, Give, Play, legal_actions, parse_action
from tests.engine.positions import view_at


def named_tuples() -> set[type]:
    modules = pkgutil.walk_packages(dog_engine.__path__, "dog_engine.")
    values = [value for module in modules for value in vars(import_module(module.name)).values()]
    return {value for value in values if isinstance(value, type) and hasattr(value, "_fields")}


def test_no_two_kinds_in_the_engine_are_equal() -> None:
    values = [kind(*range(len(kind._fields))) for kind in named_tuples()]
    assert len(values) > 10
    for one, other in permutations(values, 2):
        assert (one == other, one != other) == (False, True), (one, other)
    for value in values:
        twin = type(value)(*value)
        assert (value == twin, value != twin, hash(value)) == (True, False, hash(twin))


def test_a_swap_is_not_the_run_with_the_same_numbers() -> None:
    run, swap = parse_action("W 0:5+2"), parse_action("W 0:5x2:0")
    assert len({run, swap}) == 2
    assert {run, swap} <= set(legal_actions(view_at("5/h/0/h", "W")))
    assert swap not in legal_actions(view_at("5/h/h/h", "W"))


def test_actions_still_work_as_the_tuples_that_scripts_know() -> None:
    entry = Acted(2, parse_action("7 0:5+3 0:62+4b"))
    seat, (card, move) = entry
    assert entry == (seat, Play(card, move)) == pickle.loads(pickle.dumps(entry))
    assert entry._replace(seat=1)[0] == 1
    assert min(Give(Card.KING), Give(Card.ACE)) == Give(Card.ACE)
