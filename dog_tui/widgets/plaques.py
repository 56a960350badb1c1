"""What stands inside the ring: each player's name, cards and home, and the last card played."""

from collections.abc import Sequence
from typing import NamedTuple

from dog_engine.board import HOME
from dog_engine.dogs import Dog, Pack
from dog_engine.events import Folded, Played
from dog_tui.geometry.box import Box
from dog_tui.geometry.ring import Plaque, Ring
from dog_tui.i18n.seating import DOG_LETTERS, Seating
from dog_tui.widgets.palette import seat_ink
from dog_tui.widgets.sheet import Ink, Sheet, Span
from dog_tui.widgets.text import width, without_emoji


class Standing(NamedTuple):
    cards: str  # How many or, in a replay, which.
    status: Span
    on_turn: bool


def draw_plaques(
    sheet: Sheet,
    board: Box,
    ring: Ring,
    seating: Seating,
    pack: Pack,
    standings: Sequence[Standing],
) -> None:
    for seat, standing in enumerate(standings):
        plaque = Plaque(
            *(box.moved(board.x, board.y) for box in ring.plaques[seat - (seating.me or 0)])
        )
        ink = seat_ink(seat, len(pack))
        _draw_name(sheet, plaque.name, seating, seat, ink, standing.on_turn)
        cards = plaque.cards
        if plaque.status.y == cards.y and width(standing.cards) > cards.width:
            cards = cards._replace(width=plaque.status.right - cards.x)
        else:
            sheet.write(plaque.status, standing.status)
        sheet.write(cards, (standing.cards, ""))
        _draw_home(sheet, plaque.home, seating, pack, seat, ink)


def draw_last_card(sheet: Sheet, middle: Box, last: Played | Folded, seats: int) -> None:
    ink = seat_ink(last.seat, seats)
    face = Box(middle.x + middle.width // 2 - 3, middle.y + 1, 6, 3)
    if isinstance(last, Folded):
        sheet.frame(face, "line")
        sheet.centre(face.row(1), "××", ink)
        return
    sheet.frame(face, ink)
    text = last.card if last.card is last.rank else f"{last.card}={last.rank}"
    sheet.centre(face.row(1), text, f"bold {ink}")


def _draw_name(
    sheet: Sheet, box: Box, seating: Seating, seat: int, ink: Ink, on_turn: bool
) -> None:
    name, letter = without_emoji(seating.names[seat]), seating.letter(seat)
    # The letter on the marbles is shown as a marble, and is mostly the name's own first one.
    rest = name[1:] if name.startswith(letter) else f" {name}"
    turn = " ◂" if on_turn else ""
    end = sheet.write(
        box._replace(width=box.width - len(turn)),
        (letter, f"bold on {ink}"),
        (rest, f"bold on {ink}" if on_turn else f"bold {ink}"),
    )
    sheet.put(end, box.y, turn, "bold accent")


def _draw_home(sheet: Sheet, box: Box, seating: Seating, pack: Pack, seat: int, ink: Ink) -> None:
    roomy = box.width >= 13
    spans: list[Span] = [("{", ink)]
    for number, place in enumerate(pack[seat]):
        tag = seating.tag(Dog(seat, number)) if roomy else DOG_LETTERS[number]
        spans += [(" ", "")] * (roomy and number > 0)
        spans.append((tag, f"bold on {ink}") if place == HOME else (" " * len(tag), ""))
    sheet.write(box, *spans, ("}", ink))
