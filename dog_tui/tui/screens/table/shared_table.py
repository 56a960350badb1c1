"""The lobby, game and result of a host without a seat, for everybody to read from across a room.

They hide nothing themselves. This terminal is a spectator, so the table never sends it a hand.
"""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Region

from dog_engine.events import Folded, Played
from dog_engine.game import Phase
from dog_net.protocol.codes import SeatKind
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.session.table_handle import Invitation
from dog_tui.story.words.evening import at_stake
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.result_picture import draw_winners_by_name, night_sky
from dog_tui.tui.drawing.text_cells import width, wrap
from dog_tui.tui.drawing.turn_banner import (
    LastCard,
    Sign,
    columns_for,
    draw_last_card,
    draw_plate,
    draw_talk,
)
from dog_tui.tui.screens.table.game import GameScreen
from dog_tui.tui.screens.table.join_code import JoinCode
from dog_tui.tui.screens.table.lobby import LobbyScreen
from dog_tui.tui.screens.table.result import ResultScreen
from dog_tui.tui.screens.table.result_content import ResultContent
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.widgets.grid_view import Picture
from dog_tui.tui.widgets.paragraph import Paragraph

_OTHER_ROWS, _BUTTON_ROWS = 5, 2  # Of the lobby with low buttons, and what tall ones add.
_HEADING_ROWS, _STEPS_ROWS = 2, 5  # Above and below the code.
_TABLE_COLUMNS = 39
_REACTION_SECONDS, _TALK_SECONDS = 2.5, 5.0
_MOST_TALK = 3  # More would be stale by its turn. The story has it all.
_ROWS_FOR_NAMES = 5


