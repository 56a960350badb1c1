"""Values of different kinds are unequal, though they are tuples with the same content."""

import pickle
import pkgutil
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from itertools import permutations
from types import UnionType
from typing import get_args

from dog_engine import Acted, Card, Give, Play, legal_actions, parse_action
from tests.engine.positions import view_at


def defined_in(*packages: str) -> list[object]:
    """Every value at the top of the packages' modules."""
    names = [
        module.name
        for package in packages
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
        if not module.name.endswith("__main__")
    ]
    values: list[object] = []
    for name in names:
        with suppress(ImportError):  # Some modules are for one operating system.
            values += vars(import_module(name)).values()
    return values


def samples(values: Iterable[object]) -> list[tuple]:
    """One of each kind of named tuple among the values, all with the same content."""
    kinds = {value for value in values if isinstance(value, type) and hasattr(value, "_fields")}
    return [kind(*range(len(kind._fields))) for kind in kinds]


def test_no_two_kinds_of_one_union_are_equal_anywhere() -> None:
    values = defined_in("dog_engine", "dog_net", "dog_tui")
    unions = [samples(get_args(value)) for value in values if isinstance(value, UnionType)]
    pairs = [pair for union in unions for pair in permutations(union, 2)]
    assert pairs and [(one, other) for one, other in pairs if one == other] == []


def test_no_two_kinds_in_the_engine_are_equal() -> None:
    values = samples(defined_in("dog_engine"))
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
