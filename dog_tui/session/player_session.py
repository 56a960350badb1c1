"""One player's session at one table, for the full screen and `--plain` alike.

Events from the table go in through `handle`, and the player's commands through `run`. Nothing
else changes the session: a front end reads its state and shows their results.
"""

from __future__ import annotations

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

from dog_net.client.events import ClientEvent, Link, LinkState, Notice, Update
from dog_net.protocol.codes import NoticeKind, Permission
from dog_net.protocol.requests import Say, SetPace
from dog_tui.commands import types as cmd
from dog_tui.commands.context import ParseContext
from dog_tui.commands.error_text import corrected, error_text, not_now
from dog_tui.commands.interpret import interpret
from dog_tui.commands.move_spec import OutOfTurn, UnknownWord
from dog_tui.commands.parse import PARSE_ERRORS, BadArguments, ParseError
from dog_tui.commands.preview import Preview, preview
from dog_tui.commands.queries import answer_query
from dog_tui.commands.vocabulary import Verb
from dog_tui.i18n.catalog import Catalog
from dog_tui.session.confirmations import table_question, yes_or_no
from dog_tui.session.current_move import CurrentMove
from dog_tui.session.follower import TableFollower
from dog_tui.session.leaving import leaving_question
from dog_tui.session.move_commands import MoveCommands
from dog_tui.session.results import (
    Exit,
    NextChapter,
    Open,
    Question,
    QuestionKind,
    Result,
    SessionUpdate,
    refusal,
    reply,
)
from dog_tui.session.setting_changes import change_setting, next_theme
from dog_tui.session.table_commands import run_table_command
from dog_tui.session.turn_and_score import TeamScore, Turn, score_of, turn_of
from dog_tui.text.move_prompts import MovePrompts

if TYPE_CHECKING:
    from dog_engine.view import SeatView
    from dog_net.client import Client
    from dog_net.protocol.table_state import TableState
    from dog_net.storage.finished_games import FinishedGame
    from dog_tui.i18n.seating import Seating
    from dog_tui.i18n.text_line import TextLine
    from dog_tui.launch.api import Invitation, TableHandle
    from dog_tui.move_draft.draft import Draft
    from dog_tui.narration.narrator import Narrator
    from dog_tui.settings.model import SettingsStore
    from dog_tui.tutorial import Coach


