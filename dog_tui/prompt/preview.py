"""Shows what a line would do, on every key. Half a word is not yet a mistake."""

from collections.abc import Callable
from typing import NamedTuple

from dog_tui.draft.draft import Draft
from dog_tui.prompt.completion import completion
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.errors import error_text
from dog_tui.prompt.moves.reading import PARSE_ERRORS, ParseError, parse_line
from dog_tui.prompt.moves.resolve import ParsedMove
from dog_tui.prompt.moves.spec import UnclearMove, UnknownWord
from dog_tui.prompt.vocabulary import words_of


class Preview(NamedTuple):
    draft: Draft | None = None
    note: str = ""
    problem: bool = False
    completion: str = ""  # The whole line, with its last word finished.


def preview(
    line: str, context: ParseContext, is_talk: Callable[[ParseError], bool] = lambda _: False
) -> Preview:
    """`is_talk` tells of a line that makes no move whether it will get an answer anyway."""
    if not line.strip():
        return Preview()
    return _preview_of(line, context, is_talk)._replace(completion=completion(line, context))


def _preview_of(line: str, context: ParseContext, is_talk: Callable[[ParseError], bool]) -> Preview:
    try:
        parsed = parse_line(line, context)
    except PARSE_ERRORS as problem:
        if isinstance(problem, UnclearMove) and problem.key == "no_move":
            return Preview()
        typing = line[-1].isalnum() and isinstance(problem, UnknownWord)
        if typing and isinstance(problem, UnknownWord) and words_of(line)[-1] == problem.word:
            so_far = line.rpartition(" ")[0].rstrip()
            return (
                Preview(_preview_of(so_far + " ", context, lambda _: True).draft)
                if so_far
                else Preview()
            )
        # Out of turn, `l` may yet become `look`, and `a` may become `auto`.
        if len(line) < 3 and line.isalpha() and context.draft is None:
            return Preview()
        if is_talk(problem):
            return Preview()
        return Preview(note=error_text(problem, context), problem=True)
    return Preview(parsed.draft) if isinstance(parsed, ParsedMove) else Preview()
