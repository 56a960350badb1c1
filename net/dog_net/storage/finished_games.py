"""Finished games, each in a readable text file. docs/developers/saves.md has the format.

A game is known by its content: its players' names and its moves. So a copy is the same game
whatever its file is called, and two endings of one save are two games.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from hashlib import sha256
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from dog_engine.game import Phase
from dog_engine.notation import entry_text, opening_text, parse_entry, parse_opening
from dog_engine.record import Acted, BrokenRecord, Entry, Player, Record, Role, replay
from dog_engine.variant import HouseRule, Rules, Teams
from dog_net.protocol import limits
from dog_net.protocol.sanitize import clean, clean_name, clean_player, name_key
from dog_net.storage.files import (
    FileError,
    FileProblem,
    check_format,
    last_changed,
    read_file,
    write_atomically,
)
from dog_net.table.people import BOT_NAMES, free_name

_FORMAT, _VERSION, _SUFFIX = "dog-game", 3, ".dog"
T = TypeVar("T")
# The same moves and tables come up in game after game, which counts when thousands are read.
_parse_entry = lru_cache(maxsize=16_384)(parse_entry)
_rules = lru_cache(Rules)
_MOVES_LINE = re.compile(r"^[^\S\n]*moves[^\S\n]*$", re.MULTILINE)


@dataclass(frozen=True)
class FinishedGame:
    record: Record
    players: tuple[Player, ...]  # For each seat, whom the game counts for.
    ended: datetime
    keeper: int | None = None  # The id of whoever kept the game, who may only have watched.

    @classmethod
    def of(
        cls,
        record: Record,
        names: Sequence[str],
        ended: datetime,
        me: int | None = None,
        bots: Collection[int] | None = None,
        by_stand_in: Collection[int] = (),
    ) -> Self:
        """From who sat where at the end, which is all that versions 1 and 2 of the file say."""
        seated = _seated(record.rules, names, me, bots)

        def maker(index: int, entry: Entry) -> Player | None:
            if not isinstance(entry, Acted) or entry.seat >= len(seated):
                return None
            player = seated[entry.seat]
            is_for_person = index in by_stand_in and player.role is Role.PERSON
            return player._replace(role=Role.STAND_IN) if is_for_person else player

        made_by = tuple(maker(index, entry) for index, entry in enumerate(record.entries))
        record = record._replace(made_by=made_by)
        if by_stand_in:
            seated = [record.main_player(seat) or last for seat, last in enumerate(seated)]
        return cls(record, tuple(seated), ended, None if me is None else seated[me].id)

    @property
    def id(self) -> str:
        return _game_id(self.names, self.moves_hash)

    @cached_property
    def moves_hash(self) -> str:
        return _hash("\n".join(map(entry_text, self.record.entries)))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return _numbered(tuple(player.name for player in self.players))

    @property
    def bots(self) -> frozenset[int]:
        return frozenset(seat for seat, each in enumerate(self.players) if each.role is Role.BOT)

    @property
    def winners(self) -> tuple[int, ...]:
        last = self.record.entries[-1]
        assert isinstance(last, Acted)
        return self.record.rules.team(last.seat)

    @property
    def my_seats(self) -> tuple[int, ...]:
        """Those that count for the keeper."""
        mine = self.keeper, Role.PERSON
        return tuple(seat for seat, each in enumerate(self.players) if (each.id, each.role) == mine)

    @cached_property
    def seats_played(self) -> tuple[int, ...]:
        """Those on which the keeper played, however briefly."""
        players = self.featuring(self.keeper).players
        return tuple(seat for seat, each in enumerate(players) if each.id == self.keeper)

    @property
    def me(self) -> int | None:
        return next(iter(self.my_seats or self.seats_played), None)

    def is_mostly_theirs(self, seat: int) -> bool:
        """Whether the player named for a seat made most of its decisions. See `featuring`."""
        player = self.players[seat]
        return player.role is not Role.STAND_IN and self.record.main_player(seat) in (player, None)

    def featuring(self, player_id: int | None) -> Self:
        """With that player on every seat on which they played, for a review of their part."""
        players = list(self.players)
        for entry, maker in zip(self.record.entries, self.record.made_by, strict=False):
            is_theirs = maker and maker.id == player_id and maker.role is not Role.STAND_IN
            if maker and is_theirs and isinstance(entry, Acted):
                players[entry.seat] = maker
        keeper = self.keeper if self.keeper == player_id else None
        return replace(self, players=tuple(players), keeper=keeper)

    def for_review(self, seat: int) -> Self:
        """A review of a seat on which the keeper played is of the keeper's own part."""
        return self.featuring(self.keeper) if seat in self.seats_played else self


class KeptGame(NamedTuple):
    """What a list shows of a game. It is read without parsing the moves."""

    path: Path
    ended: datetime
    names: tuple[str, ...]
    winners: tuple[int, ...]
    me: int | None
    moves_hash: str

    @property
    def id(self) -> str:
        return _game_id(self.names, self.moves_hash)


