"""The farm's answers to looking, petting, talking and the like. None changes the game."""

from dog_engine.board import FRESH, HOME, field_of, in_barn
from dog_engine.dogs import Dog, each_dog
from dog_engine.game import Phase
from dog_tui.language.dogs_and_landmarks import LANDMARKS
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_table
from dog_tui.prompt.answers.question import QuestionContext
from dog_tui.story.character_lines import dog_key, temperament
from dog_tui.story.distances import pursuers, steps_to_barn
from dog_tui.story.places import landmark_at
from dog_tui.story.standings import clear_leaders

_ALMOST_IN = 8  # Steps from the barn.
_ANIMALS = ("hens", "cows", "cat")
_WITH_OWN_LINES = ("pet", "talk")


def fixed_line(key: str, ask: QuestionContext) -> str:
    return ask.say(f"world.thing.{key}")


def try_on_dog(deed: str, ask: QuestionContext) -> str:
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


def talk(ask: QuestionContext) -> str | cmd.Command:
    mentions, seating = ask.mentions, ask.context.seating
    if mentions.any("DOG", "dog", *_ANIMALS):
        return try_on_dog("talk", ask)
    if mentions.any("farmer"):
        return fixed_line("farmer", ask)
    seats = mentions.seats or (sorted(seating.bots) if mentions.any("bot") else [])
    if mentions.any("barry") or not seats:
        return f"{ask.say('world.barry.talk')} {ask.say(f'world.barry.on.{_standing(ask)}')}"
    who = ask.names.player(seats[0])
    if voice := temperament(seating, seats[0]):
        return ask.say(f"world.bot.{voice}", who=who)
    return ask.text("faq.chat")


def barry(ask: QuestionContext) -> str:
    return ask.say("world.barry.look", nature=ask.catalog("speech.barry.nature"))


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


def sense(name: str, ask: QuestionContext) -> str:
    """Listening, smelling and the sky go by the time of day."""
    if name == "smell" and ask.mentions.any("DOG", "dog", "barry"):
        return try_on_dog(name, ask)
    if name == "listen" and ask.mentions.any("DOG", "barry"):
        return try_on_dog("talk", ask) if ask.mentions.dogs else ask.say("world.barry.sleep")
    if (place := ask.mentions.landmark) and name != "sky":
        return ask.say(f"world.{name}_at.{place}")
    text = ask.say(f"world.{name}.{ask.memory.time}")
    chased = [dog for dog in _my_dogs(ask) if _pursuer(ask, dog)] if name == "listen" else []
    for dog in chased[:1]:
        other = ask.names.dog(_pursuer(ask, dog) or dog)
        text += " " + ask.say("world.paws", dog=ask.names.dog(dog), other=other)
    return text


def time_of_day(ask: QuestionContext) -> str:
    return f"{ask.catalog(f'farm.time.{ask.memory.time}')}. {sense('sky', ask)}"


def wait(ask: QuestionContext) -> str:
    view = ask.context.view
    state = about_table.turn(ask) if view else about_table.what_now(ask)
    return f"{ask.say('world.wait')} {state}"


def sleep(ask: QuestionContext) -> str:
    return (
        try_on_dog("sleep", ask) if ask.mentions.any("barry", "DOG") else fixed_line("sleep", ask)
    )


def bark(ask: QuestionContext) -> str:
    return ask.say("world.deed.bark", dog=ask.names.dog(_dog_meant(ask)))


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
