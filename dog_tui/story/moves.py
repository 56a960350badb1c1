"""The facts of a turn in a sentence or two: who, which card, which dog, and what came of it."""

from dog_engine.board import FRESH, colour_moved, in_barn
from dog_engine.cards import LONGEST_RUN, SEVEN, STEPS, Card
from dog_engine.dogs import Dog, Pack, Trip, board_under
from dog_engine.events import Folded
from dog_engine.illegal_move import Reason
from dog_engine.referee import why_stuck
from dog_engine.variant import Rules
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.names import Names
from dog_tui.story.places import (
    Motion,
    barn_field,
    destination,
    ground_won,
    neighbours,
    on_track,
    spot,
    steps_to_barn,
)
from dog_tui.story.played_card import PlayedCard
from dog_tui.story.remark_candidates import closest_rival
from dog_tui.story.speech import nature
from dog_tui.story.standings import dogs_in_barn, dogs_to_win
from dog_tui.story.story_memory import StoryMemory
from dog_tui.story.variety import VariantPicker

_LONGEST_AMBLE, _LONGEST_TROT = 3, 8


def play_facts(
    say: VariantPicker, memory: StoryMemory, play: PlayedCard, verbose: bool, counts_barn: bool
) -> str:
    """`Robo's 5: Momo trots to the mill.` `memory` has not been told of the play yet."""
    trips, card = play.played.trips, _card(say.names, play)
    if not trips:
        return say("moves.idle", card=card)
    if play.is_swap:
        sentences = [_swap(say, play, card)]
    elif len(trips) > 1 or (play.catches and play.arrivals):
        sentences = _split_seven(say, play, card)
    elif play.catches:
        sentences = [_catch(say, play, trips[0], card)]
    else:
        sentences = [_trip(say, memory, play, trips[0], card)]
    if play.arrivals:
        sentences[1:1] = _barn_count(say, play) if counts_barn else []
    elif verbose and (left := _steps_left(play)) > LONGEST_RUN:
        sentences.append(say("moves.to_go", left=left))
    return " ".join(sentences)


def fold_facts(say: VariantPicker, rules: Rules, pack: Pack, fold: Folded) -> str:
    cards = say.names.cards(fold.cards)
    colour = colour_moved(rules, board_under(pack), fold.seat)
    if not any(map(on_track, pack[colour])):
        return say.about(fold.seat, "moves.fold.none_out", cards=cards)
    if blocker := _blocker(rules, pack, fold, colour):
        return say.about(fold.seat, "moves.fold.blocked", cards=cards, dog=say.names.dog(blocker))
    return say.about(fold.seat, "moves.fold.stuck", cards=cards)


def _card(names: Names, play: PlayedCard) -> str:
    """`Your King`, `Robo's Joker as 9`, `Mia's Ace as 11`"""
    played = play.played
    card = names.about(played.seat, "moves.card", card=names.card(played.card))
    if not played.trips or play.motion(played.trips[0]) is Motion.START:
        return card
    if played.rank is Card.ACE:
        return names.catalog("moves.card_as", card=card, value=played.trips[0].steps)
    if played.rank is not played.card:
        return names.catalog("moves.card_as", card=card, value=names.card(played.rank))
    return card


def _trip(say: VariantPicker, memory: StoryMemory, play: PlayedCard, trip: Trip, card: str) -> str:
    names, dog = say.names, say.names.dog(trip.dog)
    match play.motion(trip):
        case Motion.START if memory.losses(trip.dog):
            return say("moves.start.again", card=card, dog=dog)
        case Motion.START if trip.dog not in say.epithets and say.introduces(trip.dog):
            character = nature(names.catalog, trip.dog)
            return say("moves.start.first", card=card, dog=dog, nature=character)
        case Motion.START:
            return say("moves.start.known", card=card, name=say.epithets.get(trip.dog, dog))
        case Motion.BARN | Motion.DEEPER as motion:
            return say(f"moves.{motion}.{barn_field(trip.target)}", card=card, dog=dog)
        case Motion.LAP:
            return say("moves.lap", card=card, dog=dog)
        case Motion.RUN if (
            trip.origin == FRESH and not memory.has_run(trip.dog) and say.introduces(trip.dog)
        ):
            to, character = destination(names, play.rules, trip), nature(names.catalog, trip.dog)
            return say("moves.debut", card=card, dog=dog, nature=character, to=to)
    return _run(say, play, trip, card)


def _run(say: VariantPicker, play: PlayedCard, trip: Trip, card: str) -> str:
    """Told by what matters most: the barn if it is near, else an opponent, else a landmark."""
    names, rules, dog = say.names, play.rules, say.names.dog(trip.dog)
    left = steps_to_barn(rules, trip.dog.seat, trip.target)
    if left <= LONGEST_RUN:
        key = "moves.near_barn.back" if trip.steps < 0 else "moves.near_barn.on"
        return say(key, card=card, dog=dog, n=names.number(left))
    if trip.steps < 0:
        return say("moves.back", card=card, dog=dog, to=destination(names, rules, trip))
    for key, ahead in (("moves.behind", True), ("moves.ahead", False)):
        if rival := closest_rival(rules, play.after, trip.dog, ahead):
            other, gap = names.dog(rival.dog), names.number(rival.gap)
            return say(key, card=card, dog=dog, other=other, n=gap)
    pace = "amble" if trip.steps <= _LONGEST_AMBLE else "trot"
    key = "moves.dash" if trip.steps > _LONGEST_TROT else f"moves.{pace}"
    return say(key, card=card, dog=dog, to=destination(names, rules, trip))


