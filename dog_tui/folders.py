"""Where the game keeps its files. Nothing is created until there is something to write."""

from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("dog-tui", appauthor=False)


def config_folder() -> Path:
    """Settings and the player's own themes."""
    return _PLATFORM.user_config_path


def data_folder() -> Path:
    """Saves, finished games, seat tokens and the SSH host key."""
    return _PLATFORM.user_data_path


def log_folder() -> Path:
    return _PLATFORM.user_log_path
