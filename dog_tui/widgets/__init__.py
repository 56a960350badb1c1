"""The parts of a screen. Each draws onto a `Sheet`, which a `Canvas` puts on the terminal."""
