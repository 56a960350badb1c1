"""Words for a move draft: the next question, its answers, and what the move would do."""

from dataclasses import dataclass

from dog_engine.board import FRESH, in_barn
from dog_engine.cards import JACK, JOKER, SEVEN, Card
from dog_engine.dogs import Dog, Trip
from dog_engine.game import Phase
from dog_tui.draft.draft import Choice, Draft, DraftStep
from dog_tui.draft.effects import steps_gained
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.story.places import Motion, destination, motion_of, on_track, steps_to_barn


@dataclass(frozen=True)
class MovePrompts:
    catalog: Catalog
    seating: Seating

    def question(self, draft: Draft) -> str:
        """What is missing from the draft, after what is already settled."""
        if draft.ask is DraftStep.DONE:
            return self.outcome(draft)
        question = self.bare_question(draft)
        if draft.card is None or draft.ask is DraftStep.JOKER:
            return question
        so_far = f"{self._trips(draft, draft.trips, short=True)}. " if draft.parts else ""
        return f"{self._card(draft)}: {so_far}{question}"

    def bare_question(self, draft: Draft) -> str:
        """Only what is missing from an unfinished draft."""
        if draft.among and draft.card is None:
            return self.catalog("move_prompts.ask.among")
        ask = "more" if draft.ask is DraftStep.RUNNER and draft.parts else draft.ask
        return self.catalog(
            f"move_prompts.ask.{ask}",
            dog=dog_name(draft.dog) if draft.dog else "",
            partner=self.seating.names[draft.view.rules.gift_to(draft.seat)],
            count=draft.steps_left,
        )

    def answer(self, draft: Draft, choice: Choice) -> str:
        """A choice in a few words, for a list."""
        answer, after = choice
        if isinstance(answer, Card):
            key = "move_prompts.as_card" if draft.card else "move_prompts.card"
            return self.catalog(key, card=self.catalog(f"basics.card.{answer}"))
        if isinstance(answer, Dog):
            if after.action is None or after.played_as is JACK:
                return f"{dog_name(answer)} ({self._whereabouts(draft, answer)})"
        elif draft.ask is DraftStep.TARGET:
            return self._target(after)
        if after.passing or not after.parts:
            return self.outcome(after).rstrip(".")
        trips = self._trips(after, after.trips[len(draft.trips) :], short=True)
        return trips if draft.card else f"{self._card(after)}: {trips}"

    def outcome(self, draft: Draft) -> str:
        """What the draft does so far, as a sentence."""
        if draft.passing:
            return self.catalog("move_prompts.idle" if draft.card else "move_prompts.fold")
        if draft.card is None:
            return ""
        if draft.view.phase is Phase.GIVE:
            return self.catalog(
                "move_prompts.give",
                card=self.catalog(f"basics.a_card.{draft.card}"),
                partner=self.seating.names[draft.view.rules.gift_to(draft.seat)],
            )
        if not draft.parts:
            return f"{self._card(draft)}."
        return f"{self._card(draft)}: {self._trips(draft, draft.trips, short=False)}."

    def brief(self, draft: Draft) -> str:
        """A finished draft in a few words, for a list."""
        if not draft.parts:
            return self.outcome(draft).rstrip(".")
        return f"{self._card(draft)}: {self._trips(draft, draft.trips, short=True)}"

    def _card(self, draft: Draft) -> str:
        card = self.catalog(f"basics.card.{draft.played_as}")
        if draft.card is JOKER and draft.rank:
            return self.catalog("move_prompts.joker_as", card=card)
        return self.catalog("move_prompts.seven") if draft.card is SEVEN else card

    def _trips(self, draft: Draft, trips: tuple[Trip, ...], short: bool) -> str:
        if draft.played_as is JACK:
            own, other = trips
            return self.catalog(
                "move_prompts.swap",
                dog=dog_name(own.dog),
                other=dog_name(other.dog),
                gain=self._gain(draft, own),
                count=abs(steps_gained(draft.view.rules, own)),
            )
        return "; ".join(self._trip(draft, trip, short) for trip in trips)

    def _trip(self, draft: Draft, trip: Trip, short: bool) -> str:
        length = "short" if short else "long"
        kind: str = motion_of(draft.view.rules, trip)
        if short and kind is Motion.RUN and draft.played_as is SEVEN:
            kind = "part"  # A 7 has many answers, and each may name several dogs.
        rules, runs_on = draft.view.rules, trip.steps and on_track(trip.target)
        text = self.catalog(
            f"move_prompts.{length}.{kind}",
            dog=dog_name(trip.dog),
            steps=abs(trip.steps),
            depth=trip.target - FRESH,
            to=destination(Names(self.catalog, self.seating), rules, trip) if runs_on else "",
            left=steps_to_barn(rules, trip.dog.seat, trip.target) if runs_on else "",
        )
        if not trip.caught:
            return text
        victims = self.catalog.listing([self._victim(draft, catch.dog) for catch in trip.caught])
        return self.catalog(f"move_prompts.{length}.catch", trip=text, dogs=victims)

    def _victim(self, draft: Draft, dog: Dog) -> str:
        team = draft.view.rules.team(draft.seat)
        whose = "theirs" if dog.seat not in team else "ours" if len(team) > 1 else "mine"
        return self.catalog(f"move_prompts.{whose}", dog=dog_name(dog))

    def _target(self, draft: Draft) -> str:
        own, other = draft.trips
        friend = other.dog.seat in draft.view.rules.team(draft.seat)
        return self.catalog(
            "move_prompts.target.friend" if friend else "move_prompts.target.foe",
            other=dog_name(other.dog),
            gain=self._gain(draft, own),
            theirs=self._gain(draft, other),
            left=steps_to_barn(draft.view.rules, own.dog.seat, own.target),
            net=f"{draft.gain:+}",
        )

    def _gain(self, draft: Draft, trip: Trip) -> str:
        """How many steps nearer to its barn a swap brings a dog, or further from it."""
        gained = steps_gained(draft.view.rules, trip)
        key = "move_prompts.gains" if gained > 0 else "move_prompts.loses"
        return self.catalog(key, dog=dog_name(trip.dog), steps=abs(gained))

    def _whereabouts(self, draft: Draft, dog: Dog) -> str:
        place = draft.pack[dog.seat][dog.number]
        if in_barn(place):
            return self.catalog("move_prompts.where.barn")
        if place == FRESH:
            return self.catalog("move_prompts.where.fresh")
        left = steps_to_barn(draft.view.rules, dog.seat, place)
        return self.catalog("move_prompts.where.track", left=left)
