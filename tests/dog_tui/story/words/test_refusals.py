import pytest

from dog_engine.actions import Play
from dog_engine.cards import Card
from dog_engine.illegal_move import RULE_BEHIND, IllegalMove, Reason
from dog_engine.notation import parse_action
from dog_engine.referee import walk
from dog_tui.story.words.refusals import refusal, stuck_label, why, why_stuck_card
from tests.dog_tui.sample_games import DE, EN, SEATING, text_of, view_at


@pytest.mark.parametrize("reason", Reason)
def test_every_refusal_cites_its_rule(reason: Reason) -> None:
    assert refusal(EN, SEATING, reason).endswith(f"(rule {RULE_BEHIND[reason]}).")
    assert refusal(DE, SEATING, reason).endswith(f"(Regel {RULE_BEHIND[reason]}).")


@pytest.mark.parametrize(
    ("position", "action", "beginning"),
    [
        ("12/s/h/h", "9 0:12+9", "Emma is fresh"),
        ("s,2/h/h/h", "4 0:2-4", "Asta is fresh"),
        ("3,14/s/h/h", "7 0:3+4 0:14+3", "Emma is fresh"),
        ("s/h/h/h", "K 0:start", "Asta is still fresh"),
        ("63,b1/h/h/h", "3 0:63+3b", "Asta is in the way"),
        ("5/h/s/h", "J 0:5x2:s", "Ida has just come out"),
        ("5/h/h/h", "7 0:5+3", "The parts of a 7"),
    ],
)
def test_the_dog_in_the_way_is_named(position: str, action: str, beginning: str) -> None:
    view, play = view_at(position, "2"), parse_action(action)
    assert isinstance(play, Play)
    with pytest.raises(IllegalMove) as illegal:
        walk(view.rules, view.board, 0, play)
    assert refusal(EN, SEATING, illegal.value.reason, view, play).startswith(beginning)


@pytest.mark.parametrize(
    ("position", "card", "beginning", "label"),
    [
        ("h/h/h/h", "5", "No dog is out", "no dog out"),
        ("12,30/s/s/h", "9", "Ida and Emma are fresh", "blocked"),
        ("12/s/h/h", "7", "With Emma fresh", "no room"),
        ("s/5/h/h", "J", "Asta has just come out", "dog is fresh"),
        ("5/h/h/h", "J", "A Jack needs", "no swap"),
    ],
)
def test_a_stuck_card_says_why(position: str, card: str, beginning: str, label: str) -> None:
    view = view_at(position, card)
    assert (why_stuck_card(EN, SEATING, view, Card(card)) or "").startswith(beginning)
    assert stuck_label(EN, view, Card(card)) == label


def test_why_leaves_out_the_cards_that_work() -> None:
    assert text_of(why(EN, SEATING, view_at("12/s/h/h", "2 8 9"))) == (
        "8, 9: Emma is fresh on the start, and nobody may pass (rule 10)."
    )
    assert (
        text_of(why(EN, SEATING, view_at("12/s/h/h", "2"))) == "Every card in your hand has a move."
    )
