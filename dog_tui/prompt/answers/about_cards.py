"""Answers about cards: my hand, the exchange, the discards, and what is still unseen."""

from collections import Counter
from collections.abc import Iterable

from dog_engine.bots.gift_facts import GOOD_CARDS
from dog_engine.cards import DECK, JACK, STARTERS, STEPS, Card, in_order
from dog_engine.game import Phase
from dog_engine.seven import SEVEN_STEPS
from dog_engine.view import SeatView
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers.question import Answer, QuestionContext, Reply
from dog_tui.story.words.position import outlook
from dog_tui.story.words.refusals import why_stuck_card
from dog_tui.story.words.rulebook import card_purpose


def hand(ask: QuestionContext) -> str:
    """With a yes or no for a card that is asked after, or the range of its runs."""
    held, mentions = ask.view.hand, ask.mentions
    runs = {card: max(STEPS[card], default=SEVEN_STEPS) for card in held if card is not JACK}
    if mentions.cards and not mentions.any("not"):
        count = sum(card in mentions.cards for card in held)
        return f"{ask.text('hand.has', count=count) if count else ask.text('no')} {holding(ask)}"
    if runs and mentions.any("highest"):
        most, least = (ask.names.card(pick(runs, key=runs.__getitem__)) for pick in (max, min))
        return f"{ask.text('hand.range', most=most, least=least)} {holding(ask)}"
    return holding(ask)


def holding(ask: QuestionContext) -> str:
    view = ask.view
    if not view.hand or view.phase is Phase.OVER:
        return outlook(ask.catalog, ask.context.seating, view)
    holds = ask.catalog("position.hand.holds", cards=ask.names.cards(view.hand))
    if ask.mentions.any("many"):
        holds = f"{ask.about(ask.me, 'hand.size', cards=_size(ask, ask.me))} {holds}"
    stuck = _stuck_cards(ask) if view.phase is Phase.PLAY else []
    asks_which = ask.mentions.any("can", "move", "play") and not ask.mentions.cards
    if asks_which and not stuck and view.phase is Phase.PLAY:
        return f"{holds} {ask.text('hand.all_playable')}"
    return f"{holds} {ask.text('hand.stuck', cards=ask.names.cards(stuck))}" if stuck else holds


def hand_quality(ask: QuestionContext) -> str:
    view = ask.view
    if not view.hand:
        return holding(ask)
    stuck, good = _stuck_cards(ask), [card for card in view.hand if card in GOOD_CARDS]
    if len(stuck) == len(view.hand):
        return f"{ask.text('hand.hopeless')} {holding(ask)}"
    verdict = ask.text("hand.good", cards=ask.names.cards(good)) if good else ask.text("hand.plain")
    return f"{verdict} {holding(ask)}"


def hand_sizes(ask: QuestionContext) -> str:
    seats = ask.mentions.seats or range(ask.rules.seats)
    return " ".join(ask.about(seat, "hand.size", cards=_size(ask, seat)) for seat in seats)


def hidden(ask: QuestionContext) -> str:
    """Only what I could have worked out myself."""
    view, mentions = ask.view, ask.mentions
    facts = [ask.text("hidden")]
    facts += (ask.about(seat, "hand.size", cards=_size(ask, seat)) for seat in mentions.seats[:1])
    receiver = ask.rules.gift_to(ask.me)
    holds_gift = view.gift and view.phase is Phase.PLAY and view.hand_sizes[receiver]
    if view.gift and holds_gift and receiver in mentions.seats:
        facts.append(ask.text("gift.still_held", card=ask.names.card(view.gift)))
    return " ".join([*facts, *_count_in_passing(ask)])


def gift(ask: QuestionContext) -> str:
    view, memory, names = ask.view, ask.memory, ask.names
    to, giver = (names.player(s) for s in (ask.rules.gift_to(ask.me), ask.rules.gift_from(ask.me)))
    if view.phase is Phase.GIVE and view.may_act:
        return f"{ask.text('gift.not_yet')} {outlook(ask.catalog, ask.context.seating, view)}"
    if not (memory.gave and memory.got):
        return ask.text("gift.unknown")
    gave, got = names.card(memory.gave), names.card(memory.got)
    exchanged = ask.text("gift.exchanged", to=to, giver=giver, gave=gave, got=got)
    if ask.mentions.any("why"):
        return f"{ask.text('gift.why')} {exchanged}"
    if not ask.mentions.any("play", "played", "left"):
        return exchanged
    receiver = ask.rules.gift_to(ask.me)
    laid = [
        p.played.card for p in memory.plays if (p.round, p.played.seat) == (view.round, receiver)
    ]
    key = "played" if memory.gave in laid else "not_played"
    return f"{ask.text(f'gift.{key}', to=to, card=gave)} {exchanged}"


