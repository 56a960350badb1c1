"""Measures the coach on fresh games between bots, for docs/developers/bots.md.

python training/check_coach.py calibration --games 200     # about a second a game
python training/check_coach.py grades --games 24           # about half a minute a game
"""

import argparse
from collections import defaultdict
from itertools import permutations
from math import sqrt
from statistics import fmean, stdev
from time import process_time

from dog_engine import Level, Rules, play_game
from dog_engine.bots.levels import BOTS
from dog_engine.record import Record
from dog_engine.review import SeatReport, review

RULES = Rules()
BINS = 10


def record_of(levels: list[Level], seed: str) -> Record:
    rules = Rules(len(levels))
    moments = list(play_game(rules, [BOTS[level] for level in levels], seed))
    return Record(rules, moments[0].before.leader, tuple(moment.entry for moment in moments))


def calibration(games: int, seed: int, seats: int) -> None:
    """Every point of every seat's chart, in games of `hound` against itself."""
    bins = defaultdict(list)
    for game in range(games):
        record = record_of([Level.HOUND] * seats, f"calibration {seed} {game}")
        for seat in range(seats):
            *chances, result = next(review(record, seat)).chances
            for chance in chances:
                bins[min(int(BINS * chance.value), BINS - 1)].append((chance.value, result.value))
    print("| predicted | points | mean predicted | won |\n|---|---|---|---|")
    for number, points in sorted(bins.items()):
        predicted, won = map(fmean, zip(*points, strict=True))
        limits = f"{number / BINS:.0%} to {(number + 1) / BINS:.0%}"
        print(f"| {limits} | {len(points):,} | {predicted:.1%} | {won:.1%} |")


def grades(games: int, seed: int) -> None:
    """Each game has all three levels, which take the seats in turn."""
    reports: dict[Level, list[SeatReport]] = defaultdict(list)
    orders, seconds = list(permutations(Level)), []
    for game in range(games):
        levels = [*orders[game % len(orders)], orders[game % len(orders)][0]]
        record, began = record_of(levels, f"grades {seed} {game}"), process_time()
        *_, verdict = review(record, game % RULES.seats)
        seconds.append(process_time() - began)
        for level, report in zip(levels, verdict.seats, strict=True):
            reports[level].append(report)
    print("| level | decisions | best or good | points lost a decision | luck a game, in points |")
    print("|---|---|---|---|---|")
    for level in Level:
        own = reports[level]
        print(
            f"| `{level}` | {sum(each.decisions for each in own):,}",
            _mean([100 * each.accuracy for each in own], "{:.1f}% ± {:.1f}"),
            _mean([100 * each.loss / each.decisions for each in own], "{:.2f} ± {:.2f}"),
            _mean([100 * each.luck for each in own], "{:+.1f} ± {:.1f} |"),
            sep=" | ",
        )
    print(f"A review took {fmean(seconds):.1f} CPU seconds, and {max(seconds):.1f} at worst.")


def _mean(values: list[float], form: str) -> str:
    """With half the width of its 95% interval."""
    return form.format(fmean(values), 1.96 * stdev(values) / sqrt(len(values)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["calibration", "grades"])
    parser.add_argument("--games", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--players", type=int, default=4, help="for calibration")
    arguments = parser.parse_args()
    if arguments.table == "calibration":
        calibration(arguments.games, arguments.seed, arguments.players)
    else:
        grades(arguments.games, arguments.seed)


if __name__ == "__main__":
    main()
