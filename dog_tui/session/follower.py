"""Follows a table's news and tells it, through rejoining, undoing and rematches."""

from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_net.client.events import ClientEvent, Link, LinkState, Notice, Update
from dog_net.protocol.codes import NoticeKind, Permission, Stage
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.narration.narrator import Narrator, Verbosity
from dog_tui.text.notices import news_lines, seating_of
from dog_tui.text.rulebook import in_force


class TableFollower:
    """Its state is as of the last news heard, which a client's own may be ahead of."""

    def __init__(self, table: TableState, words: Catalog) -> None:
        self.table = table
        self.words = words
        self.seating = seating_of(table)
        self.verbosity = Verbosity.NORMAL
        self.view: SeatView | None = None
        self.link = Link(LinkState.CONNECTED)
        self.finished: FinishedGame | None = None
        self._narrator: Narrator | None = None
        self._rules_told = Rules()
        self._first_heard: TableState | None = None

    @property
    def came_after_the_end(self) -> bool:
        """Whether the game on the table was already over when I arrived."""
        first, table = self._first_heard, self.table
        return first is not None and (
            first.stage is table.stage is Stage.OVER and first.game == table.game
        )

    @property
    def narrator(self) -> Narrator | None:
        """None in the lobby."""
        if narrator := self._narrator:
            narrator.words, narrator.seating = self.words, self.seating
            narrator.verbosity = self.verbosity
        return narrator

    def hear(self, news: ClientEvent) -> list[TextLine]:
        if isinstance(news, Update):
            return [*self._undoing(news), *self._house_rules(news.table), *self._follow(news)]
        if isinstance(news, Notice) and (news.what, news.seat) == (
            NoticeKind.UNDONE,
            self.table.me,
        ):
            return []
        if isinstance(news, Link):
            self.link = news
        return news_lines(self.words, self.seating, news)

    def _undoing(self, update: Update) -> list[TextLine]:
        """The table's notice comes after the position that it explains, so mine is told here.

        Only a solo game has undo, and nobody rejoins that: there, catching up means undoing.
        """
        if update.catch_up and self.view and Permission.UNDO in self.table.may:
            return [TextLine(self.words("notices.mine.undone"), Tone.TABLE, self.table.me)]
        return []

    def _house_rules(self, table: TableState) -> list[TextLine]:
        """Everyone is told what is in force, on arriving and at every change."""
        before, self._rules_told = self._rules_told, table.rules
        lines = []
        if before.seats != table.rules.seats and table.stage is Stage.LOBBY:
            lines.append(self.words("prompt.roster.size", seats=table.rules.seats))
        if before.house != table.house:
            lines.append(in_force(self.words, table.rules))
        return [TextLine(text, Tone.TABLE) for text in lines]

    def _follow(self, update: Update) -> list[TextLine]:
        view, table = update.view, update.table
        self._first_heard = self._first_heard or table
        if view is None or table.game != self.table.game:
            self._narrator = None
        self.view, self.table, self.finished = view, table, update.finished
        self.seating = seating_of(table)
        if view is None:
            return []
        self._narrator = self.narrator or Narrator(
            self.words, self.seating, view.rules, table.game, self.verbosity
        )
        if update.catch_up:
            return self._narrator.catch_up(update.events, view, update.missed)
        return self._narrator.tell(update.events, view)
