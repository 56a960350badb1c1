"""Draws playing cards, and the buttons that look like them."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.geometry import Region

from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, Card
from dog_tui.tui.drawing.big_letters import CARD_FONT, block_rows
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.text_cells import first_that_fits, width
from dog_tui.tui.style.palette import AUTO, Palette

SPECIAL_CARDS = STARTERS | {Card.FOUR, SEVEN, JACK}
_BIG_RANK_ROWS = 3


class HandCard(NamedTuple):
    card: Card
    uses: tuple[str, ...]  # What it can do now, from the longest wording to the shortest.
    stuck: bool = False
    chosen: bool = False
    gift: bool = False

    @property
    def face(self) -> str:
        return "chosen" if self.chosen else "dull_face" if self.stuck else "face"

    @property
    def ink(self) -> str:
        """Where there are shades."""
        if self.stuck:
            return "small_print" if self.chosen else "faint"
        return ink_of(self.card)


def ink_of(card: Card) -> str:
    return "special" if card in SPECIAL_CARDS else "ink"


def card_index(palette: Palette, card: Card) -> str:
    """What stands in the card's corner."""
    return "★" if card is JOKER and not palette.ascii_only else str(card)


def hand_text(palette: Palette, cards: Iterable[Card]) -> str:
    return " ".join(card_index(palette, card) for card in cards)


def draw_face(grid: CellGrid, palette: Palette, region: Region, face: str) -> Region:
    """Draws a blank card in the colour `face`, and returns the room on it."""
    x, y, columns, rows = region
    if rows < 3:
        grid.fill(region, face if palette.shaded or face == "chosen" else "track")
        return region
    if palette.has_pictures:
        grid.pixels(Region(x, 2 * y + 1, columns, 2 * rows - 2), face)
    elif palette.shaded:
        grid.fill(region.shrink((0, 0, 1, 0)), face)
    else:
        frames = {"chosen": ("┏━┓┃┗┛", "preview"), "dull_face": ("╭╌╮╎╰╯", "faint")}
        frame, colour = frames.get(face, ("╭─╮│╰╯", "text"))
        draw_frame(grid, region, frame, colour)
        return region.shrink((1, 1, 1, 1))
    return region.shrink((1, 0, 1, 0))


def draw_frame(grid: CellGrid, region: Region, characters: str, colour: str) -> None:
    top_left, level, top_right, upright, bottom_left, bottom_right = tuple(characters)
    inner = region.width - 2
    rows = [f"{upright}{' ' * inner}{upright}"] * (region.height - 2)
    rows = [
        f"{top_left}{level * inner}{top_right}",
        *rows,
        f"{bottom_left}{level * inner}{bottom_right}",
    ]
    for y, row in enumerate(rows, region.y):
        grid.write(region.x, y, Span(row, colour))


def draw_card(grid: CellGrid, palette: Palette, region: Region, held: HandCard) -> None:
    card, ink, room = held.card, held.ink, draw_face(grid, palette, region, held.face)
    if not palette.shaded:
        ink = "faint" if held.stuck else AUTO if region.height == 1 and held.chosen else "text"
    rank = card_index(palette, card)
    rank += "↑" if held.gift else ""
    if room.height == 1:
        left, right = "▸◂" if held.chosen else "()" if held.stuck else "  "
        grid.centre(room, Span(f"{left}{rank}{right}", ink, bold=not held.stuck))
        return
    use = first_that_fits(room.width - 2 * palette.shaded, *held.uses)  # A frame is margin enough.
    use = use.replace("± ", "+/-") if palette.ascii_only else use
    if room.height > _BIG_RANK_ROWS and not palette.ascii_only:
        for y, row in enumerate(block_rows(card, CARD_FONT), room.y):
            grid.centre(Region(room.x, y, room.width, 1), Span(row, ink))
        use = f"↑{use}" if held.gift and width(use) < room.width else use
        use = f"▸{use}◂" if held.chosen and width(use) + 2 <= room.width else use
    else:
        rank = f"▸{rank}◂" if held.chosen else rank
        grid.centre(room.translate((0, room.height // 2 - 1)), Span(rank, ink, bold=not held.stuck))
    caption = ink if held.stuck or not palette.shaded else "ink"
    grid.centre(room.translate((0, room.height - 1)), Span(use, caption, bold=held.chosen))


def draw_button(
    grid: CellGrid, palette: Palette, region: Region, label: str, detail: str, chosen: bool
) -> None:
    room = draw_face(grid, palette, region, "chosen" if chosen else "face")
    ink, small_print = ("ink", "small_print") if palette.shaded else ("text", "faint")
    if chosen:
        label = first_that_fits(room.width, f"▸ {label} ◂", f"▸{label}")
    grid.centre(room, Span(label, ink, bold=True))
    if room.height > 1:
        grid.centre(room.translate((0, 1)), Span(detail, small_print))
