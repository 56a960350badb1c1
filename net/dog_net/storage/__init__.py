"""Saves and finished games on disk. docs/saves.md has the formats."""
