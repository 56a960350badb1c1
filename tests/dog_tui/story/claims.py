"""What each of the narrator's sentences claims, checked against the game by a geometry of its own.

A claim is a catalogue key with the values that were filled in. A key that is told and has no check
here fails the test, so a new kind of sentence must say what makes it true.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from dog_engine.board import BARN, FRESH, HOME
from dog_engine.dogs import Dog, Pack, each_dog
from dog_engine.events import Exchanged, Folded, Played, RoundBegan
from dog_engine.record import Moment
from dog_engine.variant import Rules
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import LANDMARKS, dog_name
from dog_tui.language.seating import Seating
from dog_tui.story.standings import standings


class Kill(NamedTuple):
    round: int
    hunter: Dog
    victim: Dog
    field: int


@dataclass
class Facts:
    """The game up to and including one entry, with all that is hidden."""

    rules: Rules
    seating: Seating
    catalog: Catalog
    moments: list[Moment] = field(default_factory=list)
    kills: list[Kill] = field(default_factory=list)
    exchange: Exchanged | None = None

    def add(self, moment: Moment) -> None:
        self.moments.append(moment)
        self.before, self.after = moment.before.pack, moment.after.pack
        self.round, self.events = moment.before.round, moment.events
        self.turn: Any = next((e for e in self.events if isinstance(e, Played | Folded)), None)
        self.trips = self.turn.trips if isinstance(self.turn, Played) else ()
        self.new_kills = [
            Kill(self.round, trip.dog, *catch) for trip in self.trips for catch in trip.caught
        ]
        self.kills += self.new_kills
        for event in self.events:
            if isinstance(event, Exchanged) and event.seat == self.seating.me:
                self.exchange = event

    def field(self, dog: Dog, pack: Pack | None = None) -> int | None:
        place = (pack or self.after)[dog.seat][dog.number]
        return dog.seat * 16 if place == FRESH else place if place < FRESH else None

    def place(self, dog: Dog) -> int:
        return self.after[dog.seat][dog.number]

    def to_go(self, dog: Dog, place: int) -> int:
        """Walks there, a field at a time."""
        steps, at = (2, dog.seat * 16 + 1) if place == FRESH else (1, place)
        while at % self.rules.fields != dog.seat * 16:
            steps, at = steps + 1, at + 1
        return steps

    def left(self, dog: Dog, pack: Pack | None = None) -> int:
        return self.to_go(dog, (pack or self.after)[dog.seat][dog.number])

    def gain(self, dog: Dog) -> int:
        return self.left(dog, self.before) - self.left(dog)

    def gap(self, back: Dog, front: Dog, pack: Pack | None = None) -> int:
        return (self.field(front, pack) - self.field(back, pack)) % self.rules.fields

    def rivals(self, one: Dog, other: Dog) -> bool:
        return other.seat not in self.rules.team(one.seat)

    def inside(self, seat: int, pack: Pack | None = None) -> int:
        return sum(p in BARN for mate in self.rules.team(seat) for p in (pack or self.after)[mate])

    def count(self, hunter: Dog | None = None, victim: Dog | None = None) -> int:
        return sum(hunter in (None, k.hunter) and victim in (None, k.victim) for k in self.kills)

    def ever_moved(self, dog: Dog, until: int | None = None) -> bool:
        places = {moment.after.pack[dog.seat][dog.number] for moment in self.moments[:until]}
        return len(places) > 1

    def folds_running(self, seat: int, until: int | None = None) -> int:
        folds = 0
        for moment in self.moments[:until]:
            for event in moment.events:
                if isinstance(event, Played) and event.seat == seat:
                    folds = 0
                elif isinstance(event, Folded) and event.seat == seat:
                    folds += len(event.cards) == self.rules.hand_size(moment.before.round)
        return folds

    def mark(self, phrase: str) -> tuple[str, int]:
        """`past the mill` is ("past", 24)."""
        for seat, name in enumerate(self.seating.names):
            who = type("Who", (), {"s": name + self.possessive(name)})
            gate = f"gate.{'me' if seat == self.seating.me else 'them'}"
            for key, at in ((gate, seat * 16), (LANDMARKS[seat], seat * 16 + 8)):
                for form, text in self.catalog.entry(f"farm.place.{key}").items():
                    if text.format(who=who) == phrase:
                        return form, at
        raise AssertionError(f"no such place: {phrase}")

    def possessive(self, name: str) -> str:
        return "'s" if self.catalog.language == "en" else "'" if name.endswith("s") else "s"

    def is_at(self, phrase: str, at: int) -> bool:
        form, mark = self.mark(phrase)
        beyond = (at - mark + 8) % self.rules.fields - 8
        return {"at": -1 <= beyond <= 1, "before": -4 <= beyond < 0, "beyond": 0 < beyond <= 4}[
            form
        ]

    def heads(self, dog: Dog, phrase: str) -> bool:
        form, mark = self.mark(phrase)
        (trip,) = self.trips
        way = 1 if trip.steps > 0 else -1
        ahead = (mark - self.field(dog)) * way % self.rules.fields
        behind = self.rules.fields - ahead
        fits = {"to": ahead <= 1 or behind <= 1, "towards": 0 < ahead <= 9}
        return trip.dog == dog and fits.get(form, 0 < behind < abs(trip.steps))

    def killed(self, hunter: Dog, victims: str) -> list[Kill]:
        kills = [kill for kill in self.new_kills if kill.hunter == hunter]
        named = [kill for kill in kills if dog_name(kill.victim) in victims]
        assert self.catalog.listing([dog_name(kill.victim) for kill in named]) == victims
        return named

    def kill_of(self, victim: Dog) -> Kill:
        return next(kill for kill in self.new_kills if kill.victim == victim)

    def entered(self, dog: Dog) -> bool:
        return self.place(dog) in BARN and self.before[dog.seat][dog.number] not in BARN

    def started(self, dog: Dog) -> bool:
        return (self.before[dog.seat][dog.number], self.place(dog)) == (HOME, FRESH)

    def lapped(self, dog: Dog) -> bool:
        return self.trips[0].steps > 0 and self.gain(dog) < 0

    def blocks(self, dog: Dog, other: Dog, pack: Pack | None = None) -> bool:
        is_fresh = (pack or self.after)[dog.seat][dog.number] == FRESH
        return is_fresh and self.gap(other, dog, pack) <= 8

    def leads(self, team: str) -> bool:
        return self.is_team(team, standings(self.rules, self.after)[0][1])

    def is_team(self, text: str, team: tuple[int, ...]) -> bool:
        others = {seat for seat, name in enumerate(self.seating.names) if name in text}
        return others == set(team) - {self.seating.me}

    def in_round(self, number: int) -> list[Moment]:
        return [moment for moment in self.moments if moment.before.round == number]


class Claim:
    """The values of a sentence, read back: dogs as `Dog`, numbers as `int`, players as seats."""

    def __init__(self, facts: Facts, key: str, values: dict[str, Any]) -> None:
        dogs = {dog_name(dog): dog for dog, _ in each_dog(facts.after)}
        numbers = facts.catalog.entry("basics.numbers")
        self.key, self.last = key, key.rpartition(".")[2]
        for name, value in values.items():
            text = str(value)
            if name in ("dog", "other") and text in dogs:
                value = dogs[text]
            elif name in ("n", "m", "all"):
                value = numbers.index(text) if text in numbers else int(text)
            elif name in ("who", "other", "receiver", "giver") and text:
                value = facts.seating.names.index(text)
            elif not isinstance(value, int):
                value = text
            setattr(self, name, value)


def _card(f: Facts, card: Any) -> str:
    return f.catalog(f"basics.card.{card}")


def _cards(f: Facts, cards: Any) -> str:
    return ", ".join(_card(f, card) for card in cards)


def _swap(f: Facts, c: Any) -> bool:
    signs = [1 if kind == "gain" else -1 for kind in c.key.split(".")[2:]]
    gains = [f.gain(c.dog), f.gain(c.other)]
    return _changed_places(f, c) and gains == [signs[0] * c.n, signs[1] * c.m]


def _changed_places(f: Facts, c: Any) -> bool:
    were = f.field(c.other, f.before), f.field(c.dog, f.before)
    return c.dog != c.other and (f.field(c.dog), f.field(c.other)) == were


def _motion(f: Facts, c: Any) -> bool:
    """A dog that a later part of the same Seven catches has still made its own trip."""
    trip = next(trip for trip in f.trips if trip.dog == c.dog)
    was = f.before[c.dog.seat][c.dog.number]
    if was == HOME:
        return c.last == "start" and trip.target == FRESH
    if trip.target in BARN:
        return c.last == ("deeper" if was in BARN else "barn") and f.place(c.dog) == trip.target
    if trip.steps < 0:
        return c.last == "back"
    is_further_off = f.to_go(c.dog, trip.target) > f.to_go(c.dog, was)
    return trip.steps > 0 and c.last == ("lap" if is_further_off else "run")


def _all_ran(f: Facts, c: Any) -> bool:
    dogs = [trip.dog for trip in f.trips]
    is_quiet = not f.new_kills and not any(map(f.entered, dogs))
    return len(dogs) > 1 and is_quiet and c.dogs == f.catalog.listing(list(map(dog_name, dogs)))


def _leads_round(f: Facts, c: Any) -> bool:
    began = next(event for event in f.events if isinstance(event, RoundBegan))
    is_me = began.leader == f.seating.me
    return (c.who, c.count, c.last == "me") == (began.leader, began.hand_size, is_me)


def _exchange(f: Facts, c: Any) -> bool:
    me, gave, got = f.exchange.seat, f.exchange.gave, f.exchange.got
    truth = (f.rules.gift_to(me), f.rules.gift_from(me), _card(f, gave), _card(f, got))
    return (c.receiver, c.giver, c.gave, c.got) == truth and (c.last != "alike" or gave == got)


def _played_my_gift(f: Facts, c: Any) -> bool:
    cards = f.turn.cards if isinstance(f.turn, Folded) else (f.turn.card,)
    receiver = f.rules.gift_to(f.seating.me)
    return f.turn.seat == c.who == receiver and f.exchange.gave in cards


def _played_my_present(f: Facts, c: Any) -> bool:
    me = f.seating.me
    return (f.turn.seat, f.turn.card, c.who) == (me, f.exchange.got, f.rules.gift_from(me))


def _revenge(f: Facts, c: Any) -> bool:
    earlier = [kill for kill in f.kills if (kill.hunter, kill.victim) == (c.dog, c.other)]
    return f.kill_of(c.dog).hunter == c.other and f.is_at(c.at, earlier[-1].field)


def _grudge(f: Facts, c: Any) -> bool:
    last = [kill for kill in f.kills if kill.victim == c.dog][-1]
    return last.hunter == c.other and f.is_at(c.at, last.field) and f.field(c.other) is not None


def _sat(f: Facts, c: Any) -> bool:
    rounds = range(f.round - c.n + 1, f.round + 1)
    places = {m.before.pack[c.dog.seat][c.dog.number] for n in rounds for m in f.in_round(n)}
    return places == {FRESH} and f.blocks(c.dog, c.other)


def _took_the_lead(f: Facts, c: Any) -> bool:
    def clearly(moment: Moment) -> bool:
        (best, team), (second, _), *_ = standings(f.rules, moment.before.pack)
        return team == f.moments[-1].after.winners and best > second

    later = [moment for moment in f.moments if moment.before.round > c.round]
    return all(map(clearly, later)) and not all(map(clearly, f.in_round(c.round)))


def _trailed(f: Facts, c: Any) -> bool:
    return any(
        f.inside(seat, m.before.pack) - f.inside(f.turn.seat, m.before.pack) == c.n
        for m in f.in_round(c.round)
        for seat in range(f.rules.seats)
    )


def _runners_up_lack(f: Facts) -> int:
    losers = set(range(f.rules.seats)) - set(f.rules.team(f.turn.seat))
    return f.inside(f.turn.seat) - max(map(f.inside, losers))


def _in_character(f: Facts, c: Any) -> bool:
    happened = {
        "nature": lambda: True,
        "out": lambda: f.started(c.dog) and f.count(victim=c.dog) > 0,
        "runs": lambda: f.trips[0].dog == c.dog and f.trips[0].steps > 0,
        "catches": lambda: c.dog in [kill.hunter for kill in f.new_kills],
        "caught": lambda: c.dog in [kill.victim for kill in f.new_kills],
        "in": lambda: f.entered(c.dog),
    }
    if c.key.startswith("remarks."):
        return happened[c.last]() and ("epithet" not in c.key or dog_name(c.dog) in c.name)
    return happened[c.last]() and (c.last == "nature" or dog_name(c.dog).lower() in c.key)


def _spoken(f: Facts, c: Any) -> bool:
    seat = f.seating.me if c.who == "" else c.who
    winners = f.moments[-1].after.winners
    happened = {
        "catches": lambda: f.turn.seat == seat and f.rivals(c.dog, f.kill_of(c.dog).hunter),
        "caught": lambda: f.kill_of(c.dog).victim.seat == seat,
        "swapped": lambda: c.dog.seat == seat and f.gain(c.dog) < 0 and not f.trips[0].steps,
        "barn": lambda: c.dog.seat == seat and f.entered(c.dog),
        "folds": lambda: isinstance(f.turn, Folded) and f.turn.seat == seat,
        "gives": lambda: f.rules.gift_to(seat) == f.seating.me in f.rules.team(seat),
        "gives_rival": lambda: f.rules.gift_to(seat) == f.seating.me not in f.rules.team(seat),
        "ahead": lambda: seat in standings(f.rules, f.after)[0][1],
        "behind": lambda: seat not in standings(f.rules, f.after)[0][1],
        "level": lambda: (
            standings(f.rules, f.after)[0][0] - standings(f.rules, f.after)[1][0] < 0.1
        ),
        "won": lambda: seat in winners,
        "lost": lambda: bool(winners) and seat not in winners,
        "watched": lambda: bool(winners) and seat is None,
    }
    may_speak = c.who == "" or c.who in f.seating.bots
    return may_speak and (c.last in ("welcomes", "muses") or happened[c.last]())


def _running(f: Facts) -> int:
    return sum(f.field(dog) is not None for dog, _ in each_dog(f.after))


Check = Callable[[Facts, Any], bool]

# The longest matching beginning of a key applies.
CHECKS: dict[str, Check] = {
    "moves.card.": lambda f, c: (c.who, c.card) == (f.turn.seat, _card(f, f.turn.card)),
    "moves.card_as": lambda f, c: c.value in (f.trips[0].steps, _card(f, f.turn.rank)),
    "moves.idle": lambda f, c: f.before == f.after,
    "moves.count": lambda f, c: (
        (c.n, c.all) == (f.inside(f.turn.seat), 4 * len(f.rules.team(f.turn.seat)))
    ),
    "moves.to_go": lambda f, c: c.left == f.left(f.trips[0].dog),
    "moves.amble": lambda f, c: f.heads(c.dog, c.to) and 0 < f.trips[0].steps <= 3,
    "moves.trot": lambda f, c: f.heads(c.dog, c.to) and f.trips[0].steps > 3,
    "moves.dash": lambda f, c: f.heads(c.dog, c.to) and f.trips[0].steps > 8,
    "moves.back": lambda f, c: f.heads(c.dog, c.to) and f.trips[0].steps < 0,
    "moves.debut": lambda f, c: f.heads(c.dog, c.to) and not f.ever_moved(c.dog, -1),
    "moves.behind": lambda f, c: f.gap(c.dog, c.other) == c.n,
    "moves.ahead": lambda f, c: f.gap(c.other, c.dog) == c.n,
    "moves.near_barn.": lambda f, c: (
        f.left(c.dog) == c.n and (f.trips[0].steps < 0) == (c.last == "back")
    ),
    "moves.lap": lambda f, c: f.lapped(c.dog),
    "moves.start.first": lambda f, c: f.started(c.dog) and not f.ever_moved(c.dog, -1),
    "moves.start.known": lambda f, c: any(
        f.started(dog) and c.name.startswith(dog_name(dog)) for dog, _ in each_dog(f.after)
    ),
    "moves.start.again": lambda f, c: f.started(c.dog) and f.count(victim=c.dog) > 0,
    "moves.barn.": lambda f, c: f.entered(c.dog) and f.place(c.dog) == BARN[int(c.last) - 1],
    "moves.deeper.": lambda f, c: not f.entered(c.dog) and f.place(c.dog) == BARN[int(c.last) - 1],
    "moves.catch.": lambda f, c: all(f.is_at(c.at, k.field) for k in f.killed(c.dog, c.victims)),
    "moves.catch.several": lambda f, c: len(f.killed(c.dog, c.victims)) > 1,
    "moves.catch.many": lambda f, c: len(f.killed(c.dog, c.victims)) > 1,
    "moves.swap.": _swap,
    "moves.split": lambda f, c: c.parts.count(",") + 1 == len(f.trips),
    "moves.part.": lambda f, c: any(
        (trip.dog, trip.steps) == (c.dog, c.steps)
        and (trip.target in BARN) == (c.last in ("barn", "deeper"))
        for trip in f.trips
    ),
    "moves.fold.": lambda f, c: (c.who, c.cards) == (f.turn.seat, _cards(f, f.turn.cards)),
    "moves.fold.blocked": lambda f, c: (
        c.cards == _cards(f, f.turn.cards) and f.place(c.dog) == FRESH
    ),
    "moves.line.": _motion,
    "moves.line.swap": _changed_places,
    "moves.line.split": _all_ran,
    "moves.line.catch": lambda f, c: (
        0 < len(f.killed(c.dog, c.victims)) == sum(kill.hunter == c.dog for kill in f.new_kills)
    ),
    "moves.line.fold.": lambda f, c: (
        isinstance(f.turn, Folded)
        and (c.who, c.last == "me") == (f.turn.seat, f.turn.seat == f.seating.me)
    ),
    "moves.brief.idle": lambda f, c: f.before == f.after,
    "remarks.catch.several": lambda f, c: len(f.new_kills) == c.n,
    "remarks.catch.own_side": lambda f, c: not f.rivals(c.dog, f.kill_of(c.dog).hunter),
    "remarks.catch.so_close": lambda f, c: f.to_go(c.dog, f.kill_of(c.dog).field) == c.n,
    "remarks.catch.revenge": _revenge,
    "remarks.catch.revenge_here": lambda f, c: any(
        (kill.hunter, kill.victim) == (c.dog, c.other)
        and abs(kill.field - f.kill_of(c.dog).field) <= 3
        for kill in f.kills
    ),
    "remarks.catch.same_hunter": lambda f, c: f.count(c.other, c.dog) == c.n,
    "remarks.catch.again": lambda f, c: f.count(victim=c.dog) == c.n,
    "remarks.catch.stalked": lambda f, c: f.gap(c.other, c.dog, f.before) <= 3,
    "remarks.catch.just_out": lambda f, c: any(
        m.before.pack[c.dog.seat][c.dog.number] == HOME for m in f.in_round(f.round)
    ),
    "remarks.catch.tally": lambda f, c: f.count(hunter=c.other) == c.n,
    "remarks.barn.one_missing": lambda f, c: (
        f.place(c.other) not in BARN and f.inside(c.other.seat) % 4 == 3
    ),
    "remarks.barn.at_last": lambda f, c: f.entered(c.dog) and f.count(victim=c.dog) == c.n,
    "remarks.barn.shortcut": lambda f, c: f.entered(c.dog) and f.left(c.dog, f.before) <= 5,
    "remarks.barn.escape": lambda f, c: f.gap(c.other, c.dog, f.before) == c.n,
    "remarks.barn.doorway": lambda f, c: f.place(c.dog) == BARN[0],
    "remarks.barn.deeper": lambda f, c: f.place(c.dog) in BARN,
    "remarks.swap.undone": lambda f, c: any(
        (f.field(c.dog, m.before.pack), f.field(c.other, m.before.pack))
        == (f.field(c.dog), f.field(c.other))
        for m in f.moments
    ),
    "remarks.swap.favour": lambda f, c: f.gain(c.other) > 0 and not f.rivals(c.dog, c.other),
    "remarks.swap.robbed": lambda f, c: f.left(c.other, f.before) == c.n < f.left(c.other),
    "remarks.swap.setback": lambda f, c: f.gain(c.other) < 0,
    "remarks.swap.free_ride": lambda f, c: f.gain(c.other) > 0,
    "remarks.swap.windfall": lambda f, c: f.left(c.dog) == c.n,
    "remarks.start.every_gate": lambda f, c: sum(FRESH in dogs for dogs in f.after) == c.n,
    "remarks.start.after_folds": lambda f, c: f.folds_running(f.turn.seat, -1) == c.n,
    "remarks.start.grudge": _grudge,
    "remarks.start.once_more": lambda f, c: f.count(victim=c.dog) + 1 == c.n,
    "remarks.start.late": lambda f, c: f.round - 1 == c.n and not f.ever_moved(c.dog, -1),
    "remarks.blockade.begins": lambda f, c: f.started(c.dog) and f.blocks(c.dog, c.other),
    "remarks.blockade.lasts": _sat,
    "remarks.blockade.ends": lambda f, c: f.blocks(c.dog, c.other, f.before),
    "remarks.run.lap": lambda f, c: f.lapped(c.dog),
    "remarks.run.shortcut": lambda f, c: f.trips[0].steps < 0 and f.left(c.dog) <= 8,
    "remarks.run.nearly": lambda f, c: f.left(c.dog) <= 8,
    "remarks.run.stalks": lambda f, c: f.gap(c.dog, c.other) <= 3,
    "remarks.run.exposed": lambda f, c: f.gap(c.other, c.dog) <= 3,
    "remarks.run.held_up": lambda f, c: f.blocks(c.other, c.dog),
    "remarks.landmark.": lambda f, c: abs(f.field(c.dog) - LANDMARKS.index(c.last) * 16 - 8) <= 1,
    "remarks.gift.": _played_my_gift,
    "remarks.gift.well_spent": _played_my_present,
    "remarks.gift.turned": _played_my_present,
    "remarks.fold.again": lambda f, c: f.folds_running(f.turn.seat) == c.n,
    "remarks.lead.": lambda f, c: f.leads(c.team),
    "remarks.lane.empty": lambda f, c: _running(f) == 0,
    "remarks.lane.crowded": lambda f, c: _running(f) == c.n,
    "remarks.lane.rough": lambda f, c: (
        sum(kill.round == f.moments[-1].after.round - 1 for kill in f.kills) == c.n
    ),
    "remarks.lane.never_out": lambda f, c: f.place(c.dog) == HOME and not f.ever_moved(c.dog),
    "remarks.dog.": _in_character,
    "remarks.epithet.": _in_character,
    "dogs.": _in_character,
    "speech.": _spoken,
    "story.chapter": lambda f, c: c.round == f.moments[-1].after.round,
    "story.deal.": _leads_round,
    "story.leads.": _leads_round,
    "story.dealt": lambda f, c: c.cards == _cards(f, f.moments[-1].after.hands[f.seating.me]),
    "story.exchange.": _exchange,
    "story.helps.": lambda f, c: (
        set(f.after[c.who]) == set(BARN) != set(f.after[c.other]) and c.other in f.rules.team(c.who)
    ),
    "story.title.empty": lambda f, c: _running(f) <= 1,
    "story.title.last_dog": lambda f, c: any(f.inside(s) % 4 == 3 for s in range(f.rules.seats)),
    "story.title.ahead": lambda f, c: f.seating.me in standings(f.rules, f.after)[0][1],
    "story.title.behind": lambda f, c: f.seating.me not in standings(f.rules, f.after)[0][1],
    "ending.result.": lambda f, c: (
        f.entered(c.dog) and f.is_team(c.team, f.moments[-1].after.winners)
    ),
    "ending.margin.": lambda f, c: _runners_up_lack(f) == c.n,
    "ending.margin.kennel": lambda f, c: _runners_up_lack(f) == 1 and f.place(c.dog) == HOME,
    "ending.margin.lane": lambda f, c: _runners_up_lack(f) == 1 and f.left(c.dog) == c.n,
    "ending.deficit.": _trailed,
    "ending.lead.": _took_the_lead,
    "ending.late_lead.": lambda f, c: c.round == f.round and _took_the_lead(f, c),
    "ending.catch": lambda f, c: any(
        kill[:3] == (c.round, c.other, c.dog) and f.to_go(c.dog, kill.field) == c.n
        for kill in f.kills
    ),
    "ending.swap": lambda f, c: any(
        f.left(c.dog, m.before.pack) - f.left(c.dog, m.after.pack) == c.n
        for m in f.in_round(c.round)
        if None not in (f.field(c.dog, m.before.pack), f.field(c.dog, m.after.pack))
    ),
    "ending.feud": lambda f, c: f.count(c.dog, c.other) + f.count(c.other, c.dog) == c.n,
    "ending.most_caught.": lambda f, c: (
        f.count(victim=c.dog) == c.n and (f.place(c.dog) in BARN) == (c.last == "in")
    ),
    "ending.most_catches": lambda f, c: f.count(hunter=c.dog) == c.n,
    "ending.never_out": lambda f, c: f.place(c.dog) == HOME and not f.ever_moved(c.dog),
}

# Parts of the sentences above, and scenery.
_NO_CLAIM = (
    *("basics.", "farm.", "story.prologue.", "story.time.", "story.meanwhile.", "story.title."),
    *("story.shuffled", "story.gift.", "ending.night", "ending.plain_night", "visitors."),
)


def is_true(facts: Facts, key: str, values: dict[str, Any]) -> bool:
    if key.startswith("visitors.") and key.count(".") > 2:  # A comment on some kind of remark.
        key = f"remarks.{key.split('.', 2)[2]}"
    prefix = max((each for each in CHECKS if key.startswith(each)), key=len, default=None)
    if prefix is None:
        assert key.startswith(_NO_CLAIM), f"nothing checks {key}"
        return True
    return CHECKS[prefix](facts, Claim(facts, key, values))
