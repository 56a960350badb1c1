"""Follows a table's news and tells it, through rejoining, undoing and rematches."""

from dog_engine.events import Played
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
        view, events = update.view, update.events
        if view is None or update.table.game != self.table.game:
            self._narrator = None
        before, self.view = self.view, view
        self.table, self.cast, self.finished = update.table, cast_of(update.table), update.finished
        if view is None:
            return []
        narrator = self.narrator
        if narrator is None:
            self._narrator = narrator = Narrator(
                self.words, self.cast, view.rules, update.table.game, self.verbosity
            )
            under_way = update.catch_up and any(isinstance(event, Played) for event in events)
            return narrator.catch_up(events, view) if under_way else narrator.tell(events, view)
        if not update.catch_up:
            return narrator.tell(events, view)
        if before and view.decision < before.decision:
            narrator.rewind(view)
        return narrator.catch_up(events[len(events) - update.missed :], view)
