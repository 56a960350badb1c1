"""An option of a move in words: as a row of a list, as a question, and as a whole sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dog_engine.board import BARN, FRESH, HOME, MARBLES, Place, colour_moved, in_barn, start_field
from dog_engine.cards import JACK, JOKER, SEVEN, STEPS
from dog_engine.dogs import Dog, Trip
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.draft.effects import Effect, effect_of, steps_gained
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.story.places import Motion, barn_field, motion_of, neighbours, pursuers, steps_to_barn


def signed(steps: int) -> str:
    return f"{steps:+}" if steps else "±0"


class Clause(NamedTuple):
    text: str
    is_bad: bool = False


class Brief(NamedTuple):
    """A row of a list, such as `Catch Otto, as 9`."""

    effect: Effect | None  # None for an option that moves no dog.
    verb: str
    subject: str
    asides: Sequence[str] = ("",)  # From the longest wording to the shortest.
    warning: str = ""


@dataclass(frozen=True)
class OptionWords:
    catalog: Catalog
    warns: bool  # Of opponents within reach behind.

    def brief(self, asked: Draft, option: Draft) -> Brief:
        """An answer to the question of `asked`, with only what tells it from the others."""
        if asked.ask is DraftStep.SWAPPER:
            best = option.leading_move
            gain = signed(best.gain)
            asides = [gain] if option.action else self._variants("aside.at_best", gain=gain)
            return Brief(Effect.SWAP, self._say("verb.swap"), dog_name(best.trips[0].dog), asides)
        if not option.trips:
            if option.passing:
                return Brief(None, "", self._say("verb.idle" if option.card else "verb.fold"))
            cards = (
                self.catalog(f"basics.card.{card}") for card in (option.card, option.rank) if card
            )
            return Brief(None, "", " ".join([*cards, *map(dog_name, filter(None, [option.dog]))]))
        trip, kind = option.trips[0], self._kind(option)
        subject, asides = dog_name(trip.dog), self._asides(option, trip)
        if kind == "swap":
            subject, asides = dog_name(option.trips[1].dog), [signed(option.gain)]
            if asked.ask is not DraftStep.TARGET:
                subject = f"{subject} {asides.pop()}"
        elif kind == "split":
            subject = " ".join(f"{dog_name(each.dog)[0]}{each.steps}" for each in option.trips)
        elif victims := _victims(option):
            subject = dog_name(victims[0]) + f" +{len(victims) - 1}" * (len(victims) > 1)
            asides = self._variants("aside.by", dog=dog_name(trip.dog))
        elif kind in (Motion.RUN, Motion.BACK, Motion.LAP):
            subject = f"{subject} {abs(trip.steps)}"
        if asked.card is None or asked.ask is DraftStep.JOKER:
            key = "aside.as" if option.card is JOKER else "aside.with"
            asides = self._variants(key, card=option.played_as)
        warning = "".join(clause.text for clause in self._threat(option, trip.dog, "warning"))
        return Brief(option.effect, self._say(f"verb.{kind}"), subject, asides, warning)

    def headline(self, draft: Draft) -> str:
        """A move that has a trip, as a question."""
        victims = _victims(draft)
        return self._say(
            f"ask.{self._kind(draft)}",
            dog=dog_name(draft.trips[0].dog),
            other=dog_name(draft.trips[-1].dog),
            steps=abs(draft.trips[0].steps),
            dogs=self._names(victims)
            if len(victims) < 3
            else self._say("dogs", count=len(victims)),
        )

    def sentences(self, draft: Draft) -> list[list[Clause]]:
        """All that comes of a move that has a trip. From the longest wording to the shortest."""
        trip, is_swap = draft.trips[0], draft.played_as is JACK
        if len(draft.trips) > 1 and not is_swap:
            return self._of_split(draft)
        told = self._of_swap(draft) if is_swap else self._of_trip(draft, trip)
        warned = [*told, *self._threat(draft, trip.dog, "long"), Clause(".")]
        name = "" if is_swap else f"{dog_name(trip.dog)} {abs(trip.steps) or ''}".rstrip() + ": "
        return [warned, [Clause(name), *_joined(self.of_move(draft, trip.dog), ", ")]]

    def of_swapper(self, draft: Draft) -> list[list[Clause]]:
        """For a Jack's dog, before its target is chosen."""
        best = draft.leading_move
        dog, other = (dog_name(trip.dog) for trip in best.trips)
        count, gain = len(draft.next_moves), signed(best.gain)
        texts = self._variants("swapper", dog=dog, other=other, count=count, gain=gain)
        return [[Clause(text)] for text in texts]

    def of_move(self, draft: Draft, dog: Dog) -> list[Clause]:
        """What the draft means for this dog, which may also stay where it is. For a comma list."""
        trip = next((trip for trip in draft.trips if trip.dog == dog), None)
        if trip and draft.played_as is JACK:
            gains = (self._gain(draft, each, "short") for each in draft.trips)
            return [*gains, *self._threat(draft, draft.trips[0].dog)]
        place = draft.pack[dog.seat][dog.number]
        if place == HOME:
            return [Clause(self._say("short.is_caught"), is_bad=True)]
        found = self._catches(draft, [trip], "short") if trip else []
        if not found or in_barn(place):
            found.append(self._arrival(draft, trip) if trip else self._standing(draft, dog, place))
        return found + self._threat(draft, dog)

    def of_counter(self, draft: Draft, dog: Dog) -> tuple[list[str], str]:
        """The wordings of where a 7 leaves this dog, and a warning."""
        trip = next((trip for trip in draft.trips if trip.dog == dog), None)
        place = draft.pack[dog.seat][dog.number]
        warnings = [clause.text for clause in self._threat(draft, dog, "warning")]
        if trip and motion_of(draft.view.rules, trip) is Motion.LAP:
            warnings.insert(0, self._say("warning.lap"))
        if trip and effect_of(draft.view.rules, draft.seat, [trip]) is Effect.OWN_CATCH:
            warnings.insert(0, self._say("warning.own_catch"))
        if place == HOME:
            asides, warnings = ["×"], [self._say("short.is_caught")]
        elif trip and trip.caught:
            others = f" +{len(trip.caught) - 1}" * (len(trip.caught) > 1)
            asides = [f"× {dog_name(trip.caught[0].dog)}{others}"]
        else:
            asides = self._asides(draft, Trip(dog, place, place, 0))
        return asides, "".join(warnings[:1])

    def what_to_type(self, draft: Draft) -> str:
        """Words for a finished move of one dog, or a swap. Empty for any other."""
        if not draft.trips or draft.action is None or self._kind(draft) == "split":
            return ""
        trip = draft.trips[0]
        kind = "swap" if draft.played_as is JACK else motion_of(draft.view.rules, trip)
        return self._say(
            f"type.{'joker.' * (draft.card is JOKER)}{kind}",
            dog=dog_name(trip.dog),
            other=dog_name(draft.trips[-1].dog),
            steps=abs(trip.steps),
            card=self.catalog(f"basics.card.{draft.card}"),
        ).lower()

    def blocked_dogs(self, draft: Draft) -> list[str]:
        """A sentence for each dog that a fresh one keeps from using a card of one number."""
        view, card = draft.view, draft.card
        if card is None or card in (JOKER, SEVEN) or len(STEPS[card]) != 1:
            return []
        movers = {move.trips[0].dog for move in Draft(view, card).next_moves}
        colour, blocked = colour_moved(view.rules, view.board, draft.seat), []
        for dog in (Dog(colour, number) for number in range(MARBLES)):
            ahead = neighbours(view.rules, view.pack, dog, ahead=True)
            fresh = [each.dog for each in ahead if each.fresh and each.gap <= STEPS[card][0]]
            if fresh and dog not in movers:
                blocked.append(self._say("blocked", dog=dog_name(dog), other=dog_name(fresh[0])))
        return blocked

    def _say(self, key: str, **values: object) -> str:
        return self.catalog(f"move_options.{key}", **values)

    def _variants(self, key: str, **values: object) -> list[str]:
        return self.catalog.variants(f"move_options.{key}", **values)

    def _names(self, dogs: Sequence[Dog]) -> str:
        return self.catalog.listing([dog_name(dog) for dog in dogs])

    def _kind(self, draft: Draft) -> str:
        if draft.effect is Effect.SWAP:
            return "swap"
        if len(draft.trips) > 1:
            return "split"
        if draft.trips[0].caught:
            return "catch" if draft.effect is Effect.CATCH else "own_catch"
        return motion_of(draft.view.rules, draft.trips[0])

    def _asides(self, draft: Draft, trip: Trip) -> list[str]:
        if trip.origin == HOME:
            return [""]
        if in_barn(trip.target):
            return self._variants("aside.field", depth=barn_field(trip.target))
        left = steps_to_barn(draft.view.rules, trip.dog.seat, trip.target)
        return self._variants("aside.to_go", left=left)

    def _of_trip(self, draft: Draft, trip: Trip) -> list[Clause]:
        motion, catches = motion_of(draft.view.rules, trip), self._catches(draft, [trip], "long")
        values = {"dog": dog_name(trip.dog), "steps": abs(trip.steps), "depth": trip.target - FRESH}
        told = [Clause(self._say(f"long.{motion}", **values), motion is Motion.LAP), *catches]
        if trip.target < FRESH and not catches:
            left = steps_to_barn(draft.view.rules, trip.dog.seat, trip.target)
            told.append(Clause(self._say("long.to_go", left=left), motion is Motion.LAP))
        return told

    def _of_swap(self, draft: Draft) -> list[Clause]:
        own, other = draft.trips
        is_rival = other.dog.seat not in draft.view.rules.team(draft.seat)
        mine, theirs = self._gain(draft, own, "long").text, self._gain(draft, other, "short").text
        theirs = self._say("long.rival", gains=theirs) if is_rival else theirs
        whose = "team" if len(draft.view.rules.team(draft.seat)) > 1 else "me"
        net = self._say(f"long.net.{whose}", gain=signed(draft.gain))
        return [Clause(mine + self._say("long.and") + theirs), Clause(net, draft.gain < 0)]

    def _of_split(self, draft: Draft) -> list[list[Clause]]:
        shares = [f"{dog_name(trip.dog)} {trip.steps}" for trip in draft.trips]
        each = []
        for share, trip in zip(shares, draft.trips, strict=True):
            each += [Clause(f"{share}: "), *_joined(self.of_move(draft, trip.dog), ", ")]
            each.append(Clause(". "))
        summary = [Clause(", ".join(shares)), *self._catches(draft, draft.trips, "short")]
        homecomers = [t.dog for t in draft.trips if motion_of(draft.view.rules, t) is Motion.BARN]
        lapping = [t.dog for t in draft.trips if motion_of(draft.view.rules, t) is Motion.LAP]
        hunted = [trip.dog for trip in draft.trips if self._threat(draft, trip.dog)]
        for key, dogs in (("barn", homecomers), ("lap", lapping), ("hunted", hunted)):
            if dogs:
                text = self._say(f"split.{key}", dogs=self._names(dogs))
                summary.append(Clause(text, key != "barn"))
        return [[*each[:-1], Clause(".")], [*_joined(summary, "; "), Clause(".")]]

    def _gain(self, draft: Draft, trip: Trip, length: str) -> Clause:
        rules = draft.view.rules
        gain = steps_gained(rules, trip)
        key = f"{length}.{'gains' if gain > 0 else 'loses'}"
        text = self._say(key, dog=dog_name(trip.dog), count=abs(gain))
        return Clause(text, (trip.dog.seat in rules.team(draft.seat)) != (gain > 0))

    def _catches(self, draft: Draft, trips: Sequence[Trip], length: str) -> list[Clause]:
        team, found = draft.view.rules.team(draft.seat), []
        for ours in (False, True):
            dogs = [dog for trip in trips for dog, _ in trip.caught if (dog.seat in team) == ours]
            if dogs:
                key = f"{length}.{'catches_own' if ours else 'catches'}"
                found.append(Clause(self._say(key, dogs=self._names(dogs)), ours))
        return found

    def _arrival(self, draft: Draft, trip: Trip) -> Clause:
        motion = motion_of(draft.view.rules, trip)
        if in_barn(trip.target):
            key = f"short.{motion}{'_back' * (trip.target == BARN[-1])}"
            return Clause(self._say(key, depth=barn_field(trip.target)))
        if motion is Motion.START:
            return Clause(self._say("short.start"))
        left = steps_to_barn(draft.view.rules, trip.dog.seat, trip.target)
        passes = motion is Motion.LAP
        return Clause(self._say(f"short.{'lap' if passes else 'to_go'}", left=left), passes)

    def _standing(self, draft: Draft, dog: Dog, place: Place) -> Clause:
        if in_barn(place):
            return Clause(self._say("short.in_barn", depth=barn_field(place)))
        left = steps_to_barn(draft.view.rules, dog.seat, place)
        return Clause(self._say("short.to_go", left=left))

    def _threat(self, draft: Draft, dog: Dog, length: str = "short") -> list[Clause]:
        rules, place = draft.view.rules, draft.pack[dog.seat][dog.number]
        if not self.warns or place >= FRESH:
            return []
        for gap, hunter, _ in pursuers(rules, draft.pack, dog)[:1]:
            values = {"hunter": dog_name(hunter), "gap": gap, "dog": dog_name(dog)}
            return [Clause(self._say(f"{length}.behind", **values), True)]
        rivals = (seat for seat in range(rules.seats) if seat not in rules.team(dog.seat))
        if any(start_field(seat) == place and HOME in draft.pack[seat] for seat in rivals):
            return [Clause(self._say(f"{length}.on_their_gate", dog=dog_name(dog)), True)]
        return []


def _victims(draft: Draft) -> list[Dog]:
    """My own team's first, which must not be overlooked."""
    team = draft.view.rules.team(draft.seat)
    caught = [dog for trip in draft.trips for dog, _ in trip.caught]
    return sorted(caught, key=lambda dog: dog.seat not in team)


def _joined(clauses: Sequence[Clause], joint: str) -> list[Clause]:
    return [each for clause in clauses for each in (Clause(joint), clause)][1:]
