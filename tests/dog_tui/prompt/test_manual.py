"""The examples in docs/typing.md do what the page says."""

import re
from pathlib import Path

from msgspec.structs import replace

from dog_engine.game import Phase
from dog_engine.notation import parse_action
from dog_net.protocol.codes import Stage
from dog_net.protocol.table_state import Knock
from dog_tui.prompt.moves.listing import question_with_answers
from dog_tui.prompt.reader import read
from dog_tui.prompt.verb_arguments import VerbLine
from dog_tui.prompt.verbs import command_of, verb_line_in
from tests.dog_tui.prompt.positions import SKETCH, context_at, entered

PAGE = (Path(__file__).parents[3] / "docs" / "typing.md").read_text("utf-8")
HAND = "A 4 6 7 9 J K W"


def rows(first_heading):
    tables = re.findall(rf"^\| {first_heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    assert tables
    return [row.split("|")[1:-1] for table in tables for row in table.splitlines()]


def quoted(cell):
    return re.findall("`(.+?)`", cell)


def test_shorthand_english_and_german_make_the_same_move():
    for name, *cells in rows("Move"):
        phase = Phase.GIVE if "gift" in name else Phase.PLAY
        actions = {
            parse_action(entered(context_at(SKETCH, HAND, language, phase=phase), *quoted(cell)))
            for language, cell in zip(("en", "en", "de"), cells, strict=True)
        }
        assert len(actions) == 1, name


def test_every_verb_is_understood_and_the_german_one_is_the_same():
    for english, german, *_ in rows("English"):
        verbs = {}
        for language, cell in (("en", english), ("de", german)):
            context = context_at(SKETCH, HAND, language)
            lobby = replace(context.table, stage=Stage.LOBBY, knocks=(Knock(1, "Tim", 1),))
            context = context._replace(table=lobby, view=None, draft=None)
            commands = [verb_line_in(line, context) for line in quoted(cell)]
            assert all(isinstance(command, VerbLine) for command in commands)
            for command in commands:
                if command.verb != "level":  # This table has no bots.
                    command_of(command, context)
            verbs[language] = {command.verb for command in commands}
        assert verbs["de"] <= verbs["en"], german


def test_the_dialogue():
    context, said = context_at(SKETCH, HAND), []
    dialogue = re.search(r"```text\n(.*?)\n```", PAGE, re.DOTALL)[1].splitlines()
    for line in (line for line in dialogue if line.startswith("> ")):
        context = context._replace(draft=read(line[2:], context).draft)
        said += [line, *question_with_answers(context, context.draft)]
    assert said == dialogue
