"""Answers about moves: whether one is allowed, what it would do, and whether it is good."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest

from dog_engine.board import HOME
from dog_engine.bots import Advice
from dog_engine.bots.hound import CLOSE
from dog_engine.cards import JOKER, STARTERS, in_order
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_cards, about_dogs, about_table
from dog_tui.prompt.answers.move_search import (
    ScoredMove,
    moves_meant,
    ranked_moves,
    ranks_and_steps,
    unranked,
)
from dog_tui.prompt.answers.question import AdviceRequest, Answer, FollowUp, QuestionContext, Reply
from dog_tui.prompt.moves.errors import error_text, not_now
from dog_tui.prompt.moves.resolve import new_move
from dog_tui.prompt.moves.sentence import move_mentioned
from dog_tui.prompt.moves.spec import ForbiddenMove, Leg, MoveKind, MoveSpec, ParseError
from dog_tui.prompt.verbs import verb_line_in
from dog_tui.story.places import threats
from dog_tui.story.words.hint_reasons import hint_reason
from dog_tui.story.words.move_prompts import MovePrompts
from dog_tui.story.words.position import outlook
from dog_tui.story.words.refusals import why, why_stuck_card

_OF_PLAYING = ("play", "move", "catch", "start", "barn", "back", "do", "DOG", "SHORTHAND")
_MOST_SHOWN = 3


def try_move(ask: QuestionContext) -> Answer:
    mentions = ask.mentions
    view = _as_if_my_turn(ask, giving=mentions.any("give") or not mentions.any(*_OF_PLAYING))
    if view is None:
        return _outlook(ask)
    ranked = ranked_moves(view)
    meant = (
        _in_shorthand(ask, view, ranked)
        if mentions.any("SHORTHAND")
        else moves_meant(ranked, mentions)
    )
    if not meant and mentions.any("or") and mentions.any("should"):
        return Reply(
            [TextLine(_why_not(ask, view))], then=cmd.Query(cmd.QueryKind.ASK, topic="hint")
        )
    if not meant:
        return _why_not(ask, view)
    if mentions.any("not") and not mentions.any("ASKS", "can", "should", "if"):
        return ask.catalog("prompt.cancelled")
    is_do_i = {"do", "i"} <= mentions.cues and not mentions.any("can", "what", "if", "have")
    if is_do_i or mentions.any("should", "or", "good", "keep", "bad"):
        return Reply(advice=AdviceRequest(view, partial(_verdict, ask, meant, ranked)))
    is_wish = not mentions.any("ASKS", "can", "if", "not", "danger")
    if is_wish and ask.context.draft and view == ask.view:
        return cmd.Propose(replace(meant[0].draft, previous=Draft(view)))
    meant = unranked(meant)
    opening = [ask.text("yes")] if mentions.any("can") and not mentions.any("what", "why") else []
    if not_held := _only_by_joker(ask, view, meant):
        opening = [not_held]
    text = " ".join([*opening, *_caveat(ask, view), _effects(ask, meant)])
    return Reply([TextLine(text)], help=cmd.Help.ADVICE if mentions.any("danger") else None)


def card_rule(ask: QuestionContext) -> Answer:
    """With what it would do just now, if I hold it and have spoken of myself."""
    if not ask.mentions.cards:
        return about_cards.cards_help(ask)
    rule, mentions = about_cards.card_rule(ask), ask.mentions
    is_personal = mentions.any("me", "that", "now") and not mentions.any("mean", "how")
    view = _as_if_my_turn(ask, giving=False) if ask.context.view and is_personal else None
    possible = unranked(ranked_moves(view)) if view else []
    moves = [move for move in possible if [move.draft.card] == mentions.cards]
    return (
        f"{rule} {ask.text('move.just_now', move=_outcome(ask, moves[0].draft))}" if moves else rule
    )


def hunt(ask: QuestionContext) -> Answer:
    ask.mentions.cues -= {"danger", "HUNTED", "home", "back", "kennel", "start", "barn", "good"}
    ask.mentions.cues |= {"catch", "ASKS"}
    return try_move(ask)


def escape(ask: QuestionContext) -> str:
    """The best move after which no opponent could catch the dog with one card."""
    view, dogs = _as_if_my_turn(ask, giving=False), list(filter(ask.is_out, ask.dogs))
    chased = [dog for dog in dogs if threats(ask.rules, ask.view.pack, dog)]
    danger = about_dogs.danger(ask)
    if view is None or not chased:
        return danger
    for move in ranked_moves(view):
        pack, dog = move.draft.pack, chased[0]
        if pack[dog.seat][dog.number] != HOME and not threats(ask.rules, pack, dog):
            way = ask.text("move.escape", dog=ask.names.dog(dog), move=_outcome(ask, move.draft))
            return " ".join([*_caveat(ask, view), way])
    return f"{ask.text('move.no_escape', dog=ask.names.dog(chased[0]))} {danger}"


def hint(ask: QuestionContext) -> Answer:
    if ask.context.draft:
        return cmd.Hint()
    view = _as_if_my_turn(ask, giving=False) if ask.context.view else None
    if view is None:
        return _outlook(ask)
    return Reply(advice=AdviceRequest(view, partial(_advice, ask, view)))


def auto(ask: QuestionContext) -> Answer:
    if ask.context.draft is None:
        return ask.stock_answer("auto")
    return Reply(
        [TextLine(ask.stock_answer("auto"))], offer=FollowUp(ask.text("offer.auto"), cmd.AutoMove())
    )


def options(ask: QuestionContext) -> Answer:
    """In short, unless the list itself was asked for."""
    view = _as_if_my_turn(ask, giving=True)
    verb_line = verb_line_in(ask.mentions.line, ask.context)
    ranked = ranked_moves(view) if view and view.phase is Phase.PLAY else []
    if not view or not ranked or (verb_line and verb_line.verb == "moves"):
        return cmd.Query(cmd.QueryKind.MOVES)
    cards = in_order({move.draft.card for move in ranked if move.draft.card})
    text = ask.text("move.options", cards=ask.any_of(cards))
    return " ".join([*_caveat(ask, view), text])


def stuck(ask: QuestionContext) -> Answer:
    mentions, view = ask.mentions, ask.view
    if not view.hand:
        return about_cards.no_cards(ask)
    if view.phase is Phase.OVER:
        return _outlook(ask)
    if view.phase is Phase.GIVE and not mentions.any("CARD"):
        return f"{ask.text('exchange_first')} {_outlook(ask)}"
    if mentions.any("CARD", "DOG", "start", "barn", "catch", "swap"):
        mentions.cues.add("ASKS")
        return try_move(ask)
    causes = [line.text for line in why(ask.catalog, ask.context.seating, view)]
    return " ".join([*causes, about_table.what_now(ask)])


def start(ask: QuestionContext) -> str:
    view, rule = ask.context.view, ask.stock_answer("start")
    if view is None or not view.hand or view.phase is Phase.OVER:
        return rule
    held = [card for card in dict.fromkeys(view.hand) if card in STARTERS]
    if not held:
        return f"{rule} {ask.text('start.none')}"
    return f"{rule} {ask.catalog('position.hand.holds', cards=ask.names.cards(held))}"


def need(ask: QuestionContext) -> str:
    """Which card it would take, whether or not I hold it."""
    mentions = ask.mentions
    if mentions.any("catch", "OTHER_DOG") and not mentions.any("barn"):
        return _to_catch(ask)
    if mentions.dogs and all(ask.place(dog) == HOME for dog in mentions.dogs):
        return f"{about_dogs.where(ask)} {start(ask)}"
    out = list(filter(ask.is_out, ask.dogs))
    is_too_far = out and not any(about_dogs.cards_to_barn(ask, dog) for dog in out)
    steps = about_dogs.distance(ask)
    return f"{steps} {ask.text('distance.too_far')}" if is_too_far else steps


def _as_if_my_turn(ask: QuestionContext, giving: bool) -> SeatView | None:
    """None with no card to choose."""
    view = ask.view
    if view.seat is None or not view.hand or view.phase not in (Phase.GIVE, Phase.PLAY):
        return None
    if view.phase is Phase.GIVE and not (giving and view.may_act):
        return view._replace(phase=Phase.PLAY, waiting_for=(view.seat,), gift=None)
    return view if view.may_act else view._replace(waiting_for=(view.seat,))


def _caveat(ask: QuestionContext, view: SeatView) -> list[str]:
    return [] if view == ask.view else [ask.text(f"not_yet.{ask.view.phase}")]


def _only_by_joker(ask: QuestionContext, view: SeatView, meant: list[ScoredMove]) -> str | None:
    cards = ask.mentions.cards
    if not cards or set(cards) & set(view.hand) or meant[0].draft.card is not JOKER:
        return None
    return ask.text("move.by_joker", card=ask.any_of(cards))


def _outlook(ask: QuestionContext) -> str:
    context = ask.context
    return outlook(ask.catalog, context.seating, context.view) if context.view else not_now(context)


def _outcome(ask: QuestionContext, draft: Draft) -> str:
    return MovePrompts(ask.catalog, ask.context.seating).outcome(draft)


def _effects(ask: QuestionContext, meant: list[ScoredMove]) -> str:
    """One move with the danger that it leads into, or the first few."""
    drafts = [move.draft for move in meant]
    if not ask.mentions.any("card:W"):
        drafts = [draft for draft in drafts if draft.card is not JOKER] or drafts
    if len(drafts) > 1 and not ask.mentions.any("danger"):
        shown = [_outcome(ask, draft) for draft in drafts[:_MOST_SHOWN]]
        more = len(drafts) - len(shown)
        return " ".join([*shown, ask.text("move.more", count=more)] if more else shown)
    draft = drafts[0]
    risks = (about_dogs.threat_to(ask, draft.pack, trip.dog) for trip in draft.trips[:1])
    if ask.context.table.hints and (risk := next(filter(None, risks), None)):
        return f"{_outcome(ask, draft)} {ask.text('move.afterwards', text=risk)}"
    is_safe = [ask.text("move.safe")] if ask.mentions.any("danger") and draft.trips else []
    return " ".join([_outcome(ask, draft), *is_safe])


def _advice(ask: QuestionContext, view: SeatView, advice: Advice) -> str:
    reason = hint_reason(ask.catalog, ask.context.seating, view, advice)
    return " ".join([*_caveat(ask, view), _outcome(ask, Draft.of(view, advice.action)), reason])


def _verdict(
    ask: QuestionContext, meant: list[ScoredMove], ranked: list[ScoredMove], advice: Advice
) -> str:
    view = meant[0].draft.view
    best = Draft.of(view, advice.action)
    agrees = any(_is_same(move.draft, best) for move in meant)
    pick = _pick(ask, best if agrees else meant[0].draft)
    if pick and len(ask.mentions.cards) > 1 and len({move.draft.played_as for move in meant}) == 1:
        key = "only"
    elif pick:
        key = "pick" if agrees else "pick_of_those"
    elif ask.mentions.any("keep") and not ask.mentions.any("or"):
        key = "spend" if agrees else "keep"
    elif agrees:
        key = "choice" if ask.mentions.any("or", "what", "who") else "best"
    else:
        key = "close" if meant[0].score > ranked[0].score - CLOSE else "worse"
    return " ".join(
        [
            *_caveat(ask, view),
            ask.text(
                f"verdict.{key}",
                pick=pick,
                move=_outcome(ask, meant[0].draft),
                best=_outcome(ask, best),
                reason=hint_reason(ask.catalog, ask.context.seating, view, advice),
            ),
        ]
    )


def _pick(ask: QuestionContext, draft: Draft) -> str | None:
    """Of several cards or dogs that were named, the one in this move."""
    mentions = ask.mentions
    if len(mentions.cards) > 1 and draft.card and mentions.any("or", "what"):
        return ask.names.card(draft.card).name
    moved = [trip.dog for trip in draft.trips if trip.dog in mentions.dogs]
    return dog_name(moved[0]) if moved and mentions.any("DOGS") and mentions.any("or") else None


def _is_same(one: Draft, other: Draft) -> bool:
    return (one.card, one.board) == (other.card, other.board)


def _in_shorthand(
    ask: QuestionContext, view: SeatView, ranked: list[ScoredMove]
) -> list[ScoredMove]:
    try:
        draft = new_move(_spec(ask, view), view).draft
    except ParseError:
        return []
    if draft.action is None:
        return [move for move in ranked if move.draft.card is draft.card]
    return [ScoredMove(draft, move.score) for move in ranked if _is_same(move.draft, draft)]


def _spec(ask: QuestionContext, view: SeatView) -> MoveSpec:
    """The parts of the move that is asked about, for the referee to say what is wrong with it."""
    mentions = ask.mentions
    if mentions.any("SHORTHAND"):
        return move_mentioned(ask.context.tokenise(mentions.line), view)
    ranks, steps = ranks_and_steps(mentions)
    kinds = {"swap": MoveKind.SWAP, "start": MoveKind.START}
    back = mentions.any("back") or None
    legs = tuple(
        Leg(frozenset({dog}) if dog else None, count, back=back)
        for dog, count in zip_longest(mentions.dogs, steps)
    )
    return MoveSpec(
        card=next(iter(ranks), None),
        kind=kinds.get(mentions.first_of(tuple(kinds)) or ""),
        legs=legs or ((Leg(back=True),) if back else ()),
    )


def _why_not(ask: QuestionContext, view: SeatView) -> str:
    mentions, catalog = ask.mentions, ask.catalog
    ranks, _ = ranks_and_steps(mentions)
    held = [card for card in ranks if card in view.hand]
    if ranks and not held and (JOKER not in view.hand or view.phase is Phase.GIVE):
        missing = ask.text("move.not_held", card=ask.any_of(list(dict.fromkeys(ranks))))
        purpose = [about_cards.card_rule(ask)] if mentions.any("if", "where", "what") else []
        return " ".join(filter(None, [missing, *purpose, about_cards.holding(ask)]))
    is_off_the_lane = any(not ask.is_out(dog) for dog in mentions.dogs)
    for card in [] if is_off_the_lane else held[:1]:
        if cause := why_stuck_card(catalog, ask.context.seating, view, card):
            return cause
    if mentions.any("catch") and not mentions.any("danger", "HUNTED"):
        return f"{ask.text('move.no_catch')} {_to_catch(ask)}"
    if mentions.any("barn", "home"):
        return f"{ask.text('move.no_barn')} {about_dogs.distance(ask)}"
    try:
        new_move(_spec(ask, view), view)
    except ParseError as refusal:
        if isinstance(refusal, ForbiddenMove) or mentions.any("SHORTHAND", "swap", "start", "back"):
            rule = error_text(refusal, ask.context._replace(view=view))
            return f"{about_dogs.where(ask)} {rule}" if is_off_the_lane else rule
    return f"{ask.text('move.none')} {about_dogs.where(ask)}"


def _to_catch(ask: QuestionContext) -> str:
    mentions, pack = ask.mentions, ask.view.pack
    targets = [dog for dog in mentions.dogs if dog.seat in ask.rivals]
    seats = [seat for seat in mentions.seats if seat in ask.rivals] or ask.rivals
    facts = [
        ask.text(
            "move.would_catch",
            dog=ask.names.dog(hunter),
            other=ask.names.dog(dog),
            cards=ask.any_of(in_order(cards)),
        )
        for dog in targets or [dog for seat in seats for dog in ask.dogs_of(seat)]
        if ask.is_out(dog)
        for hunter, cards in threats(ask.rules, pack, dog).items()
        if hunter.seat == ask.me
    ]
    if facts or not targets:
        return " ".join(facts[:_MOST_SHOWN]) or ask.text("move.nobody_in_reach")
    where = about_dogs.where(replace(ask, mentions=replace(mentions, dogs=targets)))
    return f"{ask.text('move.out_of_reach', dog=ask.names.dog(targets[0]))} {where}"
