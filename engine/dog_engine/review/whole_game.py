"""Looking back on a game: the chance of winning through it, and everyone's luck and skill."""

from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from dog_engine.actions import Give, Play, ShownHands
from dog_engine.bots.estimates import chance_after_choice, chance_after_round, estimated_choices
from dog_engine.bots.hound import Candidate
from dog_engine.cards import Cards, in_order
from dog_engine.events import Dealt, RoundBegan
from dog_engine.game import Game
from dog_engine.record import Acted, Moment, Record, Role, replay
from dog_engine.review.grading import Decision, grade_decision
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules
from dog_engine.view import SeatView, legal_actions, view_of

OTHER_HANDS = 16
# Among three teams, a lead wins more often between hounds than the network expects from playing
# itself. By seats and teams; fitted to `training/check_coach.py calibration`.
_LEAD_COUNTS = {(3, 3): 1.28, (6, 3): 1.2}


@distinct
class Luck(NamedTuple):
    value: float
    variance: float  # Of the value, over the hands that might have come.


def luck_of_deal(game: Game, seat: int, chance: Random) -> Luck:
    """What the hand just dealt adds to the chance of winning, against the average hand.

    The average is over hands that could have been dealt to that seat on that board. So luck comes
    to nothing in the long run however well or badly a seat plays.
    """
    view = view_of(game, seat)

    def worth(hand: Cards) -> float:
        return estimated_choices(view._replace(hand=in_order(hand)))[0].score

    pile = sum(game.hands, game.stock)
    others = [worth(tuple(chance.sample(pile, len(view.hand)))) for _ in range(OTHER_HANDS)]
    return Luck(worth(view.hand) - fmean(others), variance(others))


OTHERS_GRADED = 75  # The other seats' accuracy comes from a fair sample of this many decisions.
# Decisions times seats, since playouts are longer at a large table. A game with more gets no more
# playouts, which keeps the wait for any review about the same.
FULL_EFFORT_FOR = 440


@distinct
class _Choice(NamedTuple):
    entry: int
    view: SeatView
    played: Play | Give


@distinct
class Chance(NamedTuple):
    entry: int
    round: int
    value: float  # My team's chance of winning after that entry.


@distinct
class SeatReport(NamedTuple):
    decisions: int = 0  # Those graded.
    faultless: int = 0  # Those graded best or good.
    loss: float = 0.0  # The chance of winning that they cost in all.
    luck: float = 0.0  # The chance of winning that the cards dealt added in all.
    luck_spread: float = 0.0  # The standard deviation of luck in a game such as this one.

    @property
    def accuracy(self) -> float | None:
        return self.faultless / self.decisions if self.decisions else None


@distinct
class Review(NamedTuple):
    done: int
    total: int
    chances: tuple[Chance, ...]
    decisions: tuple[Decision, ...]  # Mine, in the order played.
    seats: tuple[SeatReport, ...]

    @property
    def faults(self) -> tuple[Decision, ...]:
        return tuple(decision for decision in self.decisions if decision.grade.is_fault)


def review(record: Record, seat: int, player: int | None = None, seed: int = 0) -> Iterator[Review]:
    """Yields the chances at once, and again after each step. The last is the whole review.

    My decisions come first, then luck, then the other seats' decisions. It leaves out forced
    moves, and any round of which the record lacks some cards.

    Of each seat it grades one player, and never a stand-in: the main one, or on my seat the one
    with the id `player`.
    """
    moments, seats = list(replay(record)), range(record.rules.seats)
    choices = [_choices(record, moments, each, player if each == seat else None) for each in seats]
    others = [each for other in seats if other != seat for each in choices[other]]
    others = Random(seed).sample(others, min(len(others), OTHERS_GRADED))
    deals = [each.after for each in moments if any(isinstance(e, Dealt) for e in each.events)]
    steps: list[_Choice | Game] = [*choices[seat], *deals, *others]
    effort = FULL_EFFORT_FOR / max(FULL_EFFORT_FOR, (len(choices[seat]) + len(others)) * len(seats))
    chances = tuple(_chances(moments, seat, choices[seat]))
    result = Review(0, len(steps), chances, (), (SeatReport(),) * len(seats))
    yield result
    lucks: list[list[Luck]] = []
    for step in steps:
        if isinstance(step, Game):
            chance = Random(f"{seed} luck {step.decision}")
            lucks.append([luck_of_deal(step, each, chance) for each in seats])
            if len(lucks) == len(deals):  # The first deals alone would give a false verdict.
                result = _with_luck(result, lucks)
        else:
            decision = grade_decision(*step, Random(f"{seed} {step.entry}"), effort)
            result = _with_decision(result, decision, seat)
        result = result._replace(done=result.done + 1)
        yield result


