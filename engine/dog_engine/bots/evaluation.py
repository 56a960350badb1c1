"""What a board is worth to a team, by tables of weights fitted in self-play.

Worth is a sum of terms, each a cell of a table times an amount, and is measured in log-odds of
winning: bringing a marble out is about 0.15, and one in the barn twice that. This module and
`hound` say which terms there are. `training/tune_bots.py` finds the weights.

They were fitted for two pairs. Other teams and tables use the same tables of weights.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from math import exp, sqrt
from pathlib import Path

from dog_engine.board import (
    BARN,
    FRESH,
    FULL_BARN,
    LANE_OF,
    MARBLES,
    Board,
    barn_count,
    colour_moved,
    lane,
    places,
    steps_to_start,
)
from dog_engine.bots.features import on_usual_lap
from dog_engine.bots.threats import blockades, threats
from dog_engine.variant import Rules, Teams

Term = tuple[str, int, int, float]  # Table, row, column, amount.
Weights = dict[str, list[list[float]]]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
LAP = 64  # The tables were fitted at a table of four.
FINISHED_STAGE = 2 * MARBLES  # See `Evaluator.features`.


class Evaluator:
    """Scores boards for one table size and kind of team. House rules make no difference."""

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.rules, self.weights = rules, weights
        seats = range(rules.seats)
        self._mates = [rules.team_from(seat)[1:] for seat in seats]
        # One seat of each other team.
        self._rivals = [[team[0] for team in rules.all_teams() if s not in team] for s in seats]
        self.rival_share = 1 / len(self._rivals[0])  # How much one other team's loss is my gain.
        self._team_terms = _team_terms(weights["pair"], rules.teams)
        self._spots = [
            [on_usual_lap(steps_to_start(rules, s, at), rules.fields) for at in range(FRESH + 1)]
            for s in seats
        ]
        # A search meets the same few ways for one colour to stand, over and over.
        self._colour_worths = [lru_cache(4096)(partial(self._colour_worth, seat)) for seat in seats]

    def weigh(self, terms: Iterable[Term]) -> float:
        weights, total = self.weights, 0.0
        for table, row, column, amount in terms:
            total += weights[table][row][column] * amount
        return total

    def worth(self, board: Board, seat: int) -> float:
        """How far a seat's team has come, as if it were alone on the board."""
        own, stage = self._colour_worths[seat](board & LANE_OF[seat])
        mates, team_term = self._mates_worth(board, seat)
        return own + mates + team_term[stage]

    def lead(self, board: Board, seat: int) -> float:
        """How far a seat's team is ahead of the average other team."""
        rivals, lead = self._rivals[seat], self.worth(board, seat)
        for rival in rivals:
            lead -= self.worth(board, rival) / len(rivals)
        return lead

    def gains(self, board: Board, seat: int, afters: Iterable[Board]) -> list[float]:
        """What each of a seat's moves adds to its lead. Searches spend their time here."""
        colour = colour_moved(self.rules, board, seat)
        colour_worth, own = self._colour_worths[colour], LANE_OF[colour]
        _, team_term = self._mates_worth(board, colour)
        worth, stage = colour_worth(board & own)
        before, others = worth + team_term[stage], board | own
        gains, lead = [], None
        for after in afters:
            if after | own == others:  # Most moves leave the other colours alone.
                worth, stage = colour_worth(after & own)
                gains.append(worth + team_term[stage] - before)
            else:
                lead = self.lead(board, seat) if lead is None else lead
                gains.append(self.lead(after, seat) - lead)
        return gains

    def threat_terms(
        self, when: str, board: Board, seat: int, cards: Sequence[int]
    ) -> Iterator[Term]:
        """The terms for marbles that threaten or block each other, given everyone's card count."""
        for row, column, victim, without in threats(self.rules, board, seat, cards):
            colour_worth, own = self._colour_worths[victim], LANE_OF[victim]
            stake = colour_worth(board & own)[0] - colour_worth(without & own)[0]
            share = 1 if victim in self.rules.team(seat) else self.rival_share
            yield f"{when} threat", row, column, stake * share
        for row, column, blocked in blockades(self.rules, board, seat, cards):
            yield f"{when} blockade", row, column, self.concern(seat, blocked)

    def concern(self, seat: int, colour: int) -> float:
        """How much a colour's blockades and cards count for a seat, against a table of two pairs.

        A single who spent moves on each of up to five rivals would only help the others.
        """
        return self.rival_share if self.rules.teams is Teams.SINGLES and colour != seat else 1.0

    def deal_terms(self, board: Board, leader: int) -> Iterator[Term]:
        """What counts for the leader's team before a deal, beside its lead."""
        yield "deal", 0, 0, 1.0
        yield from self.threat_terms("deal", board, leader, (1,) * self.rules.seats)

    def chance_at_deal(self, board: Board, seat: int, leader: int) -> float:
        """The chance that a seat's team wins, when nobody holds a card."""
        if len(self._rivals[seat]) == 1:
            edge = self.weigh(self.deal_terms(board, leader))
            edge = edge if leader in self.rules.team(seat) else -edge
        else:  # The leader's edge would not say which of the other teams pays for it.
            edge = self.weigh(self.deal_terms(board, seat))
        own, scale = self.worth(board, seat) + edge, lead_scale(self.rules, board)
        return 1 / (1 + sum(exp(scale * (self.worth(board, n) - own)) for n in self._rivals[seat]))

    def features(self, board: Board, seat: int) -> tuple[int, list[int], int]:
        """One colour as the tables see it.

        That is a bit for each barn field taken, each other marble's steps to its start, the nearest
        first, and a stage: two for each marble in the barn, and one for having any on the track.
        """
        barn, spot = lane(board, seat) >> BARN[0], self._spots[seat]
        spots = [spot[place] for place in places(board & ~FULL_BARN[seat], seat)]
        spots.sort()
        return barn, spots, 2 * barn.bit_count() + bool(spots)

    def _mates_worth(self, board: Board, seat: int) -> tuple[float, list[float]]:
        """The worth of a seat's team-mates, and the team's term for each stage of the seat."""
        total, stages = 0.0, []
        for mate in self._mates[seat]:
            worth, stage = self._colour_worths[mate](board & LANE_OF[mate])
            total += worth
            stages.append(stage)
        return total, self._team_terms[tuple(stages)]

    def _colour_worth(self, seat: int, board: Board) -> tuple[float, int]:
        """One colour's worth and stage. The barn fields taken decide what still fits in."""
        barn, spots, stage = self.features(board, seat)
        worth, row = self.weights["barn"][barn][len(spots)], self.weights["front"][barn]
        for spot in spots:
            worth += row[spot]
            row = self.weights["behind"][barn]
        return worth, stage


def evaluator_for(rules: Rules) -> Evaluator:
    return _evaluator(rules.seats, rules.teams)


@cache
def _evaluator(seats: int, teams: Teams) -> Evaluator:
    return Evaluator(Rules(seats, teams=teams), json.loads(WEIGHTS_FILE.read_text("utf-8")))


def _team_terms(pair: list[list[float]], teams: Teams) -> dict[tuple[int, ...], list[float]]:
    """For the stages of a colour's team-mates, what each stage of its own adds to the team's worth.

    A trio counts as the pair of its two last colours, and a single as one whose partner is done.
    """
    stages = range(FINISHED_STAGE + 1)

    def term(*team: int) -> float:
        last, second_last, *_ = sorted((*team, FINISHED_STAGE))
        return pair[last][second_last]

    return {
        mates: [term(stage, *mates) for stage in stages]
        for mates in product(stages, repeat=teams.members - 1)
    }


def lead_scale(rules: Rules, board: Board) -> float:
    """The same lead counts for more as the barns fill, with less time left for luck to turn."""
    inside = sum(barn_count(board, seat) for seat in range(rules.seats))
    return 1 / sqrt(1 - 0.8 * inside / (MARBLES * rules.seats))
