"""The fault simulation at length: `python -m bench.faults [GAMES]`.

It plays whole games with consecutive seeds, reports every hundredth, and stops at the first fault.
"""

import argparse
import time
from collections import Counter

from tests.net.simulation import Evening


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("games", nargs="?", type=int, default=100)
    parser.add_argument("--endgames", action="store_true", help="short, with 5 times the faults")
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    kind = "endgames" if args.endgames else "whole games"
    counts: Counter[str] = Counter()
    for played, seed in enumerate(range(args.first_seed, args.first_seed + args.games), start=1):
        try:
            counts += Evening(seed, args.endgames).run()
        except Exception as error:
            error.add_note(f"in the game of seed {seed}")
            raise
        if played % 100 == 0 or played == args.games:
            print(f"{played} {kind} under faults, {time.process_time():.0f} CPU seconds:")
            print(", ".join(f"{n:,} {what}" for what, n in counts.most_common()), flush=True)
    print("no move was lost, no hand redealt unasked, and no card leaked (target: none)")


if __name__ == "__main__":
    main()
