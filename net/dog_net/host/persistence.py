"""What a host keeps on disk: the running game's save, and each finished game."""

import contextlib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from dog_net.storage.files import Saved
from dog_net.storage.finished_games import FinishedGame, game_id, keep_game
from dog_net.storage.journal import Journal
from dog_net.storage.save_format import Hosted, Opened
from dog_net.table import Outcome


class GameStore:
    """Its methods block, and none raises: a disk that fails must not stop the game."""

    def __init__(self, table_id: str, journal: Journal | None, archive: Path | None) -> None:
        self._table_id = table_id
        self._journal = journal
        self._archive = archive
        self._unkept: FinishedGame | None = None
        self._over = False
        self.hosted = Hosted()
        # As of the last write that has ended, since another may be under way in a thread.
        self.saved = journal.saved if journal else Saved.NOT

    @property
    def behind(self) -> bool:
        """Whether the disk has refused something."""
        return bool(self._unkept or (self._journal and self._journal.behind))

    def has_work(self, outcomes: Sequence[Outcome]) -> bool:
        news = any(outcome.lines or outcome.ending for outcome in outcomes)
        return news and bool(self._journal or self._archive)

    def store(self, outcomes: Sequence[Outcome]) -> None:
        for lines, _, ending in outcomes:
            if self._journal and lines:
                if isinstance(lines[0], Opened):
                    self._journal.start_afresh()
                    self._over, lines = False, [*lines, self.hosted]
                self._journal.add(lines)
            if ending:
                self._over = True
                if self._archive:
                    name, now = game_id(self._table_id, ending.game), datetime.now(UTC)
                    self._unkept = FinishedGame(name, now, *ending[1:])
        with contextlib.suppress(OSError):
            if self._journal:
                self._journal.flush()
        self._take_stock()
        with contextlib.suppress(OSError):
            if self._archive and self._unkept:
                keep_game(self._archive, self._unkept)
                self._unkept = None

    def tidy(self) -> None:
        """Drops the save of a game that is over, unless it is the only copy."""
        if self._over and not self._unkept:
            self._delete()

    def close(self, abandon: bool) -> None:
        self.store([])
        self.tidy()
        if abandon:
            self._delete()
        self._take_stock()
        if self._journal:
            self._journal.release()

    def _take_stock(self) -> None:
        self.saved = self._journal.saved if self._journal else Saved.NOT

    def _delete(self) -> None:
        if self._journal:
            with contextlib.suppress(OSError):
                self._journal.delete()
