"""Follows a table's news and tells it, through rejoining, undoing and rematches."""

from dog_engine.view import SeatView
from dog_net.archive import FinishedGame
from dog_net.news import Link, LinkState, News, Update
from dog_net.state import TableState
from dog_tui.story.lines import Line
from dog_tui.story.narrator import Narrator, Verbosity
from dog_tui.story.news import cast_of, news_lines
from dog_tui.story.words import Words


class Onlooker:
    """Its state is as of the last news heard, which a client's own may be ahead of."""

    def __init__(self, table: TableState, words: Words) -> None:
        self.table = table
        self.words = words
        self.cast = cast_of(table)
        self.verbosity = Verbosity.NORMAL
        self.view: SeatView | None = None
        self.link = Link(LinkState.CONNECTED)
        self.finished: FinishedGame | None = None
        self._narrator: Narrator | None = None

    @property
    def narrator(self) -> Narrator | None:
        """None in the lobby."""
        if narrator := self._narrator:
            narrator.words, narrator.cast = self.words, self.cast
            narrator.verbosity = self.verbosity
        return narrator

    def hear(self, news: News) -> list[Line]:
        if isinstance(news, Update):
            return self._follow(news)
        if isinstance(news, Link):
            self.link = news
        return news_lines(self.words, self.cast, news)

    def _follow(self, update: Update) -> list[Line]:
        view, table = update.view, update.table
        if view is None or table.game != self.table.game:
            self._narrator = None
        self.view, self.table, self.finished = view, table, update.finished
        self.cast = cast_of(table)
        if view is None:
            return []
        self._narrator = self.narrator or Narrator(
            self.words, self.cast, view.rules, table.game, self.verbosity
        )
        if update.catch_up:
            return self._narrator.catch_up(update.events, view, update.missed)
        return self._narrator.tell(update.events, view)
