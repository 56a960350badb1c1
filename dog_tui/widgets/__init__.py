"""The parts of a screen. Each draws itself onto a `Sheet`, which a `Canvas` puts on the terminal."""
