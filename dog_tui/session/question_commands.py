"""Carries out queries, and whatever their answers lead on to."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers.answerer import Answerer
from dog_tui.prompt.answers.reply import AdviceRequest
from dog_tui.session.confirmations import yes_or_no
from dog_tui.session.results import QuestionKind, Result, reply

if TYPE_CHECKING:
    from dog_tui.session.player_session import PlayerSession


class QuestionCommands:
    def __init__(self, session: PlayerSession) -> None:
        self._session = session
        self._answerer: Answerer | None = None

    def run(self, query: cmd.Query) -> Result:
        session, narrator = self._session, self._session.narrator
        self._answerer = self._answerer or Answerer(session.context)
        memory = narrator.memory if narrator else None
        answer = self._answerer.answer(query, session.context, memory)
        if answer.is_aside or answer.offer:
            session.withdraw_question()
        if answer.then:
            result = session.run(answer.then)
            if result.pending and answer.lines:
                return Result(pending=partial(_preceded, answer.lines, result.pending))
            return replace(result, lines=[*answer.lines, *result.lines], keep_line=False)
        if answer.offer:
            session.ask(yes_or_no(session.catalog, QuestionKind.CONFIRM, *answer.offer))
        if answer.advice and session.guide.verb_for(cmd.Hint()):
            return session.run(cmd.Hint())  # A guide that deals out its hints gives no others.
        pending = partial(self._with_advice, answer.advice) if answer.advice else None
        return Result(answer.lines, pending=pending)

    async def _with_advice(self, request: AdviceRequest) -> Result:
        advice, view = await self._session.guide.advice(request.view), self._session.view
        # Meanwhile the keyboard may have gone to someone who must not see this hand.
        if view is None or (view.seat, view.hand) != (request.view.seat, request.view.hand):
            return Result()
        return reply(request.word(advice))


async def _preceded(lines: Sequence[TextLine], pending: Callable[[], Awaitable[Result]]) -> Result:
    result = await pending()
    return replace(result, lines=[*lines, *result.lines])
