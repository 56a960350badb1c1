"""Finished games: replays and statistics."""
