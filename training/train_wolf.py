"""Trains `wolf`'s value network from nothing, by self-play, and writes network.bin.

    pip install numba torch && python training/train_wolf.py     # under an hour on two cores

The network plays all four seats, always taking the choice that it values most. It then learns to
predict, for each position, what it made of that seat's later positions. No other bot takes part.
A small network learns first, since it plays faster, and the full one starts from it.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from compiled_selfplay import MOST_MOVES, outcomes, play_games
from torch import nn

from dog_engine import movegen
from dog_engine.board import Board, lane
from dog_engine.bots.features import CARD_NUMBER
from dog_engine.bots.network import NETWORK_FILE, SCALE, UNITS, spots
from dog_engine.bots.pup import pup
from dog_engine.selfplay import play_game
from dog_engine.variant import Rules

RULES = Rules()
POSITIONS = 65_536  # Played in each generation, and learned from once.
PLAYED_AHEAD = 2  # Generations, each in a thread.

Games = tuple[np.ndarray, np.ndarray, int]  # Positions, their targets, and the number of games.


class Stage(NamedTuple):
    units: tuple[int, ...]  # Of the hidden layers.
    seeds: range  # One for each generation.
    batch: int
    learning_rate: float  # At first. It falls to a hundredth.


SMALL = Stage((192, 32), range(900), 1024, 1e-3)
FULL = Stage(UNITS[1:3], range(900, 2300), 2048, 7e-4)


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


def check_rules() -> None:
    """The compiled moves must be the engine's, but for a few 7s that go on past the own start."""

    def spots_on(board: Board) -> list[int]:
        return [spot for seat in range(4) for spot in sorted(spots(seat, lane(board, seat)))]

    afters, chance, tried, differ = np.empty((MOST_MOVES, 16), np.int8), Random(0), 0, 0
    for seed in range(10):
        for moment in play_game(RULES, [pup] * RULES.seats, f"checking {seed}"):
            board, seat = moment.before.board, chance.randrange(RULES.seats)
            for card, number in CARD_NUMBER.items():
                count = outcomes(np.array(spots_on(board), np.int8), seat, number, afters)
                ours = np.sort(afters[:count].reshape(count, 4, 4)).reshape(count, 16).tolist()
                engines = map(spots_on, movegen.outcomes(RULES, board, seat, card))
                same = set(map(tuple, ours)) == set(map(tuple, engines))
                assert same or card in ("7", "W"), (board, seat, card)
                tried, differ = tried + 1, differ + (not same)
    print(f"{differ} of {tried} lists of moves differ from the engine's", flush=True)


def generations(network: ValueNetwork, seeds: range) -> Iterator[Games]:
    """The next ones are played while one is learned from, by the network as it was till then."""
    with ThreadPoolExecutor(PLAYED_AHEAD) as pool:
        pending: deque[Future[Games]] = deque()
        for seed in seeds:
            weights = tuple(each.copy() for each in network.arrays())
            pending.append(pool.submit(play_games, weights, seed, POSITIONS))
            if len(pending) > PLAYED_AHEAD:
                yield pending.popleft().result()
        yield from (each.result() for each in pending)


def train(network: ValueNetwork, stage: Stage, out: Path) -> None:
    order, games = np.random.default_rng(0), 0
    optimiser = torch.optim.AdamW(network.parameters(), stage.learning_rate, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.01, len(stage.seeds))
    for positions, targets, played in generations(network, stage.seeds):
        for batch in order.permutation(len(targets))[:POSITIONS].reshape(-1, stage.batch):
            loss = nn.functional.binary_cross_entropy_with_logits(
                network(positions[batch]), torch.from_numpy(targets[batch])
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        schedule.step()
        network.save(out)
        games += played
        print(f"generation {schedule.last_epoch} of {len(stage.seeds)}: {games} games", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=Path, default="small.bin", help="trained if missing")
    parser.add_argument("--out", type=Path, default=NETWORK_FILE)
    arguments = parser.parse_args()
    check_rules()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    small, full = ValueNetwork(*SMALL.units), ValueNetwork(*FULL.units)
    if not arguments.small.exists():
        train(small, SMALL, arguments.small)
    small.load(arguments.small)
    full.grow_from(small)
    train(full, FULL, arguments.out)


if __name__ == "__main__":
    main()
