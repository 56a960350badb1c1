"""Before the deal: who sits where, by which rules, and how others can come."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from dog_engine.events import Folded, Played
from dog_engine.variant import HouseRule, Teams
from dog_net.protocol.codes import Permission, SeatKind
from dog_tui.flows.invitation_text import directions
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.session import menus
from dog_tui.session.results import MenuRow
from dog_tui.session.table_handle import Invitation
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.lobby_table import SeatNumber
from dog_tui.tui.drawing.paragraphs import draw_heading
from dog_tui.tui.drawing.text_cells import printable
from dog_tui.tui.screens.dialogs import MenuDialog
from dog_tui.tui.screens.table.button_screen import ButtonScreen
from dog_tui.tui.screens.table.lobby_content import LobbyContent
from dog_tui.tui.screens.table.sitting import Sitting, menu_item
from dog_tui.tui.widgets.grid_view import GridView, Picture
from dog_tui.tui.widgets.menu import MenuItem
from dog_tui.tui.widgets.paragraph import Paragraph
from dog_tui.tui.widgets.status_bar import badge
from dog_tui.tui.widgets.text_log import TextLog

_LEAST_HEIGHT_FOR_CHAT = 14
_LEAST_HEIGHT_FOR_ALL_DIRECTIONS = 30
_TO_TYPE = r"(dog-tui join( \S*\d)?|ssh -p.*|(?<=: )\S+$)"


class LobbyScreen(ButtonScreen):
    BUTTONS: ClassVar[tuple[str, ...]] = (
        "begin",
        "phones",
        "seats",
        "players",
        "house",
        "last_table",
        "draw",
        "match",
        "hints",
        "teams",
        "ssh",
    )

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._content = LobbyContent(sitting)
        self._table = Picture(self._content.draw_table, id="table")
        self._rules = Picture(self._draw_rules, background="background", id="rules")
        self._chat, self._invitation = TextLog(), Static(markup=False, id="invitation")
        self._terms = Paragraph(id="terms")
        self._side = Vertical(self._rules, self._chat, id="side")
        self._had_room = False
        # The code shows by itself, unless the phones were here for the last game.
        self._link_shown = self._link if self.session.table.game else None

    @property
    def story(self) -> TextLog | None:
        return self._chat if self.app.size.height >= _LEAST_HEIGHT_FOR_CHAT else None

    @property
    def _has_room(self) -> bool:
        return any(seat.kind is SeatKind.EMPTY for seat in self.session.table.seats)

    @property
    def _link(self) -> str | None:
        return self.session.invitation.link if self.session.invitation else None

    @property
    def invitation(self) -> Invitation | None:
        """As far as it is to be spelled out under the table."""
        return self.session.invitation

    def titles(self) -> list[str]:
        return [self.session.table.name]

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._table, self._side, id="stage")
        yield from (self._terms, self._invitation, self.question, self.buttons)

    def on_mount(self) -> None:
        # While friends are still to come, one Enter too many must not start without them.
        session = self.session
        if not (self._has_room and session.invitation):
            self.buttons.point_at("begin")
        if session.table.game == 0 and (session.invitation or session.has_others):
            key = "opened" if session.invitation else "arrived"
            self.sitting.add([TextLine(self.catalog(f"screens.lobby.{key}"), Tone.TABLE)])

    def suggestions(self) -> list[str]:
        """Only what this player may do."""
        table, invitation = self.session.table, self.session.invitation
        if Permission.ADD_BOT in table.may:
            key = "host" if invitation and not invitation.ssh else "owner"
            return self.catalog.variants(f"screens.lobby.tip.{key}")
        if (
            Permission.SIT in table.may
            and table.me is not None
            and self._content.mates_of(table.me)
        ):
            team = table.rules.team(table.me)
            for number, seat in enumerate(table.seats):
                if seat.kind is SeatKind.PERSON and number not in team:
                    return self.catalog.variants("screens.lobby.tip.partner", name=seat.name)
        return self.catalog.variants("screens.lobby.tip.guest")

    def footer_words(self) -> dict[str, str]:
        return super().footer_words() | {"story": "chat"}

    def menu_rows(self) -> list[MenuRow]:
        rows = menus.lobby_menu(self.session)
        if self.session.table.rules.teams is Teams.SINGLES:  # Its button speaks of teams.
            rows = [replace(each, id="lot") if each.id == "draw" else each for each in rows]
        if not self._has_room:
            return rows
        warning = self.catalog("screens.button.bots_fill")
        return [replace(each, value=warning) if each.id == "begin" else each for each in rows]

    def own_buttons(self) -> list[MenuItem]:
        label, detail = self.catalog.variants("screens.button.seats")
        if Permission.SWAP_SEATS not in self.session.table.may:
            detail = self.catalog("screens.button.own_seat")
        dialog = partial(MenuDialog, label, self._seat_items)
        buttons = [MenuItem("seats", label, lambda: self.app.push_screen(dialog()), detail)]
        if self.session.invitation:
            label, detail = self.catalog.variants("phones.button")
            buttons.append(MenuItem("phones", label, self._invite_phones, detail))
        return buttons

    def show_body(self) -> None:
        table = self.session.table
        title = badge(self.catalog("screens.lobby.title"))
        self.show_status(title, *self.titles(), standings=self._content.headcount())
        self._table.redraw()
        self._rules.redraw()
        self._terms.show(self._content.terms if self.story else "")
        self._side.display = self.story is not None
        self._show_invitation()
        if self._link and self._link != self._link_shown:
            self._link_shown = self._link
            self.call_later(self._invite_phones)
        self.show_buttons()
        is_complete, self._had_room = self._had_room and not self._has_room, self._has_room
        if is_complete and self.buttons.current is None and Permission.SET_RULES in table.may:
            self.buttons.point_at("begin")

    def react(self, lines: Sequence[TextLine], laid: Sequence[Played | Folded]) -> None:
        """A long answer holds the chat at its start, which must not hide who comes or talks."""
        if self.story is None:
            self.toast_talk(lines)
        elif lines:
            self._chat.read_from(None)

    def on_grid_view_clicked(self, message: GridView.Clicked) -> None:
        if isinstance(message.target, SeatNumber):
            self._open_seat(message.target.number)

    def _invite_phones(self) -> None:
        if self._link:
            from dog_tui.tui.screens.table.join_code import show_join_code

            show_join_code(self.sitting)
        else:
            self.sitting.run(cmd.SwitchWeb(True))

    def _show_invitation(self) -> None:
        catalog, invitation = self.catalog, self.invitation
        is_tall = self.app.size.height >= _LEAST_HEIGHT_FOR_ALL_DIRECTIONS
        known = directions(catalog, invitation) if invitation else ()
        lines = [text for text, vital in known if vital or is_tall]
        lines += self._content.notes()
        contents = [Content(printable(line)) for line in lines]
        content = Content("\n").join(
            each.highlight_regex(_TO_TYPE, style="bold $dog-accent") for each in contents
        )
        self._invitation.display = bool(lines)
        if content != self._invitation.content:
            self._invitation.update(content)

    def _draw_rules(self, grid: CellGrid) -> None:
        catalog, house = self.catalog, self.session.table.house
        draw_heading(grid, grid.region, catalog("menus.house_rules"))
        for y, rule in enumerate(HouseRule, 1):
            name = catalog(f"screens.house_rule.{rule}")
            spans = (
                (Span("✓ ", "preview"), Span(name))
                if rule in house
                else (Span(f"× {name}", "faint"),)
            )
            grid.write(0, y, *spans)
        draw_heading(
            grid, grid.region.translate((0, grid.height - 1)), catalog("screens.lobby.chat")
        )

    def _seat_items(self) -> list[MenuItem]:
        """Left and Right choose a seat's bot without opening its menu."""
        items = []
        for number, seat in enumerate(self.session.table.seats):
            has_mate = any(
                self.session.table.names[each] for each in self._content.mates_of(number)
            )
            team = "".join(span.text for span in self._content.team_of(number)) if has_mate else ""
            rows = menus.seat_menu(self.session, number)
            bots = [menu_item(self.sitting, row) for row in rows if row.id == "bot"]
            label, role = (
                f"{number + 1}  {', '.join(filter(None, (seat.name, team)))}",
                menus.seat_role(self.session, number),
            )
            change = bots[0].change if bots else None
            items.append(
                MenuItem(f"seat {number}", label, partial(self._open_seat, number), role, change)
            )
        lot = [
            menu_item(self.sitting, each)
            for each in menus.lobby_menu(self.session)
            if each.id == "draw"
        ]
        return [
            *items,
            *lot,
            MenuItem("back", self.catalog("screens.menu.back"), self.app.pop_screen),
        ]

    def _open_seat(self, number: int) -> None:
        heading = self.catalog("screens.lobby.seat", number=number + 1)
        self.open_menu(heading, partial(self._content.seat_rows, number))
