"""Why something is not allowed. Clients put these into words; the values travel on the wire."""

from enum import StrEnum


class Reason(StrEnum):
    GAME_OVER = "game-over"
    NOT_YOUR_TURN = "not-your-turn"
    GIVE_FIRST = "give-first"
    GIFT_GONE = "gift-gone"
    CARD_NOT_HELD = "card-not-held"
    MUST_PLAY = "must-play"
    BAD_SHUFFLE = "bad-shuffle"
    WRONG_CARD = "wrong-card"
    NOT_YOUR_MARBLE = "not-your-marble"
    NO_MARBLE_THERE = "no-marble-there"
    NO_MARBLE_OUT = "no-marble-out"
    STILL_AT_HOME = "still-at-home"
    NOBODY_AT_HOME = "nobody-at-home"
    START_TAKEN = "start-taken"
    BLOCKED = "blocked"
    FRESH_INTO_BARN = "fresh-into-barn"
    BARN_OUT_OF_REACH = "barn-out-of-reach"
    BARN_TOO_SHORT = "barn-too-short"
    BARN_BLOCKED = "barn-blocked"
    BARN_BACKWARDS = "barn-backwards"
    STAYS_IN_BARN = "stays-in-barn"
    SEVEN_NOT_SEVEN = "seven-not-seven"
    SEVEN_STUCK = "seven-stuck"
    SWAP_SAME_COLOUR = "swap-same-colour"
    SWAP_FRESH = "swap-fresh"
    SWAP_OFF_TRACK = "swap-off-track"
    NOBODY_TO_SWAP = "nobody-to-swap"
    JOKER_CANNOT_WIN = "joker-cannot-win"


# The rule behind each reason, as `dog-tui rules` numbers them.
RULE_BEHIND: dict[Reason, int] = {
    Reason.GAME_OVER: 17,
    Reason.NOT_YOUR_TURN: 6,
    Reason.GIVE_FIRST: 5,
    Reason.GIFT_GONE: 5,
    Reason.CARD_NOT_HELD: 6,
    Reason.MUST_PLAY: 7,
    Reason.BAD_SHUFFLE: 3,
    Reason.WRONG_CARD: 8,
    Reason.NOT_YOUR_MARBLE: 16,
    Reason.NO_MARBLE_THERE: 8,
    Reason.NO_MARBLE_OUT: 9,
    Reason.STILL_AT_HOME: 9,
    Reason.NOBODY_AT_HOME: 9,
    Reason.START_TAKEN: 9,
    Reason.BLOCKED: 10,
    Reason.FRESH_INTO_BARN: 12,
    Reason.BARN_OUT_OF_REACH: 12,
    Reason.BARN_TOO_SHORT: 12,
    Reason.BARN_BLOCKED: 12,
    Reason.BARN_BACKWARDS: 13,
    Reason.STAYS_IN_BARN: 12,
    Reason.SEVEN_NOT_SEVEN: 14,
    Reason.SEVEN_STUCK: 14,
    Reason.SWAP_SAME_COLOUR: 15,
    Reason.SWAP_FRESH: 15,
    Reason.SWAP_OFF_TRACK: 15,
    Reason.NOBODY_TO_SWAP: 15,
    Reason.JOKER_CANNOT_WIN: 18,
}


class IllegalMove(Exception):
    """A well-formed action that the rules forbid."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason
