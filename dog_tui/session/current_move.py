"""The move that a player is making. It is sent only for the decision that it was made for."""

from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft
from dog_tui.session.seat_client import SeatClient


class CurrentMove:
    def __init__(self) -> None:
        self.draft: Draft | None = None  # None while I may not act, or my action is on its way.
        self.decision: object = None  # Identifies the decision that `draft` answers.
        self._sent = False

    @property
    def can_step_back(self) -> bool:
        return self.draft is not None and self.draft != Draft(self.draft.view)

    def follow(self, busy: bool, game: int, view: SeatView | None) -> None:
        """Starts afresh at each new decision. `view` is None while I may not act.

        `busy`: the table has yet to answer a request.
        """
        self._sent = self._sent and busy
        if self._sent or view is None:
            self.drop()
        elif self.decision != (decision := (game, view.decision, view.seat, view.hand)):
            self.draft, self.decision = Draft(view), decision

    def accepts(self, draft: Draft) -> bool:
        """Whether the draft was made for the present decision."""
        mine, its = self.draft.view if self.draft else None, draft.view
        return mine is not None and (mine.decision, mine.hand) == (its.decision, its.hand)

    def step_back(self) -> None:
        if self.draft:
            self.draft = self.draft.previous or Draft(self.draft.view)

    def send(self, client: SeatClient) -> None:
        assert self.draft and self.draft.action is not None
        client.act(self.draft.action, self.draft.view.decision)
        self._sent = True
        self.drop()

    def drop(self) -> None:
        self.draft = self.decision = None
