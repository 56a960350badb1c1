"""After the game: the race, everyone's luck and deeds, the score, and what to do next."""

from collections.abc import Callable
from functools import partial

from dog_net.client.events import LinkState
from dog_net.protocol.codes import Permission
from dog_net.protocol.requests import Rematch
from dog_net.storage.finished_games import FinishedGame
from dog_tui.commands.types import Page
from dog_tui.geometry.box import Box
from dog_tui.history.statistics import Statistics, game_statistics
from dog_tui.screens.pages import menu_hints
from dog_tui.screens.table.pane import TableSide
from dog_tui.screens.table.status import headline
from dog_tui.session.results import Open, Result
from dog_tui.widgets.chart import Series, draw_chart
from dog_tui.widgets.footer import Hint
from dog_tui.widgets.header import draw_header
from dog_tui.widgets.menu import Item, Menu
from dog_tui.widgets.palette import seat_ink
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.text import cut, width

_MENU_WIDTH = 26
_COLUMNS = ("wins", "catches", "caught", "folds", "starts")


class ResultPane:
    def __init__(self, side: TableSide) -> None:
        self._side, self._session = side, side.session
        self.menu = Menu(self._items, armed=False)
        self._counted: tuple[FinishedGame, Statistics] | None = None

    def press(self, key: str) -> None:
        if key == "backspace":
            self._show_board()
        else:
            self.menu.press(key)

    def hints(self) -> list[Hint]:
        return menu_hints(self._side.words, self.menu)

    def has_panel(self, screen: Box) -> bool:
        return False

    def draw(self, sheet: Sheet) -> None:
        side, view = self._side, self._session.view
        assert view is not None
        draw_header(sheet, sheet.box.row(0), *headline(self._session, view), [self._score()])
        whole = min(sheet.box.width - 2, 118)
        box = Box((sheet.box.width - whole) // 2, 1, whole, sheet.box.height - 3)
        statistics, items = self._statistics(), len(self._items())
        table_rows = view.rules.seats + 2
        if statistics is None or box.height < table_rows + items:
            return self.menu.draw(sheet, box)
        box = box.below(1)
        if box.width >= 40 + _MENU_WIDTH:
            chart = Box(
                box.x, box.y, box.width - _MENU_WIDTH - 2, min(16, box.height - table_rows - 3)
            )
            self.menu.draw(
                sheet, Box(chart.right + 2, box.y, _MENU_WIDTH, max(chart.height, items))
            )
            box = box.below(max(chart.height, items) + 1)
        else:
            box = box._replace(height=box.height - items)
            self.menu.draw(sheet, Box(box.x, box.bottom, box.width, items))
            chart = box._replace(height=max(0, box.height - table_rows))
            box = box.below(chart.height)
        if chart.height >= 5:
            draw_chart(sheet, chart, side.words("screens.result.chart"), self._race(statistics))
        self._draw_tallies(sheet, box, statistics)
        return side.reader.story.draw_newest(sheet, box.below(table_rows))

    def _show_board(self) -> None:
        self._side.result_is_shown = False

    def _items(self) -> list[Item]:
        side, session = self._side, self._session
        may_rematch = Permission.REMATCH in session.table.may
        may_rematch &= session.link.state is not LinkState.CLOSED
        actions: list[tuple[str, bool, Callable[[], object]]] = [
            ("rematch", may_rematch, partial(session.client.send, Rematch())),
            ("lobby", may_rematch, partial(session.client.send, Rematch(lobby=True))),
            (
                "review",
                session.seating.me is not None,
                partial(side.follow, Result(effect=Open(Page.REVIEW))),
            ),
            ("replay", True, partial(side.follow, Result(effect=Open(Page.REPLAY)))),
            ("board", True, self._show_board),
            ("leave", True, side.ask_to_leave),
        ]
        items = [
            Item(key, side.words(f"screens.result.{key}"), do)
            for key, offered, do in actions
            if offered
        ]
        owners = [seat.name for seat in session.table.seats if seat.owner]
        if owners and not may_rematch and session.link.state is LinkState.CONNECTED:
            items.append(
                Item("wait", side.words("screens.result.waiting", name=owners[0]), ink="faint")
            )
        return items

    def _statistics(self) -> Statistics | None:
        game = self._session.finished
        if game and (self._counted is None or self._counted[0].id != game.id):
            self._counted = game, game_statistics(game.record)
        return self._counted[1] if game and self._counted else None

    def _score(self) -> str:
        table = self._session.table
        pairs = sorted(table.rules.pairs(), key=lambda pair: table.me not in pair)
        wins = (max(table.seats[seat].wins for seat in pair) for pair in pairs)
        return self._side.words("screens.result.score", score=":".join(map(str, wins)))

    def _race(self, statistics: Statistics) -> list[Series]:
        seating = self._session.seating
        return [
            Series(
                "+".join(cut(seating.names[seat], 6) for seat in pair),
                seat_ink(pair[0], len(seating.names)),
                statistics.race[pair],
            )
            for pair in sorted(statistics.race, key=lambda pair: -statistics.race[pair][-1])
        ]

    def _draw_tallies(self, sheet: Sheet, box: Box, statistics: Statistics) -> None:
        table, words = self._session.table, self._side.words
        roomy = box.width >= 70
        heads = [
            words(f"screens.result.{'column' if roomy else 'short'}.{key}") for key in _COLUMNS
        ]
        sizes = [max(width(head), 2) + 1 + roomy for head in heads]
        sizes[-1] = max(sizes[-1], 15 if roomy else 4)
        names = min(22, box.width - sum(sizes))

        def write(row: int, texts: list[str], ink: str) -> None:
            padded = "".join(text.rjust(size) for text, size in zip(texts, sizes, strict=True))
            sheet.put(box.x + names, box.y + row, padded, ink)

        write(0, heads, "faint")
        for row, seat in enumerate((seat for pair in table.rules.pairs() for seat in pair), 1):
            ink, tally = seat_ink(seat, len(table.seats)), statistics.players[seat]
            name = box.row(row)._replace(width=names)
            chip = (self._session.seating.letter(seat), f"bold on {ink}")
            sheet.write(name, chip, (f" {table.seats[seat].name}", f"bold {ink}"))
            share = f"{tally.start_cards / max(1, tally.cards):.0%}"
            starts = f"{tally.start_cards}/{tally.cards} ({share})" if roomy else share
            counts = (table.seats[seat].wins, tally.catches, tally.caught, tally.folds)
            write(row, [*map(str, counts), starts], "")
