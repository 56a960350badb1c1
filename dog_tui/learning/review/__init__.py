"""The coach's review of a finished game, for both front ends: running it, and wording it."""
