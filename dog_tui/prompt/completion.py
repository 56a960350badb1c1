"""Finishes the word that is being typed."""

from collections.abc import Iterable, Iterator

from dog_tui.language.letters import fold
from dog_tui.language.words import Lexicon
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.tokens import NOTHING, Token, TokenKind
from dog_tui.prompt.verbs import VERBS, verb_lexicon, verb_line_in

_SHORTEST = 2  # One letter is a card, a dog or a verb already.
_LIKELY = (TokenKind.DOG, TokenKind.PLAYER, TokenKind.CARD, TokenKind.NUMBER)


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
