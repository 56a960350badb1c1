"""Whole games: all that is said is true, all that happens is said, and no hidden card shows."""

import re

import pytest

from dog_engine.events import Folded, Played, seen_by
from dog_engine.variant import Rules
from dog_engine.view import view_of
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.text_line import Tone
from dog_tui.settings.model import Verbosity
from dog_tui.story.narrator import Narrator
from tests.dog_tui.sample_games import (
    CLASSIC,
    CODE,
    EN,
    every_kind_of_table,
    finished_game,
    text_of,
)
from tests.dog_tui.story.tellings import (
    among_bots,
    check_claims,
    telling,
)


@every_kind_of_table
@pytest.mark.parametrize(
    ("language", "me", "verbosity"),
    [("en", 0, Verbosity.VERBOSE), ("de", None, Verbosity.NORMAL)],
)
def test_every_stated_fact_agrees_with_the_events(
    rules: Rules, language: str, me: int | None, verbosity: Verbosity
) -> None:
    checked = check_claims(finished_game(rules), language, me, verbosity)
    assert {"moves", "remarks", "dogs", "speech", "ending"} <= {k.split(".")[0] for k in checked}
    assert {"moves.line.start", "moves.line.run", "moves.line.barn"} <= set(checked)


@every_kind_of_table
@pytest.mark.parametrize(
    ("language", "me", "verbosity"),
    [("de", 1, Verbosity.NORMAL), ("en", 0, Verbosity.BRIEF)],
)
def test_every_turn_is_told_with_its_player_card_and_dogs_and_no_code(
    rules: Rules, language: str, me: int | None, verbosity: Verbosity
) -> None:
    catalog, seating = Catalog(language), among_bots(rules, me)
    narrator = Narrator(catalog, seating, rules, 5, verbosity)
    for moment, lines in telling(finished_game(rules), narrator):
        assert all(line.text and not re.search(r"[{}]|  | $", line.text) for line in lines)
        assert not CODE.search(text_of(lines))
        if isinstance(turn := next(iter(moment.events), None), Played | Folded):
            text = lines[0].text
            assert lines[0].seat == turn.seat
            assert turn.seat == me or seating.names[turn.seat] in text
            cards = turn.cards if isinstance(turn, Folded) else [turn.card]
            assert all(catalog(f"basics.card.{card}") in text for card in cards)
            for trip in turn.trips if isinstance(turn, Played) else ():
                assert all(dog_name(dog) in text for dog in (trip.dog, *dict(trip.caught)))
    assert lines[-1].tone is Tone.ENDING


def test_the_story_does_not_depend_on_the_cards_that_others_hold() -> None:
    seating = among_bots(CLASSIC, 0)
    blind = Narrator(EN, seating, CLASSIC)
    for moment, lines in telling(finished_game(), Narrator(EN, seating, CLASSIC)):
        mine, *_ = moment.after.hands
        game = moment.after._replace(hands=(mine, (), (), ()), stock=(), gifts=(None,) * 4)
        assert blind.tell(seen_by(0, moment.events), view_of(game, 0)) == lines
