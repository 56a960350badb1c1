"""`dog-tui learn`: a story in short chapters, each a scenario with a set deal."""
