"""Positions and games for tests, written in the notation that players see."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import pytest

from dog_engine.board import Board
from dog_engine.cards import Card, Cards, in_order
from dog_engine.game import Game, Phase, apply, new_game
from dog_engine.movegen import outcomes
from dog_engine.notation import parse_action, parse_card, parse_position, position_text
from dog_engine.variant import HouseRule, Rules, Teams
from dog_engine.view import SeatView, view_of

TABLES = [Rules(seats, teams=teams) for teams in Teams for seats in teams.table_sizes]
SHORT_DUEL = Rules(2, frozenset({HouseRule.SHORT_GAME}))
every_table = pytest.mark.parametrize(
    "table", TABLES, ids=lambda table: f"{table.seats}-{table.teams}"
)


def setting(position: str, *options: str) -> tuple[Rules, Board]:
    """The options are names of house rules, and at most one kind of team."""
    seats, board = parse_position(position)
    teams = next((teams for teams in Teams if teams in options), None)
    house = frozenset(HouseRule(option) for option in options if option != teams)
    return Rules(seats, house, teams), board


def results(position: str, card: str, *options: str, seat: int = 0) -> set[str]:
    rules, board = setting(position, *options)
    return {position_text(rules, after) for after in outcomes(rules, board, seat, Card(card))}


def cards(text: str) -> Cards:
    return in_order(map(parse_card, text.split()))


def game_at(position: str, hands: str, *options: str, phase: Phase = Phase.PLAY) -> Game:
    """Seat 0 leads. Hands are separated like seats: `K 5/2//9`."""
    rules, board = setting(position, *options)
    game = new_game(rules, 0, board)
    held = tuple(map(cards, hands.split("/")))
    stock = list(game.discards)
    for hand in held:
        for card in hand:
            stock.remove(card)
    return game._replace(hands=held, stock=tuple(stock), discards=(), phase=phase)


def view_at(position: str, hand: str, *options: str, phase: Phase = Phase.PLAY) -> SeatView:
    """Seat 0's view, with as many cards in every other hand."""
    game = game_at(position, hand + "/" * position.count("/"), *options, phase=phase)
    return view_of(game, 0)._replace(hand_sizes=(len(cards(hand)),) * game.rules.seats)


def after(game: Game, seat: int, action: str) -> Game:
    return apply(game, seat, parse_action(action))[0]


def random_rules(chance: Random) -> Rules:
    house = frozenset(rule for rule in HouseRule if chance.random() < 0.35)
    return replace(chance.choice(TABLES), house=house)


def random_position(rules: Rules, chance: Random) -> Board:
    """Crowds the marbles around one or two starts, where the rules meet each other."""
    hot = chance.sample(range(rules.seats), chance.randint(1, 2))
    free = sorted({(16 * seat + off) % rules.fields for seat in hot for off in range(-9, 7)})
    taken: set[int] = set()

    def lane(seat: int) -> Iterator[str]:
        inside = chance.sample(("b1", "b2", "b3", "b4"), chance.choice((0, 0, 1, 2, 3, 3, 4)))
        yield from inside
        for _ in range(4 - len(inside)):
            kind = chance.choice(("near", "near", "near", "far", "fresh", "home"))
            field = {"near": chance.choice(free), "far": chance.randrange(rules.fields)}.get(
                kind, 16 * seat
            )
            if kind != "home" and field not in taken:
                taken.add(field)
                yield "s" if kind == "fresh" else str(field)

    text = "/".join(",".join(lane(seat)) or "h" for seat in range(rules.seats))
    return parse_position(text)[1]


def position_near_finish(rules: Rules, chance: Random, outside: int) -> Board:
    """Seat 0's team has this many marbles still to bring in, most of them close to their barns."""
    team = rules.team(0)[: chance.choice((1, 1, 3))]
    missing = Counter(chance.choices(team, k=outside))
    lanes, taken = [], set()
    for seat in range(rules.seats):
        count = missing[seat] if seat in rules.team(0) else chance.randint(1, 3)
        barn = ["b4", "b3", "b2", "b1"]
        tokens = barn[: 4 - count] if chance.random() < 0.6 else chance.sample(barn, 4 - count)
        for _ in range(count):
            behind = chance.randrange(-5, 18) if chance.random() < 0.75 else chance.randrange(96)
            field = (16 * seat - behind) % rules.fields
            if field not in taken and chance.random() < 0.93:
                taken.add(field)
                tokens.append("s" if behind == 0 and chance.random() < 0.5 else str(field))
        lanes.append(",".join(tokens) or "h")
    return parse_position("/".join(lanes))[1]
