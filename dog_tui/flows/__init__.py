"""The launchers: one for a player's own machine, and a narrow one for SSH guests."""
