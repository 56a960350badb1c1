"""The lobby under a thumb. A tap on a seat opens its menu."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Size

from dog_net.protocol.codes import Permission
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.session import menus
from dog_tui.session.results import MenuRow
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.lobby_table import SeatNumber
from dog_tui.tui.screens.table.lobby_content import LobbyContent
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.touch.controls import Band, Button, Face
from dog_tui.tui.touch.sheet import Space
from dog_tui.tui.touch.table import TableSheet, joined_menus
from dog_tui.tui.widgets.grid_view import GridView, Picture
from dog_tui.tui.widgets.status_bar import badge

_MOST_TABLE_ROWS = 19


class LobbySheet(TableSheet):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._content = LobbyContent(sitting)
        self.scene = self._table = Picture(self._content.draw_table)

    def on_mount(self) -> None:
        if self.session.table.game == 0:
            self.sitting.add([TextLine(self.catalog("screens.lobby.arrived"), Tone.TABLE)])

    def scene_rows(self, room: Size) -> int:
        return min(_MOST_TABLE_ROWS, room.height * 9 // 20)

    def menu(self) -> Sequence[MenuRow]:
        rows = [row for row in menus.lobby_menu(self.session) if row.id not in ("begin", "house")]
        return joined_menus(rows, super().menu())

    def fill(self) -> None:
        title = badge(self.catalog("screens.lobby.title"))
        self.show_status(title, standings=self._content.headcount())
        self._table.redraw()
        self.show_story()

    def controls(self, space: Space) -> list[Band]:
        if question := self.open_question(space):
            return [*question, self.bar(space)]
        rows = {row.id: row for row in menus.lobby_menu(self.session)}
        house = rows["house"]
        notes = [
            [Span(text, "accent")] for text in (self._content.terms, *self._content.notes()) if text
        ]
        bands = [
            space.words(notes, len(notes) + 1 if notes else 0),
            space.band(
                Button(
                    house.label, partial(self.take, house), asides=[[Span(house.value, "accent")]]
                )
            ),
        ]
        if Permission.BEGIN in self.session.table.may:
            begin = rows["begin"]
            bands.append(space.band(Button(begin.label, partial(self.take, begin), Face.BRIGHT)))
        return [*bands, self.bar(space)]

    def on_grid_view_clicked(self, message: GridView.Clicked) -> None:
        if isinstance(seat := message.target, SeatNumber) and self._content.seat_rows(seat.number):
            heading = self.catalog("screens.lobby.seat", number=seat.number + 1)
            self.open_menu(heading, partial(self._content.seat_rows, seat.number))
