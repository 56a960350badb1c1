"""A history as text: `2 K 2:start` is an action of seat 2, `shuffle A 7 ...` a shuffle."""

from dog_engine.actions import Shuffle
from dog_engine.board import Board
from dog_engine.notation import (
    NotationError,
    action_text,
    parse_action,
    parse_card,
    parse_position,
    position_text,
)
from dog_engine.record import Acted, Entry, Record
from dog_engine.variant import Rules


def entry_text(entry: Entry) -> str:
    if isinstance(entry, Shuffle):
        return " ".join(["shuffle", *entry.cards])
    return f"{entry.seat} {action_text(entry.action)}"


def parse_entry(text: str) -> Entry:
    first, _, rest = text.strip().partition(" ")
    if first == "shuffle":
        return Shuffle(tuple(map(parse_card, rest.split())))
    if len(first) != 1 or first not in "012345":
        raise NotationError("an entry starts with a seat or with 'shuffle'")
    return Acted(int(first), parse_action(rest))


def opening_text(record: Record) -> str | None:
    return None if record.board is None else position_text(record.rules, record.board)


def parse_opening(rules: Rules, position: str | None) -> Board | None:
    """The board of a game that did not begin as the rules say."""
    if position is None:
        return None
    seats, board = parse_position(position)
    if seats != rules.seats:
        raise NotationError(f"the position has {seats} seats, the table {rules.seats}")
    return board
