"""`dog-tui arena`: a match between two bots, with its result and what it cost."""

import json
import os
import signal
import sys
import threading
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from typing import Any

from dog_engine.bots.arena import CARD_LIMIT, GameResult, play_match_game, wilson_interval
from dog_engine.bots.levels import BOTS
from dog_engine.variant import TABLE_SIZES
from dog_tui.cli.options import (
    add_language_option,
    add_rule_options,
    add_teams_option,
    catalog_from,
    rules_from,
)
from dog_tui.language.catalog import Catalog

MOST_JOBS = 61  # Windows cannot wait for more processes than this.


def add_arena(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_arena)
    names = list(map(str, BOTS))
    parser.add_argument("a", metavar="A", type=str.lower, choices=names, help="%(choices)s")
    parser.add_argument("b", metavar="B", type=str.lower, choices=names, help="its opponent")
    parser.add_argument("--games", type=_count, default=100, metavar="N", help="(default: 100)")
    parser.add_argument("--seed", type=int, metavar="N", help="repeats a match exactly")
    parser.add_argument(
        "--jobs", type=_count, metavar="N", help="processes that play (default: one for each core)"
    )
    parser.add_argument(
        "--players",
        type=int,
        choices=TABLE_SIZES,
        default=4,
        help="seats (default: 4); A plays one team and B all others",
    )
    add_teams_option(parser)
    parser.add_argument("--json", action="store_true", help="the result as one line of JSON")
    add_language_option(parser)
    add_rule_options(parser)


def _run_arena(args: Namespace) -> int:
    seed = Random().randrange(1_000_000) if args.seed is None else args.seed
    rules, catalog = rules_from(args, args.players), catalog_from(args)
    play = partial(play_match_game, rules, BOTS[args.a], BOTS[args.b], seed, time.process_time)
    results = list(_with_progress(_results(play, args.games, args.jobs), args))
    result = {"a": args.a, "b": args.b, "seed": seed, "players": rules.seats, "teams": rules.teams}
    result |= {"even_share": round(1 / len(rules.all_teams()), 4)} | _figures(results)
    print(json.dumps(result) if args.json else "\n".join(_report(catalog, result)))
    for number in result["faults"]:
        print(catalog("arena.fault", number=number, limit=CARD_LIMIT), file=sys.stderr)
    return 1 if result["faults"] else 0


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _results(
    play: Callable[[int], GameResult], games: int, jobs: int | None
) -> Iterator[GameResult]:
    import multiprocessing

    jobs = min(jobs or multiprocessing.cpu_count(), games, MOST_JOBS)
    if jobs == 1:
        yield from map(play, range(games))
        return
    with multiprocessing.Pool(jobs, _follow_parent) as pool:
        yield from pool.imap_unordered(play, range(games))


def _follow_parent() -> None:
    """A worker leaves Ctrl+C to its parent, and ends with it in silence, however that ends."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # A result may be on its way when the parent goes.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _with_progress(results: Iterable[GameResult], args: Namespace) -> Iterable[GameResult]:
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    title, console = f"{args.a} - {args.b}", Console(stderr=True)
    # No thread to redraw it: its time would count as the bots' thinking.
    return track(results, title, args.games, auto_refresh=False, console=console, transient=True)


def _figures(results: list[GameResult]) -> dict[str, Any]:
    wins, plies = sum(game.won for game in results), sum(game.plies for game in results)
    seconds = sum(game.seconds for game in results)
    figures: dict[str, Any] = {
        "games": len(results),
        "wins": wins,
        "interval": [round(bound, 4) for bound in wilson_interval(wins, len(results))],
        "plies": plies,
        "cpu_seconds": round(seconds, 4),
        "cards_per_second": round(plies / seconds) if seconds else 0,
        "faults": sorted(game.number + 1 for game in results if game.fault),
    }
    for side, name in enumerate("ab"):
        times = [game.thinking[side] for game in results]
        mean = sum(each.seconds for each in times) / sum(each.moves for each in times)
        figures[f"{name}_mean_ms"] = round(1000 * mean, 3)
        figures[f"{name}_worst_ms"] = round(1000 * max(each.worst for each in times), 3)
    return figures


def _report(catalog: Catalog, result: dict[str, Any]) -> Iterator[str]:
    low, high = result["interval"]
    share = result["wins"] / result["games"]
    yield catalog("arena.wins", share=share, low=low, high=high, **result)
    if result["even_share"] < 0.5:
        yield catalog("arena.even_share", share=result["even_share"])
    for side in "ab":
        mean, worst = result[f"{side}_mean_ms"], result[f"{side}_worst_ms"]
        yield catalog("arena.thinking", bot=result[side], mean=mean, worst=worst)
    yield catalog("arena.speed", **result)
