"""Shows what a line would do, on every key. Half a word is not yet a mistake."""

from dog_tui.commands.completion import completion
from dog_tui.commands.context import Scene
from dog_tui.commands.move_spec import Muddle, UnknownWord
from dog_tui.commands.parse import PROBLEMS, read
from dog_tui.commands.resolve_move import Meant
from dog_tui.commands.vocabulary import words_of
from dog_tui.session.results import Peek
from dog_tui.text.parse_errors import problem_text


def peek(line: str, scene: Scene) -> Peek:
    if not line.strip():
        return Peek()
    return _outlook(line, scene)._replace(completion=completion(line, scene))


def _outlook(line: str, scene: Scene) -> Peek:
    try:
        meant = read(line, scene)
    except PROBLEMS as problem:
        if isinstance(problem, Muddle) and problem.key == "no_move":
            return Peek()
        typing = line[-1].isalnum() and isinstance(problem, UnknownWord)
        if typing and isinstance(problem, UnknownWord) and words_of(line)[-1] == problem.word:
            so_far = line.rpartition(" ")[0].rstrip()
            return Peek(_outlook(so_far + " ", scene).draft) if so_far else Peek()
        # Out of turn, `l` may yet become `look`, and `a` may become `auto`.
        if len(line) < 3 and line.isalpha() and scene.draft is None:
            return Peek()
        return Peek(note=problem_text(problem, scene), problem=True)
    return Peek(meant.draft) if isinstance(meant, Meant) else Peek()
