"""What the arrow keys and the mouse point at: a card, and one of its options or counters.

A turn opens with nothing chosen, so a held or stray Enter has nothing to take. Where there is no
choice of card, it opens on the only one, which `is_unasked` tells the screen to guard.
"""

from collections.abc import Callable

from dog_engine.board import FRESH, Place, field_of, in_barn, steps_to_start
from dog_engine.cards import SEVEN, Card
from dog_engine.dogs import Dog, Trip
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_tui.draft.draft import Choice, Draft, DraftStep
from dog_tui.draft.seven_counters import SevenCounters, Share

_BEFORE_A_CARD = (DraftStep.CARD, DraftStep.GIFT)


class Selection:
    """Keys and clicks change `draft`. Only `enter` gives a move to play."""

    def __init__(self) -> None:
        self.draft: Draft | None = None
        self.slot: int | None = None  # In the hand.
        self.rows: list[list[Choice]] = []
        self.cursor: tuple[int, int] | None = None  # Row and column.
        self.counters: SevenCounters | None = None
        self.in_options = False  # Whether Left and Right have moved on from the cards.
        self.is_unasked = False  # What is shown was chosen by no key or click.
        self._view: SeatView | None = None
        self._earlier_cursors: dict[Draft, tuple[int, int]] = {}

    @property
    def option(self) -> Choice | None:
        return self.rows[self.cursor[0]][self.cursor[1]] if self.cursor else None

    @property
    def previewed(self) -> Draft | None:
        return self.option.draft if self.option else self.draft

    @property
    def dog(self) -> Dog | None:
        """The one that the player is thinking about."""
        if self.counters:
            return self.counters.dog if self.in_options else None
        previewed = self.previewed
        if previewed is None:
            return None
        return previewed.dog or next((trip.dog for trip in previewed.trips), None)

    @property
    def shown_slot(self) -> int | None:
        draft = self.draft
        return (
            draft.view.hand.index(draft.card)
            if self.is_unasked and draft and draft.card
            else self.slot
        )

    @property
    def is_deep(self) -> bool:
        """Whether changing the card would throw half a move away."""
        return bool(self.draft and self.draft.is_deep and self.draft.ask is not DraftStep.DONE)

    @property
    def plays(self) -> Draft | None:
        """The move that Enter would finish."""
        if self.counters and not self.in_options:
            return None
        draft = self.previewed if self.is_ready else None
        return draft if draft and draft.action else None

    @property
    def is_ready(self) -> bool:
        """Whether Enter has anything to take."""
        return self.cursor is not None or self.counters is not None

    @property
    def turns_counter(self) -> bool:
        return self.counters is not None and self.in_options

    @property
    def crosses_options(self) -> bool:
        return self.in_options and self.cursor is not None and len(self.rows[self.cursor[0]]) > 1

    def follow(self, view: SeatView, draft: Draft | None) -> None:
        """Takes over a draft that came about elsewhere: a new turn, typed words or a hint."""
        before, self._view = self._view, view
        if before is None or _decision(before) != _decision(view):
            self.slot = None
            self._earlier_cursors.clear()
        opening = draft and draft.only_card
        if draft and self.draft and _content(opening or draft) == _content(self.draft):
            self.draft = opening or draft
        elif draft and draft.card is None and not (draft.among or draft.passing):
            self._open_turn(draft)
        else:
            self._show(draft, in_options=bool(draft and draft.is_deep))

    def move_sideways(self, step: int) -> None:
        if self.counters and self.in_options:
            self.counters.turn(step)
            self.draft = self.counters.draft
        elif self.cursor and self.crosses_options:
            row, column = self.cursor
            self.cursor = row, (column + step) % len(self.rows[row])
        elif self.is_deep:
            self.move_down(step)
        else:
            self._move_card(step)

    def move_down(self, step: int) -> None:
        self._adopt()
        if self.counters:
            if self.in_options:
                self.counters.move(step)
        elif not self.rows:
            return self._move_card(step)
        elif self.cursor is None:
            self.cursor = (0 if step > 0 else len(self.rows) - 1), 0
        else:
            row = (self.cursor[0] + step) % len(self.rows)
            self.cursor = row, 0
        self.in_options = True
        return None

    def enter(self) -> Draft | None:
        """Takes the option. Returns the move, if that completes one."""
        if move := self.plays:
            return move
        self._adopt()
        if self.counters:
            if self.in_options:
                self.counters.advance()
            self.draft, self.in_options = self.counters.draft, True
        elif self.draft and self.cursor and (option := self.option):
            self._earlier_cursors[self.draft] = self.cursor
            self._show(option.draft, in_options=True)
        return None

    def back(self) -> None:
        draft = self.draft
        if self.counters and self.counters.undo():
            self.draft = self.counters.draft
        elif self.counters and self.in_options and draft and draft.card is SEVEN:
            self.in_options = False
        elif draft and draft.previous and draft.previous.card:
            self._show(draft.previous, in_options=True)
            self.cursor = self._earlier_cursors.get(draft.previous, self.cursor)
        elif draft:
            self._open_turn(Draft(draft.view))
        else:
            self.slot = None

    def pick_card(self, slot: int) -> None:
        if self._view and slot >= len(self._view.hand):
            return  # A click on a card that has just left the hand.
        self.slot = slot
        if self.draft is None:
            return
        blank = Draft(self.draft.view)
        if blank.ask is DraftStep.FOLD:
            self._show(blank)
            self.cursor = 0, 0
        else:
            self._show(blank.with_card(blank.view.hand[slot]))

    def point_at(self, row: int, column: int = 0) -> bool:
        """Returns whether it was pointed at already, so that a second click can act as Enter."""
        widths = [1] * len(self.counters.dogs) if self.counters else list(map(len, self.rows))
        if row >= len(widths) or column >= widths[row]:
            return False  # A quick second click hits what was drawn before the first.
        was_asked = not self.is_unasked
        self._adopt()
        if self.counters:
            was_there = self.in_options and self.counters.dog == self.counters.dogs[row]
            self.counters.dog = self.counters.dogs[row]
        else:
            was_there, self.cursor = self.cursor == (row, column), (row, column)
        self.in_options = True
        return was_there and was_asked

    def point_at_dog(self, dog: Dog) -> bool:
        """Goes on to the dog's next option or its counter. Returns whether it has one."""
        if self.counters and dog in self.counters.dogs:
            self.point_at(self.counters.dogs.index(dog))
            return True
        return self._point_at_next(lambda choice: self.dog_of(choice) == dog)

    def point_at_hole(self, place: Place, barn_of: int | None) -> bool:
        """Chooses a move that ends there. Returns whether there is one."""
        if self.counters:
            return self._count_to(place, barn_of)
        return self._point_at_next(
            lambda choice: any(_ends_on(trip, place, barn_of) for trip in choice.draft.trips[:1])
        )

    def ends_on(self, place: Place, barn_of: int | None) -> bool:
        """Whether the move that Enter would play ends there."""
        draft = self.previewed
        trips = draft.trips if draft and draft.action and not self.is_unasked else ()
        moved = trips if self.counters else trips[:1]
        return any(_ends_on(trip, place, barn_of) for trip in moved)

    def dog_of(self, choice: Choice) -> Dog | None:
        """The dog that an option is about. Among a Jack's targets, that is the target."""
        if isinstance(choice.answer, Card | Dog):
            return choice.answer if isinstance(choice.answer, Dog) else None
        is_target = self.draft is not None and self.draft.ask is DraftStep.TARGET
        trips = choice.draft.trips
        return trips[-1 if is_target else 0].dog if trips else None

    def _point_at_next(self, wanted: Callable[[Choice], bool]) -> bool:
        """With no card chosen, it takes the first that has such an option."""
        if self.slot is None and self.draft and self.draft.ask is DraftStep.CARD:
            for slot in range(len(self.draft.view.hand)):
                self.pick_card(slot)
                self.cursor = None
                if self._point_at_next(wanted):
                    return True
            self._open_turn(Draft(self.draft.view))
            return False
        rows = [row for row, (choice, *_) in enumerate(self.rows) if wanted(choice)]
        if rows:
            self.point_at(
                next((row for row in rows if self.cursor and row > self.cursor[0]), rows[0])
            )
        return bool(rows)

    def _count_to(self, place: Place, barn_of: int | None) -> bool:
        assert self.counters
        self._adopt()
        counters = self.counters
        for dog in (counters.dog, *counters.dogs):
            share = _share_to(counters.draft.view, dog, place, barn_of)
            if share in counters.possible_shares(dog)[1:] and counters.set_share(dog, share):
                self.draft, self.in_options = counters.draft, True
                return True
        return False

    def _move_card(self, step: int) -> None:
        """The first press goes to a card that can be played; further ones visit every card."""
        view = self._view
        if view is None or not view.hand:
            return
        if self.slot is not None:
            self.pick_card((self.slot + step) % len(view.hand))
            return
        slots = range(len(view.hand))[::step]
        playable = (slot for slot in slots if self.draft and Draft(view, view.hand[slot]).is_open)
        self.pick_card(next(playable, slots[0]))

    def _open_turn(self, blank: Draft) -> None:
        self._show(blank.only_card or blank)
        if blank.only_action:
            self.cursor = 0, 0
        self.slot, self.is_unasked = None, self.is_ready

    def _adopt(self) -> None:
        """What the turn opened with becomes the player's own choice."""
        self.slot, self.is_unasked = self.shown_slot, False

    def _show(self, draft: Draft | None, in_options: bool = False) -> None:
        self.draft, self.in_options, self.is_unasked = draft, in_options, False
        self.rows, self.cursor, self.counters = [], None, None
        if draft is None or draft.ask in _BEFORE_A_CARD:
            return
        hand = draft.view.hand
        if draft.card in hand and (self.slot is None or hand[self.slot] is not draft.card):
            self.slot = hand.index(draft.card)
        if _needs_counters(draft):
            self.counters = SevenCounters(draft)
            return
        choices = [Choice(draft, draft)] if draft.action else list(draft.choices)
        ranks = [choice for choice in choices if isinstance(choice.answer, Card)]
        self.rows = [[choice] for choice in choices if not isinstance(choice.answer, Card)]
        self.rows += [ranks] if ranks else []
        if self.rows and (draft.card or draft.among or draft.passing):
            self.cursor = 0, 0


