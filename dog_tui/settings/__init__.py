"""A player's preferences, and where files go."""
