"""The upper part of a game or a replay: the board with all that is on it, and the story."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from dog_engine.dogs import Dog
from dog_engine.events import Folded, Played
from dog_engine.variant import Rules
from dog_tui.geometry.box import Box
from dog_tui.geometry.layout import Layout
from dog_tui.i18n.seating import Seating
from dog_tui.widgets.board import BoardArt, Scene
from dog_tui.widgets.plaques import Standing, draw_last_card, draw_plaques
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.story import Story


class Tableau(NamedTuple):
    rules: Rules
    seating: Seating
    scene: Scene
    standings: Sequence[Standing]
    last_card: Played | Folded | None


def draw_board(
    sheet: Sheet, layout: Layout, tableau: Tableau, on_dog: Callable[[Dog], object] | None = None
) -> None:
    ring, box = layout.ring, layout.board
    if ring is None:
        return
    rules, seating, scene, standings, last_card = tableau
    BoardArt(sheet, box, ring, rules, seating).draw(scene, on_dog)
    draw_plaques(sheet, box, ring, seating, scene.pack, standings)
    if last_card and not layout.story_inside:
        draw_last_card(sheet, ring.middle.moved(box.x, box.y), last_card, rules.seats)


def draw_story(sheet: Sheet, layout: Layout, story: Story, more: str) -> None:
    box = layout.story
    if box is None:
        return
    if layout.ring:
        sheet.fill(box._replace(width=1), "│", "line")
    if layout.story_inside:
        sheet.fill(Box(box.right, box.y, 1, box.height), "│", "line")
    story.draw(sheet, box, more)
