"""`look`, `inventory` and `examine`: the position in words, complete enough to play by."""

from dog_engine.board import FRESH, HOME, colour_moved, in_barn
from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.game import Phase
from dog_engine.movegen import may_idle, must_fold
from dog_engine.view import SeatView
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine
from dog_tui.story.places import (
    barn_field,
    neighbours,
    on_track,
    pursuers,
    spot,
    steps_to_barn,
    whereabouts,
)
from dog_tui.story.speech import nature
from dog_tui.story.standings import clear_leaders, score_line
from dog_tui.story.words.refusals import why_stuck_card
from dog_tui.story.words.rulebook import card_purpose

_WITHIN_SIGHT = 6


def score(catalog: Catalog, seating: Seating, view: SeatView) -> str:
    return score_line(Names(catalog, seating), view)


def lead(catalog: Catalog, seating: Seating, view: SeatView) -> str:
    """Who is winning, by all the ground that the dogs have covered."""
    if view.winners:
        return outlook(catalog, seating, view)
    leaders = clear_leaders(view.rules, view.pack)
    if leaders is None:
        return catalog("position.lead.level")
    names = Names(catalog, seating)
    return catalog(names.side(leaders, "position.lead"), team=names.team(leaders))


def look(catalog: Catalog, seating: Seating, view: SeatView) -> list[TextLine]:
    names, seats = Names(catalog, seating), view.rules.seats
    lines = [TextLine(score(catalog, seating, view))]
    for seat in sorted(range(seats), key=lambda seat: (seat - (view.seat or 0)) % seats):
        tell = _dogs_in_full if seat == seating.me else _dogs_in_short
        lines.append(TextLine(tell(names, view, seat), seat=seat))
    return [*lines, TextLine(outlook(catalog, seating, view))]


def inventory(catalog: Catalog, seating: Seating, view: SeatView) -> list[TextLine]:
    if view.seat is None:
        return [TextLine(catalog("position.hand.watching"))]
    names = Names(catalog, seating)
    if not view.hand:
        return [TextLine(outlook(catalog, seating, view))]
    lines = [TextLine(catalog("position.hand.holds", cards=names.cards(view.hand)))]
    alike: dict[str, list[Card]] = {}
    for card in dict.fromkeys(view.hand):
        stuck = why_stuck_card(catalog, seating, view, card) if view.phase is Phase.PLAY else None
        text = (
            catalog("position.hand.stuck", why=stuck)
            if stuck
            else card_purpose(catalog, view.rules, card)
        )
        alike.setdefault(text, []).append(card)
    for text, cards in alike.items():
        lines.append(TextLine(catalog("position.hand.card", cards=names.cards(cards), text=text)))
    return [*lines, TextLine(outlook(catalog, seating, view))]


def outlook(catalog: Catalog, seating: Seating, view: SeatView) -> str:
    """What happens next, and what that asks of me."""
    names, seat = Names(catalog, seating), view.seat
    waiting = names.players(view.waiting_for)
    if view.phase is Phase.OVER:
        return catalog("position.next.over", team=names.players(view.winners))
    if view.phase is Phase.SHUFFLE:
        return catalog("position.next.shuffle")
    if view.phase is Phase.GIVE:
        if seat is None or not view.may_act:
            return catalog("position.next.choosing", players=waiting, count=len(view.waiting_for))
        if view.gift:
            others = [each for each in view.rules.gift_circle(seat) if each in view.waiting_for]
            card, players = names.card(view.gift), names.players(others)
            return catalog(
                "position.next.may_change", card=card, players=players, count=len(others)
            )
        return catalog("position.next.give", partner=names.player(view.rules.gift_to(seat)))
    if seat is None:
        return catalog("position.next.turn_of", who=waiting)
    if not view.hand:
        return catalog("position.next.no_cards", who=waiting)
    stuck = must_fold(view.rules, view.board, seat, view.hand)
    if not view.may_act:
        return catalog(f"position.next.{'stuck_for_now' if stuck else 'turn_of'}", who=waiting)
    if may_idle(view.rules, view.board, seat, view.hand):
        return catalog("position.next.idle_or_fold")
    return catalog(f"position.next.{'fold' if stuck else 'play'}")


