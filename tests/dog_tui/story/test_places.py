import pytest

from dog_engine.board import FRESH
from dog_engine.dogs import Dog, Trip
from dog_tui.language.names import Names
from dog_tui.story.places import destination, whereabouts
from tests.dog_tui.sample_games import CLASSIC, DE, EN, SEATING, game_at

ASTA = Dog(0, 0)


@pytest.mark.parametrize(
    ("place", "english", "german"),
    [
        ("h", "in the kennel", "im Zwinger"),
        ("s", "fresh at your gate", "frisch an deinem Tor"),
        ("25", "by the mill, 40 steps from her barn", "bei der Mühle, 40 Schritte vor ihrem Stall"),
        (
            "0",
            "at your gate, one step from her barn",
            "an deinem Tor, einen Schritt vor ihrem Stall",
        ),
        ("b3", "in the barn, on field 3 of 4", "im Stall, auf Feld 3 von 4"),
    ],
)
def test_a_dog_is_found_by_a_landmark_and_its_steps(place: str, english: str, german: str) -> None:
    pack = game_at(f"{place}/h/h/h", "2").pack
    assert whereabouts(Names(EN, SEATING), CLASSIC, pack, ASTA) == english
    assert whereabouts(Names(DE, SEATING), CLASSIC, pack, ASTA) == german


@pytest.mark.parametrize(
    ("origin", "steps", "expected"),
    [
        (FRESH, 8, "to the pond"),
        (FRESH, 2, "towards the pond"),
        (FRESH, 10, "past the pond"),
        (7, 2, "towards Robo's gate"),
        (10, 6, "to Robo's gate"),
        (14, 3, "past Robo's gate"),
        (17, 1, "towards the mill"),
        (2, -4, "past your gate"),
        (62, -4, "towards the woodpile"),
    ],
)
def test_a_run_is_told_by_the_mark_that_it_reaches_passes_or_nears(origin, steps, expected) -> None:
    target = (steps + (0 if origin == FRESH else origin)) % CLASSIC.fields
    trip = Trip(ASTA, origin, target, steps)
    assert destination(Names(EN, SEATING), CLASSIC, trip) == expected
