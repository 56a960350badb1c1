"""Answers a query: finds its topic, or says that it did not follow."""

from dataclasses import replace

from dog_engine.dogs import Dog
from dog_tui.language.names import Names
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers.cues import examples_in
from dog_tui.prompt.answers.mentions import mentions_of_example, readings_of
from dog_tui.prompt.answers.query_verbs import answer_verb
from dog_tui.prompt.answers.question import QuestionContext, Reply
from dog_tui.prompt.answers.topics import (
    EXAMPLE_CAST,
    Guess,
    Needs,
    guesses,
    sure_guess,
    topic_named,
    topic_of_the_named,
)
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.errors import not_now
from dog_tui.story.story_memory import StoryMemory
from dog_tui.story.variety import VariantPicker

_ALWAYS_OF_USE = ("moves", "rules")  # Suggested where no topic comes near.
_NEAR = 4  # Guesses.
_SURE_AMONG_TALK = 0.6  # In a lobby with other people, most questions are meant for them.


def needs_examples(query: cmd.Query) -> bool:
    """Whether its topic has to be guessed."""
    return query.kind in (cmd.QueryKind.ASK, cmd.QueryKind.EXAMINE) and not query.topic


class Answerer:
    """Remembers which wordings it has used, and the dog that `she` or `he` would stand for."""

    def __init__(self, context: ParseContext) -> None:
        self._say = VariantPicker(Names(context.catalog, context.seating), context.table.game)
        self._last_dogs: list[Dog] = []

    def answer(self, query: cmd.Query, context: ParseContext, memory: StoryMemory | None) -> Reply:
        if query.kind not in (cmd.QueryKind.ASK, cmd.QueryKind.EXAMINE, cmd.QueryKind.PLAYED):
            return Reply(answer_verb(query, context))
        verb = "look" if query.kind is cmd.QueryKind.EXAMINE else ""
        readings = readings_of(query.subject, context, self._last_dog(context), verb)
        topic, mentions = (
            "played" if query.kind is cmd.QueryKind.PLAYED else query.topic,
            readings[0],
        )
        self._last_dogs = mentions.dogs
        if not topic:
            found = guesses(readings)
            is_chatting = {"LOBBY", "PEOPLE"} <= mentions.cues
            guess = sure_guess(found)
            if guess and (guess.likeness >= _SURE_AMONG_TALK or not is_chatting):
                topic, _, mentions = guess
            elif is_chatting or (mentions.any("PEOPLE") and not mentions.any("ASKS")):
                topic = "chatter"
            elif not (topic := topic_of_the_named(mentions) or ""):
                return _not_followed(found, context)
        self._say.names = Names(context.catalog, context.seating)
        memory = memory or StoryMemory(context.table.rules)
        return _reply(QuestionContext(topic, context, mentions, memory, self._say))

    def _last_dog(self, context: ParseContext) -> Dog | None:
        return next((dog for dog in self._last_dogs if dog.seat < len(context.seating.names)), None)


def _reply(ask: QuestionContext) -> Reply:
    topic, view = topic_named(ask.topic), ask.context.view
    can_answer = {
        Needs.NOTHING: True,
        Needs.A_GAME: view is not None,
        Needs.A_SEAT: view is not None and view.seat is not None,
    }
    found = topic.answer(ask) if can_answer[topic.needs] else not_now(ask.context)
    if isinstance(found, str):
        found = Reply([TextLine(found)])
    reply = found if isinstance(found, Reply) else Reply(then=found)
    kind = cmd.Help.ADVICE if reply.advice else reply.help or topic.help
    return replace(reply, is_aside=topic.is_aside, help=kind)


def _not_followed(found: list[Guess], context: ParseContext) -> Reply:
    """Suggests the first example of two near topics, if it shares a subject with the line."""
    language = context.catalog.language
    firsts = {example.topic: example.text for example in reversed(examples_in(language))}
    near = [
        topic
        for topic, _, mentions in found[:_NEAR]
        if not topic_named(topic).is_aside
        and mentions.subjects & mentions_of_example(firsts[topic], language, EXAMPLE_CAST).subjects
    ]
    first, second, *_ = (firsts[topic] for topic in dict.fromkeys((*near, *_ALWAYS_OF_USE)))
    text = context.catalog("answers.not_followed", first=first, second=second)
    return Reply([TextLine(text)], is_aside=True)
