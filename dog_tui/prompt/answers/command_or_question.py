"""Decides whether a line is a command, or a question or remark to be answered.

The command parser knows only how a line opens, and takes `what did I give` for a request for the
rules. So what it makes of a whole sentence is looked at again, and so is what it refuses.
"""

from functools import partial

from dog_engine.cards import Card
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers.cues import is_form_of_known
from dog_tui.prompt.answers.mentions import Mentions, mentions_in
from dog_tui.prompt.answers.topics import guessed_topics, topic_of
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.interpret import interpret
from dog_tui.prompt.moves.errors import corrected
from dog_tui.prompt.moves.reading import PARSE_ERRORS, ParseError
from dog_tui.prompt.moves.spec import UnknownWord
from dog_tui.prompt.preview import Preview, preview
from dog_tui.prompt.verb_arguments import BadArguments
from dog_tui.prompt.vocabulary import words_of

_NEVER_A_MOVE = frozenset({"world.take", "auto", "pet", "danger", "hand", "distance"})
_OF_A_MOVE = frozenset({"try", "hunt", "start", "card_rule", "stuck", "chat.wish"})


def understand(line: str, context: ParseContext) -> cmd.Command:
    """Raises like `interpret`, for a line that is better answered by saying what is wrong."""
    question = cmd.Query(cmd.QueryKind.ASK, line.strip())
    try:
        command = interpret(line, context)
    except PARSE_ERRORS as error:
        if _gets_an_answer(line, context, error):
            return question
        raise
    return question if _is_sentence(line, command, context) else command


def preview_line(line: str, context: ParseContext) -> Preview:
    """A question is no mistake, and neither is the beginning of one."""
    return preview(line, context, partial(_gets_an_answer, line, context))


def _gets_an_answer(line: str, context: ParseContext, error: ParseError) -> bool:
    if isinstance(error, UnknownWord):
        return _is_talk(line, error.word, context)
    return _is_no_move(mentions_in(line, context))


def _is_sentence(line: str, command: cmd.Command, context: ParseContext) -> bool:
    is_move = isinstance(command, cmd.Choose | cmd.Propose)
    return is_move and not line.isalnum() and _names_no_move(mentions_in(line, context))


def _names_no_move(mentions: Mentions) -> bool:
    """`take all`, `pick a card for me` and `go Asta go` are made of the words of moves alone."""
    if mentions.any("CARD", "STEPS", "SHORTHAND"):
        return False
    words = words_of(mentions.line)
    is_cheer = mentions.any("DOG") and len(words) > 2 and words[0] == words[-1]
    asks_for_help = mentions.any("hint", "options") and not mentions.any("DOG")
    return is_cheer or asks_for_help or topic_of(mentions.cues) in _NEVER_A_MOVE


def _is_no_move(mentions: Mentions) -> bool:
    """Of a line with only the words of moves, such as `jump` or `my dog`."""
    if mentions.any("CARD", "STEPS", "SHORTHAND", "LETTER", "DOGS", "fold", "swap", "give"):
        return False
    if mentions.line.strip().upper() in tuple(Card):
        return False
    topic = topic_of(mentions.cues) or next(iter(guessed_topics(mentions.cues)), None)
    return topic is not None and topic not in _OF_A_MOVE


def _is_talk(line: str, unknown: str, context: ParseContext) -> bool:
    """Not so for a command with one slip in it, or for one word that means nothing here."""
    mentions = mentions_in(line, context)
    could_be_slip = not is_form_of_known(unknown) and not mentions.any("ASKS")
    if could_be_slip and _is_mended_by_spelling(line, unknown, context):
        return False
    is_understood = topic_of(mentions.cues) or guessed_topics(mentions.cues)
    return bool(is_understood) or mentions.any("PEOPLE", "ASKS") or len(words_of(line)) > 1


def _is_mended_by_spelling(line: str, unknown: str, context: ParseContext) -> bool:
    """Only into a move or an order. A misspelt question is simply answered."""
    correction = corrected(line.strip(), unknown, context)
    if correction is None or topic_of(mentions_in(line, context).cues) not in (None, *_OF_A_MOVE):
        return False
    try:
        command = interpret(correction[1], context)
        is_sentence = isinstance(command, cmd.OpenPage) and len(words_of(line)) > 1
        return not (is_sentence or isinstance(command, cmd.Query))
    except (UnknownWord, BadArguments):
        return False
    except PARSE_ERRORS:
        return mentions_in(correction[1], context).any("CARD", "DOG")
