"""Paragraphs that scroll and can be selected: the story, help and the rules."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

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
_ROWS_FOR_GAPS = 8
_Paragraph = tuple[tuple[TextLine, bool], ...]  # Its lines, and whether each is old news.
Row = list[Span]


class TextLog(ScrollView, can_focus=False):
    app = getters.app(DogApp)

    def __init__(self, *, follows: bool = True, id: str | None = None) -> None:
        """A log that `follows` keeps its newest line in view, unless it is scrolled back."""
        super().__init__(id=id)
        self.rows: list[Row] = []
        self._follows = follows
        self._lines: Sequence[TextLine] = ()
        self._marks: SeatMarks | None = None
        self._old = 0
        self._read_from: int | None = None
        self._first_rows: list[int] = []  # Of each line's paragraph.
        self._wrapped: dict[_Paragraph, list[Row]] = {}
        self._wrapped_for: object = None

    @property
    def has_more(self) -> bool:
        return self.scroll_y < self.max_scroll_y

    @staticmethod
    def rows_for(lines: Sequence[TextLine], width: int) -> int:
        """Enough to show them all at once."""
        paragraphs = [[line for line, _ in each] for each in _paragraphs(lines, 0)]
        texts = ([Span(" ".join(line.text for line in each))] for each in paragraphs)
        gaps = (not {a[0].tone, b[0].tone} <= set(_LISTED) for a, b in pairwise(paragraphs))
        return sum(len(wrap_spans(text, width - 1)) for text in texts) + sum(gaps)

    def show(self, lines: Sequence[TextLine], marks: SeatMarks | None = None, old: int = 0) -> None:
        """The first `old` lines are faded."""
        if (lines, marks, old) != (self._lines, self._marks, self._old):
            if lines != self._lines:
                self._read_from = None
            self._lines, self._marks, self._old = list(lines), marks, old
            self._lay_out()

    def read_from(self, line: int | None) -> None:
        """Scrolls to the end, but no further than keeps this line in view."""
        self._read_from = line
        self._scroll_to_newest()

    def page(self, pages: float) -> None:
        rows = round(pages * max(2, self.size.height - 1))
        self._read_from = None
        self.scroll_to(y=self.scroll_y + rows, animate=False, immediate=True)

    def on_resize(self) -> None:
        self._lay_out(stay_at_end=True)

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

    def _lay_out(self, stay_at_end: bool = False) -> None:
        columns = self.size.width - 1  # The scrollbar's.
        if columns < 2:
            return
        follows = self._follows and (stay_at_end or not self.has_more)
        known = self._wrapped if self._wrapped_for == (columns, self._marks) else {}
        self._wrapped_for, self._wrapped = (columns, self._marks), {}
        self.rows, self._first_rows, before = [], [], None
        for paragraph in _paragraphs(self._lines, self._old):
            tone = paragraph[0][0].tone
            listed = tone in _LISTED and before in _LISTED and tone is not Tone.TYPED
            cramped = self.size.height < _ROWS_FOR_GAPS or (before is Tone.CHAPTER and columns < 34)
            if before and not (listed or cramped or (before is Tone.CHAPTER and tone in _LISTED)):
                self.rows.append([])
            self._first_rows += [len(self.rows)] * len(paragraph)
            self._wrapped[paragraph] = known.get(paragraph) or self._wrap(paragraph, columns)
            self.rows += self._wrapped[paragraph]
            before = tone
        self.virtual_size = Size(columns, len(self.rows))
        if follows:
            self._scroll_to_newest()
        self.refresh()

    def _scroll_to_newest(self) -> None:
        y = max(0, len(self.rows) - self.size.height)
        if self._read_from is not None and self._read_from < len(self._first_rows):
            y = min(y, self._first_rows[self._read_from])
        self.scroll_to(y=y, animate=False, force=True, immediate=True)
        # Textual moves only a scrollbar that is already shown.
        self.vertical_scrollbar.position = y

    def _wrap(self, paragraph: _Paragraph, columns: int) -> list[Row]:
        spans: list[Span] = []
        for line, is_old in paragraph:
            is_heading = line.tone is Tone.CHAPTER
            colour = "faint" if is_old and not is_heading else _COLOURS.get(line.tone, "text")
            span = Span(f" {line.text}" if spans else line.text, colour, bold=is_heading)
            is_plain = is_heading or line.tone is Tone.TYPED or self._marks is None
            spans += (
                self._marks.with_names_coloured(span, is_old)
                if self._marks and not is_plain
                else [span]
            )
        rows = wrap_spans(spans, columns)
        if (
            paragraph[0][0].tone is Tone.CHAPTER
            and (rule := columns - spans_width(rows[-1]) - 1) > 1
        ):
            rows[-1].append(Span(f" {'─' * rule}", "line"))
        return rows


def _paragraphs(lines: Sequence[TextLine], old: int) -> list[_Paragraph]:
    paragraphs: list[_Paragraph] = []
    for index, line in enumerate(lines):
        last = paragraphs[-1][-1][0].tone if paragraphs else Tone.CHAPTER
        if line.continues and last not in (*_LISTED, Tone.CHAPTER, Tone.GUIDE):
            paragraphs[-1] += ((line, index < old),)
        else:
            paragraphs.append(((line, index < old),))
    return paragraphs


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
