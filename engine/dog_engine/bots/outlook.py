"""The best that a hand can do with the rest of a round, if nobody else moves.

Bots plan with a narrow beam. A reason must be true, so this search tries every move, and says when
it had to cut corners.
"""

from functools import lru_cache
from typing import NamedTuple

from dog_engine.actions import Move, Play, Run
from dog_engine.board import (
    BARN,
    FRESH,
    Board,
    barn_count,
    has_won,
    in_barn,
    lane,
    places_in,
    steps_to_start,
)
from dog_engine.cards import JACK, Cards, without
from dog_engine.movegen import outcomes
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules

SEARCH_LIMIT = 12_000  # Moves weighed. After that it follows only each position's best move.
WAY_LIMIT = 2000  # Positions reached in the search for a shorter way in.
_IN_BARN, _OUT = 1000, 20  # What a marble is worth beside its steps.


@distinct
class Outlook(NamedTuple):
    plays: tuple[Play, ...]  # Those that bring most marbles in, and then gain most ground.
    folded: int  # The cards that are left when none has a move.
    end: Board
    steps: int  # The ground that the team has covered by then.
    housed: int  # Its marbles in the barn by then.
    is_exact: bool  # Whether every line was tried. Only then do the next three hold of all.
    ends: frozenset[Board]
    least_folded: int
    must_overshoot: bool


@lru_cache(8)  # A hint weighs each of its few choices several times.
def outlook(rules: Rules, board: Board, seat: int, hand: Cards) -> Outlook:
    search = _Search(rules, seat)
    _, end, plays = search.best(board, hand)
    return Outlook(
        plays,
        folded=0 if has_won(rules, end, seat) else len(hand) - len(plays),
        end=end,
        steps=ground(rules, end, seat),
        housed=housed(rules, end, seat),
        is_exact=search.work < SEARCH_LIMIT,
        ends=frozenset(each for each, _ in search.ends),
        least_folded=min(folded for _, folded in search.ends),
        must_overshoot=(board, hand) not in search.can_stay_short,
    )


def ground(rules: Rules, board: Board, seat: int) -> int:
    return sum(_colour(rules.seats, mate, lane(board, mate))[1] for mate in rules.team(seat))


def housed(rules: Rules, board: Board, seat: int) -> int:
    return sum(barn_count(board, mate) for mate in rules.team(seat))


def shortest_way_in(
    rules: Rules, board: Board, seat: int, hand: Cards, plan: Outlook
) -> tuple[Play, ...]:
    """The fewest plays that bring in as many marbles as the plan: by no swap, and deep, if so."""

    def flaws(way: tuple[Board, tuple[Play, ...]]) -> tuple[int, int]:
        return sum(play.rank is JACK for play in way[1]), -ground(rules, way[0], seat)

    goal, work = plan.housed, 0
    if goal == housed(rules, board, seat):
        return ()
    lines: dict[tuple[Board, Cards], tuple[Play, ...]] = {(board, hand): ()}
    while lines and work < WAY_LIMIT:
        longer: dict[tuple[Board, Cards], tuple[Play, ...]] = {}
        for (before, cards), line in lines.items():
            for card in dict.fromkeys(cards):
                rest = without(cards, card)
                for after, move in outcomes(rules, before, seat, card).items():
                    longer.setdefault((after, rest), (*line, Play(card, move)))
            if work + len(longer) >= WAY_LIMIT:
                break
        ways = [(at, line) for (at, _), line in longer.items() if housed(rules, at, seat) >= goal]
        if ways:
            return min(ways, key=flaws)[1]
        lines, work = longer, work + len(longer)
    return plan.plays


def overshoots(rules: Rules, move: Move) -> bool:
    runs = (part for part in move if isinstance(part, Run))
    return any(
        not barn and steps > steps_to_start(rules, colour, origin)
        for colour, origin, steps, barn in runs
    )


_Line = tuple[int, Board, tuple[Play, ...]]  # The worth of where it ends, that board, the plays.


class _Search:
    def __init__(self, rules: Rules, seat: int) -> None:
        self.rules, self.seat, self.team = rules, seat, rules.team(seat)
        self.work = 0
        self.ends: set[tuple[Board, int]] = set()  # Each with the number of cards folded.
        self.can_stay_short: set[tuple[Board, Cards]] = set()  # Some line passes no barn door.
        self._known: dict[tuple[Board, Cards], _Line] = {}

    def best(self, board: Board, hand: Cards) -> _Line:
        if (board, hand) not in self._known:
            self._known[board, hand] = self._search(board, hand)
        return self._known[board, hand]

    def _search(self, board: Board, hand: Cards) -> _Line:
        cards = () if has_won(self.rules, board, self.seat) else dict.fromkeys(hand)
        moves = [
            (self._worth(after), after, card, move)
            for card in cards
            for after, move in outcomes(self.rules, board, self.seat, card).items()
        ]
        self.work += len(moves)
        if not moves:
            self.ends.add((board, len(hand) if cards else 0))
            self.can_stay_short.add((board, hand))
        lines = []
        for _, after, card, move in sorted(moves, key=lambda each: -each[0]):
            rest = without(hand, card)
            worth, end, later = self.best(after, rest)
            if (after, rest) in self.can_stay_short and not overshoots(self.rules, move):
                self.can_stay_short.add((board, hand))
            lines.append((worth, end, (Play(card, move), *later)))
            if self.work >= SEARCH_LIMIT:
                break
        return max(lines, key=lambda line: line[0], default=(self._worth(board), board, ()))

    def _worth(self, board: Board) -> int:
        return sum(_colour(self.rules.seats, mate, lane(board, mate))[0] for mate in self.team)


@lru_cache(4096)
def _colour(seats: int, colour: int, marbles: int) -> tuple[int, int]:
    """A colour's worth, and the steps that its marbles have made."""
    rules, worth, steps = Rules(seats), 0, 0
    for place in places_in(marbles):
        inside = in_barn(place)
        steps += rules.fields + (place - FRESH if inside else -steps_to_start(rules, colour, place))
        worth += _IN_BARN + len(BARN) * (place - FRESH) if inside else _OUT
    return worth + steps, steps
