"""A list of things to do or to set, worked by arrows, Enter or a click."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from dog_tui.geometry.box import Box
from dog_tui.widgets.sheet import Ink, Sheet, Span
from dog_tui.widgets.text import width

T = TypeVar("T")


class Item(NamedTuple):
    id: str  # Keeps the pointer on its item while the list changes around it.
    label: str
    do: Callable[[], object] | None = None
    value: str = ""
    turn: Callable[[int], object] | None = None  # Left and Right: the next value either way.
    about: str = ""
    badge: Span | None = None
    ink: Ink = ""


GAP = Item("", "")


def turned(values: Sequence[T], value: T, step: int) -> T:
    """The next of the values, round and round."""
    return values[(values.index(value) + step) % len(values) if value in values else 0]


class Menu:
    def __init__(self, items: Callable[[], Sequence[Item]], armed: bool = True) -> None:
        """Unless `armed`, no item is chosen until an arrow is pressed: a stray Enter is safe."""
        self.items = items
        self._id: str | None = None
        self._armed = armed

    @property
    def current(self) -> Item | None:
        items = self._choosable()
        first = items[0] if items and self._armed else None
        return next((item for item in items if item.id == self._id), first)

    def point_at(self, item_id: str) -> None:
        self._id, self._armed = item_id, True

    def press(self, key: str) -> bool:
        """Whether the key is one of the menu's."""
        items, current = self._choosable(), self.current
        if key in ("up", "down") and items:
            step = 1 if key == "down" else -1
            ids = [item.id for item in items]
            self.point_at(ids[(ids.index(current.id) + step) % len(ids) if current else 0])
        elif key in ("left", "right") and current and current.turn:
            self.point_at(current.id)
            current.turn(1 if key == "right" else -1)
        elif key == "enter" and current:
            self._take(current)
        else:
            return False
        return True

    def draw(self, sheet: Sheet, box: Box) -> None:
        items, current = list(self.items()), self.current
        if len(items) > box.height:
            items = [item for item in items if item is not GAP]
        at = next((i for i, item in enumerate(items) if current and item.id == current.id), 0)
        first = max(0, min(at - box.height // 2, len(items) - box.height))
        valued = [item for item in items if item.value]
        column = max((_label_width(item) for item in valued), default=0) + 2
        for row, item in enumerate(items[first : first + box.height]):
            chosen = current is not None and item.id == current.id
            self._draw_item(sheet, box.row(row), item, chosen, column)
        if first:
            sheet.put(box.right - 1, box.y, "▴", "accent")
        if first + box.height < len(items):
            sheet.put(box.right - 1, box.bottom - 1, "▾", "accent")

    def _draw_item(self, sheet: Sheet, box: Box, item: Item, chosen: bool, column: int) -> None:
        ink = "bold accent" if chosen else item.ink
        value = f"← {item.value} →" if chosen and item.turn else f"  {item.value}"
        if item.value:
            column = max(6, min(column, box.width - 2 - width(value.lstrip()) - 2))
        label = box._replace(width=2 + column) if item.value else box
        badge = [item.badge, (" ", "")] if item.badge else []
        sheet.write(label, ("▸ " if chosen else "  ", ink), *badge, (item.label, ink))
        if item.value:
            sheet.write(Box(label.right, box.y, box.right - label.right), (value, ink or "faint"))
        if item.do or item.turn:
            sheet.on_click(box, partial(self._take, item))

    def _take(self, item: Item) -> None:
        self.point_at(item.id)
        if item.do:
            item.do()
        elif item.turn:
            item.turn(1)

    def _choosable(self) -> list[Item]:
        return [item for item in self.items() if item.do or item.turn or item.about]


def _label_width(item: Item) -> int:
    return width(item.label) + (width(item.badge[0]) + 1 if item.badge else 0)
