"""What the player sees and does. A screen draws onto a `Sheet` and takes keys."""
