"""Trains `wolf`'s value network by self-play, and writes its weights.

    pip install numba torch
    python training/train_wolf.py small pairs others two    # from nothing; about two hours

The network plays every seat, always taking the choice that it values most. It then learns to
predict, for each position, what it made of that seat's later positions. No other bot takes part.
Each stage starts from the one before: a small network, since it plays faster, then the full one
for two pairs, and from that the weights for all other tables.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from compiled_selfplay import MOST_MOVES, SPOTS, outcomes, play_games
from torch import nn

from dog_engine import movegen
from dog_engine.board import Board, lane
from dog_engine.bots.features import CARD_NUMBER
from dog_engine.bots.network import OTHERS_FILE, PAIRS_FILE, SCALE, UNITS, seats_of, spots
from dog_engine.bots.pup import pup
from dog_engine.selfplay import play_game
from dog_engine.variant import Rules, Teams

POSITIONS = 65_536  # Played in each generation, and learned from once.
PLAYED_AHEAD = 2  # Generations, each in a thread.

Games = tuple[np.ndarray, np.ndarray, int]  # Positions, their targets, and the number of games.


class Stage(NamedTuple):
    units: tuple[int, ...]  # Of the hidden layers.
    shares: dict[Rules, float]  # Of the positions, for each table.
    seeds: range  # One for each generation.
    batch: int
    learning_rate: float  # At first. It falls to a hundredth.
    file: Path
    start: "Stage | None"


TWO_PAIRS = {Rules(): 1.0}
OTHER_TABLES = {
    Rules(2): 0.26,
    Rules(3): 0.2,
    Rules(4, teams=Teams.SINGLES): 0.1,
    Rules(5): 0.07,
    Rules(6, teams=Teams.SINGLES): 0.07,
    Rules(6): 0.17,
    Rules(6, teams=Teams.TRIOS): 0.13,
}
SMALL = Stage((192, 32), TWO_PAIRS, range(900), 1024, 1e-3, Path("small.bin"), None)
PAIRS = Stage(UNITS[1:3], TWO_PAIRS, range(900, 2300), 2048, 7e-4, PAIRS_FILE, SMALL)
OTHERS = Stage(UNITS[1:3], OTHER_TABLES, range(2300, 2900), 2048, 7e-4, OTHERS_FILE, PAIRS)
# Two players have most to gain, since their game is least like that of two pairs.
MOSTLY_TWO = {rules: share / 2 for rules, share in OTHER_TABLES.items()} | {Rules(2): 0.63}
TWO = Stage(UNITS[1:3], MOSTLY_TWO, range(2900, 3160), 2048, 5e-4, OTHERS_FILE, OTHERS)
STAGES = {"small": SMALL, "pairs": PAIRS, "others": OTHERS, "two": TWO}


class ValueNetwork(nn.Module):
    def __init__(self, first: int, second: int) -> None:
        super().__init__()
        self.first = nn.EmbeddingBag(UNITS[0], first, mode="sum")
        nn.init.normal_(self.first.weight, std=0.02)
        self.first_bias = nn.Parameter(torch.zeros(first))
        self.second, self.output = nn.Linear(first, second), nn.Linear(second, 1)

    def forward(self, positions: np.ndarray) -> torch.Tensor:
        """Each row holds a count, and then that many features."""
        counts, rows = positions[:, 0].astype(np.int64), positions[:, 1:]
        found = rows[np.arange(rows.shape[1]) < counts[:, None]].astype(np.int64)
        first = self.first(torch.from_numpy(found), torch.from_numpy(counts.cumsum() - counts))
        return self.output(self.second((first + self.first_bias).relu()).relu())[:, 0]

    def arrays(self) -> tuple[np.ndarray, ...]:
        later = *self.second.parameters(), *self.output.parameters()
        return tuple(each.detach().numpy() for each in (self.first.weight, self.first_bias, *later))

    def grow_from(self, small: "ValueNetwork") -> None:
        """Gives the same answers as `small`, until the added units have learned something."""
        _, _, second, _, output, _ = self.arrays()
        second[: small.second.out_features] = output[...] = 0
        for mine, known in zip(self.arrays(), small.arrays(), strict=True):
            mine[tuple(map(slice, known.shape))] = known

    def save(self, path: Path) -> None:
        weights = (np.concatenate([part.ravel() for part in self._as_stored()]) * SCALE).round()
        assert abs(weights).max() < 2**15
        path.write_bytes(weights.astype("<i2").tobytes())

    def load(self, path: Path) -> None:
        weights = np.frombuffer(path.read_bytes(), "<i2") / SCALE
        for part in self._as_stored():
            part[...], weights = weights[: part.size].reshape(part.shape), weights[part.size :]

    def _as_stored(self) -> tuple[np.ndarray, ...]:
        """Views of the weights, in the order of the file."""
        first, first_bias, second, second_bias, output, output_bias = self.arrays()
        return first_bias, first, second_bias, second.T, output_bias, output.T


def check_rules(rules: Rules) -> None:
    """The compiled moves must be the engine's, but for a few 7s that go on past the own start."""

    def spots_on(board: Board) -> tuple[int, ...]:
        lanes = (spots(rules.fields, seat, lane(board, seat)) for seat in range(rules.seats))
        return tuple(spot for each in lanes for spot in sorted(each))

    afters, chance, tried, differ = np.empty((MOST_MOVES, SPOTS), np.int8), Random(0), 0, 0
    for seed in range(3):
        for moment in play_game(rules, [pup] * rules.seats, f"checking {seed}"):
            board, seat = moment.before.board, chance.randrange(rules.seats)
            before = np.resize(np.array(spots_on(board), np.int8), SPOTS)
            for card, number in CARD_NUMBER.items():
                count = outcomes(seats_of(rules), before, seat, number, afters)
                ours = np.sort(afters[:count, : 4 * rules.seats].reshape(count, rules.seats, 4))
                engines = map(spots_on, movegen.outcomes(rules, board, seat, card))
                same = {tuple(each.ravel()) for each in ours} == set(engines)
                assert same or card in ("7", "W"), (board, seat, card)
                tried, differ = tried + 1, differ + (not same)
    print(f"{rules.seats} {rules.teams}: {differ} of {tried} lists of moves differ", flush=True)


