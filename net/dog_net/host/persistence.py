"""What a host keeps on disk: the table's save, and each finished game."""

import contextlib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from dog_net.storage.files import Saved
from dog_net.storage.finished_games import FinishedGame, game_id, keep_game
from dog_net.storage.journal import Journal
from dog_net.table import Outcome
from dog_net.table.save_format import Hosted, Opened


class GameStore:
    """Its methods block, and none raises: a disk that fails must not stop the game."""

    def __init__(self, table_id: str, journal: Journal | None, archive: Path | None) -> None:
        self._table_id = table_id
        self._journal = journal
        self._archive = archive
        self._unarchived: FinishedGame | None = None
        self._over = False
        self.hosted = Hosted()
        # As of the last write that has ended, since another may be under way in a thread.
        self.saved = journal.saved if journal else Saved.NOT

    @property
    def behind(self) -> bool:
        """Whether the disk has refused something."""
        return bool(self._unarchived or (self._journal and self._journal.behind))

    def has_work(self, outcomes: Sequence[Outcome]) -> bool:
        changed = any(outcome.records or outcome.result for outcome in outcomes)
        return changed and bool(self._journal or self._archive)

    def write(self, outcomes: Sequence[Outcome]) -> None:
        for records, _, result in outcomes:
            if self._journal and records:
                if isinstance(records[0], Opened):
                    self._journal.start_new()
                    self._over, records = False, [*records, self.hosted]
                self._journal.add(records)
            if result:
                self._over = True
                if self._archive:
                    name, now = game_id(self._table_id, result.game), datetime.now(UTC)
                    self._unarchived = FinishedGame(
                        name,
                        now,
                        result.names,
                        result.record,
                        result.host_seat,
                        frozenset(result.bots),
                    )
        with contextlib.suppress(OSError):
            if self._journal:
                self._journal.flush()
        self._update_saved()
        with contextlib.suppress(OSError):
            if self._archive and self._unarchived:
                keep_game(self._archive, self._unarchived)
                self._unarchived = None

    def close(self, *, keep_save: bool) -> None:
        """The save of a finished game is kept in any case if it is the only copy."""
        self.write([])
        if not (keep_save or (self._over and self._unarchived)):
            self._delete()
        self._update_saved()
        if self._journal:
            self._journal.release()

    def _update_saved(self) -> None:
        self.saved = self._journal.saved if self._journal else Saved.NOT

    def _delete(self) -> None:
        if self._journal:
            with contextlib.suppress(OSError):
                self._journal.delete()
