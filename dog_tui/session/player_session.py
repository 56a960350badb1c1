"""This terminal's session at one table, for the full screen and `--plain` alike.

Events from the table go in through `handle`, and the player's commands through `run`. Nothing
else changes the session: a front end reads its state and shows their results.

Each part keeps its own state and knows nothing of the session. It is given the `VisibleState` to
read, and says in its `Result` what is to be asked or done next.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import assert_never

from dog_net.client.events import ClientEvent, Update
from dog_net.protocol.requests import React, Say, SetPace
from dog_tui.draft.draft import Draft
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import topics
from dog_tui.prompt.answers.answerer import Answerer, needs_examples
from dog_tui.prompt.answers.question import AdviceRequest
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.errors import error_text
from dog_tui.prompt.moves.spec import OutOfTurn, ParseError, UnknownWord
from dog_tui.prompt.reader import Preview, preview, read
from dog_tui.prompt.verb_arguments import BadArguments
from dog_tui.session import fair_play
from dog_tui.session.companions import Companions
from dog_tui.session.current_move import CurrentMove
from dog_tui.session.guide import Guide
from dog_tui.session.host_change import HostChange
from dog_tui.session.last_table import LastTableOffer
from dog_tui.session.local_seats import News, SeatClient, SeatEvent
from dog_tui.session.open_question import OpenQuestion, questions_from_others
from dog_tui.session.results import (
    Question,
    QuestionKind,
    Result,
    SessionUpdate,
    refusal,
    reply,
    yes_or_no,
)
from dog_tui.session.setting_changes import change_setting, next_theme, seat_hues
from dog_tui.session.table_commands import run_table_command
from dog_tui.session.table_handle import TableHandle
from dog_tui.session.visible_state import VisibleState
from dog_tui.settings.model import SettingsStore
from dog_tui.story.past import Past

_ABOUT_THE_HAND = (cmd.QueryKind.INVENTORY, cmd.QueryKind.MOVES, cmd.QueryKind.WHY)


class PlayerSession(VisibleState):
    def __init__(
        self,
        client: SeatClient,
        store: SettingsStore,
        *,
        handle: TableHandle | None = None,
        guide: Guide | None = None,
        past: Past | None = None,
    ) -> None:
        super().__init__(client, store, handle, guide or Guide())
        self.shown_hues: tuple[str, ...] | None = None  # If the screen departs from the theme.
        self._numbered = False
        self._past = self._seats.storyteller.past = past or Past()
        self._seats.storyteller.is_whole_game = self.guide.is_whole_game
        self._move = CurrentMove()
        self._open = OpenQuestion()
        self._answerer: Answerer | None = None
        self._companions = Companions(self._seats, self._keyboard)
        self._host_change = HostChange()
        self._last_table = LastTableOffer()

    def play_line_by_line(self) -> None:
        """Before the first event. Answers are then listed with numbers, which may be typed."""
        self._numbered = self.guide.plain = True

    # State.

    @property
    def draft(self) -> Draft | None:
        """The move in the making. None while I may not act, or my action is on its way."""
        return self._move.draft

    @property
    def question(self) -> Question | None:
        """The one that `yes` would answer."""
        return self._open.among(self._standing_questions())

    @property
    def remark(self) -> str | None:
        """What I typed at the prompt, while one more Enter would say it to the table."""
        match self._open.mine:
            case Question(QuestionKind.REMARK, on_yes=cmd.Send([Say(text)])):
                return text
        return None

    @property
    def can_go_back(self) -> bool:
        return self._open.mine is not None or self._move.can_step_back

    @property
    def last_table_offer(self) -> str | None:
        return self._last_table.offer(self)

    @property
    def context(self) -> ParseContext:
        # A move that is only proposed has not changed the step that I was answering.
        draft = self.draft.previous if self.draft and self._open.proposes else self.draft
        return ParseContext(
            self.catalog,
            self.seating,
            self.table,
            self.view,
            draft,
            question_open=self.question is not None,
            numbered=self._numbered,
            hues=self.shown_hues or seat_hues(self.store.settings.theme, self.store.theme_folder),
            hindrance=self.hindrance,
        )

    def preview(self, text: str) -> Preview:
        seen = preview(text, self.context)
        if len(text) > 2 and not seen.draft:
            topics.prepare()  # This may become a question.
        if self.guide.ending or self.guide.read(text):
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
        seats, keyboard = self._seats, self._keyboard
        if isinstance(item, News):
            self._follow_questions()
            seats.story.append(item.line)
            return SessionUpdate([item.line])
        item = item if isinstance(item, SeatEvent) else SeatEvent(seats.all[0], item)
        event, game, holder = item.event, seats.storyteller.table.game, keyboard.holder
        seats.set_wording(self.catalog, self.store.settings.story)
        told = seats.handle(item.seat, event)
        lines = self.guide.tell(event, told or [])
        lines = [*lines, *self._host_change.note(event, self)]
        keyboard.follow()
        for request in self._last_table.follow(self):
            seats.send(request, keyboard.holder)
        if keyboard.holder is not holder:
            self._open.mine = None
        self._follow_decision(item.seat is holder and isinstance(event, Update) and event.catch_up)
        self._follow_questions()
        if isinstance(event, Update) and (proposal := self._move.propose_for_guide(self)):
            self._open.mine = proposal
        if new_game := seats.storyteller.table.game != game:
            seats.story = []
        seats.story += lines
        return SessionUpdate(
            [*lines, *map(TextLine, keyboard.take_private_news(self.catalog))],
            event=None if told is None else seats.as_told(event),
            bell=keyboard.calls_for_attention(item) and self._wants_attention,
            new_game=new_game,
            bubbles=seats.storyteller.bubbles if item.seat is seats.source else (),
        )

    def close(self) -> None:
        """Stops the guide's work. The table is for whoever opened it to close."""
        self._past.keep()
        self.guide.close()
        self._seats.close()

    # Commands.

    def run(self, command: cmd.Command) -> Result:
        if (curtain := self.curtain) and _needs_the_hand(command):
            return refusal(curtain.text)
        question, was_mine = self.question, self._open.mine is not None
        if not (self._open.proposes and _only_looks(command)):
            self._withdraw_question()
        if verb := self.guide.verb_for(command):
            return self._settle(verb.run())
        if isinstance(command, cmd.Back | cmd.UndoMove) and was_mine:
            return reply(self.catalog("prompt.cancelled"))
        return self._settle(self._carry_out(command, question))

    def run_line(self, text: str) -> Result:
        """An empty line plays a proposed move or sends a remark, and does nothing else."""
        if not text.strip():
            return self.run(cmd.Answer(True)) if self._open.proposes or self.remark else Result()
        if (curtain := self.curtain) and text.strip().casefold() == curtain.name.casefold():
            return self.run(cmd.LiftCurtain())
        try:
            command = self.guide.read(text) or read(text, self.context)
        except (BadArguments, ParseError) as error:
            self._withdraw_question()
            return self._settle(self._explain(error))
        return self.run(command)

    async def get_ready_for(self, text: str) -> None:
        """Awaits what `run_line` would block on: the examples, if this is the first question."""
        with suppress(BadArguments, ParseError):
            command = self.guide.read(text) or read(text, self.context)
            if isinstance(command, cmd.Query) and needs_examples(command):
                await topics.until_prepared()

    async def submit(self, text: str) -> Result:
        """`run_line` to the end, for a caller that can wait."""
        await self.get_ready_for(text)
        result = self.run_line(text)
        return await result.pending() if result.pending else result

    def _carry_out(self, command: cmd.Command, question: Question | None) -> Result:
        match command:
            case cmd.Answer(yes):
                return self._answer(question, yes)
            case cmd.Send(requests):
                for request in requests:
                    self._seats.send(request, self._keyboard.holder)
                return Result()
            case cmd.RunLine(text):
                return replace(self.run_line(text), keep_line=False)
            case cmd.Query():
                return self._query(command)
            case cmd.Recap():
                self._seats.set_wording(self.catalog, self.store.settings.story)
                lines = self._visible_follower.recap()
                return self.no_move_now() if lines is None else Result(lines)
            case cmd.RepeatTable():
                return self._last_table.repeat(self)
            case cmd.NextTheme():
                return change_setting(self.store, next_theme(self.store))
            case cmd.ChangeSetting("name", name):
                return self._companions.rename(str(name), self)
            case cmd.ChangeSetting(name):
                result = change_setting(self.store, command)
                if name == "pace" and self.table.is_owner:
                    return replace(result, then=(cmd.Send(SetPace(self.store.settings.pace)),))
                return result
        if isinstance(command, cmd.MoveCommand):
            return self._move.run(command, self)
        if isinstance(command, cmd.CompanionCommand):
            result = self._companions.run(command, self)
            self._follow_decision()
            return result
        if isinstance(command, cmd.HostChangeCommand):
            return self._host_change.run(command, self)
        if isinstance(command, cmd.TableCommand):
            return run_table_command(command, self)
        assert_never(command)

    def _settle(self, result: Result) -> Result:
        """Does what a part has asked for, which leaves only what a front end is to show."""
        settled = replace(result, asks=None, then=())
        if result.pending:
            settled = replace(settled, pending=partial(self._settle_later, result.pending))
        for command in result.then:
            settled = _followed_by(settled, self.run(command))
        if result.asks:
            self._open.mine = result.asks
        return settled

    async def _settle_later(self, pending: Callable[[], Awaitable[Result]]) -> Result:
        return self._settle(await pending())

    def _explain(self, error: BadArguments | ParseError) -> Result:
        catalog = self.catalog
        if isinstance(error, BadArguments):
            return refusal(catalog(error.key, **error.values))
        if isinstance(error, OutOfTurn):
            return self.no_move_now(keep_line=True)
        text = error_text(error, self.context)
        if not isinstance(error, UnknownWord):
            return refusal(text)
        if error.correction is None:
            return refusal(f"{text} {catalog('prompt.try_help')}")
        word, better_line = error.correction
        asks = yes_or_no(
            catalog, catalog("prompt.did_you_mean", word=word), cmd.RunLine(better_line)
        )
        return replace(refusal(text), asks=asks)

    # Questions that the player asks.

    def _query(self, query: cmd.Query) -> Result:
        self._answerer = self._answerer or Answerer(self.context)
        memory = self.narrator.memory if self.narrator else None
        answer = self._answerer.answer(query, self.context, memory)
        if answer.help and (refused := fair_play.ask_for(answer.help, self)):
            return refused
        if answer.is_aside or answer.offer:
            self._withdraw_question()
        if answer.advice and self.guide.verb_for(cmd.Hint()):
            return Result(then=(cmd.Hint(),))  # A guide that deals out its hints gives no others.
        return Result(
            answer.lines,
            pending=partial(self._with_advice, answer.advice) if answer.advice else None,
            asks=yes_or_no(self.catalog, *answer.offer) if answer.offer else None,
            then=(answer.then,) if answer.then else (),
        )

    async def _with_advice(self, request: AdviceRequest) -> Result:
        advice, view = await self.guide.advice(request.view), self.view
        # Meanwhile the keyboard may have gone to someone who must not see this hand.
        if view is None or (view.seat, view.hand) != (request.view.seat, request.view.hand):
            return Result()
        return reply(request.word(advice))

    # Questions that the player is asked.

    def _standing_questions(self) -> list[Question]:
        asked = [
            *questions_from_others(self),
            self._host_change.question(self),
            self.guide.question,
        ]
        return [question for question in asked if question]

    def _follow_questions(self) -> None:
        if self._open.note_arrivals(self._standing_questions()):
            self._withdraw_question()

    def _follow_decision(self, restart: bool = False) -> None:
        before = self._move.decision
        if restart:
            self._move.restart()
        self._move.follow(self, self._keyboard.holder.busy)
        if before is not None and self._move.decision is not before:
            self._open.forget_the_move()

    def _withdraw_question(self) -> None:
        if self._open.proposes:
            self._move.step_back()
        self._open.mine = None

    def _answer(self, question: Question | None, yes: bool) -> Result:
        if question is None:
            meant = cmd.LiftCurtain() if self.curtain else self._move.only_action
            return self.run(meant) if yes and meant else refusal(self.catalog("prompt.no_question"))
        command = question.on_yes if yes else question.on_no
        return self.run(command) if command else reply(self.catalog("prompt.never_mind"))


def _followed_by(first: Result, second: Result) -> Result:
    """A slow part holds the other back, so that the two are read as one answer."""
    if first.pending or (second.pending and first.lines):
        return Result(pending=partial(_one_after_the_other, first, second))
    return Result(
        [*first.lines, *second.lines], second.effect or first.effect, pending=second.pending
    )


async def _one_after_the_other(first: Result, second: Result) -> Result:
    return _followed_by(await _finished(first), await _finished(second))


async def _finished(result: Result) -> Result:
    if result.pending is None:
        return result
    return _followed_by(replace(result, pending=None), await result.pending())


def _only_looks(command: cmd.Command) -> bool:
    """One may look around, and talk, before saying yes to a proposed move."""
    if isinstance(command, cmd.Send):
        return all(isinstance(request, Say | React) for request in command.requests)
    return isinstance(command, cmd.Query | cmd.Recap | cmd.OpenPage)


def _needs_the_hand(command: cmd.Command) -> bool:
    if isinstance(command, cmd.Query):
        return command.kind in _ABOUT_THE_HAND
    return isinstance(command, cmd.MoveCommand) and not isinstance(command, cmd.UndoMove | cmd.Back)