def _chances(moments: list[Moment], seat: int, mine: list[_Choice]) -> Iterator[Chance]:
    """As each round begins, and after each of my decisions."""
    estimated = {each.entry: each for each in mine}
    for entry, (_, _, game, events) in enumerate(moments):
        if game.winners:
            yield Chance(entry, game.round, float(seat in game.winners))
        elif any(isinstance(event, RoundBegan) for event in events):
            last_leader = (game.leader - 1) % game.rules.seats
            value = chance_after_round(game.rules, game.board, seat, game.round - 1, last_leader)
            yield Chance(entry, game.round, _calibrated(game.rules, value))
        elif choice := estimated.get(entry):
            value = chance_after_choice(choice.view, Candidate(choice.played, game.board))
            yield Chance(entry, choice.view.round, _calibrated(game.rules, value))


def _calibrated(rules: Rules, chance: float) -> float:
    """Stretches the odds away from an even share."""
    teams = len(rules.all_teams())
    power = _LEAD_COUNTS.get((rules.seats, teams), 1.0)
    ahead, behind = ((teams - 1) * chance) ** power, (1 - chance) ** power
    return float(ahead / (ahead + (teams - 1) * behind))


def _choices(record: Record, moments: list[Moment], seat: int, player: int | None) -> list[_Choice]:
    if player is None and (main := record.main_player(seat)):
        player = main.id

    def is_graded(entry: int) -> bool:
        maker = record.maker(entry)
        return maker is None or (maker.id == player and maker.role is not Role.STAND_IN)

    found: dict[int, _Choice] = {}
    hands_known = True
    for index, (before, entry, _, _) in enumerate(moments):
        if isinstance(entry, ShownHands):
            hands_known = set(map(len, entry.hands)) == {record.rules.hand_size(entry.round)}
        elif not isinstance(entry, Acted):
            hands_known = True
        elif hands_known and entry.seat == seat and isinstance(entry.action, Play | Give):
            # A changed gift replaces the earlier one: only the last was given.
            found[before.decision] = _Choice(index, view_of(before, seat), entry.action)
    return [each for each in found.values() if is_graded(each.entry) and _has_choice(each.view)]


def _has_choice(view: SeatView) -> bool:
    return sum(isinstance(action, Play | Give) for action in legal_actions(view)) > 1


def _with_decision(result: Review, decision: Decision, me: int) -> Review:
    seat, reports = decision.view.seat, list(result.seats)
    assert seat is not None
    reports[seat] = reports[seat]._replace(
        decisions=reports[seat].decisions + 1,
        faultless=reports[seat].faultless + (not decision.grade.is_fault),
        loss=reports[seat].loss + decision.loss,
    )
    mine = (*result.decisions, decision) if seat == me else result.decisions
    return result._replace(decisions=mine, seats=tuple(reports))


def _with_luck(result: Review, deals: list[list[Luck]]) -> Review:
    reports = (
        report._replace(
            luck=sum(deal[seat].value for deal in deals),
            luck_spread=sqrt(sum(deal[seat].variance for deal in deals)),
        )
        for seat, report in enumerate(result.seats)
    )
    return result._replace(seats=tuple(reports))
