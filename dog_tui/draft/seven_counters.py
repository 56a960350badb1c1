"""Shares a 7 out on counters, one for each dog. Only splits that can be completed are reachable.

The player says how far each dog goes and never in which order: all legal orders end alike.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from dog_engine.actions import Run
from dog_engine.board import BARN, HOME, has_won, in_barn
from dog_engine.dogs import Dog
from dog_engine.illegal_move import IllegalMove
from dog_engine.movegen import may_win_with
from dog_engine.routes import path
from dog_engine.seven import SEVEN_STEPS, colours_shared
from dog_tui.draft.draft import Draft


class Share(NamedTuple):
    steps: int = 0
    barn: bool = False


Shares = Mapping[Dog, Share]


class SevenCounters:
    def __init__(self, draft: Draft) -> None:
        """Begins with the parts that the draft has."""
        self._blank = Draft(draft.view, draft.card, draft.rank, previous=draft.previous)
        # What the player has set, the oldest first. The draft adds what follows from it.
        self._set = _shares_in(draft) if draft != self._blank.settled() else {}
        self.draft = draft
        unset = (dog for dog in self.dogs if dog not in _shares_in(draft))
        self.dog = draft.dog or next(unset, self.dogs[0])

    @property
    def dogs(self) -> list[Dog]:
        """Those that may take steps. A team-mate's are among them once mine are all in."""
        view, seat = self.draft.view, self.draft.seat
        colours = [*colours_shared(view.rules, view.board, seat)]
        colours += [trip.dog.seat for trip in self.draft.trips]
        if self.draft.steps_left:
            colours += colours_shared(view.rules, self.draft.board, seat)
        return [
            Dog(colour, number)
            for colour in dict.fromkeys(colours)
            for number, place in enumerate(view.pack[colour])
            if place != HOME and not _is_packed_in(view.pack[colour], place)
        ]

    def share(self, dog: Dog) -> Share:
        return _shares_in(self.draft).get(dog, Share())

    def move(self, step: int) -> None:
        dogs = self.dogs
        self.dog = dogs[(dogs.index(self.dog) + step) % len(dogs)]

    def turn(self, step: int) -> bool:
        """Gives the dog more steps or fewer. With none to spare, they come from the others."""
        shares = self.possible_shares(self.dog)
        beyond = shares[shares.index(self.share(self.dog)) :: step][1:]
        return self._set_first_that_fits(self.dog, beyond)

    def nudge(self, step: int) -> bool:
        """`turn` for a plus and a minus, which should change no more than they must.

        With none to spare, the step comes from the dog that was changed longest ago.
        """
        dog, given, shares = self.dog, _shares_in(self.draft), self.possible_shares(self.dog)
        oldest_first = {each: given[each] for each in given if each not in self._set} | {
            each: given[each] for each in self._set
        }
        others = {other: share for other, share in oldest_first.items() if other != dog}
        for share in shares[shares.index(self.share(dog)) :: step][1:]:
            lacking = share.steps - self.share(dog).steps - self.draft.steps_left
            for wanted in self._with_fewer(others, lacking) if lacking > 0 else ():
                wanted[dog] = share
                if (draft := self._completable(wanted)) and _shares_in(draft) == wanted:
                    self._set, self.draft = wanted, draft
                    return True
            if self._set_first_that_fits(dog, [share]):
                return True
        return False

    def _with_fewer(self, shares: Shares, steps: int) -> Iterator[dict[Dog, Share]]:
        """Each way in which one of the dogs can give up so many steps."""
        for dog, share in shares.items():
            for less in self.possible_shares(dog):
                if less.steps == share.steps - steps:
                    yield {each: kept for each, kept in {**shares, dog: less}.items() if kept.steps}

    def set_share(self, dog: Dog, share: Share) -> bool:
        return self._set_first_that_fits(dog, [share])

    def advance(self) -> None:
        """For Enter: on to a dog that has no steps yet, or else all that this one can take."""
        dogs, given = self.dogs, _shares_in(self.draft)
        index = dogs.index(self.dog)
        if self.dog not in given:
            longest = sorted(
                self.possible_shares(self.dog)[1:], key=lambda each: (each.barn, each.steps)
            )
            if self._set_first_that_fits(self.dog, longest[::-1], take_from_others=False):
                return
        waiting = (dog for dog in dogs[index + 1 :] + dogs[:index] if dog not in given)
        self.dog = next(waiting, self.dog)

    def undo(self) -> bool:
        """Clears the counter that was set last. False if none is set."""
        if not self._set:
            return False
        while self._set:
            self.dog, _ = self._set.popitem()
            if draft := self._completable(self._set):
                self.draft = draft
                break
        return True

    def possible_shares(self, dog: Dog) -> list[Share]:
        """In the order of the counter: up into the barn, and then past it."""
        view = self.draft.view
        place = view.pack[dog.seat][dog.number]

        def exists(share: Share) -> bool:
            return bool(path(view.rules.fields, Run(dog.seat, place, *share)))

        lengths = range(1, SEVEN_STEPS + 1)
        into_barn = [Share(steps, True) for steps in lengths if exists(Share(steps, True))]
        on_lane = [Share(steps) for steps in lengths if exists(Share(steps))]
        before_gate = into_barn[0].steps - 1 if into_barn else 0
        return [Share(), *on_lane[:before_gate], *into_barn, *on_lane[before_gate:]]

    def _set_first_that_fits(
        self, dog: Dog, shares: list[Share], take_from_others: bool = True
    ) -> bool:
        others = [(other, share) for other, share in self._set.items() if other != dog]
        least_kept = 0 if take_from_others else len(others)
        for kept in reversed(range(least_kept, len(others) + 1)):
            for share in shares:
                wanted = dict(others[:kept]) | ({dog: share} if share.steps else {})
                draft = self._completable(wanted)
                if draft and _shares_in(draft).get(dog, Share()) == share:
                    self._set, self.draft, self.dog = wanted, draft, dog
                    return True
        return False

    def _completable(self, shares: Shares) -> Draft | None:
        """The draft with these shares, and with whatever follows from them filled in."""
        left = SEVEN_STEPS - sum(share.steps for share in shares.values())
        if left < 0:
            return None
        candidates = [shares]
        if left:  # The dog that takes the rest may have to get out of the way first.
            rests = (Share(left, True), Share(left))
            candidates += [
                {**shares, dog: rest} for dog in self.dogs if dog not in shares for rest in rests
            ]
        for candidate in candidates:
            draft = _in_a_legal_order(self._blank, candidate)
            if draft and _can_be_completed(draft):
                return replace(draft.settled(), dog=None, previous=self._blank.previous)
        return None


def _in_a_legal_order(draft: Draft, shares: Shares) -> Draft | None:
    """Lets each dog run as soon as it can without catching one that has yet to run."""
    for dog, share in shares.items():
        run = Run(dog.seat, draft.pack[dog.seat][dog.number], *share)
        longer = replace(draft, parts=(*draft.parts, run))
        waiting = {other: shares[other] for other in shares if other != dog}
        try:
            pack = longer.pack
        except IllegalMove:
            continue
        if all(pack[seat][number] != HOME for seat, number in waiting):
            return _in_a_legal_order(longer, waiting)
    return None if shares else draft


def _shares_in(draft: Draft) -> dict[Dog, Share]:
    return {trip.dog: Share(trip.steps, in_barn(trip.target)) for trip in draft.trips}


def _is_packed_in(places: tuple[int, ...], place: int) -> bool:
    return in_barn(place) and all(deeper in places for deeper in BARN if deeper > place)


def _can_be_completed(draft: Draft) -> bool:
    if draft.steps_left:
        return draft.is_open
    assert draft.card
    rules = draft.view.rules
    return may_win_with(rules, draft.card) or not has_won(rules, draft.board, draft.seat)
