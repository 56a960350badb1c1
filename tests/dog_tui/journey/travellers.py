"""Journeys without the cards: a stop's result is simply declared."""

from itertools import product

from dog_tui.journey.adventure import Adventure
from dog_tui.journey.progress import Journey, Memories
from dog_tui.journey.reading import Intent
from dog_tui.journey.world import places, places_at, stop_count
from dog_tui.language.catalog import Catalog

ROUTES = list(product(*map(places_at, range(1, stop_count() + 1))))


def set_out(language="en", memories=None):
    adventure = Adventure(Catalog(language), Journey.begin(1), memories or Memories())
    adventure.begin(is_new=True)
    return adventure


def potter(adventure):
    """Takes and does all that costs nothing."""
    while (step := adventure.sensible_step()).verb not in ("play", "go", "end"):
        adventure.do(step, "")


def walk(adventure, route, *, thorough=True, won=True, ribbon=False):
    """From the route's first place to its last, where nothing is done yet."""
    for place in route[1:]:
        if thorough:
            potter(adventure)
        adventure.cards_played(won, ribbon, [], "")
        adventure.do(Intent("go", (place,)), "")
        assert adventure.journey.here == place
    return adventure


def route_to(place):
    return next(route for route in ROUTES if place in route)[: places()[place].stop]


def at(place, language="en", **how):
    return walk(set_out(language), route_to(place), **how)


def news(adventure):
    return " ".join(line.text for line in adventure.story[adventure.news_from + 1 :])


def said(adventure, line):
    assert adventure.type(line) is None
    return news(adventure)
