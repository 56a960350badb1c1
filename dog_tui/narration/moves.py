"""Describes one card played: who played it, which dog went where, and who was sent home."""

from typing import NamedTuple

from dog_engine.board import FRESH, HOME, in_barn, steps_to_start
from dog_engine.cards import JACK, SEVEN
from dog_engine.dogs import Catch, Pack, Trip, after_trip
from dog_engine.events import Played
from dog_engine.variant import Rules
from dog_tui.i18n.names import Names
from dog_tui.i18n.text_line import Tone
from dog_tui.narration.standings import barn_field
from dog_tui.narration.variety import VariantPicker

_LONGEST_AMBLE, _LONGEST_TROT = 3, 8


class PlayedCard(NamedTuple):
    """A card that was played, in its setting."""

    rules: Rules
    round: int
    played: Played
    before: Pack

    @property
    def after(self) -> Pack:
        pack = self.before
        for trip in self.played.trips:
            pack = after_trip(pack, trip)
        return pack

    @property
    def catches(self) -> list[Catch]:
        return [catch for trip in self.played.trips for catch in trip.caught]

    @property
    def arrivals(self) -> list[Trip]:
        return [trip for trip in self.played.trips if _arrives(trip)]

    @property
    def is_swap(self) -> bool:
        return self.played.rank is JACK and bool(self.played.trips)

    @property
    def tone(self) -> Tone:
        return Tone.CATCH if self.catches else Tone.HOMECOMING if self.arrivals else Tone.STORY


def in_brief(names: Names, play: PlayedCard) -> str:
    """`Robo, 5: Rb to L6.` Always the same words, for skimming."""
    words, played = names.words, play.played
    card = names.card(played.card).name
    if played.rank is not played.card:
        card = words("moves.brief.joker", rank=names.card(played.rank))
    opening = names.about(played.seat, "moves.brief.plays", card=card)
    if not played.trips:
        return words("moves.sentence", opening=opening, facts=words("moves.brief.idle"))
    facts = words("moves.swap", **_swappers(names, played)) if play.is_swap else _parts(names, play)
    catches = [
        words("moves.brief.catch", **_catchers(names, played, trip))
        for trip in played.trips
        if trip.caught
    ]
    return " ".join([words("moves.sentence", opening=opening, facts=facts), *catches])


def in_full(say: VariantPicker, play: PlayedCard) -> str:
    """`Robo plays a 5: Rb trots to L6.`"""
    names, played = say.names, play.played
    if not played.trips:
        return say.about(played.seat, "moves.idle")
    split = played.rank is SEVEN and len(played.trips) > 1
    if played.rank is not played.card:
        opening = say.about(played.seat, "moves.joker", rank=names.card(played.rank))
    elif split:
        opening = say.about(played.seat, "moves.splits")
    else:
        opening = say.about(played.seat, "moves.plays", card=names.card(played.card))
    if split:
        sweeps = [
            say("moves.sweep", **_catchers(names, played, trip))
            for trip in played.trips
            if trip.caught
        ]
        return " ".join(
            [say("moves.sentence", opening=opening, facts=_parts(names, play)), *sweeps]
        )
    if play.is_swap:
        facts = say("moves.swap", **_swappers(names, played))
        return say("moves.sentence", opening=opening, facts=facts)
    (trip,) = played.trips
    facts = say(f"moves.motion.{_motion(play.rules, trip)}", **_whereto(names, trip))
    if not trip.caught:
        return say("moves.sentence", opening=opening, facts=facts)
    key = "moves.sweeping" if played.rank is SEVEN else "moves.landing"
    return say(key, opening=opening, facts=facts, victims=_victims(names, played, trip))


def _parts(names: Names, play: PlayedCard) -> str:
    played, parts = play.played, []
    for trip in played.trips:
        motion = _motion(play.rules, trip)
        key = "run" if motion in ("amble", "trot", "dash") else motion
        parts.append(names.words(f"moves.part.{key}", **_whereto(names, trip)))
    return ", ".join(parts)


def _arrives(trip: Trip) -> bool:
    return in_barn(trip.target) and not in_barn(trip.origin)


def _motion(rules: Rules, trip: Trip) -> str:
    if trip.origin == HOME:
        return "start"
    if in_barn(trip.target):
        return "barn" if _arrives(trip) else "deeper"
    if trip.steps < 0:
        return "back"
    if trip.origin != FRESH and trip.steps > steps_to_start(rules, trip.dog.seat, trip.origin):
        return "lap"
    if trip.steps <= _LONGEST_AMBLE:
        return "amble"
    return "trot" if trip.steps <= _LONGEST_TROT else "dash"


def _whereto(names: Names, trip: Trip) -> dict[str, object]:
    field = barn_field(trip.target) if in_barn(trip.target) else names.field(trip.dog, trip.target)
    return {"dog": names.seating.short_name(trip.dog), "field": field}


def _swappers(names: Names, played: Played) -> dict[str, object]:
    own, other = played.trips
    return {"dog": names.seating.short_name(own.dog), "other": names.dog(other.dog, played.seat)}


def _catchers(names: Names, played: Played, trip: Trip) -> dict[str, object]:
    return {"dog": names.seating.short_name(trip.dog), "victims": _victims(names, played, trip)}


def _victims(names: Names, played: Played, trip: Trip) -> str:
    return names.dogs((catch.dog for catch in trip.caught), played.seat)
