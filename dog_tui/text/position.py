"""`look`, `inventory` and `examine`: the position in words, complete enough to play by."""

from dog_engine.board import FRESH, HOME, colour_moved, in_barn
from dog_engine.cards import DECK, Card
from dog_engine.dogs import Dog
from dog_engine.game import Phase
from dog_engine.movegen import may_idle, must_fold
from dog_engine.view import SeatView
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.dogs_and_landmarks import dog_name
from dog_tui.i18n.names import Names
from dog_tui.i18n.seating import Seating
from dog_tui.i18n.text_line import TextLine
from dog_tui.narration.character_lines import nature
from dog_tui.narration.places import spot, whereabouts
from dog_tui.narration.score import score_line
from dog_tui.narration.standings import (
    barn_field,
    clear_leaders,
    neighbours,
    on_track,
    pursuers,
    steps_to_barn,
)
from dog_tui.text.refusals import why_stuck_card
from dog_tui.text.rulebook import card_purpose

_WITHIN_SIGHT = 6


def score(words: Catalog, seating: Seating, view: SeatView) -> str:
    return score_line(Names(words, seating), view)


def lead(words: Catalog, seating: Seating, view: SeatView) -> str:
    """Who is winning, by all the ground that the dogs have covered."""
    if view.winners:
        return outlook(words, seating, view)
    leaders = clear_leaders(view.rules, view.pack)
    if leaders is None:
        return words("position.lead.level")
    names = Names(words, seating)
    return words(names.side(leaders, "position.lead"), team=names.team(leaders))


def look(words: Catalog, seating: Seating, view: SeatView) -> list[TextLine]:
    names, seats = Names(words, seating), view.rules.seats
    lines = [TextLine(score(words, seating, view))]
    for seat in sorted(range(seats), key=lambda seat: (seat - (view.seat or 0)) % seats):
        tell = _dogs_in_full if seat == seating.me else _dogs_in_short
        lines.append(TextLine(tell(names, view, seat), seat=seat))
    return [*lines, TextLine(outlook(words, seating, view))]


def inventory(words: Catalog, seating: Seating, view: SeatView) -> list[TextLine]:
    if view.seat is None:
        return [TextLine(words("position.hand.watching"))]
    names = Names(words, seating)
    if not view.hand:
        return [TextLine(outlook(words, seating, view))]
    lines = [TextLine(words("position.hand.holds", cards=names.cards(view.hand)))]
    alike: dict[str, list[Card]] = {}
    for card in dict.fromkeys(view.hand):
        stuck = why_stuck_card(words, seating, view, card) if view.phase is Phase.PLAY else None
        text = (
            words("position.hand.stuck", why=stuck)
            if stuck
            else card_purpose(words, view.rules, card)
        )
        alike.setdefault(text, []).append(card)
    for text, cards in alike.items():
        lines.append(TextLine(words("position.hand.card", cards=names.cards(cards), text=text)))
    return [*lines, TextLine(outlook(words, seating, view))]


def outlook(words: Catalog, seating: Seating, view: SeatView) -> str:
    """What happens next, and what that asks of me."""
    names, seat = Names(words, seating), view.seat
    waiting = names.players(view.waiting_for)
    if view.phase is Phase.OVER:
        return words("position.next.over", team=names.players(view.winners))
    if view.phase is Phase.SHUFFLE:
        return words("position.next.shuffle")
    if view.phase is Phase.GIVE:
        if seat is None or not view.may_act:
            return words("position.next.choosing", players=waiting, count=len(view.waiting_for))
        if view.gift:
            others = [each for each in view.rules.gift_circle(seat) if each in view.waiting_for]
            card, players = names.card(view.gift), names.players(others)
            return words("position.next.may_change", card=card, players=players, count=len(others))
        return words("position.next.give", partner=names.player(view.rules.gift_to(seat)))
    if seat is None:
        return words("position.next.turn_of", who=waiting)
    if not view.hand:
        return words("position.next.no_cards", who=waiting)
    stuck = must_fold(view.rules, view.board, seat, view.hand)
    if not view.may_act:
        return words(f"position.next.{'stuck_for_now' if stuck else 'turn_of'}", who=waiting)
    if may_idle(view.rules, view.board, seat, view.hand):
        return words("position.next.idle_or_fold")
    return words(f"position.next.{'fold' if stuck else 'play'}")