class SharedLobbyScreen(LobbyScreen):
    """The phones' code stays beside the table. Where it does not fit, it is a dialog as ever."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._code = JoinCode()
        self._scan = Picture(self._draw_scan, background="background", id="scan")
        self._steps = Picture(self._draw_steps, background="background", id="steps")
        self._warning = Paragraph(id="warning")  # Where there is no room under the code.
        code = Horizontal(self._code, id="code")
        self._phones = Vertical(self._scan, code, self._steps, id="phones")

    @property
    def invitation(self) -> Invitation | None:
        """Without what stands under the code already."""
        whole = super().invitation
        is_said = whole and self._phones.display and self._steps.display
        return whole._replace(link=None, misses_phones=False) if whole and is_said else whole

    def compose_body(self) -> ComposeResult:
        side = Vertical(self._chat, id="side")
        seats = Vertical(
            self._table, side, self._terms, self._invitation, self._warning, id="seats"
        )
        yield from (Horizontal(self._phones, seats, id="stage"), self.question, self.buttons)

    def titles(self) -> list[str]:
        name = self.session.table.name
        return [f"{name} · {self.catalog('shared_table.no_hand')}", name]

    def show_body(self) -> None:
        self._show_code()
        is_unsaid = self._phones.display and not self._steps.display
        self._warning.show(self.catalog("shared_table.short_warning") if is_unsaid else "")
        super().show_body()

    def _show_code(self) -> None:
        link, window = self._link, self.app.size
        self._phones.display = False
        if link:
            code = self._code.show(link)
            spare = window - code - (_TABLE_COLUMNS, _OTHER_ROWS)
            if self._fits(code.width, code.height):
                self._link_shown, self._phones.display = link, True
            columns, rows = max(code.width, width(link)) + 4, spare.height - _BUTTON_ROWS
            self._scan.display = rows >= _HEADING_ROWS
            self._steps.display = rows >= _HEADING_ROWS + _STEPS_ROWS and self._fits(columns, 0)
            self._phones.styles.width = columns if self._steps.display else code.width
            self.set_class(self._phones.display and rows < 0, "-low-buttons")
            self._scan.redraw()
            self._steps.redraw()

    def _fits(self, columns: int, rows: int) -> bool:
        window = self.app.size
        return columns + _TABLE_COLUMNS <= window.width and rows + _OTHER_ROWS <= window.height

    def _draw_scan(self, grid: CellGrid) -> None:
        grid.centre(grid.region, Span(self.catalog("shared_table.scan"), "accent", bold=True))

    def _draw_steps(self, grid: CellGrid) -> None:
        rows = [
            Span(self.catalog("shared_table.or_type"), "faint"),
            Span(self._link or "", bold=True),
            *map(Span, wrap(self.catalog("shared_table.warning"), grid.width - 2)),
        ]
        for y, row in enumerate(rows):
            grid.centre(Region(0, y, grid.width, 1), row)


class SharedGameScreen(GameScreen):
    """A banner has the hand's place. It shares that with the panel while the owner is asked."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._banner = Picture(self._draw_banner, background="track", id="banner")
        self._talk: list[Sign | str] = []  # Reactions and remarks. The first is shown.

    @property
    def goes_on_to_result(self) -> bool:
        """Nobody may be at this keyboard to ask for it."""
        return True

    def on_mount(self) -> None:
        self.area.query_one("#play").mount(self._banner, before=0)

    def suggestions(self) -> list[str]:
        return self.catalog.variants("shared_table.tip")

    def show_body(self) -> None:
        super().show_body()
        if self.session.view is None:
            return
        panel = self.panel
        asks = bool(panel.answers or panel.problem or (self.preview and self.preview.note))
        self.area.panel.display = asks
        self._banner.display = not (asks and self.area.has_class("-narrow"))
        self._banner.redraw()

    def react(self, lines: Sequence[TextLine], laid: Sequence[Played | Folded]) -> None:
        super().react(lines, laid)
        if said := [line.text for line in lines if line.tone is Tone.CHAT]:
            self._show_talk(said[-1])

    def show_bubble(self, seat: int, text: str) -> None:
        super().show_bubble(seat, text)
        self._show_talk(Sign(text, self.sitting.marks.names[seat], seat))

    def _show_talk(self, talk: Sign | str) -> None:
        """In turn, so that a bot's quick answer does not wipe out what it answers."""
        if not self.is_mounted or len(self._talk) >= _MOST_TALK:
            return
        self._talk.append(talk)
        if len(self._talk) == 1:
            self._begin_talk()

    def _begin_talk(self) -> None:
        self._banner.redraw()
        if self._talk:
            is_reaction = isinstance(self._talk[0], Sign)
            self.set_timer(_REACTION_SECONDS if is_reaction else _TALK_SECONDS, self._end_talk)

    def _end_talk(self) -> None:
        self._talk.pop(0)
        self._begin_talk()

    def _draw_banner(self, grid: CellGrid) -> None:
        if self.session.view is None:
            return
        marks, turn = self.sitting.marks, grid.region
        if not self.area.panel.display:
            wanted = columns_for(self._talk[0]) if self._talk else 0
            fits = grid.width // 2 < wanted <= grid.width * 3 // 4
            turn, news = turn.split_vertical(grid.width - wanted if fits else grid.width // 2)
            if self._talk:
                draw_talk(grid, marks, news, self._talk[0])
            elif last := self._last_card():
                draw_last_card(grid, marks, news, last)
            else:
                draw_talk(grid, marks, news, at_stake(self.catalog, self.session.table))
        draw_plate(grid, marks, turn, self._turn())

    def _turn(self) -> Sign:
        view, catalog, seats = self.view, self.catalog, self.session.table.seats
        if view.winners:
            return Sign(catalog("screens.game.game_over"), "")
        if view.phase is not Phase.PLAY:
            names = ", ".join(seats[seat].name for seat in view.waiting_for)
            return Sign(
                catalog("screens.game.exchange"), catalog("shared_table.turn.giving", names=names)
            )
        (number,) = view.waiting_for
        seat = seats[number]
        is_missed = seat.kind is SeatKind.PERSON and seat.away
        key = "stand_in" if seat.stand_in else "away" if is_missed else "plays"
        caption = catalog(f"shared_table.turn.{key}")
        if (seconds := self.session.seconds_left()) is not None:
            caption += f" · {catalog('shared_table.turn.seconds', seconds=round(seconds))}"
        return Sign(seat.name, caption, number)

    def _last_card(self) -> LastCard | None:
        told = next((line.in_a_line for line in reversed(self.sitting.lines) if line.in_a_line), "")
        if not self.sitting.cards_laid:
            return None
        laid = self.sitting.cards_laid[-1]
        return LastCard(laid.card if isinstance(laid, Played) else None, told)


class _SharedResult(ResultContent):
    def ending_lines(self, as_one: bool) -> list[TextLine]:
        """The score and the awards first, since nobody may be there to turn the page."""
        match, story, awards, notes = self._ending(as_one)
        opening = [each._replace(continues=False) for each in story[:1]]
        return [*match, *awards, *opening, *story[1:], *notes]

    def draw_scene(self, grid: CellGrid) -> None:
        if (view := self.session.view) and view.winners:
            banner = self.catalog("shared_table.won", count=len(view.winners))
            if champions := self.session.table.champions:
                banner = self.catalog("evening.match.banner", count=len(champions))
            with night_sky(grid, self.sitting.marks.palette):
                draw_winners_by_name(grid, self.sitting.marks, champions or view.winners, banner)


class SharedResultScreen(ResultScreen):
    CONTENT = _SharedResult
    # Taking a seat would bring a hand onto this screen, so that is left under "More".
    BUTTONS = tuple(each for each in ResultScreen.BUTTONS if each != "queue")

    def _arrange(self, seats: int) -> None:
        """The winners' names keep their room, however long the ending."""
        super()._arrange(seats)
        has_room = self.app.size.height >= 4 * _ROWS_FOR_NAMES and self._ending.display
        self._scene.styles.min_height = _ROWS_FOR_NAMES if has_room else 1
