"""Answers about dogs: where they are, how far they have to go, and who is after them."""

from contextlib import suppress
from dataclasses import replace

from dog_engine.actions import Run
from dog_engine.board import FRESH, HOME, field_of, in_barn
from dog_engine.cards import LONGEST_RUN, RANK_THAT_RUNS, SEVEN, Card, in_order
from dog_engine.dogs import Dog, Pack, each_dog
from dog_engine.illegal_move import IllegalMove
from dog_engine.referee import take_part
from dog_engine.seven import SEVEN_STEPS
from dog_tui.language.dogs_and_landmarks import LANDMARKS, dogs_at, initial, landmark_field
from dog_tui.prompt.answers.question import QuestionContext
from dog_tui.story.places import neighbours, steps_to_barn, threats, whereabouts
from dog_tui.story.speech import nature
from dog_tui.story.words.position import examine_dog
from dog_tui.story.words.rulebook import card_purpose

_MOST_HUNTERS = 3
_PARTS = {
    **dict.fromkeys(("barn", "home", "finished"), ("in_barn", in_barn)),
    "kennel": ("in_kennel", HOME.__eq__),
}


def describe(ask: QuestionContext) -> str:
    dog = ask.mentions.dogs[0]
    if ask.context.view is None:
        return f"{_introduction(ask, dog)} {owners(ask)}"
    text = examine_dog(ask.catalog, ask.context.seating, ask.view, dog)[0].text
    if losses := ask.memory.losses(dog):
        hunter, name = ask.names.dog(losses[-1].hunter), ask.names.dog(dog)
        times = ask.names.number(len(losses))
        text += " " + ask.text("dog.losses", count=len(losses), n=times, dog=name, hunter=hunter)
    return text


def owners(ask: QuestionContext) -> str:
    """Whose the named dogs are, or which dogs a player has."""
    mentions, me, names = ask.mentions, ask.context.seating.me, ask.names
    if mentions.dogs:
        colours = [_colour(ask, mentions.dogs[0].seat)] if mentions.any("colour") else []
        return " ".join([*(_owner(ask, dog) for dog in mentions.dogs), *colours])
    everyone = range(ask.rules.seats)
    asks_mine = me is not None and mentions.any("i") and mentions.any("HUE")
    seats = ([] if asks_mine else mentions.seats) or (
        [me]
        if me is not None and mentions.any("me")
        else ask.rivals
        if mentions.any("rival")
        else []
    )
    texts = [
        ask.about(seat, "dog.pack", dogs=names.dogs(ask.dogs_of(seat)))
        for seat in seats or everyone
        if ask.context.seating.names[seat]
    ]
    if not mentions.any("colour", "HUE", "which_am_i"):
        return " ".join(texts)
    return " ".join([*(_colour(ask, seat) for seat in seats), *texts, ask.text("dog.colours")])


def letter(ask: QuestionContext) -> str:
    wanted = next(iter(ask.mentions.letters), "")
    dogs = [dog for dog in dogs_at(ask.rules.seats) if initial(dog) == wanted]
    facts = []
    for dog in dogs:
        facts.append(ask.text("dog.letter", letter=wanted.upper(), dog=ask.names.dog(dog)))
        facts.append(_owner(ask, dog))
    if wanted.upper() in tuple(Card):
        card = Card(wanted.upper())
        purpose = card_purpose(ask.catalog, ask.rules, card)
        facts.append(ask.text("dog.card_letter", card=ask.names.card(card), text=purpose))
    return " ".join(facts) or ask.stock_answer("letter")


def where(ask: QuestionContext) -> str:
    mentions, facts = ask.mentions, [places(ask)]
    if mentions.any("why", "start", "when") and HOME in map(ask.place, ask.dogs):
        facts.append(ask.stock_answer("start"))
    return " ".join([*facts, _letters(ask)] if mentions.any("find", "letter") else facts)


def places(ask: QuestionContext) -> str:
    view, names = ask.view, ask.names
    waiting = [dog for dog in ask.dogs if ask.place(dog) == HOME]
    facts = [
        ask.catalog(
            "position.where.dog",
            dog=names.dog(dog),
            where=whereabouts(names, view.rules, view.pack, dog),
        )
        for dog in ask.dogs
        if dog not in waiting
    ]
    if waiting:
        kennel = ask.catalog("position.where.kennel", dogs=names.dogs(waiting), count=len(waiting))
        facts.append(kennel)
    return " ".join(f"{fact}." for fact in facts)


