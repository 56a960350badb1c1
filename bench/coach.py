"""The wait for `dog-tui review` on a real terminal, for games between hounds at each table."""

import tempfile
from datetime import UTC, datetime
from pathlib import Path

from bench.terminal_process import TerminalProcess
from dog_engine import Level, Rules, Teams, play_game
from dog_engine.bots.levels import BOTS
from dog_engine.record import Record
from dog_net.storage.finished_games import FinishedGame, keep_game

NAMES = ("Ueli", "Robo", "Mia", "Lea", "Hans", "Tim")
TABLES = (Rules(2), Rules(4), Rules(5), Rules(6), Rules(6, teams=Teams.TRIOS))
GAMES = 3
FIRST_GRADE = rb"no better move|A good move|An inaccuracy|A mistake|A blunder"
VERDICT = rb"\d better move|no mistakes"
HELP = rb"go through your moves"


def kept_game(folder: Path, rules: Rules, seed: int) -> Path:
    moments = list(play_game(rules, [BOTS[Level.HOUND]] * rules.seats, seed))
    record = Record(rules, moments[0].before.leader, tuple(moment.entry for moment in moments))
    game = FinishedGame.of(record, NAMES[: rules.seats], datetime.now(UTC))
    return keep_game(folder, game)


def waits(file: Path) -> tuple[float, float, float]:
    """Seconds from the launch to the first grade and to the verdict, and for a key between them."""
    with TerminalProcess(["-m", "dog_tui", "review", str(file)], (120, 36)) as coach:
        first = coach.seconds_until(FIRST_GRADE)
        key = coach.seconds_until(HELP, key=b"?")
        coach.press(b"\x1b", quiet=0)
        return first, coach.seconds_until(VERDICT), key


def main() -> None:
    for rules in TABLES:
        with tempfile.TemporaryDirectory() as folder:
            games = [waits(kept_game(Path(folder), rules, seed)) for seed in range(GAMES)]
        first, whole, key = map(max, zip(*games, strict=True))
        print(
            f"{rules.seats} seats, {rules.teams}, worst of {GAMES}: first grade {first:.1f} s"
            f" (target: 2), whole {whole:.1f} s (target: 30), help opens in {1000 * key:.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main()
