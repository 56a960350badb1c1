"""Puts the game into words, in the player's language. Nothing here knows about Textual."""
