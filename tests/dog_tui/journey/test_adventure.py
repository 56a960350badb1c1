import pytest

from dog_tui.journey import menus
from dog_tui.journey.adventure import Call, intent_of
from dog_tui.journey.progress import Memories
from dog_tui.journey.reading import Intent
from dog_tui.journey.world import places, road
from dog_tui.language.catalog import LANGUAGES
from tests.dog_tui.journey.travellers import ROUTES, at, news, potter, said, set_out, walk

DEEDS = [(name, deed) for name, place in places().items() for deed in place.deeds]
every_deed = pytest.mark.parametrize(("place", "deed"), DEEDS, ids=[deed.id for _, deed in DEEDS])


def finish(adventure, ending, won=True):
    adventure.cards_played(won, False, [], "")
    assert ending in adventure.endings()
    assert adventure.do(Intent("end", (ending,)), "") is Call.LEAVE
    return news(adventure)


def ready_for(place, deed, language="en"):
    adventure = at(place, language)
    for earlier in places()[place].deeds:
        adventure.do(Intent("take", ("all",)), "")
        if deed in adventure.possible_deeds() and adventure.journey.holds(*deed.clues):
            return adventure
        adventure.do(intent_of(earlier), "")
    raise AssertionError(f"{deed.id} cannot be done")


def intents_in(options):
    for option in options:
        yield from [option.intent] if option.intent else intents_in(option.options)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("route", ROUTES, ids="-".join)
@pytest.mark.parametrize("goes_well", [True, False])
def test_every_route_leads_to_an_ending_that_recalls_it(route, language, goes_well):
    adventure = walk(set_out(language), route, thorough=goes_well, won=goes_well)
    if goes_well:
        potter(adventure)
    text = finish(adventure, "bowl", goes_well)
    assert all(adventure.around.line(f"place_{each}.recall") in text for each in route)
    assert [adventure.journey.holds(places()[each].puzzle) for each in route] == [goes_well] * 6
    assert adventure.story[-1].text == adventure.score()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("ending", road().endings)
def test_every_ending_can_be_chosen_in_words(ending, language):
    adventure = at("hospice", language, ribbon=True)
    potter(adventure)
    adventure.cards_played(True, False, [], "")
    adventure.do(Intent("onward"), "")
    assert adventure.type(adventure.catalog(f"journey.ending.{ending}.choice")) is Call.LEAVE
    assert adventure.journey.ending == ending


def test_only_one_ending_is_open_to_whoever_did_nothing():
    adventure = at("hospice", thorough=False, won=False)
    assert adventure.endings() == []
    adventure.cards_played(False, False, [], "")
    assert adventure.endings() == ["bowl"]


def test_a_question_about_an_ending_does_not_choose_it():
    adventure = at("hospice", ribbon=True)
    adventure.cards_played(True, False, [], "")
    said(adventure, "go on")
    assert "He is called Barry" in said(adventure, "ask the prior about the pup")
    assert not adventure.journey.ending


@every_deed
def test_every_way_of_doing_a_deed_does_it(place, deed):
    for verb, *things in map(str.split, deed.on):
        adventure = ready_for(place, deed)
        adventure.do(Intent(verb, tuple(things)), "")
        assert adventure.journey.holds(deed.id), (verb, things)
        assert not deed.favour or adventure.journey.holds(f"{deed.favour}-{place}")


@every_deed
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_deed_can_be_typed(place, deed, language):
    adventure, intent = ready_for(place, deed, language), intent_of(deed)
    verb = adventure.catalog(f"journey.verb.{intent.verb}.words").split(", ")[0]
    said(adventure, " ".join((verb, *map(adventure.around.the, intent.things))))
    assert adventure.journey.holds(deed.id)


@every_deed
def test_every_deed_can_be_chosen_from_the_menus(place, deed):
    adventure = ready_for(place, deed)
    ways = {(verb, frozenset(things)) for verb, *things in map(str.split, deed.on)}
    offered = intents_in(menus.main_menu(adventure).options)
    adventure.do(next(e for e in offered if (e.verb, frozenset(e.things)) in ways), "")
    assert adventure.journey.holds(deed.id)


@pytest.mark.parametrize("route", ROUTES, ids="-".join)
def test_whoever_rushes_to_the_top_can_go_back_and_solve_every_puzzle(route):
    adventure = walk(set_out(), route, thorough=False, won=False)
    for place in route:
        adventure.do(Intent("go", (place,)), "")
        adventure.do(Intent("take", ("all",)), "")
        for costly in (deed for deed in adventure.possible_deeds() if deed.costs):
            adventure.do(intent_of(costly), "")
        potter(adventure)
        assert adventure.journey.holds(places()[place].puzzle)


@pytest.mark.parametrize("place", places())
def test_barrys_hint_follows_the_puzzle(place):
    adventure = at(place)
    before = said(adventure, "hint")
    potter(adventure)
    assert "Barry" in before
    assert said(adventure, "hint") != before


def test_the_sausage_buys_one_favour_only():
    adventure = at("bridge")
    said(adventure, "give hasso the sausage")
    walk(adventure, ["bridge", "fair"])
    assert said(adventure, "give the groom the sausage") == "You no longer have the sausage."
    assert adventure.journey.holds("lead-bridge")
    assert not adventure.journey.holds("peek-fair")


def test_a_fork_is_chosen_once():
    adventure = at("bridge")
    said(adventure, "go back")
    assert adventure.ways() == ["bridge"]
    assert "You took the other way" in said(adventure, "go to the mill")


def test_the_road_opens_after_the_cards_and_a_stop_keeps_its_best_result():
    adventure = set_out()
    assert "Say play" in said(adventure, "go to the bridge")
    adventure.cards_played(False, False, [], "")
    assert (adventure.ways(), adventure.journey.satchel[-1]) == (["bridge", "mill"], "parcel")
    adventure.cards_played(True, True, [], "")
    adventure.cards_played(False, False, [], "")
    assert adventure.journey.satchel == ["letter", "franc"]
    assert adventure.score() == "Stops won: 1 of 6. Ribbons: 1. Puzzles solved: 0 of 6."


def test_a_second_journey_shows_what_is_unseen_and_auto_goes_there():
    first = at("hospice")
    finish(first, "bowl")
    second = set_out(memories=first.memories)
    opening = news(second)
    assert "Not yet seen on any journey: Mill Race, Cheese Cellar and Schoolhouse." in opening
    assert f"{len(road().endings) - 1} endings are still to be found: - something small" in opening
    assert "Mill Race (never seen)" in menus.road_lines(second)[1]
    potter(second)
    second.cards_played(True, False, [], "")
    assert second.sensible_step() == Intent("go", ("mill",))
    assert "yet seen" not in news(set_out(memories=Memories()))


def test_the_menus_sell_nobody_and_keep_a_secret_until_its_clue():
    adventure = at("bridge")
    offered = set(intents_in(menus.main_menu(adventure).options))
    assert offered.isdisjoint({Intent("buy", ("widow",)), Intent("show", ("hat",))})
    for line in ("try on the hat", "take the hat"):
        said(adventure, line)
    assert not adventure.journey.holds("released")
    assert Intent("show", ("hat",)) in intents_in(menus.main_menu(adventure).options)


def test_a_favour_after_the_game_is_for_the_next_one():
    adventure = at("bridge")
    adventure.cards_played(False, False, [], "")
    assert "If you ask for another" in said(adventure, "put the stamp on barry")


def test_the_book_recalls_the_mittens():
    adventure = at("hospice")
    potter(adventure)
    assert "two red mittens" in finish(adventure, "bowl")
