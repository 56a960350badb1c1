"""Reactions are chat that needs no typing."""

from dog_net.protocol import limits
from dog_net.protocol.codes import Denial, Reaction
from dog_net.protocol.messages import Chat
from dog_net.protocol.requests import React, Say


def test_a_reaction_reaches_everyone_also_from_a_spectator(host, players):
    ueli, mia, _ = players
    host.spectator("Tim").send(React(Reaction.BRAVO))
    mia.send(React(Reaction.SORRY))
    assert [event for event in ueli.events if isinstance(event, Chat)] == [
        Chat("Tim", "bravo", None, Reaction.BRAVO),
        Chat("Mia", "sorry", 1, Reaction.SORRY),
    ]
    assert mia.send(React(Reaction.UNKNOWN)) is Denial.MALFORMED


def test_reactions_and_chat_share_one_limit(host, players):
    _, mia, _ = players
    for _ in range(limits.CHAT_BURST):
        assert mia.send(React(Reaction.HA)) is None
    assert mia.send(React(Reaction.HA)) is mia.send(Say("ha")) is Denial.TOO_FAST
    host.wait(1 / limits.CHAT_RATE)
    assert mia.send(React(Reaction.HA)) is None
