"""Finished games: replays, one game's statistics, and the ledger of them all."""
