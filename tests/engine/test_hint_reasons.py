"""A hint's reason must be true. Each reason has an example, and is checked again in whole games."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from dog_engine import (
    Acted,
    Card,
    Give,
    Play,
    Rules,
    SeatView,
    legal_actions,
    parse_action,
    play_game,
)
from dog_engine.board import FRESH, HOME, has_marble_on_track, has_won, in_barn, steps_to_start
from dog_engine.bots import Explanation, HintReason, advise
from dog_engine.bots.hint_reasons import explain
from dog_engine.bots.levels import at_random
from dog_engine.bots.pup import pup
from dog_engine.dogs import Dog, Pack, each_dog, follow
from dog_engine.game import Game, Phase
from dog_engine.movegen import can_play, outcomes
from dog_engine.referee import walk
from dog_engine.review.reasons import explain_difference
from dog_engine.view import view_of
from tests.engine.positions import cards, every_table, random_rules, view_at

MINE, MY_SECOND, RIVAL, PARTNERS = (Dog(0, 0),), (Dog(0, 1),), (Dog(1, 0),), (Dog(2, 0),)
FULL = "b1,b2,b3,b4"
EXAMPLES = [
    ("h/h/h/h", "5", "fold", Explanation(HintReason.MUST_FOLD)),
    ("s/h/h/h", "J", "J", Explanation(HintReason.IDLES)),
    ("0,b2,b3,b4/h/b1,b2,b3,b4/h", "A", "A 0:0+1b", Explanation(HintReason.WINS)),
    ("5/h/h/h", "2", "2 0:5+2", Explanation(HintReason.ONLY_MOVE)),
    ("5/7/h/h", "2 3", "2 0:5+2", Explanation(HintReason.CATCHES, RIVAL)),
    ("62/h/h/h", "5", "5 0:62+5b", Explanation(HintReason.REACHES_BARN, MINE)),
    ("s/h/h/h", "4", "4 0:s-4", Explanation(HintReason.LINES_UP, MINE, number=5)),
    ("5/60/h/h", "J 2", "J 0:5x1:60", Explanation(HintReason.SWAP_GAINS, MINE + RIVAL, number=55)),
    ("20/12/h/h", "J 2", "J 0:20x1:12", Explanation(HintReason.SWAP_SETS_BACK, RIVAL, number=56)),
    ("5/h/h/h", "K", "K 0:start", Explanation(HintReason.STARTS, MY_SECOND)),
    ("5,b1/h/h/h", "3", "3 0:b1+3b", Explanation(HintReason.MAKES_ROOM, MINE)),
    ("20/10,12/h/h", "9 2", "9 0:20+9", Explanation(HintReason.ESCAPES, MINE, number=2)),
    ("s,20/60/h/h", "9", "9 0:20+9", Explanation(HintReason.KEEPS_BLOCKADE, MINE, number=1)),
    ("50/h/h/h", "9 8", "9 0:50+9", Explanation(HintReason.PREPARES_BARN, MINE, cards("8"))),
    ("10/s/h/h", "4 5", "4 0:10-4", Explanation(HintReason.KEEPS_HAND_PLAYABLE)),
    ("20/h/h/h", "5 W", "5 0:20+5", Explanation(HintReason.SAVES_CARDS, cards=cards("W"))),
    ("20/h/h/h", "5 6", "5 0:20+5", Explanation(HintReason.ADVANCES, MINE, number=40)),
    ("20/h/h/h", "4", "4 0:20-4", Explanation(HintReason.BEST_OUTLOOK)),
    (
        f"60,b2,b3,b4/h/{FULL}/h",
        "5 9",
        "give 9",
        Explanation(HintReason.KEEPS_WINNING_CARD, cards=cards("5")),
    ),
    (
        "5/12,b2,b3,b4",
        "5 9",
        "give 9",
        Explanation(HintReason.WITHHOLDS_WINNING_CARD, cards=cards("5")),
    ),
    ("5/h", "5 9", "give 9", Explanation(HintReason.RIVAL_CANNOT_USE)),
    (
        "h/h/h/h",
        "A 6 9 10 J Q",
        "give A",
        Explanation(HintReason.BOTH_NEED_START, caveat=HintReason.GAMBLE),
    ),
    ("h/h/s/h", "A 6", "give A", Explanation(HintReason.BEST_OUTLOOK, caveat=HintReason.GAMBLE)),
    ("5/h/h/h", "K 2", "give K", Explanation(HintReason.PARTNER_NEEDS_START)),
    ("5/h/30/h", "5 2", "give 5", Explanation(HintReason.PARTNER_REACHES_BARN, PARTNERS)),
    ("5/45/40/h", "5 2", "give 5", Explanation(HintReason.PARTNER_CATCHES, RIVAL)),
    ("5/h/s/h", "4 2", "give 4", Explanation(HintReason.PARTNER_LINES_UP, PARTNERS)),
    ("h/h/40/h", "5 2", "give 5", Explanation(HintReason.PARTNER_CAN_USE)),
    ("5/h/40/h", "5 7", "give 5", Explanation(HintReason.KEEPS_GOOD_CARDS, cards=cards("7"))),
]

DIFFERENCES = [
    (
        "20/h/h/h",
        "4 8 Q",
        "8 0:20+8",
        "Q 0:20+12",
        Explanation(HintReason.PLAYS_OUT_BETTER, number=3),
    ),
    ("20/h/h/h", "4 8 Q", "Q 0:20+12", "8 0:20+8", Explanation(HintReason.GAINS_MORE, number=4)),
    (
        "20/h/h/h",
        "4 8 K",
        "8 0:20+8",
        "K 0:20+13",
        Explanation(HintReason.KEEPS_CARD, cards=cards("K")),
    ),
    ("20/h/32/h", "8 Q", "8 0:20+8", "Q 0:20+12", Explanation(HintReason.SPARES_OWN, PARTNERS)),
    ("20/30/h/h", "8 Q", "8 0:20+8", "Q 0:20+12", Explanation(HintReason.STAYS_OUT_OF_REACH, MINE)),
    (
        "10,36/h/h/h",
        "8 9 10 Q",
        "8 0:10+8",
        "Q 0:10+12",
        Explanation(HintReason.KEEPS_WAY_TO_BARN, MINE),
    ),
    (
        "8/s/h/h",
        "2 3 5 Q",
        "2 0:8+2",
        "5 0:8+5",
        Explanation(HintReason.MORE_CARDS_PLAYABLE, number=1),
    ),
    ("62/h/h/h", "3 6", "6 0:62+6b", "3 0:62+3b", Explanation(HintReason.GAINS_MORE, number=3)),
    ("5/7,8/h/h", "2 7", "7 0:5+7", "2 0:5+2", Explanation(HintReason.CATCHES, RIVAL)),
    ("63/h/h/h", "3", "3 0:63+3", "3 0:63+3b", Explanation(HintReason.KEEPS_BARN_OPEN, MINE)),
    (
        "20,47/h/h/h",
        "6",
        "6 0:47+6",
        "6 0:20+6",
        Explanation(HintReason.COMES_WITHIN_REACH, MINE),
    ),
    ("5/h/40/h", "5 5 6", "give 5", "give 6", Explanation(HintReason.KEEPS_TWIN, cards=cards("5"))),
    ("5/h/40/h", "5 6 7", "give 5", "give 6", Explanation(HintReason.PLAYS_OUT_BETTER, number=3)),
]


@pytest.mark.parametrize(("position", "hand", "action", "explanation"), EXAMPLES)
def test_an_example(position: str, hand: str, action: str, explanation: Explanation) -> None:
    phase = Phase.GIVE if action.startswith("give") else Phase.PLAY
    assert explain(view_at(position, hand, phase=phase), parse_action(action)) == explanation


@pytest.mark.parametrize(("position", "hand", "better", "played", "explanation"), DIFFERENCES)
def test_the_review_names_what_tells_two_moves_apart(
    position: str, hand: str, better: str, played: str, explanation: Explanation
) -> None:
    view = view_at(position, hand, phase=Phase.GIVE if better.startswith("give") else Phase.PLAY)
    assert explain_difference(view, parse_action(better), parse_action(played), 0.03) == explanation


def test_a_forced_win_is_spelled_out() -> None:
    view = view_at("20,b2,b3,b4/h", "6 7")._replace(hand_sizes=(2, 0))
    assert explain(view, parse_action("6 0:20+6")) == Explanation(
        HintReason.FORCES_WIN, cards=cards("7"), number=1
    )


def test_the_winning_card_is_given_because_the_partner_plays_first() -> None:
    view = view_at(f"60,b2,b3,b4/h/{FULL}/h", "5 9", phase=Phase.GIVE)._replace(leader=1)
    assert explain(view, parse_action("give 5")) == Explanation(HintReason.GIVES_WINNING_CARD)


def test_every_reason_has_an_example() -> None:
    shown_apart = {HintReason.FORCES_WIN, HintReason.GIVES_WINNING_CARD, HintReason.GAMBLE}
    listed = {explanation.reason for *_, explanation in EXAMPLES + DIFFERENCES}
    assert listed | shown_apart == set(HintReason)


def test_advice_is_a_move_with_its_explanation() -> None:
    advice = advise(view_at("62/h/h/h", "6 Q"), Random(1))
    assert advice == (parse_action("6 0:62+6b"), Explanation(HintReason.REACHES_BARN, MINE))


def packs_after(game: Game, seat: int, card: Card) -> list[Pack]:
    rules, board = game.rules, game.board
    return [
        follow(rules, game.pack, board, move, walk(rules, board, seat, Play(card, move)))[0]
        for move in outcomes(rules, board, seat, card).values()
    ]


def is_true(
    explanation: Explanation, view: SeatView, card: Card, before: Game, after: Game
) -> bool:
    """Judged by what the game really did, apart from how the explanation was found."""
    rules, seat, (reason, dogs, held, number, _) = view.rules, view.seat, explanation
    assert seat is not None
    partner, us = rules.gift_to(seat), rules.team(seat)
    rest = list(view.hand)
    rest.remove(card)
    was, now = ([game.pack[n][i] for n, i in dogs] for game in (before, after))

    def to_go(game: Game, dog: Dog) -> int:
        return steps_to_start(rules, dog.seat, game.pack[dog.seat][dog.number]) + 1

    def behind(game: Game) -> int:
        fields = {d: 16 * d.seat if p == FRESH else p for d, p in each_dog(game.pack) if p <= FRESH}
        gaps = [fields[dogs[0]] - field for dog, field in fields.items() if dog.seat not in us]
        return sum(gap % rules.fields <= 13 for gap in gaps)

    def could_be(game: Game, player: int, played: Card) -> list[int]:
        return [pack[dogs[0].seat][dogs[0].number] for pack in packs_after(game, player, played)]

    def gain(dog: Dog) -> int:
        return to_go(before, dog) - to_go(after, dog)

    def wins(player: int, played: Card) -> bool:
        return any(
            has_won(rules, end, player) for end in outcomes(rules, view.board, player, played)
        )

    rivals = all(dog.seat not in us for dog in dogs)
    return {
        HintReason.WINS: lambda: after.winners == us,
        HintReason.ONLY_MOVE: lambda: len(legal_actions(view)) == 1,
        HintReason.CATCHES: lambda: rivals and HOME not in was and set(now) == {HOME},
        HintReason.REACHES_BARN: lambda: not any(map(in_barn, was)) and all(map(in_barn, now)),
        HintReason.LINES_UP: lambda: to_go(after, dogs[0]) == number <= 5,
        HintReason.SWAP_GAINS: lambda: (
            sum(gain(dog) for dog in dogs if dog.seat in us) == number > 0
        ),
        HintReason.SWAP_SETS_BACK: lambda: rivals and -gain(dogs[0]) == number > 0,
        HintReason.STARTS: lambda: (was, now) == ([HOME], [FRESH]),
        HintReason.MAKES_ROOM: lambda: FRESH < was[0] < now[0] < HOME,
        HintReason.ESCAPES: lambda: behind(before) == number > behind(after) == 0,
        HintReason.KEEPS_BLOCKADE: lambda: was == now == [FRESH] and behind(after) == number > 0,
        HintReason.PREPARES_BARN: lambda: (
            held[0] in rest and any(map(in_barn, could_be(after, seat, held[0])))
        ),
        HintReason.KEEPS_HAND_PLAYABLE: lambda: all(
            can_play(rules, after.board, seat, c) for c in rest
        ),
        HintReason.SAVES_CARDS: lambda: card not in held and set(held) <= set(rest),
        HintReason.ADVANCES: lambda: gain(dogs[0]) > 0 and to_go(after, dogs[0]) == number,
        HintReason.FORCES_WIN: lambda: (
            not any(after.hands[:seat] + after.hands[seat + 1 :]) and Counter(held) <= Counter(rest)
        ),
        HintReason.GIVES_WINNING_CARD: lambda: partner in us and wins(partner, card),
        HintReason.KEEPS_WINNING_CARD: lambda: held[0] in rest and wins(seat, held[0]),
        HintReason.WITHHOLDS_WINNING_CARD: lambda: held[0] != card and wins(partner, held[0]),
        HintReason.BOTH_NEED_START: lambda: (
            [each for each in view.hand if each in "AKW"] == [card]
            and not any(has_marble_on_track(view.board, each) for each in (seat, partner))
        ),
        HintReason.RIVAL_CANNOT_USE: lambda: (
            partner not in us and not outcomes(rules, view.board, partner, card)
        ),
        HintReason.BEST_OUTLOOK: lambda: True,
        HintReason.PARTNER_NEEDS_START: lambda: (
            card in "AKW" and not has_marble_on_track(view.board, partner)
        ),
        HintReason.PARTNER_REACHES_BARN: lambda: any(map(in_barn, could_be(before, partner, card))),
        HintReason.PARTNER_CATCHES: lambda: rivals and HOME in could_be(before, partner, card),
        HintReason.PARTNER_LINES_UP: lambda: card == "4" and was == [FRESH],
        HintReason.PARTNER_CAN_USE: lambda: (
            can_play(rules, view.board, partner, card) > can_play(rules, view.board, seat, card)
        ),
        HintReason.KEEPS_GOOD_CARDS: lambda: card not in held and set(held) <= set(rest),
    }[reason]()


@every_table
def test_every_explanation_in_a_game_is_true(table: Rules) -> None:
    seed = repr(table)
    rules = replace(table, house=random_rules(Random(seed)).house)
    for before, entry, after, _ in play_game(rules, ([pup, at_random] * 3)[: rules.seats], seed):
        match entry:
            case Acted(seat, Give(card) | Play(card, (_, *_)) as action):
                view = view_of(before, seat)
                explanation = explain(view, action)
                assert is_true(explanation, view, card, before, after), (view, action, explanation)
