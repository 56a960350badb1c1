"""Turns a typed line into the command that it stands for."""

from dataclasses import replace

from dog_tui.prompt import types as cmd
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.reading import parse_line
from dog_tui.prompt.moves.resolve import ParsedMove
from dog_tui.prompt.verb_arguments import VerbLine
from dog_tui.prompt.verbs import command_of


def interpret(line: str, context: ParseContext) -> cmd.Command:
    """Raises one of `PARSE_ERRORS`, or `BadArguments`."""
    parsed = parse_line(line, context)
    if isinstance(parsed, VerbLine):
        return command_of(parsed, context) or cmd.Query(cmd.QueryKind.ASK, line.strip())
    return _move_command(parsed, context)


def _move_command(parsed: ParsedMove, context: ParseContext) -> cmd.Command:
    current = context.draft
    previous = current.previous if current and current == parsed.draft else current
    draft = replace(parsed.draft, previous=previous)
    return cmd.Propose(draft) if parsed.guessed and draft.action is not None else cmd.Choose(draft)
