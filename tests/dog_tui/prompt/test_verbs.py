"""What follows from the table of verbs."""

import re

import pytest
from msgspec.structs import replace

from dog_net.protocol import requests
from dog_net.protocol.codes import Reaction, Stage
from dog_tui.language.catalog import LANGUAGES, Catalog, topic
from dog_tui.prompt import types as cmd
from dog_tui.prompt.reader import completion
from dog_tui.prompt.verb_arguments import BadArguments
from dog_tui.prompt.verbs import VERBS, read_verb, verb_help, verb_lexicon, verb_line_in
from tests.dog_tui.prompt.positions import SKETCH, context_at


def context_in(stage, language="en"):
    context = context_at(SKETCH, "A 4 6 7 9 J K W", language)
    context = context._replace(table=replace(context.table, stage=stage))
    return context if stage is Stage.PLAYING else context._replace(view=None, draft=None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_has_each_verb_and_no_phrase_means_two(language):
    entries = topic(language, "verbs")
    assert entries.keys() - {"groups"} == VERBS.keys()
    for name in VERBS:
        for phrase in entries[name]["words"].split(", "):
            assert verb_lexicon(language).whole(phrase) == name, phrase


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("stage", [Stage.LOBBY, Stage.PLAYING, Stage.OVER])
def test_whatever_the_help_lists_is_read_as_that_verb(language, stage):
    context, catalog = context_in(stage, language), Catalog(language)
    page = " ".join(verb_help(catalog, stage))
    for verb in VERBS.values():
        if stage in verb.stages and catalog.has(key := f"verbs.{verb.name}.help"):
            assert catalog(key) in page
            for example in re.sub(r" \(.*?\)", "", catalog(key)).split(", "):
                assert verb_line_in(example, context).verb == verb.name, example


def test_the_help_lists_only_what_is_of_use_now():
    lobby, game = (" ".join(verb_help(Catalog(), stage)) for stage in (Stage.LOBBY, Stage.PLAYING))
    assert "players 3" in lobby and "players 3" not in game
    assert "undo" in game and "undo" not in lobby


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_a_question_mark_no_verb_changes_anything(language):
    for stage in (Stage.LOBBY, Stage.PLAYING, Stage.OVER):
        context = context_in(stage, language)
        for words, name in verb_lexicon(language).meanings.items():
            if name != "say":
                command = read_verb(f"{' '.join(words)}?", context)
                looks = cmd.Query | cmd.OpenPage | cmd.Hint | cmd.Recap | cmd.Back | cmd.ShowClock
                assert command is None or isinstance(command, looks), words


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("quit the game please", cmd.LeaveTable()),
        ("auto off", cmd.Autoplay(False)),
        ("pace .5", cmd.Send(requests.SetPace(0.5))),
        ("hints off", cmd.Send(requests.SetHints(False))),
        *(
            (line, cmd.Send(requests.SetMatch(2)))
            for line in ("match 2", "first to two wins", "best of 3")
        ),
        ("match off", cmd.Send(requests.SetMatch(0))),
        *((line, cmd.Send(requests.React(Reaction.SORRY))) for line in ("!3", "react sorry")),
        ("clock 1 minute", cmd.Send(requests.SetClock(60))),
        ("say is anybody there?", cmd.Send(requests.Say("is anybody there?"))),
        ("call me Asta", cmd.ChangeSetting("name", "Asta")),
        ("rules seven", cmd.Query(cmd.QueryKind.RULES, "seven")),
        *((line, None) for line in ("back four", "start", "swap asta with gino", "i play the 9")),
        *((line, None) for line in ("wait what did robo play", "name my dogs", "sit, Asta")),
    ],
)
def test_a_verb_takes_a_line_only_if_it_accounts_for_all_of_it(line, command):
    assert read_verb(line, context_in(Stage.PLAYING)) == command


@pytest.mark.parametrize(
    "line",
    ["clock 2", "ssh", "players 9", "remove Nobody", "say", "pace x", "match 9", "hints", "!7"],
)
def test_a_misuse_is_answered_with_the_usage(line):
    with pytest.raises(BadArguments) as refusal:
        read_verb(line, context_in(Stage.LOBBY))
    assert Catalog().has(refusal.value.key)


@pytest.mark.parametrize(
    ("begun", "whole"), [("bot wo", "bot wolf"), ("house br", "house braendi")]
)
def test_a_verb_completes_its_own_arguments(begun, whole):
    assert completion(begun, context_in(Stage.LOBBY)) == whole


@pytest.mark.parametrize("word", ["Sonderregeln", "Tischregeln", "Hausregeln"])
def test_every_german_word_for_house_rules_is_understood(word):
    assert verb_line_in(word, context_in(Stage.LOBBY, "de")).verb == "house"
