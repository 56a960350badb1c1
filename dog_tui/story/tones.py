"""Whether a card is good or bad news, from the reader's side."""

from dog_tui.language.text_line import Tone
from dog_tui.story.distances import ground_won
from dog_tui.story.played_card import Motion, PlayedCard
from dog_tui.story.remark_candidates import GREAT_SWAP


def tone_of(play: PlayedCard, me: int | None) -> Tone:
    ours = () if me is None else play.rules.team(me)
    by_us, our_trips = (
        play.played.seat in ours,
        [t for t in play.played.trips if t.dog.seat in ours],
    )
    if any(catch.dog.seat in ours for catch in play.catches):
        return Tone.BAD_NEWS
    if play.arrivals and ours:
        return Tone.GOOD_NEWS if by_us else Tone.BAD_NEWS
    if play.catches:
        return Tone.GOOD_NEWS if by_us else Tone.CATCH
    if play.arrivals:
        return Tone.HOMECOMING
    if play.is_swap:
        gain = sum(ground_won(play.rules, trip) for trip in our_trips)
        if abs(gain) >= GREAT_SWAP:
            return Tone.GOOD_NEWS if gain > 0 else Tone.BAD_NEWS
    if any(play.motion(trip) is Motion.LAP for trip in our_trips):
        return Tone.BAD_NEWS
    return Tone.STORY