def _letters(ask: QuestionContext) -> str:
    me = ask.view.seat
    is_capital = ask.dogs[0].seat in ask.rules.team(me or 0)
    letters = [initial(dog).upper() if is_capital else initial(dog) for dog in ask.dogs]
    return ask.text("dog.find", letters=ask.catalog.listing(letters))


def my_places(ask: QuestionContext) -> str:
    return f"{ask.text('my_places')} {distance(ask)}"


def distance(ask: QuestionContext) -> str:
    mentions, out = ask.mentions, [dog for dog in ask.dogs if ask.is_out(dog)]
    if len(mentions.dogs) == 2 == len(out) and not mentions.any("barn", "home"):
        return _gap(ask, *out)
    is_from_me = mentions.any("danger", "behind", "ahead", "score") or (
        mentions.any("me") and mentions.any("OTHER_DOG", "PLAYER")
    )
    is_unclear = mentions.any("OTHER_DOG") and not is_from_me  # To the dog, or for it?
    if (is_from_me or is_unclear) and not mentions.any("barn", "home", "PLACE"):
        mine = filter(ask.is_out, ask.dogs_of(ask.view.seat or 0))
        if pairs := [(one, other) for other in mine for one in out if one != other]:
            dog, other = min(pairs, key=lambda pair: _apart(ask, *pair))
            gap = _gap(ask, dog, other)
            return f"{_to_barn(ask, dog)} {gap}" if is_unclear else gap
    if not out or (mentions.dogs and len(out) < len(mentions.dogs)):
        inside = [dog for dog in mentions.dogs if in_barn(ask.place(dog))]
        return " ".join([where(ask), *(_deeper(ask, dog) for dog in inside)])
    if mentions.landmark in LANDMARKS[: ask.rules.seats]:
        return " ".join(_to_landmark(ask, dog, mentions.landmark) for dog in out)
    return " ".join(_to_barn(ask, dog) for dog in sorted(out, key=lambda dog: _steps(ask, dog)))


def leader(ask: QuestionContext) -> str:
    mine = ask.mentions.any("me", "PLAYER", "rival")
    dogs = ask.dogs if mine or ask.mentions.dogs else list(dogs_at(ask.rules.seats))
    out = [dog for dog in dogs if ask.is_out(dog)]
    if not out:
        return ask.text("dog.none_out")
    pick, key = (max, "hindmost") if ask.mentions.any("hindmost") else (min, "nearest")
    first = pick(out, key=lambda dog: _steps(ask, dog))
    steps = ask.names.number(_steps(ask, first))
    nearest = ask.text(f"dog.{key}", dog=ask.names.dog(first), n=steps)
    return nearest if mine else f"{nearest} {_owner(ask, first)}"


def count(ask: QuestionContext) -> str:
    mentions = ask.mentions
    seats = list(dict.fromkeys(dog.seat for dog in ask.dogs))
    if not mentions.any("me", "PLAYER", "rival"):
        seats = list(range(ask.rules.seats))
    elif mentions.any("we") and ask.view.seat is not None:
        seats = list(ask.rules.team_from(ask.me))
    if (
        mentions.any("what", "who")
        and not mentions.any("most")
        and (part := mentions.first_of(tuple(_PARTS)))
    ):
        key, is_there = _PARTS[part]
        dogs = [dog for seat in seats for dog in ask.dogs_of(seat) if is_there(ask.place(dog))]
        return ask.text(f"dog.{key}", dogs=ask.names.dogs(dogs) if dogs else ask.text("dog.none"))
    return " ".join(
        ask.about(
            seat,
            "dog.count",
            barn=sum(map(in_barn, ask.view.pack[seat])),
            out=sum(map(ask.is_out, ask.dogs_of(seat))),
            kennel=ask.view.pack[seat].count(HOME),
        )
        for seat in seats
    )


