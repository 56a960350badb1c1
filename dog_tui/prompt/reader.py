"""Reads a typed line, in one order: as an answer, a verb, a move, a question.

The first reading that accounts for the whole line stands. Only a move can spend a card, and
`moves.wording` says when it may do so unasked. While a line is typed, it is previewed and
its last word completed.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from dog_net.protocol.codes import SeatKind
from dog_tui.draft.draft import Draft
from dog_tui.language.letters import fold
from dog_tui.language.words import Lexicon, nearest
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers.cues import knows
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.errors import error_text
from dog_tui.prompt.moves.reading import answers_the_move, is_asking, read_move
from dog_tui.prompt.moves.spec import Correction, ParseError, UnknownWord
from dog_tui.prompt.moves.wording import VERB_KINDS, is_meant_as_a_move, is_remark, verb_in
from dog_tui.prompt.tokens import NOTHING, Line, Token, TokenKind
from dog_tui.prompt.verb_arguments import BadArguments
from dog_tui.prompt.verbs import VERBS, read_verb, verb_lexicon, verb_line_in

_MOST_SLIPS = 2  # A line with more unknown words is no mistyped order.
_SHORTEST = 2  # One letter is a card, a dog or a verb already.
_LIKELY = (TokenKind.DOG, TokenKind.PLAYER, TokenKind.CARD, TokenKind.NUMBER)


class Preview(NamedTuple):
    draft: Draft | None = None
    note: str = ""
    problem: bool = False
    completion: str = ""  # The whole line, with its last word finished.


def read(text: str, context: ParseContext) -> cmd.Command:
    """Raises `BadArguments` or `ParseError` for an order that cannot be carried out."""
    line = context.tokenise(text)
    try:
        return _order(line, context)
    except ParseError as problem:
        if isinstance(problem, UnknownWord):
            problem.correction = _correction(line, context)
            if problem.correction or _means_nothing(line, context):
                raise
        if _is_failed_move(line, context) and not _is_in_other_words(line):
            raise
    return cmd.Query(cmd.QueryKind.ASK, line.text)


def preview(text: str, context: ParseContext) -> Preview:
    """What Enter would do. This runs on every key, so it leaves questions and spelling alone."""
    line = context.tokenise(text)
    if not line.words:
        return Preview()
    finished = completion(text, context)
    try:
        return Preview(_draft_in(_order(line, context)), completion=finished)
    except BadArguments:
        pass
    except ParseError as problem:
        # Half a word is not yet a mistake: `b` may become `barn`, and `a` may become `auto`.
        is_unknown = line.tokens[-1].kind is TokenKind.UNKNOWN
        is_a_letter = len(line.words[-1]) == 1
        if text[-1].isalpha() and (is_unknown or is_a_letter or finished):
            with suppress(BadArguments, ParseError):
                so_far = context.tokenise(line.text[: line.spans[-1][0]])
                return Preview(_draft_in(_order(so_far, context)), completion=finished)
        elif _is_failed_move(line, context):
            return Preview(None, error_text(problem, context), True, finished)
    return Preview(completion=finished)


def _order(line: Line, context: ParseContext) -> cmd.Command:
    """An answer, a verb or a move. `yes` and `no` are verbs, for whichever question is open."""
    if not answers_the_move(line, context) and (command := read_verb(line.text, context)):
        return command
    parsed, current = read_move(line, context), context.draft
    previous = current.previous if current and current == parsed.draft else current
    draft = replace(parsed.draft, previous=previous)
    return cmd.Propose(draft) if parsed.guessed and draft.action is not None else cmd.Choose(draft)


def _draft_in(command: cmd.Command) -> Draft | None:
    return command.draft if isinstance(command, cmd.Choose | cmd.Propose) else None


def _is_failed_move(line: Line, context: ParseContext) -> bool:
    """A wrong answer to the move's question is one too."""
    is_answer = is_asking(context.draft) and not line.of_kind(TokenKind.UNKNOWN, TokenKind.NOT)
    return is_meant_as_a_move(line) or (is_answer and not is_remark(line))


