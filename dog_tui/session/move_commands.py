"""Carries out the commands that build, play or take back my move, and asks for hints."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from dog_engine.actions import Action
from dog_engine.view import SeatView
from dog_net.protocol import requests
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.prompt import types as cmd
from dog_tui.session.confirmations import yes_or_no
from dog_tui.session.current_move import CurrentMove
from dog_tui.session.results import QuestionKind, Result, refusal, reply
from dog_tui.story.words.hint_reasons import hint_from_barry

if TYPE_CHECKING:
    from dog_tui.session.player_session import PlayerSession

_NOT_BEGUN_OR_DONE = (DraftStep.CARD, DraftStep.GIFT, DraftStep.FOLD, DraftStep.DONE)


class MoveCommands:
    def __init__(self, session: PlayerSession, move: CurrentMove) -> None:
        self._session, self._move = session, move

    def run(self, command: cmd.MoveCommand) -> Result:
        move = self._move
        match command:
            case cmd.Choose(draft):
                return self._choose(draft)
            case cmd.ShowDraft(draft) if move.accepts(draft):
                move.draft = draft
            case cmd.Propose(draft) if move.accepts(draft):
                guess = self._session.prompts.outcome(draft)
                return self._propose(draft, self._session.catalog("prompt.guess", move=guess))
            case cmd.Back() if not move.can_step_back:
                return refusal(self._session.catalog("prompt.no_back"))
            case cmd.UndoMove() if not self._is_halfway:
                return self._session.run(cmd.Send(requests.Undo()))
            case cmd.Back() | cmd.UndoMove():
                move.step_back()
            case cmd.Hint() | cmd.AutoMove():
                return self._hint(play=isinstance(command, cmd.AutoMove))
        return Result()

    def follow_proposal(self) -> None:
        """Opens the move that the guide has ready, if it has one."""
        session, draft = self._session, self._move.draft
        if draft and (briefing := session.guide.briefing) and briefing.proposal is not None:
            move = replace(Draft.of(draft.view, briefing.proposal), previous=Draft(draft.view))
            self._move.draft = move
            question = yes_or_no(
                session.catalog,
                QuestionKind.MOVE,
                session.catalog("prompt.play_it"),
                cmd.Choose(move),
            )
            # No board shows line mode which move is meant.
            session.ask(
                replace(question, typed_text=f"{session.prompts.outcome(move)} {question.text}")
            )

    def fold_if_forced(self) -> Result | None:
        draft = self._move.draft
        if draft and draft.ask is DraftStep.FOLD and len(draft.choices) == 1:
            return self._choose(draft.choices[0].draft)
        return None

    @property
    def _is_halfway(self) -> bool:
        draft = self._move.draft
        return self._move.can_step_back and bool(draft and draft.ask not in _NOT_BEGUN_OR_DONE)

    def _choose(self, draft: Draft) -> Result:
        session, move = self._session, self._move
        if not move.accepts(draft):
            return session.no_move_now()
        move.draft = draft
        if draft.action is None:
            return Result()
        if objection := session.guide.objection(draft.action):
            move.draft = Draft(draft.view)
            return Result([objection])
        move.send(session.client)
        return Result()

    def _propose(self, draft: Draft, text: str) -> Result:
        session = self._session
        self._move.draft = draft
        session.confirm(session.catalog("prompt.play_it"), cmd.Choose(draft), QuestionKind.MOVE)
        return reply(text)

    def _hint(self, play: bool) -> Result:
        session, draft = self._session, self._move.draft
        if draft is None:
            return session.no_move_now(keep_line=True)
        return Result(pending=partial(self._compute_hint, draft.view, self._move.decision, play))

    async def _compute_hint(self, view: SeatView, decision: object, play: bool) -> Result:
        session = self._session
        advice = await session.guide.advice(view)
        if self._move.decision is not decision:
            return Result()  # The game went on meanwhile.
        reason = session.guide.reason(session.catalog, session.seating, view, advice)
        return self._use_hint(view, advice.action, reason, play)

    def _use_hint(self, view: SeatView, action: Action, reason: str, play: bool) -> Result:
        draft = replace(Draft.of(view, action), previous=Draft(view))
        if play:
            return self._choose(draft)
        move = self._session.prompts.outcome(draft)
        return self._propose(draft, hint_from_barry(self._session.catalog, view, move, reason))
