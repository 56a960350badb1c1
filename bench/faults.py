"""The fault simulation at length: `python -m bench.faults [GAMES]`.

It plays games with consecutive seeds, and reports every hundredth and every fault. Most games begin
with three dogs of each seat in the barn, which packs as many troubles into a quarter of the moves.
"""

import argparse
import gc
import sys
import time
import traceback
from collections import Counter

from tests.net.simulation import Evening


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("games", nargs="?", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument(
        "--whole-every", type=int, default=10, metavar="N", help="every Nth begins in the kennels"
    )
    args = parser.parse_args()
    gc.freeze()
    gc.set_threshold(100_000)
    counts: Counter[str] = Counter()
    failed = []
    for played, seed in enumerate(range(args.first_seed, args.first_seed + args.games), start=1):
        is_whole = seed % args.whole_every == 0
        counts["games from the kennels"] += is_whole
        try:
            counts += Evening(seed, endgame=not is_whole).run()
        except Exception:
            failed.append(seed)
            print(f"In the game of seed {seed}:\n{traceback.format_exc(-3)}", flush=True)
        if played % 100 == 0 or played == args.games:
            print(f"{played} games under faults, {time.process_time():.0f} CPU seconds:")
            print(", ".join(f"{n:,} {what}" for what, n in counts.most_common()), flush=True)
    if failed:
        print(f"these seeds failed: {failed} (target: none)")
    else:
        print("no move was lost, no hand redealt unasked, and no card leaked (target: none)")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
