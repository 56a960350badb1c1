"""Trains `wolf`'s value network from nothing, by self-play, and writes network.bin.

    pip install numba torch && python scripts/train_wolf.py     # about half an hour on one core

The network plays all four seats, always taking the choice that it values most. It then learns to
predict, for each position, what it made of that seat's later positions. No other bot takes part.
"""

import argparse
from pathlib import Path
from random import Random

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
GENERATIONS = 900
POSITIONS = 65_536  # Played in each generation, and learned from once.
BATCH = 1024
LEARNING_RATE = 1e-3


class ValueNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs, first, second, _ = UNITS
        self.first = nn.EmbeddingBag(inputs, first, mode="sum")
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

    def save(self, path: Path) -> None:
        first, first_bias, second, second_bias, output, output_bias = self.arrays()
        parts = first_bias, first, second_bias, second.T, output_bias, output.T
        weights = (np.concatenate([part.ravel() for part in parts]) * SCALE).round()
        assert abs(weights).max() < 2**15
        path.write_bytes(weights.astype("<i2").tobytes())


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--out", type=Path, default=NETWORK_FILE)
    arguments = parser.parse_args()
    check_rules()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    network, order, games = ValueNetwork(), np.random.default_rng(0), 0
    optimiser = torch.optim.AdamW(network.parameters(), LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.01, arguments.generations)
    for generation in range(arguments.generations):
        positions, targets, played = play_games(network.arrays(), generation, POSITIONS)
        for batch in order.permutation(len(targets))[:POSITIONS].reshape(-1, BATCH):
            loss = nn.functional.binary_cross_entropy_with_logits(
                network(positions[batch]), torch.from_numpy(targets[batch])
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        schedule.step()
        network.save(arguments.out)
        games += played
        print(f"generation {generation}: {games} games, {played} of them new", flush=True)


if __name__ == "__main__":
    main()
