"""What there is to show of a table before the deal: its seats, its terms, and who waits."""

from dog_net.protocol.codes import Permission, SeatKind
from dog_tui.session import menus
from dog_tui.session.results import MenuRow
from dog_tui.story.words.evening import terms_line
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.lobby_table import SeatCard, draw_lobby_table
from dog_tui.tui.screens.table.sitting import Sitting


class LobbyContent:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.session = sitting, sitting.session

    @property
    def terms(self) -> str:
        return terms_line(self.session.catalog, self.session.table)

    def notes(self) -> list[str]:
        """Who is to start the game, and who has no seat."""
        catalog, table, lines = self.session.catalog, self.session.table, []
        if table.owner_name and Permission.BEGIN not in table.may:
            lines.append(catalog("screens.lobby.waiting", name=table.owner_name))
        screen = table.my_name if self.session.is_shared_table else ""  # It is nobody.
        watching = tuple(name for name in table.spectators if name not in (*table.queue, screen))
        for key, names in (("watching", watching), ("queue", table.queue)):
            if names:
                lines.append(catalog(f"screens.lobby.{key}", names=", ".join(names)))
        return lines

    def seat_rows(self, number: int) -> list[MenuRow]:
        """The table may shrink while a seat's menu is open."""
        is_there = number < len(self.session.table.seats)
        return menus.seat_menu(self.session, number) if is_there else []

    def headcount(self) -> list[list[Span]]:
        table, marks, catalog = self.session.table, self.sitting.marks, self.session.catalog
        free = [seat.kind is SeatKind.EMPTY for seat in table.seats]
        dots = [
            Span("○" if is_free else "●", marks.colour(seat, "text"))
            for seat, is_free in enumerate(free)
        ]
        teams = catalog(
            f"screens.lobby.teams.{table.rules.teams}", count=len(table.rules.all_teams())
        )
        left = (
            catalog("screens.lobby.free", count=sum(free))
            if any(free)
            else catalog("screens.lobby.full")
        )
        return [[Span(f"{teams}  ", "faint"), *dots, Span(f"  {left}", "faint")], dots]

    def draw_table(self, grid: CellGrid) -> None:
        table = self.session.table
        cards = [
            SeatCard(
                seat.kind is SeatKind.EMPTY,
                menus.seat_role(self.session, number),
                self.team_of(number),
            )
            for number, seat in enumerate(table.seats)
        ]
        draw_lobby_table(grid, self.sitting.marks, cards)

    def mates_of(self, number: int) -> list[int]:
        return [seat for seat in self.session.table.rules.team(number) if seat != number]

    def team_of(self, number: int) -> list[Span]:
        marks, catalog = self.sitting.marks, self.session.catalog
        mates = self.mates_of(number)
        named = [seat for seat in mates if marks.names[seat]]
        if not named:
            return [Span(catalog(f"screens.lobby.{'no_partner' if mates else 'alone'}"), "faint")]
        spans = [span for seat in named for span in (Span("+", "faint"), marks.name(seat))]
        return (
            [Span(f"{catalog('screens.lobby.with')} ", "faint"), *spans[1:]]
            if len(named) == 1
            else spans
        )
