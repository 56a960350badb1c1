"""Lines in a player's own words are taken for what they ask, and never for a move."""

import re
from functools import cache

import pytest

from dog_tui.language.catalog import LANGUAGES, topic
from dog_tui.language.examples import Examples
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_farm, answerer, topics
from dog_tui.prompt.answers.mentions import readings_of
from dog_tui.prompt.answers.question import QuestionContext
from dog_tui.prompt.answers.topics import guesses, sure_guess, terms_of_example, topic_named
from dog_tui.prompt.moves.spec import ParseError
from dog_tui.prompt.reader import preview, read
from dog_tui.prompt.verb_arguments import BadArguments
from tests.dog_tui.prompt.answers.moments import EXAMPLES, context_for


def split(row):
    tags, line = re.fullmatch(r"(?:\[(.+)\] )?(.*)", row).groups("")
    return tags.split(), line


@cache
def context_of(language, moment):
    return context_for([language, moment])


def taken_for(text, context, examples=None):
    guess = sure_guess(guesses(readings_of(text, context), examples))
    return guess and guess.topic


def test_each_example_is_taken_for_its_topic():
    found = {e: taken_for(e.text, context_of(language, e.moment)) for language, e in EXAMPLES}
    assert {e.text: (e.topic, got) for e, got in found.items() if got != e.topic} == {}


def test_no_example_is_read_as_a_move_or_previewed_as_a_mistake():
    def is_misread(text, context):
        try:
            command = read(text, context)
        except (ParseError, BadArguments):
            return True
        return isinstance(command, cmd.Choose | cmd.Propose) or preview(f"{text} ", context).problem

    assert [e.text for lang, e in EXAMPLES if is_misread(e.text, context_of(lang, e.moment))] == []


def test_most_examples_would_be_understood_if_they_were_left_out():
    kept = [each for number, each in enumerate(EXAMPLES) if number % 20]
    others = Examples((e.topic, terms_of_example(e, language)) for language, e in kept)
    right = [
        taken_for(e.text, context_of(language, e.moment), others) == e.topic
        for language, e in EXAMPLES[::20]
    ]
    assert sum(right) / len(right) > 0.65


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("is astta in dnager", "danger"),
        ("hang on, my tea is too hot, whose turn is it now", "turn"),
        ("oh dear me how far is bello from home", "distance"),
        ("wer bedroht eigentlich bello", "danger"),
        ("qwrt zxcv", None),
    ],
)
def test_slips_asides_and_another_language_do_no_harm(line, name):
    assert taken_for(line, context_of("en", "")) == name


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_topic_has_examples_and_an_answer(language):
    catalogue = topic(language, "topics")
    assert topics._TABLE.keys() <= catalogue.keys()
    for name, entry in catalogue.items():
        assert len(entry["examples"].splitlines()) >= 3, name
        if topic_named(name).answer in (QuestionContext.stock_answer, about_farm.remark):
            assert entry["answer"], name


@pytest.mark.parametrize(
    "line",
    [
        *("again", "return to the farm", "wait what did robo play", "kick robo's dog"),
        *("autoplay is a silly idea", "last time i had a king", "theme is too dark"),
        *("replace robo's dog with mine", "both hands are bad", "keyboard does not work"),
        *("level wolf is too hard", "sit down robo, you are winning", "say, is asta safe"),
        *("[de] nochmal bitte", "[de] rufe Bello", "[de] warte mal, was hat Robo gespielt"),
        *("[de] ohne Joker geht nichts", "[de end] nochmal verloren, so ein Pech mit den Karten"),
        *("kick the fence", "sit on the bench", "wait for me", "[de] warte auf mich"),
        *("save the game", "id kill for an ace", "[de] spiel nicht die 7"),
        *("[lobby] players 3 is boring", "[lobby] my friend wants to add a bot later"),
    ],
)
def test_a_loose_sentence_that_opens_with_a_verb_changes_nothing(line):
    tags, line = split(line)
    context = context_for(tags, hand="A 4 7 J K W")
    command = read(line, context)
    assert command == cmd.Query(cmd.QueryKind.ASK, line)
    then = answerer.Answerer(context).answer(command, context, None).then
    assert isinstance(then, cmd.Query | cmd.Hint | cmd.Greet | None)
