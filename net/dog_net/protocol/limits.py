"""Every limit and timeout of the protocol."""

DEFAULT_PORT = 7364

# Bytes.
GUEST_FRAME = 4 * 1024
HOST_FRAME = 128 * 1024
CATCH_UP = 4 * 1024 * 1024  # What a host may send in pieces before their report.
UNREAD = 1024 * 1024  # What a guest may leave unread before it is dropped.

# The shape of a message.
NESTING = 10
LIST_LENGTH = 256
MAP_LENGTH = 32
HISTORY_LENGTH = 100_000  # Events or entries of one game; a long game has 3,000.
GAMES_KEPT = 200  # By a guest, in one visit.
RELATIVES = 8  # Tables that one has come from, or that may have come from the same one.
RECORDS_A_FRAME = 32
RESULTS_KEPT = 4  # By a table, for guests who missed them.

MATCH_LENGTHS = (2, 3)  # The wins that a match may be played for.

# Characters.
NAME_LENGTH = 16
TABLE_NAME_LENGTH = 40
CHAT_LENGTH = 200

# Connections.
PENDING_CONNECTIONS = 64  # Those that have not said hello yet.
SPECTATORS = 32
KNOCKS = 4

# Rates, as so many at once and then so many a second.
FRAME_BURST, FRAME_RATE = 100, 20.0
HELLO_BURST, HELLO_RATE = 50, 5.0
GUESS_BURST, GUESS_RATE = 20, 1 / 6  # Wrong passwords at a table; half as many from one address.
CHAT_BURST, CHAT_RATE = 5, 0.5
GIFT_CHANGES = 20  # A seat, in one exchange.

# Seconds.
HELLO_TIMEOUT = 5.0
HEARTBEAT = 1.0
HOST_SILENCE = 5.0
GUEST_SILENCE = 8.0
OWNER_AWAY = 10.0
OWNER_IDLE = 60.0
OFFER_TAKEOVER_AFTER = 10.0
LOOK_OUT_EVERY = 1.0  # For other tables, while mine is out of reach; otherwise a third as often.
HAND_ON_WAIT = 60.0  # For a guest to accept the table.
HEIR_WAIT = 20.0  # For that guest to have it running.
UNDO_WAIT = 30.0
DESERTED = 600.0  # How long a table waits for players who may not be coming back.
SHORTEST_CLOCK, LONGEST_CLOCK = 10, 600
STAND_IN_AFTER = 60.0
KNOCK_WAIT = 120.0
TICKET_LIFE = 60.0
LONGEST_PACE = 30.0
