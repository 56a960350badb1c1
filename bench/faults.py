"""The fault simulation at length: `python -m bench.faults [GAMES]`. It stops at the first fault."""

import sys
import time
from collections import Counter
from itertools import product

from tests.net.simulation import Simulation


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    counts: Counter[str] = Counter()
    # Each seed plays a whole game, and an endgame with four times the faults.
    for seed, endgame in product(range(games), (False, True)):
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
