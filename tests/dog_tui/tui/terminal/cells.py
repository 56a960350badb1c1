"""What the eye sees on an emulated terminal."""


def visible_cells(screen):
    """Of a plain blank, only the background can be seen."""
    cells = (screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns))
    return [c.bg if c.data == " " and not (c.reverse or c.underscore) else c for c in cells]