def exchange(ask: QuestionContext) -> str:
    if ask.context.view is None or ask.view.seat is None or not ask.mentions.any("who"):
        return ask.stock_answer()
    to, giver = ask.rules.gift_to(ask.me), ask.rules.gift_from(ask.me)
    return ask.text("gift.to", to=ask.names.player(to), giver=ask.names.player(giver))


def played(ask: QuestionContext) -> Answer:
    if named := ask.mentions.cards[:3]:
        return " ".join(_count(ask, card) for card in named)
    view = ask.view
    pile = ask.text("pile.cards", cards=_tally(ask, view.discards))
    unseen = _unseen(view)
    starters = ask.text("pile.starters", count=sum(unseen[card] for card in STARTERS))
    texts = [
        pile if view.discards else ask.text("pile.empty"),
        f"{ask.text('pile.unseen', cards=_tally(ask, unseen.elements()))} {starters}",
    ]
    if not ask.mentions.line and view.seat is not None:
        texts.append(gift(ask))
    return Reply([TextLine(text) for text in texts])


def stock(ask: QuestionContext) -> str:
    view = ask.view
    held, gone = sum(view.hand_sizes), len(view.discards)
    count = ask.text(
        "pile.stock", all=len(DECK), held=held, gone=gone, left=len(DECK) - held - gone
    )
    return f"{count} {ask.stock_answer()}"


def new_cards(ask: QuestionContext) -> str:
    view = ask.view
    return ask.text(
        "next_deal", left=sum(view.hand_sizes), size=ask.rules.hand_size(view.round + 1)
    )


def next_exchange(ask: QuestionContext) -> str:
    key = "now" if ask.view.phase is Phase.GIVE else "next"
    return ask.text(f"gift.{key}", left=sum(ask.view.hand_sizes))


def no_cards(ask: QuestionContext) -> str:
    """Why I have no cards, or no turn."""
    view = ask.view
    if view.phase is Phase.OVER:
        return holding(ask)
    if view.hand:
        return f"{ask.stock_answer('fold')} {outlook(ask.catalog, ask.context.seating, view)}"
    has_folded = ask.has_folded(ask.me)
    return f"{ask.text('hand.folded' if has_folded else 'hand.spent')} {new_cards(ask)}"


def card_rule(ask: QuestionContext) -> str:
    facts = []
    for card in ask.mentions.cards[:3]:
        facts.append(purpose(ask, card))
        if ask.catalog.has(f"answers.card_tip.{card}") and len(ask.mentions.cards) == 1:
            facts.append(ask.text(f"card_tip.{card}"))
    view = ask.context.view
    if view and ask.mentions.any("look") and not ask.mentions.any("ASKS"):
        facts += _count_in_passing(ask)
    return " ".join(facts)


def purpose(ask: QuestionContext, card: Card) -> str:
    text = card_purpose(ask.catalog, ask.rules, card)
    return ask.catalog("position.hand.card", cards=ask.names.card(card), text=text)


def cards_help(ask: QuestionContext) -> cmd.Command:
    view = ask.context.view
    is_mine = view and view.hand and ask.mentions.any("my")
    return (
        cmd.Query(cmd.QueryKind.INVENTORY) if is_mine else cmd.Query(cmd.QueryKind.RULES, "cards")
    )


def _stuck_cards(ask: QuestionContext) -> list[Card]:
    view, seating = ask.view, ask.context.seating
    return [card for card in view.hand if why_stuck_card(ask.catalog, seating, view, card)]


def _size(ask: QuestionContext, seat: int) -> str:
    return ask.catalog("position.cards", count=ask.view.hand_sizes[seat])


def _unseen(view: SeatView) -> Counter[Card]:
    return Counter(DECK) - Counter((*view.discards, *view.hand))


def _count_in_passing(ask: QuestionContext) -> list[str]:
    return [_count(ask, card) for card in ask.mentions.cards[:1] if ask.context.table.hints]


def _count(ask: QuestionContext, card: Card) -> str:
    view = ask.view
    return ask.text(
        "pile.count",
        card=ask.names.card(card),
        all=DECK.count(card),
        gone=view.discards.count(card),
        mine=view.hand.count(card),
        unseen=_unseen(view)[card],
    )


def _tally(ask: QuestionContext, cards: Iterable[Card]) -> str:
    return ", ".join(
        ask.text("pile.some", card=ask.names.card(card), count=count)
        for card, count in Counter(in_order(cards)).items()
    )
