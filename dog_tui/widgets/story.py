"""The story panel: paragraphs, the newest at the bottom, with scrollback."""

from collections.abc import Iterable, Iterator
from itertools import islice

from dog_tui.geometry.box import Box
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.widgets.palette import seat_ink
from dog_tui.widgets.sheet import Ink, Sheet, Span
from dog_tui.widgets.text import width, wrap

_MOST_LINES = 2000
_INKS: dict[Tone, Ink] = {
    Tone.STORY: "",
    Tone.CHAPTER: "bold chapter",
    Tone.GOOD_NEWS: "homecoming",
    Tone.BAD_NEWS: "catch",
    Tone.SPEECH: "coach",
    Tone.CATCH: "catch",
    Tone.HOMECOMING: "homecoming",
    Tone.ENDING: "chapter",
    Tone.CHAT: "chat",
    Tone.TABLE: "faint",
    Tone.TYPED: "faint",
    Tone.REPLY: "",
    Tone.PROBLEM: "warning",
    Tone.COACH: "coach",
}
Row = tuple[Span, Span]  # A bar in the colour of whoever acted, and the text.
_NOTHING: Span = ("", "")


class Story:
    def __init__(
        self, lines: Iterable[TextLine] = (), from_top: bool = False, seats: int = 4
    ) -> None:
        self.seats = seats  # A seat's colour depends on the size of the table.
        self.lines = list(lines)
        self._back = _MOST_LINES * 100 if from_top else 0  # Rows scrolled back; drawing caps it.
        self._unread_from: int | None = None
        self._box = Box(0, 0, 40, 10)

    @property
    def has_more(self) -> bool:
        """Whether newer rows were out of sight when it was last drawn."""
        return self._back > 0

    def add(self, lines: Iterable[TextLine], from_their_start: bool = False) -> None:
        """`from_their_start` shows a long answer from its first row, not from its last."""
        fresh = list(lines)
        self.lines = (self.lines + fresh)[-_MOST_LINES:]
        if self._unread_from or (from_their_start and fresh):
            self._unread_from = (self._unread_from or 0) + len(fresh)
        elif self._back:
            self._back += sum(1 for _ in self._rows_backwards(fresh))

    def scroll(self, pages: float) -> None:
        """Positive pages go towards the newest."""
        self._back = max(0, self._back - round(pages * max(2, self._box.height - 2)))

    def show_newest(self) -> None:
        self._back, self._unread_from = 0, None

    def draw(self, sheet: Sheet, box: Box, more: str = "") -> None:
        """`more` labels the last row while newer ones are out of sight."""
        if box.height < 1:
            return
        self._box = box
        if self._unread_from:
            fresh = sum(1 for _ in self._rows_backwards(self.lines[-self._unread_from :]))
            self._back, self._unread_from = max(0, fresh - box.height), None
        rows = list(islice(self._rows_backwards(self.lines), self._back + box.height))
        self._back = max(0, len(rows) - box.height)
        column = Box(box.x + 1, box.y, box.width - 1, box.height)
        for y, row in enumerate(reversed(rows[self._back :])):
            bar, text = row
            sheet.put(box.x, box.y + y, *bar)
            sheet.write(column.row(y), text)
        if self._back and box.height > 2:
            sheet.fill(column.row(box.height - 1))
            sheet.write(column.row(box.height - 1), (f"▾ {more}", "accent"))

    def draw_newest(self, sheet: Sheet, box: Box) -> None:
        """A glimpse, for screens that have no room for the panel."""
        Story(self.lines[-box.height :], seats=self.seats).draw(sheet, box)

    def _rows_backwards(self, lines: list[TextLine]) -> Iterator[Row]:
        seats = self.seats
        room, airy = self._box.width - 1, self._box.height > 10
        for index in reversed(range(len(lines))):
            text, tone, seat, _ = lines[index]
            bar = ("▌", seat_ink(seat, seats)) if seat is not None and seat < seats else _NOTHING
            texts = wrap(text, room)
            if tone is Tone.CHAPTER and width(text) + 2 < room:
                texts = (f"{text} {'─' * (room - width(text) - 2)}",)
            for row in reversed(range(len(texts))):
                yield bar if row == 0 else _NOTHING, (texts[row], _INKS[tone])
            if airy and index and tone in (Tone.CHAPTER, Tone.TYPED, Tone.COACH, Tone.ENDING):
                yield _NOTHING, _NOTHING
