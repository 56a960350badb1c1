"""A finished review as `dog-tui review --json` prints it. The keys are public."""

from collections.abc import Sequence

from dog_engine.actions import Action, Fold, Play
from dog_engine.notation import position_text
from dog_engine.review import Decision, Review
from dog_engine.view import SeatView, board_after
from dog_tui.learning.review.wording import chances_by_round

_DIGITS = 3


def review_json(review: Review, names: Sequence[str], seat: int) -> dict[str, object]:
    players = [
        {
            "name": name,
            "accuracy": None if report.accuracy is None else round(report.accuracy, _DIGITS),
            "luck": round(report.luck, _DIGITS),
        }
        for name, report in zip(names, review.seats, strict=True)
    ]
    return {
        "seat": seat,
        "players": players,
        "chances": [round(value, _DIGITS) for value in chances_by_round(review)],
        "decisions": list(map(_decision, review.decisions)),
    }


def _decision(decision: Decision) -> dict[str, object]:
    view = decision.view
    return {
        "round": view.round,
        "position": position_text(view.rules, view.board),
        "hand": list(map(str, view.hand)),
        "played": _move(view, decision.played),
        "grade": decision.grade.name.lower(),
        "loss": round(decision.loss, _DIGITS),
        "better": _move(view, decision.better.action) if decision.better else None,
    }


def _move(view: SeatView, action: Action) -> dict[str, str | None]:
    """As `dog-tui advise` answers."""
    move = {"card": None if isinstance(action, Fold) else str(action.card)}
    if isinstance(action, Play):
        move["result"] = position_text(view.rules, board_after(view, action))
    return move
