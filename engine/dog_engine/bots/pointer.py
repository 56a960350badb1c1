"""`pointer` plays for a goal, and not for the game.

It tries the cards of its hand in every order, as if nothing but blockades were in the way. A
plan's worth is roughly its chance of reaching the goal. Its first move then loses as much of that
as the rivals are likely to spoil with their next cards, going by the cards still unseen.
"""

from functools import lru_cache
from heapq import nlargest
from math import prod
from random import Random
from typing import NamedTuple

from dog_engine.actions import Action, Give, Play
from dog_engine.board import (
    ALL_FRESH,
    BARN,
    FRESH,
    LANE_OF,
    MARBLES,
    Board,
    Place,
    at_home,
    barn_count,
    bit,
    colour_moved,
    in_barn,
    places,
    start_field,
    steps_to_start,
)
from dog_engine.bots.evaluation import evaluator_for
from dog_engine.bots.habits import NEAR_BARN
from dog_engine.bots.odds import Odds, cards_catching, cards_entering
from dog_engine.bots.pup import KEEP_VALUE
from dog_engine.cards import JACK, JOKER, Card, Cards, without
from dog_engine.game import Phase
from dog_engine.goals import Bound, Goal, Measure, Quest, Tally, is_past
from dog_engine.movegen import outcomes
from dog_engine.tuple_equality import distinct
from dog_engine.variant import FIELDS_PER_SEAT, Rules
from dog_engine.view import SeatView, legal_actions

FIRST_MOVES, LATER_MOVES = 5, 2  # How many of a card's moves are followed up.
PATIENCE = 0.98  # The same result counts for less with each turn that it takes.
SETBACK = 0.6  # The share of a plan that is lost with a marble that it needs.
# What a goal nearly reached is worth at the end of a hand: with rounds to come, and with none.
HOPE, LAST_HOPE = 0.7, 0.15
STUCK = 0.6  # Where folding loses, what is left of a plan for each card that it cannot play.
RIBBON = 0.2
GAME_SENSE = 0.02  # Among choices that serve the goal alike, the better one for a whole game.
_MOST_PLANS = 50_000  # That a planner remembers.


@distinct
class Plan(NamedTuple):
    worth: float
    cards: Cards = ()  # In the order of playing.
    reaches: bool = False  # Whether they reach the goal, if the rivals leave them alone.


@distinct
class Prospect(NamedTuple):
    action: Play | Give
    plan: Plan  # For the cards that the action leaves.
    risk: float  # That the rivals spoil the plan before my next card.


def pointer(quest: Quest, view: SeatView, chance: Random) -> Action:
    options = ranked_options(quest, view)
    return options[0].action if options else legal_actions(view)[0]


def ranked_options(quest: Quest, view: SeatView) -> list[Prospect]:
    """The best first. Empty if no card can be played."""
    decision = _Decision(quest, view)
    weigh = decision.gifts if view.phase is Phase.GIVE else decision.moves
    scored = [each for card in dict.fromkeys(view.hand) for each in weigh(card)]
    return [option for _, option in sorted(scored, key=lambda entry: -entry[0])]


