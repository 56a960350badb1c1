"""The ending: who won, the moments on which this game turned, and the dogs who made it."""

from collections import Counter
from collections.abc import Iterator

from dog_engine.board import HOME, in_barn
from dog_engine.cards import LONGEST_RUN
from dog_engine.dogs import Dog, Pack, each_dog
from dog_engine.variant import Team
from dog_tui.story.places import ground_won, steps_to_barn
from dog_tui.story.remark_candidates import OFTEN
from dog_tui.story.standings import dogs_in_barn, dogs_to_win, standings
from dog_tui.story.story_memory import StoryMemory
from dog_tui.story.variety import VariantPicker

_SWAP_TO_RECALL = 24  # Steps won at a stroke.
_MOST_DOGS_TO_RECALL = 3

_Moments = Iterator[tuple[int, str]]  # Each with its round.


def result(say: VariantPicker, memory: StoryMemory, winners: Team, pack: Pack) -> str:
    """Complete in itself, for the result screen."""
    names, rules = say.names, memory.rules
    arrivals = [trip.dog for play in memory.plays[-1:] for trip in play.arrivals]
    last = names.dog(arrivals[-1] if arrivals else Dog(winners[0], 0))
    won = say(names.side(winners, "ending.result"), team=names.team(winners), dog=last)
    rivals = (team for team in rules.all_teams() if team != winners)
    second = max(rivals, key=lambda team: dogs_in_barn(pack, team))
    missing = [dog for dog, place in each_dog(pack) if dog.seat in second and not in_barn(place)]
    if len(missing) > 1:
        inside = dogs_to_win(rules) - len(missing)
        key = "ending.margin.some" if inside else "ending.margin.none"
        return f"{won} {say(key, n=names.number(len(missing)))}"
    (dog,) = missing
    place = pack[dog.seat][dog.number]
    if place == HOME:
        return f"{won} {say('ending.margin.kennel', dog=names.dog(dog))}"
    steps = names.number(steps_to_barn(rules, dog.seat, place))
    return f"{won} {say('ending.margin.lane', dog=names.dog(dog), n=steps)}"


def turning_points(say: VariantPicker, memory: StoryMemory, winners: Team) -> str:
    """One for a round, or a short game would name the same round in every sentence."""
    least_first = [
        *_greatest_swap(say, memory, winners),
        *_lead_for_good(say, memory, winners),
        *_costliest_catch(say, memory),
        *_worst_deficit(say, memory, winners),
    ]
    # Nothing turns in the first round, where a game has no course yet to turn from.
    return " ".join(text for number, text in sorted(dict(least_first).items()) if number > 1)


def dogs_of_the_day(say: VariantPicker, memory: StoryMemory, pack: Pack) -> str:
    return " ".join(list(_honours(say, memory, pack))[:_MOST_DOGS_TO_RECALL])


def _worst_deficit(say: VariantPicker, memory: StoryMemory, winners: Team) -> _Moments:
    rivals = [team for team in memory.rules.all_teams() if team != winners]
    scores = [
        (max(dogs_in_barn(play.before, team) for team in rivals), play)
        for play in reversed(memory.plays)
    ]
    if scores:
        theirs, play = max(scores, key=lambda s: s[0] - dogs_in_barn(s[1].before, winners))
        behind = theirs - dogs_in_barn(play.before, winners)
        if behind >= max(2, len(winners)):
            key, n = say.names.side(winners, "ending.deficit"), say.names.number(behind)
            yield play.round, say(key, team=say.names.team(winners), round=play.round, n=n)


def _costliest_catch(say: VariantPicker, memory: StoryMemory) -> _Moments:
    """The dog that was caught nearest to its barn."""
    losses = [
        (steps_to_barn(memory.rules, capture.victim.seat, capture.place), -capture.round, capture)
        for capture in memory.catches
    ]
    if losses and min(losses)[0] <= LONGEST_RUN:
        steps, _, capture = min(losses)
        dog, other = say.names.dog(capture.victim), say.names.dog(capture.hunter)
        n = say.names.number(steps)
        yield capture.round, say("ending.catch", round=capture.round, dog=dog, other=other, n=n)


def _greatest_swap(say: VariantPicker, memory: StoryMemory, winners: Team) -> _Moments:
    gains = [
        (ground_won(play.rules, trip), play.round, trip.dog)
        for play in memory.plays
        if play.is_swap and play.played.seat in winners
        for trip in play.played.trips
        if trip.dog.seat in winners
    ]
    if gains and max(gains)[0] >= _SWAP_TO_RECALL:
        steps, number, dog = max(gains)
        n = say.names.number(steps)
        yield number, say("ending.swap", round=number, dog=say.names.dog(dog), n=n)


def _lead_for_good(say: VariantPicker, memory: StoryMemory, winners: Team) -> _Moments:
    for play in reversed(memory.plays):
        (best, leaders), (second, _), *_ = standings(play.rules, play.before)
        if leaders != winners or best == second:
            kind = "late_lead" if play.round == memory.round else "lead"
            opening = next(each for each in memory.plays if each.round == play.round)
            if kind == "late_lead" and standings(play.rules, opening.before)[0][1] == winners:
                return  # A card or two spent behind is no comeback.
            key, team = say.names.side(winners, f"ending.{kind}"), say.names.team(winners)
            yield play.round, say(key, team=team, round=play.round)
            return


def _honours(say: VariantPicker, memory: StoryMemory, pack: Pack) -> Iterator[str]:
    names, catches = say.names, memory.catches
    feuds = Counter(frozenset((capture.hunter, capture.victim)) for capture in catches)
    for feud, times in feuds.most_common(1):
        if times >= OFTEN:
            dog, other = map(names.dog, sorted(feud))
            yield say("ending.feud", dog=dog, other=other, n=names.number(times))
    most_caught = dict(Counter(capture.victim for capture in catches).most_common(1))
    for victim, times in most_caught.items():
        if times >= 2:
            fate = "in" if in_barn(pack[victim.seat][victim.number]) else "out"
            yield say(f"ending.most_caught.{fate}", dog=names.dog(victim), n=names.number(times))
    for hunter, times in Counter(capture.hunter for capture in catches).most_common(1):
        if times >= OFTEN and hunter not in most_caught:
            yield say("ending.most_catches", dog=names.dog(hunter), n=names.number(times))
    idle = [dog for dog, place in each_dog(pack) if place == HOME and not memory.has_run(dog)]
    for sleeper in idle[:1]:
        yield say("ending.never_out", dog=names.dog(sleeper))