def _decision(view: SeatView) -> object:
    return view.decision, view.seat, view.hand, view.may_act


def _content(draft: Draft) -> object:
    """What the options depend on. The view also changes while others choose their gifts."""
    move = draft.card, draft.rank, draft.parts, draft.dog, draft.passing, draft.among
    return _decision(draft.view), draft.view.gift, move


def _needs_counters(draft: Draft) -> bool:
    if draft.played_as is not SEVEN or draft.among or draft.view.phase is not Phase.PLAY:
        return False
    blank = Draft(draft.view, draft.card, draft.rank)
    return blank.is_open and blank.settled().action is None


def _ends_on(trip: Trip, place: Place, barn_of: int | None) -> bool:
    if barn_of is not None:
        return (trip.dog.seat, trip.target) == (barn_of, place)
    return field_of(trip.dog.seat, trip.target) == place


def _share_to(view: SeatView, dog: Dog, place: Place, barn_of: int | None) -> Share:
    origin = view.pack[dog.seat][dog.number]
    field = field_of(dog.seat, origin)
    if barn_of is None:
        return Share() if field is None else Share((place - field) % view.rules.fields)
    if barn_of != dog.seat:
        return Share()
    if in_barn(origin):
        return Share(place - origin, True)
    return Share(steps_to_start(view.rules, dog.seat, origin) + place - FRESH, True)
