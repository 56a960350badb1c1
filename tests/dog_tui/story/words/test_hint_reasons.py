from itertools import product

import pytest

from dog_engine.bots import Advice, Explanation, HintReason
from dog_engine.bots.advice import Case, Fact
from dog_engine.bots.hint_reasons import explain, explain_difference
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
        (
            "2/5/h/h",
            "3 9",
            "3 0:2+3",
            "This sends Emma back to the kennel (53 steps lost). Playing the 9 with Asta leaves "
            "Asta where Emma can catch her.",
        ),
        (
            "s/56/h/h",
            "4",
            "4 0:s-4",
            "This saves Asta a lap, but it leaves Asta where more kinds of card can catch her. "
            "Running Asta forwards with the 4 keeps Asta so near the start that a backward 4 would "
            "still save her the lap, but it leaves Asta where Emma can catch her.",
        ),
        (
            "50,10/h/h/h",
            "9 8",
            "9 0:50+9",
            "This leaves you the 8 to bring Asta into the barn. Playing the 8 with Asta leaves you "
            "the 9 to bring Asta into the barn; every card must be played this round, so only the "
            "order differs.",
        ),
        (
            "63/55/h/h",
            "9 Q",
            "Q 0:63+12",
            "Every move that you have carries Asta past the barn door.",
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
def test_every_reason_makes_two_sentences_at_most_in_both_languages(number: int) -> None:
    view, gift = view_at("5/h/h/h", "2 K"), parse_action("give 2")
    for reason, catalog in product(HintReason, (EN, DE)):
        fact = Fact(reason, (Dog(0, 0), Dog(1, 0)), (Card.KING,) * number, number)
        explanation = Explanation(Case((fact,)), parse_action("give K"), Case(prices=(fact,)))
        text = hint_reason(catalog, SEATING, view, Advice(gift, explanation))
        assert not text[0].islower() and text[-1] in ".!" and "{" not in text
        assert text.count(". ") <= 1 and "None " not in text[1:]


def test_a_verdict_speaks_of_the_move_that_was_played() -> None:
    view, better = view_at("62/h/h/h", "5"), parse_action("5 0:62+5b")
    advice = Advice(better, explain_difference(view, better, parse_action("5 0:62+5"), 0.2))
    assert hint_reason(DE, SEATING, view, advice, was_played=True) == (
        "Das bringt Asta sicher in den Stall. Dein Zug führt Asta an der Stalltür vorbei."
    )


def test_giving_away_the_only_start_card_is_called_a_gamble() -> None:
    view, gift = view_at("h/h/h/h", "A 6 9 10 J Q"), parse_action("give A")
    text = hint_reason(EN, SEATING, view, Advice(gift, explain(view, gift)))
    assert "but it is a gamble" in text and "who has no dog on the track" in text
