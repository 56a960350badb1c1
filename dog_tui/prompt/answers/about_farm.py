"""Answers to what has no bearing on the game: looking, petting, talking, and mere remarks."""

from dog_engine.board import FRESH, HOME, field_of, in_barn
from dog_engine.dogs import Dog, each_dog
from dog_engine.game import Phase
from dog_net.protocol.limits import CHAT_LENGTH
from dog_tui.language.dogs_and_landmarks import LANDMARKS
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_table
from dog_tui.prompt.answers.question import Answer, QuestionContext, Reply
from dog_tui.story.places import landmark_at, pursuers, steps_to_barn
from dog_tui.story.speech import bot_answers, dog_key, temperament
from dog_tui.story.standings import clear_leaders

_ALMOST_IN = 8  # Steps from the barn.
_ANIMALS = ("hens", "cows", "cat")
_WITH_OWN_LINES = ("pet", "talk")
# Cues that are keys of the `world` catalogue too.
_DEEDS = ("pet", "feed", "fetch", "trick", "call", "cheer", "scold")
_SCENERY = ("barrel", "ducks", *_ANIMALS, "farmer", "farm", "no_such_thing")
ANTICS = (
    *("sing", "dance", "swim", "climb", "jump", "dig", "travel", "take", "open", "consume"),
    *("hurt", "magic", "cheat", "joke", "hide", "sleep", "splash", "rest"),
)
# These would give my cards away, or are said to the game rather than to anyone.
_NOT_FOR_THE_TABLE = ("wish", "agree")
_TAKEN_PERSONALLY = ("thanks", "sorry", "praise", "insult", "curse", "joy")
_NEEDING_DIRECTION = ("agree", "chatter")


def with_dog(ask: QuestionContext) -> str:
    mentions = ask.mentions
    by_tone = "scold" if mentions.any("bad") else "cheer" if mentions.any("move") else "pet"
    return _try_on_dog(mentions.first_of(_DEEDS) or by_tone, ask)


def scenery(ask: QuestionContext) -> str:
    return ask.say(f"world.thing.{ask.mentions.first_of(_SCENERY) or 'nothing'}")


def antics(ask: QuestionContext) -> str:
    antic = ask.mentions.first_of(ANTICS)
    if antic is None:
        return ask.say("world.deed.bark", dog=ask.names.dog(_dog_meant(ask)))
    if antic == "sleep" and ask.mentions.any("barry", "DOG"):
        return _try_on_dog(antic, ask)
    return ask.say(f"world.thing.{antic}")


def _try_on_dog(deed: str, ask: QuestionContext) -> str:
    """The dog's own response, if it has one for this, and then what is on its mind."""
    mentions = ask.mentions
    if mentions.any("barry"):
        return ask.say(f"world.barry.{deed}")
    if not mentions.dogs:
        if animal := next((each for each in _ANIMALS if mentions.any(each)), None):
            return ask.say(f"world.animal.{animal}")
        if mentions.seats and not mentions.any("dog"):
            return ask.say("world.not_a_dog", who=ask.names.player(mentions.seats[0]))
    dog = _dog_meant(ask)
    own = f"world.dog.{dog_key(dog)}.{deed}"
    key = own if ask.catalog.has(own) else f"world.deed.{deed}"
    text = ask.say(key, dog=ask.names.dog(dog))
    return f"{text} {_mood(ask, dog)}" if deed in _WITH_OWN_LINES else text


def talk(ask: QuestionContext) -> Answer:
    mentions, seating = ask.mentions, ask.context.seating
    if mentions.any("DOG", "dog", *_ANIMALS):
        return _try_on_dog("talk", ask)
    if mentions.any("farmer"):
        return ask.say("world.thing.farmer")
    seats = mentions.seats or (sorted(seating.bots) if mentions.any("bot") else [])
    if mentions.any("barry") or not seats:
        opinion = ask.fitting(f"world.barry.on.{_standing(ask)}")
        return f"{ask.say('world.barry.talk')} {ask.say(opinion)}"
    who = ask.names.player(seats[0])
    if voice := temperament(seating, seats[0]):
        return ask.say(f"world.bot.{voice}", who=who)
    return ask.stock_answer("chat")


def barry(ask: QuestionContext) -> str:
    return ask.say(ask.fitting("world.barry.look"), nature=ask.catalog("speech.barry.nature"))


def landmark(ask: QuestionContext) -> str:
    name, view = ask.mentions.landmark, ask.context.view
    assert name
    if name not in LANDMARKS[: ask.rules.seats]:
        return ask.say("world.out_of_sight")
    text = ask.say(f"world.landmark.{name}")
    fields = {dog: field_of(dog.seat, place) for dog, place in each_dog(view.pack)} if view else {}
    there = [
        dog for dog, field in fields.items() if field is not None and landmark_at(field) == name
    ]
    if there:
        at = ask.catalog(f"farm.place.{name}.at")
        text += " " + ask.catalog(
            "world.dogs_at", dogs=ask.names.dogs(there), count=len(there), at=at
        )
    return text


