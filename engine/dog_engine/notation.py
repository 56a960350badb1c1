"""Cards, positions, actions and entries as text, for people, scripts, the wire and saves.

A position is `s,12,b4/h/40/b1,b2`. An action is `give K`, `fold`, or a card and its parts:
`K 0:start`, `4 0:s-4`, `7 0:5+3 0:62+4b` (the `b` ends in the barn), `J 0:5x1:20`.
An entry is a seat and its action, `2 K 2:start`, or a shuffle, `shuffle A 7 ...`.
A takeover adds `shown 3 A 7/K/2 5/`, `shuffled-shown 3 ...` and `redeal 3 A 7 ...`, for round 3.
"""

import re

from dog_engine.actions import (
    Action,
    Fold,
    Give,
    Part,
    Play,
    Redeal,
    Run,
    ShownHands,
    Shuffle,
    Start,
    Swap,
)
from dog_engine.board import BARN, EMPTY, FRESH, HOME, MARBLES, Board, Place, bit, field_of, places
from dog_engine.cards import Card, Cards
from dog_engine.dogs import Pack
from dog_engine.record import Acted, Entry, Record
from dog_engine.variant import FIELDS_PER_SEAT, TABLE_SIZES, Rules

_PLACE_TEXT = {field: str(field) for field in range(FRESH)}
_PLACE_TEXT |= {FRESH: "s", HOME: "h"} | {place: f"b{place - FRESH}" for place in BARN}
_PLACES = {text: place for place, text in _PLACE_TEXT.items()}
_ROUND = re.compile(r"[0-9]{1,6}")
_PART = re.compile(r"(\d):(?:start|(\w{1,2})(?:([+-]\d\d?)(b?)|x(\d):(\w{1,2})))", re.ASCII)


class NotationError(ValueError):
    """Text that does not say a card, position or action. Unlike `IllegalMove`, no rule is asked."""


def parse_card(text: str) -> Card:
    try:
        return Card(text.strip().upper())
    except ValueError:
        raise NotationError(f"{_quoted(text)} is not a card; cards are {' '.join(Card)}") from None


def parse_seat(text: str, seats: int) -> int:
    if text not in map(str, range(seats)):
        raise NotationError(f"{_quoted(text)} is not a seat; use 0 to {seats - 1}")
    return int(text)


def place_text(place: Place) -> str:
    return _PLACE_TEXT[place]


def parse_place(text: str, fields: int = FRESH) -> Place:
    place = _PLACES.get(text.strip().lower())
    if place is None or fields <= place < FRESH:
        raise NotationError(f"{_quoted(text)} is not a place; use 0 to {fields - 1}, s or b1 to b4")
    return place


def position_text(rules: Rules, board: Board) -> str:
    def seat_text(seat: int) -> str:
        marbles = sorted(places(board, seat), key=lambda place: (place != FRESH, place))
        return ",".join(map(place_text, marbles)) or "h"

    return "/".join(map(seat_text, range(rules.seats)))


def parse_position(text: str) -> tuple[int, Board]:
    """The number of seats and the board."""
    lanes = text.split("/")
    if len(lanes) not in TABLE_SIZES:
        raise NotationError(f"a position has 2 to 6 seats separated by '/', not {len(lanes)}")
    board, taken = EMPTY, set()
    for seat, lane in enumerate(lanes):
        for place in _parse_lane(lane, seat, len(lanes) * FIELDS_PER_SEAT):
            field = field_of(seat, place)
            spot = f"{place_text(place)} of seat {seat}" if field is None else f"field {field}"
            if spot in taken:
                raise NotationError(f"two marbles are on {spot}")
            taken.add(spot)
            board |= bit(seat, place)
    return len(lanes), board


def pack_text(pack: Pack) -> str:
    return "/".join(",".join(map(place_text, own)) for own in pack)


def parse_pack(rules: Rules, text: str) -> Pack:
    """Like a position, but with all four dogs of each seat, in their order."""
    pack = tuple(
        tuple(parse_place(place, rules.fields) for place in own.split(","))
        for own in text.split("/")
    )
    if len(pack) != rules.seats or any(len(own) != MARBLES for own in pack):
        raise NotationError(f"{rules.seats} seats need {MARBLES} dogs each")
    out = (",".join(place_text(place) for place in own if place != HOME) or "h" for own in pack)
    parse_position("/".join(out))  # It refuses two dogs on one field.
    return pack


def action_text(action: Action) -> str:
    match action:
        case Give(card):
            return f"give {card}"
        case Play(card, move):
            return " ".join([card, *map(_part_text, move)])
    return "fold"


def parse_action(text: str) -> Action:
    match text.lower().split():
        case ["fold"]:
            return Fold()
        case ["give", card]:
            return Give(parse_card(card))
        case [card, *parts]:
            return Play(parse_card(card), tuple(map(_parse_part, parts)))
    raise NotationError("an action cannot be empty")


def entry_text(entry: Entry) -> str:
    match entry:
        case Shuffle(cards):
            return " ".join(["shuffle", *cards])
        case Redeal(number, cards):
            return " ".join(["redeal", str(number), *cards])
        case ShownHands(number, hands, reshuffled):
            word = "shuffled-shown" if reshuffled else "shown"
            return f"{word} {number} {'/'.join(' '.join(hand) for hand in hands)}"
    return f"{entry.seat} {action_text(entry.action)}"


def parse_entry(text: str) -> Entry:
    first, _, rest = text.strip().partition(" ")
    if first == "shuffle":
        return Shuffle(_parse_cards(rest))
    if first in ("redeal", "shown", "shuffled-shown"):
        number, _, cards = rest.partition(" ")
        if not _ROUND.fullmatch(number):
            raise NotationError(f"{_quoted(number)} is not the number of a round")
        if first == "redeal":
            return Redeal(int(number), _parse_cards(cards))
        return ShownHands(int(number), tuple(map(_parse_cards, cards.split("/"))), first != "shown")
    if len(first) != 1 or first not in "012345":
        raise NotationError("an entry starts with a seat or with 'shuffle', 'redeal' or 'shown'")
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


def _parse_cards(text: str) -> Cards:
    return tuple(map(parse_card, text.split()))


def _parse_lane(text: str, seat: int, fields: int) -> list[Place]:
    if not text.strip():
        raise NotationError(f"seat {seat} is empty; write h for four marbles at home")
    marbles = [parse_place(token, fields) for token in text.split(",")]
    if marbles == [HOME]:
        return []
    if HOME in marbles:
        raise NotationError(f"seat {seat}: h stands alone; leave out the marbles at home")
    if len(marbles) > MARBLES:
        raise NotationError(f"seat {seat} has {len(marbles)} marbles; {MARBLES} is the most")
    return marbles


def _part_text(part: Part) -> str:
    match part:
        case Run(seat, place, steps, barn):
            return f"{seat}:{place_text(place)}{steps:+}{'b' if barn else ''}"
        case Swap(seat, place, other_seat, other_place):
            return f"{seat}:{place_text(place)}x{other_seat}:{place_text(other_place)}"
    return f"{part.seat}:start"


def _parse_part(text: str) -> Part:
    found = _PART.fullmatch(text)
    if not found:
        raise NotationError(f"{_quoted(text)} is not a part of a move")
    seat, place, steps, barn, other_seat, other_place = found.groups()
    if steps:
        return Run(int(seat), parse_place(place), int(steps), bool(barn))
    if place:
        return Swap(int(seat), parse_place(place), int(other_seat), parse_place(other_place))
    return Start(int(seat))


def _quoted(text: str) -> str:
    return repr(text.strip()[:20])
