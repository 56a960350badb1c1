"""Shows what a line would do, on every key. Half a word is not yet a mistake."""

from dog_tui.commands.completion import completion
from dog_tui.commands.context import ParseContext
from dog_tui.commands.error_text import problem_text
from dog_tui.commands.move_spec import Muddle, UnknownWord
from dog_tui.commands.parse import PROBLEMS, read
from dog_tui.commands.resolve_move import ParsedMove
from dog_tui.commands.vocabulary import words_of
from dog_tui.session.results import Preview


def peek(line: str, scene: ParseContext) -> Preview:
    if not line.strip():
        return Preview()
    return _outlook(line, scene)._replace(completion=completion(line, scene))


def _outlook(line: str, scene: ParseContext) -> Preview:
    try:
        meant = read(line, scene)
    except PROBLEMS as problem:
        if isinstance(problem, Muddle) and problem.key == "no_move":
            return Preview()
        typing = line[-1].isalnum() and isinstance(problem, UnknownWord)
        if typing and isinstance(problem, UnknownWord) and words_of(line)[-1] == problem.word:
            so_far = line.rpartition(" ")[0].rstrip()
            return Preview(_outlook(so_far + " ", scene).draft) if so_far else Preview()
        # Out of turn, `l` may yet become `look`, and `a` may become `auto`.
        if len(line) < 3 and line.isalpha() and scene.draft is None:
            return Preview()
        return Preview(note=problem_text(problem, scene), problem=True)
    return Preview(meant.draft) if isinstance(meant, ParsedMove) else Preview()
