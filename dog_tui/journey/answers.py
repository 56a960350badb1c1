"""What the world says to an intent that changes nothing.

The most particular line wins: the thing's own, then one for its kind, then one for the verb.
"""

from itertools import permutations

from dog_tui.journey.reading import Intent
from dog_tui.journey.surroundings import BEINGS, Surroundings, words_in
from dog_tui.journey.world import Kind, road

# What a verb comes to, for a thing that has no line for it.
_AKIN = {
    "read": ("look",),
    "search": ("open", "enter", "look"),
    "count": ("look",),
    "open": ("search",),
    "pet": ("touch",),
    "touch": ("pet",),
    "hug": ("pet",),
    "push": ("pull",),
    "pull": ("push",),
    "climb": ("enter",),
    "enter": ("climb",),
    "sit": ("enter",),
    "swim": ("enter",),
    "go": ("enter", "climb"),
    "drink": ("eat",),
    "eat": ("drink",),
    "steal": ("take",),
    "greet": ("talk",),
    "listen": ("talk",),
    "call": ("talk",),
    "ring": ("use",),
    "light": ("use",),
    "wear": ("use",),
    "dance": ("jump",),
    "play": ("ring", "use"),
    "whistle": ("call",),
    "help": ("talk",),
}
_BROADER = {Kind.PERSON: "being", Kind.DOG: "animal", Kind.ANIMAL: "being"}
_COURTESIES = ("greet", "thank", "bye", "compliment")
_CARING = ("cover", "pet", "hug", "wash", "thank")  # These are done to whoever is named first.
_MET_ANYWHERE = ("look", "read", "search", "count", "think")


def answer(around: Surroundings, intent: Intent) -> str:
    verb, things, unknown = intent.verb, intent.things, intent.unknown
    is_remark = verb in ("ask", "say", "question") or (verb == "no" and bool(things))
    if is_remark or (verb == "talk" and (intent.to or not things)):
        return _conversation(around, intent)
    # An idea cannot be handled, so a line that names nothing else is a remark on it.
    things = tuple(each for each in things if not _is_only_a_topic(around, each, verb))
    if verb == "count" and set(intent.things) - {*things, *road().vague}:
        return _conversation(around, intent)
    if intent.things and not things:
        has_answer = around.catalog.has(f"journey.verb.{verb}.alone")
        if not has_answer or (verb in ("yes", "sorry") and intent.things[0] not in road().vague):
            return _conversation(around, intent)
    if verb in ("smell", "listen") and things == ("sky",):  # The air is the place's own.
        things = ()
    intent = intent._replace(things=things)
    is_for_nobody = not any(around.kind(e) in BEINGS or around.has_line(e, "talk") for e in things)
    if is_for_nobody and verb in _COURTESIES:
        return _to_thing(around, verb, around.place.person, "")
    if not things:
        return _without_thing(around, verb, unknown)
    if away := [each for each in things if each in around.absent()]:
        return _elsewhere(around, away[0])
    if pair := item_and_target(around, intent):
        return _item_on(around, verb, *pair)
    if verb in ("use", "show") and unknown and all(around.kind(e) in BEINGS for e in things):
        return around.line("journey.unclear.item", word=unknown)
    if verb not in _MET_ANYWHERE:
        for one, other in permutations(things, 2):
            if own := around.about(one, f"with.{other}"):
                return own
    speakers = [each for each in things if around.can_speak(each)]
    if verb == "show" or (verb in ("use", "feed") and speakers and len(things) > 1):
        speaker = (*speakers, around.place.person)[0]
        return _reply(around, speaker, _topic(around, speaker, things))
    able = tuple(each for each in things if around.has_line(each, verb))
    if verb == "help":  # It is for whoever does the work.
        able = able or tuple(each for each in things if around.kind(each) in BEINGS)
    thing = able[0] if able and verb in _CARING else chief(around, able or things)
    if verb == "unclear" and around.can_speak(thing):
        return _reply(around, thing, thing) if len(things) > 1 else _small_talk(around, thing)
    return _to_thing(around, verb, thing, unknown)


def _is_only_a_topic(around: Surroundings, thing: str, verb: str) -> bool:
    is_idea = around.kind(thing) is Kind.IDEA
    return is_idea and verb != "look" and not around.has_line(thing, verb)


def chief(around: Surroundings, things: tuple[str, ...]) -> str:
    """Of "Barry's barrel" the barrel is meant, and of "the hat of the Widow" the hat."""
    solid = [each for each in things if around.kind(each) is not Kind.IDEA] or things
    return next((each for each in solid if around.kind(each) not in BEINGS), solid[0])


def item_and_target(around: Surroundings, intent: Intent) -> tuple[str, str] | None:
    """Whatever is done with an item to something else is a use of it."""
    items = [each for each in intent.things if around.kind(each) is Kind.ITEM]
    others = [e for e in intent.things if e not in items[:1] and around.kind(e) is not Kind.IDEA]
    if not items or not others or intent.verb in (*_MET_ANYWHERE, "take", "buy"):
        return None
    return items[0], others[0]


def _to_thing(around: Surroundings, verb: str, thing: str, unknown: str) -> str:
    kind, the = around.kind(thing), around.the(thing)
    if verb == "unclear":
        return around.line("journey.unclear.verb", word=unknown, the=the)
    if kind is Kind.PLACE:
        return around.about(thing, verb) or around.line(f"place_{thing}.teaser")
    if verb == "take" and thing in around.journey.satchel:
        return around.line("journey.have_it", the=the)
    verb = "look" if verb in ("name", "think") else verb
    for each in (verb, *_AKIN.get(verb, ())):
        if own := around.about(thing, each):
            return own
    if kind is Kind.FAR and not around.catalog.has(f"journey.verb.{verb}.{kind}"):
        return around.line("journey.out_of_reach", the=the)
    kinds = [str(kind)]
    while kinds[-1] in _BROADER:
        kinds.append(_BROADER[Kind(kinds[-1])])
    keys = [f"journey.verb.{verb}.{each}" for each in (*kinds, "any")]
    return around.first(*keys, the=the) or _without_thing(around, verb, "")


