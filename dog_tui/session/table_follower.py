"""Follows one client's events and words them, through rejoining, undoing and rematches."""

from dataclasses import replace
from typing import NamedTuple, Self

from dog_engine.record import Role
from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_net.client.events import Chat, ClientEvent, Link, LinkState, Notice, Update
from dog_net.protocol.codes import NoticeKind, Permission, Reaction, SeatKind, Stage
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.settings.model import Verbosity
from dog_tui.story.narrator import Narrator
from dog_tui.story.past import Past
from dog_tui.story.reactions import Bubble, bot_answer, bot_reaction, reaction_text
from dog_tui.story.words import evening
from dog_tui.story.words.notices import chat_line, news_lines
from dog_tui.story.words.rulebook import in_force
from dog_tui.story.words.seats import clock_line, seating_at_the_end, seating_of

# Without a game no round is dealt afresh, and an owner who waits for friends holds nobody up.
_BETWEEN_GAMES = {
    NoticeKind.MAY_TAKE_OVER: "session.take_over.between_games",
    NoticeKind.OWNER_IDLE: "session.anyone_may_start",
}


class _Terms(NamedTuple):
    rules: Rules = Rules()
    clock: int = 0
    hints: bool = True
    first_to: int = 0

    @classmethod
    def of(cls, table: TableState) -> Self:
        return cls(table.rules, table.clock, table.hints, table.first_to)


