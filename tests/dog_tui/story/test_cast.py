import re
from dataclasses import replace

import pytest

from dog_engine.variant import Rules
from dog_net.client.events import Chat
from dog_net.table.people import BOT_NAMES
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import DOG_NAMES
from dog_tui.language.text_line import Tone
from dog_tui.story.narrator import Narrator
from dog_tui.story.speech import TEMPERAMENTS, temperament
from dog_tui.story.words.notices import news_lines
from tests.dog_tui.sample_games import CLASSIC, DE, EN, SEATING, finished_game, seating_for
from tests.dog_tui.story.tellings import telling

WITH_BOTS = replace(SEATING, names=("Ueli", "Robo", "Mia", "Volt"), bots=frozenset({1, 3}))


def answerers(message: str, catalog: Catalog = EN) -> set[int | None]:
    said, *answers = news_lines(catalog, WITH_BOTS, Chat("Ueli", message, 0))
    assert said.tone is Tone.CHAT
    assert all(line.tone is Tone.SPEECH for line in answers)
    return {line.seat for line in answers}


@pytest.mark.parametrize(
    ("message", "seats"),
    [
        ("Hello!", {1, 3}),
        ("grüezi mitenand", {1, 3}),
        ("GRUEEZI", {1, 3}),
        ("gg", {1, 3}),
        ("hi volt", {3}),
        ("hi Mia", set()),
        ("this is {name}", set()),
    ],
)
def test_bots_answer_a_greeting_that_is_meant_for_them(message: str, seats: set[int]) -> None:
    assert answerers(message) == answerers(message, DE) == seats


def test_every_bot_has_a_temperament_and_a_person_none() -> None:
    assert tuple(name.lower() for name in BOT_NAMES) == TEMPERAMENTS
    seating = replace(SEATING, names=("Robo", "Tinker II", "Zoë", "Zap"), bots=frozenset({1, 2}))
    assert [temperament(seating, seat) for seat in range(4)] == [None, "tinker", "volt", None]


@pytest.mark.parametrize("catalog", [EN, DE], ids=["en", "de"])
def test_everyone_has_lines_for_every_occasion_and_shares_none(catalog: Catalog) -> None:
    dogs = [catalog.entry(f"dogs.{name.lower()}") for names in DOG_NAMES for name in names]
    bots = [catalog.entry(f"speech.{name}") for name in TEMPERAMENTS]
    for cast in (dogs, bots):
        assert all(member.keys() == cast[0].keys() for member in cast)
        lines = [line for each in cast for key in each if key != "nature" for line in each[key]]
        assert len(set(lines)) == len(lines)


def test_no_bot_is_given_a_gender() -> None:
    for catalog, pronoun in ((EN, r"\b(he|she|him|his|her)\b"), (DE, r"\b(er|ihm|seine?[mnr]?)\b")):
        for name in TEMPERAMENTS:
            for lines in catalog.entry(f"speech.{name}").values():
                narration = re.sub(r'"[^"]*"', "", str(lines))
                assert not re.search(pronoun, narration, re.IGNORECASE), lines


@pytest.mark.parametrize("rules", [Rules(2), CLASSIC], ids=["two", "four"])
def test_among_people_only_barry_speaks_and_often_enough(rules: Rules) -> None:
    story = telling(finished_game(rules), Narrator(EN, seating_for(rules), rules))
    spoken = [line for _, lines in story for line in lines if line.tone is Tone.SPEECH]
    assert len(spoken) == len(set(spoken)) >= 5
    assert all("Barry" in line.text and line.seat is None for line in spoken)
