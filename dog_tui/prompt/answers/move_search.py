"""Finds the legal moves that a sentence speaks of, from its cards, dogs and cues alone."""

from math import inf
from typing import NamedTuple

from dog_engine.actions import Action
from dog_engine.board import HOME, in_barn
from dog_engine.bots.evaluation import evaluator_for
from dog_engine.bots.hound import ranked_candidates
from dog_engine.cards import JACK, JOKER, RANK_THAT_RUNS, SEVEN, Card
from dog_engine.dogs import Dog
from dog_engine.game import Phase
from dog_engine.seven import SEVEN_STEPS
from dog_engine.view import SeatView, legal_actions
from dog_tui.draft.draft import Draft
from dog_tui.prompt.answers.mentions import Mentions
from dog_tui.story.places import steps_to_barn


class ScoredMove(NamedTuple):
    draft: Draft
    score: float


def ranked_moves(view: SeatView) -> list[ScoredMove]:
    """The best first, by the middle bot's quick judgement. None if no card can be played."""
    candidates = ranked_candidates(evaluator_for(view.rules), view, budget=0)
    scores: dict[Action, float] = {each.action: each.score for each in candidates}
    # The bot leaves out what it would never do, such as a Joker in place of a card in hand.
    scores |= {action: -inf for action in legal_actions(view) if scores and action not in scores}
    return [ScoredMove(Draft.of(view, action), score) for action, score in scores.items()]


def unranked(moves: list[ScoredMove]) -> list[ScoredMove]:
    """By plain facts, for an answer that is no advice: the bot's order would be a hint."""

    def place(move: ScoredMove) -> tuple[tuple[int, ...], str]:
        draft, team = move.draft, move.draft.view.rules.team(move.draft.seat)
        catches = sum(each.dog.seat not in team for trip in draft.trips for each in trip.caught)
        arrivals = sum(trip.enters_barn for trip in draft.trips)
        return (-catches, -arrivals), repr(draft.action)

    return sorted(moves, key=place)


def moves_meant(moves: list[ScoredMove], mentions: Mentions) -> list[ScoredMove]:
    ranks, steps = ranks_and_steps(mentions)
    moves = [move for move in moves if _does_it(move.draft, mentions, steps)]
    if mentions.any("leader") and moves:
        moves = _against_the_leader(moves)
    if JOKER in mentions.faces and not mentions.any("or"):
        ranks = [rank for rank in ranks if rank is not JOKER]
        jokers = [move for move in moves if move.draft.card is JOKER]
        return [move for move in jokers if not ranks or move.draft.rank in ranks]
    exact = [move for move in moves if not ranks or move.draft.card in ranks]
    return exact or [move for move in moves if move.draft.rank in ranks]


def ranks_and_steps(mentions: Mentions) -> tuple[list[Card], list[int]]:
    """A number is a card, unless another card is named or it is a share of a 7."""
    faces, numbers = mentions.faces, mentions.numbers
    as_ranks = [RANK_THAT_RUNS.get(number, SEVEN) for number in numbers]
    if mentions.any("or") or (mentions.any("what") and mentions.any("should")):
        return [*faces, *as_ranks], []
    if len(numbers) > 1 and (SEVEN_STEPS in numbers or sum(numbers) == SEVEN_STEPS):
        return [*faces, SEVEN], [number for number in numbers if number != SEVEN_STEPS]
    if set(faces) - {JOKER}:
        return faces, numbers if Card.ACE in faces else []
    return [*faces, *as_ranks], [number for number in numbers if str(number) not in tuple(Card)]


def _does_it(draft: Draft, mentions: Mentions, steps: list[int]) -> bool:
    if draft.view.phase is Phase.GIVE:
        return True
    trips, team = draft.trips, draft.view.rules.team(draft.seat)
    caught = [catch.dog for trip in trips for catch in trip.caught]
    involved = {*caught, *(trip.dog for trip in trips)}
    starts = trips[0].origin == HOME
    deeds = {
        "catch": any(dog.seat not in team or dog in mentions.dogs for dog in caught),
        "swap": draft.played_as is JACK,
        # Moving deeper gets no dog in, so it counts only for a dog that was asked about.
        "barn": any(
            in_barn(trip.target) if trip.dog in mentions.dogs else trip.enters_barn
            for trip in trips
        ),
        "start": starts,
        "back": trips[0].steps < 0,
    }
    said = [deed for deed in deeds if deed in _deeds_said(mentions)]
    named = [dog in involved or (starts and _waits(draft, dog)) for dog in mentions.dogs]
    if mentions.any("or"):
        return (not named or any(named)) and (len(said) != 1 or deeds[said[0]] or bool(named))
    if mentions.seats and said[:1] in (["catch"], ["swap"]):
        named.append(any(dog.seat in mentions.seats for dog in involved))
    runs = {(trip.dog, abs(trip.steps)) for trip in trips}
    if len(steps) == len(mentions.dogs):
        named += (run in runs for run in zip(mentions.dogs, steps, strict=True))
    lengths = {length for _, length in runs}
    return all(named) and lengths.issuperset(steps) and all(deeds[deed] for deed in said[:1])


def _deeds_said(mentions: Mentions) -> set[str]:
    """People say `home` for the barn, and a catch that they fear is none of mine."""
    cues = mentions.cues | {"barn"} if mentions.any("home") else mentions.cues
    return cues - {"catch"} if mentions.any("danger", "HUNTED") else cues


def _waits(draft: Draft, dog: Dog) -> bool:
    """Dogs come out in their order, whichever is named."""
    return dog.seat == draft.trips[0].dog.seat and draft.view.pack[dog.seat][dog.number] == HOME


def _against_the_leader(moves: list[ScoredMove]) -> list[ScoredMove]:
    """The leader is the opposing dog, of those within reach, that is nearest to its barn."""
    view = moves[0].draft.view

    def distance_of_rival(move: ScoredMove) -> int:
        trips, team = move.draft.trips, view.rules.team(move.draft.seat)
        dogs = [*(trip.dog for trip in trips), *(c.dog for trip in trips for c in trip.caught)]
        places = [(dog.seat, view.pack[dog.seat][dog.number]) for dog in dogs]
        rivals = [steps_to_barn(view.rules, *each) for each in places if each[0] not in team]
        return min(rivals, default=view.rules.fields + 2)

    nearest = min(map(distance_of_rival, moves))
    return [move for move in moves if distance_of_rival(move) == nearest]
