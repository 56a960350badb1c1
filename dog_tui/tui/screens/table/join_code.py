"""The QR code by which phones join, with the link and what to do."""

from functools import lru_cache
from itertools import zip_longest
from typing import ClassVar
from urllib.parse import urlsplit

import segno
from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from dog_net.protocol.codes import SeatKind
from dog_tui.session.player_session import PlayerSession
from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.text_cells import wrap
from dog_tui.tui.screens.dialogs import Dialog
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.style.palette import Depth
from dog_tui.tui.widgets.grid_view import Picture

_QUIET_ZONE = 4
# Whatever the theme, since only black on white is read by every camera. These two of the 256 are
# not among the 16 that a terminal's own theme repaints.
_BLACK_ON_WHITE = Style(color="color(16)", bgcolor="color(231)")
_BASIC_BLACK_ON_WHITE = Style(color="color(0)", bgcolor="color(15)")
_WORDS_COLUMNS = 39  # With the usual code, that makes 80.
_AROUND = Size(4, 4)  # The frame, the link and the footer.


@lru_cache(maxsize=4)
def code_rows(link: str, ascii_only: bool = False) -> tuple[str, ...]:
    """Dark modules as blocks, two to a cell. Without half blocks it takes four times the room."""
    code = segno.make_qr(link, error="L")
    rows = [tuple(row) for row in code.matrix_iter(border=_QUIET_ZONE)]
    if ascii_only:
        return tuple("".join("██" if dark else "  " for dark in row) for row in rows)
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
    return tuple("".join(" ▀▄█"[a + 2 * b] for a, b in zip(*pair, strict=True)) for pair in pairs)


class JoinCode(Widget):
    ALLOW_SELECT = False
    app = getters.app(DogApp)
    _rows: tuple[str, ...] = ()

    def show(self, link: str) -> Size:
        """Returns the size that it takes."""
        self._rows = code_rows(link, self.app.settings.ascii)
        size = self.styles.width, self.styles.height = Size(len(self._rows[0]), len(self._rows))
        self.refresh()
        return size

    def render_line(self, y: int) -> Strip:
        palette = self.app.palette
        if palette.depth is Depth.NONE:
            light = Style(reverse=palette.is_dark)
        else:
            light = _BLACK_ON_WHITE if palette.shaded else _BASIC_BLACK_ON_WHITE
        # A background fills its cell, where a block may leave a gap between rows.
        dark = Segment(" ", light + Style(reverse=not light.reverse))
        row = self._rows[y] if y < len(self._rows) else ""
        return Strip(dark if cell == "█" else Segment(cell, light) for cell in row).simplify()


class JoinCodeDialog(Dialog):
    """It makes way for typing, and for a question such as a knock."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "close", "go_on")]
    DEFAULT_CSS = """
    JoinCodeDialog Horizontal { height: auto; }
    JoinCodeDialog #steps { width: 1fr; }
    JoinCodeDialog #link { height: 1; }
    """

    def __init__(self, session: PlayerSession) -> None:
        super().__init__(session.catalog("phones.code.title"))
        self._session, self._question = session, session.question
        self._code = JoinCode()
        self._steps = Picture(self._draw_steps, background="background", id="steps")
        self._address = Picture(self._draw_link, background="background", id="link")
        self._needs: Size | None = None  # Of a window that is too small.

    @property
    def _link(self) -> str:
        invitation = self._session.invitation
        return (invitation and invitation.link) or ""

    def compose_panel(self) -> ComposeResult:
        yield from (Horizontal(self._code, self._steps), self._address)

    def type_text(self, text: str) -> bool:
        return self.type_underneath(text)

    def show(self) -> None:
        link, window = self._link, self.app.size
        if not link or self._session.question not in (None, self._question):
            self.call_later(self.close)
            return
        code = self._code.show(link)
        needs = code + _AROUND
        fits = needs.width <= window.width and needs.height <= window.height
        self._needs, self._code.display = None if fits else needs, fits
        self._steps.display = not fits or needs.width + _WORDS_COLUMNS * 2 // 3 <= window.width
        self._steps.styles.height = min(code.height, window.height - _AROUND.height)
        self.query_one(".panel").styles.width = needs.width + _WORDS_COLUMNS
        self._steps.redraw()
        self._address.redraw()
        super().show()

    def _draw_link(self, grid: CellGrid) -> None:
        grid.write(0, 0, Span(self._link, "accent", bold=True))

    def _draw_steps(self, grid: CellGrid) -> None:
        catalog, table = self.catalog, self._session.table
        steps = enumerate(catalog.variants("phones.code.steps"), 1)
        paragraphs = [(f"{number}", text, "text") for number, text in steps]
        if self._needs:
            small = catalog("phones.code.too_small", **self._needs._asdict())
            paragraphs.append(("!", small, "warning"))
        if urlsplit(self._link).hostname in ("127.0.0.1", "::1"):
            paragraphs.append(("!", catalog("phones.code.only_here"), "warning"))
        people = [seat for seat in table.seats if seat.kind is SeatKind.PERSON]
        if here := [seat.name for seat in people if not seat.away]:
            paragraphs.append(("", catalog("phones.code.here", names=", ".join(here)), "preview"))
        if awaited := ", ".join(seat.name for seat in people if seat.awaited):
            paragraphs.append(("", catalog("phones.code.awaited", names=awaited), "accent"))
        y, left = 1, 2 * self._code.display
        for mark, text, colour in paragraphs:
            grid.write(left, y, Span(mark, "accent", bold=True))
            for row in wrap(text, grid.width - left - 2):
                grid.write(left + 2, y, Span(row, colour))
                y += 1
            y += 1


def show_join_code(sitting: Sitting) -> None:
    if not isinstance(sitting.app.screen, JoinCodeDialog):
        sitting.app.push_screen(JoinCodeDialog(sitting.session))
