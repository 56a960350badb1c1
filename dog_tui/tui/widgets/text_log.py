"""Paragraphs that scroll and can be selected: the story, help and the rules."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from dog_tui.language.text_line import TextLine, Tone
from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.cell_grid import Span, spans_width
from dog_tui.tui.drawing.paragraphs import wrap_spans
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.style.palette import AUTO

_COLOURS = {
    Tone.CHAPTER: "chapter",
    Tone.GOOD_NEWS: "homecoming",
    Tone.HOMECOMING: "homecoming",
    Tone.BAD_NEWS: "catch",
    Tone.CATCH: "catch",
    Tone.SPEECH: "accent",
    Tone.CHAT: "chat",
    Tone.REACTION: "chat",
    Tone.TABLE: "faint",
    Tone.TYPED: "faint",
    Tone.PROBLEM: "warning",
    Tone.GUIDE: "coach",
}
# Lines of these kinds follow each other with no gap.
_LISTED = (Tone.REPLY, Tone.TYPED, Tone.PROBLEM, Tone.CHAT, Tone.REACTION, Tone.TABLE)
_TOLD = (Tone.STORY, Tone.SPEECH)
ROWS_FOR_GAPS = 8
Row = list[Span]


class Passage(NamedTuple):
    """The lines of one paragraph."""

    lines: tuple[TextLine, ...]
    is_old: bool

    @property
    def tone(self) -> Tone:
        return self.lines[0].tone

    @property
    def is_turn(self) -> bool:
        return bool(self.lines[0].in_a_line)

    @property
    def is_a_line(self) -> bool:
        return self.is_turn and self.lines[0].text == self.lines[0].in_a_line

    def in_a_line(self) -> "Passage":
        """A turn without what was remarked on it, and nothing of the scenery between turns."""
        if self.tone not in _TOLD and not self.is_turn:
            return self
        turn, *remarks = self.lines
        lines = (turn._replace(text=turn.in_a_line), *(each._replace(text="") for each in remarks))
        return self._replace(lines=lines)


class LaidOut(NamedTuple):
    rows: list[Row]
    starts: list[int]  # For each line, the row on which its paragraph starts.


class TextLog(ScrollView, can_focus=False):
    app = getters.app(DogApp)

    def __init__(self, *, follows: bool = True, id: str | None = None) -> None:
        """A log that `follows` keeps its newest line in view, unless it is scrolled back."""
        super().__init__(id=id)
        self.rows: list[Row] = []
        self.follows = follows
        self._lines: Sequence[TextLine] = ()
        self.marks: SeatMarks | None = None
        self.passages: list[Passage] = []
        self._old = 0
        self._read_from: int | None = None
        self._first_rows: list[int] = []  # Of each line's paragraph.
        self._wrapped: dict[Passage, list[Row]] = {}
        self._wrapped_before: dict[Passage, list[Row]] = {}
        self._wrapped_for: object = None

    @property
    def columns(self) -> int:
        return self.size.width - 1  # The last is the scrollbar's.

    @property
    def has_more(self) -> bool:
        return self.scroll_y < self.max_scroll_y

    @staticmethod
    def rows_for(lines: Sequence[TextLine], width: int) -> int:
        """Enough to show them all at once."""
        passages = _passages(lines, 0)
        texts = (
            wrap_spans([Span(" ".join(line.text for line in each.lines))], width - 1 - each.is_turn)
            for each in passages
        )
        return sum(map(len, texts)) + sum(_has_gap(*pair, False) for pair in pairwise(passages))

    def show(self, lines: Sequence[TextLine], marks: SeatMarks | None = None, old: int = 0) -> None:
        """The first `old` lines are faded."""
        if (lines, marks, old) != (self._lines, self.marks, self._old):
            if lines != self._lines:
                self._read_from = None
            self._lines, self.marks, self._old = list(lines), marks, old
            self.passages = _passages(lines, old)
            self.lay_out()

    def read_from(self, line: int | None) -> None:
        """Scrolls to the end, but no further than keeps this line in view."""
        self._read_from = line
        self._scroll_to_newest()

    def page(self, pages: float) -> None:
        rows = round(pages * max(2, self.size.height - 1))
        self._read_from = None
        self.scroll_to(y=self.scroll_y + rows, animate=False, immediate=True)

    def on_resize(self) -> None:
        self.lay_out(stay_at_end=True)

    def render_line(self, y: int) -> Strip:
        index, style = self.scroll_offset.y + y, self.app.palette.style
        spans = self.rows[index] if index < len(self.rows) else []
        segments = [
            Segment(text, style(colour, "background", bold)) for text, colour, _, bold in spans
        ]
        if self.text_selection and (selected := self.text_selection.get_span(index)):
            segments = list(_highlighted(segments, selected, style(AUTO, "chosen")))
        strip = Strip(segments).extend_cell_length(self.size.width, style("text", "background"))
        return strip.apply_offsets(0, index)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        rows = ("".join(span.text for span in row) for row in self.rows)
        return selection.extract("\n".join(rows)), "\n"

    def selection_updated(self, selection: Selection | None) -> None:
        self.refresh()

    def lay_out(self, stay_at_end: bool = False) -> None:
        if self.columns < 2:
            return
        follows = self.follows and (stay_at_end or not self.has_more)
        is_same = self._wrapped_for == (self.columns, self.marks)
        self._wrapped_before, self._wrapped = self._wrapped if is_same else {}, {}
        self._wrapped_for = self.columns, self.marks
        self.rows, self._first_rows = self.arranged(self.passages)
        self.virtual_size = Size(self.columns, len(self.rows))
        if follows:
            self._scroll_to_newest()
        self.refresh()

    def arranged(self, passages: Sequence[Passage]) -> LaidOut:
        return self.stacked(passages)

    def stacked(self, passages: Sequence[Passage]) -> LaidOut:
        rows: list[Row] = []
        starts: list[int] = []
        has_gaps, is_narrow = self.size.height >= ROWS_FOR_GAPS, self.columns < 34
        before = None
        for passage in passages:
            own = self.wrapped(passage)
            if own and before and has_gaps and _has_gap(before, passage, is_narrow):
                rows.append([])
            starts += [len(rows)] * len(passage.lines)
            rows += own
            before = passage if own else before
        return LaidOut(rows, starts)

    def wrapped(self, passage: Passage) -> list[Row]:
        if (rows := self._wrapped.get(passage)) is None:
            rows = self._wrapped_before.get(passage) or self._wrap(passage)
            self._wrapped[passage] = rows
        return rows

    def _scroll_to_newest(self) -> None:
        y = max(0, len(self.rows) - self.size.height)
        if self._read_from is not None and self._read_from < len(self._first_rows):
            y = min(y, self._first_rows[self._read_from])
        self.scroll_to(y=y, animate=False, force=True, immediate=True)
        # Textual moves only a scrollbar that is already shown.
        self.vertical_scrollbar.position = y

    def _wrap(self, passage: Passage) -> list[Row]:
        marks, is_old, columns = self.marks, passage.is_old, self.columns
        spans: list[Span] = []
        for line in (line for line in passage.lines if line.text):
            is_heading = line.tone is Tone.CHAPTER
            colour = "faint" if is_old and not is_heading else _COLOURS.get(line.tone, "text")
            span = Span(f" {line.text}" if spans else line.text, colour, bold=is_heading)
            keeps_colour = is_heading or line.tone is Tone.TYPED
            spans += (
                marks.with_names_coloured(span, is_old) if marks and not keeps_colour else [span]
            )
        if not spans and passage.tone in _TOLD:
            return []
        seat = passage.lines[0].seat
        if passage.is_turn and marks and seat is not None:
            bar = Span("▌", marks.colour(seat, "faded" if is_old else ""))
            return [[bar, *row] for row in wrap_spans(spans, columns - 1)]
        rows = wrap_spans(spans, columns)
        if passage.tone is Tone.CHAPTER and (rule := columns - spans_width(rows[-1]) - 1) > 1:
            rows[-1].append(Span(f" {'─' * rule}", "line"))
        return rows


def _passages(lines: Sequence[TextLine], old: int) -> list[Passage]:
    passages: list[Passage] = []
    for index, line in enumerate(lines):
        last = passages[-1].lines[-1].tone if passages else Tone.CHAPTER
        if line.continues and last not in (*_LISTED, Tone.CHAPTER, Tone.GUIDE):
            passages[-1] = passages[-1]._replace(lines=(*passages[-1].lines, line))
        else:
            passages.append(Passage((line,), index < old))
    return passages


def _has_gap(before: Passage, passage: Passage, is_narrow: bool) -> bool:
    if before.tone is Tone.CHAPTER:
        return not (is_narrow or passage.tone in _LISTED)
    if before.is_a_line and passage.is_a_line:
        return False
    return not (before.tone in _LISTED and passage.tone in _LISTED) or passage.tone is Tone.TYPED


def _highlighted(
    segments: Iterable[Segment], selected: tuple[int, int], style: Style
) -> Iterator[Segment]:
    """`selected` counts characters, and ends with -1 at the end of the row."""
    start, end = selected
    characters = enumerate((each, segment.style) for segment in segments for each in segment.text)
    styled = [
        (each, style if start <= at and (end < 0 or at < end) else own)
        for at, (each, own) in characters
    ]
    for look, run in groupby(styled, key=lambda pair: pair[1]):
        yield Segment("".join(each for each, _ in run), look)
