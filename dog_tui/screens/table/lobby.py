"""Before the deal: who sits where, by which rules, and how others can come."""

from functools import partial

from dog_engine.bots import Level
from dog_engine.variant import Teams
from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.table_state import Seat, TableState
from dog_tui.geometry.box import Box
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.screens.pages import draw_heading, draw_menu, draw_paragraphs, menu_hints
from dog_tui.screens.table.house_rules import HouseRulesPage, preset_of, set_rules
from dog_tui.screens.table.invitation import invitation_spans
from dog_tui.screens.table.menu import ask_to_remove, hosting_items
from dog_tui.screens.table.pane import TableSide
from dog_tui.screens.table.status import link_trouble
from dog_tui.widgets.footer import Hint
from dog_tui.widgets.header import draw_header
from dog_tui.widgets.menu import GAP, Item, Menu, turned
from dog_tui.widgets.palette import seat_ink
from dog_tui.widgets.sheet import Sheet, Span
from dog_tui.widgets.text import cut, width

_MENU_WIDTH, _STORY_WIDTH = 48, 26


class LobbyPane:
    def __init__(self, side: TableSide) -> None:
        self._side, self._send = side, side.session.client.send
        self.menu = Menu(self._items)
        if self._table.stage is Stage.LOBBY:
            side.reader.tell([TextLine(side.words("screens.lobby.welcome"), Tone.TABLE)])
        if any(seat.kind is SeatKind.EMPTY for seat in self._table.seats):
            # While friends are still to come, one Enter too many must not start without them.
            self.menu.point_at(f"seat {self._table.me or 0}")

    def press(self, key: str) -> None:
        self.menu.press(key)

    def hints(self) -> list[Hint]:
        return menu_hints(self._side.words, self.menu)

    def has_panel(self, screen: Box) -> bool:
        return screen.width >= _MENU_WIDTH + _STORY_WIDTH + 2

    def draw(self, sheet: Sheet) -> None:
        side = self._side
        if trouble := link_trouble(side.session):
            draw_header(sheet, sheet.box.row(0), *trouble)
        else:
            draw_heading(sheet, self._table.name)
        margin = int(sheet.box.height >= 20)
        box = Box(1, 1, sheet.box.width - 2, sheet.box.height - 3).below(margin)
        if intro := self._intro():
            room = box._replace(height=max(1, box.height - 4))
            if room.height < 3 and side.visit and (invitation := side.visit.invitation):
                intro = [(str(invitation.addresses[0]), "bold")]
            box = box.below(draw_paragraphs(sheet, room, intro).y - box.y + margin)
        if side.reader.has_panel:
            panel = Box(box.x + _MENU_WIDTH + 1, box.y, box.width - _MENU_WIDTH, box.height)
            sheet.fill(panel._replace(width=1), "│", "line")
            side.reader.shown.draw(sheet, panel, side.words("screens.more"))
            box = box._replace(width=_MENU_WIDTH)
        elif box.height > 8:
            box = box._replace(height=box.height - 1)
            for line in side.reader.story.lines[-1:]:
                sheet.write(box.row(box.height), (line.text, "faint"))
        draw_menu(sheet, box, self.menu)

    @property
    def _table(self) -> TableState:
        return self._side.session.table

    def _intro(self) -> list[Span]:
        side, table = self._side, self._table
        invitation = side.visit and side.visit.invitation
        spans = invitation_spans(side.words, invitation) if invitation else []
        if side.session.question:
            spans.insert(0, (side.session.question.yes_or_no, "bold accent"))
        owners = [seat.name for seat in table.seats if seat.owner]
        if owners and Permission.BEGIN not in table.may:
            spans.append((side.words("screens.lobby.waiting", name=owners[0]), "bold"))
        if table.spectators:
            names = ", ".join(table.spectators)
            spans.append((side.words("screens.lobby.watching", names=names), "faint"))
        return spans

    def _items(self) -> list[Item]:
        side, table, words = self._side, self._table, self._side.words
        items = []
        if Permission.BEGIN in table.may:
            begin, about = partial(self._send, requests.Begin()), words("screens.lobby.about.begin")
            items += [
                Item("begin", words("screens.lobby.begin"), begin, about=about, ink="bold"),
                GAP,
            ]
        for number, pair in enumerate(table.rules.pairs(), 1):
            items += [self._seat_item(seat, number) for seat in pair]
        size = Item(
            "players",
            words("screens.lobby.players"),
            value=str(len(table.seats)),
            turn=self._turn_size if Permission.SET_RULES in table.may else None,
        )
        house = Item(
            "house",
            words("screens.lobby.house_rules"),
            lambda: side.shell.push(HouseRulesPage(side)),
            preset_of(table.house) or words("screens.lobby.own_mix"),
            about=", ".join(sorted(table.house)) or words("screens.lobby.about.classic"),
        )
        leave = Item("leave", words("screens.menu.leave"), side.ask_to_leave)
        return [*items, GAP, size, house, *hosting_items(side), leave]

    def _seat_item(self, number: int, pair: int) -> Item:
        table, words = self._table, self._side.words
        seat = table.seats[number]
        name = cut(seat.name or "-", 12)
        person = seat.kind is SeatKind.PERSON
        may_sit = not person and Permission.SIT in table.may
        may_remove = person and number != table.me and Permission.REMOVE in table.may
        may_turn = not person and bool({Permission.ADD_BOT, Permission.SET_LEVEL} & table.may)
        partner = table.seats[table.rules.partner(number)].name or words("screens.lobby.nobody_yet")
        about = {"seat": True, "sit": may_sit, "remove": may_remove, "bot": may_turn}
        sentences = [words(f"screens.lobby.about.{k}", partner=partner) for k in about if about[k]]
        do = partial(ask_to_remove, self._side, seat.name) if may_remove else None
        return Item(
            f"seat {number}",
            f"{name}{' ' * (13 - width(name))}{words('screens.lobby.pair', number=pair)}",
            partial(self._send, requests.Sit(number)) if may_sit else do,
            self._role(number, seat),
            partial(self._turn_bot, number) if may_turn else None,
            " ".join(sentences),
            (
                f" {self._side.session.seating.letter(number) or ' '} ",
                f"bold on {seat_ink(number, len(table.seats))}",
            ),
        )

    def _role(self, number: int, seat: Seat) -> str:
        words = self._side.words
        if seat.kind is SeatKind.BOT:
            return words(f"screens.lobby.level.{seat.level}")
        roles = {
            "free": seat.kind is SeatKind.EMPTY,
            "you": number == self._table.me,
            "owner": seat.owner,
            "away": seat.away,
        }
        held = [words(f"screens.status.{role}") for role in roles if roles[role]]
        return ", ".join(held) or words("screens.status.ready")

    def _turn_bot(self, number: int, step: int) -> None:
        now = self._table.seats[number].level
        level = turned([None, *Level], now, step)
        if level is None:
            self._send(requests.RemoveBot(number))
        else:
            self._send((requests.SetLevel if now else requests.AddBot)(number, level))

    def _turn_size(self, step: int) -> None:
        table = self._table
        self._send(set_rules(turned(Teams.PAIRS.table_sizes, len(table.seats), step), table.house))
