"""What the arrow keys point at during a game: a card in the hand, and one of the options.

A turn opens with neither, so a held or stray Enter has nothing to take.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dog_engine.dogs import Dog
from dog_net.client.events import LinkState
from dog_net.protocol.codes import Permission, Stage
from dog_net.protocol.requests import TakeBack
from dog_tui.commands.types import Back, Choose, Page, ShowDraft
from dog_tui.move_draft.draft import Draft, DraftStep
from dog_tui.screens.table.pane import TableSide
from dog_tui.session.results import NextChapter, Open, Result


class Option(NamedTuple):
    label: str
    take: Callable[[], object]
    draft: Draft | None = None  # Previewed on the board while the option is pointed at.
    dog: Dog | None = None


class Cursor:
    def __init__(self, side: TableSide) -> None:
        self._side, self._session = side, side.session
        self._slot: int | None = None
        self._decision: object = None
        self._options: list[Option] = []
        self._index: int | None = None
        self._asked: object = None
        self._came_from: dict[object, int] = {}  # The answer given to each earlier question.
        self._early: object = None
        self.rows = 1  # Of the list of options, as last drawn.

    @property
    def draft(self) -> Draft | None:
        """Typed words show their own move; otherwise it is the one built so far."""
        peek = self._side.prompt.peek
        return peek.draft if peek and peek.draft else self._session.draft

    @property
    def slot(self) -> int | None:
        view, draft = self._session.view, self.draft
        assert view is not None
        if self._decision != (view.decision, view.hand, view.may_act):
            self._decision, self._slot = (view.decision, view.hand, view.may_act), None
            self._came_from.clear()
        if draft and draft.card in view.hand:
            if self._slot is None or view.hand[self._slot] is not draft.card:
                return view.hand.index(draft.card)
        elif draft and draft.ask in (DraftStep.CARD, DraftStep.GIFT):
            return None
        return self._slot

    @property
    def options(self) -> list[Option]:
        self._keep_up()
        return self._options

    @property
    def index(self) -> int | None:
        self._keep_up()
        return self._index

    @property
    def pointed_at(self) -> Option | None:
        index = self.index
        return None if index is None else self._options[index]

    @property
    def enter_came_early(self) -> bool:
        """Whether Enter was just pressed with nothing chosen, which deserves a word."""
        return self.index is None and self.slot is None and self._early == self._asked

    def move_card(self, step: int) -> None:
        """The first press goes to a card that can be played; further ones visit every card."""
        view, slot, draft = self._session.view, self.slot, self._session.draft
        if view is None or not view.hand or view.winners:
            self.move_option(step)
        elif slot is not None:
            self.pick_card((slot + step) % len(view.hand))
        else:
            slots = range(len(view.hand))[::step]
            playable = (each for each in slots if draft and Draft(view, view.hand[each]).is_open)
            self.pick_card(next(playable, slots[0]))

    def pick_card(self, slot: int) -> None:
        self._side.prompt.clear()
        view, draft = self._session.view, self._session.draft
        if view is None or slot >= len(view.hand):
            return
        self._decision, self._slot = (view.decision, view.hand, view.may_act), slot
        if draft and Draft(draft.view).ask is DraftStep.FOLD:
            self._session.run(ShowDraft(Draft(draft.view)))
            self._keep_up()
            self._index = 0
        elif draft:
            self._session.run(ShowDraft(draft.with_card(view.hand[slot])))

    def move_option(self, step: int) -> None:
        if not self.options:
            if self._session.draft and not self._side.prompt.peek:
                self.move_card(step)
        elif self._index is None:
            self._index = 0 if step > 0 else len(self._options) - 1
        else:
            self._index = (self._index + step) % len(self._options)

    def move_column(self, step: int) -> None:
        if self.index is None or len(self._options) <= self.rows:
            self.move_option(step)
        else:
            self._index = max(0, min(self.index + step * self.rows, len(self._options) - 1))

    def click_option(self, index: int) -> None:
        """The first click previews, as an arrow would; the second is Enter."""
        if index == self.index:
            self.take()
        elif index < len(self._options):
            self._index = index

    def click_dog(self, dog: Dog) -> None:
        about_it = [index for index, option in enumerate(self.options) if option.dog == dog]
        if about_it:
            self._index = next((i for i in about_it if i > (self._index or 0)), about_it[0])

    def take(self) -> None:
        if (index := self.index) is not None:
            option, self._came_from[self._asked] = self._options[index], index
            self._side.prompt.clear()
            option.take()
        elif self._session.draft or self._options:
            self._early = self._asked

    def back(self) -> None:
        if not self._session.can_go_back:
            self._slot, self._asked = None, None
            return
        self._session.run(Back())
        if self.index is not None:
            self._index = self._came_from.get(self._asked, 0)

    def _keep_up(self) -> None:
        """Works the options out anew, and moves the pointer home, when the question changes."""
        session, draft = self._session, self.draft
        state = (session.table.stage, session.link.state, self._bot_has_my_seat)
        coach_done = bool(session.coach and session.coach.done)
        so_far = draft and (draft.card, draft.rank, draft.parts, draft.dog, draft.among)
        step = draft and (draft.view.decision, draft.view.gift, draft.passing, so_far)
        asked = (
            state,
            coach_done,
            session.question,
            step,
            bool(self._side.prompt.peek),
            session.catalog,
        )
        if asked != self._asked:
            self._asked = asked
            self._options, armed = self._offered(draft, coach_done)
            self._index = 0 if armed and self._options and not self._side.prompt.peek else None

    @property
    def _bot_has_my_seat(self) -> bool:
        return Permission.TAKE_BACK in self._session.table.may

    def _offered(self, draft: Draft | None, coach_done: bool) -> tuple[list[Option], bool]:
        """The options, and whether Enter takes the first without an arrow being pressed."""
        side, session = self._side, self._session

        def option(key: str, take: Callable[[], object]) -> Option:
            return Option(side.words(f"screens.game.{key}"), take)

        begun = draft is not None and bool(draft.card or draft.among or draft.passing)
        if coach_done:
            return [option("go_on", partial(side.follow, Result(effect=NextChapter())))], True
        if session.table.stage is Stage.OVER:
            return [
                option("see_result", partial(side.follow, Result(effect=Open(Page.STATISTICS))))
            ], True
        if session.link.state is LinkState.CLOSED:
            return [option("leave", side.ask_to_leave)], False
        if session.question and not begun:
            return [option(word, partial(side.enter, word)) for word in ("yes", "no")], False
        if self._bot_has_my_seat and not begun:
            return [option("take_back", partial(session.client.send, TakeBack()))], False
        if draft is None or draft.ask in (DraftStep.CARD, DraftStep.GIFT):
            return [], False
        if draft.ask is DraftStep.DONE:
            return [self._leading_to(draft, session.prompts.outcome(draft), None)], True
        answer = partial(session.prompts.answer, draft)
        return [
            self._leading_to(choice.draft, answer(choice), _dog_of(draft, choice.draft))
            for choice in draft.choices
        ], begun

    def _leading_to(self, draft: Draft, label: str, dog: Dog | None) -> Option:
        return Option(
            label, lambda: self._side.follow(self._session.run(Choose(draft))), draft, dog
        )


def _dog_of(before: Draft, after: Draft) -> Dog | None:
    """The dog that an answer is about."""
    added = after.trips[len(before.trips) :]
    if not added:
        return after.dog
    return added[-1 if before.ask is DraftStep.TARGET else 0].dog
