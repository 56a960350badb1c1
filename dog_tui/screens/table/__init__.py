"""Being at a table: the lobby, the game and the result, around one story and one prompt."""
