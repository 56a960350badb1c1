"""What a host keeps on disk: the table's save, and each finished game."""

import contextlib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from dog_net.protocol.codes import Cause
from dog_net.storage.files import Saved
from dog_net.storage.finished_games import FinishedGame, keep_game
from dog_net.storage.journal import Journal
from dog_net.table import TableOutput
from dog_net.table.save_format import Hosted, Opened


class GameStore:
    """Its methods block, and none raises: a disk that fails must not stop the game."""

    def __init__(self, journal: Journal | None, archive: Path | None, hosted: Hosted) -> None:
        self._journal = journal
        self._archive = archive
        self._unarchived: FinishedGame | None = None
        self._over = False
        self.hosted = hosted
        # As of the last write that has ended, since another may be under way in a thread.
        self.saved = journal.saved if journal else Saved.NOT

    @property
    def behind(self) -> bool:
        """Whether the disk has refused something."""
        return bool(self._unarchived or (self._journal and self._journal.behind))

    def has_work(self, outcomes: Sequence[TableOutput]) -> bool:
        changed = any(outcome.records or outcome.result for outcome in outcomes)
        return changed and bool(self._journal or self._archive)

    def write(self, outcomes: Sequence[TableOutput]) -> None:
        for records, _, result in outcomes:
            if self._journal and records:
                if isinstance(records[0], Opened):
                    self._journal.start_new()
                    self._over, records = False, [*records, self.hosted]
                self._journal.add(records)
            if result:
                self._over = True
                if self._archive:
                    self._unarchived = FinishedGame(
                        result.record, result.players, datetime.now(UTC), result.host_id
                    )
        with contextlib.suppress(OSError):
            if self._journal:
                self._journal.flush()
        self._update_saved()
        with contextlib.suppress(OSError):
            if self._archive and self._unarchived:
                keep_game(self._archive, self._unarchived)
                self._unarchived = None

    def close(self, cause: Cause) -> None:
        """Keeps, sets aside or deletes the save. A finished game's stays if it is the only copy."""
        self.write([])
        if self._journal and cause is not Cause.SAVED and not (self._over and self._unarchived):
            with contextlib.suppress(OSError):
                if cause in (Cause.HOST_LEFT, Cause.MOVED):
                    self._journal.set_aside()
                else:
                    self._journal.delete()
        self._update_saved()
        if self._journal:
            self._journal.release()

    def _update_saved(self) -> None:
        self.saved = self._journal.saved if self._journal else Saved.NOT
