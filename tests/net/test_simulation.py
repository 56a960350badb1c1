from collections import Counter

import pytest

from dog_net.client.events import OtherTable
from dog_net.host.persistence import GameStore
from dog_net.table import saving, updates
from tests.net.simulation import Evening, Person

TROUBLES = (
    *("cuts", "outages", "router restarts", "sleeps", "crashes of a guest", "crashes of a host"),
    *("tables handed on", "takeovers", "hosts who return", "guests who chose another table"),
)


def test_no_move_is_lost_no_hand_is_redealt_unasked_and_no_card_leaks():
    counts = Counter()
    for seed in range(45):
        counts += Evening(seed, endgame=seed % 15 != 0).run()
    assert min(counts[trouble] for trouble in TROUBLES) > 20, counts


def fails(complaint):
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(20):
            Evening(seed, endgame=True).run()
    return True


def test_the_simulation_notices_a_leak(monkeypatch):
    honest = updates.view_of
    monkeypatch.setattr(updates, "view_of", lambda game, seat: honest(game, 0))
    assert fails("a hand leaks")


def test_the_simulation_notices_a_host_that_forgets_its_last_moves(monkeypatch):
    honest = saving.restore
    monkeypatch.setattr(saving, "restore", lambda lines, headless: honest(lines[:4], headless))
    assert fails("leaks|differs|lacks|changed")


def test_the_simulation_notices_a_save_that_is_dropped(monkeypatch):
    honest = GameStore.close
    monkeypatch.setattr(GameStore, "close", lambda store, keep: honest(store, keep=False))
    assert fails("a move is lost")


def test_the_simulation_notices_a_guest_who_is_moved_unasked(monkeypatch):
    honest = Person._hear

    def hear(person, handle, event):
        if isinstance(event, OtherTable):
            handle.succession.follow(event)
        else:
            honest(person, handle, event)

    monkeypatch.setattr(Person, "_hear", hear)
    assert fails("unasked")
