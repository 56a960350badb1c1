"""Finishes the word that is being typed."""

from collections.abc import Iterator

from dog_tui.language.letters import fold
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.tokens import TokenKind
from dog_tui.prompt.verbs import VERBS, verb_lexicon, verb_line_in

_SHORTEST = 2  # One letter is a card, a dog or a verb already.
_LIKELY = (TokenKind.DOG, TokenKind.PLAYER, TokenKind.CARD, TokenKind.NUMBER)


def completion(line: str, context: ParseContext) -> str:
    """The whole line with its last word finished, or nothing."""
    head, space, tail = line.rpartition(" ")
    begun = fold(tail)
    if len(begun) < _SHORTEST:
        return ""
    fitting = [word for word in _words_after(head, context) if fold(word).startswith(begun)]
    if not fitting or begun in map(fold, fitting):
        return ""
    word = fitting[0]
    if word.casefold().startswith(tail.casefold()):
        return line + word[len(tail) :]
    return head + space + word


def _words_after(head: str, context: ParseContext) -> Iterator[str]:
    """The likeliest first."""
    command = verb_line_in(head.strip(), context)
    if command and command.verb == "say":
        return
    if command:
        yield from VERBS[command.verb].suggests(context.catalog)
    lexicon = context.lexicon
    moves = sorted(
        lexicon.spellings.items(), key=lambda item: lexicon.meanings[item[0],].kind not in _LIKELY
    )
    verbs = [] if head.strip() else verb_lexicon(context.catalog.language).spellings.values()
    if context.draft:
        yield from (shown for word, shown in moves if lexicon.meanings[word,].kind in _LIKELY)
        yield from context.catalog.entry("prompt.likely")
    yield from verbs
    if context.draft or command:
        yield from (shown for _, shown in moves)
    if head.strip():
        yield from (shown for word, shown in moves if lexicon.meanings[word,].kind in _LIKELY)
        yield "Barry"
