"""Draws the board, the cards and the pictures onto grids of cells. It holds no state."""