def danger(ask: QuestionContext) -> str:
    mentions, pack, me = ask.mentions, ask.view.pack, ask.view.seat
    feared = [dog for dog in mentions.dogs if dog.seat in ask.rivals]
    ours = [dog for dog in mentions.dogs if dog not in feared]
    if me is None or (feared and not ours and not mentions.any("me") and mentions.any("is")):
        # `is Fido safe` and `is Fido dangerous` are too alike to answer only one.
        own = threat_to(ask, pack, feared[0]) or why_safe(ask, feared[0]) if feared else ""
        if me is not None and own:
            as_hunter = replace(mentions, cues=mentions.cues | {"me"})
            return f"{own} {danger(replace(ask, mentions=as_hunter))}"
        feared, dogs = [], ask.dogs
    else:
        dogs = ours or ask.dogs_of(_endangered_seat(ask))
    hunters = {hunter for dog in dogs if feared for hunter in threats(ask.rules, pack, dog)}
    key, prey = "cannot_reach" if ours else "harmless", ask.names.dogs(ours)
    facts = [
        ask.text(f"danger.{key}", dog=ask.names.dog(dog), others=prey)
        for dog in feared
        if dog not in hunters
    ]
    found = [text for dog in dogs if (text := threat_to(ask, pack, dog))]
    if facts or found:
        return " ".join([*facts, *found])
    if len(dogs) == 1:
        return why_safe(ask, dogs[0])
    if not any(map(ask.is_out, dogs)):
        return ask.text("danger.none_out")
    return ask.text("danger.all_safe", dogs=_out_of(ask, dogs))


def _endangered_seat(ask: QuestionContext) -> int:
    """A player who is named with me, or as a danger, is the hunter."""
    mentions = ask.mentions
    seat = next(iter(mentions.seats), ask.me)
    is_hunter = mentions.any("HUNTED") or (seat in ask.rivals and not mentions.any("is"))
    return ask.me if is_hunter or (seat in ask.rivals and mentions.any("me")) else seat


def threat_to(ask: QuestionContext, pack: Pack, dog: Dog) -> str | None:
    """It goes by the board, and says nothing of who holds what."""
    hunters = [
        ask.text("danger.hunter", dog=ask.names.dog(hunter), cards=ask.any_of(in_order(cards)))
        for hunter, cards in list(threats(ask.rules, pack, dog).items())[:_MOST_HUNTERS]
    ]
    if not hunters:
        return None
    return ask.text("danger.reach", dog=ask.names.dog(dog), hunters=ask.catalog.listing(hunters))


def near(ask: QuestionContext) -> str:
    sides = [side for side in ("ahead", "behind") if ask.mentions.any(side)]
    sides = sides or ["ahead", "behind"]
    facts = []
    for dog in filter(ask.is_out, ask.dogs):
        for side in sides:
            found = neighbours(ask.rules, ask.view.pack, dog, ahead=side == "ahead")
            others = [
                ask.catalog("position.dog.at", dog=ask.names.dog(other), gap=gap)
                for gap, other, _ in found
            ]
            listed = ask.catalog.listing(others) or ask.text("near.nobody")
            facts.append(ask.text(f"near.{side}", dog=ask.names.dog(dog), dogs=listed))
    return " ".join(facts) or where(ask)


def blockades(ask: QuestionContext) -> str:
    """Whether a named dog blocks, and who is in the way of mine."""
    named = ask.mentions.dogs[:1]
    ours = [dog for dog in ask.dogs if dog.seat not in ask.rivals]
    facts = [
        ask.text("blocked.by", dog=ask.names.dog(dog), other=ask.names.dog(other), gap=gap)
        for dog in dict.fromkeys((*ours, *ask.dogs_of(ask.view.seat or 0)))
        for gap, other, fresh in neighbours(ask.rules, ask.view.pack, dog, ahead=True)
        if fresh
    ]
    for dog in named:
        key = "is" if ask.place(dog) == FRESH else "inside" if in_barn(ask.place(dog)) else "is_not"
        own = ask.text(f"blocked.{key}", dog=ask.names.dog(dog))
        return " ".join([own, *facts] if key != "is_not" or dog not in ours else [*facts, own])
    fresh = [dog for dog, place in each_dog(ask.view.pack) if place == FRESH]
    if not facts and fresh:
        facts = [ask.text("blocked.fresh", dogs=ask.names.dogs(fresh))]
    return " ".join([*(facts or [ask.text("blocked.nobody")]), ask.text("blocked.rule")])


