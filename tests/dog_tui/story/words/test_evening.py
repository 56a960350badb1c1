"""How a match stands, in words."""

import pytest
from msgspec.structs import replace

from dog_tui.story.words.evening import at_stake, match_standing
from tests.dog_tui.prompt.positions import SKETCH, context_at
from tests.dog_tui.sample_games import DE, EN


@pytest.mark.parametrize(
    ("wins", "text"),
    [
        ((1, 0, 1, 0), "Ueli and Mia lead the match 1 to 0."),
        ((1, 1, 1, 1), "The match is level at 1."),
        ((1, 2, 1, 2), "Robo and Lea are the champions, by 2 games to 1!"),
        ((2, 0, 1, 0), "Ueli is the champion, by 2 games to 0!"),
    ],
)
def test_the_standing_names_the_leaders_or_the_champions(wins, text):
    table = context_at(SKETCH, "2").table
    seats = tuple(replace(seat, wins=n) for seat, n in zip(table.seats, wins, strict=True))
    match = replace(table, seats=seats, first_to=2)
    assert match_standing(EN, match)[0].startswith(text) and match_standing(DE, match)
    assert match_standing(EN, replace(match, first_to=0)) == []
    assert at_stake(EN, match).startswith(text) == (not match.champions)
    assert at_stake(EN, match).endswith("This game decides it.") == (wins == (1, 1, 1, 1))
