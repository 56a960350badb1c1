"""Unfinished games on disk."""

from dog_net.saves.folder import SavedGame, delete_save, list_saves, read_save

__all__ = ["SavedGame", "delete_save", "list_saves", "read_save"]
