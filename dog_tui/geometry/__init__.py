"""Where things go on a terminal of a given size. Plain arithmetic, no drawing."""
