"""A title for each round, chosen among those that are true of the position."""

from collections.abc import Sequence

from dog_engine.dogs import Pack, each_dog
from dog_engine.events import RoundBegan
from dog_engine.rules import Rules
from dog_tui.story.deeds import Deed
from dog_tui.story.phrases import Phrases
from dog_tui.story.race import DOGS_A_PAIR, dogs_in_barn, on_track, standings

_CLEAR_LEAD = 0.08  # Of the whole race: about two thirds of one dog's lap.


def chapter_title(
    say: Phrases, rules: Rules, began: RoundBegan, pack: Pack, deeds: Sequence[Deed]
) -> str:
    if began.round == 1:
        return say("story.title.first")
    me = say.voice.cast.me
    best_barn = max(dogs_in_barn(pack, pair) for pair in rules.pairs())
    running = sum(on_track(place) for _, place in each_dog(pack))
    (first, leaders), (second, _), *_ = standings(rules, pack)
    clear = first - second >= _CLEAR_LEAD
    moods = {
        "any": best_barn < DOGS_A_PAIR - 1,
        "level": not clear,
        "ahead": clear and me in leaders,
        "behind": clear and me is not None and me not in leaders,
        "empty": running <= 1,
        "crowded": running >= 2 * rules.seats,
        "wild": sum(len(deed.catches) for deed in deeds if deed.round == began.round - 1) >= 3,
        "short": began.hand_size == 2,
        "late": best_barn >= DOGS_A_PAIR - 2,
        "last_dog": best_barn == DOGS_A_PAIR - 1,
    }
    return say.any_of([f"story.title.{mood}" for mood, true in moods.items() if true])
