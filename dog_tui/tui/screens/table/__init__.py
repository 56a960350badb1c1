"""The screens at a table: the lobby, the game and the result."""
