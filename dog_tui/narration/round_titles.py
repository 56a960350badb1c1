"""How a game opens, and each round of it: with a title that is true of the position."""

from collections.abc import Sequence
from random import Random

from dog_engine.dogs import Pack, each_dog
from dog_engine.events import RoundBegan
from dog_engine.variant import Rules
from dog_tui.i18n.names import Names
from dog_tui.i18n.seating import DOG_NAMES
from dog_tui.narration.moves import PlayedCard
from dog_tui.narration.standings import DOGS_A_PAIR, clear_leaders, dogs_in_barn, on_track


def prologue(names: Names, rules: Rules) -> str:
    """Who plays with whom, and how to read the names of dogs and fields."""
    words, me = names.words, names.seating.me
    pairs = [names.players(team) for team in names.teams(rules)]
    if me is None:
        company = words("story.prologue.watching", pairs="; ".join(pairs))
    else:
        company = words(
            "story.prologue.playing",
            partner=names.player(rules.gift_to(me)),
            rivals=words("story.prologue.and_against").join(pairs[1:]),
            dogs=words.listing(list(DOG_NAMES)),
        )
    example = ((me or 0) + 1) % rules.seats
    letter, who = names.seating.letter(example), names.player(example)
    return f"{company} {words('story.prologue.legend', letter=letter, who=who)}"


def chapter_title(
    names: Names, rules: Rules, began: RoundBegan, pack: Pack, plays: Sequence[PlayedCard]
) -> str:
    """It depends on the game alone, so that a replay has the chapters that were played."""
    if began.round == 1:
        titles = names.words.variants("story.title.first")
        return titles[began.leader % len(titles)]
    me = names.seating.me
    best_barn = max(dogs_in_barn(pack, team) for team in rules.all_teams())
    running = sum(on_track(place) for _, place in each_dog(pack))
    leaders = clear_leaders(rules, pack) or ()
    moods = {
        "any": best_barn < DOGS_A_PAIR - 1,
        "level": not leaders,
        "ahead": me in leaders,
        "behind": bool(leaders) and me is not None and me not in leaders,
        "empty": running <= 1,
        "crowded": running >= 2 * rules.seats,
        "wild": sum(len(play.catches) for play in plays if play.round == began.round - 1) >= 3,
        "short": began.hand_size == 2,
        "late": best_barn >= DOGS_A_PAIR - 2,
        "last_dog": best_barn == DOGS_A_PAIR - 1,
    }
    # Each mood's titles take turns, round by round, so none comes twice running.
    lists = [names.words.variants(f"story.title.{mood}") for mood, true in moods.items() if true]
    (titles,) = Random(f"{began.round} {pack}").choices(lists, [len(each) for each in lists])
    return titles[began.round % len(titles)]