def ends_in_a_win(record: Record) -> bool:
    """Raises `BrokenRecord`."""
    phase = None
    for moment in replay(record):
        phase = moment.after.phase
    return phase is Phase.OVER


def keep_game(folder: Path, game: FinishedGame) -> Path:
    """Keeps a game once, however often it is offered. Raises `OSError`."""
    path = folder / f"{game.id}{_SUFFIX}"
    if not path.exists():
        write_atomically(path, "\n".join(_lines_of(game)).encode())
    return path


class ArchiveWriter:
    """Keeps the games that a host sends, but not so many that a bad one could fill the disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._offered: set[str] = set()

    def keep(self, game: FinishedGame) -> bool:
        """False if the game cannot be written. Each game is tried once."""
        if game.id in self._offered or len(self._offered) >= limits.GAMES_KEPT:
            return True
        self._offered.add(game.id)
        try:
            keep_game(self._folder, game)
        except OSError:
            return False
        return True


def read_game(path: Path) -> FinishedGame:
    """Reads a game and checks every move. Raises `FileError`."""
    file = _GameFile(path)
    game = file.game()
    try:
        won = ends_in_a_win(game.record)
    except BrokenRecord as broken:
        line = file.moves[broken.index].number
        raise FileError(path, FileProblem.ILLEGAL, line, reason=broken.reason) from broken
    if not won:
        raise FileError(path, FileProblem.UNFINISHED, file.moves[-1].number)
    return game


def read_unchecked(path: Path) -> FinishedGame:
    """Reads a game without playing its moves. Raises `FileError`."""
    return _GameFile(path).game()


def game_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: path.name)


def list_games(folder: Path, latest: int | None = None) -> tuple[list[KeptGame], list[FileError]]:
    """Each game once, newest first, and the files that hold none. No move is checked.

    `latest` reads only so many of the files, those that were written last.
    """
    games: dict[str, KeptGame] = {}
    errors = []
    files = game_files(folder)
    for path in nlargest(latest, files, key=last_changed) if latest else files:
        try:
            kept = _GameFile(path).summary()
        except FileError as error:
            errors.append(error)
            continue
        # Of several copies, one that has my seat is the most useful.
        if games.setdefault(kept.id, kept).me is None and kept.me is not None:
            games[kept.id] = kept
    return sorted(games.values(), key=lambda kept: kept.ended, reverse=True), errors


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _game_id(names: Sequence[str], moves_hash: str) -> str:
    return _hash("\n".join([*names, moves_hash]))


@lru_cache
def _numbered(names: tuple[str, ...]) -> tuple[str, ...]:
    """Someone's second hand is Mia II, as at the table."""
    unique: list[str] = []
    for name in names:
        unique.append(free_name(name, unique))
    return tuple(unique)


def _seated(
    rules: Rules, names: Sequence[str], me: int | None, bots: Collection[int] | None
) -> list[Player]:
    if bots is None:  # The first release knows them only by name.
        bots = [seat for seat, name in enumerate(names) if name in BOT_NAMES and seat != me]
    seated = [
        Player(seat + 1, name, Role.BOT if seat in bots else Role.PERSON)
        for seat, name in enumerate(names)
    ]
    if me is not None:  # My partner with a numeral after my name was my second hand.
        second_hand = name_key(free_name(names[me], [names[me]]))
        for mate in rules.team(me):
            if name_key(names[mate]) == second_hand and mate not in bots:
                seated[mate] = seated[me]
    return seated


def _lines_of(game: FinishedGame) -> Iterator[str]:
    record = game.record
    yield from (f"{_FORMAT} {_VERSION}", f"ended {game.ended.isoformat()}")
    yield from (f"player {player.name}" for player in game.players)
    yield " ".join(["who", *(f"{player.role}:{player.id}" for player in game.players)])
    others: dict[Player, list[str]] = {}
    for index, entry in enumerate(record.entries):
        maker = record.maker(index)
        if maker and isinstance(entry, Acted) and maker != game.players[entry.seat]:
            others.setdefault(maker, []).append(str(index + 1))
    for other, numbers in others.items():
        yield f"other {other.role}:{other.id} {','.join(numbers)} {other.name}"
    yield from (f"rule {rule}" for rule in sorted(record.rules.house))
    if record.rules.teams is not Teams.PAIRS:
        yield f"teams {record.rules.teams}"
    if game.me is not None:
        yield from (f"me {game.me}", f"keeper {game.keeper}")
    if position := opening_text(record):
        yield f"position {position}"
    yield from (f"leader {record.leader}", "moves", *map(entry_text, record.entries), "")


class _Line(NamedTuple):
    number: int
    text: str


