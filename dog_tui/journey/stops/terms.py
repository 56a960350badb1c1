"""The terms of each stop: its position, deals, rivals and goal. They are read from data."""

from collections import Counter
from functools import cache, partial
from pathlib import Path
from random import Random

import msgspec

from dog_engine.actions import Shuffle
from dog_engine.bots.habits import Habit, by_habit
from dog_engine.bots.pointer import pointer
from dog_engine.bots.wolf import wolf
from dog_engine.cards import DECK, JACK, STARTERS, Cards
from dog_engine.dogs import board_under
from dog_engine.game import Game, new_game, stacked_deck
from dog_engine.goals import Goal, Quest, Tally
from dog_engine.notation import parse_card, parse_pack
from dog_engine.selfplay import Strategy
from dog_engine.variant import HouseRule, Rules, Teams

PLAYER, RIVAL, MIA, SECOND_RIVAL = range(4)
DEALS_FILE = Path(__file__).with_name("deals.json")


class Deal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    # For each round, the hands of the first three seats: `A 4/2 9/J K`. The second rival's cards
    # are shuffled anew for every try, with no Jack and no start card: those could undo any lesson.
    rounds: tuple[str, ...]
    suits_head_start: bool = False  # Another position is another game, and may spoil a deal.


class Terms(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    dogs: str
    head_start: str
    goal: Goal
    ribbon: Goal
    rounds: int | None = None
    habit: Habit | None = None
    teams: Teams = Teams.PAIRS
    house: frozenset[HouseRule] = frozenset()

    @property
    def rules(self) -> Rules:
        return Rules(4, self.house, self.teams)

    def opening(self, head_start: bool = False) -> Game:
        pack = parse_pack(self.rules, self.head_start if head_start else self.dogs)
        return new_game(self.rules, PLAYER, board_under(pack))._replace(pack=pack)

    def quest(self, opening: Game) -> Quest:
        return Quest(self.goal, self.ribbon, self.rounds, Tally(opening.rules, opening.board))

    def bot(self, seat: int, quest: Quest) -> Strategy:
        """Who plays a seat, or gives the player's hints. Whoever shares the goal plays for it."""
        if self.habit is None:
            return wolf
        if seat in self.rules.team(PLAYER):
            return partial(pointer, quest)
        return partial(by_habit, self.habit)


@cache
def all_terms() -> dict[str, Terms]:
    """By place."""
    data = Path(__file__).with_name("stops.toml").read_bytes()
    return msgspec.toml.decode(data, type=dict[str, Terms])


@cache
def all_deals() -> dict[str, list[Deal]]:
    """By place. A whole game has none."""
    return msgspec.json.decode(DEALS_FILE.read_bytes(), type=dict[str, list[Deal]])


def deck_for(deal: Deal, chance: Random) -> Shuffle:
    rounds: list[list[Cards]] = [
        [tuple(map(parse_card, hand.split())) for hand in row.split("/")] for row in deal.rounds
    ]
    rest = Counter(DECK) - Counter(card for hands in rounds for hand in hands for card in hand)
    tame = [card for card in rest.elements() if card is not JACK and card not in STARTERS]
    stock = chance.sample(tame, len(tame))
    for hands in rounds:
        hands.append(tuple(stock.pop() for _ in hands[PLAYER]))
    return stacked_deck(PLAYER, rounds)
