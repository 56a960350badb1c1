"""Every wording that is not the story, in the player's language."""
