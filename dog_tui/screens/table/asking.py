"""The rows under my hand: what I am asked, and the answers."""

from dog_tui.geometry.box import Box
from dog_tui.i18n.text_line import TextLine
from dog_tui.screens.pages import draw_paragraphs
from dog_tui.screens.table import status
from dog_tui.screens.table.cursor import Cursor
from dog_tui.screens.table.pane import TableSide
from dog_tui.widgets.choices import draw_choices
from dog_tui.widgets.sheet import Sheet, Span
from dog_tui.widgets.text import width


def draw_asking(
    sheet: Sheet,
    room: Box,
    side: TableSide,
    cursor: Cursor,
    headline: TextLine | None,
    glimpse: bool,
) -> None:
    """With `glimpse` the story has no room of its own, and gets the rows that are left over.

    The `headline` is then news that must not be missed.
    """
    peek, coach = side.prompt.peek, side.session.coach
    asked = _asked(side, cursor, room.width)
    labels = [] if peek and peek.problem else [option.label for option in cursor.options]
    untouched = cursor.slot is None and cursor.index is None and not peek
    if glimpse and headline and untouched and not coach:
        draw_paragraphs(sheet, room._replace(height=room.height - 1), [(headline.text, "catch")])
        sheet.write(room.row(room.height - 1), asked)
        return
    long_label = bool(labels) and width(labels[cursor.index or 0]) + 2 > room.width
    rows = max(1, room.height - min(2, len(labels) + long_label))
    task = [(coach.task, "coach")] if coach and coach.task != asked[0] and not labels else []
    rest = room.below(draw_paragraphs(sheet, room._replace(height=rows), [asked, *task]).y - room.y)
    if glimpse and not (labels or coach) and rest.height:
        side.reader.story.draw_newest(sheet, Box(0, rest.y, sheet.box.width, rest.height))
    option = cursor.pointed_at
    if len(labels) > 1 and rest.height > 4:
        rest = rest._replace(height=rest.height - 1)
        if option and option.draft and option.draft.parts:
            outcome = side.session.prompts.outcome(option.draft)
            sheet.write(rest.row(rest.height), (outcome, "faint"))
    cursor.rows = rest.height
    draw_choices(sheet, rest, labels, cursor.index, cursor.click_option)


def _asked(side: TableSide, cursor: Cursor, room: int) -> Span:
    peek = side.prompt.peek
    if peek and peek.note and (peek.problem or not peek.draft):
        return peek.note, "warning" if peek.problem else ""
    if cursor.enter_came_early:
        return side.words(
            f"screens.game.{'down' if cursor.options else 'right'}_first"
        ), "bold accent"
    return status.question(side.session, cursor.draft, cursor.slot, room)
