"""The last page: who won, and the few moments on which the game turned."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dog_engine.board import MARBLES
from dog_engine.dogs import Pack
from dog_engine.variant import Rules
from dog_tui.i18n.names import Names
from dog_tui.narration.moves import PlayedCard
from dog_tui.narration.standings import (
    DOGS_A_PAIR,
    dogs_in_barn,
    ground,
    ground_won,
    standings,
    steps_to_barn,
)
from dog_tui.narration.variety import VariantPicker

_WORTH_RECALLING = 24  # Steps won or lost at a stroke.
_OPENINGS = ("in_round", "same_round", "then", "at_last")  # For the moments of one round.

# Which deed it was, counted from the first, and the words for it.
_Moments = Iterator[tuple[int, str]]


def ending(
    say: VariantPicker,
    rules: Rules,
    winners: tuple[int, int],
    rounds: int,
    pack: Pack,
    deeds: Sequence[PlayedCard],
) -> list[str]:
    """The result first."""
    voice, me = say.voice, say.voice.seating.me
    result = "watched" if me is None else "won" if me in winners else "lost"
    partner = "" if me is None else voice.player(rules.partner(me))
    moments = [
        *_costliest_catch(voice, deeds),
        *_greatest_swap(voice, deeds),
        *_first_to_finish(voice, deeds),
        *_lead_for_good(voice, deeds, winners),
    ]
    short = DOGS_A_PAIR - max(dogs_in_barn(pack, pair) for pair in rules.pairs() if pair != winners)
    return [
        say(f"story.ending.{result}", pair=voice.players(winners), partner=partner, count=rounds),
        *_dated(voice, [(deeds[index].round, text) for index, text in sorted(moments)]),
        say("story.ending.margin", count=short),
    ]


def _dated(voice: Names, moments: list[tuple[int, str]]) -> Iterator[str]:
    """Nothing turns in the first round, where a game has no course yet to turn from."""
    for number, together in groupby((m for m in moments if m[0] > 1), key=lambda m: m[0]):
        for (_, text), opening in zip(together, _OPENINGS, strict=False):
            yield voice.words(f"story.ending.{opening}", round=number, text=text)


def _costliest_catch(voice: Names, deeds: Sequence[PlayedCard]) -> _Moments:
    catches = [
        (ground(deed.rules, dog.seat, place), index, dog, place)
        for index, deed in enumerate(deeds)
        for dog, place in deed.catches
    ]
    if catches and max(catches)[0] >= _WORTH_RECALLING:
        _, index, dog, place = max(catches)
        seat, steps = deeds[index].played.seat, steps_to_barn(deeds[index].rules, dog.seat, place)
        yield index, voice.about(seat, "story.ending.catch", dog=voice.dog(dog, seat), count=steps)


def _greatest_swap(voice: Names, deeds: Sequence[PlayedCard]) -> _Moments:
    def gain(deed: PlayedCard) -> int:
        pair = deed.rules.pair(deed.played.seat)
        return sum(ground_won(deed.rules, t) for t in deed.played.trips if t.dog.seat in pair)

    swaps = [(gain(deed), index) for index, deed in enumerate(deeds) if deed.is_swap]
    if swaps and max(swaps)[0] >= _WORTH_RECALLING:
        steps, index = max(swaps)
        yield index, voice.about(deeds[index].played.seat, "story.ending.swap", steps=steps)


def _first_to_finish(voice: Names, deeds: Sequence[PlayedCard]) -> _Moments:
    for index, deed in enumerate(deeds[:-1]):
        for trip in deed.arrivals:
            if dogs_in_barn(deed.after, (trip.dog.seat,)) == MARBLES:
                yield index, voice.about(trip.dog.seat, "story.ending.finished")
                return


def _lead_for_good(voice: Names, deeds: Sequence[PlayedCard], winners: tuple[int, int]) -> _Moments:
    """A lead from the first quarter of the game on was never taken from anyone."""
    for index, deed in reversed(list(enumerate(deeds))[len(deeds) // 4 :]):
        if standings(deed.rules, deed.before)[0][1] != winners:
            key = "overtook" if index == len(deeds) - 1 else "lead"
            side = "us" if voice.seating.me in winners else "them"
            yield index, voice.words(f"story.ending.{key}.{side}", pair=voice.players(winners))
            return
