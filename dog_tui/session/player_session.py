"""This terminal's session at one table, for the full screen and `--plain` alike.

Events from the table go in through `handle`, and the player's commands through `run`. Nothing
else changes the session: a front end reads its state and shows their results.
"""

from __future__ import annotations

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

from dog_net.client.events import ClientEvent, LinkState, Update
from dog_net.protocol.codes import Permission
from dog_net.protocol.requests import Request, Say, SetPace, Undo
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.errors import error_text, not_now
from dog_tui.prompt.moves.spec import OutOfTurn, ParseError, UnknownWord
from dog_tui.prompt.reader import Preview, preview, read
from dog_tui.prompt.verb_arguments import BadArguments
from dog_tui.session.companion_commands import CompanionCommands
from dog_tui.session.confirmations import table_question, yes_or_no
from dog_tui.session.current_move import CurrentMove
from dog_tui.session.guide import Guide
from dog_tui.session.host_change import HostChange
from dog_tui.session.last_table import LastTableOffer
from dog_tui.session.local_seats import News, SeatEvent
from dog_tui.session.move_commands import MoveCommands
from dog_tui.session.question_commands import QuestionCommands
from dog_tui.session.request_routing import senders_of
from dog_tui.session.results import (
    Question,
    QuestionKind,
    Result,
    SessionUpdate,
    refusal,
    reply,
)
from dog_tui.session.setting_changes import change_setting, next_theme, seat_hues
from dog_tui.session.table_commands import run_table_command
from dog_tui.session.turn_and_score import Bell
from dog_tui.session.visible_state import VisibleState
from dog_tui.story.narrator import Verbosity

if TYPE_CHECKING:
    from dog_tui.draft.draft import Draft
    from dog_tui.session.seat_client import SeatClient
    from dog_tui.session.table_handle import TableHandle
    from dog_tui.settings.model import SettingsStore


