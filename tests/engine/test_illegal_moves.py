"""Every refusal, and the reason that it gives."""

import pytest

from dog_engine.actions import Shuffle
from dog_engine.cards import DECK, Card
from dog_engine.game import Phase, apply_shuffle, new_game
from dog_engine.illegal_move import RULE_BEHIND, IllegalMove, Reason
from dog_engine.referee import why_stuck
from dog_engine.variant import Rules
from tests.engine.positions import after, game_at, setting

LAST_MARBLE = "62,b2,b3,b4/h/b1,b2,b3,b4/h"
MOVES = [
    (Reason.GIFT_GONE, "5/h/h/h", "give 2"),
    (Reason.CARD_NOT_HELD, "5/h/h/h", "Q 0:5+12"),
    (Reason.MUST_PLAY, "5/h/h/h", "fold"),
    (Reason.WRONG_CARD, "5/h/h/h", "2 0:5+3"),
    (Reason.WRONG_CARD, "5/h/h/h", "2 0:start"),
    (Reason.WRONG_CARD, "5/h/h/h", "2 0:5+1 0:6+1"),
    (Reason.WRONG_CARD, "5/h/h/h", "7 0:5+11 0:16-4"),
    (Reason.WRONG_CARD, "5/h/h/h", "W"),
    (Reason.NOT_YOUR_MARBLE, "5/h/40/h", "2 2:40+2"),
    (Reason.NOT_YOUR_MARBLE, "5/h/40/h", "7 0:5+3 2:40+4"),
    (Reason.NO_MARBLE_THERE, "5/h/h/h", "2 0:6+2"),
    (Reason.NO_MARBLE_THERE, "5/h/h/h", "J 0:5x9:6"),
    (Reason.STILL_AT_HOME, "5/h/h/h", "2 0:h+2"),
    (Reason.NOBODY_AT_HOME, "1,2,3,4/h/h/h", "K 0:start"),
    (Reason.START_TAKEN, "s/h/h/h", "K 0:start"),
    (Reason.BLOCKED, "15/s/h/h", "2 0:15+2"),
    (Reason.FRESH_INTO_BARN, "s/h/h/h", "2 0:s+2b"),
    (Reason.BARN_OUT_OF_REACH, "62/h/h/h", "2 0:62+2b"),
    (Reason.BARN_TOO_SHORT, "62/h/h/h", "K 0:62+13b"),
    (Reason.BARN_TOO_SHORT, "b3/h/h/h", "2 0:b3+2b"),
    (Reason.BARN_BLOCKED, "0,b1/h/h/h", "2 0:0+2b"),
    (Reason.BARN_BACKWARDS, "2/h/h/h", "4 0:2-4b"),
    (Reason.STAYS_IN_BARN, "b1/h/h/h", "2 0:b1+2"),
    (Reason.SEVEN_NOT_SEVEN, "5/h/h/h", "7 0:5+6"),
    (Reason.SWAP_SAME_COLOUR, "5,9/h/h/h", "J 0:5x0:9"),
    (Reason.SWAP_FRESH, "5/s/h/h", "J 0:5x1:s"),
    (Reason.SWAP_OFF_TRACK, "5/b1/h/h", "J 0:5x1:b1"),
    (Reason.JOKER_CANNOT_WIN, LAST_MARBLE, "W 0:62+3b"),
]
TURNS = [
    (Reason.GAME_OVER, Phase.OVER, 0, "fold"),
    (Reason.NOT_YOUR_TURN, Phase.PLAY, 1, "fold"),
    (Reason.NOT_YOUR_TURN, Phase.GIVE, 4, "give 2"),
    (Reason.GIVE_FIRST, Phase.GIVE, 0, "fold"),
    (Reason.CARD_NOT_HELD, Phase.GIVE, 0, "give K"),
]
STUCK = [
    (Reason.NO_MARBLE_OUT, "b4/h/h/h", "5"),
    (Reason.BLOCKED, "14/s/h/h", "5"),
    (Reason.SEVEN_STUCK, "14/s/h/h", "7"),
    (Reason.SWAP_FRESH, "s/20/h/h", "J"),
    (Reason.NOBODY_TO_SWAP, "5/s/h/h", "J"),
]


@pytest.mark.parametrize(("reason", "position", "action"), MOVES)
def test_a_forbidden_move_says_why(reason: Reason, position: str, action: str) -> None:
    with pytest.raises(IllegalMove) as refusal:
        after(game_at(position, "2 4 7 J K W/2/2/2"), 0, action)
    assert refusal.value.reason is reason


@pytest.mark.parametrize(("reason", "phase", "seat", "action"), TURNS)
def test_an_action_at_the_wrong_time_says_why(
    reason: Reason, phase: Phase, seat: int, action: str
) -> None:
    with pytest.raises(IllegalMove) as refusal:
        after(game_at("h/h/h/h", "2/2/2/2", phase=phase), seat, action)
    assert refusal.value.reason is reason


@pytest.mark.parametrize(("reason", "position", "card"), STUCK)
def test_a_stuck_card_says_why(reason: Reason, position: str, card: str) -> None:
    assert why_stuck(*setting(position), 0, Card(card)) is reason


def test_a_gift_cannot_be_changed_once_it_has_arrived() -> None:
    game = game_at("h/h/h/h", "2 3/2 2/5 6/2 2", phase=Phase.GIVE)
    with pytest.raises(IllegalMove) as refusal:
        after(after(after(game, 0, "give 2"), 2, "give 5"), 0, "give 3")
    assert refusal.value.reason is Reason.GIFT_GONE


def test_a_shuffle_must_hold_exactly_the_discards() -> None:
    with pytest.raises(IllegalMove) as refusal:
        apply_shuffle(new_game(Rules(), 0), Shuffle((*DECK[1:], Card.JOKER)))
    assert refusal.value.reason is Reason.BAD_SHUFFLE


def test_every_reason_is_shown_here_and_rests_on_a_rule() -> None:
    shown = {case[0] for case in (*MOVES, *TURNS, *STUCK)} | {Reason.BAD_SHUFFLE}
    assert shown == set(RULE_BEHIND) == set(Reason)
