from typing import NamedTuple


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)

    def inset(self, x: int, y: int = 0) -> "Box":
        return Box(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def row(self, index: int) -> "Box":
        return Box(self.x, self.y + index, self.width)

    def below(self, rows: int) -> "Box":
        """What is left without the top rows."""
        return Box(self.x, self.y + rows, self.width, max(0, self.height - rows))
