"""Draws a player beside the board: name, cards in hand, and where the four dogs are."""

from typing import NamedTuple

from textual.geometry import Region

from dog_engine.board import HOME, MARBLES, in_barn
from dog_engine.dogs import Dog, Pack
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.story.distances import steps_to_barn
from dog_tui.tui.drawing.board_layouts import LabelPlace
from dog_tui.tui.drawing.cell_grid import CellGrid, Span, spans_width
from dog_tui.tui.drawing.dog_portraits import PORTRAIT, draw_portrait
from dog_tui.tui.drawing.empty_board import EmptyBoard
from dog_tui.tui.drawing.text_cells import cut, first_that_fits, width
from dog_tui.tui.style.palette import AUTO

_ROSTER_ROWS, _ROWS_WITH_CARDS = 5, 3
_SHORTEST_STATUS = 5


class PlayerLabel(NamedTuple):
    cards: int
    status: Span  # Such as "partner" or "away".
    awaited: bool  # The game waits for this player.
    open_hand: str = ""  # In a replay.


def draw_player_label(
    grid: CellGrid, board: EmptyBoard, seat: int, label: PlayerLabel, pack: Pack
) -> None:
    region, catalog = board.label_region(seat), board.catalog
    grid.fill(region, "felt")
    corner = Span(label.open_hand or "▮" * label.cards, "text" if label.open_hand else "faint")
    if region.height == _ROWS_WITH_CARDS:
        cards = label.open_hand or catalog("screens.game.cards", count=label.cards)
        grid.write(region.x + 1, region.bottom - 1, Span(cards, "faint"), room=region.width - 1)
        corner = Span("")
    elif label.open_hand and region.height < _ROSTER_ROWS:
        # Two rows have no room for both a hand and a kennel.
        _draw_name(grid, board, region, seat, label, Span(""))
        hand = first_that_fits(region.width - 1, label.open_hand, label.open_hand.replace(" ", ""))
        grid.write(region.x + 1, region.y + 1, Span(hand), room=region.width - 1)
        return
    _draw_name(grid, board, region, seat, label, corner)
    for number, place in enumerate(pack[seat]):
        dog = Dog(seat, number)
        if region.height >= _ROSTER_ROWS:
            row = Region(region.x, region.y + 1 + number, region.width, 1)
            _draw_roster_row(grid, board, row, dog, place)
        else:
            row = Region(region.x + 3 * number, region.y + 1, 3, 1)
            waiting = board.marks.marble(dog) if place == HOME else (Span(" ○ ", "line"),)
            grid.write(row.x, row.y, *waiting)
        grid.add_target(row, dog)
    if (
        board.is_large
        and board.layout.labels is LabelPlace.CORNERS
        and board.marks.palette.has_pictures
    ):
        _draw_kennel(grid, board, region, seat, pack)


def _draw_kennel(grid: CellGrid, board: EmptyBoard, label: Region, seat: int, pack: Pack) -> None:
    """A large board has room for the dogs that wait, between a label and the wood."""
    is_left, is_top = label.x < board.middle.x, label.y < board.middle.y
    left = label.x if is_left else label.right - MARBLES * PORTRAIT.width
    top = label.bottom + 1 if is_top else label.y - 1 - PORTRAIT.height
    for number in (number for number, place in enumerate(pack[seat]) if place == HOME):
        x, dog = left + number * PORTRAIT.width, Dog(seat, number)
        draw_portrait(grid, x, top, dog, board.marks.colour(seat))
        grid.add_target(Region(x, top, *PORTRAIT), dog)


def _draw_name(
    grid: CellGrid, board: EmptyBoard, region: Region, seat: int, label: PlayerLabel, cards: Span
) -> None:
    """Where not all fits, a role gives way to the cards, and the cards to a warning."""
    marks, name, status = board.marks, board.marks.names[seat], label.status
    if not marks.palette.shaded and region.height < _ROSTER_ROWS:
        name = f"{cut(name, region.width - 4)} {''.join(marks.brackets(seat))}"
    room = region.width - 1
    if sum(width(text) + 1 for text in (name, status.text, cards.text) if text) - 1 > room:
        status, cards = (
            (Span(""), cards) if status.colour in ("faint", "text") else (status, Span(""))
        )
    after = min(_SHORTEST_STATUS, width(status.text)) + width(cards.text)
    name = cut(name, room - after - bool(after))
    if label.awaited:
        x = grid.write(
            region.x,
            region.y,
            Span(f"▸{name} ", AUTO, marks.colour(seat), bold=True),
            room=region.width + 1,
        )
        x += x + spans_width([status, cards]) + 1 < region.right
    else:
        x = grid.write(region.x + 1, region.y, marks.name(seat)._replace(text=name)) + 1
    grid.write(x, region.y, status, room=region.right - x)
    grid.write(region.right - width(cards.text), region.y, cards)


def _draw_roster_row(grid: CellGrid, board: EmptyBoard, row: Region, dog: Dog, place: int) -> None:
    catalog, marks = board.catalog, board.marks
    if place == HOME:
        where = Span(catalog("screens.roster.kennel"), "faint")
    elif in_barn(place):
        where = Span(catalog("screens.roster.barn"), "homecoming")
    else:
        steps = steps_to_barn(marks.rules, dog.seat, place)
        where = Span(catalog("screens.roster.to_go", steps=steps), "faint")
    x = grid.write(row.x, row.y, *marks.marble(dog, faded=place == HOME))
    grid.write(x + 1, row.y, Span(dog_name(dog), "faint" if place == HOME else "text"))
    grid.write(row.right - width(where.text), row.y, where)
