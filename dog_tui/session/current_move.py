"""The move that a player is making: building it, taking steps back, hints, and sending it.

It is sent only for the decision that it was made for.
"""

from dataclasses import replace
from functools import partial

from dog_engine.actions import Action
from dog_engine.view import SeatView
from dog_net.client.events import LinkState
from dog_net.protocol.codes import Permission
from dog_net.protocol.requests import Undo
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.prompt import types as cmd
from dog_tui.session import fair_play
from dog_tui.session.results import Question, QuestionKind, Result, refusal, reply, yes_or_no
from dog_tui.session.visible_state import VisibleState
from dog_tui.story.words.hint_reasons import hint_from_barry

_NOT_BEGUN_OR_DONE = (DraftStep.CARD, DraftStep.GIFT, DraftStep.FOLD, DraftStep.DONE)


class CurrentMove:
    def __init__(self) -> None:
        self.draft: Draft | None = None  # None while I may not act, or my action is on its way.
        self.decision: object = None  # Identifies the decision that `draft` answers.
        self._sent = False
        self._set_aside: Draft | None = None  # While the link is down, or catches up.

    @property
    def can_step_back(self) -> bool:
        return self.draft is not None and self.draft != Draft(self.draft.view)

    @property
    def only_action(self) -> cmd.Command | None:
        """Offers the fold or the move, if there is nothing else to do."""
        only = self.draft.only_action if self.draft else None
        return cmd.Propose(only) if only else None

    def follow(self, state: VisibleState, busy: bool) -> None:
        """Starts afresh at each new decision. `busy`: the table has yet to answer this seat."""
        view, table = state.view, state.table
        is_open = state.link.state is LinkState.CONNECTED and Permission.ACT in table.may
        self._sent = self._sent and busy
        if state.link.state is LinkState.RETRYING:
            self._set_aside = self.draft or self._set_aside
        if self._sent or not (view and view.may_act and is_open):
            self.drop()
        elif self.decision != (decision := (table.game, view.decision, view.seat, view.hand)):
            kept, self._set_aside = self._set_aside, None
            self.draft = kept if kept and kept.view == view else Draft(view)
            self.decision = decision

    def run(self, command: cmd.MoveCommand, state: VisibleState) -> Result:
        match command:
            case cmd.Choose(draft):
                return self._choose(draft, state)
            case cmd.ShowDraft(draft) if self._accepts(draft):
                self.draft = draft
            case cmd.Propose(draft) if self._accepts(draft):
                guess = state.catalog("prompt.guess", move=state.prompts.outcome(draft))
                return replace(reply(guess), asks=self._propose(draft, state))
            case cmd.Back() if not self.can_step_back:
                return refusal(state.catalog("prompt.no_back"))
            case cmd.UndoMove() if not self._is_halfway:
                return Result(then=(cmd.Send(Undo()),))
            case cmd.Back() | cmd.UndoMove():
                self.step_back()
            case cmd.Hint() | cmd.AutoMove() if self.draft:
                play = isinstance(command, cmd.AutoMove)
                return fair_play.ask_for(cmd.Help.ADVICE, state) or Result(
                    pending=partial(self._hint, self.draft.view, self.decision, play, state)
                )
            case cmd.Hint() | cmd.AutoMove():
                return fair_play.ask_for(cmd.Help.OPEN, state) or state.no_move_now(keep_line=True)
        return Result()

    def propose_for_guide(self, state: VisibleState) -> Question | None:
        """Opens the move that the guide has ready, if it has one."""
        briefing = state.guide.briefing
        if self.draft is None or briefing is None or briefing.proposal is None:
            return None
        draft = _finished(self.draft.view, briefing.proposal)
        question = self._propose(draft, state)
        # No board shows line mode which move is meant.
        return replace(question, typed_text=f"{state.prompts.outcome(draft)} {question.text}")

    def step_back(self) -> None:
        if self.draft:
            self.draft = self.draft.previous or Draft(self.draft.view)

    def restart(self) -> None:
        """After a catch-up, which may show another game. Half a move in the same one is kept."""
        self._set_aside = self.draft or self._set_aside
        self.drop()

    def drop(self) -> None:
        self.draft = self.decision = None

    @property
    def _is_halfway(self) -> bool:
        return self.can_step_back and bool(self.draft and self.draft.ask not in _NOT_BEGUN_OR_DONE)

    def _accepts(self, draft: Draft) -> bool:
        """Whether the draft was made for the present decision."""
        mine, its = self.draft.view if self.draft else None, draft.view
        return mine is not None and (mine.decision, mine.hand) == (its.decision, its.hand)

    def _choose(self, draft: Draft, state: VisibleState) -> Result:
        if not self._accepts(draft):
            return state.no_move_now()
        if draft.action is None:
            self.draft = draft
        elif objection := state.guide.objection(draft.action):
            self.draft = Draft(draft.view)
            return Result([objection])
        else:
            state.client.act(draft.action, draft.view.decision)
            self._sent = True
            self.drop()
        return Result()

    def _propose(self, draft: Draft, state: VisibleState) -> Question:
        self.draft, catalog = draft, state.catalog
        return yes_or_no(
            catalog, catalog("prompt.play_it"), cmd.Choose(draft), kind=QuestionKind.MOVE
        )

    async def _hint(
        self, view: SeatView, decision: object, play: bool, state: VisibleState
    ) -> Result:
        advice = await state.guide.advice(view)
        if self.decision is not decision:
            return Result()  # The game went on meanwhile.
        draft = _finished(view, advice.action)
        if play:
            return self._choose(draft, state)
        reason = state.guide.reason(state.catalog, state.seating, view, advice)
        text = hint_from_barry(state.catalog, view, state.prompts.outcome(draft), reason)
        return replace(reply(text), asks=self._propose(draft, state))


def _finished(view: SeatView, action: Action) -> Draft:
    """One step back from it is the start of the turn."""
    return replace(Draft.of(view, action), previous=Draft(view))
