"""The fault simulation at length: `python -m bench.faults [GAMES]`. It stops at the first fault."""

import sys
import time
from collections import Counter

from tests.net.simulation import Simulation

WHOLE_GAME_EVERY = 5  # The others are endgames: a fifth of the length, with four times the faults.


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    counts: Counter[str] = Counter()
    for seed in range(games):
        endgame = seed % WHOLE_GAME_EVERY != 0
        try:
            counts += Simulation(seed, endgame).run()
        except AssertionError as error:
            error.add_note(f"in the game of seed {seed}")
            raise
        counts["endgames" if endgame else "whole games"] += 1
    print(f"{games} games under faults: no acknowledged action lost, no card leaked (target: none)")
    print(", ".join(f"{count:,} {what}" for what, count in counts.most_common()))
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
