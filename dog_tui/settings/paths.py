"""Where the game keeps its files. Nothing is created until there is something to write."""

from contextlib import suppress
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("dog-tui", appauthor=False)


class NoHomeFolder(Exception):
    def __init__(self) -> None:
        # It is in English, since the language is among the settings that cannot be found.
        super().__init__("there is no home folder for settings and games; set HOME to a folder")


def _folder(kind: str) -> Path:
    """Without a home, platformdirs either raises or gives a path that begins with `~`."""
    with suppress(RuntimeError):
        folder: Path = getattr(_PLATFORM, f"user_{kind}_path")
        if folder.is_absolute():
            return folder
    raise NoHomeFolder


def config_folder() -> Path:
    """Settings and the player's own themes."""
    return _folder("config")


def saves_folder() -> Path:
    return _folder("data") / "saves"


def games_folder() -> Path:
    return _folder("data") / "games"


def tokens_folder() -> Path:
    return _folder("data") / "tokens"


def ssh_key_file() -> Path:
    return _folder("data") / "ssh_host_key"


def web_certificate_file() -> Path:
    return _folder("data") / "web_certificate.pem"


def last_table_file() -> Path:
    return _folder("data") / "last_table.json"


def practice_file() -> Path:
    return _folder("data") / "practice.json"


def journey_file() -> Path:
    return _folder("data") / "journey.json"


def heard_file() -> Path:
    return _folder("data") / "heard.json"


def ledger_cache_file() -> Path:
    return _folder("cache") / "ledger.json"


def log_file() -> Path:
    return _folder("log") / "dog-tui.log"
