from collections import Counter

import pytest

from dog_net.table import saving, updates
from tests.net.simulation import Simulation


def test_no_acknowledged_action_is_lost_and_no_card_leaks():
    counts = Counter()
    for seed in range(30):
        counts += Simulation(seed, endgame=seed % 10 != 0).run()
    faults = ("cut", "repeat", "crash", "restart_client", "long_wait")
    assert min(counts[fault] for fault in faults) > 50


def test_the_simulation_notices_a_leak(monkeypatch):
    honest = updates.view_of
    monkeypatch.setattr(updates, "view_of", lambda game, seat: honest(game, 0))
    with pytest.raises(AssertionError):
        Simulation(1, endgame=True).run()


def test_the_simulation_notices_a_host_that_forgets_its_last_move(monkeypatch):
    honest = saving.restore
    monkeypatch.setattr(saving, "restore", lambda lines, headless: honest(lines[:3], headless))
    with pytest.raises(AssertionError):
        Simulation(1, endgame=False).run()
