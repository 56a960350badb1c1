from random import Random

import pytest

from dog_engine.bots import Advice, Level, choose
from dog_engine.bots.hint_reasons import explain
from dog_net.protocol import limits
from dog_tui.learning.review import shared_review
from dog_tui.session.guide import Guide
from tests.dog_tui.learning.review.scripted_review import scripted_review

NEVER = 3600.0


@pytest.fixture(autouse=True)
def patient_tables(monkeypatch):
    """Every player of a test shares one event loop, which a busy machine can stall for seconds.

    No link drops for that, and no timer of the table does what a test expects of a player.
    """
    links = ("HELLO_TIMEOUT", "HOST_SILENCE", "GUEST_SILENCE")
    for name in (*links, "OWNER_IDLE", "STAND_IN_AFTER", "UNDO_WAIT", "HAND_ON_WAIT", "HEIR_WAIT"):
        monkeypatch.setattr(limits, name, NEVER)


@pytest.fixture
def held_keys(monkeypatch):
    """Enter after Enter counts as one held key, however long the machine takes between them."""
    for module in ("widgets.prompt", "screens.table.sitting", "screens.table.game"):
        monkeypatch.setattr(f"dog_tui.tui.{module}.REPEAT_SECONDS", NEVER)


@pytest.fixture
def quick_hints(monkeypatch):
    """A whole game of the strongest bot's hints takes too long, so the weakest gives them."""

    async def think(self, view):
        action = choose(Level.PUP, view, Random(0))
        return Advice(action, explain(view, action))

    monkeypatch.setattr(Guide, "think", think)


@pytest.fixture
def scripted(monkeypatch):
    monkeypatch.setattr(shared_review, "review", scripted_review)
