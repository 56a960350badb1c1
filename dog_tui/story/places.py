"""Says where on the lane a dog is or goes, by the nearest landmark or gate."""

from dog_engine.board import FRESH, HOME, field_of, in_barn, start_field
from dog_engine.dogs import Dog, Pack, Trip
from dog_engine.variant import FIELDS_PER_SEAT, Rules
from dog_tui.language.dogs_and_landmarks import LANDMARKS, landmark_field
from dog_tui.language.names import Names, Phrase
from dog_tui.story.distances import barn_field, steps_to_barn

# Gates and landmarks take turns along the lane, this far apart.
_SPACING = FIELDS_PER_SEAT // 2


def whereabouts(names: Names, rules: Rules, pack: Pack, dog: Dog) -> Phrase:
    """What follows "Asta is": `by the mill, 41 steps from her barn`, `in the kennel`."""
    catalog, place = names.catalog, pack[dog.seat][dog.number]
    if place == HOME:
        return Phrase(catalog("farm.whereabouts.kennel"))
    if in_barn(place):
        return Phrase(catalog("farm.whereabouts.barn", field=barn_field(place)))
    if place == FRESH:
        at = spot(names, rules, start_field(dog.seat))
        return Phrase(catalog("farm.whereabouts.fresh", at=at))
    steps = names.number(steps_to_barn(rules, dog.seat, place))
    at = spot(names, rules, place)
    return Phrase(catalog("farm.whereabouts.lane", at=at, n=steps, dog=names.dog(dog)))


def spot(names: Names, rules: Rules, field: int) -> Phrase:
    """`by the mill`, `just short of Mia's gate`."""
    mark = _nearest_mark(field)
    form = "at" if _is_at(mark, field) else "before" if field < mark else "beyond"
    return _worded(names, rules, mark, form)


def destination(names: Names, rules: Rules, trip: Trip) -> Phrase:
    """Of a run along the lane, either way: `to the mill`, `past your gate`, `towards the pond`."""
    origin = field_of(trip.dog.seat, trip.origin)
    assert origin is not None
    end = origin + trip.steps
    nearest = _nearest_mark(end)
    if _is_at(nearest, end):
        if not _is_at(nearest, origin):
            return _worded(names, rules, nearest, "to")
    elif min(origin, end) < nearest < max(origin, end) and not _is_at(nearest, origin):
        return _worded(names, rules, nearest, "past")
    onwards = _SPACING if trip.steps > 0 else -_SPACING
    is_ahead = (nearest - end) * onwards > 0 and not _is_at(nearest, end)
    return _worded(names, rules, nearest if is_ahead else nearest + onwards, "towards")


def landmark_at(field: int) -> str | None:
    """A key of `farm.LANDMARKS`, if the field is right beside one."""
    number = field // FIELDS_PER_SEAT
    return LANDMARKS[number] if _is_at(landmark_field(number), field) else None


def _nearest_mark(field: int) -> int:
    return (field + _SPACING // 2) // _SPACING * _SPACING


def _is_at(mark: int, field: int) -> bool:
    """A gate is one field wide, and a landmark three."""
    return abs(field - mark) <= (1 if mark % FIELDS_PER_SEAT else 0)


def _worded(names: Names, rules: Rules, mark: int, form: str) -> Phrase:
    seat, past_gate = divmod(mark % rules.fields, FIELDS_PER_SEAT)
    key = f"farm.place.{LANDMARKS[seat]}" if past_gate else names.person(seat, "farm.place.gate")
    return Phrase(names.catalog(f"{key}.{form}", who=names.player(seat)))
