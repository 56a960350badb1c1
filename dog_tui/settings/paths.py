"""Where the game keeps its files. Nothing is created until there is something to write."""

from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("dog-tui", appauthor=False)


def config_folder() -> Path:
    """Settings and the player's own themes."""
    return _PLATFORM.user_config_path


def saves_folder() -> Path:
    return _PLATFORM.user_data_path / "saves"


def games_folder() -> Path:
    return _PLATFORM.user_data_path / "games"


def tokens_folder() -> Path:
    return _PLATFORM.user_data_path / "tokens"


def ssh_key_file() -> Path:
    return _PLATFORM.user_data_path / "ssh_host_key"


def last_table_file() -> Path:
    return _PLATFORM.user_data_path / "last_table.json"


def practice_file() -> Path:
    return _PLATFORM.user_data_path / "practice.json"


def ledger_cache_file() -> Path:
    return _PLATFORM.user_cache_path / "ledger.json"


def log_file() -> Path:
    return _PLATFORM.user_log_path / "dog-tui.log"
