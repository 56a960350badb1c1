"""Lines in a player's own words are taken for what they ask, and never for a move."""

import re
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from dog_engine.bots import Level
from dog_engine.game import Phase
from dog_net.protocol.codes import SeatKind, Stage
from dog_tui.language.catalog import LANGUAGES, Catalog, topic
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import answerer
from dog_tui.prompt.answers.main_clause import main_clause
from dog_tui.prompt.answers.topics import DECIDING, guessed_topics, rule_list, topic_of
from dog_tui.prompt.reader import preview, read
from dog_tui.story.words.seatings import seating_of
from tests.dog_tui.prompt.positions import SKETCH, context_at

LINES = tomllib.loads(Path(__file__).with_name("lines.toml").read_text("utf-8"))
RULES = rule_list(*DECIDING, "guesses")


def context_for(tags, position=SKETCH, hand="A 4 6 7 9 J K W", **more):
    """The others are bots, unless `people` is among the tags."""
    phase = Phase.GIVE if "exchange" in tags else Phase.PLAY
    context = context_at(position, hand, "de" if "de" in tags else "en", phase=phase, **more)
    table, view = context.table, context.view
    if "people" not in tags:
        bots = [replace(seat, kind=SeatKind.BOT, level=Level.PUP) for seat in table.seats]
        bots[view.seat] = table.seats[view.seat]
        table = replace(table, seats=tuple(bots))
    if "lobby" in tags:
        table, view = replace(table, stage=Stage.LOBBY), None
    if "end" in tags:
        table = replace(table, stage=Stage.OVER)
        view = view._replace(phase=Phase.OVER, waiting_for=(), winners=view.rules.team(0))
    if "other" in tags:
        view = view._replace(waiting_for=((view.seat + 1) % view.rules.seats,))
    if "watching" in tags:
        table, view = replace(table, me=None), view._replace(seat=None, hand=())
    draft = context.draft if view and view.may_act else None
    return context._replace(table=table, view=view, draft=draft, seating=seating_of(table))


def split(row):
    tags, line = re.fullmatch(r"(?:\[(.+)\] )?(.*)", row).groups("")
    return tags.split(), line


def taken_for(row):
    tags, line = split(row)
    context = context_for(tags)
    command, cues = read(line, context), main_clause(line, context).cues
    if command != cmd.Query(cmd.QueryKind.ASK, line):
        return command
    return topic_of(cues) or guessed_topics(cues)


def test_each_line_is_taken_for_its_topic():
    found = {row: (taken_for(row), name) for name, rows in LINES.items() for row in rows}
    assert {row: got for row, (got, wanted) in found.items() if got != wanted} == {}


def test_a_question_is_not_previewed_as_a_mistake():
    for rows in LINES.values():
        tags, line = split(rows[0])
        assert not preview(f"{line} ", context_for(tags)).problem, line


def test_rules_use_only_cues_that_exist():
    used = {
        cue
        for rule in (*RULES, *rule_list("senses"))
        for cues in (*rule.wanted, rule.unwanted)
        for cue in cues
    }
    assert {cue for cue in used if cue.islower()} <= topic("en", "cues").keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_topic_has_an_answer(language):
    handled = {
        *answerer.ON_THE_FARM,
        *answerer.AT_ANY_TIME,
        *answerer.DURING_A_GAME,
        *answerer.WITH_A_SEAT,
    }
    texts = {"faq": "answers.faq", "world": "world.thing", "chat": "world.remark"}
    for rule in RULES:
        prefix, _, key = rule.topic.partition(".")
        assert Catalog(language).has(f"{texts[prefix]}.{key}") if key else prefix in handled, rule


@pytest.mark.parametrize(
    "line",
    [
        *("again", "return to the farm", "wait what did robo play", "kick robo's dog"),
        *("autoplay is a silly idea", "last time i had a king", "theme is too dark"),
        *("replace robo's dog with mine", "both hands are bad", "keyboard does not work"),
        *("level wolf is too hard", "sit down robo, you are winning", "say, is asta safe"),
        *("[de] nochmal bitte", "[de] rufe Bello", "[de] warte mal, was hat Robo gespielt"),
        *("[de] ohne Joker geht nichts", "[de end] nochmal verloren, so ein Pech mit den Karten"),
        *("[lobby] players 3 is boring", "[lobby] my friend wants to add a bot later"),
    ],
)
def test_a_loose_sentence_that_opens_with_a_verb_changes_nothing(line):
    tags, line = split(line)
    context = context_for(tags)
    command = read(line, context)
    assert command == cmd.Query(cmd.QueryKind.ASK, line)
    then = answerer.Answerer(context).answer(command, context, None).then
    assert isinstance(then, cmd.Query | cmd.Hint | cmd.Greet | None)


@pytest.mark.parametrize("line", ["my dog asta", "and asta, the dog", "[de] mein Hund Asta"])
def test_a_fragment_about_a_dog_plays_no_card_while_its_name_alone_answers(line):
    tags, line = split(line)
    context = context_for(tags, "20,30/h/h/h", "5")
    context = context._replace(draft=context.draft.with_card(context.view.hand[0]))
    assert isinstance(read(line, context), cmd.Propose)
    answer = read("asta", context)
    assert isinstance(answer, cmd.Choose) and answer.draft.action
