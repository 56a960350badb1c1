"""Finds the deals of the journey's stops, and measures them.

    python -m training.find_deals find [PLACE ...]      writes dog_tui/journey/stops/deals.json
    python -m training.find_deals measure [PLACE ...]   prints the table of docs/benchmarks.md
    python -m training.find_deals habits                prints how far each habit shows

A deal is kept if its lesson matters: `pointer`, which knows the goal and sees no hidden card,
nearly always reaches it, also with the head start, and `pup` hardly ever. A try shuffles the second
rival's cards, and so a gift too. The tries that measure a deal are not those that chose it.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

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
    PLAYER,
    RIVAL,
    Deal,
    Terms,
    all_deals,
    all_terms,
    deck_for,
)

DEALS = 8
TRIES = 20
# Tries, and how many of them sound play may lose and greedy play win. That is stricter than the
# promise of 80% and 30%, to leave room for the luck of these tries.
STAGES = ((1, 0, 0), (5, 1, 1), (TRIES, 1, 2))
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


def _carried_seven_over(attempt: Try) -> bool:
    sevens = (each for each in attempt.plays(PLAYER) if each.rank is SEVEN)
    return any(len({part.seat for part in each.move}) > 1 for each in sevens)


def _was_swapped(attempt: Try) -> bool:
    parts = (part for each in attempt.plays(RIVAL) for part in each.move)
    return any(getattr(part, "other_seat", None) == PLAYER for part in parts)


def _suffered(measure: Measure, attempt: Try) -> bool:
    return attempt.quest.tally.count(measure, PLAYER) > 0


LESSONS = {
    "farm": Lesson(in_sound_play=_went_back, needs=((1, PLAYER, "K"), (2, PLAYER, "4"))),
    "bridge": Lesson(in_greedy_play=partial(_suffered, Measure.FOLDS)),
    "mill": Lesson(in_greedy_play=partial(_suffered, Measure.LOST)),
    "fair": Lesson(in_greedy_play=_was_swapped, needs=((1, RIVAL, JACK), (2, PLAYER, "4"))),
    "alp": Lesson(is_the_gift=True, needs=((1, RIVAL, JOKER),)),
    "cellar": Lesson(in_sound_play=_carried_seven_over, needs=((2, PLAYER, SEVEN),)),
    "path": Lesson(is_the_gift=True, rival_lacks="A 2 3 4 5 7 W"),
}


def random_deal(terms: Terms, lesson: Lesson, chance: Random) -> Deal:
    assert terms.rounds
    stock, rows = chance.sample(DECK, len(DECK)), []
    for _, _, card in lesson.needs:
        stock.remove(Card(card))
    for number in range(1, terms.rounds + 1):
        hands = []
        for seat in range(3):
            hand = [Card(card) for *where, card in lesson.needs if where == [number, seat]]
            barred = lesson.rival_lacks.split() if seat == RIVAL else []
            while len(hand) < terms.rules.hand_size(number):
                hand.append(next(card for card in stock if card not in barred))
                stock.remove(hand[-1])
                chance.shuffle(stock)
            hands.append(" ".join(in_order(hand)))
        rows.append("/".join(hands))
    return tuple(rows)


def flaw(terms: Terms, lesson: Lesson, deal: Deal) -> str | None:
    """Why a deal will not do. A few tries come first, since nearly every deal fails them."""

    def mostly(
        sign: Callable[[Try], object], player: Player, slips: int, ahead: bool = False
    ) -> bool:
        tries = (play(terms, deal, f"choose {n}", player, ahead) for n in range(number))
        return next(islice((each for each in tries if not sign(each)), slips, None), None) is None

    def won(attempt: Try) -> bool:
        return bool(attempt.quest.has_goal)

    def lost(attempt: Try) -> bool:
        return not attempt.quest.has_goal

    for number, sound_misses, greedy_hits in STAGES:
        third = number // 3
        tests = {
            "greedy play wins": (lost, greedy, greedy_hits, False),
            "greedy play loses for another reason": (lesson.in_greedy_play, greedy, third, False),
            "sound play loses": (won, sound, sound_misses, False),
            "sound play wins in another way": (lesson.in_sound_play, sound, third, False),
            "it is over too soon": (_is_long_enough, sound, third, False),
            "the gift makes no difference": (
                lost,
                careless_giver if lesson.is_the_gift else greedy,
                third,
                False,
            ),
            "the head start is none": (won, sound, greedy_hits, True),
            "there is no ribbon": (
                lambda each: each.quest.has_ribbon,
                sound,
                number - number // 5,
                False,
            ),
        }
        for name, test in tests.items():
            if not mostly(*test):
                return f"{name} ({number})"
    return None


def _is_long_enough(attempt: Try) -> bool:
    return len(attempt.plays(PLAYER)) >= LEAST_CARDS


def find(place: str) -> None:
    terms, lesson, found = all_terms()[place], LESSONS.get(place, Lesson()), []
    flaws: Counter[str] = Counter()
    for number in count():
        deal = random_deal(terms, lesson, Random(f"{place} {number}"))
        if reason := flaw(terms, lesson, deal):
            flaws[reason] += 1
        else:
            found.append(deal)
        if number % 50 == 49 or len(found) == DEALS:
            print(f"{place}: {len(found)} of {number + 1} shuffles", dict(flaws), flush=True)
        if len(found) == DEALS:
            break
    deals = json.loads(DEALS_FILE.read_text("utf-8")) | {place: found}
    rows = (
        f' "{each}": [\n' + ",\n".join(f"  {json.dumps(deal)}" for deal in deals[each]) + "\n ]"
        for each in all_terms()
        if each in deals
    )
    DEALS_FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


def measure(place: str) -> None:
    """Each cell has the share over all deals, and that of the deal that is worst for it."""
    terms = all_terms()[place]

    def quests(player: Player, head_start: bool = False) -> list[list[Quest]]:
        return [
            [play(terms, deal, f"judge {n}", player, head_start).quest for n in range(TRIES)]
            for deal in all_deals()[place]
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
