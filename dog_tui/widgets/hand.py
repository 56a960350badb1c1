"""Draws my cards: as a row of labels, or with room, as card faces."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from dog_engine.cards import JACK, SEVEN, STARTERS, Card
from dog_tui.geometry.box import Box
from dog_tui.geometry.layout import CARD_HEIGHT, CARD_WIDTH
from dog_tui.i18n.catalog import Catalog
from dog_tui.widgets.sheet import Ink, Sheet
from dog_tui.widgets.text import width

SPECIAL = STARTERS | {Card.FOUR, SEVEN, JACK}


class Held(NamedTuple):
    card: Card
    stuck: bool = False
    chosen: bool = False
    gift: bool = False


def draw_hand(
    sheet: Sheet, box: Box, words: Catalog, hand: Sequence[Held], on_card: Callable[[int], object]
) -> None:
    title = f" {words('screens.game.hand')} "
    if box.height > 1:
        sheet.put(box.x + 1, box.y, title, "faint")
        for slot, held in enumerate(hand):
            face = Box(box.x + 2 + slot * CARD_WIDTH, box.y + 1, CARD_WIDTH - 1, CARD_HEIGHT)
            _draw_face(sheet, face, words, held)
            sheet.on_click(face, partial(on_card, slot))
        return
    labels = [_label(words, held, wordy=True) for held in hand]
    x = box.x + 1
    if sum(width(label) + 1 for label in labels) + width(title) + 3 <= box.width:
        x = sheet.put(x, box.y, title, "faint") + 1
    else:
        labels = [_label(words, held, wordy=False) for held in hand]
    gap = " " if sum(width(label) + 1 for label in labels) + x < box.right else ""
    for slot, (held, label) in enumerate(zip(hand, labels, strict=True)):
        x = sheet.put(x, box.y, gap)
        sheet.on_click(Box(x, box.y, width(label)), partial(on_card, slot))
        x = sheet.put(x, box.y, label, _ink(held))
    sheet.put(x, box.y, gap if hand else "")


def _label(words: Catalog, held: Held, wordy: bool) -> str:
    text = str(held.card)
    if wordy and held.card in SPECIAL:
        text += f" {words(f'screens.card_use.{held.card}')}"
    left, right = "[]" if held.chosen else "()" if held.stuck else "↑ " if held.gift else "  "
    return f"{left}{text}{right}"


def _ink(held: Held) -> Ink:
    if held.stuck:
        return "bold warning" if held.chosen else "faint"
    if held.chosen:
        return "bold on preview"
    return f"bold {'special' if held.card in SPECIAL else 'ink'} on face"


def _draw_face(sheet: Sheet, box: Box, words: Catalog, held: Held) -> None:
    face = Box(box.x, box.y + (0 if held.chosen else 1), box.width, box.height - 1)
    ink = _ink(held)
    plain = ink.removeprefix("bold ")
    sheet.frame(face, plain)
    inside = face.inset(1, 1)
    rank = str(held.card)
    sheet.put(inside.x, inside.y, rank, ink)
    sheet.put(inside.right - len(rank), inside.bottom - 1, rank, ink)
    sheet.centre(inside.row(1), words(f"screens.card_use.{held.card}"), plain)
    if held.gift:
        sheet.centre(face.row(0), "↑", ink)
