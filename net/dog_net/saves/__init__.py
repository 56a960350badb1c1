"""Unfinished games on disk."""

from dog_net.saves.folder import SavedGame, delete_save, list_saves, read_save
from dog_net.saves.journal import is_save

__all__ = ["SavedGame", "delete_save", "is_save", "list_saves", "read_save"]
