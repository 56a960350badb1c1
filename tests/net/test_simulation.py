from collections import Counter

import pytest

from dog_net.table import host_succession, saving, updates
from tests.net.simulation import Simulation


def test_no_acknowledged_action_is_lost_and_no_card_leaks():
    counts = Counter()
    for seed in range(10):
        counts += Simulation(seed, endgame=seed % 10 != 0).run()
    faults = ("cuts", "repeats", "crashes", "restarts", "long waits", "takeovers")
    assert min(counts[fault] for fault in faults) > 10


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


def test_the_simulation_notices_a_new_host_that_ignores_what_others_have_seen(monkeypatch):
    monkeypatch.setattr(host_succession, "restore_turns", lambda *_: None)
    with pytest.raises(AssertionError, match="has seen is lost"):
        for seed in range(24, 54):
            Simulation(seed, endgame=True).run()


def test_restored_turns_never_bring_a_decision_number_round_again():
    """In this game a witness adds two turns to a history that has been redealt twice."""
    assert Simulation(580, endgame=False).run()["takeovers"] >= 2
