"""How long the ledger takes to read 500 different games, and the replays to list 5,000."""

import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from dog_net.storage.finished_games import FinishedGame, keep_game, list_games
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
        for path in list(folder.glob("*.dog")):
            for number in range(1, 10):  # Other players make another game.
                text = path.read_text("utf-8").replace("Ueli", f"Ueli {number}")
                path.with_stem(f"{path.stem}-{number}").write_text(text, "utf-8")
        began = time.process_time()
        games, _ = list_games(folder)
        print(f"listing: {len(games)} games in {time.process_time() - began:.3f} CPU s")


if __name__ == "__main__":
    main()
