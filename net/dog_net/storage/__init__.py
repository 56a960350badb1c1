"""Saves and finished games on disk. docs/developers/saves.md has the formats."""
