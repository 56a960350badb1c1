"""What the arrows, the mouse and the numbers can choose: enough to solve every puzzle."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dog_tui.journey.adventure import Adventure, intent_of
from dog_tui.journey.reading import Intent
from dog_tui.journey.surroundings import words_in
from dog_tui.journey.world import Kind, places, road


class JourneyOption(NamedTuple):
    """It is an intent, or it opens a menu of its own."""

    label: str
    intent: Intent | None = None
    options: Sequence["JourneyOption"] = ()
    about: str = ""
    echo: str = ""  # For the story, where the label alone would not say what was chosen.


class JourneyMenu(NamedTuple):
    heading: str
    options: Sequence[JourneyOption]
    usual: int = 0  # The one that leads on.


def main_menu(adventure: Adventure) -> JourneyMenu:
    if ending := adventure.journey.ending:
        leave = JourneyOption(adventure.catalog("journey.menu.close"), Intent("quit"))
        return JourneyMenu(adventure.catalog(f"journey.ending.{ending}.title"), [leave])
    if adventure.is_choosing_way:
        return _endings(adventure) if adventure.endings() else _ways(adventure)
    catalog, around = adventure.catalog, adventure.around
    person = around.place.person
    looks = [_look(adventure, each) for each in (*_in_view(adventure), *road().shown)]
    topics = dict.fromkeys((*around.place.shown, *road().topics, *_own_topics(adventure)))
    talks = [JourneyOption(catalog("journey.menu.chat"), Intent("talk", to=person))]
    talks += [
        JourneyOption(catalog("journey.menu.topic", the=around.the(t)), Intent("ask", (t,), person))
        for t in topics
        if around.has_line(t, person) and t != person
    ]
    options = [
        JourneyOption(catalog("journey.menu.look"), options=looks),
        JourneyOption(catalog("journey.menu.talk", the=around.the(person)), options=talks),
        JourneyOption(catalog("journey.menu.do"), options=list(_doings(adventure))),
        _onward(adventure),
    ]
    return JourneyMenu(catalog("journey.menu.what"), options, len(options) - 1)


def named(options: Sequence[JourneyOption], line: str) -> JourneyOption | None:
    """The option whose label has been typed, with or without what it has in brackets.

    Whoever types "talk to the twins" means to talk, and not to see a list of topics.
    """
    for option in options:
        if words_in(line) in (words_in(option.label), words_in(option.label.partition("(")[0])):
            first = option.options[0].intent if option.options else None
            is_talk = first is not None and first.verb == "talk"
            return JourneyOption(option.label.rstrip("."), first) if is_talk else option
    return None


def satchel(adventure: Adventure) -> JourneyOption:
    items = [_item(adventure, each) for each in adventure.journey.satchel]
    return JourneyOption(adventure.catalog("journey.menu.satchel"), options=items)


def pointing_at(adventure: Adventure, verb: str, thing: str) -> JourneyOption:
    """A click on a thing in the picture, or on a place on the map."""
    if verb == "look":
        return _look(adventure, thing)
    intent = Intent("look") if thing == adventure.journey.here else Intent(verb, (thing,))
    return JourneyOption(adventure.catalog(f"place_{thing}.title"), intent)


def road_lines(adventure: Adventure) -> list[str]:
    """The map in words."""
    catalog, stops = adventure.catalog, dict[int, list[str]]()
    for name, place in places().items():
        notes = ", ".join(catalog(f"journey.panel.{each}") for each in standing(adventure, name))
        title = catalog(f"place_{name}.title")
        stops.setdefault(place.stop, []).append(f"{title} ({notes})" if notes else title)
    return [
        catalog("journey.panel.road", stop=stop, places=catalog.listing(titles, "or"))
        for stop, titles in stops.items()
    ]


def standing(adventure: Adventure, place: str) -> list[str]:
    """What the map notes about a place."""
    journey, memories = adventure.journey, adventure.memories
    notes = {
        "here": place == journey.here,
        "won": journey.holds(f"won-{place}"),
        "lost": journey.holds(f"lost-{place}"),
        "ribboned": journey.holds(f"ribbon-{place}"),
        "passed": place not in journey.route and places()[place].stop <= len(journey.route),
        "unseen": bool(memories.endings) and place not in memories.places,
    }
    return [note for note, holds in notes.items() if holds]


def tips(adventure: Adventure) -> list[str]:
    """What one might type, from the longest wording to the shortest."""
    catalog, around = adventure.catalog, adventure.around
    lines = catalog(f"{around.local}.tips").split(", ")
    if adventure.is_choosing_way and (ways := adventure.ways()):
        lines = catalog("journey.panel.way_tip", place=around.the(ways[0])).split(", ")
    elif adventure.is_choosing_way and adventure.endings():
        lines = [catalog(f"journey.ending.{adventure.endings()[-1]}.choice")]
    counts = range(len(lines), 0, -1)
    return [catalog("journey.panel.tip", tips=", ".join(lines[:count])) for count in counts]


def _ways(adventure: Adventure) -> JourneyMenu:
    catalog, journey = adventure.catalog, adventure.journey
    options = [
        JourneyOption(
            catalog(f"place_{way}.title"), Intent("go", (way,)), (), catalog(f"place_{way}.teaser")
        )
        for way in adventure.ways()
    ]
    options.append(JourneyOption(catalog("journey.menu.stay"), Intent("look")))
    options += [
        JourneyOption(
            catalog("journey.menu.return", place=catalog(f"place_{way}.title")),
            Intent("go", (way,)),
        )
        for way in reversed(journey.route)
        if way != journey.here and way not in adventure.ways()
    ]
    options.append(JourneyOption(catalog("journey.menu.leave"), Intent("quit")))
    return JourneyMenu(catalog("journey.menu.way"), options)


def _endings(adventure: Adventure) -> JourneyMenu:
    catalog = adventure.catalog
    options = [
        JourneyOption(
            catalog(f"journey.ending.{each}.choice"),
            Intent("end", (each,)),
            about=catalog(f"journey.ending.{each}.about"),
        )
        for each in reversed(adventure.endings())
    ]
    # It comes first, so that one Enter too many does not end the journey.
    not_yet = JourneyOption(catalog("journey.menu.not_yet"), Intent("look"))
    return JourneyMenu(catalog("journey.menu.ending"), [not_yet, *options])


def _onward(adventure: Adventure) -> JourneyOption:
    catalog = adventure.catalog
    if adventure.journey.here in adventure.journey.adjourned:
        return JourneyOption(catalog("journey.menu.resume"), Intent("play"))
    if not adventure.has_played:
        return JourneyOption(catalog(f"{adventure.around.local}.play"), Intent("play"))
    key = "decide" if adventure.is_at_last_stop else "onward"
    return JourneyOption(catalog(f"journey.menu.{key}"), Intent("onward"))


def _in_view(adventure: Adventure) -> list[str]:
    return [*adventure.around.place.shown, *adventure.around.lying()]


def _own_topics(adventure: Adventure) -> list[str]:
    """Those that can only be spoken of."""
    around = adventure.around
    deeds = map(intent_of, adventure.possible_deeds())
    asked = (thing for each in deeds if each.verb == "ask" for thing in each.things)
    return [*around.place.kinds.get(Kind.IDEA, ()), *asked]


def _look(adventure: Adventure, thing: str) -> JourneyOption:
    the = adventure.around.the(thing)
    return JourneyOption(
        the, Intent("look", (thing,)), echo=adventure.catalog("journey.menu.looks", the=the)
    )


def _doings(adventure: Adventure) -> Iterator[JourneyOption]:
    """What matters stands among what does not, so that the list gives no puzzle away."""
    catalog, around = adventure.catalog, adventure.around
    if adventure.has_played:
        yield JourneyOption(catalog("journey.menu.retry"), Intent("play"))
    deeds = [intent_of(deed) for deed in around.place.deeds if around.journey.holds(*deed.clues)]
    for thing in (*around.lying(), *around.place.shown, "barry"):
        own = [each for each in around.aspects(thing) if catalog.has(f"journey.verb.{each}.label")]
        if around.kind(thing) is Kind.PERSON:  # People are talked to, and not bought or pushed.
            own = []
        verbs = ["take"] if thing in around.lying() else own[:1]
        verbs += [each.verb for each in deeds if each.things == (thing,)]
        for verb in dict.fromkeys(verbs):
            label = catalog(f"journey.verb.{verb}.label", the=around.the(thing))
            yield JourneyOption(label, Intent(verb, (thing,)))
    yield satchel(adventure)
    yield JourneyOption(catalog("journey.menu.hint"), Intent("hint"))
    yield JourneyOption(catalog("journey.menu.goal"), Intent("goal"))
    yield JourneyOption(catalog("journey.menu.map"), Intent("map"))


def _item(adventure: Adventure, item: str) -> JourneyOption:
    catalog, around = adventure.catalog, adventure.around
    the = around.the(item)
    options = [
        _look(adventure, item)._replace(label=catalog("journey.menu.examine")),
        JourneyOption(
            catalog("journey.menu.use"),
            Intent("use", (item,)),
            echo=catalog("journey.verb.use.label", the=the),
        ),
    ]
    for target in (*around.place.shown, *road().party):
        label = catalog("journey.menu.target", the=around.the(target))
        options.append(
            JourneyOption(label, Intent("use", (item, target)), echo=f"{the.cap}: {label}")
        )
    return JourneyOption(around.about(item, "label") or "", options=options)
