"""My cards, side by side."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from dog_engine.board import HOME, colour_moved, has_marble_on_track
from dog_engine.cards import STEPS, Card
from dog_engine.game import Phase
from dog_engine.movegen import can_play
from dog_engine.routes import start_route
from dog_engine.view import SeatView
from dog_tui.language.catalog import Catalog
from dog_tui.tui.drawing.cards import HandCard, draw_card
from dog_tui.tui.drawing.cell_grid import CellGrid
from dog_tui.tui.style.palette import Palette
from dog_tui.tui.widgets.grid_view import GridView


class Slot(NamedTuple):
    number: int


def card_size(rows: int, outlined: bool) -> Size:
    """For a hand of this many rows."""
    if rows < 3:
        return Size(5, 1)
    return Size(9, rows) if rows > 4 else Size(7 if outlined else 5, rows)


def hand_width(cards: int, rows: int, outlined: bool) -> int:
    gap = -1 if outlined and rows <= 4 else 1  # Small outlined cards share their edges.
    return cards * (card_size(rows, outlined).width + gap) + 1 + (3 if rows > 4 else outlined)


@lru_cache(16)
def cards_in_hand(
    catalog: Catalog, view: SeatView, chosen: int | None = None, steps: int | None = None
) -> Sequence[HandCard]:
    """`steps` are those of the chosen card's move, once one is shown, with 0 for coming out."""
    if view.seat is None:
        return []
    undecided = view.phase is Phase.GIVE and view.gift in view.hand and view.may_act
    gift = view.hand.index(view.gift) if undecided and view.gift else None
    return [
        HandCard(
            card,
            _uses(catalog, view, view.seat, card, steps if slot == chosen else None),
            stuck=view.phase is Phase.PLAY
            and not can_play(view.rules, view.board, view.seat, card),
            chosen=slot == chosen,
            gift=slot == gift,
        )
        for slot, card in enumerate(view.hand)
    ]


def _uses(
    catalog: Catalog, view: SeatView, seat: int, card: Card, steps: int | None
) -> tuple[str, ...]:
    key = str(card) if str(card) in catalog.entry("screens.card_use") else "run"
    if card in (Card.ACE, Card.KING) and view.phase is Phase.PLAY:
        colour = colour_moved(view.rules, view.board, seat)
        if steps is not None:
            key = "run" if steps else "out"
        elif HOME not in view.pack[colour] or view.board & start_route(colour).barred_by:
            key = f"{card}_run"
        elif not has_marble_on_track(view.board, colour):
            key = "out"
    steps = steps or max(STEPS[card], default=0)
    return tuple(catalog.variants(f"screens.card_use.{key}", steps=steps))


@lru_cache(64)
def _drawn_card(palette: Palette, size: Size, card: HandCard) -> CellGrid:
    grid = CellGrid(*size, "track")
    draw_card(grid, palette, grid.region, card)
    return grid


class HandView(GridView):
    """A click gives a `Slot`."""

    cards: Sequence[HandCard] = ()

    def show(self, cards: Sequence[HandCard]) -> None:
        self.cards = cards
        self.redraw_if_changed(cards)

    def draw(self) -> CellGrid:
        grid, palette = CellGrid(*self.size, "track"), self.app.palette
        size, x = card_size(grid.height, not palette.shaded), 1 + (grid.height > 4)
        pitch = min(size.width + 1, (grid.width - x) // max(1, len(self.cards)))
        for slot, card in sorted(enumerate(self.cards), key=lambda each: each[1].chosen):
            region = Region(x + slot * pitch, 0, *size)
            grid.paste(region.offset, _drawn_card(palette, size, card))
            grid.add_target(region, Slot(slot))
        return grid
