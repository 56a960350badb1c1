"""A game's history: every action and every actual shuffle. It replays without any seed."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from random import Random
from typing import NamedTuple

from dog_engine.actions import Action, Give, Play, Redeal, ShownHands, Shuffle
from dog_engine.board import Board
from dog_engine.cards import in_order
from dog_engine.events import Event
from dog_engine.game import Game, apply, apply_redeal, apply_shown_hands, apply_shuffle, new_game
from dog_engine.illegal_move import IllegalMove, Reason
from dog_engine.tuple_equality import distinct
from dog_engine.variant import Rules


@distinct
class Acted(NamedTuple):
    seat: int
    action: Action


Entry = Acted | Shuffle | Redeal | ShownHands


class Role(StrEnum):
    PERSON = "person"
    BOT = "bot"
    STAND_IN = "stand-in"  # A bot that plays for a person, under that person's id and name.


@distinct
class Player(NamedTuple):
    """Whoever makes an entry. Seats change hands and names repeat, so only the id says who."""

    id: int
    name: str
    role: Role = Role.PERSON


@distinct
class Record(NamedTuple):
    rules: Rules
    leader: int
    entries: tuple[Entry, ...] = ()
    board: Board | None = None  # Set only where a game did not begin as the rules say.
    made_by: tuple[Player | None, ...] = ()  # For each entry, as far as is known.

    def maker(self, index: int) -> Player | None:
        """None for a deal, and in a game that was played at no table."""
        return self.made_by[index] if index < len(self.made_by) else None

    def deciders(self, seat: int) -> list[Player]:
        """Who made each of a seat's decisions. A fold is none, and a changed gift is one."""
        found: dict[tuple[int, bool], Player] = {}
        turn = 0
        for entry, maker in zip(self.entries, self.made_by, strict=False):
            action = entry.action if isinstance(entry, Acted) else None
            turn += not isinstance(action, Give)
            is_own = isinstance(entry, Acted) and entry.seat == seat
            if is_own and maker and isinstance(action, Give | Play):
                found[turn, isinstance(action, Give)] = maker
        return list(found.values())

    def main_player(self, seat: int) -> Player | None:
        """Who made most of a seat's decisions, and so is whom the game counts for.

        Of two who made as many, it is the one who played last.
        """
        ranked = Counter(reversed(self.deciders(seat))).most_common(1)
        return ranked[0][0] if ranked else None


@distinct
class Moment(NamedTuple):
    """One entry of a history, with the game on either side of it."""

    before: Game
    entry: Entry
    after: Game
    events: list[Event]


class BrokenRecord(Exception):
    """A history holds something that the rules forbid. `index` counts entries from 0."""

    def __init__(self, index: int, reason: Reason) -> None:
        super().__init__(index, reason)
        self.index = index
        self.reason = reason


def shuffled(game: Game, chance: Random) -> Shuffle:
    """The shuffle that a game in `Phase.SHUFFLE` waits for.

    The discards are sorted first, so that a seed gives the same deals however they are played.
    """
    return Shuffle(tuple(chance.sample(in_order(game.discards), len(game.discards))))


def apply_entry(game: Game, entry: Entry) -> tuple[Game, list[Event]]:
    if isinstance(entry, Acted):
        return apply(game, entry.seat, entry.action)
    if isinstance(entry, Shuffle):
        return apply_shuffle(game, entry)
    if isinstance(entry, Redeal):
        return apply_redeal(game, entry)
    return apply_shown_hands(game, entry)


def replay(record: Record) -> Iterator[Moment]:
    """Plays a history again, checking every entry. Raises `BrokenRecord`."""
    game = new_game(record.rules, record.leader, record.board)
    for index, entry in enumerate(record.entries):
        try:
            after, events = apply_entry(game, entry)
        except IllegalMove as illegal:
            raise BrokenRecord(index, illegal.reason) from illegal
        yield Moment(game, entry, after, events)
        game = after