class PlayerSession(VisibleState):
    def __init__(
        self,
        client: SeatClient,
        store: SettingsStore,
        *,
        handle: TableHandle | None = None,
        guide: Guide | None = None,
        numbered: bool = False,
    ) -> None:
        """`numbered`: the front end lists answers with numbers, which may then be typed."""
        super().__init__(client, store, handle)
        self.guide = guide or Guide()
        self.story: list[TextLine] = []
        self.last_table = LastTableOffer(self)
        self.shown_hues: tuple[str, ...] | None = None  # If the screen departs from the theme.
        self._numbered = numbered
        self._verbosity = Verbosity.NORMAL
        self._companion_commands = CompanionCommands(self, self._seats, self._keyboard)
        self._host_change = HostChange(self)
        self._move = CurrentMove()
        self._move_commands = MoveCommands(self, self._move)
        self._question_commands = QuestionCommands(self)
        self._question: Question | None = None
        self._bell = Bell()

    # State.

    @property
    def draft(self) -> Draft | None:
        """The move in the making. None while I may not act, or my action is on its way."""
        return self._move.draft

    @property
    def question(self) -> Question | None:
        return (
            self._question
            or self.guide.question
            or self._host_change.question
            or table_question(self.catalog, self.table)
        )

    @property
    def can_go_back(self) -> bool:
        return self._question is not None or self._move.can_step_back

    @property
    def context(self) -> ParseContext:
        # A move that is only proposed has not changed the step that I was answering.
        draft = self.draft.previous if self.draft and self._proposes else self.draft
        return ParseContext(
            self.catalog,
            self.seating,
            self.table,
            self.view,
            draft,
            question_open=self.question is not None,
            numbered=self._numbered,
            hues=self.shown_hues or seat_hues(self.store.settings.theme, self.store.theme_folder),
        )

    @property
    def marks_turn(self) -> bool:
        """Whether the window's title is to say that it is my turn."""
        return self._keyboard.holder.is_due and self._wants_attention

    @property
    def _wants_attention(self) -> bool:
        return self.store.settings.bell and not (self.guide.is_aside or self.guide.ending)

    def no_move_now(self, keep_line: bool = False) -> Result:
        if ending := self.guide.ending:
            return Result([ending.no_move])
        return refusal(not_now(self.context), keep_line)

    def preview(self, text: str) -> Preview:
        seen = preview(text, self.context)
        if self.guide.ending or self.guide.read(text, self._numbered):
            return Preview(completion=seen.completion)
        return seen

    # Events.

    def events(self) -> AsyncIterator[SeatEvent | News]:
        """Give each to `handle`. They end when the table is gone for good."""
        return self._seats.events()

    def events_at_hand(self) -> list[ClientEvent]:
        """Those that need no waiting for, so that the next key of a burst finds their result."""
        return [] if self._seats.all[0].unhandled else self.guide.take_events()

    def handle(self, item: SeatEvent | News | ClientEvent) -> SessionUpdate:
        """A bare event is taken to be the first client's."""
        if isinstance(item, News):
            self.story.append(item.line)
            return SessionUpdate([item.line])
        item = item if isinstance(item, SeatEvent) else SeatEvent(self._seats.all[0], item)
        seat, event = item.seat, item.event
        game = self._seats.storyteller.table.game
        holder = self._keyboard.holder
        self._seats.set_wording(self.catalog, self._verbosity)
        told = self._seats.handle(seat, event)
        self._host_change.note(event)
        lines = self.guide.tell(event, told or [])
        self._keyboard.follow()
        self.last_table.follow()
        if self._keyboard.holder is not holder:
            self._question = None
        self._follow_decision(seat is holder and isinstance(event, Update) and event.catch_up)
        if isinstance(event, Update):
            self._move_commands.follow_proposal()
        if new_game := self._seats.storyteller.table.game != game:
            self.story = []
        self.story += lines
        private = map(TextLine, self._companion_commands.private_news())
        shown = None if told is None else self._seats.as_told(event)
        rings = self._bell.rings(item, self._keyboard.holder) and self._wants_attention
        return SessionUpdate([*lines, *private], shown, rings, new_game)

    def close(self) -> None:
        """Stops the guide's work. The table is for whoever opened it to close."""
        self.guide.close()
        self._seats.close()

    # Commands.

    def run(self, command: cmd.Command) -> Result:
        if (curtain := self.curtain) and _needs_the_hand(command):
            return refusal(curtain.text)
        question = self._question
        if not (self._proposes and _only_looks(command)):
            self.withdraw_question()
        if verb := self.guide.verb_for(command):
            return verb.run()
        match command:
            case cmd.Answer(yes):
                return self._answer(question or self.question, yes)
            case cmd.Back() | cmd.UndoMove() if question:
                return reply(self.catalog("prompt.cancelled"))
            case cmd.RunLine(text):
                return replace(self.run_line(text), keep_line=False)
            case cmd.Query():
                return self._question_commands.run(command)
            case cmd.Recap():
                return self._recap()
            case cmd.NextTheme():
                return self._change_setting(next_theme(self.store))
            case cmd.ChangeSetting():
                return self._change_setting(command)
            case cmd.SetVerbosity(verbosity):
                self._verbosity = verbosity
                return reply(self.catalog(f"prompt.verbosity.{verbosity}"))
        if isinstance(command, cmd.MoveCommand):
            return self._move_commands.run(command)
        if isinstance(command, cmd.CompanionCommand):
            result = self._companion_commands.run(command)
            self._follow_decision()
            return result
        if isinstance(command, cmd.HostChangeCommand):
            return self._host_change.run(command)
        if isinstance(command, cmd.TableCommand):
            return run_table_command(self, command)
        assert_never(command)

    def run_line(self, text: str) -> Result:
        """An empty line plays a proposed move, and does nothing else."""
        if not text.strip():
            return self.run(cmd.Answer(True)) if self._proposes else Result()
        if (curtain := self.curtain) and text.strip().casefold() == curtain.name.casefold():
            return self.run(cmd.LiftCurtain())
        try:
            command = self.guide.read(text, self._numbered) or read(text, self.context)
        except BadArguments as error:
            self.withdraw_question()
            return refusal(self.catalog(error.key, **error.values))
        except ParseError as error:
            self.withdraw_question()
            return self._explain(error, text.strip())
        return self.run(command)

    async def submit(self, text: str) -> Result:
        """`run_line` to the end, for a caller that can wait."""
        result = self.run_line(text)
        return await result.pending() if result.pending else result

    def send(self, request: Request) -> None:
        """Through the seat that may ask it. For the session's own command handlers."""
        last_mover = self._seats.last_mover if isinstance(request, Undo) else None
        preferred = last_mover or self._keyboard.holder
        for seat in senders_of(request, preferred, self._seats.all):
            seat.client.send(request)

    def ask(self, question: Question) -> None:
        """For the session's own command handlers, like `confirm`."""
        self._question = question

    def confirm(
        self, text: str, on_yes: cmd.Command, kind: QuestionKind = QuestionKind.CONFIRM
    ) -> None:
        """Opens a yes-or-no question. For the session's own command handlers."""
        self._question = yes_or_no(self.catalog, kind, text, on_yes)

    @property
    def _proposes(self) -> bool:
        return self._question is not None and self._question.kind is QuestionKind.MOVE

    def _follow_decision(self, restart: bool = False) -> None:
        view, before = self.view, self._move.decision
        linked = self.link.state is LinkState.CONNECTED
        may_act = view and view.may_act and linked and Permission.ACT in self.table.may
        if restart:
            self._move.drop()
        self._move.follow(self._keyboard.holder.busy, self.table.game, view if may_act else None)
        about_the_move = self._question and isinstance(
            self._question.on_yes, cmd.Choose | cmd.RunLine | cmd.AutoMove
        )
        if about_the_move and before is not None and self._move.decision is not before:
            self._question = None

    def withdraw_question(self) -> None:
        if self._proposes:
            self._move.step_back()
        self._question = None

    def _answer(self, question: Question | None, yes: bool) -> Result:
        if question is None and yes and self.curtain:
            return self.run(cmd.LiftCurtain())
        if question is None:
            folded = self._move_commands.fold_if_forced() if yes else None
            return folded or refusal(self.catalog("prompt.no_question"))
        command = question.on_yes if yes else question.on_no
        return self.run(command) if command else reply(self.catalog("prompt.never_mind"))

    def _explain(self, error: ParseError, line: str) -> Result:
        if (curtain := self.curtain) and isinstance(error, OutOfTurn):
            return refusal(curtain.text)
        if self.guide.ending and isinstance(error, OutOfTurn):
            return self.no_move_now()
        catalog, text = self.catalog, error_text(error, self.context)
        if isinstance(error, UnknownWord):
            if error.correction:
                word, better_line = error.correction
                self.confirm(catalog("prompt.did_you_mean", word=word), cmd.RunLine(better_line))
            else:
                text = f"{text} {catalog('prompt.try_help')}"
        return refusal(text, keep_line=isinstance(error, OutOfTurn))

    def _recap(self) -> Result:
        self._seats.set_wording(self.catalog, self._verbosity)
        lines = self._visible_follower.recap()
        return refusal(not_now(self.context)) if lines is None else Result(lines)

    def _change_setting(self, change: cmd.ChangeSetting) -> Result:
        if change.name == "name":
            return self._companion_commands.rename(str(change.value))
        result = change_setting(self.store, change)
        if change.name == "pace" and self.table.is_owner:
            self.send(SetPace(self.store.settings.pace))
        return result


def _only_looks(command: cmd.Command) -> bool:
    """One may look around, and talk, before saying yes to a proposed move."""
    if isinstance(command, cmd.Send):
        return all(isinstance(request, Say) for request in command.requests)
    return isinstance(command, cmd.Query | cmd.Recap | cmd.OpenPage)


def _needs_the_hand(command: cmd.Command) -> bool:
    if isinstance(command, cmd.Query):
        return command.kind in (cmd.QueryKind.INVENTORY, cmd.QueryKind.MOVES, cmd.QueryKind.WHY)
    return isinstance(command, cmd.MoveCommand) and not isinstance(command, cmd.UndoMove | cmd.Back)