class TableFollower:
    """Its state is as of the last event handled, which a client's own may be ahead of."""

    def __init__(self, table: TableState, catalog: Catalog) -> None:
        self.table = table
        self.catalog = catalog
        self.seating = seating_of(table)
        self.verbosity = Verbosity.NORMAL
        self.past = Past()
        self.is_whole_game = True
        self.view: SeatView | None = None
        self.link = Link(LinkState.CONNECTED)
        self.finished: FinishedGame | None = None
        self.narrator: Narrator | None = None
        self._terms_told = _Terms()
        self.bubbles: list[Bubble] = []  # The reactions that the last event has brought.
        self._reconnected = self._told_undo = False
        self._first_table: TableState | None = None

    @property
    def came_after_the_end(self) -> bool:
        """Whether the game on the table was already over when I arrived."""
        first, table = self._first_table, self.table
        return first is not None and (
            first.stage is table.stage is Stage.OVER and first.game == table.game
        )

    @property
    def whose_game(self) -> str | None:
        """Says why the finished game does not count for me, although I have a seat."""
        game, me = self.finished, self.table.me
        if game is None or me is None or me in game.my_seats:
            return None
        if game.players[me].role is Role.STAND_IN:
            return self.catalog("session.counts_for.stand_in")
        return self.catalog("session.counts_for.other", name=game.names[me])

    @property
    def _reckoning(self) -> list[str]:
        """Of a finished game: how the match stands, and who was advised."""
        if self.finished is None:
            return []
        return [
            *evening.match_standing(self.catalog, self.table),
            *evening.advice_taken(self.catalog, self.table, self.finished),
        ]

    @property
    def _story_seating(self) -> Seating:
        """The story says "you win" only to someone for whom the game counts."""
        return replace(self.seating, me=None) if self.whose_game else self.seating

    def assume_rules_are_known(self) -> None:
        self._terms_told = _Terms.of(self.table)

    def recap(self) -> list[TextLine] | None:
        """None in the lobby."""
        self._update_narrator()
        return self.narrator.recap(self.view) if self.narrator and self.view else None

    def handle(self, event: ClientEvent) -> list[TextLine]:
        self.bubbles = []
        if isinstance(event, Chat) and event.reaction:
            return self._reaction_lines(event, event.reaction)
        if isinstance(event, Update):
            ends_now = event.finished is not None and event.finished is not self.finished
            begins = event.table.stage is Stage.PLAYING and (
                self.view is None or event.table.game != self.table.game
            )
            lines = [*self._undo_lines(event), *self._rule_lines(event.table), *self._follow(event)]
            if begins and (stake := evening.at_stake(self.catalog, self.table)):
                lines.append(TextLine(stake, Tone.TABLE))
            lines += (TextLine(text, Tone.TABLE) for text in (self._reckoning if ends_now else ()))
            if ends_now and (note := self.whose_game):
                lines.append(TextLine(note, Tone.ENDING))
            return lines
        if isinstance(event, Notice) and event.what is NoticeKind.UNDONE and self._told_undo:
            self._told_undo = False
            return []
        if isinstance(event, Link):
            self.link, self._reconnected = event, True
        if isinstance(event, Notice) and (key := self._wording_at_this_stage(event.what)):
            return [TextLine(self.catalog(key, name=event.name), Tone.TABLE, event.seat)]
        return news_lines(self.catalog, self.seating, event, self.table.watching_as)

    def _wording_at_this_stage(self, what: NoticeKind) -> str | None:
        table = self.table
        if table.stage is Stage.PLAYING:
            # With only spectators left, the table waits and no bot stands in.
            present = sum(seat.kind is SeatKind.PERSON and not seat.away for seat in table.seats)
            goes_on = table.me is not None or present > 1
            return "session.away_in_game" if what is NoticeKind.AWAY and goes_on else None
        return None if what is NoticeKind.OWNER_IDLE and table.knocks else _BETWEEN_GAMES.get(what)

    def _undo_lines(self, update: Update) -> list[TextLine]:
        """The table's notice comes after the position that it explains, so mine is told here."""
        table, asked = self.table, self.table.undo_request
        is_mine = asked.seat == table.me if asked else Permission.UNDO in table.may
        goes_back = update.catch_up and not self._reconnected and update.table.game == table.game
        self._told_undo |= (tells := bool(goes_back and is_mine and self.view))
        self._reconnected = False
        return (
            [TextLine(self.catalog("notices.mine.undone"), Tone.TABLE, table.me)] if tells else []
        )

    def _rule_lines(self, table: TableState) -> list[TextLine]:
        """Everyone is told what is in force, on arriving and at every change."""
        catalog, rules = self.catalog, table.rules
        told, self._terms_told = self._terms_told, _Terms.of(table)
        before = told.rules
        lines = []
        is_resized = (before.seats, before.teams) != (rules.seats, rules.teams)
        if is_resized and table.stage is Stage.LOBBY:
            lines.append(catalog(f"company.size.{rules.teams}", seats=rules.seats))
        if before.house != table.house:
            lines.append(in_force(catalog, rules))
        if told.clock != table.clock:
            lines.append(clock_line(catalog, table.clock))
        if told.hints != table.hints:
            lines.append(evening.hints_line(catalog, table.hints))
        if told.first_to != table.first_to:
            lines.append(evening.match_line(catalog, table.first_to))
        return [TextLine(text, Tone.TABLE) for text in lines]

    def _reaction_lines(self, chat: Chat, reaction: Reaction) -> list[TextLine]:
        catalog, seating = self.catalog, self.seating
        lines = news_lines(catalog, seating, chat)
        if chat.seat is not None:
            self.bubbles.append(Bubble(chat.seat, reaction_text(catalog, reaction)))
        plays = self.narrator.memory.plays if self.narrator else []
        if answer := bot_answer(catalog, seating, chat.seat, reaction, plays):
            self.bubbles.append(answer)
            lines.append(chat_line(catalog, seating.names[answer.seat], answer.text, answer.seat))
        return [line if line.seat is None else line._replace(tone=Tone.REACTION) for line in lines]

    def _follow(self, update: Update) -> list[TextLine]:
        view, table = update.view, update.table
        self._first_table = self._first_table or table
        if view is None or table.game != self.table.game:
            self.narrator = None
        self.view, self.table, self.finished = view, table, update.finished
        finished = update.finished
        self.seating = seating_at_the_end(table, finished) if finished else seating_of(table)
        if view is None:
            return []
        self.narrator = self.narrator or Narrator(
            self.catalog, self._story_seating, view.rules, table.game
        )
        self._update_narrator()
        if update.catch_up:
            return self.narrator.catch_up(update.events, view, update.missed)
        plays = self.narrator.memory.plays
        known, lines = len(plays), self.narrator.tell(update.events, view)
        reactions = (bot_reaction(self.catalog, self.seating, play) for play in plays[known:])
        self.bubbles += filter(None, reactions)
        return lines

    def _update_narrator(self) -> None:
        if narrator := self.narrator:
            narrator.catalog, narrator.seating = self.catalog, self._story_seating
            narrator.verbosity, narrator.past = self.verbosity, self.past
            narrator.is_whole_game = self.is_whole_game
