"""Lists moves and answers in words, each with what to type for it."""

from collections.abc import Iterator

from dog_engine.cards import JACK, SEVEN, Card
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.language.names import Names
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.move_to_text import answer_text, move_text
from dog_tui.prompt.moves.reading import takes_numbers
from dog_tui.story.words.move_prompts import MovePrompts
from dog_tui.story.words.position import outlook
from dog_tui.story.words.refusals import stuck_label, why

_FEW = 6  # More swaps or 7s than this are summed up.


def legal_moves(context: ParseContext, draft: Draft, only: Card | None = None) -> list[str]:
    catalog, view = context.catalog, draft.view
    fresh = Draft(view)
    if fresh.ask is DraftStep.GIFT:
        gifts = [catalog(f"basics.card.{card}") for card in dict.fromkeys(view.hand)]
        return [catalog("prompt.moves.gift", cards=catalog.listing(gifts, "or"))]
    if fresh.ask is DraftStep.FOLD:
        stuck = [line.text for line in why(catalog, context.seating, view)]
        return [*stuck, *(_row(context, choice.draft) for choice in fresh.choices)]
    cards = [only] if only else list(dict.fromkeys(view.hand))
    playable = [card for card in cards if Draft(view, card).is_open]
    rows = [row for card in playable for row in _of_card(context, fresh, card, whole=bool(only))]
    if rest := _by_cause(context, view, [card for card in cards if card not in playable]):
        rows.append(catalog("prompt.moves.stuck", cards=rest))
    return rows


def answers_in_short(context: ParseContext, draft: Draft) -> str:
    """The first few, on one line."""
    catalog, questions = context.catalog, MovePrompts(context.catalog, context.seating)
    rows = [
        catalog(
            "prompt.moves.row",
            key=answer_text(context, draft, each),
            text=questions.answer(draft, each),
        )
        for each in draft.choices[:_FEW]
    ]
    return "; ".join(rows) + ("; ..." if len(draft.choices) > _FEW else ".")


def question_with_answers(context: ParseContext, draft: Draft) -> list[str]:
    """For a front end that has no list to choose from."""
    catalog, questions = context.catalog, MovePrompts(context.catalog, context.seating)
    question = questions.question(draft)
    match draft.ask:
        case DraftStep.CARD:
            return [catalog("prompt.ask.card", hand=_hand(context, draft))]
        case DraftStep.GIFT:
            return [catalog("prompt.ask.gift", question=question, hand=_hand(context, draft))]
        case DraftStep.FOLD:
            stuck = [line.text for line in why(catalog, context.seating, draft.view)]
            idle = [catalog("prompt.ask.idle")] * (len(draft.choices) > 1)
            return [
                outlook(catalog, context.seating, draft.view),
                *stuck,
                catalog("prompt.ask.fold"),
                *idle,
            ]
    numbered = takes_numbers(draft)
    rows = [
        catalog(
            "prompt.ask.row",
            key=number if numbered else answer_text(context, draft, choice),
            text=questions.answer(draft, choice),
        )
        for number, choice in enumerate(draft.choices, 1)
        if not isinstance(choice.answer, Card)
    ]
    ranks = [choice.answer for choice in draft.choices if isinstance(choice.answer, Card)]
    if ranks:
        rows.append(catalog("prompt.ask.ranks", cards=" ".join(ranks)))
    return [question, *rows]


def _hand(context: ParseContext, draft: Draft) -> str:
    """The cards that can be played, then the stuck ones by cause."""
    catalog, view = context.catalog, draft.view
    playable = [card for card in view.hand if Draft(view, card).is_open]
    free = Names(catalog, context.seating).cards(playable)
    stuck = _by_cause(context, view, [card for card in view.hand if card not in playable])
    return catalog("prompt.ask.some_stuck", free=free, stuck=stuck) if stuck else free


def _by_cause(context: ParseContext, view: SeatView, stuck: list[Card]) -> str:
    alike: dict[str | None, list[Card]] = {}
    for card in stuck:
        alike.setdefault(stuck_label(context.catalog, view, card), []).append(card)
    names = Names(context.catalog, context.seating)
    return "; ".join(f"{names.cards(cards)} ({label})" for label, cards in alike.items())


def _of_card(context: ParseContext, fresh: Draft, card: Card, whole: bool) -> Iterator[str]:
    catalog, draft = context.catalog, fresh.with_card(card)
    if draft.ask is DraftStep.JOKER:
        answers = [choice.answer for choice in draft.choices]
        yield from (_row(context, answer) for answer in answers if isinstance(answer, Draft))
        ranks = " ".join(answer for answer in answers if isinstance(answer, Card))
        yield catalog("prompt.moves.joker", cards=ranks)
    else:
        listed = card is not SEVEN and (whole or card is not JACK)
        endings = _endings(draft, limit=None if listed else _FEW + 1)
        if listed or len(endings) <= _FEW:
            yield from (_row(context, ending) for ending in endings)
        else:
            shared = next((ending for ending in endings if len(ending.parts) > 1), endings[0])
            yield catalog(f"prompt.moves.many.{card}", example=_row(context, shared))


def _endings(draft: Draft, limit: int | None) -> list[Draft]:
    """Finished drafts with different results, in the order that they are offered."""
    found: dict[int, Draft] = {}
    waiting = [draft]
    while waiting and len(found) != limit:
        draft = waiting.pop()
        if draft.action is not None:
            found.setdefault(draft.board, draft)
        waiting += reversed([choice.draft for choice in draft.choices])
    return list(found.values())


def _row(context: ParseContext, draft: Draft) -> str:
    text = MovePrompts(context.catalog, context.seating).outcome(draft)
    return context.catalog("prompt.moves.row", key=move_text(context, draft), text=text)
