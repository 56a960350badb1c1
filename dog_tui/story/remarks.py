"""Chooses at most one candidate to remark on, and words it. Remarks are kept scarce."""

from collections import Counter
from collections.abc import Iterable, Iterator

from dog_engine.dogs import Dog
from dog_engine.variant import Rules
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.names import DogName, Phrase
from dog_tui.story.places import spot
from dog_tui.story.remark_candidates import Remark, Weight
from dog_tui.story.speech import dog_key
from dog_tui.story.variety import VariantPicker

# How many plain turns must come before a remark of each weight.
_PAUSE = {Weight.MAJOR: 0, Weight.NOTABLE: 1, Weight.COLOUR: 4}


class _Pronoun(Phrase):
    """`{he}` as a subject, `{he.him}` as an object and `{he.to_him}` in the German dative."""

    him: Phrase
    to_him: Phrase

    @classmethod
    def of(cls, dog: DogName, name: str) -> "_Pronoun":
        """Where it would not be clear who is meant, every form is the `name`."""
        pronoun = cls(name or dog.he)
        pronoun.him, pronoun.to_him = Phrase(name or dog.him), Phrase(name or dog.to_him)
        return pronoun


class Remarks:
    def __init__(self, say: VariantPicker, rules: Rules) -> None:
        self._say, self._rules = say, rules
        self._plain_turns = 0
        self._told: Counter[str] = Counter()
        self._told_of_dog: set[tuple[str, Dog]] = set()
        self._visitor: str | None = None  # The key of whoever watches from the fence.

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

    def welcome(self, rivals: Iterable[str]) -> str | None:
        """One of the people from the journey comes to watch: whoever has stayed away longest."""
        say, catalog = self._say, self._say.names.catalog
        keys = [key for place in rivals if catalog.has(key := f"visitors.{place}")]
        keys = [key for key in keys if say.has_more(f"{key}.arrives")]
        if self._visitor or not keys:
            return None
        self._visitor = min(keys, key=lambda key: say.last_told(f"{key}.arrives"))
        return say.once(f"{self._visitor}.arrives")

    def farewell(self) -> str | None:
        return self._visitor and self._say.once(f"{self._visitor}.leaves")

    def _best_of(self, candidates: Iterable[Remark], subject: Dog | None) -> str | None:
        """The weightiest that has a line left; of equals, the kind that was heard least.

        What a visitor cares about comes before all else.
        """
        ranked = sorted(candidates, key=lambda each: (-each.weight, self._told[each.kind]))
        visitors = [(each, f"{self._visitor}.{each.kind}") for each in ranked if self._visitor]
        choices = [(each, key) for each, key in visitors if self._say.names.catalog.has(key)]
        choices += [(each, key) for each in ranked for key in self._keys(each)]
        for candidate, key in choices:
            if self._say.has_more(key):
                self._told[candidate.kind] += 1
                if candidate.dog:
                    self._told_of_dog.add((candidate.kind, candidate.dog))
                return self._say.once(key, **self._values(candidate, subject))
        return None

    def _is_mine(self, candidate: Remark) -> bool:
        me = self._say.names.seating.me
        return any(dog and dog.seat == me for dog in (candidate.dog, candidate.other))

    def _keys(self, candidate: Remark) -> Iterator[str]:
        """The most particular first: a dog's own lines come before those for any dog."""
        names, key = self._say.names, f"remarks.{candidate.kind}"
        group, _, occasion = candidate.kind.partition(".")
        if group == "dog" and candidate.dog:
            by_epithet = f"remarks.epithet.{occasion}"
            if candidate.dog in self._say.epithets and names.catalog.has(by_epithet):
                yield by_epithet
            yield f"dogs.{dog_key(candidate.dog)}.{occasion}"
        yield names.side(candidate.team, key) if candidate.team else key

    def _values(self, candidate: Remark, subject: Dog | None) -> dict[str, object]:
        names, dog = self._say.names, candidate.dog
        values: dict[str, object] = {"n": names.number(candidate.number)}
        if dog:
            values["dog"] = names.dog(dog)
            values["name"] = self._say.epithets.get(dog, "")
            values["he"] = _Pronoun.of(names.dog(dog), "" if dog == subject else dog_name(dog))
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
