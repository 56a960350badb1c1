"""Finds the deals of the journey's stops, and measures them.

    python -m training.find_deals find [PLACE ...]      writes dog_tui/journey/stops/deals.json
    python -m training.find_deals measure [PLACE ...]   prints how often the goals are reached
    python -m training.find_deals habits                prints how far each habit shows

A deal is kept if its lesson matters: `pointer`, which knows the goal and sees no hidden card,
nearly always reaches it, and `pup` hardly ever. A try shuffles the second
rival's cards, and so a gift too. The tries that measure a deal are not those that chose it.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import count, product
from random import Random
from statistics import fmean
from typing import NamedTuple

import msgspec

from dog_engine.actions import Action, Give, Play
from dog_engine.bots import habits
from dog_engine.bots.habits import Habit, by_habit
from dog_engine.bots.hound import Candidate, hound
from dog_engine.bots.pup import pup
from dog_engine.cards import DECK, JACK, JOKER, SEVEN, Card, in_order
from dog_engine.game import Phase, apply_shuffle
from dog_engine.goals import Measure, Quest
from dog_engine.record import Acted, Moment, apply_entry
from dog_engine.view import SeatView, board_after, legal_actions, view_of
from dog_tui.journey.stops.terms import (
    DEALS_FILE,
    MIA,
    PLAYER,
    RIVAL,
    Deal,
    Terms,
    all_deals,
    all_terms,
    deck_for,
)

DEALS, DEALS_FOR_HEAD_START = 8, 3
TRIES, MORE_TRIES = 20, 30
LEAST_CARDS = 5  # That the player gets to play in a stop.

Player = Callable[[Terms, Quest, SeatView], Action]


class Try(NamedTuple):
    quest: Quest
    moments: list[Moment]

    def plays(self, seat: int) -> list[Play]:
        entries = (moment.entry for moment in self.moments)
        actions = (e.action for e in entries if isinstance(e, Acted) and e.seat == seat)
        return [action for action in actions if isinstance(action, Play)]


@lru_cache(20_000)
def sound(terms: Terms, quest: Quest, view: SeatView) -> Action:
    """Also every other seat. None of these bots uses chance, and tries often begin alike."""
    assert view.seat is not None
    return terms.bot(view.seat, quest)(view, Random(0))


def greedy(terms: Terms, quest: Quest, view: SeatView) -> Action:
    return pup(view, Random(0))


def careless_giver(terms: Terms, quest: Quest, view: SeatView) -> Action:
    return (greedy if view.phase is Phase.GIVE else sound)(terms, quest, view)


@lru_cache(200)
def play(terms: Terms, deal: Deal, seed: str, player: Player, head_start: bool = False) -> Try:
    opening = terms.opening(head_start)
    quest, moments = terms.quest(opening), []
    game, _ = apply_shuffle(opening, deck_for(deal, Random(seed)))
    while not quest.is_over:
        seat = game.waiting_for[-1]  # As at a stop, the others have chosen their gifts first.
        choose = player if seat == PLAYER else sound
        entry = Acted(seat, choose(terms, quest, view_of(game, seat)))
        after, events = apply_entry(game, entry)
        moments.append(Moment(game, entry, after, events))
        game, quest = after, quest.after(events, after)
    return Try(quest, moments)


class Lesson(NamedTuple):
    """What must be seen in a deal, beyond a gap between sound and greedy play."""

    in_sound_play: Callable[[Try], bool] = lambda _: True
    in_greedy_play: Callable[[Try], bool] = lambda _: True
    is_the_gift: bool = False  # Sound play with `pup`'s gifts must fail too.
    # Cards that a seat is dealt in a round, since few shuffles would do without them.
    needs: tuple[tuple[int, int, str], ...] = ()
    rival_lacks: str = ""  # Cards that the first rival is never dealt.


def _went_back(attempt: Try) -> bool:
    parts = (part for each in attempt.plays(PLAYER) for part in each.move)
    return any(getattr(part, "steps", 0) < 0 for part in parts)


def _split_a_seven(attempt: Try) -> bool:
    return any(each.rank is SEVEN and len(each.move) > 1 for each in attempt.plays(PLAYER))


def _was_swapped(attempt: Try) -> bool:
    parts = (part for each in attempt.plays(RIVAL) for part in each.move)
    return any(getattr(part, "other_seat", None) == PLAYER for part in parts)


def _suffered(measure: Measure, attempt: Try) -> bool:
    return attempt.quest.tally.count(measure, PLAYER) > 0


LESSONS = {
    "farm": Lesson(
        in_sound_play=_went_back, needs=((1, PLAYER, "K"), (2, PLAYER, "4"), (2, PLAYER, "A"))
    ),
    "bridge": Lesson(in_greedy_play=partial(_suffered, Measure.FOLDS)),
    "mill": Lesson(in_greedy_play=partial(_suffered, Measure.LOST)),
    "fair": Lesson(in_greedy_play=_was_swapped, needs=((1, RIVAL, JACK), (2, PLAYER, "4"))),
    "alp": Lesson(is_the_gift=True, needs=((1, RIVAL, JOKER),)),
    "cellar": Lesson(in_sound_play=_split_a_seven, needs=((1, PLAYER, SEVEN),), rival_lacks="J W"),
    "path": Lesson(
        is_the_gift=True,
        needs=((1, PLAYER, "3"), (1, PLAYER, "4")),
        rival_lacks="A 2 3 4 5 7 W",
    ),
}


def random_deal(terms: Terms, lesson: Lesson, chance: Random) -> Deal:
    assert terms.rounds
    stock = Counter(DECK) - Counter(Card(card) for _, _, card in lesson.needs)

    def hand(number: int, seat: int) -> str:
        cards = [Card(card) for *where, card in lesson.needs if where == [number, seat]]
        barred = lesson.rival_lacks.split() if seat == RIVAL else []
        allowed = [card for card in stock.elements() if card not in barred]
        drawn = chance.sample(allowed, terms.rules.hand_size(number) - len(cards))
        stock.subtract(drawn)
        return " ".join(in_order(cards + drawn))

    rounds = range(1, terms.rounds + 1)
    return Deal(tuple("/".join(hand(n, seat) for seat in (PLAYER, RIVAL, MIA)) for n in rounds))


class Check(NamedTuple):
    player: Player
    holds: Callable[[Try], object]
    slips: float  # The share of tries in which it need not hold.
    head_start: bool = False


def _won(attempt: Try) -> bool:
    return bool(attempt.quest.has_goal)


def _lost(attempt: Try) -> bool:
    return not attempt.quest.has_goal


def checks_for(lesson: Lesson) -> list[Check]:
    """The cheap ones first. They ask for more than 80% and 30%, since these tries have luck too."""
    return [
        Check(greedy, _lost, 0.1),
        Check(greedy, lesson.in_greedy_play, 0.5),
        Check(sound, _won, 0.02),
        Check(sound, lesson.in_sound_play, 0.5),
        Check(sound, lambda attempt: len(attempt.plays(PLAYER)) >= LEAST_CARDS, 0.5),
        *([Check(careless_giver, _lost, 0.4)] if lesson.is_the_gift else []),
    ]


def passes(terms: Terms, deal: Deal, checks: Sequence[Check]) -> bool:
    """Gives up as soon as a check has slipped too often, which for most deals is at once."""
    slips = Counter[Check]()
    for number, check in product(range(TRIES), checks):
        attempt = play(terms, deal, f"choose {number}", check.player, check.head_start)
        slips[check] += not check.holds(attempt)
        if slips[check] > (number and 0.85 + check.slips * number):
            return False
    return True


def is_confirmed(terms: Terms, deal: Deal) -> bool:
    """Among hundreds of shuffles, some pass by luck. They are unlikely to be lucky twice."""

    def share(player: Player) -> float:
        return fmean(_won(play(terms, deal, f"confirm {n}", player)) for n in range(MORE_TRIES))

    return share(greedy) < 0.2 and share(sound) > 0.85


def find(place: str) -> None:
    terms, lesson, found = all_terms()[place], LESSONS.get(place, Lesson()), list[Deal]()
    for number in count():
        deal = random_deal(terms, lesson, Random(f"{place} {number}"))
        if passes(terms, deal, checks_for(lesson)) and is_confirmed(terms, deal):
            found.append(Deal(deal.rounds, passes(terms, deal, [Check(sound, _won, 0.05, True)])))
            print(f"{place}, shuffle {number}: {found[-1]}", flush=True)
        if len(found) >= DEALS and sum(d.suits_head_start for d in found) >= DEALS_FOR_HEAD_START:
            break
    all_deals.cache_clear()
    deals = msgspec.json.encode(all_deals() | {place: found})
    DEALS_FILE.write_bytes(msgspec.json.format(deals, indent=1) + b"\n")


def measure(place: str) -> None:
    """Each cell has the share over all deals, and that of the deal that is worst for it."""
    terms = all_terms()[place]

    def quests(player: Player, head_start: bool = False) -> list[list[Quest]]:
        return [
            [play(terms, deal, f"judge {n}", player, head_start).quest for n in range(TRIES)]
            for deal in all_deals()[place]
            if deal.suits_head_start or not head_start
        ]

    def cell(by_deal: list[list[Quest]], worst: Callable[[list[float]], float]) -> str:
        shares = [fmean(bool(quest.has_goal) for quest in each) for each in by_deal]
        return f"{fmean(shares):.0%} ({worst(shares):.0%})"

    soundly = quests(sound)
    ribbons = fmean(bool(quest.has_ribbon) for each in soundly for quest in each)
    cells = cell(soundly, min), cell(quests(greedy), max), cell(quests(sound, True), min)
    print(f"| {place} | {len(soundly)} | {' | '.join(cells)} | {ribbons:.0%} |", flush=True)


TRAITS: dict[Habit, habits.Trait] = {
    Habit.RUNS_AHEAD: habits.front_run,
    Habit.GUARDS_GATE: habits.guards_gate,
    Habit.CATCHES: habits.catches,
    Habit.SWAPS: habits.swaps_waiting_rival,
    Habit.HOARDS_JOKERS: lambda *choice: -habits.spends_joker(*choice),
    Habit.DAWDLES: lambda *choice: -habits.steps_run(*choice),
    Habit.COUNTS_CARDS: lambda *choice: -habits.exposure(*choice),
    Habit.HUNTS_LEADER: habits.hurts_leader,
}


def measure_habit(place: str) -> None:
    """Of the rivals' turns that leave room for the habit, how many show it to the full."""
    terms = all_terms()[place]
    assert terms.habit
    trait, shown, tried = TRAITS[terms.habit], [], []
    for deal in all_deals()[place]:
        tried += [play(terms, deal, f"judge {n}", sound) for n in range(TRIES // 4)]
    views = (view_of(m.before, m.before.turn) for each in tried for m in each.moments)
    for view in dict.fromkeys(views):
        if view.phase is not Phase.PLAY or view.seat in terms.rules.team(PLAYER):
            continue

        def amount(action: Action, view: SeatView = view) -> float:
            assert view.seat is not None and isinstance(action, Play | Give)
            return trait(view, view.seat, Candidate(action, board_after(view, action)))

        amounts = {amount(each) for each in legal_actions(view) if isinstance(each, Play)}
        if len(amounts) > 1:
            bots = partial(by_habit, terms.habit), hound
            shown.append([amount(bot(view, Random(0))) == max(amounts) for bot in bots])
    shares = " | ".join(f"{fmean(each):.0%}" for each in zip(*shown, strict=True))
    print(f"| {place} | `{terms.habit}` | {len(shown)} | {shares} |", flush=True)


def main() -> None:
    jobs = {"find": find, "measure": measure, "habits": measure_habit}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("job", choices=jobs)
    parser.add_argument("places", nargs="*")
    args = parser.parse_args()
    for place in args.places or [place for place, terms in all_terms().items() if terms.rounds]:
        jobs[args.job](place)


if __name__ == "__main__":
    main()
