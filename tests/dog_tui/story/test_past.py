"""One reader's games, one after another."""

from dataclasses import replace

import pytest

from dog_engine.dogs import Dog
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.language.dogs_and_landmarks import dogs_at
from dog_tui.language.names import Names
from dog_tui.story.past import Past, Score, Souvenirs
from dog_tui.story.speech import nature
from dog_tui.story.variety import REST, VariantPicker
from tests.dog_tui.sample_games import CLASSIC, EN, finished_game, text_of
from tests.dog_tui.story.tellings import SOLO, checked_keys, narrator_with, remarks_by_game, telling


def story(narrator, seed=1):
    told = telling(finished_game(narrator.rules, seed), narrator)
    return text_of([line for _, lines in told for line in lines])


class Travelled(Past):
    def __init__(self, rivals=(), scores=()):
        super().__init__()
        self.rivals, self.scores = rivals, dict(scores)

    def souvenirs(self, catalog):
        return Souvenirs({Dog(0, 1): "Bello the Damp"}, self.rivals)

    def score(self, person, bot, *, together):
        return self.scores.get((person, bot, together), Score())


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_fifth_game_has_plenty_of_remarks_and_none_that_was_read_before(language):
    *earlier, fifth = remarks_by_game([finished_game(CLASSIC, n) for n in range(1, 6)], language)
    assert len(set(fifth)) == len(fifth) >= 45
    assert not set(fifth) & set().union(*earlier)


def test_a_remark_comes_back_only_after_a_long_rest_and_the_oldest_first():
    past, key = Past(), "remarks.lane.empty"

    def told_in_a_new_game():
        say = VariantPicker(Names(EN, SOLO), 0, share=0.25)
        say.heard = past.heard
        first, second = say.once(key), say.once(key)
        assert second is None
        return first

    lines = [told_in_a_new_game() for _ in EN.entry(key)]
    assert sorted(lines) == sorted(EN.entry(key))
    assert told_in_a_new_game() is None
    past.heard.now += REST
    assert [told_in_a_new_game() for _ in lines] == lines


def test_a_dog_is_introduced_once_and_all_that_is_said_later_is_still_true():
    past = Past()
    first, second = story(narrator_with(past)), story(narrator_with(past), 2)
    assert {(first + second).count(nature(EN, dog)) for dog in dogs_at(4)} == {1}
    keys = checked_keys(finished_game(CLASSIC, 3), narrator_with(past, Catalog("de")))
    assert "moves.start.known" in keys and "moves.start.first" not in keys


@pytest.mark.parametrize(
    ("bot", "together", "score", "figures", "occasion"),
    [
        ("Volt", False, Score(3, 1), "3 to 1", "trails"),
        ("Robo", False, Score(0, 2), "2 to 0", "leads"),
        ("Robo", False, Score(2, 2), "at 2", "even"),
        ("Tinker", True, Score(4, 1), "4", "partner"),
    ],
)
def test_a_bot_knows_the_score(bot, together, score, figures, occasion):
    narrator = narrator_with(Travelled(scores={("Ueli", bot, together): score}))
    *_, told, spoken = text_of(next(telling(finished_game(), narrator))[1]).splitlines()[:4]
    assert bot in told and figures in told
    assert spoken in EN.variants(f"speech.{bot.lower()}.{occasion}", who=bot)


@pytest.mark.parametrize("language", LANGUAGES)
def test_people_from_the_journey_take_turns_to_watch_and_say_only_what_is_so(language):
    places = tuple(Catalog(language).entry("visitors"))[LANGUAGES.index(language) :: 2]
    past, visits = Travelled((*places, "a-place-with-no-lines")), []
    for seed, _ in enumerate(places, 1):
        keys = checked_keys(finished_game(CLASSIC, seed), narrator_with(past, Catalog(language)))
        arrival, *comments, farewell = (key for key in keys if key.startswith("visitors."))
        visits.append(arrival.split(".")[1])
        assert comments and farewell == f"visitors.{visits[-1]}.leaves"
        assert all(key.startswith(f"visitors.{visits[-1]}.") for key in comments)
    assert tuple(visits) == places


def test_epithets_and_visitors_stay_out_of_a_game_with_other_people():
    alone = story(narrator_with(Travelled(("farm",))))
    assert alone.count("Bello the Damp") >= 2 and "postman" in alone
    company = story(narrator_with(Travelled(("bridge",)), EN, replace(SOLO, bots=frozenset({1}))))
    assert "the Damp" not in company and "Widow" not in company
