"""Answers about moves: whether one is allowed, what it would do, and whether it is good."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from dog_engine.board import FRESH, HOME, colour_moved, in_barn
from dog_engine.bots import Advice
from dog_engine.bots.hound import CLOSE
from dog_engine.cards import JACK, JOKER, STARTERS, Card, in_order
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_cards, about_dogs, about_table
from dog_tui.prompt.answers.mentions import Mentions, TypedPhrase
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
_AGAINST_A_DOG = ("catch", "swap", f"card:{JACK}", f"card:{JOKER}")
_MOST_SHOWN = 3


def try_move(ask: QuestionContext) -> Answer:
    mentions = ask.mentions
    view = _as_if_my_turn(ask, giving=mentions.any("give") or not mentions.any(*_OF_PLAYING))
    if view is None:
        return _outlook(ask)
    if mentions.any("CARD") and mentions.any("if", "not") and not mentions.any(*_AGAINST_A_DOG):
        # In `if I play the 6 and Fido stays`, Fido is no part of the move.
        mentions.dogs = [dog for dog in mentions.dogs if dog.seat not in ask.rivals]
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
    if mentions.any("refusal") and not mentions.any("ASKS", "can", "should", "if", "good", "bad"):
        return rule_out(ask)
    is_do_i = {"do", "i"} <= mentions.cues and not mentions.any("can", "what", "if", "have")
    if is_do_i or mentions.any("should", "or", "good", "keep", "bad"):
        return Reply(advice=AdviceRequest(view, partial(_verdict, ask, meant, ranked)))
    is_wish = not mentions.any("ASKS", "can", "if", "not", "danger")
    if is_wish and ask.context.draft and view == ask.view:
        return cmd.Propose(replace(meant[0].draft, previous=Draft(view)))
    meant = unranked(meant)
    is_open = mentions.any("what", "why", "where", "how", "with_whom", "rival", "PART")
    is_yes_or_no = mentions.any("can") and mentions.any("ASKS") and not is_open
    opening = [ask.text("yes")] if is_yes_or_no else []
    if mentions.any("why") and mentions.any("not", "stuck"):
        opening = [ask.text("move.allowed")]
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


def card_now(ask: QuestionContext) -> str:
    """For a remark on a card: what it comes to in my hand, or else what it is for."""
    view = _as_if_my_turn(ask, giving=False) if ask.context.view else None
    if view is None:
        return about_cards.card_rule(ask)
    cards = ask.mentions.cards[:_MOST_SHOWN]
    purposes = [about_cards.purpose(ask, card) for card in cards if card not in view.hand]
    return " ".join([*purposes, *(_use_of(ask, view, card) for card in cards)])


def rule_out(ask: QuestionContext) -> Answer:
    """`not the 5` gets what else there is, and `not the 5 but the 6` gets the 6."""
    mentions, view = ask.mentions, _as_if_my_turn(ask, giving=True)
    if view is None:
        return _outlook(ask)
    refused = mentions.refused if mentions.any("REFUSES") else mentions
    cards, dogs = refused.cards_in_turn or mentions.cards_in_turn, set(refused.dogs)
    if wanted := [each for each in mentions.phrases if _is_alternative(each, refused)]:
        cues = {cue for phrase in wanted for cue in phrase.cues}
        named = [phrase.dog for phrase in wanted if phrase.dog]
        return try_move(replace(ask, mentions=Mentions(mentions.line, wanted, cues, named)))
    drafts = [move.draft for move in ranked_moves(view)]
    others = {
        draft.card
        for draft in drafts
        if (cards and draft.card not in cards)
        or (dogs and dogs.isdisjoint(trip.dog for trip in draft.trips))
        or not (cards or dogs)
        if draft.card
    }
    if not others:
        return ask.text("move.no_other") if drafts else about_cards.holding(ask)
    return " ".join(
        [*_caveat(ask, view), ask.text("move.others", cards=ask.any_of(in_order(others)))]
    )


def sequel(ask: QuestionContext) -> Answer:
    """One move taken as made, and what the next card could do after it."""
    view, cards = _as_if_my_turn(ask, giving=False), ask.mentions.cards_in_turn
    if view is None or not cards:
        return _outlook(ask)
    move = _supposed(ask, view)
    if move is None:
        return _use_of(ask, view, cards[0])
    after, facts = _after(move.draft), [*_caveat(ask, view), _effects(ask, [move])]
    fears = ask.mentions.any("danger")
    for card in cards[1:2]:
        if card in after.hand and not ask.mentions.any("have"):
            facts.append(ask.text("move.next", text=_use_of(ask, after, card)))
        elif not fears:
            facts.append(about_cards.purpose(ask, card))
    return Reply([TextLine(" ".join(facts))], help=cmd.Help.ADVICE if fears else None)


def supposing(answer: Callable[[QuestionContext], str]) -> Callable[[QuestionContext], str]:
    """An answer about the board, which is that after my move if the line supposes one."""

    def answer_after(ask: QuestionContext) -> str:
        view = _as_if_my_turn(ask, giving=False) if ask.mentions.any("SUPPOSES") else None
        move = _supposed(ask, view) if view else None
        if move is None:
            return answer(ask)
        then = answer(replace(ask, context=ask.context._replace(view=_after(move.draft))))
        return f"{_outcome(ask, move.draft)} {ask.text('move.afterwards', text=then)}"

    return answer_after


def must_play(ask: QuestionContext) -> str:
    """Whoever asks about one card wants to know of the others."""
    has_card = ask.mentions.any("A_CARD") and ask.context.draft and ask.view.phase is Phase.PLAY
    choice = options(ask) if has_card else None
    return f"{ask.stock_answer()} {choice}" if isinstance(choice, str) else ask.stock_answer()


def hunt(ask: QuestionContext) -> Answer:
    if _hunting_seat(ask) != ask.me:
        return _to_catch(ask)
    ask.mentions.cues -= {"danger", "HUNTED", "home", "back", "kennel", "start", "barn", "good"}
    ask.mentions.cues |= {"catch", "ASKS"}
    return try_move(ask)


def escape(ask: QuestionContext) -> str:
    """The best move after which no opponent could catch the dog with one card."""
    ours = [dog for dog in ask.dogs if dog.seat not in ask.rivals] or ask.dogs_of(ask.me)
    view, dogs = _as_if_my_turn(ask, giving=False), list(filter(ask.is_out, ours))
    chased = [dog for dog in dogs if threats(ask.rules, ask.view.pack, dog)]
    threat = about_dogs.danger(ask)
    if view is None or not chased:
        return threat
    for move in ranked_moves(view):
        pack, dog = move.draft.pack, chased[0]
        if pack[dog.seat][dog.number] != HOME and not threats(ask.rules, pack, dog):
            way = ask.text("move.escape", dog=ask.names.dog(dog), move=_outcome(ask, move.draft))
            return " ".join([*_caveat(ask, view), way])
    return f"{ask.text('move.no_escape', dog=ask.names.dog(chased[0]))} {threat}"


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
    is_mine = any(dog.seat == colour_moved(view.rules, view.board, ask.me) for dog in mentions.dogs)
    if mentions.dogs and not is_mine and not mentions.any("CARD", "i", *_AGAINST_A_DOG):
        return f"{about_dogs.owners(ask)} {about_dogs.where(ask)}"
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
    if mentions.any("catch", "OTHER_DOG") and not mentions.any("barn", "behind", "ahead"):
        return _to_catch(ask)
    if mentions.dogs and all(ask.place(dog) == HOME for dog in mentions.dogs):
        return f"{about_dogs.places(ask)} {start(ask)}"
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


def _supposed(ask: QuestionContext, view: SeatView) -> ScoredMove | None:
    """The move of the first card named that has most of the named dogs in it."""
    first, dogs = ask.mentions.cards_in_turn[:1], ask.mentions.dogs
    moves = [move for move in unranked(ranked_moves(view)) if move.draft.card in first]
    return max(moves, key=lambda m: sum(t.dog in dogs for t in m.draft.trips), default=None)


def _after(draft: Draft) -> SeatView:
    assert draft.card
    hand = list(draft.view.hand)
    hand.remove(draft.card)
    return draft.view._replace(board=draft.board, pack=draft.pack, hand=tuple(hand))


def _use_of(ask: QuestionContext, view: SeatView, card: Card) -> str:
    name = ask.names.card(card)
    if card not in view.hand:
        return ask.text("move.not_held", card=name.name)
    if cause := why_stuck_card(ask.catalog, ask.context.seating, view, card):
        return f"{ask.text('move.stuck', card=name)} {cause}"
    moves = [move for move in unranked(ranked_moves(view)) if move.draft.card is card]
    outcomes = [_outcome(ask, move.draft) for move in moves[:1]]
    return " ".join(ask.text("move.could", card=name, move=each) for each in outcomes)


def _is_alternative(phrase: TypedPhrase, refused: Mentions) -> bool:
    """A card in place of a card, or a dog in place of a dog."""
    kind = "CARD" if refused.cards_in_turn else "DOG"
    return kind in phrase.cues and phrase not in refused.phrases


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
        asks_its_use = mentions.any("if", "where", "what", "back", "start", "split", "swap")
        purpose = [about_cards.card_rule(ask)] if asks_its_use else []
        return " ".join(filter(None, [*purpose, missing, about_cards.holding(ask)]))
    if mentions.any("back") and not mentions.any("catch") and held and Card.FOUR not in held:
        return ask.stock_answer("backwards")
    is_off_the_lane = any(not ask.is_out(dog) for dog in mentions.dogs)
    for card in [] if is_off_the_lane else held[:1]:
        if cause := why_stuck_card(catalog, ask.context.seating, view, card):
            verdict = ask.text("move.stuck", card=ask.names.card(card))
            return cause if mentions.any("why") else f"{verdict} {cause}"
    if mentions.any("catch") and not mentions.any("danger", "HUNTED"):
        return f"{ask.text('move.no_catch')} {_to_catch(ask)}"
    if not ranks and mentions.dogs and all(in_barn(ask.place(dog)) for dog in mentions.dogs):
        return f"{ask.text('move.none')} {about_dogs.distance(ask)}"
    if mentions.any("barn", "home"):
        return f"{ask.text('move.no_barn')} {about_dogs.distance(ask)}"
    try:
        new_move(_spec(ask, view), view)
    except ParseError as refusal:
        if isinstance(refusal, ForbiddenMove) or mentions.any("SHORTHAND", "swap", "start", "back"):
            rule = error_text(refusal, ask.context._replace(view=view))
            return f"{about_dogs.where(ask)} {rule}" if is_off_the_lane else rule
    # The words may have been misread, so what can be done is said too.
    cards = in_order({move.draft.card for move in ranked_moves(view) if move.draft.card})
    playable = [ask.text("move.options", cards=ask.any_of(cards))] if cards else []
    places = [about_dogs.where(ask)] if mentions.dogs else []
    return " ".join([ask.text("move.none"), *places, *playable])


def _hunting_seat(ask: QuestionContext) -> int:
    """Mine, unless a team-mate is named before the catch."""
    mates = [seat for seat in ask.mentions.seats if seat not in ask.rivals]
    is_first = ask.mentions.first_of(("partner", "PLAYER", "catch", "i")) in ("partner", "PLAYER")
    return mates[0] if mates and is_first else ask.me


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
        if hunter.seat == _hunting_seat(ask)
    ]
    if facts or not targets:
        return " ".join(facts[:_MOST_SHOWN]) or ask.text("move.nobody_in_reach")
    if ask.place(targets[0]) == FRESH or not ask.is_out(targets[0]):
        return about_dogs.why_safe(ask, targets[0])
    where = about_dogs.where(replace(ask, mentions=replace(mentions, dogs=targets)))
    return f"{ask.text('move.out_of_reach', dog=ask.names.dog(targets[0]))} {where}"
