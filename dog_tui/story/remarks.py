"""Chooses at most one candidate to remark on, and words it. Remarks are kept scarce."""

from collections import Counter
from collections.abc import Iterable

from dog_engine.dogs import Dog
from dog_engine.variant import Rules
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.names import Phrase
from dog_tui.story.character_lines import dog_key
from dog_tui.story.places import spot
from dog_tui.story.remark_candidates import Remark, Weight
from dog_tui.story.variety import VariantPicker

# How many plain turns must come before a remark of each weight.
_PAUSE = {Weight.MAJOR: 0, Weight.NOTABLE: 1, Weight.COLOUR: 4}


class Remarks:
    def __init__(self, say: VariantPicker, rules: Rules) -> None:
        self._say, self._rules = say, rules
        self._plain_turns = 0
        self._told: Counter[str] = Counter()
        self._told_of_dog: set[tuple[str, Dog]] = set()

    def after_turn(
        self, candidates: Iterable[Remark], subject: Dog | None, verbose: bool
    ) -> str | None:
        """`subject` is the only dog that the turn's sentence named, which a pronoun can mean."""
        pause = self._plain_turns + (2 if verbose else 0)
        due = [each for each in candidates if _PAUSE[each.weight] <= pause + self._is_mine(each)]
        remark = self._best_of(due, subject)
        self._plain_turns = 0 if remark else self._plain_turns + 1
        return remark

    def between_rounds(self, candidates: Iterable[Remark]) -> str | None:
        """What stays true of a dog for rounds on end is said once."""
        news = [each for each in candidates if (each.kind, each.dog) not in self._told_of_dog]
        return self._best_of(news, None)

    def _best_of(self, candidates: Iterable[Remark], subject: Dog | None) -> str | None:
        """The weightiest that has a line left; of equals, the kind that was heard least."""
        for candidate in sorted(candidates, key=lambda each: (-each.weight, self._told[each.kind])):
            if text := self._say.once(self._key(candidate), **self._values(candidate, subject)):
                self._told[candidate.kind] += 1
                if candidate.dog:
                    self._told_of_dog.add((candidate.kind, candidate.dog))
                return text
        return None

    def _is_mine(self, candidate: Remark) -> bool:
        me = self._say.names.seating.me
        return any(dog and dog.seat == me for dog in (candidate.dog, candidate.other))

    def _key(self, candidate: Remark) -> str:
        names, key = self._say.names, f"remarks.{candidate.kind}"
        group, _, occasion = candidate.kind.partition(".")
        if group == "dog" and candidate.dog:
            return f"dogs.{dog_key(candidate.dog)}.{occasion}"
        return names.side(candidate.team, key) if candidate.team else key

    def _values(self, candidate: Remark, subject: Dog | None) -> dict[str, object]:
        names, dog = self._say.names, candidate.dog
        values: dict[str, object] = {"n": names.number(candidate.number)}
        if dog:
            values["dog"] = names.dog(dog)
            values["he"] = names.dog(dog).he if dog == subject else Phrase(dog_name(dog))
        if candidate.other:
            values["other"] = names.dog(candidate.other)
        if candidate.field is not None:
            values["at"] = spot(names, self._rules, candidate.field)
        if candidate.seat is not None:
            values["who"] = names.player(candidate.seat)
        if candidate.team:
            values["team"] = names.team(candidate.team)
        if candidate.card:
            values["card"] = names.card(candidate.card)
        return values
