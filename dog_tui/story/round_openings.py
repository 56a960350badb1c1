"""How a game opens, and the title of each round."""

from random import Random

from dog_engine.board import MARBLES
from dog_engine.dogs import Dog, Pack, each_dog
from dog_engine.events import RoundBegan
from dog_engine.variant import Rules
from dog_tui.story.places import on_track
from dog_tui.story.remark_candidates import OFTEN
from dog_tui.story.standings import clear_leaders, dogs_in_barn, dogs_to_win
from dog_tui.story.story_memory import StoryMemory
from dog_tui.story.variety import VariantPicker


def prologue(say: VariantPicker, rules: Rules) -> str:
    """The farm, the prize, and who plays with whom."""
    names, catalog, me = say.names, say.names.catalog, say.names.seating.me
    gates, dogs = names.number(rules.seats), names.number(dogs_to_win(rules))
    prize = catalog(f"story.prologue.prize.{rules.teams}", dogs=dogs)
    scene = say("story.prologue.scene", gates=gates, prize=prize)
    teams = [names.players(team) for team in names.teams(rules)]
    if me is None:
        return f"{scene} {catalog('story.prologue.watching', teams='; '.join(teams))}"
    alone = len(rules.team(me)) == 1
    company = catalog(
        "story.prologue.alone" if alone else "story.prologue.together",
        dogs=names.dogs(Dog(me, number) for number in range(MARBLES)),
        team=names.team(rules.team(me)),
        rivals=catalog.listing(teams[1:])
        if alone
        else catalog("story.prologue.also").join(teams[1:]),
    )
    return f"{scene} {company}"


def round_title(say: VariantPicker, memory: StoryMemory, began: RoundBegan, pack: Pack) -> str:
    """It is true of the position, and not used twice in a game while others are left."""
    if not memory.plays:
        return say("story.title.first" if began.round == 1 else "story.title.dawn")
    rules, me = memory.rules, say.names.seating.me
    missing = dogs_to_win(rules) - max(dogs_in_barn(pack, team) for team in rules.all_teams())
    running = sum(on_track(place) for _, place in each_dog(pack))
    leaders = clear_leaders(rules, pack) or ()
    moods = {
        memory.time.value: True,
        "level": not leaders,
        "ahead": me in leaders,
        "behind": bool(leaders) and me is not None and me not in leaders,
        "empty": running <= 1,
        "crowded": running >= 2 * rules.seats,
        "wild": sum(capture.round == began.round - 1 for capture in memory.catches) >= OFTEN,
        "short": began.hand_size == 2,
        "last_dog": missing == 1,
    }
    fitting = [mood for mood, is_true in moods.items() if is_true]
    Random(f"{began.round} {pack}").shuffle(fitting)
    titles = (say.once(f"story.title.{mood}") for mood in fitting)
    return next(filter(None, titles), None) or say("story.title.any")