def _catch(say: VariantPicker, play: PlayedCard, trip: Trip, card: str) -> str:
    if play.motion(trip) is Motion.START:
        how = "starting"
    elif play.played.rank is SEVEN:
        how = "many" if len(trip.caught) > 1 else "sweeping"
    else:
        how = "backing" if trip.steps < 0 else "landing"
    return say(f"moves.catch.{how}", card=card, **_hunt(say.names, play, trip))


def _hunt(names: Names, play: PlayedCard, trip: Trip) -> dict[str, object]:
    return {
        "dog": names.dog(trip.dog),
        "victims": names.dogs(catch.dog for catch in trip.caught),
        "at": spot(names, play.rules, trip.caught[0].place),
    }


def _split_seven(say: VariantPicker, play: PlayedCard, card: str) -> list[str]:
    names, trips = say.names, play.played.trips
    parts = [
        names.catalog(f"moves.part.{play.motion(trip)}", dog=names.dog(trip.dog), steps=trip.steps)
        for trip in trips
    ]
    catches = [
        say(
            f"moves.catch.{'several' if len(trip.caught) > 1 else 'part'}",
            **_hunt(names, play, trip),
        )
        for trip in trips
        if trip.caught
    ]
    return [say("moves.split", card=card, parts=", ".join(parts)), *catches]


def _swap(say: VariantPicker, play: PlayedCard, card: str) -> str:
    names, (own, other) = say.names, play.played.trips
    gains = [ground_won(play.rules, trip) for trip in (own, other)]
    kinds = ".".join("gain" if gain > 0 else "loss" for gain in gains)
    n, m = (names.number(abs(gain)) for gain in gains)
    dog, other_dog = names.dog(own.dog), names.dog(other.dog)
    return say(f"moves.swap.{kinds}", card=card, dog=dog, other=other_dog, n=n, m=m)


def _barn_count(say: VariantPicker, play: PlayedCard) -> list[str]:
    inside = dogs_in_barn(play.after, play.rules.team(play.played.seat))
    needed = dogs_to_win(play.rules)
    if inside == needed:
        return []
    return [say("moves.count", n=say.names.number(inside), all=say.names.number(needed))]


def _steps_left(play: PlayedCard) -> int:
    """For a card that ran one dog along the lane; otherwise none."""
    trip, *others = play.played.trips
    if others or play.catches or not trip.steps or not on_track(trip.target):
        return 0
    return steps_to_barn(play.rules, trip.dog.seat, trip.target)


def _blocker(rules: Rules, pack: Pack, fold: Folded, colour: int) -> Dog | None:
    """A fresh dog that stands in the way of one of the folded cards."""
    board = board_under(pack)
    reach = [
        max(STEPS[card])
        for card in fold.cards
        if STEPS[card] and why_stuck(rules, board, fold.seat, card) is Reason.BLOCKED
    ]
    for number, place in enumerate(pack[colour]):
        if reach and place < FRESH:
            for gap, other, fresh in neighbours(rules, pack, Dog(colour, number), ahead=True):
                if fresh and gap <= max(reach):
                    return other
    return None


def in_brief(names: Names, play: PlayedCard) -> str:
    catalog, played = names.catalog, play.played
    card = names.card(played.card).name
    if played.rank is not played.card:
        card = catalog("moves.brief.joker", rank=names.card(played.rank))
    if not played.trips:
        facts = catalog("moves.brief.idle")
    elif play.is_swap:
        dog, other = (dog_name(trip.dog) for trip in played.trips)
        facts = catalog("moves.brief.swap", dog=dog, other=other)
    else:
        facts = "; ".join(_brief_trip(names, play, trip) for trip in played.trips)
    catches = [
        catalog("moves.brief.catch", dog=dog_name(dog), victims=names.dogs(c.dog for c in caught))
        for dog, _, _, _, caught in played.trips
        if caught
    ]
    return " ".join(
        [names.about(played.seat, "moves.brief.plays", card=card, facts=facts), *catches]
    )


def in_a_line(names: Names, play: PlayedCard) -> str:
    """Shorter still: `Robo's 5: Fido runs.` A catch leaves out the dogs that only ran."""
    catalog, played = names.catalog, play.played
    trips = [trip for trip in played.trips if trip.caught or trip in play.arrivals]
    if play.is_swap:
        dog, other = (dog_name(trip.dog) for trip in played.trips)
        facts = [catalog("moves.line.swap", dog=dog, other=other)]
    elif len(played.trips) > 1 and not trips:
        facts = [catalog("moves.line.split", dogs=names.dogs(trip.dog for trip in played.trips))]
    else:
        facts = [
            catalog(
                f"moves.line.{'catch' if trip.caught else play.motion(trip)}",
                dog=dog_name(trip.dog),
                victims=names.dogs(catch.dog for catch in trip.caught),
            )
            for trip in trips or played.trips
        ]
        hunters = (trip.dog for trip in play.arrivals if trip.caught)
        facts += [catalog("moves.line.barn", dog=dog_name(dog)) for dog in hunters]
    card = names.about(played.seat, "moves.card", card=names.card(played.card))
    return f"{card}: {', '.join(facts) or catalog('moves.brief.idle')}."


def _brief_trip(names: Names, play: PlayedCard, trip: Trip) -> str:
    key, dog = f"moves.brief.{play.motion(trip)}", dog_name(trip.dog)
    if in_barn(trip.target):
        return names.catalog(key, dog=dog, field=barn_field(trip.target))
    return names.catalog(key, dog=dog, left=steps_to_barn(play.rules, trip.dog.seat, trip.target))