def play_generation(weights: tuple[np.ndarray, ...], stage: Stage, seed: int) -> Games:
    parts = [
        play_games(weights, seats_of(rules), seed, ceil(share * POSITIONS))
        for rules, share in stage.shares.items()
    ]
    positions, targets, games = zip(*parts, strict=True)
    return np.concatenate(positions), np.concatenate(targets), sum(games)


def generations(network: ValueNetwork, stage: Stage) -> Iterator[Games]:
    """The next ones are played while one is learned from, by the network as it was till then."""
    with ThreadPoolExecutor(PLAYED_AHEAD) as pool:
        pending: deque[Future[Games]] = deque()
        for seed in stage.seeds:
            weights = tuple(each.copy() for each in network.arrays())
            pending.append(pool.submit(play_generation, weights, stage, seed))
            if len(pending) > PLAYED_AHEAD:
                yield pending.popleft().result()
        yield from (each.result() for each in pending)


def train(stage: Stage, done: int) -> None:
    """Goes on from the stage's own file, if some of its generations are `done` already."""
    for rules in stage.shares:
        check_rules(rules)
    rate = stage.learning_rate * (1 - done / len(stage.seeds))
    stage = stage._replace(seeds=stage.seeds[done:], learning_rate=rate)
    network = ValueNetwork(*stage.units)
    if done:
        network.load(stage.file)
    elif stage.start:
        known = ValueNetwork(*stage.start.units)
        known.load(stage.start.file)
        network.grow_from(known)
    order, games = np.random.default_rng(0), 0
    optimiser = torch.optim.AdamW(network.parameters(), stage.learning_rate, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.01, len(stage.seeds))
    for positions, targets, played in generations(network, stage):
        for batch in order.permutation(len(targets))[:POSITIONS].reshape(-1, stage.batch):
            loss = nn.functional.binary_cross_entropy_with_logits(
                network(positions[batch]), torch.from_numpy(targets[batch])
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        schedule.step()
        network.save(stage.file)
        games += played
        print(f"generation {schedule.last_epoch} of {len(stage.seeds)}: {games} games", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="+", choices=STAGES)
    parser.add_argument("--done", type=int, default=0, help="generations that were played before")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    for name in arguments.stages:
        train(STAGES[name], arguments.done)


if __name__ == "__main__":
    main()
