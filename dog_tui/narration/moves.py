"""The facts of one card: who played it, which dog went where, and who was sent home."""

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


def in_brief(voice: Names, deed: PlayedCard) -> str:
    """`Robo, 5: Rb to L6.` Always the same words, for skimming."""
    words, played = voice.words, deed.played
    card = voice.card(played.card).name
    if played.rank is not played.card:
        card = words("moves.brief.joker", rank=voice.card(played.rank))
    opening = voice.about(played.seat, "moves.brief.plays", card=card)
    if not played.trips:
        return words("moves.sentence", opening=opening, facts=words("moves.brief.idle"))
    facts = words("moves.swap", **_swappers(voice, played)) if deed.is_swap else _parts(voice, deed)
    catches = [
        words("moves.brief.catch", **_catchers(voice, played, trip))
        for trip in played.trips
        if trip.caught
    ]
    return " ".join([words("moves.sentence", opening=opening, facts=facts), *catches])


def in_full(say: VariantPicker, deed: PlayedCard) -> str:
    """`Robo plays a 5: Rb trots to L6.`"""
    voice, played = say.voice, deed.played
    if not played.trips:
        return say.about(played.seat, "moves.idle")
    split = played.rank is SEVEN and len(played.trips) > 1
    if played.rank is not played.card:
        opening = say.about(played.seat, "moves.joker", rank=voice.card(played.rank))
    elif split:
        opening = say.about(played.seat, "moves.splits")
    else:
        opening = say.about(played.seat, "moves.plays", card=voice.card(played.card))
    if split:
        sweeps = [
            say("moves.sweep", **_catchers(voice, played, trip))
            for trip in played.trips
            if trip.caught
        ]
        return " ".join(
            [say("moves.sentence", opening=opening, facts=_parts(voice, deed)), *sweeps]
        )
    if deed.is_swap:
        facts = say("moves.swap", **_swappers(voice, played))
        return say("moves.sentence", opening=opening, facts=facts)
    (trip,) = played.trips
    facts = say(f"moves.motion.{_motion(deed.rules, trip)}", **_whereto(voice, trip))
    if not trip.caught:
        return say("moves.sentence", opening=opening, facts=facts)
    key = "moves.sweeping" if played.rank is SEVEN else "moves.landing"
    return say(key, opening=opening, facts=facts, victims=_victims(voice, played, trip))


def _parts(voice: Names, deed: PlayedCard) -> str:
    played, parts = deed.played, []
    for trip in played.trips:
        motion = _motion(deed.rules, trip)
        key = "run" if motion in ("amble", "trot", "dash") else motion
        parts.append(voice.words(f"moves.part.{key}", **_whereto(voice, trip)))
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


def _whereto(voice: Names, trip: Trip) -> dict[str, object]:
    field = barn_field(trip.target) if in_barn(trip.target) else voice.field(trip.dog, trip.target)
    return {"dog": voice.seating.short_name(trip.dog), "field": field}


def _swappers(voice: Names, played: Played) -> dict[str, object]:
    own, other = played.trips
    return {"dog": voice.seating.short_name(own.dog), "other": voice.dog(other.dog, played.seat)}


def _catchers(voice: Names, played: Played, trip: Trip) -> dict[str, object]:
    return {"dog": voice.seating.short_name(trip.dog), "victims": _victims(voice, played, trip)}


def _victims(voice: Names, played: Played, trip: Trip) -> str:
    return voice.dogs((catch.dog for catch in trip.caught), played.seat)