def _is_in_other_words(line: Line) -> bool:
    """Those of questions, whose answers can still offer the move: `swap with whoever leads`."""
    unknown = [token.word for token in line.of_kind(TokenKind.UNKNOWN)]
    return bool(unknown) and all(map(knows, unknown))


def _means_nothing(line: Line, context: ParseContext) -> bool:
    """One word that nobody knows. With other people at the table, it may be meant for them."""
    table = context.table
    others = (who for seat, who in enumerate(table.seats) if seat != table.me)
    has_company = table.spectators or any(who.kind is SeatKind.PERSON for who in others)
    return len(line.words) == 1 and not has_company and not knows(line.words[0])


def _correction(line: Line, context: ParseContext) -> Correction | None:
    """The line with its slips of the fingers mended, if that makes it a verb or a move."""
    verbs, lexicon = verb_lexicon(line.language), context.lexicon
    unknown = {token.word for token in line.of_kind(TokenKind.UNKNOWN)}
    slips = [
        index
        for index, word in enumerate(line.words)
        if word in unknown and not verbs.has_word(word) and not knows(word)
    ]
    if line.asks or not 0 < len(slips) <= _MOST_SLIPS:
        return None
    # A sentence has one verb, so the `lazy` of `run the lazy dog` is no slip for `lay`.
    taken = VERB_KINDS if verb_in(line) else ()
    of_moves = {
        w: s for w, s in lexicon.spellings.items() if lexicon.meanings[w,].kind not in taken
    }
    text = line.text
    mended: list[str] = []
    for index in reversed(slips):
        spellings = of_moves if index else verbs.spellings | of_moves
        if meant := nearest(line.words[index], spellings):
            start, end = line.spans[index]
            text, mended = text[:start] + spellings[meant] + text[end:], [spellings[meant], *mended]
    better = context.tokenise(text)
    try:
        verb = read_verb(text, context)
    except BadArguments:
        return None
    is_verb = verb not in (None, cmd.Query(cmd.QueryKind.ASK, better.text))
    is_move = not better.of_kind(TokenKind.UNKNOWN) and (
        is_meant_as_a_move(better) or (is_asking(context.draft) and not is_remark(better))
    )
    return Correction(" ... ".join(mended), text) if mended and (is_verb or is_move) else None


def completion(line: str, context: ParseContext) -> str:
    """The whole line with its last word finished, or nothing."""
    head, space, tail = line.rpartition(" ")
    begun = fold(tail)
    if len(begun) < _SHORTEST:
        return ""
    fitting = list(_words_after(head, begun, context))
    if not fitting or begun in map(fold, fitting):
        return ""
    word = fitting[0]
    if word.casefold().startswith(tail.casefold()):
        return line + word[len(tail) :]
    return head + space + word


def _words_after(head: str, begun: str, context: ParseContext) -> Iterator[str]:
    """Those that begin like that, the likeliest first."""

    def fitting(words: Iterable[str]) -> list[str]:
        return [word for word in words if fold(word).startswith(begun)]

    def listed(lexicon: Lexicon[Token] | Lexicon[str]) -> list[str]:
        return [shown for word, shown in lexicon.spellings.items() if word.startswith(begun)]

    command = verb_line_in(head, context)
    if command and command.verb == "say":
        return
    if command:
        yield from fitting(VERBS[command.verb].suggests(context.catalog))
    moves = listed(context.lexicon)
    names = [word for word in moves if (context.lexicon.whole(word) or NOTHING).kind in _LIKELY]
    if context.draft:
        yield from names + fitting(context.catalog.entry("prompt.likely"))
    if not head.strip():
        yield from listed(verb_lexicon(context.catalog.language))
    if context.draft or command:
        yield from names + moves
    if head.strip():
        yield from names + fitting(["Barry"])