def examine_dog(catalog: Catalog, seating: Seating, view: SeatView, dog: Dog) -> list[TextLine]:
    names, rules, place = Names(catalog, seating), view.rules, view.pack[dog.seat][dog.number]
    facts = [
        names.about(
            dog.seat, "position.dog.nature", dog=dog_name(dog), nature=nature(catalog, dog)
        ),
        catalog(
            "position.where.dog",
            dog=names.dog(dog).he.cap,
            where=whereabouts(names, rules, view.pack, dog),
        )
        + ".",
    ]
    if place == HOME:
        facts.append(catalog("position.dog.needs_start"))
    elif in_barn(place):
        facts.append(catalog("position.dog.safe"))
    elif place == FRESH:
        facts.append(catalog("position.dog.untouchable"))
    ahead = [
        catalog(f"position.dog.{'blocker' if fresh else 'at'}", dog=names.dog(other), gap=gap)
        for gap, other, fresh in neighbours(rules, view.pack, dog, ahead=True)
    ]
    if ahead:
        facts.append(catalog("position.dog.ahead", dogs=", ".join(ahead)))
    if on_track(place) and place != FRESH:
        behind = [
            catalog("position.dog.at", dog=names.dog(other), gap=gap)
            for gap, other, _ in pursuers(rules, view.pack, dog)
        ]
        facts.append(
            catalog(f"position.dog.{'behind' if behind else 'alone'}", dogs=", ".join(behind))
        )
    return [TextLine(" ".join(facts), seat=dog.seat)]


def examine_player(catalog: Catalog, seating: Seating, view: SeatView, seat: int) -> list[TextLine]:
    names = Names(catalog, seating)
    mates = [other for other in view.rules.team(seat) if other != seat]
    role = "me" if seat == seating.me else "partner" if seating.me in mates else "other"
    who = catalog(
        f"position.player.{role if mates else role + '_alone'}",
        who=names.player(seat),
        mates=names.players(mates),
        cards=catalog("position.cards", count=view.hand_sizes[seat]),
    )
    helped = colour_moved(view.rules, view.board, seat)
    if helped == seat:
        dogs = _dogs_in_full(names, view, seat)
    else:
        dogs = names.about(helped, "position.player.finished")
    return [TextLine(f"{who} {dogs}", seat=seat)]


def _dogs_in_full(names: Names, view: SeatView, seat: int) -> str:
    catalog, facts, waiting = names.catalog, [], []
    for number, place in enumerate(view.pack[seat]):
        dog = Dog(seat, number)
        if place == HOME:
            waiting.append(dog)
            continue
        near = [
            catalog(f"position.near.{side}", dog=dog_name(other), count=gap)
            for side, found in (
                ("ahead", neighbours(view.rules, view.pack, dog, ahead=True)),
                ("behind", pursuers(view.rules, view.pack, dog)),
            )
            for gap, other, _ in found[:1]
            if gap <= _WITHIN_SIGHT
        ]
        where = whereabouts(names, view.rules, view.pack, dog)
        fact = catalog("position.where.dog", dog=dog_name(dog), where=where)
        facts.append(
            catalog("position.near.both", fact=fact, near=catalog.listing(near)) if near else fact
        )
    if waiting:
        facts.append(catalog("position.where.kennel", dogs=names.dogs(waiting), count=len(waiting)))
    return " ".join(f"{fact}." for fact in facts)


def _dogs_in_short(names: Names, view: SeatView, seat: int) -> str:
    catalog, rules, facts, waiting = names.catalog, view.rules, [], []
    for number, place in enumerate(view.pack[seat]):
        dog = Dog(seat, number)
        if place == HOME:
            waiting.append(dog)
        elif in_barn(place):
            facts.append(
                catalog("position.others.barn", dog=dog_name(dog), field=barn_field(place))
            )
        elif place == FRESH:
            facts.append(catalog("position.others.fresh", dog=dog_name(dog)))
        else:
            at, left = spot(names, rules, place), steps_to_barn(rules, seat, place)
            facts.append(catalog("position.others.lane", dog=dog_name(dog), at=at, left=left))
    if waiting:
        facts.append(catalog("position.others.kennel", dogs=names.dogs(waiting)))
    return catalog(
        f"position.others.{'partner' if names.seating.me in rules.team(seat) else 'player'}",
        who=names.player(seat),
        cards=catalog("position.cards", count=view.hand_sizes[seat]),
        facts="; ".join(facts),
    )
