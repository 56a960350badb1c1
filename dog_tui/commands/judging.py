"""Puts tries before the referee."""

from collections.abc import Iterable

from dog_engine.actions import Part, Play, Run
from dog_engine.board import (
    colour_moved,
    has_won,
)
from dog_engine.cards import SEVEN, Card
from dog_engine.dogs import Dog, each_dog
from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.movegen import may_win_with
from dog_engine.referee import take_part, walk
from dog_engine.seven import colours_shared
from dog_tui.commands.move_spec import DogRef, Muddle
from dog_tui.move_draft.draft import Draft


class IllegalOrder(Exception):
    """A rule forbids what was typed. The rest helps to word it."""

    def __init__(
        self,
        reason: Reason,
        play: Play | None = None,
        stuck: Card | None = None,
        wanted: tuple[Card, ...] = (),
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.play = play  # What was tried.
        self.stuck = stuck  # A card that has no move at all.
        self.wanted = wanted  # The cards that would do it.


def dogs_meant(draft: Draft, which: DogRef | None) -> list[Dog]:
    """A bare letter is a dog of the colour that I move."""
    rules, which = draft.view.rules, which or DogRef()
    seats: tuple[int, ...] = (colour_moved(rules, draft.board, draft.seat),)
    if which.seat is not None:
        seats = (which.seat,)
    elif which.number is None and draft.played_as is SEVEN:
        seats = colours_shared(rules, draft.board, draft.seat)
    # A dog runs twice in one 7 only if it is named.
    rested = {trip.dog for trip in draft.trips if which.number is None}
    dogs = [dog for dog, _ in each_dog(draft.pack) if dog.seat in seats and which.fits(dog)]
    return [dog for dog in dogs if dog not in rested]


def judged(draft: Draft, parts: Iterable[Part], last: bool = True) -> list[Draft]:
    """The parts that are legal, each added to the draft. With none, the first refusal is raised."""
    assert draft.card
    options, refusals = [], []
    for part in parts:
        option = Draft(draft.view, draft.card, draft.rank, (*draft.parts, part))
        try:
            _check(draft, option, last)
        except IllegalMove as illegal:
            refusals.append(IllegalOrder(illegal.reason, Play(draft.card, option.parts)))
            continue
        if not draft.among or option in draft.among:
            options.append(option)
    if not options:
        raise refusals[0] if refusals else Muddle("no_answer")
    return options


def _check(draft: Draft, option: Draft, last: bool) -> None:
    """Raises `IllegalMove`. While more legs of a 7 follow, it is for them to complete it."""
    assert option.card and option.played_as
    rules, seat, part = draft.view.rules, draft.seat, option.parts[-1]
    if option.played_as is not SEVEN:
        board = walk(rules, draft.board, seat, Play(option.played_as, option.parts))[-1]
    elif isinstance(part, Run) and part.steps > 0:
        board = take_part(rules, draft.board, seat, part, of_seven=True)
    else:
        raise IllegalMove(Reason.WRONG_CARD)
    if has_won(rules, board, seat) and not may_win_with(rules, option.card):
        raise IllegalMove(Reason.JOKER_CANNOT_WIN)
    if last and not option.is_open:
        raise IllegalMove(Reason.SEVEN_STUCK)
