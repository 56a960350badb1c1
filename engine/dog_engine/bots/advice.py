"""A bot's advice as data: a move, and the reasons for it. Front ends find the words."""

from enum import StrEnum
from typing import NamedTuple

from dog_engine.actions import Action, Give, Play
from dog_engine.cards import Cards
from dog_engine.dogs import Dog
from dog_engine.tuple_equality import distinct


class HintReason(StrEnum):
    """Each says which fields of a `Fact` it fills. A rival is anyone outside my team.

    What is said of later moves holds as things stand: if nobody else moves in between.
    """

    # These need no more said.
    MUST_FOLD = "must-fold"  # No card can be played.
    IDLES = "idles"  # No card can be played, and an idle Jack keeps the hand from being folded.
    WINS = "wins"
    FORCES_WIN = "forces-win"  # Nobody else holds a card; the `number` `cards` then win in order.
    ONLY_MOVE = "only-move"

    # What a move does.
    CATCHES = "catches"  # The rivals `dogs` go home, and lose `number` steps.
    SENDS_OWN_HOME = "sends-own-home"  # My team's `dogs` go home.
    STARTS = "starts"  # `dogs[0]` comes out.
    OPENS_HAND = "opens-hand"  # It is my only dog on the track, and I hold cards that need one.
    REACHES_BARN = "reaches-barn"  # `dogs` get into the barn.
    MAKES_ROOM = "makes-room"  # `dogs` go deeper into the barn.
    LINES_UP = "lines-up"  # 4 back leaves `dogs[0]` `number` steps from its barn's first field.
    ADVANCES = "advances"  # `dogs[0]` gains ground, and is `number` steps from its barn.
    OVERSHOOTS = "overshoots"  # `dogs[0]` runs past its barn.
    CANNOT_TURN_IN = "cannot-turn-in"  # So it does, and no way to play the hand gets it in.
    TRADES_PLACES = "trades-places"  # My team's `dogs` swap, and one gains what the other loses.
    SWAP_GAINS = "swap-gains"  # My team's `dogs` end `number` steps nearer their barns.
    LOSES_GROUND = "loses-ground"  # My team's `dogs[0]` ends `number` steps further from its.
    SWAP_SETS_BACK = "swap-sets-back"  # The rival `dogs[0]` ends `number` steps further from its.
    HELPS_RIVAL = "helps-rival"  # The rival `dogs[0]` ends `number` steps nearer its.
    ESCAPES = "escapes"  # The rival `dogs[1]` could catch `dogs[0]`, and now cannot.
    DODGES_GIFT = "dodges-gift"  # `cards[0]`, which I gave a rival, no longer catches `dogs[0]`.
    LEAVES_RIVALS_START = "leaves-rivals-start"  # `dogs[1]` would have come out on `dogs[0]`.
    OPENS_BLOCKADE = "opens-blockade"  # `dogs[0]` no longer bars the rivals `dogs[1:]`.
    FREES_MATE = "frees-mate"  # `dogs[0]` no longer bars my team's `dogs[1:]`.
    STOPS_LAST_DOG = "stops-last-dog"  # `dogs[0]`, all that a rival team lacks, is held off.
    SHEDS = "sheds"  # `cards[0]` gains nothing, and every card must go in its round.

    # How a move leaves the board.
    EXPOSED = "exposed"  # `dogs[0]` is `number` fields ahead of the rival `dogs[1]`.
    EXPOSED_TO_FOUR = "exposed-to-four"  # `dogs[0]` is 4 fields behind the rival `dogs[1]`.
    EXPOSED_TO_GIFT = "exposed-to-gift"  # `cards[0]`, which I gave a rival, catches `dogs[0]`.
    ALL_EXPOSED = "all-exposed"  # A rival could catch each of `dogs`.
    EASIER_PREY = "easier-prey"  # More cards catch `dogs[0]` than after the other move.
    ON_RIVALS_START = "on-rivals-start"  # `dogs[0]` stands where `dogs[1]` would come out.
    BLOCKS = "blocks"  # `dogs[0]` is fresh, with the rivals `dogs[1:]` within a run behind it.
    BARS_MATE = "bars-mate"  # `dogs[0]` is fresh, with my team's `dogs[1:]` that close behind.
    JAMS_BARN = "jams-barn"  # `dogs[0]` is in the barn with `number` free fields beyond it.
    LAST_DOG_NEAR = "last-dog-near"  # `dogs[0]`, all that a rival team lacks, has `number` to go.
    STANDS_SAFE = "stands-safe"  # No card of any rival catches `dogs[0]`.
    STAYS_FRESH = "stays-fresh"  # `dogs[0]` is still fresh, and the other move runs it.
    STAYS_AT_DOOR = "stays-at-door"  # `dogs[0]` stays, and the other move runs it past its barn.
    SUITS_GIFT = "suits-gift"  # `cards[0]`, which I gave my mate, then gets `dogs[0]` in.
    GIFT_WINS = "gift-wins"  # So it does, and that wins the game.
    CHASES = "chases"  # `dogs[0]` has come to `number` fields behind the rival `dogs[1]`.
    STAYS_NEAR_START = "stays-near-start"  # 4 back would leave `dogs[0]` `number` from its barn.
    NEARS_BARN = "nears-barn"  # `dogs[0]` is `number` steps from its barn, and `cards` get it in.

    # How a move or a gift leaves the hand.
    PREPARES_WIN = "prepares-win"  # `cards`, still in hand, win the game.
    JOKER_CANNOT_FINISH = "joker-cannot-finish"  # The cards left would win, if a Joker might.
    MATE_MOVES_FIRST = "mate-moves-first"  # A mate who holds cards moves my plan's `dogs[0]` too.
    PREPARES_BARN = "prepares-barn"  # `cards`, still in hand, get `dogs` into the barn.
    SWAPS_TO_BARN = "swaps-to-barn"  # So they do, and one of them is a swap.
    TAKES_LONGER = "takes-longer"  # Its way in takes `number` more turns than the other's.
    MISSES_BARN = "misses-barn"  # No way to play the cards left gets a dog in.
    MISSES_WIN = "misses-win"  # No way to play them wins.
    PREPARES_START = "prepares-start"  # `cards[0]`, still in hand, starts a dog later.
    PREPARES_SWAP = "prepares-swap"  # `cards[0]` then gains `number` steps for my team's `dogs`.
    HELPS_RIVAL_LATER = "helps-rival-later"  # The swap to come hands `dogs[0]` `number` steps.
    PREPARES_LINE_UP = "prepares-line-up"  # `cards[0]` then takes `dogs[0]` 4 back, near its barn.
    TAKES_AIM = "takes-aim"  # `cards[0]`, still in hand, catches the rival `dogs[0]`.
    STRANDS = "strands"  # However they are played, `number` or more of the cards left are folded.
    OVERSHOOTS_LATER = "overshoots-later"  # However they are played, a dog runs past its barn.
    SENDS_OWN_LATER = "sends-own-later"  # At their best, they catch my team's `dogs[0]`.
    FALLS_BEHIND = "falls-behind"  # At their best, they end `number` steps behind the other move.
    KEEPS_DOG_OUT = "keeps-dog-out"  # The other move leaves me no dog on the track, nor a start.
    KEEPS_SMALL = "keeps-small"  # The other choice spends my only `cards[0]`, which runs less far.
    KEEPS_GOOD_CARDS = "keeps-good-cards"  # The other choice spends the stronger `cards[0]`.
    WASTES_STARTER = "wastes-starter"  # My last start card starts no dog; the other move does.
    SPENDS = "spends"  # My only `cards[0]` is stronger than what the other choice spends.

    # What the one who gets a gift can do with it.
    LETS_WIN = "lets-win"
    LETS_SET_UP_WIN = "lets-set-up-win"  # Make a move after which my `cards[0]` wins.
    LETS_STOP = "lets-stop"  # Hold off `dogs[0]`, which is all that a rival team lacks.
    LETS_IN = "lets-in"  # Get `dogs` into the barn.
    LETS_CATCH = "lets-catch"  # Catch `dogs`.
    LETS_BEGIN = "lets-begin"  # Start a dog, with none on the track.
    LETS_START = "lets-start"  # Start another dog.
    LETS_LINE_UP = "lets-line-up"  # Take `dogs[0]` 4 back, to `number` steps from its barn.
    LETS_SWAP = "lets-swap"  # Gain `number` steps for `dogs`.
    LETS_SET_BACK = "lets-set-back"  # Cost `dogs[0]` `number` steps by a swap.
    LETS_MAKE_ROOM = "lets-make-room"  # Move `dogs[0]` deeper into the barn.
    LETS_IN_SHORT = "lets-in-short"  # Get `dogs[0]` no deeper than the barn's field `number`.
    LETS_NEAR = "lets-near"  # Run `dogs[0]` to `number` steps from its barn, which one card covers.
    LETS_CHOOSE = "lets-choose"  # Only run for now, but `cards[0]` can do more than that.
    LETS_FINE_TUNE = "lets-fine-tune"  # Run a last dog by a 2 or a 3.
    LETS_RUN = "lets-run"  # Run, and nothing better.
    RUNS_MORE = "runs-more"  # Run `number` steps more than with the other gift.
    LETS_OVERSHOOT = "lets-overshoot"  # Nothing better than to run `dogs[0]` past its barn.
    LETS_HARM = "lets-harm"  # Only moves that cost more than they gain.
    LETS_LATER = "lets-later"  # Nothing yet, but it is a strong card once a dog is out.
    LETS_NOTHING = "lets-nothing"  # It has no move.
    SAME_DOGS = "same-dogs"  # We move the same dogs.
    PLAYED_SOONER = "played-sooner"  # We move the same dogs, and the receiver plays first.
    PLAYED_LATER = "played-later"  # We move the same dogs, and I play first.

    # What a gift means for my own hand.
    KEEPS_WINNING_CARD = "keeps-winning-card"  # `cards[0]` wins on my first turn.
    WITHHOLDS_WINNING_CARD = "withholds-winning-card"  # `cards[0]` would win for the next rival.
    KEEPS_STOPPER = "keeps-stopper"  # `cards[0]` holds off `dogs[0]`, a rival team's last.
    KEEPS_STRONG = "keeps-strong"  # I give a plain card, and `cards` can do more than run.
    KEEPS_TWIN = "keeps-twin"  # I hold another `cards[0]`.
    KEEPS_STARTER = "keeps-starter"  # I give a start card, and `cards[0]` is another.
    NEEDS_NO_STARTER = "needs-no-starter"  # I give an Ace or a King, and my kennel is empty.
    RIDS_OF_OVERSHOOT = "rids-of-overshoot"  # I could only run `dogs[0]` past its barn with it.
    RIDS_OF_UNPLAYABLE = "rids-of-unplayable"  # It has no move for me, though other cards have.
    HAND_IS_STUCK = "hand-is-stuck"  # None of my cards has a move.
    LAST_STARTER = "last-starter"  # It is my only start card, and a dog is in my kennel.
    GAMBLE = "gamble"  # It is the only card that I could play.

    # How the round goes on: in `number` percent of playouts, and `instead` after the advice.
    SELDOM_WINS = "seldom-wins"
    SELDOM_GETS_IN = "seldom-gets-in"  # My team gets a dog into the barn.
    SELDOM_GETS_TWO_IN = "seldom-gets-two-in"
    SELDOM_CATCHES = "seldom-catches"  # My team catches a rival's dog.
    OFTEN_LOSES = "often-loses"
    OFTEN_CAUGHT = "often-caught"  # A dog of my team is caught.
    OFTEN_OVERSHOOTS = "often-overshoots"  # A dog of my team runs past its barn.
    OFTEN_LETS_RIVAL_IN = "often-lets-rival-in"
    OFTEN_FOLDS = "often-folds"
    OFTEN_FOLDS_MATE = "often-folds-mate"

    # When nothing is wrong with the other choice.
    LIKEWISE = "likewise"  # It has all the gains that are named of the advice.
    LACKS = "lacks"  # It lacks one of those.
    ONLY_ORDER = "only-order"  # It can end the round on the board of the advice's best line.
    BEST_OUTLOOK = "best-outlook"  # It was weighed best.
    CLOSE_CALL = "close-call"  # Playouts put it within two points of the advice.
    PLAYS_OUT_WORSE = "plays-out-worse"  # Its playouts gave `number` points less winning chance.


@distinct
class Fact(NamedTuple):
    reason: HintReason
    dogs: tuple[Dog, ...] = ()
    cards: Cards = ()
    number: int = 0
    weight: float = 0.0  # Roughly in steps, and below 0 for a drawback. It only ranks facts.
    instead: int = 0


@distinct
class Case(NamedTuple):
    """What is said of one choice."""

    gains: tuple[Fact, ...] = ()
    prices: tuple[Fact, ...] = ()


@distinct
class Explanation(NamedTuple):
    case: Case
    # Either the choice that it was compared with, or something that holds of every choice.
    other: Play | Give | None = None
    other_case: Case = Case()
    forced: Fact | None = None

    @property
    def reason(self) -> HintReason:
        """The first thing said in favour."""
        return self.case.gains[0].reason if self.case.gains else HintReason.BEST_OUTLOOK

    @property
    def convinces(self) -> bool:
        """Whether facts show the advice to be better than the other choice."""
        ties = (HintReason.CLOSE_CALL, HintReason.ONLY_ORDER, HintReason.PLAYS_OUT_WORSE)
        return not any(fact.reason in ties for fact in self.other_case.prices)


@distinct
class Advice(NamedTuple):
    action: Action
    explanation: Explanation