class _Decision:
    def __init__(self, quest: Quest, view: SeatView) -> None:
        assert view.seat is not None
        self.view, self.rules, self.seat, self.tally = view, view.rules, view.seat, quest.tally
        self.goal = quest.ribbon if quest.has_goal else quest.goal
        self.then = None if quest.has_goal else quest.ribbon
        self.is_last_round = view.round == quest.last_round
        self.planner = _planner(self.rules, self.goal, self.then, self.is_last_round)
        self.odds = Odds(view)
        team = self.rules.team(self.seat)
        sizes = list(view.hand_sizes)
        if len(view.hand) == 1 and not self.is_last_round:  # My next card comes after a new deal.
            sizes = [self.rules.hand_size(view.round + 1)] * len(sizes)
        self.rivals = {seat: size for seat, size in enumerate(sizes) if size and seat not in team}

    def gifts(self, card: Card) -> list[tuple[float, Prospect]]:
        board, receiver = self.view.board, self.rules.gift_to(self.seat)
        plan, risk = self._plan(board, self.seat, without(self.view.hand, card)), 0.0
        worth, sense = plan.worth, -0.01 * KEEP_VALUE[card]
        if receiver in self.rules.team(self.seat) and self.planner.counts(board, receiver):
            # The receiver has other cards, and need not play this one.
            with_it, without_it = (self._plan(board, receiver, hand) for hand in ((card,), ()))
            worth += max(0.0, with_it.worth - without_it.worth)
            sense = sense if self.planner.counts(board, self.seat) else -sense
        elif receiver in shut_out(self.goal, self.tally):
            risk = float(card in cards_entering(self.rules, board, receiver))
        return [(worth * (1 - 0.9 * risk) + GAME_SENSE * sense, Prospect(Give(card), plan, risk))]

    def moves(self, card: Card) -> list[tuple[float, Prospect]]:
        board, seat, rest = self.view.board, self.seat, without(self.view.hand, card)
        moves = outcomes(self.rules, board, seat, card)
        senses = dict(zip(moves, evaluator_for(self.rules).gains(board, seat, moves), strict=True))

        def promise(after: Board) -> float:
            return self.planner.progress(after) + 0.2 * senses[after]

        scored = []
        for after in nlargest(FIRST_MOVES, moves, key=promise):
            tally = _after_move(self.tally, seat, after)
            plan = Plan(0.0) if self.goal.is_broken(tally) else self._plan(after, seat, rest)
            is_done = plan.reaches and not plan.cards
            risk = 0.0 if is_done else 1 - prod(1 - each for each in self._dangers(tally))
            catches = _share_caught(self.goal, tally)
            worth = (
                plan.worth * (1 - risk) * catches * (1 + RIBBON * _share_caught(self.then, tally))
            )
            sense = senses[after] - 0.01 * KEEP_VALUE[card]
            option = Prospect(Play(card, moves[after]), plan, risk)
            scored.append((worth + GAME_SENSE * sense, option))
        return scored

    def _plan(self, board: Board, seat: int, hand: Cards) -> Plan:
        return self.planner.best(board, seat, hand if self.planner.counts(board, seat) else ())

    def _dangers(self, tally: Tally) -> list[float]:
        """Each is a chance that the rivals spoil the goal, weighed by how badly."""
        rules, board, odds, dangers = self.rules, tally.board, self.odds, []

        def caught(place: Place) -> float:
            return 1 - prod(
                1 - odds.of_holding(cards_catching(rules, board, rival, place), size)
                for rival, size in self.rivals.items()
            )

        for bound in self.goal.at_least:
            for seat, place in _runners_needed(bound, tally):
                dangers.append(SETBACK * caught(place))
                if steps_to_start(rules, seat, place) <= NEAR_BARN:
                    cards = sum(
                        size for rival, size in self.rivals.items() if _runners(board, rival)
                    )
                    dangers.append(SETBACK / 2 * odds.of_holding((JACK, JOKER), cards))
        for bound in self.goal.at_most:
            if bound.measure is Measure.LOST:
                dangers += [caught(p) for seat in bound.seats for p in _runners(board, seat)]
        for rival in shut_out(self.goal, tally):
            entering = cards_entering(rules, board, rival)
            dangers.append(SETBACK * odds.of_holding(entering, self.rivals.get(rival, 0)))
            dangers.append(SETBACK / 2 * _free_run(rules, board, rival))
        return dangers


class _Planner:
    """Plans for the part of a goal that the board shows. `then` takes over where it is reached.

    A plan depends on no rival but for blockades, so one decision's plans serve the next.
    """

    def __init__(self, rules: Rules, goal: Goal, then: "_Planner | None", hope: float) -> None:
        self._rules, self._then, self._hope = rules, then, hope
        self._bounds = [each for each in goal.at_least if each.measure is not Measure.CATCHES]
        self._limits = {bound.measure for bound in goal.at_most}
        self._counted = {seat for bound in self._bounds for seat in bound.seats}
        self.lanes = sum(LANE_OF[seat] for seat in self._counted)
        self._plans: dict[tuple[Board, int, Cards], Plan] = {}
        self._moves: dict[tuple[Board, int, Card], list[Board]] = {}
        self._progress: dict[Board, float] = {}

    def counts(self, board: Board, seat: int) -> bool:
        """Whether a seat's cards move marbles that the goal counts, or else the ribbon."""
        if self._bounds:
            return colour_moved(self._rules, board, seat) in self._counted
        return self._then is not None and self._then.counts(board, seat)

    def progress(self, board: Board) -> float:
        """Above 0, and 1 only at the goal."""
        board &= self.lanes
        if (known := self._progress.get(board)) is None:
            tally = Tally(self._rules, board)
            known = self._progress[board] = prod(_share_done(each, tally) for each in self._bounds)
        return known

    def best(self, board: Board, seat: int, hand: Cards) -> Plan:
        if len(self._plans) > _MOST_PLANS:
            self._plans, self._moves, self._progress = {}, {}, {}
        lanes = LANE_OF[seat] | self.lanes | (self._then.lanes if self._then else 0)
        return self._best(board & (lanes | ALL_FRESH), seat, hand)

    def _best(self, board: Board, seat: int, hand: Cards) -> Plan:
        key = board, seat, hand
        if (plan := self._plans.get(key)) is None:
            plan = self._plans[key] = self._plan(board, seat, hand)
        return plan

    def _plan(self, board: Board, seat: int, hand: Cards) -> Plan:
        if (progress := self.progress(board)) == 1:
            more = self._then.best(board, seat, hand).worth if self._then else 0.0
            return Plan(1 + RIBBON * more, reaches=bool(self._bounds))
        best: Plan | None = None
        for card in dict.fromkeys(hand):
            rest = without(hand, card)
            for after in self._best_moves(board, seat, card):
                worth, cards, reaches = self._best(after, seat, rest)
                if Measure.LOST in self._limits and after.bit_count() < board.bit_count():
                    worth, reaches = 0.0, False
                if best is None or PATIENCE * worth > best.worth:
                    best = Plan(PATIENCE * worth, (card, *cards), reaches)
        if best:  # A card that can be played must be.
            return best
        stuck = STUCK ** len(hand) if Measure.FOLDS in self._limits else 1
        return Plan(progress * self._hope * stuck)

    def _best_moves(self, board: Board, seat: int, card: Card) -> list[Board]:
        key = board, seat, card
        if (moves := self._moves.get(key)) is None:
            afters = outcomes(self._rules, board, seat, card)
            moves = self._moves[key] = nlargest(LATER_MOVES, afters, key=self.progress)
        return moves