def _without_thing(around: Surroundings, verb: str, unknown: str) -> str:
    if verb == "unclear":
        return around.line("journey.unclear.line", tips=around.catalog(f"{around.local}.tips"))
    if unknown and around.catalog.has(f"journey.verb.{verb}.what"):
        if all(map(around.has_mentioned, words_in(unknown))):
            return around.line("journey.unclear.mentioned")
        here = [around.the(each) for each in (*around.place.shown, *around.lying())]
        return around.line(
            "journey.unclear.thing", word=unknown, here=around.catalog.listing([*here])
        )
    return around.line(
        f"{around.local}.alone.{verb}", f"journey.verb.{verb}.alone", f"journey.verb.{verb}.what"
    )


def _elsewhere(around: Surroundings, thing: str) -> str:
    home = around.home(thing)
    if home is None or around.journey.holds(thing):
        return around.about(thing, "gone") or around.line("journey.gone", the=around.the(thing))
    if home == around.journey.here:
        return around.about(thing, "unfound") or around.line(
            "journey.unfound", the=around.the(thing)
        )
    where = around.catalog(f"place_{home}.where")
    return around.line("journey.left_behind", the=around.the(thing), where=where)


def _item_on(around: Surroundings, verb: str, item: str, target: str) -> str:
    values = {"item": around.the(item), "the": around.the(target)}
    if own := around.about(target, f"with.{item}") or around.about(item, f"with.{target}"):
        return own
    kind = around.kind(target)
    if around.can_speak(target) and around.has_line(item, target):
        return _reply(around, target, item)
    if verb not in ("use", "show", "feed") and (own := around.about(item, verb)):
        return own
    if verb != "show" and (own := around.about(item, f"with.{kind}", **values)):
        return own
    if around.has_line(target, "shown"):
        return _reply(around, target, item)
    general = f"journey.offered.{kind}", "journey.offered.any"
    return around.about(target, "given", **values) or around.line(*general, **values)


def _conversation(around: Surroundings, intent: Intent) -> str:
    speaker, things = intent.to or around.place.person, intent.things
    if speaker in around.absent():
        return _elsewhere(around, speaker)
    if not things:
        is_told = intent.verb in ("say", "question") and not intent.asks
        aspect = "hears" if is_told else "shrug" if intent.unknown else "talk"
        return around.about(speaker, aspect) or _small_talk(around, speaker)
    topic = _topic(around, speaker, things)
    others = [each for each in things if around.kind(each) in BEINGS and each != speaker]
    if topic in ("feelings", "meal") and others:  # "Is Barry cold?" is for Barry to say.
        if not intent.to and around.can_speak(others[0]):
            return _reply(around, others[0], topic)
        topic = others[0]
    if not intent.to:  # A question to nobody in particular goes to whoever knows.
        present = (speaker, *road().party, *around.place.kinds.get(Kind.PERSON, ()))
        if others and around.kind(chief(around, things)) not in (*BEINGS, Kind.IDEA):
            topic = chief(around, things)  # "Does Barry want a brush?" is about the brush.
            present = (*filter(around.can_speak, others), *present)
        knowing = (each for each in present if around.has_line(topic, each))
        speaker = next(knowing, speaker)
    return _reply(around, speaker, topic)


def _small_talk(around: Surroundings, speaker: str) -> str:
    return _to_thing(around, "talk", speaker, "")


def _topic(around: Surroundings, speaker: str, things: tuple[str, ...]) -> str:
    """What the speaker has most to say about, other than themselves."""
    others = tuple(each for each in things if each != speaker) or things
    spoken_of = tuple(each for each in others if around.has_line(each, speaker))
    ideas = [each for each in others if around.kind(each) is Kind.IDEA]
    if ideas and all(around.kind(each) in (*BEINGS, Kind.IDEA) for each in others):
        return ideas[-1]  # "Is Barry ill?" is about illness.
    return chief(around, spoken_of or others)


def _reply(around: Surroundings, speaker: str, topic: str) -> str:
    """A thing's line under a speaker's id is what that speaker says of it."""
    person, the, kind = around.place.person, around.the(topic), around.kind(topic)
    if not around.can_speak(speaker):
        return _small_talk(around, speaker)
    is_personal = topic in ("feelings", "called", "here", around.journey.here)
    is_way = kind is Kind.PLACE and speaker == person
    kin = speaker if is_personal else "road" if is_way else road().kindred.get(topic)
    if own := around.about(topic, speaker) or (kin and around.about(kin, speaker)):
        return own
    if around.has_line(speaker, "defers") and around.has_line(topic, person):
        return f"{around.about(speaker, 'defers')} {around.about(topic, person)}"
    if kind is Kind.PLACE:
        return around.line(f"place_{topic}.teaser")
    if kind is Kind.PERSON and (gossip := around.about(speaker, "gossip")):
        return gossip
    if topic == speaker or topic in road().vague:
        return _small_talk(around, speaker)
    if topic in around.absent() or kind is Kind.IDEA:
        return around.about(speaker, "shrug") or _small_talk(around, speaker)
    if kind is Kind.ITEM and (shown := around.about(speaker, "shown", the=the)):
        return shown
    # Whoever has nothing to say leaves the player to look.
    points = around.about(speaker, "points", the=the) or around.line("journey.points", the=the)
    return f"{points} {around.about(topic, 'look')}"
