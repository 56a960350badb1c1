"""Values of different kinds are unequal, even where their fields are the same."""

from inspect import signature
from itertools import combinations
from typing import get_args

import pytest

from dog_net.client.events import ClientEvent
from dog_net.protocol.messages import GuestMessage, HostMessage
from dog_net.protocol.requests import Request
from dog_net.table.save_format import SaveRecord


def filled_with_zeros(kind):
    parameters = signature(kind).parameters.values()
    return kind(*[0 for each in parameters if each.default is each.empty])


@pytest.mark.parametrize(
    "union",
    [Request, GuestMessage | HostMessage, ClientEvent, SaveRecord],
    ids=["requests", "messages", "client events", "save records"],
)
def test_two_kinds_with_the_same_values_are_unequal(union):
    values = [filled_with_zeros(kind) for kind in get_args(union)]
    assert [pair for pair in combinations(values, 2) if pair[0] == pair[1]] == []
    assert not any(isinstance(value, tuple) for value in values)
    assert values == [filled_with_zeros(kind) for kind in get_args(union)]
