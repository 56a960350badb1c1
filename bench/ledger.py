"""How long the ledger takes to read 500 different games, the first time and from its cache."""

import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from dog_net.storage.finished_games import FinishedGame, keep_game
from dog_tui.history.game_facts import read_facts
from dog_tui.history.ledger import ledger_of
from tests.dog_tui.sample_games import finished_game

GAMES = 500
NAMES = ("Ueli", "Mia", "Lea", "Robo")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for seed in range(GAMES):
            record = finished_game(seed=seed)
            keep_game(folder, FinishedGame.of(record, NAMES, datetime.now(UTC)))
        for attempt in ("first time", "cached"):
            began = time.process_time()
            ledger = ledger_of(read_facts(folder, folder / "ledger.json")[0])
            print(f"{attempt}: {ledger.games} games in {time.process_time() - began:.3f} CPU s")


if __name__ == "__main__":
    main()
