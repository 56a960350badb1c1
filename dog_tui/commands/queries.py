"""Answers the verbs that only ask: `look`, `examine`, `moves`, `why`, `rules` and their like."""

from collections.abc import Iterator
from contextlib import suppress

from dog_engine.board import colour_moved
from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_tui.commands.context import ParseContext
from dog_tui.commands.error_text import error_text, not_now
from dog_tui.commands.legal_moves import legal_moves
from dog_tui.commands.move_spec import DogRef, UnknownWord
from dog_tui.commands.parse import PARSE_ERRORS, parse_line
from dog_tui.commands.resolve_move import ParsedMove
from dog_tui.commands.shorthand import parse_shorthand
from dog_tui.commands.tokens import Token, TokenKind, tokens_of
from dog_tui.commands.types import Query
from dog_tui.commands.vocabulary import Verb, keywords, words_of
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.move_draft.draft import Draft
from dog_tui.text import position as describe
from dog_tui.text.move_prompts import MovePrompts
from dog_tui.text.refusals import why, why_stuck_card
from dog_tui.text.roster import roster
from dog_tui.text.rulebook import card_purpose, in_a_minute, in_force, rules_on, topic_names

QUERY_VERBS = frozenset(
    {
        *(Verb.LOOK, Verb.SCORE, Verb.INVENTORY, Verb.EXAMINE),
        *(Verb.MOVES, Verb.WHY, Verb.RULES, Verb.WHO, Verb.JEST),
    }
)


def answer_query(query: Query, context: ParseContext) -> list[TextLine]:
    verb, rest = query.verb, query.subject
    catalog, seating, view = context.catalog, context.seating, context.view
    if verb is Verb.JEST:
        return _lines(catalog(f"prompt.jest.{rest}"))
    if verb is Verb.HELP:
        return rules_on(catalog, context.table.rules, rest) or []
    if verb is Verb.RULES:
        return _rules(rest, context)
    if verb is Verb.WHO or (view is None and verb is Verb.LOOK):
        return _lines(*roster(catalog, context.table), in_force(catalog, context.table.rules))
    if view is None:
        return _problem(not_now(context))
    if verb is Verb.SCORE:
        return _lines(
            f"{describe.score(catalog, seating, view)} {describe.lead(catalog, seating, view)}"
        )
    if verb is Verb.INVENTORY:
        return list(describe.inventory(catalog, seating, view))
    if verb is Verb.MOVES:
        return _moves(rest, context, view)
    if verb is Verb.WHY:
        return _why(rest, context, view)
    if verb is Verb.LOOK and not rest:
        return list(describe.look(catalog, seating, view))
    return _examine(rest, context, view)


def _rules(topic: str, context: ParseContext) -> list[TextLine]:
    catalog, rules = context.catalog, context.table.rules
    topics = catalog("prompt.topics", topics=", ".join(topic_names(catalog)))
    if not topic:
        return _lines(*in_a_minute(catalog, rules), topics)
    card = _card_in(topic, context)
    if card and card.isdigit() and len(words_of(topic)) > 1:  # `what does the 7 do` is no rule 7.
        return _lines(f"{card}: {card_purpose(catalog, rules, card)}")
    if page := rules_on(catalog, rules, topic):
        return list(page)
    return _problem(f"{catalog('prompt.no_topic', topic=topic[:30])} {topics}")


def _moves(rest: str, context: ParseContext, view: SeatView) -> list[TextLine]:
    if view.seat is None or view.phase is Phase.OVER or not view.hand:
        return _lines(describe.outlook(context.catalog, context.seating, view))
    if view.phase is Phase.GIVE and not view.may_act:
        view = view._replace(phase=Phase.PLAY)
    card = _card_in(rest, context)
    rows = legal_moves(context, Draft(view), card if card in view.hand else None)
    return _lines(*([] if context.draft else [context.catalog("prompt.moves.not_yet")]), *rows)


def _why(rest: str, context: ParseContext, view: SeatView) -> list[TextLine]:
    """Of the hand, of one card, or of a move, which is read but not played."""
    catalog, seating = context.catalog, context.seating
    card = _card_in(rest, context)
    if card and (stuck := why_stuck_card(catalog, seating, view, card)):
        return _lines(stuck)
    known = " ".join(word for word in words_of(rest) if _is_known(word, context))
    if known and context.draft:
        try:
            parsed = parse_line(known, context._replace(draft=Draft(view), question_open=False))
        except PARSE_ERRORS as problem:
            return _lines(error_text(problem, context))
        if isinstance(parsed, ParsedMove) and parsed.draft.action is not None:
            key = "prompt.guess" if parsed.guessed else "prompt.allowed"
            return _lines(catalog(key, move=MovePrompts(catalog, seating).outcome(parsed.draft)))
        if (
            isinstance(parsed, ParsedMove)
            and parsed.draft != Draft(view)
            and card in (None, *view.hand)
        ):
            return _lines(catalog("prompt.allowed", move="").rstrip())
    if card:
        return list(describe.examine_card(catalog, seating, view, card))
    return list(why(catalog, seating, view))


def _is_known(word: str, context: ParseContext) -> bool:
    try:
        return word != "?" and bool(
            parse_shorthand(word, context.seating, context.naming)
            or tokens_of(word, context.lexicon)
        )
    except UnknownWord:
        return False


def _examine(rest: str, context: ParseContext, view: SeatView) -> list[TextLine]:
    catalog, seating = context.catalog, context.seating
    seat, number = _dog_ref_in(rest, context, view)
    if number is not None and (seat is not None or view.seat is not None):
        colour = colour_moved(view.rules, view.board, view.seat or 0) if seat is None else seat
        return list(describe.examine_dog(catalog, seating, view, Dog(colour, number)))
    if seat is not None:
        return list(describe.examine_player(catalog, seating, view, seat))
    if card := _card_in(rest, context):
        return list(describe.examine_card(catalog, seating, view, card))
    for word in words_of(rest):
        verb = keywords(catalog.language, "verb").whole(word)
        if verb in QUERY_VERBS and verb != Verb.EXAMINE:
            return answer_query(Query(Verb(verb)), context)
    if page := rest and rules_on(catalog, view.rules, rest):
        return list(page)
    return _problem(catalog("prompt.examine_what"))


def _tokens(text: str, context: ParseContext) -> Iterator[Token]:
    """Nothing is played here, so unknown words do no harm."""
    for word in words_of(text):
        with suppress(UnknownWord):
            yield from tokens_of(word, context.lexicon)


def _dog_ref_in(text: str, context: ParseContext, view: SeatView) -> DogRef:
    seat = next((s for s, name in enumerate(context.seating.names) if name == text), None)
    number = None
    if keywords(context.catalog.language, "self").whole(text):
        return DogRef(view.seat)
    for token in _tokens(text, context) if seat is None else ():
        if token.kind is TokenKind.PARTNER and view.seat is not None:
            seat = view.rules.gift_to(view.seat)
        seat = token.ref.seat if seat is None else seat
        number = number if token.ref.number is None else token.ref.number
    # In `examine a king`, that is no dog.
    return DogRef(seat, None if seat is None and _card_in(text, context) else number)


def _card_in(text: str, context: ParseContext) -> Card | None:
    for token in _tokens(text, context):
        if token.card or (str(token.number) in tuple(Card) and token.kind is TokenKind.NUMBER):
            return token.card or Card(str(token.number))
    return None


def _lines(*texts: str) -> list[TextLine]:
    return [TextLine(text) for text in texts]


def _problem(text: str) -> list[TextLine]:
    return [TextLine(text, Tone.PROBLEM)]
