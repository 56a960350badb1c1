"""Fits the bots' weights by self-play, from a rough guess, and writes weights.json.

    pip install numpy scipy && python training/tune_bots.py     # about a quarter of an hour

Each generation, `hound` plays itself with the weights so far. Temporal-difference learning then
fits the chance of winning before a deal. The weights for plays and gifts are fitted to predict
that chance at the next deal, which is far less noisy than the game's end. No other bot takes part.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from dog_engine.actions import Action, Give
from dog_engine.board import Board
from dog_engine.bots import hound
from dog_engine.bots.evaluation import (
    LAP,
    WEIGHTS_FILE,
    Evaluator,
    Term,
    Weights,
    lead_scale,
)
from dog_engine.bots.planner import Planner
from dog_engine.events import RoundBegan
from dog_engine.game import Phase
from dog_engine.selfplay import play_game
from dog_engine.variant import Rules
from dog_engine.view import SeatView, legal_actions

RULES = Rules()
# Games, and whether plans cover the whole hand or one card, which is four times as quick.
GENERATIONS = ((300, False), (700, False), (2400, False), (600, True))
CHOICES = 250_000  # The most that one fit uses.
TRACE = 0.3  # The lambda of TD(lambda).
EXPLORING = {Phase.PLAY: 0.02, Phase.GIVE: 0.15}
DEAL_TABLES = {
    "barn": (16, 5),
    "front": (16, LAP + 1),
    "behind": (16, LAP + 1),
    "pair": (9, 9),
    "deal": (1, 1),
    "deal threat": (4, 12),
    "deal blockade": (9, 8),
}
CHOICE_TABLES = {
    "play plan": (1, 6),
    "play keep": (14, 6),
    "play threat": (4, 12),
    "play blockade": (9, 8),
    "play cards": (3, 8),
    "give plan": (2, 6),
    "give card": (14, 4),
    "give keep": (14, 4),
    "give size": (1, 6),
}
# A marble's worth runs straight between knots. It jumps where a card first reaches the barn,
# and just past the start, where 4 back leads in.
BROAD_KNOTS = (0, 12, 13, 30, 59, 60, LAP - 1, LAP)
FINE_KNOTS = (*range(14), 16, 22, 30, 38, 46, 52, 56, *range(59, LAP + 1))
FREE, SOME, LITTLE = 2.0, 40.0, 400.0  # Ridge penalties.


class Deal(NamedTuple):
    board: Board
    leader: int
    winner: int | None  # Set if the game ended in this round: 0 for seats 0 and 2, or 1.


class Choice(NamedTuple):
    view: SeatView
    candidate: hound.Candidate
    deal: int  # The index of its round among all deals.


class Model:
    """Logistic regression over some tables, whose cells are sums of fewer, shared parameters."""

    def __init__(self, tables: dict[str, tuple[int, int]]) -> None:
        self.tables = tables
        cells = [(name, *at) for name, size in tables.items() for at in product(*map(range, size))]
        self.cells = {cell: index for index, cell in enumerate(cells)}
        names: dict[tuple, int] = {}
        self.ties = _matrix(
            [(names.setdefault(name, len(names)), share) for name, share in _parts(*cell)]
            for cell in cells
        )
        self.ridge = np.array([name[0] for name in names])
        self.parameters = np.zeros(len(names))

    def design(self, rows: Iterable[Iterable[Term]]) -> sparse.csr_array:
        cells = ([(self.cells[term[:3]], term[3]) for term in row] for row in rows)
        return _matrix(cells, len(self.cells)) @ self.ties

    def newton_step(self, design, offset, scale, target) -> None:
        chance = expit(scale * (design @ self.parameters + offset))
        slope = design.T @ (scale * (target - chance)) - self.ridge * self.parameters
        spread = sparse.diags_array(np.maximum(chance * (1 - chance), 0.01) * scale**2)
        curve = (design.T @ spread @ design).toarray() + np.diag(self.ridge)
        self.parameters += np.linalg.solve(curve, slope)

    def weights(self) -> Weights:
        values = iter((self.ties @ self.parameters).round(3).tolist())
        return {
            name: [[next(values) + 0.0 for _ in range(columns)] for _ in range(rows)]
            for name, (rows, columns) in self.tables.items()
        }


def _parts(table: str, row: int, column: int) -> Iterator[tuple[tuple, float]]:
    """The parameters that make up a cell, each named first by how far it may stray from zero.

    Sharing lets rare cells learn from common ones, and keeps noise out of neighbouring cells.
    """
    inside = row.bit_count()
    if table == "pair":
        yield (SOME, table, min(row, column), max(row, column)), 1.0
    elif table == "barn":
        yield (FREE, table, "taken", row), 1.0
        yield (FREE, table, "out", column), 1.0
        yield (SOME, table, inside, column), 1.0
    elif table in ("front", "behind"):
        room = ((row | 16) & -(row | 16)).bit_length()
        for knot, share in _between(BROAD_KNOTS, column):
            yield (FREE, "broad", knot), share
            yield (SOME, table, "broad", inside, knot), share
            yield (LITTLE, table, "broad by barn", row, knot), share
        for knot, share in _between(FINE_KNOTS, column):
            yield (LITTLE, "fine", knot), share
            if table == "front":
                yield (LITTLE, "fine by room", room, knot), share
                yield (LITTLE, "fine by barn", row, knot), share
    else:
        yield (FREE, table, row), 1.0
        yield (FREE if table.endswith("threat") else SOME, table, row, column), 1.0


def _between(knots: tuple[int, ...], spot: int) -> tuple[tuple[int, float], ...]:
    low, high = next(pair for pair in pairwise(knots) if spot <= pair[1])
    along = (spot - low) / (high - low)
    return (low, 1 - along), (high, along)


def _matrix(rows: Iterable[list[tuple[int, float]]], width: int | None = None) -> sparse.csr_array:
    columns, amounts, ends = [], [], [0]
    for row in rows:
        columns += [column for column, _ in row]
        amounts += [amount for _, amount in row]
        ends.append(len(columns))
    shape = len(ends) - 1, width or max(columns) + 1
    return sparse.csr_array((amounts, columns, ends), shape=shape)


def first_guess() -> Weights:
    weights = Model(DEAL_TABLES | CHOICE_TABLES).weights()
    weights["barn"] = [[0.35 * barn.bit_count() + 0.005 * barn] * 5 for barn in range(16)]
    weights["front"] = weights["behind"] = [[0.25 - 0.002 * spot for spot in range(LAP + 1)]] * 16
    weights["play plan"], weights["give plan"] = [[0.5] * 6], [[0.5] * 6] * 2
    return weights


def self_play(
    evaluator: Evaluator, seeds: Iterable[str], deep: bool, deals: list[Deal]
) -> list[Choice]:
    """Adds to `deals`, and returns the choices made."""
    choices = []

    def bot(view: SeatView, chance: Random) -> Action:
        candidates = hound.ranked_candidates(evaluator, view, hound.PLAN_BUDGET if deep else 0)
        if not candidates:
            return legal_actions(view)[0]
        candidate = (
            chance.choice(candidates) if chance.random() < EXPLORING[view.phase] else candidates[0]
        )
        choices.append(Choice(view._replace(discards=()), candidate, len(deals) - 1))
        return candidate.action

    for seed in seeds:
        for _, _, game, events in play_game(RULES, [bot] * RULES.seats, seed):
            if any(isinstance(event, RoundBegan) for event in events):
                deals.append(Deal(game.board, game.leader, None))
        deals[-1] = deals[-1]._replace(winner=game.winners[0])
        choices.pop()  # A winning move needs no weights.
    return choices


def fit_deals(model: Model, evaluator: Evaluator, deals: list[Deal]) -> np.ndarray:
    """Returns, for each deal, the chance of seats 0 and 2 once its round is played."""

    def terms(board: Board, leader: int) -> Iterator[Term]:
        features = [evaluator.features(board, seat) for seat in range(RULES.seats)]
        for seat, (barn, spots, stage) in enumerate(features):
            sign = 1 if seat in RULES.team(leader) else -1
            yield "barn", barn, len(spots), sign
            for index, spot in enumerate(spots):
                yield "behind" if index else "front", barn, spot, sign
            yield "pair", stage, features[RULES.partner(seat)][2], sign / 2
        yield from evaluator.deal_terms(board, leader)

    side = sparse.diags_array([-1.0 if deal.leader % 2 else 1.0 for deal in deals])
    design = side @ model.design(terms(deal.board, deal.leader) for deal in deals)
    scale = np.array([lead_scale(RULES, deal.board) for deal in deals])
    for _ in range(15):
        chance = expit(scale * (design @ model.parameters)).tolist()
        target, later = [0.0] * len(deals), 0.0
        for index in reversed(range(len(deals))):
            winner = deals[index].winner
            target[index] = later if winner is None else 1 - winner
            later = TRACE * target[index] + (1 - TRACE) * chance[index]
        model.newton_step(design, 0.0, scale, np.array(target))
    following = np.roll(expit(scale * (design @ model.parameters)), -1)
    ends = [deal.winner for deal in deals]
    return np.array([p if end is None else 1 - end for p, end in zip(following, ends, strict=True)])


def fit_choices(
    model: Model, evaluator: Evaluator, choices: list[Choice], deep: bool, outcome
) -> None:
    def terms(view: SeatView, candidate: hound.Candidate) -> Iterator[Term]:
        depth = len(view.hand) if deep else 1
        yield from hound.plan_terms(Planner(evaluator, RULES), view, candidate, depth)
        yield from hound.outlook_terms(evaluator, view, candidate)

    def baseline(view: SeatView, candidate: hound.Candidate) -> float:
        if isinstance(candidate.action, Give):
            chance = evaluator.chance_at_deal(view.board, view.seat, view.leader)
            return logit(chance) / lead_scale(RULES, view.board)
        return evaluator.lead(candidate.board, view.seat)

    design = model.design(terms(view, candidate) for view, candidate, _ in choices)
    offset = np.array([baseline(view, candidate) for view, candidate, _ in choices])
    scale = np.array([lead_scale(RULES, candidate.board) for _, candidate, _ in choices])
    target = np.array([abs(view.seat % 2 - outcome[deal]) for view, _, deal in choices])
    for _ in range(4):
        model.newton_step(design, offset, scale, target)


def save(weights: Weights) -> None:
    tables = (
        f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]"
        for name, rows in weights.items()
    )
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(tables) + "\n}\n")


def main() -> None:
    weights, deals = first_guess(), []
    deal_model, choice_model = Model(DEAL_TABLES), Model(CHOICE_TABLES)
    for generation, (games, deep) in enumerate(GENERATIONS):
        if generation == 1:
            deals = []  # The first games were played too badly to learn more from.
        seeds = (f"tuning {generation} {game}" for game in range(games))
        choices = self_play(Evaluator(RULES, weights), seeds, deep, deals)
        outcome = fit_deals(deal_model, Evaluator(RULES, weights), deals)
        weights |= deal_model.weights()
        # No deal follows a win, so this cell has no data. Plans should still aim for it.
        weights["pair"][8][8] = round(weights["pair"][7][8] + 0.3, 3)
        fit_choices(choice_model, Evaluator(RULES, weights), choices[-CHOICES:], deep, outcome)
        weights |= choice_model.weights()
        save(weights)
        print(f"generation {generation}: {len(deals)} deals, {len(choices)} choices", flush=True)


if __name__ == "__main__":
    main()
