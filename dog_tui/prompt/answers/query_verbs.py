"""Answers the verbs that only ask: `look`, `moves`, `why`, `rules` and their like."""

from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.language.words import words_of
from dog_tui.prompt.answers.cues import knows
from dog_tui.prompt.answers.mentions import mentions_in
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.errors import not_now
from dog_tui.prompt.moves.listing import legal_moves
from dog_tui.prompt.types import Query, QueryKind
from dog_tui.story.words import position
from dog_tui.story.words.refusals import why
from dog_tui.story.words.rulebook import in_a_minute, in_force, rules_on, topic_names
from dog_tui.story.words.seats import roster

_LONGEST_QUOTE = 30


def answer_verb(query: Query, context: ParseContext) -> list[TextLine]:
    kind, rest = query.kind, query.subject
    catalog, seating, view = context.catalog, context.seating, context.view
    if kind is QueryKind.RULES:
        return _rules(rest, context)
    if kind is QueryKind.WHO or (view is None and kind is QueryKind.LOOK):
        return _lines(*roster(catalog, context.table), in_force(catalog, context.table.rules))
    if view is None:
        return [TextLine(not_now(context), Tone.PROBLEM)]
    if kind is QueryKind.SCORE:
        facts = (position.score(catalog, seating, view), position.lead(catalog, seating, view))
        return _lines(" ".join(facts))
    if kind is QueryKind.INVENTORY:
        return position.inventory(catalog, seating, view)
    if kind is QueryKind.MOVES:
        return _moves(rest, context, view)
    if kind is QueryKind.WHY:
        return why(catalog, seating, view)
    return position.look(catalog, seating, view)


def _rules(topic: str, context: ParseContext) -> list[TextLine]:
    catalog, rules = context.catalog, context.table.rules
    topics = catalog("prompt.topics", topics=", ".join(topic_names(catalog)))
    if topic and (page := rules_on(catalog, rules, topic)):
        return page
    # `rules again please` names no page that could be missing.
    if all(word.isalpha() and knows(word) for word in words_of(topic)):
        return _lines(*in_a_minute(catalog, rules), topics)
    no_page = catalog("prompt.no_topic", topic=topic[:_LONGEST_QUOTE])
    return [TextLine(f"{no_page} {topics}", Tone.PROBLEM)]


def _moves(rest: str, context: ParseContext, view: SeatView) -> list[TextLine]:
    if view.seat is None or view.phase is Phase.OVER or not view.hand:
        return _lines(position.outlook(context.catalog, context.seating, view))
    if view.phase is Phase.GIVE and not view.may_act:
        view = view._replace(phase=Phase.PLAY)
    cards = mentions_in(f"card {rest}", context).cards
    rows = legal_moves(context, Draft(view), next((c for c in cards if c in view.hand), None))
    return _lines(*([] if context.draft else [context.catalog("prompt.moves.not_yet")]), *rows)


def _lines(*texts: str) -> list[TextLine]:
    return [TextLine(text) for text in texts]
