"""Builds a move one question at a time. Arrow keys, clicks and typed words all end up here.

Every choice offered can be completed to a legal action, and every legal result can be reached.
A question with one answer answers itself.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from dog_engine.actions import Action, Fold, Give, Move, Play, Run, Start, Swap
from dog_engine.board import Board, bit, has_won, in_barn, steps_to_start
from dog_engine.cards import JACK, JOKER, RANKS, SEVEN, Card
from dog_engine.dogs import Dog, Pack, Trip, dog_on, follow
from dog_engine.game import Phase
from dog_engine.movegen import may_idle, may_win_with, must_fold, one_part_outcomes
from dog_engine.referee import take_part
from dog_engine.seven import SEVEN_STEPS, next_parts
from dog_engine.view import SeatView
from dog_tui.draft.effects import Effect, effect_of, net_gain, place_in_order


class DraftStep(StrEnum):
    CARD = "card"
    GIFT = "gift"
    FOLD = "fold"  # Nothing can be played: fold, or lay down an idle Jack.
    JOKER = "joker"
    MOVE = "move"
    RUNNER = "runner"  # Whose run comes next in a 7?
    STEPS = "steps"
    SWAPPER = "swapper"
    TARGET = "target"
    DONE = "done"


class Choice(NamedTuple):
    answer: Card | Dog | Draft  # A draft stands for the trips or the action that it adds.
    draft: Draft  # Where the answer leads, with all that follows from it filled in.


@dataclass(frozen=True)
class Draft:
    """A move in the making, for a seat that may act. Its parts so far are legal."""

    view: SeatView
    card: Card | None = None
    rank: Card | None = None  # Only for a joker: what it stands for.
    parts: Move = ()
    dog: Dog | None = None  # Chosen, and waiting for its steps or its swap.
    passing: bool = False  # Folding or, with a Jack as the card, laying that down idle.
    among: tuple[Draft, ...] = ()  # Narrows the question, when typed words fit several moves.
    previous: Draft | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, view: SeatView, action: Action) -> Draft:
        """The finished draft of a legal action."""
        match action:
            case Give(card):
                return cls(view, card)
            case Play(card, move):
                rank = action.rank if card is JOKER else None
                return cls(view, card, rank, move, passing=not move)
        return cls(view, passing=True)

    @property
    def seat(self) -> int:
        assert self.view.seat is not None
        return self.view.seat

    @property
    def played_as(self) -> Card | None:
        return self.rank or self.card

    @property
    def steps_left(self) -> int:
        """Of a 7."""
        return SEVEN_STEPS - sum(part.steps for part in self.parts if isinstance(part, Run))

    @cached_property
    def action(self) -> Action | None:
        """What Enter would send, once nothing is missing."""
        if self.among:
            return None
        if self.passing:
            return Play(self.card, ()) if self.card else Fold()
        if self.card and self.view.phase is Phase.GIVE:
            return Give(self.card)
        if self.card and self.parts and (self.played_as is not SEVEN or not self.steps_left):
            return Play(self.card, self.parts)
        return None

    @cached_property
    def ask(self) -> DraftStep:
        view = self.view
        if self.action is not None:
            return DraftStep.DONE
        if self.among:
            return DraftStep.MOVE
        if view.phase is Phase.GIVE:
            return DraftStep.GIFT
        if self.card is None:
            return (
                DraftStep.FOLD
                if must_fold(view.rules, view.board, self.seat, view.hand)
                else DraftStep.CARD
            )
        if self.played_as is JOKER:
            return DraftStep.JOKER
        if self.played_as is SEVEN:
            return DraftStep.STEPS if self.dog else DraftStep.RUNNER
        if self.played_as is JACK:
            return DraftStep.TARGET if self.dog else DraftStep.SWAPPER
        return DraftStep.MOVE

    @property
    def board(self) -> Board:
        """As it would be after the parts so far; so are `pack` and `trips`."""
        return self._walked[0]

    @property
    def pack(self) -> Pack:
        return self._walked[1]

    @property
    def trips(self) -> tuple[Trip, ...]:
        return self._walked[2]

    @property
    def effect(self) -> Effect:
        """Of a draft that has a trip; so is `gain`."""
        return effect_of(self.view.rules, self.seat, self.trips)

    @property
    def gain(self) -> int:
        return net_gain(self.view.rules, self.seat, self.trips)

    @cached_property
    def next_moves(self) -> tuple[Draft, ...]:
        """The draft with each part that may come next, in the order of their plain facts."""
        return tuple(sorted(self._continued(self._next_parts), key=_place_in_order))

    @property
    def leading_move(self) -> Draft:
        """The first of the moves that an open draft leads to, as far as its next part."""
        return self if self.action else self.next_moves[0]

    @cached_property
    def only_card(self) -> Draft | None:
        """The beginning of a turn that leaves no choice of card, with that card."""
        if self.ask is not DraftStep.CARD or len(self._answers) > 1:
            return None
        (card,) = (card for card, _ in self._answers if isinstance(card, Card))
        return self.with_card(card)

    @property
    def only_action(self) -> Draft | None:
        """The finished draft, at the beginning of a turn that leaves no choice at all."""
        if self.ask is DraftStep.FOLD and len(self.choices) == 1:
            return self.choices[0].draft
        return self.only_card if self.only_card and self.only_card.action else None

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """The legal answers to `ask`. None for a finished draft, or for a card that is stuck."""
        return tuple(
            Choice(answer, draft.settled()._after(self)) for answer, draft in self._answers
        )

    @cached_property
    def is_deep(self) -> bool:
        """Whether the player has chosen more than the card."""
        if self.card is None or not (self.rank or self.parts or self.dog):
            return False
        return self != self.with_card(self.card)

    def with_card(self, card: Card) -> Draft:
        """Begins again with this card, playable or not."""
        return _settled_card(self.view, card)

    def settled(self) -> Draft:
        """Fills in what has only one answer. A card is never chosen for the player."""
        draft = self
        while draft.card and len(draft._answers) == 1:
            draft = draft._answers[0][1]
        return draft

    def _after(self, previous: Draft) -> Draft:
        """Unlike `replace`, it keeps what has been worked out, which for a Joker is much."""
        draft = copy(self)
        vars(draft).update(previous=previous)
        vars(draft).pop("choices", None)
        return draft

    @cached_property
    def _walked(self) -> tuple[Board, Pack, tuple[Trip, ...]]:
        rules, boards = self.view.rules, [self.view.board]
        for part in self.parts:
            boards.append(take_part(rules, boards[-1], self.seat, part, self.played_as is SEVEN))
        return boards[-1], *follow(rules, self.view.pack, boards[0], self.parts, boards[1:])

    @cached_property
    def _answers(self) -> list[tuple[Card | Dog | Draft, Draft]]:
        view = self.view
        match self.ask:
            case DraftStep.CARD | DraftStep.GIFT:
                cards = {card: Draft(view, card) for card in view.hand}
                return [(card, draft) for card, draft in cards.items() if draft.is_open]
            case DraftStep.FOLD:
                drafts = [Draft(view, passing=True)]
                if may_idle(view.rules, view.board, self.seat, view.hand):
                    drafts.insert(0, Draft(view, JACK, passing=True))
            case DraftStep.JOKER:
                return self._joker_answers()
            case DraftStep.RUNNER:
                dogs = sorted({self._dog_of(move) for move in self._next_parts})
                return [(dog, replace(self, dog=dog)) for dog in dogs]
            case DraftStep.SWAPPER:
                swappers = dict.fromkeys(swap.trips[0].dog for swap in self.next_moves)
                return [(dog, replace(self, dog=dog)) for dog in swappers]
            case DraftStep.STEPS:
                drafts = self._continued(self._next_parts)
            case DraftStep.DONE:
                drafts = []
            case _:
                drafts = list(self.among or self.next_moves)
        return [(draft, draft) for draft in drafts]

    @property
    def is_open(self) -> bool:
        """Whether a draft with a card is complete or can be completed."""
        if self.ask is DraftStep.JOKER:
            return any(Draft(self.view, JOKER, rank).is_open for rank in RANKS)
        if self.ask is DraftStep.RUNNER:
            return any(self._next_runs())
        return self.action is not None or bool(self._next_parts)

    def _next_runs(self) -> Iterator[Move]:
        """Of a 7. Lazy, because the first one often answers the question."""
        assert self.card
        rules, may_win = self.view.rules, may_win_with(self.view.rules, self.card)
        moved = sum({bit(trip.dog.seat, trip.target) for trip in self.trips})
        found = next_parts(rules, self.board, self.seat, self.steps_left, moved, may_win)
        return (route.move for route, _ in found)

    @cached_property
    def _next_parts(self) -> list[Move]:
        """Dog by dog, which is how moves of equal effect are offered."""
        assert self.card and self.played_as
        rules, may_win = self.view.rules, may_win_with(self.view.rules, self.card)
        if self.played_as is SEVEN:
            moves = list(self._next_runs())
        else:
            results = one_part_outcomes(rules, self.board, self.seat, self.played_as)
            moves = [
                move
                for after, move in results.items()
                if may_win or not has_won(rules, after, self.seat)
            ]
        if self.dog:
            moves = [move for move in moves if self._dog_of(move) == self.dog]
        return sorted(moves, key=self._place_in_list)

    def _continued(self, moves: Iterable[Move]) -> list[Draft]:
        return [Draft(self.view, self.card, self.rank, self.parts + move) for move in moves]

    def _joker_answers(self) -> list[tuple[Card | Dog | Draft, Draft]]:
        ranks = [draft for rank in RANKS if (draft := Draft(self.view, JOKER, rank)).is_open]
        # Where a King and an Ace do the same, the later one is kept. A 7 has to be shared out.
        whole = {move.parts: move for rank in ranks for move in rank.next_moves if move.action}
        outcomes = _outcomes(sorted(whole.values(), key=_place_in_order))
        if len(outcomes) == len(whole) and all(rank.ask is DraftStep.MOVE for rank in ranks):
            ranks = []  # With no dog out, say, asking for the rank would add nothing.
        return [
            *((draft, draft) for draft in outcomes),
            *((draft.rank, draft) for draft in ranks if draft.rank),
        ]

    def _dog_of(self, move: Move) -> Dog:
        part = move[0]
        assert not isinstance(part, Start)
        return dog_on(self.pack, part.seat, part.place)

    def _place_in_list(self, move: Move) -> tuple[int, ...]:
        match move[0]:
            case Run(_, place, steps, barn) if self.played_as is SEVEN:
                return (*self._dog_of(move), not barn or in_barn(place), -steps)
            case Run(_, place, steps, barn):
                return (*self._dog_of(move), -steps)
            case Swap(seat, _, _, other_place):
                return (*self._dog_of(move), steps_to_start(self.view.rules, seat, other_place))
        return (-1,)


def _place_in_order(move: Draft) -> tuple[int, ...]:
    return place_in_order(move.view.rules, move.seat, move.trips)


def _outcomes(moves: Iterable[Draft]) -> list[Draft]:
    """Of a Joker's moves in order: each catch, each dog's way into the barn, one of the rest."""
    found: dict[object, Draft] = {}
    for move in moves:
        effect, trip = move.effect, move.trips[0]
        if effect in (Effect.CATCH, Effect.BARN):
            found.setdefault((effect, trip.dog, trip.caught), move)
        elif effect is Effect.START or (effect is not Effect.OWN_CATCH and move.gain > 0):
            found.setdefault(effect, move)
    return list(found.values())


@lru_cache(8)
def _settled_card(view: SeatView, card: Card) -> Draft:
    """A draft keeps its choices, so browsing the hand works each card out only once."""
    return Draft(view, card).settled()