def _lines_in(text: str, first: int) -> list[_Line]:
    """Without blank lines and comments."""
    stripped = enumerate(map(str.strip, text.split("\n")), first)
    return [_Line(number, line) for number, line in stripped if line and line[0] != "#"]


def _player(who: str, name: str) -> Player:
    role, _, number = who.partition(":")
    return clean_player(Player(int(number), name, Role(role)))


class _GameFile:
    """Reads a file of any version. Everything here raises `FileError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        first, _, rest = read_file(path).partition(b"\n")
        check_format(path, first, _FORMAT, _VERSION)
        head, *body = _MOVES_LINE.split(rest.decode(errors="replace"), maxsplit=1)
        self._head: dict[str, list[_Line]] = {}  # The lines before `moves`, by their first word.
        for number, text in _lines_in(head, 2):
            key, _, value = text.partition(" ")
            self._head.setdefault(key, []).append(_Line(number, value.strip()))
        self._body, self._moves_line = "".join(body), 2 + head.count("\n")
        self._entries = list(filter(None, map(str.strip, self._body.split("\n"))))
        if "#" in self._body:
            self._entries = [line.text for line in self.moves]
        if not self._entries:
            raise FileError(path, FileProblem.UNFINISHED, self._moves_line)
        for key in ("ended", "player", "leader"):
            if key not in self._head:
                detail = f"no {key!r} line"
                raise FileError(path, FileProblem.DAMAGED, self._moves_line, detail=detail)
        self._names = tuple(clean_name(line.text) for line in self._head["player"])
        house = frozenset(self._all("rule", HouseRule))
        teams = self._first("teams", Teams) or Teams.PAIRS
        seats = len(self._names)
        self._rules = self._read(self._head["player"][-1], lambda _: _rules(seats, house, teams))
        self._ended = self._all("ended", lambda at: datetime.fromisoformat(at).astimezone(UTC))[0]

    @cached_property
    def moves(self) -> list[_Line]:
        return _lines_in(self._body, self._moves_line)

    def summary(self) -> KeptGame:
        last = _Line(self._moves_line + self._body.rstrip().count("\n"), self._entries[-1])
        winner = self._read(last, _parse_entry)
        if not isinstance(winner, Acted) or winner.seat >= self._rules.seats:
            raise FileError(self._path, FileProblem.UNFINISHED, last.number)
        return KeptGame(
            self._path,
            self._ended,
            _numbered(self._names),
            self._rules.team(winner.seat),
            self._first("me", self._seat),
            _hash("\n".join(self._entries)),
        )

    def game(self) -> FinishedGame:
        entries = tuple(self._read(line, _parse_entry) for line in self.moves)
        if not isinstance(entries[-1], Acted):
            raise FileError(self._path, FileProblem.UNFINISHED, self.moves[-1].number)
        board = self._first("position", lambda text: parse_opening(self._rules, text))
        record = Record(self._rules, self._all("leader", self._seat)[0], entries, board)
        players = self._first("who", self._players)
        if players is None:
            return FinishedGame.of(
                record,
                self._names,
                self._ended,
                self._first("me", self._seat),
                self._first("bots", lambda text: set(map(self._seat, text.split()))),
                self._first("stand-in", lambda text: set(map(self._index, text.split()))) or (),
            )
        by_seat = dict(enumerate(players))
        others = {index: who for part in self._all("other", self._other) for index, who in part}
        made_by = tuple(
            others.get(index, by_seat.get(entry.seat)) if isinstance(entry, Acted) else None
            for index, entry in enumerate(entries)
        )
        record = record._replace(made_by=made_by)
        return FinishedGame(record, players, self._ended, self._first("keeper", int))

    def _read(self, line: _Line, parse: Callable[[str], T]) -> T:
        try:
            return parse(line.text)
        except (ValueError, OverflowError) as error:
            detail = clean(str(error), 120)
            raise FileError(self._path, FileProblem.DAMAGED, line.number, detail=detail) from error

    def _all(self, key: str, parse: Callable[[str], T]) -> list[T]:
        return [self._read(line, parse) for line in self._head.get(key, ())]

    def _first(self, key: str, parse: Callable[[str], T]) -> T | None:
        return self._read(self._head[key][0], parse) if key in self._head else None

    def _seat(self, text: str) -> int:
        if text not in map(str, range(len(self._names))):
            raise ValueError(f"{text!r} is not a seat")
        return int(text)

    def _index(self, text: str) -> int:
        if not 1 <= int(text) <= len(self._entries):
            raise ValueError(f"there is no move {text}")
        return int(text) - 1

    def _players(self, text: str) -> tuple[Player, ...]:
        if len(text.split()) != len(self._names):
            raise ValueError("it must name one player for each seat")
        return tuple(map(_player, text.split(), self._names))

    def _other(self, text: str) -> list[tuple[int, Player]]:
        who, numbers, name = text.split(maxsplit=2)
        player = _player(who, name)
        return [(self._index(number), player) for number in numbers.split(",")]
