"""Decides whether a line is a command, or a question or remark to be answered.

The command parser knows only how a line opens, and takes `what did I give` for a request for the
rules. So what it makes of a whole sentence is looked at again, and so is what it refuses.
"""

from functools import partial

from dog_engine.cards import Card
from dog_net.protocol.codes import Stage
from dog_net.protocol.requests import RemoveBot
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers.cue_words import is_form_of_known
from dog_tui.prompt.answers.mentions import Mentions, mentions_in
from dog_tui.prompt.answers.topics import guessed_topics, topic_of
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.error_text import corrected
from dog_tui.prompt.interpret import interpret
from dog_tui.prompt.move_spec import UnknownWord
from dog_tui.prompt.parse import PARSE_ERRORS, BadArguments, ParseError, VerbLine, verb_line_in
from dog_tui.prompt.preview import Preview, preview
from dog_tui.prompt.vocabulary import Verb, keywords, switch_in, words_of

# Everyday words that are verbs too, and open a sentence as often as a command.
_OPEN_SENTENCES = frozenset(
    {
        *(Verb.LOOK, Verb.SCORE, Verb.INVENTORY, Verb.EXAMINE, Verb.MOVES, Verb.WHY, Verb.RULES),
        *(Verb.WHO, Verb.HELP, Verb.RECAP, Verb.HINT, Verb.SETTINGS, Verb.LOG),
    }
)
_HARMLESS = (cmd.Query, cmd.OpenPage, cmd.Hint, cmd.Recap, cmd.Answer, cmd.Back, cmd.ShowClock)
_WITHOUT_ARGUMENTS = frozenset({Verb.RETURN, Verb.LAST_TIME, Verb.BOTH_HANDS})
_TAKING_A_NAME = frozenset({Verb.RENAME, Verb.COMPANION})
_OF_A_SENTENCE = (
    *("what", "who", "why", "how", "where", "can", "should", "is", "did", "have", "not", "if"),
    *("i", "you", "bad", "keys", "turn", "catch"),
    *("DOG", "dog", "card", "FACE", "barry", "PLACE", "farm", "barn", "kennel"),
)
_NEVER_A_MOVE = frozenset({"world.take", "auto", "pet", "danger", "hand", "distance"})
_OF_A_MOVE = frozenset({"try", "hunt", "start", "card_rule", "stuck", "chat.wish"})


def understand(line: str, context: ParseContext) -> cmd.Command:
    """Raises like `interpret`, for a line that is better answered by saying what is wrong."""
    question = cmd.Query(Verb.ASK, line.strip())
    try:
        command = interpret(line, context)
    except BadArguments:
        if _is_no_order(mentions_in(line, context)):
            return question
        raise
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
    verb_line = verb_line_in(line.strip(), context)
    if verb_line and not isinstance(command, _HARMLESS) and _is_loose(verb_line, line, context):
        return True
    if isinstance(command, cmd.Choose | cmd.Propose) and not line.isalnum():
        return _names_no_move(mentions_in(line, context))
    if isinstance(command, cmd.Send) and isinstance(command.requests[0], RemoveBot):
        return context.view is not None and "hurt" in mentions_in(line, context).cues
    if isinstance(command, cmd.Query) and command.verb in (Verb.ASK, Verb.WHY, Verb.EXAMINE):
        return command != cmd.Query(Verb.WHY) or len(words_of(line)) > 1
    if verb_line is None or verb_line.verb not in _OPEN_SENTENCES or len(words_of(line)) < 2:
        return False
    if isinstance(command, cmd.ChangeSetting | cmd.Query) and _is_spelled_out(line, context):
        return False
    if isinstance(command, cmd.Query) and command.verb is Verb.HELP:
        return "ASKS" in mentions_in(verb_line.rest, context).cues
    mentions = mentions_in(line, context)
    if isinstance(command, cmd.ChangeSetting) or topic_of(mentions.cues):
        return not isinstance(command, cmd.ChangeSetting)
    return bool(verb_line.rest) and isinstance(command, cmd.Query)


def _is_loose(verb_line: VerbLine, line: str, context: ParseContext) -> bool:
    """Whether the words after a verb that changes something make a sentence, not its arguments."""
    verb, rest = verb_line
    language, words = context.catalog.language, words_of(rest)
    if verb is Verb.REMATCH and context.table.stage is not Stage.OVER:
        return True
    if verb is Verb.SAY:
        opening = line.strip().removesuffix(rest)
        return words[:1] == (",",) or mentions_in(opening, context).any("call")
    if all(map(keywords(language, "padding").whole, words)):
        return bool(words) and verb in (Verb.THEME, Verb.REMATCH, Verb.RENAME)
    if verb in _WITHOUT_ARGUMENTS:
        return True
    if verb is Verb.AUTOPLAY:
        return switch_in(rest, language) is None or len(words) > 2
    if verb in (Verb.KEYBOARD, Verb.DISMISS):
        return len(words) > 2 or mentions_in(rest, context).any("keys", "CARD", "DOG", "not")
    if verb is Verb.SETTINGS or (verb in _TAKING_A_NAME and len(words) == 1 and "?" not in line):
        return False
    if verb is Verb.HOUSE:  # House rules are named after cards.
        return "?" in line
    return "?" in line or mentions_in(rest, context).any(*_OF_A_SENTENCE)


def _is_spelled_out(line: str, context: ParseContext) -> bool:
    """`rules seven` and `moves jack` are the manual's own forms."""
    first, *rest = words_of(line)
    return len(rest) <= 2 and bool(keywords(context.catalog.language, "look_up").whole(first))


def _names_no_move(mentions: Mentions) -> bool:
    """`take all`, `pick a card for me` and `go Asta go` are made of the words of moves alone."""
    if mentions.any("CARD", "STEPS", "SHORTHAND"):
        return False
    words = words_of(mentions.line)
    is_cheer = mentions.any("DOG") and len(words) > 2 and words[0] == words[-1]
    asks_for_help = mentions.any("hint", "options") and not mentions.any("DOG")
    return is_cheer or asks_for_help or topic_of(mentions.cues) in _NEVER_A_MOVE


def _is_no_order(mentions: Mentions) -> bool:
    """`sit, Asta` and `wait` are not about seats, but a bare `sit` in the lobby is."""
    topic = topic_of(mentions.cues)
    if mentions.any("ALONE") and mentions.any("LOBBY"):
        return topic in ("wait", "bark")
    return topic is not None and (not mentions.any("STEPS") or mentions.any("ASKS"))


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
