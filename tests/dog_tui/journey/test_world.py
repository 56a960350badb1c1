"""The places' data and words fit together, so that a mistake in a new place shows here."""

import re
from itertools import pairwise

import pytest

from dog_tui.journey.adventure import intent_of
from dog_tui.journey.reading import Intent, Reader
from dog_tui.journey.stops.terms import all_terms
from dog_tui.journey.surroundings import texts_in, words_in
from dog_tui.journey.world import origins, places, places_at, road, sprites
from dog_tui.language.catalog import LANGUAGES, Catalog
from tests.dog_tui.journey.travellers import at, news, potter

everywhere = pytest.mark.parametrize("place", places())
in_every_language = pytest.mark.parametrize("language", LANGUAGES)

DETERMINERS = "the|a|an|his|her|its|their|your|some|every|each|one|two|four|six|no"
NO_NOUNS = (
    "of|in|on|at|to|by|for|with|from|as|like|and|or|but|that|which|who|is|are|was|has|have|had|"
    "over|under|up|down|out|off|behind|before|after|across|through|between|into|about|if|than|"
    "he|she|it|you|they|so|when|where|not|more|other|same|too|"
    "inside|nothing|first|back|good deal|"
    f"{DETERMINERS}"
)
ENGLISH_NOUN = re.compile(rf"(?i)\b(?:{DETERMINERS})((?: (?!(?:{NO_NOUNS})\b)[a-z][\w'-]*){{1,3}})")
GERMAN_NOUN = re.compile(r"(?<=[a-zäöü,] )[A-ZÄÖÜ][a-zäöü]+(?: [A-ZÄÖÜ][a-zäöü]+)?")


def nouns_in(text, language):
    """In English what follows an article, and in German what has a capital in mid-sentence."""
    pattern = {"en": ENGLISH_NOUN, "de": GERMAN_NOUN}[language]
    return {noun.strip() for noun in pattern.findall(text)}


def examining(noun, reader, after=()):
    reader.recent = after
    intent = reader.read(f"x {noun}")
    return ("satchel",) if intent.verb == "inventory" else intent.things


@everywhere
def test_a_place_has_a_person_a_puzzle_a_game_and_five_things(place):
    data = places()[place]
    assert len(set(data.shown) - {data.person}) >= 5
    assert data.puzzle in [deed.id for deed in data.deeds if not deed.costs]
    assert place in all_terms()
    assert set(data.landmark.roads) == set(places_at(data.stop - 1))


@everywhere
def test_pictures_use_only_sprites_and_things_that_exist(place):
    data, things = places()[place], at(place).around.things()
    figures = (*data.picture.figures, *road().escort)
    assert {data.landmark.sprite, *(each.sprite for each in figures)} <= set(sprites().sprites)
    assert {each.thing for each in figures} <= {*things, "", *origins()}


def test_sprites_use_only_known_colours():
    assert set("".join(sprites().sprites.values())) <= {*sprites().colours, ".", " ", "\n"}


def test_at_least_four_puzzles_need_something_from_an_earlier_place():
    def needs(deed):
        return {*intent_of(deed).things, *deed.takes} & origins().keys()

    spanning = [
        name
        for name, place in places().items()
        for deed in place.deeds
        if deed.id == place.puzzle and any(origins()[item] != name for item in needs(deed))
    ]
    assert len(spanning) >= 4


@everywhere
@in_every_language
def test_every_noun_in_the_description_of_a_place_names_something(place, language):
    adventure = at(place, language)
    reader = Reader(adventure.around)
    entries = (adventure.catalog.entry(f"place_{place}.{key}") for key in ("arrive", "look"))
    nouns = {noun for text in texts_in(list(entries)) for noun in nouns_in(text, language)}
    assert len(nouns) > 5
    assert [noun for noun in sorted(nouns) if not examining(noun, reader)] == []


@everywhere
@in_every_language
def test_every_noun_in_the_description_of_a_thing_can_be_examined_next(place, language):
    adventure, missed = at(place, language), set()
    reader = Reader(adventure.around)
    for _ in ("before the puzzle", "after it"):
        for thing in adventure.around.things():
            adventure.do(Intent("look", (thing,)), "")
            assert news(adventure), thing
            if thing not in (*places(), "here"):
                nouns = nouns_in(news(adventure), language)
                missed |= {n for n in nouns if not examining(n, reader, [thing])}
        potter(adventure)
    assert missed == set()


@everywhere
@in_every_language
def test_a_thing_answers_to_what_the_game_calls_it(place, language):
    adventure = at(place, language)
    reader = Reader(adventure.around)
    for thing in (*places()[place].shown, *adventure.around.lying()):
        assert examining(adventure.around.the(thing), reader) == (thing,)


@everywhere
@in_every_language
def test_the_tips_are_understood(place, language):
    adventure = at(place, language)
    for tip in adventure.catalog(f"place_{place}.tips").split(", "):
        intent = Reader(adventure.around).read(tip)
        assert (intent.verb != "unclear", intent.unknown) == (True, ""), tip


@pytest.mark.parametrize("place", ["farm", "hospice"])
@in_every_language
def test_every_verb_has_an_answer_for_every_kind_of_thing(place, language):
    adventure = at(place, language)
    around = adventure.around
    things_here = (each for each in reversed(around.things()) if each not in places())
    samples = {around.kind(thing): thing for thing in things_here}.values()
    calls = {"quit", "restart", "play", "auto", "again", "map", "onward", "back", "go"}
    for verb in sorted(Catalog(language).entry("journey.verb").keys() - calls):
        for things in ((), *((each,) for each in samples), *pairwise(samples)):
            adventure.do(Intent(verb, things), "")
            assert news(adventure), (verb, things)
            assert "{" not in news(adventure)


@in_every_language
def test_an_item_answers_to_the_nouns_on_its_label(language):
    adventure, missed = at("farm", language), []
    for item in origins():
        adventure.journey.satchel[:] = [item]
        label = adventure.around.about(item, "label").partition(",")[0]
        nouns = re.findall(r"[A-ZÄÖÜ]\w+", label) if language == "de" else label.split()[-1:]
        names = words_in(" ".join(adventure.around.names(item)))
        missed += [(item, noun) for noun in nouns[-1:] if words_in(noun)[0] not in names]
    assert missed == []
