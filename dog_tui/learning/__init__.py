"""Learning Dog: the tutorial, practice, and the coach's review of a finished game."""