def building(ask: QuestionContext) -> str:
    kind = next((each for each in ("kennel", "gate") if ask.mentions.any(each)), "barn")
    seat = next(iter(ask.mentions.seats), ask.context.seating.me or 0)
    is_there = {"kennel": HOME.__eq__, "gate": FRESH.__eq__, "barn": in_barn}[kind]
    there = [dog for dog in ask.dogs_of(seat) if is_there(ask.place(dog))]
    who = ask.catalog("world.inside", dogs=ask.names.dogs(there), count=len(there))
    return f"{ask.say(f'world.building.{kind}')} {who if there else ask.catalog('world.empty')}"


def sense(ask: QuestionContext) -> str:
    """Listening, smelling and the sky go by the time of day."""
    name = ask.mentions.first_of(("listen", "smell", "sky"))
    if name is None:
        time = ask.memory.time
        return f"{ask.catalog(f'farm.time.{time}')}. {ask.say(f'world.sky.{time}')}"
    if name == "smell" and ask.mentions.any("DOG", "dog", "barry"):
        return _try_on_dog(name, ask)
    if name == "listen" and ask.mentions.any("DOG", "barry"):
        return _try_on_dog("talk", ask) if ask.mentions.dogs else ask.say("world.barry.sleep")
    if (place := ask.mentions.landmark) and name != "sky":
        return ask.say(f"world.{name}_at.{place}")
    text = ask.say(f"world.{name}.{ask.memory.time}")
    chased = [dog for dog in _my_dogs(ask) if _pursuer(ask, dog)] if name == "listen" else []
    for dog in chased[:1]:
        other = ask.names.dog(_pursuer(ask, dog) or dog)
        text += " " + ask.say("world.paws", dog=ask.names.dog(dog), other=other)
    return text


def wait(ask: QuestionContext) -> str:
    view = ask.context.view
    state = about_table.turn(ask) if view else about_table.what_now(ask)
    return f"{ask.say('world.wait')} {state}"


def remark(ask: QuestionContext) -> Answer:
    """People at the table may hear it, and otherwise a bot or Barry answers."""
    kind, mentions, seating = ask.topic, ask.mentions, ask.context.seating
    if mentions.any("PEOPLE") and not mentions.any("barry") and kind not in _NOT_FOR_THE_TABLE:
        return cmd.Greet(mentions.line[:CHAT_LENGTH])
    if seating.me is not None and not mentions.any("barry"):
        greeting = ask.catalog("speech.heard.greeted") if kind == "greet" else ""
        if replies := bot_answers(
            ask.names, seating.names[seating.me], f"{mentions.line} {greeting}"
        ):
            return Reply(replies)
    if kind in _TAKEN_PERSONALLY and mentions.seats and not mentions.any("DOG"):
        who = ask.names.player(mentions.seats[0])
        return Reply([TextLine(ask.say(f"world.addressed.{kind}", who=who), Tone.SPEECH)])
    if kind in ("how_are_you", "bye", *_TAKEN_PERSONALLY) and mentions.any("PLAYER", "DOG"):
        return talk(ask) if mentions.seats else _try_on_dog("pet", ask)
    line = TextLine(ask.stock_answer(), Tone.SPEECH)
    if kind in _NEEDING_DIRECTION:
        return Reply([line, TextLine(about_table.what_now(ask))])
    return Reply([line])


def _my_dogs(ask: QuestionContext) -> list[Dog]:
    return ask.dogs_of(ask.context.seating.me or 0)


def _dog_meant(ask: QuestionContext) -> Dog:
    """With none named, one that is out on the lane."""
    seats = ask.mentions.seats
    dogs = ask.mentions.dogs or (ask.dogs_of(seats[0]) if seats else _my_dogs(ask))
    return dogs[0] if ask.mentions.dogs else next(filter(ask.is_out, dogs), dogs[0])


def _pursuer(ask: QuestionContext, dog: Dog) -> Dog | None:
    if not ask.is_out(dog) or ask.place(dog) == FRESH:
        return None
    return next((each.dog for each in pursuers(ask.rules, ask.view.pack, dog)), None)


def _mood(ask: QuestionContext, dog: Dog) -> str:
    view, place, losses = ask.context.view, ask.place(dog), ask.memory.losses(dog)
    other = _pursuer(ask, dog)
    if view is None:
        mood = "before"
    elif view.phase is Phase.OVER:
        mood = "won" if dog.seat in view.winners else "lost"
    elif place == HOME:
        mood, other = ("sent_back", losses[-1].hunter) if losses else ("kennel", None)
    elif in_barn(place) or place == FRESH:
        mood = "fresh" if place == FRESH else "barn"
    elif other:
        mood = "chased"
    else:
        mood = "almost" if steps_to_barn(ask.rules, dog.seat, place) <= _ALMOST_IN else "lane"
    names = ask.names
    return ask.say(f"world.mood.{mood}", dog=names.dog(dog), other=names.dog(other or dog))


def _standing(ask: QuestionContext) -> str:
    view = ask.context.view
    if view is None or view.phase is Phase.OVER:
        return "after" if view else "before"
    leaders = clear_leaders(view.rules, view.pack)
    if leaders is None or view.seat is None:
        return "level"
    return "ahead" if view.seat in leaders else "behind"
