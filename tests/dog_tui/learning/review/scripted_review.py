"""Stand-ins for the engine's review, which thinks for many seconds. They run in the worker."""

import threading
from datetime import UTC, datetime

from dog_engine.actions import Play
from dog_engine.bots import Advice
from dog_engine.bots.hint_reasons import explain
from dog_engine.record import Acted, replay
from dog_engine.review import Chance, Decision, Grade, Review, SeatReport
from dog_engine.view import legal_actions, view_of
from dog_net.storage.finished_games import FinishedGame
from tests.dog_tui.sample_games import CLASSIC, finished_game, seating_for

GRADES = (Grade.BEST, Grade.BLUNDER, Grade.GOOD, Grade.INACCURACY)
LOSSES = (0.0, 0.14, 0.01, 0.03)


def kept_game(rules=CLASSIC, names=None):
    ended, names = datetime(2026, 1, 1, tzinfo=UTC), names or seating_for(rules).names
    return FinishedGame.of(finished_game(rules), names, ended, 0, {1})


def scripted_review(record, seat, player=None):
    """The seat's first choices of a move get `GRADES`. Only its cards were poor."""
    moments, decisions = list(replay(record)), []
    for index, (before, entry, _, _) in enumerate(moments):
        if isinstance(entry, Acted) and entry.seat == seat and isinstance(entry.action, Play):
            view = view_of(before, seat)
            others = [each for each in legal_actions(view) if each.card != entry.action.card]
            if others:
                grade, loss = GRADES[len(decisions)], LOSSES[len(decisions)]
                better = Advice(others[0], explain(view, others[0])) if grade.is_fault else None
                decisions.append(Decision(index, view, entry.action, grade, loss, better, False))
        if len(decisions) == len(GRADES):
            break
    end = moments[-1].after
    chances = Chance(0, 1, 0.5), Chance(len(moments) - 1, end.round, float(seat in end.winners))
    seats = range(record.rules.seats)
    yield Review(1, 4, chances, (), tuple(SeatReport(0, 0, 0.0, 0.0, 0.0) for _ in seats))
    reports = (SeatReport(4, 2 + (each != seat), 0.2, -0.2 * (each == seat), 0.2) for each in seats)
    yield Review(4, 4, chances, tuple(decisions), tuple(reports))


def endless_review(record, seat, player=None):
    yield next(scripted_review(record, seat))
    threading.Event().wait()


def failing_review(record, seat, player=None):
    raise MemoryError
