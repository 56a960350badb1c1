"""The puzzles that ship with the game. training/make_puzzles.py makes and proves them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dog_engine.actions import Play
from dog_engine.dogs import pack_on
from dog_engine.game import Phase
from dog_engine.notation import parse_action, parse_card, parse_position
from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_net.table.people import BOT_NAMES
from dog_tui.learning.practice.exercise import Puzzle
from dog_tui.story.words.seatings import seating_by_names

_FILE = Path(__file__).parent / "puzzles.jsonl"
_LATE_ROUNDS = range(14, 18)  # One for each size of hand.


def load_puzzles(name: str) -> Iterator[tuple[str, str, Puzzle]]:
    """Each with its id and its tier, the easiest first. `name` is the player's."""
    for line in _FILE.read_text("utf-8").splitlines():
        record = json.loads(line)
        yield record["id"], record["tier"], _puzzle(record, name)


def _puzzle(record: dict[str, Any], name: str) -> Puzzle:
    seats, board = parse_position(record["position"])
    rules, hand = Rules(seats), tuple(map(parse_card, record["hand"].split()))
    view = SeatView(
        rules=rules,
        board=board,
        pack=pack_on(rules, board),
        seat=0,
        hand=hand,
        hand_sizes=(len(hand), *[0] * (seats - 1)),
        discards=(),
        gift=None,
        phase=Phase.PLAY,
        round=next(each for each in _LATE_ROUNDS if rules.hand_size(each) == len(hand)),
        leader=1,
        waiting_for=(0,),
        decision=0,
        winners=(),
    )
    others = [bot for bot in BOT_NAMES if bot.casefold() != name.casefold()]
    seating = seating_by_names((name, *others[: seats - 1]), 0, frozenset(range(1, seats)))
    actions = map(parse_action, record["solution"])
    solution = tuple(action for action in actions if isinstance(action, Play))
    return Puzzle(view, seating, solution, record["idea"])
