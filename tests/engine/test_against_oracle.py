"""The generator and the referee against the listed cases and a naive reading of the rules."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from dog_engine.actions import Part, Play, Run, Start, Swap
from dog_engine.board import Board, places
from dog_engine.cards import JOKER, SEVEN, Card
from dog_engine.dogs import board_under, follow, pack_on
from dog_engine.illegal_move import IllegalMove
from dog_engine.movegen import can_play, outcomes
from dog_engine.notation import position_text
from dog_engine.referee import take_part, walk, why_stuck
from dog_engine.seven import next_parts
from dog_engine.variant import Rules
from tests.engine.oracle import Oracle
from tests.engine.positions import random_position, random_rules, results

CASES = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))


def positions(seed: int, count: int) -> Iterator[tuple[Rules, Board, int]]:
    chance = Random(seed)
    for _ in range(count):
        rules = random_rules(chance)
        yield rules, random_position(rules, chance), chance.randrange(rules.seats)


def expected(rules: Rules, board: Board, seat: int, card: Card) -> set[str]:
    oracle = Oracle(rules.seats, set(rules.house), rules.teams)
    return oracle.results(position_text(rules, board), seat, card)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_listed_cases(path: Path) -> None:
    for case in map(json.loads, path.read_text().splitlines()):
        options = [*case.get("rules", ()), case.get("teams", "pairs")]
        found = results(case["position"], case["card"], *options, seat=case["seat"])
        assert found == set(case["results"]), case


def test_the_generator_finds_exactly_what_the_oracle_finds() -> None:
    for rules, board, seat in positions(1, 200):
        for card in Card:
            found = {position_text(rules, after) for after in outcomes(rules, board, seat, card)}
            case = (rules, position_text(rules, board), seat, card)
            assert found == expected(rules, board, seat, card), case
            assert can_play(rules, board, seat, card) == bool(found), case
            assert (why_stuck(rules, board, seat, card) is None) == bool(found), case


def test_the_referee_and_the_dogs_follow_every_generated_move() -> None:
    for rules, board, seat in positions(2, 150):
        for card in Card:
            for after, move in list(outcomes(rules, board, seat, card).items())[::3]:
                boards = walk(rules, board, seat, Play(card, move))
                pack, _ = follow(rules, pack_on(rules, board), board, move, boards)
                assert boards[-1] == board_under(pack) == after


def test_the_referee_accepts_no_other_move_of_one_part() -> None:
    for rules, board, seat in positions(3, 25):
        marbles = [(n, place) for n in range(rules.seats) for place in places(board, n)]
        parts: list[Part] = [Start(n) for n in range(rules.seats)]
        parts += [Swap(*one, *other) for one in marbles for other in marbles]
        parts += [
            Run(*marble, steps, barn)
            for marble in marbles
            for steps in range(-5, 15)
            for barn in (False, True)
        ]
        for card in set(Card) - {SEVEN, JOKER}:
            accepted = set()
            for part in parts:
                with suppress(IllegalMove):
                    after = walk(rules, board, seat, Play(card, (part,)))[-1]
                    accepted.add(position_text(rules, after))
            assert accepted == expected(rules, board, seat, card)


def test_the_referee_accepts_the_same_sevens_step_by_step() -> None:
    for rules, board, seat in positions(4, 40):
        boards = {board}
        for _ in range(7):
            stepped = set()
            for before in boards:
                for colour in range(rules.seats):
                    for place in places(before, colour):
                        for barn in (False, True):
                            with suppress(IllegalMove):
                                step = Run(colour, place, 1, barn)
                                stepped.add(take_part(rules, before, seat, step, of_seven=True))
            boards = stepped
        assert boards == set(outcomes(rules, board, seat, SEVEN))


def test_a_seven_chosen_part_by_part_never_ends_in_a_dead_end() -> None:
    chance = Random(5)
    for rules, board, seat in positions(5, 300):
        legal = outcomes(rules, board, seat, SEVEN)
        left, moved = 7, 0
        while legal and left:
            route, length = chance.choice(list(next_parts(rules, board, seat, left, moved)))
            board, left = board & route.spares | route.lands, left - length
            moved |= route.lands
        assert not legal or board in legal
