"""Lists moves and answers in words, each with what to type for it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from dog_engine.board import HOME
from dog_engine.cards import JACK, SEVEN, Card
from dog_engine.dogs import Dog, Trip
from dog_engine.view import SeatView
from dog_tui.draft.draft import Choice, Draft, DraftStep
from dog_tui.language.dogs_and_landmarks import dog_name, initial
from dog_tui.language.names import Names
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.reading import read_move, takes_numbers
from dog_tui.prompt.moves.resolve import passes_barn
from dog_tui.prompt.moves.spec import ParseError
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
    ranks = [_rank(context, choice) for choice in draft.choices if isinstance(choice.answer, Card)]
    if ranks:
        rows.append(catalog("prompt.ask.ranks", cards=" ".join(ranks)))
    return [question, *rows]


def _rank(context: ParseContext, choice: Choice) -> str:
    """For a Joker, with what is notable among its moves."""
    key = f"prompt.ask.rank.{choice.draft.leading_move.effect.name.lower()}"
    has_mark = context.catalog.has(key)
    return context.catalog(key, card=choice.answer) if has_mark else str(choice.answer)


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


# What to type.


def move_text(context: ParseContext, move: Draft) -> str:
    """For a whole move, typed with nothing chosen yet."""
    return _first_understood(_move_texts(context, move), context, Draft(move.view), move)


def answer_text(context: ParseContext, draft: Draft, choice: Choice) -> str:
    """For an answer to the draft's question."""
    answer = choice.answer
    if isinstance(answer, Card):
        return answer.lower()
    if isinstance(answer, Dog):
        return dog_name(answer).lower()
    if draft.played_as is SEVEN:
        return _legs(answer, answer.trips[len(draft.trips) :])
    return _first_understood(_move_texts(context, answer), context, draft, choice.draft)


def _first_understood(
    texts: Iterable[str], context: ParseContext, asked: Draft, wanted: Draft
) -> str:
    """Shorthand may happen to be a word, such as `jam`. So each text is tried on the reader."""
    context, text = context._replace(draft=asked, numbered=False), ""
    for text in texts:
        with suppress(ParseError):
            parsed = read_move(context.tokenise(text), context)
            if not parsed.guessed and _same(parsed.draft, wanted):
                break
    return text


def _same(one: Draft, other: Draft) -> bool:
    if one.action is None or other.action is None:
        return one == other
    return (one.card, one.board) == (other.card, other.board)


def _move_texts(context: ParseContext, move: Draft) -> Iterator[str]:
    """Shorthand, then names."""
    catalog = context.catalog
    if move.card is None:
        yield catalog("prompt.fold")
        return
    cards = [card for card in (move.card, move.rank) if card]
    letters = "".join(cards).lower()
    names = [catalog(f"basics.card.{card}").lower() for card in cards]
    if not move.parts:
        yield letters
    elif move.trips[0].origin == HOME:
        yield f"{move.card.lower()}s"
        yield catalog("prompt.start", card=names[0])
    else:
        yield letters + "".join(initial(trip.dog) + _steps(move, trip) for trip in move.trips)
        yield f"{' '.join(names)}: {_legs(move, move.trips)}"


def _legs(move: Draft, trips: Iterable[Trip]) -> str:
    return ", ".join(
        dog_name(trip.dog).lower()
        + ("" if move.played_as is JACK else f" {trip.steps}{_past_barn(move, trip)}")
        for trip in trips
    )


def _steps(move: Draft, trip: Trip) -> str:
    """In shorthand, only what the card leaves open."""
    if move.played_as is JACK:
        return ""
    if trip.steps < 0:
        return "-"
    steps = str(trip.steps) if move.played_as in (Card.ACE, SEVEN) else ""
    return steps + _past_barn(move, trip)


def _past_barn(move: Draft, trip: Trip) -> str:
    return "+" if passes_barn(move, trip) else ""