def examine_dog(words: Catalog, seating: Seating, view: SeatView, dog: Dog) -> list[TextLine]:
    names, rules, place = Names(words, seating), view.rules, view.pack[dog.seat][dog.number]
    facts = [
        names.about(dog.seat, "position.dog.nature", dog=dog_name(dog), nature=nature(words, dog)),
        words(
            "position.where.dog",
            dog=names.dog(dog).he.cap,
            where=whereabouts(names, rules, view.pack, dog),
        )
        + ".",
    ]
    if place == HOME:
        facts.append(words("position.dog.needs_start"))
    elif in_barn(place):
        facts.append(words("position.dog.safe"))
    elif place == FRESH:
        facts.append(words("position.dog.untouchable"))
    ahead = [
        words(f"position.dog.{'blocker' if fresh else 'at'}", dog=names.dog(other), gap=gap)
        for gap, other, fresh in neighbours(rules, view.pack, dog, ahead=True)
    ]
    if ahead:
        facts.append(words("position.dog.ahead", dogs=", ".join(ahead)))
    if on_track(place) and place != FRESH:
        behind = [
            words("position.dog.at", dog=names.dog(other), gap=gap)
            for gap, other, _ in pursuers(rules, view.pack, dog)
        ]
        facts.append(
            words(f"position.dog.{'behind' if behind else 'alone'}", dogs=", ".join(behind))
        )
    return [TextLine(" ".join(facts), seat=dog.seat)]


def examine_player(words: Catalog, seating: Seating, view: SeatView, seat: int) -> list[TextLine]:
    names = Names(words, seating)
    mates = [other for other in view.rules.team(seat) if other != seat]
    role = "me" if seat == seating.me else "partner" if seating.me in mates else "other"
    who = words(
        f"position.player.{role if mates else role + '_alone'}",
        who=names.player(seat),
        mates=names.players(mates),
        cards=words("position.cards", count=view.hand_sizes[seat]),
    )
    helped = colour_moved(view.rules, view.board, seat)
    if helped == seat:
        dogs = _dogs_in_full(names, view, seat)
    else:
        dogs = names.about(helped, "position.player.finished")
    return [TextLine(f"{who} {dogs}", seat=seat)]


def examine_card(words: Catalog, seating: Seating, view: SeatView, card: Card) -> list[TextLine]:
    name = Names(words, seating).card(card)
    facts = [words("position.hand.card", cards=name, text=card_purpose(words, view.rules, card))]
    if card in view.hand:
        stuck = why_stuck_card(words, seating, view, card)
        facts.append(
            words(f"position.card.{'stuck' if stuck else 'playable'}", card=name, why=stuck)
        )
    facts.append(words("position.card.seen", seen=view.discards.count(card), all=DECK.count(card)))
    return [TextLine(" ".join(facts))]


def _dogs_in_full(names: Names, view: SeatView, seat: int) -> str:
    words, facts, waiting = names.words, [], []
    for number, place in enumerate(view.pack[seat]):
        dog = Dog(seat, number)
        if place == HOME:
            waiting.append(dog)
            continue
        near = [
            words(f"position.near.{side}", dog=dog_name(other), count=gap)
            for side, found in (
                ("ahead", neighbours(view.rules, view.pack, dog, ahead=True)),
                ("behind", pursuers(view.rules, view.pack, dog)),
            )
            for gap, other, _ in found[:1]
            if gap <= _WITHIN_SIGHT
        ]
        where = whereabouts(names, view.rules, view.pack, dog)
        fact = words("position.where.dog", dog=dog_name(dog), where=where)
        facts.append(
            words("position.near.both", fact=fact, near=words.listing(near)) if near else fact
        )
    if waiting:
        facts.append(words("position.where.kennel", dogs=names.dogs(waiting), count=len(waiting)))
    return " ".join(f"{fact}." for fact in facts)


def _dogs_in_short(names: Names, view: SeatView, seat: int) -> str:
    words, rules, facts, waiting = names.words, view.rules, [], []
    for number, place in enumerate(view.pack[seat]):
        dog = Dog(seat, number)
        if place == HOME:
            waiting.append(dog)
        elif in_barn(place):
            facts.append(words("position.others.barn", dog=dog_name(dog), field=barn_field(place)))
        elif place == FRESH:
            facts.append(words("position.others.fresh", dog=dog_name(dog)))
        else:
            at, left = spot(names, rules, place), steps_to_barn(rules, seat, place)
            facts.append(words("position.others.lane", dog=dog_name(dog), at=at, left=left))
    if waiting:
        facts.append(words("position.others.kennel", dogs=names.dogs(waiting)))
    return words(
        f"position.others.{'partner' if names.seating.me in rules.team(seat) else 'player'}",
        who=names.player(seat),
        cards=words("position.cards", count=view.hand_sizes[seat]),
        facts="; ".join(facts),
    )
