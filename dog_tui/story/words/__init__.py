"""Wordings outside the story that several packages share, in the player's language."""
