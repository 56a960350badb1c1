"""The codes that travel instead of prose. Each client words them in its own language."""

from enum import StrEnum
from typing import Self


class _OpenEnum(StrEnum):
    """A newer peer may know more codes; they all read as UNKNOWN."""

    @classmethod
    def _missing_(cls, value: object) -> Self:
        return cls["UNKNOWN"]


class Stage(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class SeatKind(StrEnum):
    EMPTY = "empty"
    PERSON = "person"
    BOT = "bot"


class Reseat(StrEnum):
    """What a rematch does with the seats."""

    KEEP = "keep"
    REDRAW = "redraw"
    ROTATE = "rotate"


class Reaction(_OpenEnum):
    """A word to the table that needs no typing, and that everyone reads in their own language."""

    BRAVO = "bravo"
    THANKS = "thanks"
    SORRY = "sorry"
    OUCH = "ouch"
    HA = "ha"
    REVENGE = "revenge"
    UNKNOWN = "unknown"


class Permission(_OpenEnum):
    """Something that a table may let me do. Each is the type of the request that does it."""

    ACT = "act"
    SIT = "sit"
    ADD_BOT = "add-bot"
    REMOVE_BOT = "remove-bot"
    SET_LEVEL = "set-level"
    SET_RULES = "set-rules"
    SET_PACE = "set-pace"
    HURRY = "hurry"
    BEGIN = "begin"
    REMATCH = "rematch"
    SAY = "say"
    NUDGE = "nudge"
    UNDO = "undo"
    HAND_OVER = "hand-over"
    WAIT_FOR = "wait-for"
    TAKE_BACK = "take-back"
    ADMIT = "admit"
    DENY = "deny"
    REMOVE = "remove"
    LEAVE = "leave"
    SWAP_SEATS = "swap-seats"
    DRAW_TEAMS = "draw-teams"
    TAKE_SEAT = "take-seat"
    STAND_UP = "stand-up"
    RENAME = "rename"
    ANSWER_UNDO = "answer-undo"
    SET_CLOCK = "set-clock"
    HAND_ON = "hand-on"
    ANSWER_HAND_ON = "answer-hand-on"
    REACT = "react"
    SET_HINTS = "set-hints"
    TAKE_ADVICE = "take-advice"
    SET_MATCH = "set-match"
    UNKNOWN = "unknown"


class Denial(_OpenEnum):
    """Why the table refuses a request. The rules of the game refuse with a `Reason`."""

    OWNER_ONLY = "owner-only"
    NOT_NOW = "not-now"
    NO_SEAT = "no-seat"  # Spectators only watch and talk.
    STALE = "stale"  # The game has moved on since the action was chosen.
    MALFORMED = "malformed"
    SEAT_TAKEN = "seat-taken"
    SEAT_IN_USE = "seat-in-use"  # And the request did not say that it knew.
    NOT_AWAITED = "not-awaited"  # No stand-in, since the table does not wait for that seat.
    WRONG_SEAT = "wrong-seat"  # No such seat or name, or not one that this request applies to.
    TOO_MANY_PEOPLE = "too-many-people"  # For a smaller table.
    NOBODY_KNOCKING = "nobody-knocking"
    TOO_FAST = "too-fast"
    NO_HINTS = "no-hints"
    CARD_SEEN = "card-seen"  # Too late for an undo.
    UNKNOWN = "unknown"


class NoticeKind(_OpenEnum):
    """What a `Notice` tells of. Unless said otherwise, it happened to the one it names."""

    JOINED = "joined"
    WATCHING = "watching"
    LEFT = "left"
    AWAY = "away"
    BACK = "back"  # Connected again, or has taken the seat back from a bot.
    STAND_IN = "stand-in"
    AWAITED = "awaited"  # No bot will stand in.
    TOOK_OVER = "took-over"  # `other` had the seat before.
    KNOCKED = "knocked"  # Sent to the owner only. `other` has the seat in question.
    ASKS_TO_WATCH = "asks-to-watch"  # Likewise.
    NUDGED = "nudged"  # By `other`.
    REMOVED = "removed"
    NEW_OWNER = "new-owner"
    UNDONE = "undone"
    BOT_FAILED = "bot-failed"  # A legal move was made in its place.
    SAVE_FAILED = "save-failed"  # Names nobody.
    SAVING_AGAIN = "saving-again"  # Names nobody.
    SWAPPED = "swapped"  # With `other`.
    TEAMS_DRAWN = "teams-drawn"
    QUEUED = "queued"  # A spectator waits for a seat.
    STANDING_UP = "standing-up"  # After this game.
    RENAMED = "renamed"  # `other` is the old name.
    UNDO_ASKED = "undo-asked"
    UNDO_DECLINED = "undo-declined"
    ADVISED = "advised"  # Has taken advice on a game against other people.
    TIMED_OUT = "timed-out"
    OWNER_IDLE = "owner-idle"
    TABLE_FULL = "table-full"  # Sent only to the newcomer, who watches instead.
    HAND_ON_ASKED = "hand-on-asked"
    HAND_ON_DECLINED = "hand-on-declined"
    HAND_ON_ACCEPTED = "hand-on-accepted"
    NO_HEIR = "no-heir"  # Nobody has accepted the table, so it stays with the one named.
    # The client makes the following itself. They name nobody.
    MAY_TAKE_OVER = "may-take-over"
    KEEP_FAILED = "keep-failed"  # This machine cannot keep the finished game.
    UNKNOWN = "unknown"


class Cause(_OpenEnum):
    """Why joining failed, or a link is down."""

    UNREACHABLE = "unreachable"
    NOT_A_TABLE = "not-a-table"  # Something else answers at that address.
    UPGRADE_GUEST = "upgrade-guest"
    UPGRADE_HOST = "upgrade-host"
    PASSWORD_NEEDED = "password-needed"
    WRONG_PASSWORD = "wrong-password"
    FULL = "full"
    BUSY = "busy"  # Too many connections or tries; later may work.
    DENIED = "denied"
    UNANSWERED = "unanswered"  # The owner said neither yes nor no.
    NOBODY_TO_ASK = "nobody-to-ask"  # The seat is a person's, and only programs are there.
    LOST = "lost"
    SAVED = "saved"  # The host quit and keeps the game for later.
    ABANDONED = "abandoned"  # The host quit and the game is gone.
    CLOSED = "closed"  # The host quit with no game running.
    REMOVED = "removed"
    REPLACED = "replaced"  # Another connection has the seat now.
    LEFT = "left"
    BAD_GUEST = "bad-guest"
    BAD_HOST = "bad-host"
    ASKING_OWNER = "asking-owner"  # The host is reached again, but my seat has gone.
    SAVED_PARTLY = "saved-partly"  # As SAVED, but the disk refused the latest moves.
    HOST_LEFT = "host-left"  # And keeps nothing. A guest may carry on.
    MOVED = "moved"  # The table is handed on, or I have gone to another.
    KEY_CHANGED = "key-changed"  # It is not the one that my token was made for.
    UNKNOWN = "unknown"


# The host has quit on purpose, and the game may go on: later there, or at a guest's.
HOST_HAS_QUIT = (Cause.SAVED, Cause.SAVED_PARTLY, Cause.HOST_LEFT)
