import pytest

from dog_engine.bots import Advice, Explanation, HintReason
from dog_engine.bots.hint_reasons import explain
from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.notation import parse_action
from dog_engine.record import Acted, replay
from dog_engine.view import view_of
from dog_tui.story.words.hint_reasons import hint_reason
from tests.dog_tui.sample_games import CLASSIC, DE, EN, SEATING, finished_game, seating_for, view_at


@pytest.mark.parametrize(
    ("position", "hand", "action", "expected"),
    [
        ("2/5/h/h", "3 9", "3 0:2+3", "Emma would have to begin all over again."),
        ("s/h/h/h", "4 9", "4 0:s-4", "Going backwards leaves Asta only 5 steps from the barn."),
        (
            "50/h/h/h",
            "9 8",
            "9 0:50+9",
            "From there, the 8 in your hand would get Asta into the barn.",
        ),
    ],
)
def test_a_hint_gives_its_reason(position: str, hand: str, action: str, expected: str) -> None:
    view, move = view_at(position, hand), parse_action(action)
    assert hint_reason(EN, SEATING, view, Advice(move, explain(view, move))) == expected


def test_every_move_of_a_game_has_a_reason_with_nothing_left_blank() -> None:
    for before, entry, _, _ in replay(finished_game()):
        if isinstance(entry, Acted):
            view = view_of(before, entry.seat)
            advice = Advice(entry.action, explain(view, entry.action))
            for catalog in (EN, DE):
                reason = hint_reason(catalog, seating_for(CLASSIC, entry.seat), view, advice)
                assert not any(gap in reason for gap in ("  ", " .", " ,", " 0 "))


@pytest.mark.parametrize("number", [1, 2])
def test_every_reason_makes_a_sentence_in_both_languages(number: int) -> None:
    view = view_at("5/h/h/h", "2")
    for reason in HintReason:
        explanation = Explanation(reason, (Dog(0, 0),), (Card.KING,) * number, number)
        for catalog in (EN, DE):
            text = hint_reason(catalog, SEATING, view, Advice(parse_action("give 2"), explanation))
            assert not text[0].islower() and text[-1] in ".!" and "{" not in text


def test_giving_away_the_only_start_card_is_called_a_gamble() -> None:
    view, gift = view_at("h/h/h/h", "A 6 9 10 J Q"), parse_action("give A")
    text = hint_reason(EN, SEATING, view, Advice(gift, explain(view, gift)))
    assert text.startswith("This is a gamble") and "has no dog on the track either" in text