class PlayerSession:
    def __init__(
        self,
        client: Client,
        store: SettingsStore,
        *,
        handle: TableHandle | None = None,
        coach: Coach | None = None,
        numbered: bool = False,
    ) -> None:
        """`numbered`: the front end lists answers with numbers, which may then be typed."""
        self.client, self.store, self.table_handle, self.coach = client, store, handle, coach
        self.story: list[TextLine] = []
        self._numbered = numbered
        self._follower = TableFollower(client.table, self.catalog)
        self._move = CurrentMove()
        self._move_commands = MoveCommands(self, self._move)
        self._question: Question | None = None
        self._rung_for: tuple[int, int] | None = None

    # State.

    @property
    def catalog(self) -> Catalog:
        return self.store.settings.catalog

    @property
    def table(self) -> TableState:
        return self._follower.table

    @property
    def view(self) -> SeatView | None:
        """None in the lobby."""
        return self._follower.view

    @property
    def seating(self) -> Seating:
        return self._follower.seating

    @property
    def link(self) -> Link:
        return self._follower.link

    @property
    def finished(self) -> FinishedGame | None:
        return self._follower.finished

    @property
    def narrator(self) -> Narrator | None:
        return self._follower.narrator

    @property
    def came_after_the_end(self) -> bool:
        return self._follower.came_after_the_end

    @property
    def invitation(self) -> Invitation | None:
        return self.table_handle.invitation if self.table_handle else None

    @property
    def draft(self) -> Draft | None:
        """The move in the making. None while I may not act, or my action is on its way."""
        return self._move.draft

    @property
    def question(self) -> Question | None:
        return self._question or table_question(self.catalog, self.table)

    @property
    def can_go_back(self) -> bool:
        return self._question is not None or self._move.can_step_back

    @property
    def busy(self) -> bool:
        """Whether the table has yet to answer a request."""
        return self.client.in_flight

    @property
    def my_turn(self) -> bool:
        view, bot_plays = self.view, Permission.TAKE_BACK in self.table.may
        return view is not None and view.seat in view.waiting_for and not bot_plays

    @property
    def marks_turn(self) -> bool:
        """Whether the window's title is to say that it is my turn."""
        return self.my_turn and self.store.settings.bell

    @property
    def turn(self) -> Turn:
        return turn_of(self.view)

    @property
    def score(self) -> tuple[TeamScore, ...]:
        return score_of(self.table)

    @property
    def prompts(self) -> MovePrompts:
        return MovePrompts(self.catalog, self.seating)

    @property
    def context(self) -> ParseContext:
        # A move that is only proposed has not changed the step that I was answering.
        draft = self.draft.previous if self.draft and self._proposes else self.draft
        asking = self.question is not None
        return ParseContext(
            self.catalog, self.seating, self.table, self.view, draft, asking, self._numbered
        )

    def preview(self, text: str) -> Preview:
        return preview(text, self.context)

    # Events.

    def events(self) -> AsyncIterator[ClientEvent]:
        """Give each to `handle`. They end when the table is gone for good."""
        return aiter(self.client)

    def handle(self, event: ClientEvent) -> SessionUpdate:
        game, first = self.table.game, self.view is None
        self._follower.catalog = self.catalog
        lines = self._follower.handle(event)
        if isinstance(event, Update) and self.coach and event.view:
            self.coach.words = self.catalog
            # How a lesson's position came about is not worth telling.
            lines = [*([] if first else lines), *self.coach.observe(event.view)]
        self._follow_decision(restart=isinstance(event, Update) and event.catch_up)
        if new_game := self.table.game != game:
            self.story = []
        self.story += lines
        return SessionUpdate(lines, event, self._rings(event), new_game)

    def close(self) -> None:
        """Stops work on hints. The table is for whoever opened it to close."""
        self._move_commands.close()

    # Commands.

    def run(self, command: cmd.Command) -> Result:
        question = self._question
        if not (self._proposes and _only_looks(command)):
            self._withdraw_question()
        match command:
            case cmd.Answer(yes):
                return self._answer(question or self.question, yes)
            case cmd.Back() | cmd.Undo() if question:
                return reply(self.catalog("prompt.cancelled"))
            case cmd.RunLine(text):
                return replace(self.run_line(text), keep_line=False)
            case cmd.Query():
                return Result(answer_query(command, self.context))
            case cmd.Recap():
                return self._recap()
            case cmd.OpenPage(page):
                return self._open(page)
            case cmd.Leave():
                return self._leave(command)
            case cmd.SkipChapter():
                no_next = refusal(self.catalog("prompt.no_next"))
                return Result(effect=NextChapter()) if self.coach else no_next
            case cmd.NextTheme():
                return self._change_setting(next_theme(self.store))
            case cmd.ChangeSetting():
                return self._change_setting(command)
            case cmd.SetVerbosity(verbosity):
                self._follower.verbosity = verbosity
                return reply(self.catalog(f"prompt.verbosity.{verbosity}"))
        if isinstance(command, cmd.MoveCommand):
            return self._move_commands.run(command)
        if isinstance(command, cmd.TableCommand):
            return run_table_command(self, command)
        assert_never(command)

    def run_line(self, text: str) -> Result:
        """An empty line plays a proposed move, and does nothing else."""
        if not text.strip():
            return self.run(cmd.Answer(True)) if self._proposes else Result()
        try:
            command = interpret(text, self.context)
        except BadArguments as error:
            self._withdraw_question()
            return refusal(self.catalog(error.key, **error.values))
        except PARSE_ERRORS as error:
            self._withdraw_question()
            return self._explain(error, text.strip())
        return self.run(command)

    async def submit(self, text: str) -> Result:
        """`run_line` to the end, for a caller that can wait."""
        result = self.run_line(text)
        return await result.pending() if result.pending else result

    def confirm(
        self, text: str, on_yes: cmd.Command, kind: QuestionKind = QuestionKind.CONFIRM
    ) -> None:
        """Opens a yes-or-no question. For the session's own command handlers."""
        self._question = yes_or_no(self.catalog, kind, text, on_yes)

    @property
    def _proposes(self) -> bool:
        return self._question is not None and self._question.kind is QuestionKind.MOVE

    def _follow_decision(self, restart: bool) -> None:
        view, before = self.view, self._move.decision
        linked = self.link.state is LinkState.CONNECTED
        may_act = view and view.may_act and linked and Permission.ACT in self.table.may
        if restart:
            self._move.drop()
        self._move.follow(self.client, self.table.game, view if may_act else None)
        about_the_move = self._question and isinstance(
            self._question.on_yes, cmd.Choose | cmd.RunLine
        )
        if about_the_move and before is not None and self._move.decision is not before:
            self._question = None

    def _rings(self, event: ClientEvent) -> bool:
        """Once for each of my decisions, and when I am nudged."""
        nudge = isinstance(event, Notice) and event.what is NoticeKind.NUDGED
        rings = isinstance(event, Notice) and nudge and event.seat == self.table.me
        if self.view and self.my_turn and self._rung_for != (self.table.game, self.view.decision):
            self._rung_for, rings = (self.table.game, self.view.decision), True
        return rings and self.store.settings.bell

    def _withdraw_question(self) -> None:
        if self._proposes:
            self._move.step_back()
        self._question = None

    def _answer(self, question: Question | None, yes: bool) -> Result:
        if question is None:
            folded = self._move_commands.fold_if_forced() if yes else None
            return folded or refusal(self.catalog("prompt.no_question"))
        command = question.on_yes if yes else question.on_no
        return self.run(command) if command else reply(self.catalog("prompt.never_mind"))

    def _explain(self, error: ParseError, line: str) -> Result:
        catalog, text = self.catalog, error_text(error, self.context)
        if isinstance(error, UnknownWord):
            if correction := corrected(line, error.word, self.context):
                word, better_line = correction
                self.confirm(catalog("prompt.did_you_mean", word=word), cmd.RunLine(better_line))
            else:
                text = f"{text} {catalog('prompt.try_help')}"
        return refusal(text, keep_line=isinstance(error, OutOfTurn))

    def _recap(self) -> Result:
        self._follower.catalog = self.catalog
        lines = self._follower.recap()
        return refusal(not_now(self.context)) if lines is None else Result(lines)

    def _open(self, page: cmd.Page) -> Result:
        after_the_game = (cmd.Page.REVIEW, cmd.Page.REPLAY, cmd.Page.STATISTICS)
        if page in after_the_game and self.finished is None:
            return refusal(self.catalog("prompt.after_the_game"))
        if page is cmd.Page.REVIEW and self.table.me is None:
            return refusal(self.catalog("session.nothing_to_review"))
        if page is cmd.Page.INVITATION and self.invitation is None:
            return refusal(self.catalog("session.no_invitation"))
        return Result(effect=Open(page))

    def _leave(self, command: cmd.Leave) -> Result:
        handle = self.table_handle
        if command.abandon and not (handle and handle.ends_table):
            return refusal(self.catalog("session.leave.not_mine"))
        if not command.confirmed and self.link.state is not LinkState.CLOSED:
            self._question = leaving_question(self.catalog, self.table, handle, command.abandon)
        return Result() if self._question else Result(effect=Exit(command.abandon))

    def _change_setting(self, change: cmd.ChangeSetting) -> Result:
        result = change_setting(self.store, change)
        if change.name == "pace" and Permission.SET_PACE in self.table.may:
            self.client.send(SetPace(self.store.settings.pace))
        return result


def _only_looks(command: cmd.Command) -> bool:
    """One may look around, and talk, before saying yes to a proposed move."""
    if isinstance(command, cmd.Send):
        return all(isinstance(request, Say) for request in command.requests)
    if isinstance(command, cmd.Query):
        return command.verb is not Verb.JEST
    return isinstance(command, cmd.Recap | cmd.OpenPage)
