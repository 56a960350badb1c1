"""Tries an order with a Jack."""

from dataclasses import replace

from dog_engine.actions import Swap
from dog_engine.board import (
    FRESH,
    colour_moved,
)
from dog_engine.dogs import each_dog
from dog_engine.illegal_move import Reason
from dog_tui.commands.judging import IllegalOrder, dogs_meant, judged
from dog_tui.commands.move_spec import DogRef, MoveSpec, Muddle
from dog_tui.move_draft.draft import Draft


def swaps_for(draft: Draft, order: MoveSpec, alone: bool) -> list[Draft]:
    named = _swap_order(draft, order)
    colour = colour_moved(draft.view.rules, draft.board, draft.seat)
    own = dogs_meant(draft, named[0] if named else None)
    wanted = named[1] if len(named) > 1 else DogRef()
    if wanted.seat is None and wanted.number is not None and not draft.dog:
        wanted = DogRef(colour, wanted.number)
    others = [
        (dog.seat, place)
        for dog, place in each_dog(draft.pack)
        if wanted.fits(dog) and (dog.seat != colour or wanted.seat == colour)
    ]
    mine = [(dog.seat, draft.pack[dog.seat][dog.number]) for dog in own]
    tries = [Swap(*one, *other) for one in _on_track(mine) for other in _on_track(others)]
    try:
        options = judged(draft, tries)
    except IllegalOrder as refused:
        if refused.reason is Reason.SWAP_OFF_TRACK and len(own) > 1:
            raise IllegalOrder(Reason.NOBODY_TO_SWAP) from None
        raise
    if alone and wanted == DogRef() and not draft.among:
        return [replace(draft, dog=own[0] if len(own) == 1 else None)]
    return options


def _swap_order(draft: Draft, order: MoveSpec) -> list[DogRef]:
    """The dogs named, mine first. In shorthand it stands there already."""
    colour = colour_moved(draft.view.rules, draft.board, draft.seat)
    named = [leg.dog for leg in order.legs if leg.dog]
    if len(named) > 2:
        raise Muddle("two_dogs")
    if draft.dog and len(named) == 1 and named[0].seat != colour:
        named = [DogRef(*draft.dog), *named]
    if not order.terse:
        named.sort(key=lambda which: which.seat not in (None, colour))
    if len(named) == 1 and named[0].seat not in (None, colour):
        named.insert(0, DogRef())
    return named


def _on_track(marbles: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Or, so that the referee has something to refuse, the first that is not."""
    return sorted((m for m in marbles if m[1] <= FRESH), key=lambda m: m[1] == FRESH) or marbles[:1]
