"""Plays today's `wolf` against the last release's, each deal from every side.

    python training/match_release.py --games 300 --seed 7 --players 2 --jobs 2

The old bot comes out of the git history, and answers through its own `dog-tui advise`, with every
optional key filled in. A game follows from the seed and its number, so a match can be played in
parts: `--games 300 --first-game 100` plays the last 200.
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from dog_engine import Action, Give, Rules, SeatView, board_after, legal_actions, position_text
from dog_engine.bots.arena import GameResult, play_match_game, wilson_interval
from dog_engine.bots.wolf import wolf

RELEASE = "318548f"
ROOT = Path(__file__).parent.parent


def ask(old: subprocess.Popen, view: SeatView, chance: Random) -> Action:
    question = {
        "position": position_text(view.rules, view.board),
        "seat": view.seat,
        "hand": view.hand,
        "phase": view.phase,
        "hand_sizes": view.hand_sizes,
        "leader": view.leader,
        "seen": view.discards,
        "gave": view.gift,
        "round": view.round,
    }
    print(json.dumps(question), file=old.stdin, flush=True)
    answer, actions = json.loads(old.stdout.readline()), legal_actions(view)
    if answer["card"] is None:
        return actions[0]
    return next(
        action
        for action in actions
        if action.card == answer["card"]
        if isinstance(action, Give)
        or position_text(view.rules, board_after(view, action)) == answer["result"]
    )


def play(source: str, rules: Rules, seed: int, number: int) -> GameResult:
    path = os.pathsep.join(str(Path(source, root)) for root in (".", "engine", "net", "themes"))
    with subprocess.Popen(
        [sys.executable, "-m", "dog_tui", "advise", "--level", "wolf", "--seed", str(number)],
        cwd=source,
        env=os.environ | {"PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as old:
        return play_match_game(rules, wolf, partial(ask, old), seed, process_time, number)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--first-game", type=int, default=0)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    wins, moves, seconds, worst = 0, 0, 0.0, 0.0
    with TemporaryDirectory() as source, ProcessPoolExecutor(arguments.jobs) as pool:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        numbers = range(arguments.first_game, arguments.games)
        results = pool.map(partial(play, source, Rules(arguments.players), arguments.seed), numbers)
        for games, result in enumerate(results, 1):
            thinking = result.thinking[0]
            wins, worst = wins + result.won, max(worst, thinking.worst)
            moves, seconds = moves + thinking.moves, seconds + thinking.seconds
            low, high = wilson_interval(wins, games)
            print(
                f"{wins} of {games} games, {wins / games:.1%} ({low:.1%} to {high:.1%});",
                f"{1000 * seconds / moves:.0f} ms a decision, {1000 * worst:.0f} at worst",
                flush=True,
            )


if __name__ == "__main__":
    main()
