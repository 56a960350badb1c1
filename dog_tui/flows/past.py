"""The past of whoever owns this account: the lines heard, the ledger and the journey.

Nothing here stops a game. What cannot be read is only not remembered.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from dog_net.storage.files import FileError, read_file, write_atomically
from dog_tui.history.game_facts import read_facts
from dog_tui.history.ledger import score_with
from dog_tui.journey.epithets import souvenirs
from dog_tui.language.catalog import Catalog
from dog_tui.settings import paths
from dog_tui.settings.model import SettingsStore
from dog_tui.story.past import Heard, Past, Score, Souvenirs

VERSION = 1


class _Versioned(msgspec.Struct):
    version: int


class _HeardFile(_Versioned):
    heard: Heard


def past_of(store: SettingsStore) -> Past:
    """A guest's program runs on the host's account, and has no business with its files."""
    return StoredPast(paths.heard_file()) if store.owns_account else Past()


class StoredPast(Past):
    def __init__(self, path: Path) -> None:
        """A damaged file will be replaced, and that of a later release left alone."""
        super().__init__()
        self._path, self._is_newer = path, False
        with suppress(FileError, ValueError, RecursionError, msgspec.MsgspecError):
            data = read_file(path)
            self._is_newer = msgspec.json.decode(data, type=_Versioned).version > VERSION
            if not self._is_newer:
                self.heard = msgspec.json.decode(data, type=_HeardFile).heard
        self._kept_at = self.heard.now

    def score(self, person: str, bot: str, *, together: bool) -> Score:
        games, _ = read_facts(paths.games_folder(), paths.ledger_cache_file())
        return score_with(games, person, bot, together)

    def souvenirs(self, catalog: Catalog) -> Souvenirs:
        return souvenirs(paths.journey_file(), catalog)

    def keep(self) -> None:
        if self.heard.now != self._kept_at and not self._is_newer:
            self._kept_at = self.heard.now
            with suppress(OSError):
                write_atomically(self._path, msgspec.json.encode(_HeardFile(VERSION, self.heard)))
