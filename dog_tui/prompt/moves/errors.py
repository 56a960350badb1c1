"""Words for a line that made no move."""

from dog_engine.board import colour_moved
from dog_engine.cards import JOKER, RANKS
from dog_engine.game import Phase
from dog_engine.illegal_move import Reason
from dog_net.protocol.codes import Permission, Stage
from dog_tui.language.dogs_and_landmarks import DOG_NAMES, dog_name
from dog_tui.language.names import Names
from dog_tui.language.words import spelling_of
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.listing import answers_in_short
from dog_tui.prompt.moves.spec import ForbiddenMove, ParseError, UnclearMove, UnknownWord
from dog_tui.prompt.verbs import verb_lexicon
from dog_tui.story.words.refusals import refusal, why_stuck_card

_LONGEST_QUOTE = 30


def error_text(problem: ParseError, context: ParseContext) -> str:
    match problem:
        case UnknownWord():
            return _unknown(problem.word, context)
        case UnclearMove(key="no_answer") if context.draft and context.draft.choices:
            return context.catalog(
                "prompt.answers", answers=answers_in_short(context, context.draft)
            )
        case UnclearMove(dog=dog) if dog:
            owner = context.seating.names[dog.seat]
            return context.catalog(f"prompt.unclear.{problem.key}", dog=dog_name(dog), owner=owner)
        case UnclearMove():
            return context.catalog(f"prompt.unclear.{problem.key}")
        case ForbiddenMove():
            return _refusal(problem, context)
    return not_now(context)


def not_now(context: ParseContext) -> str:
    """Why I cannot move at this moment."""
    if context.hindrance:
        return context.hindrance
    catalog, table, view = context.catalog, context.table, context.view
    if table.me is None:
        return catalog("prompt.wait.watching")
    if view is None or table.stage is Stage.LOBBY:
        return catalog(
            "prompt.wait.begin" if Permission.BEGIN in table.may else "prompt.wait.lobby"
        )
    if view.phase is Phase.OVER:
        return catalog("prompt.wait.over")
    if table.seats[table.me].stand_in:
        return catalog("prompt.wait.stand_in")
    others = [context.seating.names[seat] for seat in view.waiting_for if seat != table.me]
    if table.me in view.waiting_for or not others:
        return catalog("prompt.wait.link")
    return catalog(f"prompt.wait.{view.phase}", names=catalog.listing(others), count=len(others))


def _unknown(word: str, context: ParseContext) -> str:
    lexicons = context.lexicon, verb_lexicon(context.catalog.language)
    is_known = any(each.whole(word) or each.has_word(spelling_of(word)) for each in lexicons)
    key = "prompt.misplaced" if is_known else "prompt.unknown"
    return context.catalog(key, word=word[:_LONGEST_QUOTE])


def _refusal(refused: ForbiddenMove, context: ParseContext) -> str:
    catalog, seating, view = context.catalog, context.seating, context.view
    assert view
    if refused.reason is Reason.CARD_NOT_HELD:
        hand = Names(catalog, seating).cards(view.hand)
        if not refused.wanted or refused.wanted == RANKS:
            return catalog("prompt.not_held", hand=hand)
        cards = [catalog(f"basics.a_card.{card}") for card in (*refused.wanted, JOKER)]
        return catalog("prompt.needs", cards=catalog.listing(cards, "or"), hand=hand)
    if refused.reason is Reason.NOT_YOUR_MARBLE and view.seat is not None:
        colour = colour_moved(view.rules, view.board, view.seat)
        yours = catalog("prompt.yours", dogs=catalog.listing(list(DOG_NAMES[colour])))
        return f"{yours} {refusal(catalog, seating, refused.reason, view, refused.play)}"
    if refused.reason is Reason.GIVE_FIRST and view.hand:
        example = catalog("prompt.give_example", card=Names(catalog, seating).cards(view.hand[:1]))
        return f"{refusal(catalog, seating, refused.reason, view)} {example}"
    stuck = refused.stuck and why_stuck_card(catalog, seating, view, refused.stuck)
    return stuck or refusal(catalog, seating, refused.reason, view, refused.play)
