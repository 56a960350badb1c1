from pathlib import Path

import pytest

from dog_engine.cards import JACK, Card
from dog_engine.dogs import Catch, Dog, Trip
from dog_engine.events import Played
from dog_tui.journey import epithets
from dog_tui.journey.progress import FEATS
from dog_tui.journey.world import places
from dog_tui.language.catalog import LANGUAGES, Catalog
from tests.dog_tui.journey.travellers import at, news

SAMPLE = Path(__file__).with_name("samples") / "version-1.json"
ASTA, BELLO, THEIRS = Dog(0, 0), Dog(0, 1), Dog(1, 0)
PLAIN = next(card for card in Card if card is not JACK)


def move(dog, steps, caught=None, rank=PLAIN):
    catches = (Catch(caught, 20 + steps),) if caught else ()
    return Played(dog.seat, rank, rank, (Trip(dog, 20, 20 + steps, steps, catches),))


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([move(ASTA, -4), move(THEIRS, 5, caught=BELLO)], ("Bello", "bridge")),
        ([move(BELLO, 5, caught=THEIRS)], ("Bello", "catcher")),
        ([move(THEIRS, -4), move(BELLO, -4)], ("Bello", "backward")),
        ([move(BELLO, 0, rank=JACK)], ("Bello", "swapped")),
        ([move(BELLO, 13), move(BELLO, 12)], ("Bello", "runner")),
        ([move(ASTA, 2)], ("Bello", "idle")),
    ],
)
def test_an_epithet_tells_what_happened(events, expected):
    assert epithets.earned("bridge", events, {}) == expected


def test_no_dog_gets_two_epithets_and_no_epithet_two_dogs():
    events = [move(ASTA, 5, caught=THEIRS), move(BELLO, -4)]
    assert epithets.earned("mill", events, {"Asta": "farm", "Dino": "backward"}) == ("Cora", "idle")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_epithet_is_worded(language):
    catalog = Catalog(language)
    for each in (*FEATS, *places()):
        name = epithets.full_name(catalog, "Cora", each)
        assert name in epithets.christening(catalog, "Cora", each)


def test_a_stop_christens_a_dog():
    adventure = at("bridge")
    adventure.journey.epithets.clear()
    adventure.cards_played(False, False, [move(THEIRS, 5, caught=BELLO)], "")
    assert "will be Bello the Damp for life" in news(adventure)


def test_other_games_get_the_souvenirs_or_nothing(tmp_path):
    assert epithets.souvenirs(SAMPLE, Catalog()) == ({BELLO: "Bello the Contrary"}, ("farm",))
    (tmp_path / "damaged").write_text("{")
    for name in ("damaged", "missing"):
        assert epithets.souvenirs(tmp_path / name, Catalog()) == ({}, ())
