"""What the world says to an intent that changes nothing.

The most particular line wins: the thing's own, then one for its kind, then one for the verb.
"""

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
    "compliment": ("thank",),
}
_BROADER = {Kind.PERSON: "being", Kind.DOG: "animal", Kind.ANIMAL: "being"}
_GUIDE = "barry"
_MET_ANYWHERE = ("look", "read", "search", "count", "think")


def answer(around: Surroundings, intent: Intent) -> str:
    verb, things, unknown = intent.verb, intent.things, intent.unknown
    is_remark = verb in ("ask", "say", "question") or (verb == "no" and bool(things))
    if is_remark or (verb == "talk" and (intent.to or not things)):
        return _conversation(around, intent)
    if not things and verb in ("greet", "thank") and not unknown:
        things = (around.place.person,)
    if not things:
        return _without_thing(around, verb, unknown)
    if away := [each for each in things if each in around.absent()]:
        return _elsewhere(around, away[0])
    if pair := item_and_target(around, intent):
        return _item_on(around, verb, *pair)
    if verb in ("use", "show") and unknown and all(around.kind(e) in BEINGS for e in things):
        return around.line("journey.unclear.item", word=unknown)
    speakers = [each for each in things if each in (around.place.person, *road().party)]
    if verb == "show" or (verb in ("use", "feed") and speakers and len(things) > 1):
        speaker, thing = (*speakers, around.place.person)[0], chief(around, things)
        return around.about(thing, f"with.{speaker}") or _reply(around, speaker, thing)
    able = tuple(each for each in things if around.has_line(each, verb))
    return _to_thing(around, verb, chief(around, able or things), unknown)


def chief(around: Surroundings, things: tuple[str, ...]) -> str:
    """Of "Barry's barrel" the barrel is meant, and of "the hat of the Widow" the hat."""
    solid = [each for each in things if around.kind(each) is not Kind.IDEA] or things
    return next((each for each in solid if around.kind(each) not in BEINGS), solid[0])


def item_and_target(around: Surroundings, intent: Intent) -> tuple[str, str] | None:
    """Whatever is done with an item to something else is a use of it."""
    items = [each for each in intent.things if around.kind(each) is Kind.ITEM]
    if not items or len(intent.things) < 2 or intent.verb in (*_MET_ANYWHERE, "take", "buy"):
        return None
    return items[0], next(each for each in intent.things if each != items[0])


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
    if kind in (Kind.FAR, Kind.IDEA) and not around.catalog.has(f"journey.verb.{verb}.{kind}"):
        return around.line(f"journey.out_of_reach.{kind}", the=the)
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
        return around.line("journey.gone", the=around.the(thing))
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
    if target in (around.place.person, *road().party):
        return _reply(around, target, item)
    if verb not in ("use", "show", "feed") and (own := around.about(item, verb)):
        return own
    kind = around.kind(target)
    general = f"journey.offered.{kind}", "journey.offered.any"
    own = around.about(target, "given", **values) or around.about(item, f"with.{kind}")
    return own or around.line(*general, **values)


def _conversation(around: Surroundings, intent: Intent) -> str:
    speaker = intent.to or around.place.person
    if speaker in around.absent():
        return _elsewhere(around, speaker)
    if intent.things:
        topic = _topic(around, speaker, intent.things)
        # A question to nobody in particular goes to Barry, if only he has something to say.
        if not intent.to and not around.has_line(topic, speaker) and around.has_line(topic, _GUIDE):
            speaker = speaker if topic == "feelings" else _GUIDE
        return _reply(around, speaker, topic)
    if intent.unknown and (shrug := around.about(speaker, "shrug")):
        return shrug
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
    person, the = around.place.person, around.the(topic)
    if own := around.about(topic, speaker):
        return own
    if speaker == person and topic in ("feelings", "honours"):
        return _reply(around, speaker, speaker if topic == "feelings" else "game")
    if speaker not in (person, *road().party):
        if (
            around.kind(speaker) is Kind.PERSON
            and topic != speaker
            and around.has_line(topic, person)
        ):
            return f"{around.line('journey.butts_in')} {around.about(topic, person)}"
        return _to_thing(around, "talk", speaker, "")
    if around.kind(topic) is Kind.PLACE:
        return around.about("road", speaker) or around.line(f"place_{topic}.teaser")
    if topic in around.absent() or around.kind(topic) is Kind.IDEA:
        return around.about(speaker, "shrug") or ""
    if around.kind(topic) is Kind.ITEM:
        return around.about(speaker, "shown", the=the) or ""
    # Whoever has nothing to say leaves the player to look.
    return f"{around.about(speaker, 'points', the=the)} {around.about(topic, 'look')}"
