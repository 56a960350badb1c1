"""The rows under a journey's story: a menu, the stop's terms and the satchel."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from textual.geometry import Region

from dog_tui.journey.menus import JourneyOption
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.paragraphs import draw_heading, draw_paragraphs
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.style.palette import AUTO
from dog_tui.tui.widgets.grid_view import GridView

WIDE = 76  # From here on, the terms stand beside the menu.
_SATCHEL = 14, 30  # Its least and its greatest width.
_MARGIN = 3  # Of an option: its pointer, and a space either side.


class PanelButton(Enum):
    READ_ON = auto()
    GO_BACK = auto()
    SATCHEL = auto()


class MenuOption(NamedTuple):
    number: int


class MenuPage(NamedTuple):
    first_option: int


class JourneyPanelContent(NamedTuple):
    heading: str
    options: Sequence[JourneyOption]
    cursor: int | None
    tried: frozenset[int] = frozenset()
    back: str = ""  # The label of the way out of a menu that lies under another.
    read_on: str = ""  # Shown while the story has more.
    terms_heading: str = ""
    terms: Sequence[tuple[str, str]] = ()
    satchel_heading: str = ""
    satchel: Sequence[str] = ()


class JourneyPanel(GridView):
    """A click gives a `MenuOption`, a `MenuPage` or a `PanelButton`."""

    content = JourneyPanelContent("", (), None)

    @property
    def option_rows(self) -> int:
        return max(1, self.size.height - self._rows_above() - self._note_rows())

    def show(self, content: JourneyPanelContent) -> None:
        self.content = content
        self.redraw_if_changed(content)

    def draw(self) -> CellGrid:
        grid, content = CellGrid(*self.size, "track"), self.content
        room = grid.region.shrink((0, 1, 0, 1))
        if content.terms and grid.width >= WIDE:
            menu_width = max(width(each.label) for each in content.options) + _MARGIN
            room, beside = room.split_vertical(max(menu_width, room.width // 4))
            self._draw_beside(grid, beside.shrink((0, 0, 0, 2)))
        elif content.terms:
            label, goal = content.terms[0]
            above, room = room.split_horizontal(1)
            draw_paragraphs(grid, above, [[Span(f"{label} ", "faint"), Span(goal)]])
        self._draw_menu(grid, room)
        return grid

    def _rows_above(self) -> int:
        return 1 + (bool(self.content.terms) and self.size.width < WIDE)

    def _note_rows(self) -> int:
        """In a narrow window, only the chosen option has its note, under the list."""
        return 2 * (self.size.width < WIDE and any(each.about for each in self.content.options))

    def _draw_menu(self, grid: CellGrid, room: Region) -> None:
        content, rows = self.content, self.option_rows
        top = Region(room.x, room.y, room.width, 1)
        longest = max(width(each.label) for each in content.options) + _MARGIN
        noted = [width(each.label) + _MARGIN for each in content.options if each.about]
        columns = 1 if noted else max(1, room.width // longest)
        page = (content.cursor or 0) // (rows * columns) * rows * columns
        shown = range(page, min(len(content.options), page + rows * columns))
        if content.read_on:
            _draw_option(grid, top, Span(f"▾ {content.read_on}"), is_chosen=True)
            grid.add_target(top, PanelButton.READ_ON)
        else:
            self._draw_top(grid, top, shown)
        for index in shown:
            column, row = divmod(index - page, rows)
            option, is_chosen = content.options[index], index == content.cursor
            is_beside = bool(option.about) and not self._note_rows()
            pitch = max(noted) if is_beside else room.width // columns
            area = Region(room.x + column * pitch, room.y + 1 + row, pitch, 1)
            text = f"{'▸' if is_chosen else '·' if index in content.tried else ' '} {option.label}"
            _draw_option(
                grid, area, Span(text, "faint" if index in content.tried else "text"), is_chosen
            )
            if is_beside:
                note = Span(option.about, "text" if is_chosen else "faint")
                grid.write(area.right + 1, area.y, note, room=room.right - area.right)
            elif is_chosen and option.about:
                below = room.shrink((1 + rows, 0, 0, 0))
                draw_paragraphs(grid, below, [[Span(option.about, "faint")]])
            grid.add_target(area, MenuOption(index))

    def _draw_top(self, grid: CellGrid, top: Region, shown: range) -> None:
        """The heading, and buttons for the mouse to turn the page and to go back."""
        content, right = self.content, top.right
        draw_heading(grid, top, content.heading)
        buttons: list[tuple[str, object]] = [(f"◂ {content.back}", PanelButton.GO_BACK)] * bool(
            content.back
        )
        if len(shown) < len(content.options):
            following = shown.stop % len(content.options)
            buttons.append((f"{shown.stop}/{len(content.options)} ▾", MenuPage(following)))
        for text, target in buttons:
            right -= width(text) + 2
            grid.write(right, top.y, Span(f" {text} ", "accent"))
            grid.add_target(Region(right, top.y, width(text) + 2, 1), target)

    def _draw_beside(self, grid: CellGrid, room: Region) -> None:
        content = self.content
        indent = max(width(label) for label, _ in content.terms) + 1
        # The terms have a row to spare, so the longest may wrap to make room for the satchel.
        lengths = sorted(indent + width(text) for _, text in content.terms)
        needed = lengths[-1] if room.width - lengths[-1] > _SATCHEL[0] + 2 else lengths[-2]
        satchel_width = min(_SATCHEL[1], room.width - max(needed, lengths[-1] * 2 // 3) - 2)
        if satchel_width >= _SATCHEL[0]:
            room, satchel = room.split_vertical(room.width - satchel_width)
            room = room.shrink((0, 2, 0, 0))
            draw_heading(grid, satchel, content.satchel_heading)
            for y, label in enumerate(content.satchel, satchel.y + 1):
                name, comma, note = label.partition(",")
                aside = Span((comma + note) * (width(label) <= satchel.width), "faint")
                grid.write(satchel.x, y, Span(name), aside, room=satchel.width)
            grid.add_target(satchel, PanelButton.SATCHEL)
        draw_heading(grid, room, content.terms_heading)
        rest = room.shrink((1, 0, 0, indent))
        for label, text in content.terms:
            grid.write(room.x, rest.y, Span(label, "faint"))
            rest = draw_paragraphs(grid, rest, [[Span(text)]])


def _draw_option(grid: CellGrid, area: Region, text: Span, is_chosen: bool) -> None:
    if is_chosen:
        grid.fill(area, "chosen")
        text = Span(text.text, AUTO, "chosen", bold=True)
    grid.write(area.x, area.y, text, room=area.width)
