"""Turns a typed line into the command that it stands for."""

from dataclasses import replace

from dog_tui.prompt import types as cmd
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.parse import VerbLine, parse_line
from dog_tui.prompt.resolve_move import ParsedMove
from dog_tui.prompt.setting_verbs import SETTING_VERBS, setting_command
from dog_tui.prompt.table_verbs import table_command
from dog_tui.prompt.vocabulary import Verb
from dog_tui.story.narrator import Verbosity
from dog_tui.story.words.rulebook import rules_on

QUERY_VERBS = frozenset(
    {
        *(Verb.LOOK, Verb.SCORE, Verb.INVENTORY, Verb.EXAMINE, Verb.PLAYED),
        *(Verb.MOVES, Verb.WHY, Verb.RULES, Verb.WHO, Verb.ASK),
    }
)
_WITHOUT_ARGUMENTS: dict[Verb, cmd.Command] = {
    Verb.YES: cmd.Answer(True),
    Verb.NO: cmd.Answer(False),
    Verb.HINT: cmd.Hint(),
    Verb.AUTO: cmd.AutoMove(),
    Verb.BACK: cmd.Back(),
    Verb.UNDO: cmd.UndoMove(),
    Verb.RECAP: cmd.Recap(),
    Verb.QUIT: cmd.LeaveTable(),
    Verb.ABANDON: cmd.LeaveTable(abandon=True),
    Verb.NEXT: cmd.SkipChapter(),
    Verb.BRIEF: cmd.SetVerbosity(Verbosity.BRIEF),
    Verb.NORMAL: cmd.SetVerbosity(Verbosity.NORMAL),
    Verb.VERBOSE: cmd.SetVerbosity(Verbosity.VERBOSE),
    Verb.ADDRESS: cmd.OpenPage(cmd.Page.INVITATION),
    Verb.LOG: cmd.OpenPage(cmd.Page.LOG),
    Verb.REVIEW: cmd.OpenPage(cmd.Page.REVIEW),
    Verb.REPLAY: cmd.OpenPage(cmd.Page.REPLAY),
    Verb.STATISTICS: cmd.OpenPage(cmd.Page.STATISTICS),
}


def interpret(line: str, context: ParseContext) -> cmd.Command:
    """Raises one of `PARSE_ERRORS`, or `BadArguments`."""
    parsed = parse_line(line, context)
    if isinstance(parsed, VerbLine):
        return verb_command(parsed, context)
    return _move_command(parsed, context)


def verb_command(line: VerbLine, context: ParseContext) -> cmd.Command:
    """Raises `BadArguments`."""
    verb, rest = line
    if verb in _WITHOUT_ARGUMENTS:
        return _WITHOUT_ARGUMENTS[verb]
    if verb in QUERY_VERBS:
        return cmd.Query(verb, rest)
    if verb in SETTING_VERBS:
        return setting_command(line, context.catalog)
    if verb is Verb.HELP:
        is_topic = rest and rules_on(context.catalog, context.table.rules, rest)
        return cmd.Query(Verb.HELP, rest) if is_topic else cmd.OpenPage(cmd.Page.HELP)
    if verb is Verb.HOUSE and not rest:
        return cmd.Query(Verb.RULES, "house")
    return table_command(line, context)


def _move_command(parsed: ParsedMove, context: ParseContext) -> cmd.Command:
    current = context.draft
    previous = current.previous if current and current == parsed.draft else current
    draft = replace(parsed.draft, previous=previous)
    return cmd.Propose(draft) if parsed.guessed and draft.action is not None else cmd.Choose(draft)
