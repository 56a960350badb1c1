"""A bot's advice as data: a move, and the reason for it. Front ends find the words."""

from enum import StrEnum
from typing import NamedTuple

from dog_engine.actions import Action
from dog_engine.cards import Cards
from dog_engine.dogs import Dog
from dog_engine.tuple_equality import distinct


class HintReason(StrEnum):
    """Each says which fields of an `Explanation` it fills. A rival is anyone outside my team."""

    MUST_FOLD = "must-fold"  # No card can be played.
    IDLES = "idles"  # No card can be played, and an idle Jack keeps the hand from being folded.
    WINS = "wins"
    FORCES_WIN = "forces-win"  # Nobody else holds a card; the `number` `cards` then win in order.
    ONLY_MOVE = "only-move"
    CATCHES = "catches"  # `dogs`, all rivals', go home.
    REACHES_BARN = "reaches-barn"  # `dogs` get into the barn.
    LINES_UP = "lines-up"  # 4 back leaves `dogs[0]` `number` steps from its barn's first field.
    SWAP_GAINS = "swap-gains"  # My team ends `number` steps nearer its barns; `dogs` are swapped.
    SWAP_SETS_BACK = "swap-sets-back"  # The rival `dogs[0]` ends `number` steps further from its.
    STARTS = "starts"  # `dogs[0]` comes out.
    MAKES_ROOM = "makes-room"  # `dogs[0]` goes deeper into the barn.
    ESCAPES = "escapes"  # `dogs[0]` had `number` rivals within 13 fields behind it, and has none.
    KEEPS_BLOCKADE = "keeps-blockade"  # `dogs[0]` stays fresh, `number` rivals within 13 behind.
    PREPARES_BARN = "prepares-barn"  # Then `cards[0]`, still in hand, gets `dogs[0]` into the barn.
    KEEPS_HAND_PLAYABLE = "keeps-hand-playable"  # Then every card left has a move; not so with all.
    SAVES_CARDS = "saves-cards"  # A plain card is spent, and the good `cards` stay in hand.
    ADVANCES = "advances"  # `dogs[0]` gains ground, and is `number` steps from its barn.
    BEST_OUTLOOK = "best-outlook"  # Nothing stands out; it was weighed best. Also for gifts.

    # For gifts. The partner is the team-mate who gets it.
    GIVES_WINNING_CARD = "gives-winning-card"  # It wins as things stand; the partner plays first.
    KEEPS_WINNING_CARD = "keeps-winning-card"  # `cards[0]` stays in hand, and wins as things stand.
    WITHHOLDS_WINNING_CARD = "withholds-winning-card"  # `cards[0]` would win for the next rival.
    BOTH_NEED_START = "both-need-start"  # My only start card, and neither has a marble out.
    PARTNER_NEEDS_START = "partner-needs-start"  # The partner has no marble on the track.
    PARTNER_REACHES_BARN = "partner-reaches-barn"  # As things stand, it gets `dogs[0]` in.
    PARTNER_CATCHES = "partner-catches"  # As things stand, it catches the rival `dogs[0]`.
    PARTNER_LINES_UP = "partner-lines-up"  # A 4, and the partner's `dogs[0]` is fresh.
    PARTNER_CAN_USE = "partner-can-use"  # As things stand, the partner can play it and I cannot.
    RIVAL_CANNOT_USE = "rival-cannot-use"  # As things stand, the rival who gets it cannot play it.
    KEEPS_GOOD_CARDS = "keeps-good-cards"  # A plain card goes, and the good `cards` stay in hand.
    GAMBLE = "gamble"  # A caveat: the gift is the only card that I could play as things stand.

    # For the review, which compares a move with the one that was played.
    SPARES_OWN = "spares-own"  # The move played sends my team's `dogs` home.
    KEEPS_WAY_TO_BARN = "keeps-way-to-barn"  # Only then can the cards left run `dogs[0]` in.
    MORE_CARDS_PLAYABLE = "more-cards-playable"  # `number` more of the cards left have a move.
    STAYS_OUT_OF_REACH = "stays-out-of-reach"  # The move played leaves `dogs[0]` open to a rival.
    KEEPS_BARN_OPEN = "keeps-barn-open"  # The move played leaves `dogs[0]` in the others' way.
    KEEPS_TWIN = "keeps-twin"  # The gift is one of two `cards[0]`; the one given had no twin.
    COMES_WITHIN_REACH = "comes-within-reach"  # Only then is `dogs[0]` one card from its barn.
    KEEPS_CARD = "keeps-card"  # A plain card goes instead of the good `cards[0]`.
    GAINS_MORE = "gains-more"  # My team ends `number` steps further on.
    PLAYS_OUT_BETTER = "plays-out-better"  # Its playouts gave `number` points more winning chance.


@distinct
class Explanation(NamedTuple):
    reason: HintReason
    dogs: tuple[Dog, ...] = ()
    cards: Cards = ()
    number: int = 0
    caveat: HintReason | None = None  # To be said first.


@distinct
class Advice(NamedTuple):
    action: Action
    explanation: Explanation
