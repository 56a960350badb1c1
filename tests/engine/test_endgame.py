"""No forced win is missed or blamed, and a winning card goes to whoever plays first."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

import pytest

from dog_engine import Acted, Fold, Level, Rules, SeatView, board_after, choose, legal_actions
from dog_engine.actions import ShownHands
from dog_engine.board import Board, has_won
from dog_engine.bots import HintReason, advise, endgame
from dog_engine.bots.endgame import forced_win, winning_line
from dog_engine.cards import DECK, JACK, JOKER, SEVEN, Card, Cards, in_order, without
from dog_engine.game import Phase, new_game
from dog_engine.movegen import outcomes
from dog_engine.record import Record
from dog_engine.referee import walk
from dog_engine.review import review
from dog_engine.view import view_of
from dog_tui.cli.advise import answer_request
from tests.engine.positions import cards, position_near_finish, random_rules, setting, view_at

SAMPLES = (Path(__file__).parent / "endgames.jsonl").read_text("utf-8").splitlines()
PLANNERS = pytest.mark.parametrize("level", [Level.HOUND, Level.WOLF])
RICH_DECK = DECK + (JOKER, JOKER, SEVEN, JACK, Card.FOUR, Card.ACE) * 8
FULL = "b1,b2,b3,b4"


@cache
def can_win(rules: Rules, board: Board, hand: Cards) -> bool:
    """Brute force: every move of every card in every order."""
    return has_won(rules, board, 0) or any(
        can_win(rules, after, without(hand, card))
        for card in set(hand)
        for after in outcomes(rules, board, 0, card)
    )


def endgames(seed: int, count: int, most_cards: int = 3) -> Iterator[SeatView]:
    """Seat 0 alone holds cards."""
    chance = Random(seed)
    for _ in range(count):
        rules = random_rules(chance)
        board = position_near_finish(rules, chance, chance.choice((1, 1, 2, 2, 3)))
        hand = in_order(chance.sample(RICH_DECK, chance.randint(2, most_cards)))
        hands = (hand, *[()] * (rules.seats - 1))
        game = new_game(rules, 0, board)._replace(hands=hands, discards=(), phase=Phase.PLAY)
        yield view_of(game, 0)
        can_win.cache_clear()


@PLANNERS
@pytest.mark.parametrize("line", SAMPLES, ids=range(len(SAMPLES)))
def test_the_listed_endgames(level: Level, line: str) -> None:
    assert answer_request(line, frozenset(), level, Random(1)) in json.loads(line)["right"]


def test_the_search_agrees_with_brute_force_and_every_adviser_keeps_the_win() -> None:
    wins = 0
    for view in endgames(1, 150):
        rules, board, line = view.rules, view.board, forced_win(view)
        assert bool(line) == can_win(rules, board, view.hand), view
        if line:
            wins += 1
            for play in line:
                board = walk(rules, board, 0, play)[-1]
            assert has_won(rules, board, 0)
            hint = advise(view, Random(1))
            assert hint.explanation.reason in (HintReason.WINS, HintReason.FORCES_WIN)
            for play in (choose(Level.HOUND, view, Random(1)), hint.action):
                assert can_win(rules, board_after(view, play), without(view.hand, play.card))
    assert wins > 10


@pytest.mark.parametrize(
    ("position", "hand"),
    [
        ("b2,b3,b4/h", "K 4 5"),  # Out, and round the short way.
        ("7,b2,b3,b4/h", "4 4 2"),
        ("10,b2,b3,b4/2", "J 4 3"),  # A swap to just past the start.
        ("30,b2,b3,b4/h/62,b2,b3,b4/h", "J 3 3"),  # One swap helps both partners.
        ("0,b2,b3,b4/h/32,b2,b3,b4/h/62,64,b3,b4/h trios", "7"),
    ],
)
def test_no_shortcut_is_pruned(position: str, hand: str) -> None:
    assert winning_line(*setting(*position.split()), 0, cards(hand))


def test_a_search_that_gives_up_does_not_claim_that_there_is_no_win(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.setattr(endgame, "SEARCH_LIMIT", 1)
    assert winning_line(*setting("20,b2,b3,b4/h"), 0, cards("6 7")) is None


def test_a_win_in_two_is_not_forced_while_a_rival_holds_a_card() -> None:
    view = view_at("20,b2,b3,b4/h", "6 7")
    assert forced_win(view._replace(hand_sizes=(2, 0))) and not forced_win(view)


def test_the_review_blames_exactly_the_moves_that_lose_a_forced_win() -> None:
    """The rival leads, with no marble out, and folds."""
    position, hand = "12,b2,b3,b4/h", "6 8 J J J W"
    rules, board = setting(position)
    opening = (ShownHands(1, (cards(hand), cards("2 2 2 3 3 3")), True), Acted(1, Fold()))
    view, verdicts = view_at(position, hand), set()
    for play in legal_actions(view):
        record = Record(rules, 1, (*opening, Acted(0, play)), board)
        misses = list(review(record, 0))[-1].faults
        still_wins = can_win(rules, board_after(view, play), without(view.hand, play.card))
        assert [miss.lost_forced_win for miss in misses] == ([] if still_wins else [True]), play
        verdicts.add(still_wins)
    assert verdicts == {True, False}


@PLANNERS
@pytest.mark.parametrize(
    ("position", "hand", "leader", "gifts"),
    [
        *((f"60,b2,b3,b4/20/{FULL}/36", "5 9 K", leader, "9 K") for leader in (0, 3)),
        *((f"60,b2,b3,b4/20/{FULL}/36", "5 9 K", leader, "5") for leader in (1, 2)),
        (f"{FULL}/20/28,b2,b3,b4/36", "5 5 K", 2, "5"),
        (f"{FULL}/20/28,b2,b3,b4/36", "5 9", 0, "9"),
        (f"{FULL}/20/{FULL}/36/60,b2,b3,b4/70 trios", "5 9", 1, "5"),
        (f"{FULL}/20/{FULL}/36/60,b2,b3,b4/70 trios", "5 9", 3, "9"),
        # A single keeps what wins for it, and what would win for the next seat.
        ("44,b2,b3,b4/20/36", "5 W", 1, "W"),
        ("5/12,b2,b3,b4/36", "5 W", 0, "W"),
        ("44,b2,b3,b4/14,b2,b3,b4/36", "3 5", 0, "3"),
        ("44,b2,b3,b4/14,b2,b3,b4/36", "3 5", 1, "5"),
    ],
)
def test_the_winning_card_ends_with_whoever_plays_first(
    level: Level, position: str, hand: str, leader: int, gifts: str
) -> None:
    position, *teams = position.split()
    view = view_at(position, hand, *teams, phase=Phase.GIVE)._replace(leader=leader)
    assert choose(level, view, Random(1)).card in cards(gifts)
