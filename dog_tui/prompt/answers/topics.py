"""The topics that a player can ask about, and which of them a line is about.

`topics.toml` gives every topic its example sentences, and a line is about the topic whose examples
are nearest. Most topics have their answer there too. Only one whose answer depends on the game,
or that is a help, needs a row in `_TABLE`.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from enum import Enum, auto
from functools import cache
from threading import Event
from typing import NamedTuple

from dog_tui.language.catalog import LANGUAGES
from dog_tui.language.examples import Examples, Terms
from dog_tui.language.seating import USUAL_HUES
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_cards as cards
from dog_tui.prompt.answers import about_dogs as dogs
from dog_tui.prompt.answers import about_farm as farm
from dog_tui.prompt.answers import about_moves as moves
from dog_tui.prompt.answers import about_table as table
from dog_tui.prompt.answers.about_moves import supposing
from dog_tui.prompt.answers.cues import Example, examples_in
from dog_tui.prompt.answers.mentions import Cast, Mentions, mentions_of_example
from dog_tui.prompt.answers.question import Answer, QuestionContext
from dog_tui.prompt.types import Help

# The table at which the examples are asked: I am Ueli, with Asta, and Mia is my partner.
EXAMPLE_CAST = Cast(("Ueli", "Robo", "Mia", "Lea"), 0, (0, 2), USUAL_HUES[:4])
# Below this sum of its likeness and its weighed lead, a guess is more often wrong than right.
_SURE_ENOUGH, _LEAD = 0.42, 2
_ASKING_PART, _OTHER_PART = 0.9, 0.7  # What a part of a line counts for, beside the whole.
_NAMELESS_PART = 0.8  # On top of that, if it leaves out all of the cards and dogs.
# A line with one of these is hardly about a topic that has it in no example.
_DECISIVE, _UNACCOUNTED = frozenset({"DOG", "A_CARD", "REFUSES", "TWO_STEPS"}), 0.6
_IS_AWAITED = Event()  # A question waits for the examples, so their thread stops giving way.


class Needs(Enum):
    NOTHING = auto()
    A_GAME = auto()
    A_SEAT = auto()


class Topic(NamedTuple):
    answer: Callable[[QuestionContext], Answer] = QuestionContext.stock_answer
    needs: Needs = Needs.NOTHING
    naming: tuple[str, ...] = ()  # No line is about it without one of these cues.
    help: Help | None = None
    is_aside: bool = False  # It has no bearing on the game.


GAME, SEAT = Needs.A_GAME, Needs.A_SEAT
_REMARKS = (
    *("greet", "how_are_you", "bye", "thanks", "sorry", "praise", "joy", "curse", "insult"),
    *("bad_cards", "wish", "bored", "absent", "agree", "chatter"),
)
_TABLE = {
    # Cards.
    "hand": Topic(cards.hand, SEAT),
    "hand_quality": Topic(cards.hand_quality, SEAT, help=Help.ADVICE),
    "hand_sizes": Topic(cards.hand_sizes, GAME),
    "hidden": Topic(cards.hidden, SEAT),
    "gift": Topic(cards.gift, SEAT),
    "exchange": Topic(cards.exchange),
    "next_exchange": Topic(cards.next_exchange, GAME),
    "played": Topic(cards.played, GAME, help=Help.OPEN),
    "stock": Topic(cards.stock, GAME),
    "new_cards": Topic(cards.new_cards, GAME),
    "no_cards": Topic(cards.no_cards, SEAT),
    "card_rule": Topic(moves.card_rule),
    "card": Topic(moves.card_now, naming=("CARD",)),
    # Moves.
    "rule_out": Topic(moves.rule_out, SEAT, naming=("refusal", "REFUSES")),
    "sequel": Topic(moves.sequel, SEAT, naming=("TWO_STEPS",)),
    "must_play": Topic(moves.must_play),
    "try": Topic(moves.try_move, SEAT),
    "hunt": Topic(moves.hunt, SEAT),
    "stuck": Topic(moves.stuck, SEAT),
    "start": Topic(moves.start),
    "need": Topic(moves.need, SEAT),
    "moves": Topic(moves.options, SEAT),
    # These two lead to commands, which are told to the table when they are carried out.
    "hint": Topic(moves.hint, help=Help.OPEN),
    "auto": Topic(moves.auto, SEAT, help=Help.OPEN),
    "escape": Topic(moves.escape, SEAT, help=Help.ADVICE),
    "strategy": Topic(help=Help.ADVICE),
    "help_partner": Topic(help=Help.ADVICE),
    "leave_gate": Topic(help=Help.ADVICE),
    # Dogs.
    "danger": Topic(supposing(dogs.danger), GAME, help=Help.ADVICE),
    "distance": Topic(supposing(dogs.distance), GAME),
    "near": Topic(supposing(dogs.near), GAME),
    "where": Topic(supposing(dogs.where), GAME),
    "where_mine": Topic(dogs.my_places, SEAT),
    "leader": Topic(dogs.leader, GAME),
    "dog_count": Topic(dogs.count, GAME),
    "blocked": Topic(supposing(dogs.blockades), GAME),
    "at_gate": Topic(dogs.at_gate, GAME),
    "owners": Topic(dogs.owners),
    "letter": Topic(dogs.letter),
    "dog": Topic(dogs.describe, naming=("DOG",)),
    # The game and the table.
    "caught": Topic(table.catches, GAME),
    "last": Topic(table.last_moves, GAME),
    "turn": Topic(table.turn, GAME),
    "order": Topic(table.order, GAME),
    "round": Topic(table.round_number, GAME),
    "score": Topic(table.score, GAME),
    "length": Topic(table.length),
    "partner": Topic(table.partner),
    "side": Topic(table.side, naming=("PLAYER", "DOG")),
    "rivals": Topic(table.rivals),
    "players": Topic(table.players),
    "player": Topic(table.player, naming=("PLAYER", "me")),
    "now": Topic(table.what_now),
    "rules": Topic(table.rules_in_short),
    "house_rules": Topic(table.house_rules),
    "begin": Topic(table.begin, naming=("LOBBY",)),
    "add_bot": Topic(table.add_bot),
    "level": Topic(table.level),
    "pace": Topic(table.pace),
    "rematch": Topic(table.rematch),
    "review": Topic(lambda _: cmd.OpenPage(cmd.Page.REVIEW)),
    "statistics": Topic(lambda _: cmd.OpenPage(cmd.Page.STATISTICS)),
    "look": Topic(lambda _: cmd.Query(cmd.QueryKind.LOOK)),
    # The farm.
    "with_dog": Topic(farm.with_dog, is_aside=True),
    "talk": Topic(farm.talk, is_aside=True),
    "barry": Topic(farm.barry, naming=("barry", "farmer"), is_aside=True),
    "place": Topic(farm.landmark, naming=("PLACE",), is_aside=True),
    "building": Topic(farm.building, naming=("barn", "kennel", "gate", "home"), is_aside=True),
    "sense": Topic(farm.sense, is_aside=True),
    "wait": Topic(farm.wait, is_aside=True),
    "scenery": Topic(farm.scenery, is_aside=True),
    "antics": Topic(farm.antics, naming=(*farm.ANTICS, "bark"), is_aside=True),
    "favourite": Topic(is_aside=True),
    "unhurt": Topic(is_aside=True),
    **dict.fromkeys(_REMARKS, Topic(farm.remark, is_aside=True)),
}


class Guess(NamedTuple):
    topic: str
    likeness: float
    mentions: Mentions  # Of the part of the line that is about it.


def topic_named(name: str) -> Topic:
    return _TABLE.get(name, Topic())


def guesses(readings: list[Mentions], examples: Examples[str] | None = None) -> list[Guess]:
    """The likeliest first. A question counts for more than the remarks around it."""
    whole, found, examples = readings[0], [], examples or _prepared()
    for mentions in readings:
        share = 1.0 if mentions is whole else _ASKING_PART if mentions.any("ASKS") else _OTHER_PART
        if whole.any("DOG", "A_CARD") and not mentions.any("DOG", "CARD"):
            share *= _NAMELESS_PART
        moment = whole.cues & {"LOBBY", "EXCHANGE", "END", "PEOPLE"}
        for name, likeness in examples.ranked(mentions.terms(), moment):
            topic = topic_named(name)
            if topic.naming and not mentions.any(*topic.naming):
                continue
            if mentions is not whole and topic.is_aside and whole.any("ASKS"):
                continue  # The `sorry` of `sorry, what was that` is not what is asked.
            unaccounted = sum(not examples.is_used(cue, name) for cue in mentions.cues & _DECISIVE)
            found.append(Guess(name, share * likeness * _UNACCOUNTED**unaccounted, mentions))
    return sorted(found, key=lambda guess: -guess.likeness)


def sure_guess(found: list[Guess]) -> Guess | None:
    """The first, if it is very like the line, or far more so than any other topic."""
    if not found:
        return None
    best = found[0]
    lead = best.likeness - next((each.likeness for each in found if each.topic != best.topic), 0)
    return best if best.likeness + _LEAD * lead >= _SURE_ENOUGH else None


def topic_of_the_named(mentions: Mentions) -> str | None:
    """Whatever else a line means, the facts about its card or dog are to the point."""
    return "card" if mentions.any("A_CARD") else "dog" if mentions.dogs else None


@cache
def prepare() -> Future[Examples[str]]:
    """Begins to read the examples, in a thread because that would stall the screen."""
    return ThreadPoolExecutor(1).submit(Examples, _all_examples())


async def until_prepared() -> None:
    """After this, `guesses` does not hold up the event loop, and with it the link to the host."""
    _IS_AWAITED.set()
    if not (reading := prepare()).done():
        await asyncio.shield(asyncio.wrap_future(reading))  # Other sessions may wait for it too.


def _prepared() -> Examples[str]:
    _IS_AWAITED.set()
    return prepare().result()


def _all_examples() -> Iterator[tuple[str, Terms]]:
    for language in LANGUAGES:
        for example in examples_in(language):
            yield example.topic, terms_of_example(example, language)
            if not _IS_AWAITED.is_set():
                time.sleep(0)  # A key that was pressed meanwhile goes first.


def terms_of_example(example: Example, language: str) -> Terms:
    terms = mentions_of_example(example.text, language, EXAMPLE_CAST).terms()
    return {**terms, example.moment.upper(): 1.0} if example.moment else terms
