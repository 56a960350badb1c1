"""Which of a theme's six seat colours each seat has."""

# As the dark, light and contrast themes show them. Team-mates get related colours.
HUES = ("yellow", "orange", "blue", "purple", "green", "white")
_ORDER = (0, 2, 1, 3, 5, 4)
_ORDER_OF_THREE_PAIRS = (0, 2, 4, 1, 3, 5)


def colour_index(seat: int, teams: tuple[tuple[int, ...], ...]) -> int:
    three_pairs = [len(team) for team in teams] == [2, 2, 2]
    return (_ORDER_OF_THREE_PAIRS if three_pairs else _ORDER)[seat]
