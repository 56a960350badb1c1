"""The ending: who won, and the few moments on which the game turned."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dog_engine.board import MARBLES
from dog_engine.dogs import Pack
from dog_engine.variant import Rules, Team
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

# Which play it was, counted from the first, and the words for it.
_Moments = Iterator[tuple[int, str]]


def ending(
    say: VariantPicker,
    rules: Rules,
    winners: Team,
    rounds: int,
    pack: Pack,
    plays: Sequence[PlayedCard],
) -> list[str]:
    """The result first."""
    names, me = say.names, say.names.seating.me
    result = "watched" if me is None else "won" if me in winners else "lost"
    partner = "" if me is None else names.player(rules.gift_to(me))
    moments = [
        *_costliest_catch(names, plays),
        *_greatest_swap(names, plays),
        *_first_to_finish(names, plays),
        *_lead_for_good(names, plays, winners),
    ]
    short = DOGS_A_PAIR - max(
        dogs_in_barn(pack, team) for team in rules.all_teams() if team != winners
    )
    return [
        say(f"story.ending.{result}", pair=names.players(winners), partner=partner, count=rounds),
        *_dated(names, [(plays[index].round, text) for index, text in sorted(moments)]),
        say("story.ending.margin", count=short),
    ]


def _dated(names: Names, moments: list[tuple[int, str]]) -> Iterator[str]:
    """Nothing turns in the first round, where a game has no course yet to turn from."""
    for number, together in groupby((m for m in moments if m[0] > 1), key=lambda m: m[0]):
        for (_, text), opening in zip(together, _OPENINGS, strict=False):
            yield names.words(f"story.ending.{opening}", round=number, text=text)


def _costliest_catch(names: Names, plays: Sequence[PlayedCard]) -> _Moments:
    catches = [
        (ground(play.rules, dog.seat, place), index, dog, place)
        for index, play in enumerate(plays)
        for dog, place in play.catches
    ]
    if catches and max(catches)[0] >= _WORTH_RECALLING:
        _, index, dog, place = max(catches)
        seat, steps = plays[index].played.seat, steps_to_barn(plays[index].rules, dog.seat, place)
        yield index, names.about(seat, "story.ending.catch", dog=names.dog(dog, seat), count=steps)


def _greatest_swap(names: Names, plays: Sequence[PlayedCard]) -> _Moments:
    def gain(play: PlayedCard) -> int:
        team = play.rules.team(play.played.seat)
        return sum(ground_won(play.rules, t) for t in play.played.trips if t.dog.seat in team)

    swaps = [(gain(play), index) for index, play in enumerate(plays) if play.is_swap]
    if swaps and max(swaps)[0] >= _WORTH_RECALLING:
        steps, index = max(swaps)
        yield index, names.about(plays[index].played.seat, "story.ending.swap", steps=steps)


def _first_to_finish(names: Names, plays: Sequence[PlayedCard]) -> _Moments:
    for index, play in enumerate(plays[:-1]):
        for trip in play.arrivals:
            if dogs_in_barn(play.after, (trip.dog.seat,)) == MARBLES:
                yield index, names.about(trip.dog.seat, "story.ending.finished")
                return


def _lead_for_good(names: Names, plays: Sequence[PlayedCard], winners: Team) -> _Moments:
    """A lead from the first quarter of the game on was never taken from anyone."""
    for index, play in reversed(list(enumerate(plays))[len(plays) // 4 :]):
        if standings(play.rules, play.before)[0][1] != winners:
            key = "overtook" if index == len(plays) - 1 else "lead"
            side = "us" if names.seating.me in winners else "them"
            yield index, names.words(f"story.ending.{key}.{side}", pair=names.players(winners))
            return
