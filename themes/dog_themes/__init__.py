"""Colour themes: the TOML files that come with the game, and a loader for them and the user's."""
