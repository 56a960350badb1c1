"""An option of a move in a few words: what the dog does, what comes of it, and who is after it."""

from dataclasses import dataclass
from typing import NamedTuple

from dog_engine.board import (
    BARN,
    FRESH,
    HOME,
    Place,
    colour_moved,
    in_barn,
    start_field,
    steps_to_start,
)
from dog_engine.cards import JACK, JOKER, STARTERS, STEPS
from dog_engine.dogs import Dog, Trip
from dog_tui.draft.draft import Draft
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.story.places import neighbours, pursuers, steps_to_barn


def signed(steps: int) -> str:
    return f"{steps:+}" if steps else "±0"


class Consequence(NamedTuple):
    text: str
    is_bad: bool = False


@dataclass(frozen=True)
class OptionWords:
    catalog: Catalog
    warns: bool  # Of opponents within reach behind.

    def use(self, draft: Draft) -> str:
        """Which of a card's uses a one-part move is. Empty where the card has only one."""
        card = draft.card
        if card is None or draft.played_as is JACK or len(draft.trips) != 1:
            return ""
        if card not in STARTERS and len(STEPS[card]) == 1:
            return ""
        steps = draft.trips[0].steps
        key = "out" if not steps else "back" if steps < 0 else "forward"
        return self.catalog(f"move_options.use.{key}", steps=abs(steps))

    def of_move(self, draft: Draft, dog: Dog) -> list[Consequence]:
        """What the draft means for this dog, which may also stay where it is."""
        trip = next((trip for trip in draft.trips if trip.dog == dog), None)
        if trip and draft.played_as is JACK:
            return self._of_swap(draft)
        place = draft.pack[dog.seat][dog.number]
        if place == HOME:
            return [Consequence(self.catalog("move_options.is_caught"), is_bad=True)]
        found = self._catches(draft, trip) if trip else []
        if not found or in_barn(place):
            found.append(self._arrival(draft, trip) if trip else self._standing(draft, dog, place))
        return found + self._threat(draft, dog)

    def blocked_dogs(self, draft: Draft) -> list[tuple[Dog, str]]:
        """The dogs that a fresh one keeps from using a card of one number."""
        view, card = draft.view, draft.card
        if card is None or card is JOKER or len(STEPS[card]) != 1:
            return []
        colour, blocked = colour_moved(view.rules, view.board, draft.seat), []
        for dog in (Dog(colour, number) for number in range(len(BARN))):
            ahead = neighbours(view.rules, view.pack, dog, ahead=True)
            fresh = [each.dog for each in ahead if each.fresh and each.gap <= STEPS[card][0]]
            if fresh:
                blocked.append((dog, self.catalog("move_options.blocked", dog=dog_name(fresh[0]))))
        return blocked

    def _catches(self, draft: Draft, trip: Trip) -> list[Consequence]:
        team, found = draft.view.rules.team(draft.seat), []
        for ours in (False, True):
            names = [dog_name(dog) for dog, _ in trip.caught if (dog.seat in team) == ours]
            if names:
                key = "move_options.catches_own" if ours else "move_options.catches"
                found.append(Consequence(self.catalog(key, dogs=self.catalog.listing(names)), ours))
        return found

    def _arrival(self, draft: Draft, trip: Trip) -> Consequence:
        rules, seat = draft.view.rules, trip.dog.seat
        if in_barn(trip.target):
            key = "deeper" if in_barn(trip.origin) else "barn"
            key += "_back" if trip.target == BARN[-1] else ""
            return Consequence(self.catalog(f"move_options.{key}", depth=trip.target - FRESH))
        if trip.target == FRESH:
            return Consequence(self.catalog("move_options.comes_out"))
        left = steps_to_barn(rules, seat, trip.target)
        passes = steps_to_start(rules, seat, trip.origin) < trip.steps
        return Consequence(
            self.catalog(f"move_options.{'past' if passes else 'to_go'}", left=left), passes
        )

    def _standing(self, draft: Draft, dog: Dog, place: Place) -> Consequence:
        if in_barn(place):
            return Consequence(self.catalog("move_options.in_barn", depth=place - FRESH))
        return Consequence(
            self.catalog(
                "move_options.to_go", left=steps_to_barn(draft.view.rules, dog.seat, place)
            )
        )

    def _of_swap(self, draft: Draft) -> list[Consequence]:
        rules, found = draft.view.rules, []
        for trip in draft.trips:
            before, after = (
                steps_to_start(rules, trip.dog.seat, place) for place in (trip.origin, trip.target)
            )
            key = "move_options.gains" if before > after else "move_options.loses"
            text = self.catalog(key, dog=dog_name(trip.dog), steps=abs(before - after))
            found.append(
                Consequence(text, (trip.dog.seat in rules.team(draft.seat)) != (before > after))
            )
        return found + self._threat(draft, draft.trips[0].dog)

    def _threat(self, draft: Draft, dog: Dog) -> list[Consequence]:
        rules, place = draft.view.rules, draft.pack[dog.seat][dog.number]
        if not self.warns or place >= FRESH:
            return []
        for gap, hunter, _ in pursuers(rules, draft.pack, dog)[:1]:
            return [
                Consequence(
                    self.catalog("move_options.behind", dog=dog_name(hunter), gap=gap), True
                )
            ]
        rivals = (seat for seat in range(rules.seats) if seat not in rules.team(dog.seat))
        if any(start_field(seat) == place and HOME in draft.pack[seat] for seat in rivals):
            return [Consequence(self.catalog("move_options.on_their_gate"), True)]
        return []