@lru_cache(8)
def _planner(rules: Rules, goal: Goal, then: Goal | None, is_last_round: bool) -> _Planner:
    following = _planner(rules, then, None, is_last_round) if then else None
    return _Planner(rules, goal, following, LAST_HOPE if is_last_round else HOPE)


def shut_out(goal: Goal, tally: Tally) -> list[int]:
    """The rivals who must not get one more marble into the barn."""
    return [
        seat
        for bound in goal.at_most
        if bound.measure is Measure.BARN and bound.count(tally) == bound.number
        for seat in bound.seats
    ]


def _share_caught(goal: Goal | None, tally: Tally) -> float:
    wanted = [each for each in goal.at_least if each.measure is Measure.CATCHES] if goal else []
    return prod(min(1, (1 + each.count(tally)) / (1 + each.number)) for each in wanted)


def _after_move(tally: Tally, seat: int, board: Board) -> Tally:
    rules, catches, lost = tally.rules, tally.catches, tally.lost
    if board.bit_count() < tally.board.bit_count():
        for colour in range(rules.seats):
            gone = max(0, at_home(board, colour) - at_home(tally.board, colour))
            lost += (colour,) * gone
            catches += (seat,) * gone * (colour not in rules.team(seat))
    return Tally(rules, board, catches, lost, tally.folds)


def _runners(board: Board, seat: int) -> list[Place]:
    """The marbles that can be caught or swapped."""
    return [place for place in places(board, seat) if place < FRESH]


def _runners_needed(bound: Bound, tally: Tally) -> list[tuple[int, Place]]:
    if bound.measure is Measure.CATCHES:
        return []
    missing = bound.number - (0 if bound.measure is Measure.PAST else bound.count(tally))
    needed = _front_marbles(bound, tally)[: max(0, missing)]
    return [(seat, place) for _, seat, place in needed if place < FRESH]


def _front_marbles(bound: Bound, tally: Tally) -> list[tuple[float, int, Place]]:
    """Those on the track, each with how near it is to counting, the nearest first."""
    nearness = _near_passing if bound.measure is Measure.PAST else _near_barn
    marbles = [
        (nearness(tally.rules, seat, place), seat, place)
        for seat in bound.seats
        for place in places(tally.board, seat)
        if not in_barn(place)
    ]
    return sorted(marbles, reverse=True)


def _share_done(bound: Bound, tally: Tally) -> float:
    """Above 0, and 1 only once the bound is reached."""
    count = bound.count(tally)
    if count >= bound.number:
        return 1.0
    inside = 0.0
    if bound.measure is not Measure.PAST:
        count = sum(barn_count(tally.board, seat) for seat in bound.seats)
        room = sum(_room(tally.board, seat) for seat in bound.seats)
        inside = count - 0.2 * max(0, bound.number - count - room) - 0.2 * (count >= bound.number)
    else:
        count = 0
    coming = _front_marbles(bound, tally)[: max(0, bound.number - count)]
    missing = bound.number - inside - sum(near for near, _, _ in coming)
    return float(0.25 ** max(missing, 0.1))


def _room(board: Board, seat: int) -> int:
    """The free fields at the front of a barn."""
    return next((depth for depth, place in enumerate(BARN) if board & bit(seat, place)), MARBLES)


def _near_barn(rules: Rules, seat: int, place: Place) -> float:
    """From 0 at home to 1 in the barn. Just past the start, a 4 back is still a way in."""
    steps = steps_to_start(rules, seat, place)
    if steps > rules.fields - 4:
        return 0.5 if place == FRESH else 0.35
    return 0.72 - 0.6 * max(steps - NEAR_BARN / 2, 0) / rules.fields


def _near_passing(rules: Rules, seat: int, place: Place) -> float:
    """A marble close behind a blockade has no room left to wait in, so nearer is hardly better."""
    return 1.0 if is_past(rules, seat, place) else 0.6 if place == FRESH else 0.55


def _free_run(rules: Rules, board: Board, seat: int) -> float:
    """From 0 to 1: how near its barn a seat's front marble is, with no blockade on the way."""

    def nearness(place: Place) -> float:
        steps = steps_to_start(rules, seat, place)
        gates = range(FIELDS_PER_SEAT, steps, FIELDS_PER_SEAT)
        owners = ((start_field(seat) - gate) % rules.fields // FIELDS_PER_SEAT for gate in gates)
        is_blocked = any(board & bit(owner, FRESH) for owner in owners)
        return (1 - steps / rules.fields) * (0.3 if is_blocked else 1)

    return max(map(nearness, _runners(board, seat)), default=0.0)