def at_gate(ask: QuestionContext) -> str:
    gate = field_of(next(iter(ask.mentions.seats), ask.view.seat or 0), FRESH)
    for dog, place in each_dog(ask.view.pack):
        if field_of(dog.seat, place) == gate:
            return _owner(ask, dog)
    return ask.catalog("world.empty")


def cards_to_barn(ask: QuestionContext, dog: Dog) -> list[Card]:
    """The ranks that would take a dog into its barn, or deeper into it."""
    view, ranks = ask.view, []
    for steps in range(1, LONGEST_RUN + 1):
        with suppress(IllegalMove):
            run = Run(dog.seat, ask.place(dog), steps, True)
            take_part(view.rules, view.board, dog.seat, run, steps == SEVEN_STEPS)
            ranks.append(RANK_THAT_RUNS.get(steps, SEVEN))
    return ranks


def _to_barn(ask: QuestionContext, dog: Dog) -> str:
    name, steps = ask.names.dog(dog), ask.names.number(_steps(ask, dog))
    text = ask.text("distance.barn", dog=name, n=steps)
    if ranks := cards_to_barn(ask, dog):
        text += " " + ask.text("distance.cards", dog=name, cards=ask.any_of(ranks))
    return text


def _deeper(ask: QuestionContext, dog: Dog) -> str:
    ranks = cards_to_barn(ask, dog)
    key = "deeper" if ranks else "deepest"
    return ask.text(f"distance.{key}", dog=ask.names.dog(dog), cards=ask.any_of(ranks))


def _gap(ask: QuestionContext, one: Dog, other: Dog) -> str:
    gap = _apart(ask, one, other)
    if (_field(ask, one) + gap) % ask.rules.fields != _field(ask, other):
        one, other = other, one
    behind, ahead = ask.names.dog(one), ask.names.dog(other)
    return ask.text("distance.gap", dog=behind, other=ahead, n=ask.names.number(gap))


def _apart(ask: QuestionContext, one: Dog, other: Dog) -> int:
    gap = (_field(ask, other) - _field(ask, one)) % ask.rules.fields
    return min(gap, ask.rules.fields - gap)


def _to_landmark(ask: QuestionContext, dog: Dog, landmark: str) -> str:
    steps = (landmark_field(LANDMARKS.index(landmark)) - _field(ask, dog)) % ask.rules.fields
    if not steps:
        at = ask.catalog(f"farm.place.{landmark}.at")
        return ask.catalog("position.where.dog", dog=ask.names.dog(dog), where=at) + "."
    to = ask.catalog(f"farm.place.{landmark}.to")
    return ask.text("distance.landmark", dog=ask.names.dog(dog), n=ask.names.number(steps), to=to)


def why_safe(ask: QuestionContext, dog: Dog) -> str:
    place = ask.place(dog)
    case = {HOME: "kennel", FRESH: "fresh"}.get(place, "barn" if in_barn(place) else "lane")
    return ask.text(f"danger.safe.{case}", dog=ask.names.dog(dog))


def _out_of(ask: QuestionContext, dogs: list[Dog]) -> str:
    return ask.catalog.listing([str(ask.names.dog(dog)) for dog in dogs if ask.is_out(dog)], "or")


def _introduction(ask: QuestionContext, dog: Dog) -> str:
    return ask.text("dog.is", dog=ask.names.dog(dog), nature=nature(ask.catalog, dog))


def _owner(ask: QuestionContext, dog: Dog) -> str:
    me = ask.context.seating.me
    if not ask.context.seating.names[dog.seat]:
        return ask.text("dog.ownerless", dog=ask.names.dog(dog), seat=dog.seat + 1)
    is_friend = me is not None and dog.seat != me and dog.seat in ask.rules.team(me)
    if is_friend:
        return ask.text("dog.friend", dog=ask.names.dog(dog), who=ask.names.player(dog.seat))
    return ask.about(dog.seat, "dog.owner", dog=ask.names.dog(dog))


def _colour(ask: QuestionContext, seat: int) -> str:
    return ask.about(seat, "dog.colour", hue=ask.text(f"hue.{ask.context.hue_of(seat)}"))


def _steps(ask: QuestionContext, dog: Dog) -> int:
    return steps_to_barn(ask.rules, dog.seat, ask.place(dog))


def _field(ask: QuestionContext, dog: Dog) -> int:
    field = field_of(dog.seat, ask.place(dog))
    assert field is not None
    return field
