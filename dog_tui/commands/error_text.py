"""Words for a line that made no move, and the correction that might."""

from dog_engine.cards import JOKER, RANKS
from dog_engine.game import Phase
from dog_engine.illegal_move import Reason
from dog_net.protocol.codes import Permission, Stage
from dog_tui.commands.context import ParseContext
from dog_tui.commands.judging import IllegalOrder
from dog_tui.commands.legal_moves import answers_in_short
from dog_tui.commands.move_spec import Muddle, UnknownWord
from dog_tui.commands.parse import ParseError
from dog_tui.commands.vocabulary import WORD, keywords, nearest, plain_spelling
from dog_tui.i18n.names import Names
from dog_tui.text.refusals import refusal, why_stuck_card

_LONGEST_QUOTE = 30


def problem_text(problem: ParseError, scene: ParseContext) -> str:
    match problem:
        case UnknownWord():
            key = "prompt.misplaced" if _in_a_verb(problem.word, scene) else "prompt.unknown"
            return scene.words(key, word=problem.word[:_LONGEST_QUOTE])
        case Muddle(key="no_answer") if scene.draft and scene.draft.choices:
            return scene.words("prompt.answers", answers=answers_in_short(scene, scene.draft))
        case Muddle():
            return scene.words(f"prompt.muddle.{problem.key}")
        case IllegalOrder():
            return _refusal(problem, scene)
    return not_now(scene)


def not_now(scene: ParseContext) -> str:
    """Why I cannot move at this moment."""
    words, table, view = scene.words, scene.table, scene.view
    if table.me is None:
        return words("prompt.wait.watching")
    if view is None or table.stage is Stage.LOBBY:
        return words("prompt.wait.begin" if Permission.BEGIN in table.may else "prompt.wait.lobby")
    if view.phase is Phase.OVER:
        return words("prompt.wait.over")
    if table.seats[table.me].stand_in:
        return words("prompt.wait.stand_in")
    others = [scene.seating.names[seat] for seat in view.waiting_for if seat != table.me]
    if table.me in view.waiting_for or not others:
        return words("prompt.wait.link")
    return words(f"prompt.wait.{view.phase}", names=words.listing(others), count=len(others))


def corrected(line: str, word: str, scene: ParseContext) -> tuple[str, str] | None:
    """The known word that an unknown one probably stands for, and the line with it."""
    spellings = scene.lexicon.spellings
    found = [span for span in WORD.finditer(line) if plain_spelling(span[1]) == word]
    if not found or _in_a_verb(word, scene):
        return None
    if found[0].start() == 0:
        spellings = keywords(scene.words.language, "verb").spellings | spellings
    better = nearest(word, spellings)
    if better is None or plain_spelling(better) == word:
        return None
    start, end = found[0].span(1)
    return better, line[:start] + better + line[end:]


def _in_a_verb(word: str, scene: ParseContext) -> bool:
    return any(keywords(scene.words.language, name).has_word(word) for name in ("verb", "banter"))


def _refusal(refused: IllegalOrder, scene: ParseContext) -> str:
    words, seating, view = scene.words, scene.seating, scene.view
    assert view
    if refused.reason is Reason.CARD_NOT_HELD:
        hand = Names(words, seating).cards(view.hand)
        if not refused.wanted or refused.wanted == RANKS:
            return words("prompt.not_held", hand=hand)
        cards = [words(f"basics.a_card.{card}") for card in (*refused.wanted, JOKER)]
        return words("prompt.needs", cards=words.listing(cards, "or"), hand=hand)
    stuck = refused.stuck and why_stuck_card(words, seating, view, refused.stuck)
    return stuck or refusal(words, seating, refused.reason, view, refused.play)
