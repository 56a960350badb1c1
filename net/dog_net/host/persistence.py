"""What a host keeps on disk: the table's save, and each finished game."""

import contextlib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from dog_net.storage.files import Saved
from dog_net.storage.finished_games import FinishedGame, keep_game
from dog_net.storage.journal import Journal
from dog_net.table import TableOutput
from dog_net.table.save_format import Hosted, Opened, SaveRecord


class GameStore:
    """Its methods block, and none raises: a disk that fails must not stop the game."""

    def __init__(self, journal: Journal | None, archive: Path | None, hosted: Hosted) -> None:
        self._journal = journal
        self._archive = archive
        self._unarchived: list[FinishedGame] = []
        self._over = False
        self.hosted = hosted
        self.records: list[SaveRecord] = []  # The whole save, whatever the disk has taken.
        # As of the last write that has ended, since another may be under way in a thread.
        self.saved = journal.saved if journal else Saved.NOT

    @property
    def behind(self) -> bool:
        """Whether the disk has refused something."""
        return bool(self._unarchived or (self._journal and self._journal.behind))

    def write(self, outcomes: Sequence[TableOutput]) -> None:
        for records, _, result in outcomes:
            if records and isinstance(records[0], Opened):
                self._keep_games()  # Before their save is written over.
                self._over, self.records, records = False, [], [*records, self.hosted]
                if self._journal:
                    self._journal.start_new()
            self.records += records
            if self._journal:
                self._journal.add(records)
            if result:
                self._over = True
                if self._archive:
                    ended = datetime.now(UTC)
                    game = FinishedGame(result.record, result.players, ended, result.host_id)
                    self._unarchived.append(game)
        with contextlib.suppress(OSError):
            if self._journal:
                self._journal.flush()
        self._update_saved()
        self._keep_games()

    def close(self, *, keep: bool) -> None:
        """A finished game's save is kept in any case while it is the only copy."""
        self.write([])
        if self._journal and not keep and not (self._over and self._unarchived):
            with contextlib.suppress(OSError):
                self._journal.delete()
        self._update_saved()
        if self._journal:
            self._journal.release()

    def _keep_games(self) -> None:
        with contextlib.suppress(OSError):
            while self._archive and self._unarchived:
                keep_game(self._archive, self._unarchived[0])
                del self._unarchived[0]

    def _update_saved(self) -> None:
        self.saved = self._journal.saved if self._journal else Saved.NOT
