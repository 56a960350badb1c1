from random import Random

import pytest

from dog_engine.bots import Advice, Level, choose
from dog_engine.bots.hint_reasons import explain
from dog_tui.session.guide import Guide


@pytest.fixture
def quick_hints(monkeypatch):
    """A whole game of the strongest bot's hints takes too long, so the weakest gives them."""

    async def think(self, view):
        action = choose(Level.PUP, view, Random(0))
        return Advice(action, explain(view, action))

    monkeypatch.setattr(Guide, "think", think)
