"""The value network: a seat's chance of winning, from what it knows.

It has two hidden layers of rectified units. `training/train_wolf.py` writes its weights: each
layer's biases and then a row for each input, as 16-bit integers. Two pairs, the table that most
people play, has weights of its own, so that it gives up no units to the seven other tables.
"""

import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import exp
from pathlib import Path

from dog_engine.board import FRESH, Board, lane, places_in
from dog_engine.bots import features
from dog_engine.cards import Card, Cards
from dog_engine.variant import Rules, Teams

PAIRS_FILE = Path(__file__).with_name("network_for_two_pairs.bin")
OTHERS_FILE = Path(__file__).with_name("network_for_other_tables.bin")
UNITS = (features.FEATURES, 384, 48, 1)  # The inputs, and each layer.
SCALE = 4096  # A weight of 1, in the file.


def seats_of(rules: Rules) -> features.Seats:
    """It was trained on the classic rules, but house rules change too little to matter."""
    return features.TABLES[rules.seats, rules.seats // rules.teams.members]


def chance_of_winning(
    rules: Rules,
    board: Board,
    seat: int,
    *,
    round_number: int,
    leader: int,
    hand: Cards = (),
    hand_sizes: Sequence[int] = (0,) * features.MOST_SEATS,
    gift: Card | None = None,
    received: Card | None = None,
    giving: bool = False,
) -> float:
    """The seat's chance just after its move or gift. Without cards, at the end of the round."""
    seats = [(seat + step) % rules.seats for step in range(rules.seats)]
    found: list[int] = []
    features.describe(
        found,
        seats_of(rules),
        [_colour(rules.fields, colour, lane(board, colour)) for colour in seats],
        tuple(sorted(features.CARD_NUMBER[card] for card in hand)),
        (features.CARD_NUMBER[gift],) if gift else (),
        features.CARD_NUMBER[received] if received else features.NO_CARD,
        [hand_sizes[other] for other in seats],
        giving,
        (leader - seat) % rules.seats,
        rules.hand_size(round_number + 1),
    )
    two_pairs = rules.seats == 4 and rules.teams is Teams.PAIRS
    return 1 / (1 + exp(-_network(PAIRS_FILE if two_pairs else OTHERS_FILE).log_odds(found)))


def spots(lap: int, colour: int, marbles: int) -> tuple[int, ...]:
    """A colour's lane as `features` wants it."""
    out = [
        lap + place - FRESH if place >= FRESH else (features.SIDE * colour - place) % lap
        for place in places_in(marbles)
    ]
    return (*out, *[lap + features.AT_HOME] * (features.MARBLES - len(out)))


@lru_cache(4096)
def _colour(lap: int, colour: int, marbles: int) -> features.Colour:
    whole = features.colour_with(spots(lap, colour, marbles), lap)
    return whole._replace(spots=tuple(spot for spot in whole.spots if spot <= lap))


class _Layer:
    """Weights from each input to every unit.

    An input's row is packed into one long integer, 32 bits a unit. Adding two such integers adds
    all their units at once, which makes plain Python quick enough to do without numpy.
    """

    def __init__(self, data: bytes, units: int) -> None:
        self._data, self._stored, self._packed = data, f"<{units}h", struct.Struct(f"<{units}i")
        self._signs = int.from_bytes(self._packed.pack(*[-(2**31)] * units), "little")
        self.row = cache(self._row)
        self.biases = self._row(-1)

    def unpack(self, total: int) -> tuple[int, ...]:
        # Adding the sign bits keeps a negative unit from borrowing from its neighbour.
        separate = (total + self._signs) ^ self._signs
        return self._packed.unpack(separate.to_bytes(self._packed.size, "little"))

    def _row(self, index: int) -> int:
        start = (index + 1) * struct.calcsize(self._stored)
        weights = struct.unpack_from(self._stored, self._data, start)
        return (int.from_bytes(self._packed.pack(*weights), "little") ^ self._signs) - self._signs


class _Network:
    def __init__(self, data: bytes) -> None:
        self._layers = []
        for inputs, units in pairwise(UNITS):
            size = 2 * (inputs + 1) * units
            self._layers.append(_Layer(data[:size], units))
            data = data[size:]
        self._second_rows, self._output_rows = (
            [*map(self._layers[n].row, range(UNITS[n]))] for n in (1, 2)
        )

    def log_odds(self, found: list[int]) -> float:
        first, second, output = self._layers
        levels = first.unpack(sum(map(first.row, found), first.biases))
        inputs = [
            level * row for level, row in zip(levels, self._second_rows, strict=True) if level > 0
        ]
        levels = second.unpack(sum(inputs, SCALE * second.biases))
        inputs = [
            level * row for level, row in zip(levels, self._output_rows, strict=True) if level > 0
        ]
        return sum(inputs, SCALE**2 * output.biases) / SCALE**3


@cache
def _network(weights: Path) -> _Network:
    return _Network(weights.read_bytes())
