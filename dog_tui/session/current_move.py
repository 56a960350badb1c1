"""The move in the making at one table, and the yes-or-no question that may be open beside it.

A move is sent only when the player chooses it, and only for the decision that was being looked at.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from dog_net.client.events import ClientEvent, LinkState, Update
from dog_net.protocol.codes import Permission, SeatKind
from dog_net.protocol.requests import Remove, Say
from dog_tui.commands.context import ParseContext
from dog_tui.commands.error_text import not_now
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.text_line import TextLine
from dog_tui.move_draft.draft import Draft
from dog_tui.session.follower import TableFollower
from dog_tui.session.results import Reply, answer, complaint
from dog_tui.text.move_prompts import MovePrompts

if TYPE_CHECKING:
    from dog_net.client import Client
    from dog_tui.tutorial import Coach


class Offer(NamedTuple):
    question: str
    # A move to play, a reply to give, a request to send, or a corrected line to read.
    yes: Draft | Reply | Remove | Say | str


class Drafting(TableFollower):
    def __init__(
        self, client: Client, words: Catalog, coach: Coach | None, lists_answers: bool
    ) -> None:
        super().__init__(client.table, words)
        self.client, self.coach = client, coach
        self.draft: Draft | None = None  # None while I may not act, or my action is on its way.
        self._lists_answers = lists_answers
        self._offer: Offer | None = None
        self._asked: object = None  # Stands for the decision that `draft` answers.
        self._sent = False

    @property
    def questions(self) -> MovePrompts:
        return MovePrompts(self.words, self.seating)

    @property
    def offer(self) -> str | None:
        """The open yes-or-no question."""
        if self._offer:
            return self._offer.question
        if not self.table.knocks:
            return None
        knock = self.table.knocks[0]
        seat = self.table.seats[knock.seat]
        namesake = seat.name.casefold() == knock.name.casefold()
        case = "bot" if seat.kind is SeatKind.BOT else "namesake" if namesake else "person"
        return self.words(f"prompt.admit.{case}", name=knock.name, other=seat.name)

    @property
    def scene(self) -> ParseContext:
        offered = bool(self._offer or self.table.knocks)
        # A move that is only on offer has not changed the question that I was answering.
        draft = self._proposal.previous if self._proposal else self.draft
        return ParseContext(
            self.words, self.seating, self.table, self.view, draft, offered, self._lists_answers
        )

    def hear(self, news: ClientEvent) -> list[TextLine]:
        first, lines = self.view is None, super().hear(news)
        if isinstance(news, Update):
            if news.catch_up:
                self._drop_draft()
            if self.coach and news.view:
                self.coach.words = self.words
                # How a lesson's position came about is only stage-setting.
                lines = [*([] if first else lines), *self.coach.observe(news.view)]
        self._sent = self._sent and self.client.in_flight
        view, linked = self.view, self.link.state is LinkState.CONNECTED
        if self._sent or not (
            view and view.may_act and linked and Permission.ACT in self.table.may
        ):
            self._drop_draft()
        elif self._asked != (asked := (self.table.game, view.decision, view.seat, view.hand)):
            self._drop_draft()
            self.draft, self._asked = Draft(view), asked
        return lines

    def show(self, draft: Draft) -> None:
        """Makes it the move in the making. Even a complete one is not sent."""
        if self._is_current(draft):
            self._offer, self.draft = None, draft

    def choose(self, draft: Draft) -> Reply:
        """Sends a complete draft. Any other becomes the move in the making."""
        if not self._is_current(draft):
            return complaint(not_now(self.scene))
        self.show(draft)
        if draft.action is None:
            return Reply()
        if self.coach and (objection := self.coach.objection(draft.action)):
            self.draft = Draft(draft.view)
            return Reply([objection])
        self.client.act(draft.action, draft.view.decision)
        self._sent = True
        self._drop_draft()
        return Reply()

    def back(self) -> bool:
        """Says no to the open question, or takes back one step. False if there is neither."""
        if self._offer:
            self._withdraw_offer()
            return True
        if self.draft is None or self.draft == Draft(self.draft.view):
            return False
        self.draft = self.draft.previous or Draft(self.draft.view)
        return True

    @property
    def _proposal(self) -> Draft | None:
        return self._offer.yes if self._offer and isinstance(self._offer.yes, Draft) else None

    def _is_current(self, draft: Draft) -> bool:
        mine, its = self.draft.view if self.draft else None, draft.view
        return mine is not None and (mine.decision, mine.hand) == (its.decision, its.hand)

    def _drop_draft(self) -> None:
        if self.draft and self._offer and isinstance(self._offer.yes, Draft | str):
            self._offer = None
        self.draft = self._asked = None

    def _withdraw_offer(self) -> None:
        if self._proposal:
            self.draft = self._proposal.previous
        self._offer = None

    def _propose(self, draft: Draft, key: str, reason: str = "") -> Reply:
        self.draft = draft
        text = self.words(key, move=self.questions.outcome(draft), reason=reason)
        self._offer = Offer(self.words("prompt.play_it"), draft)
        return answer(text.strip())
