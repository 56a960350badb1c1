"""Finished games, each in a text file that a person can read. docs/saves.md has the format."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from dog_engine.actions import Shuffle
from dog_engine.game import Phase
from dog_engine.notation import entry_text, opening_text, parse_entry, parse_opening
from dog_engine.record import Acted, BrokenRecord, Record, replay
from dog_engine.variant import HouseRule, Rules, Teams
from dog_net.protocol import limits
from dog_net.protocol.sanitize import clean, clean_name
from dog_net.storage.files import FileError, FileProblem, check_format, read_file, write_atomically

_FORMAT, _VERSION, _SUFFIX = "dog-game", 2, ".dog"
T = TypeVar("T")
# The same moves come up in game after game, which counts when hundreds are read.
_parse_entry = lru_cache(maxsize=16_384)(parse_entry)


@dataclass(frozen=True, slots=True)
class FinishedGame:
    id: str
    ended: datetime
    names: tuple[str, ...]
    record: Record
    me: int | None = None  # The seat of whoever kept the game.
    bots: frozenset[int] | None = None  # Their seats at the end. The first release did not say.

    @property
    def winners(self) -> tuple[int, ...]:
        last = self.record.entries[-1]
        assert isinstance(last, Acted)
        return self.record.rules.team(last.seat)


class KeptGame(NamedTuple):
    path: Path
    game: FinishedGame


class _Line(NamedTuple):
    number: int
    text: str


def game_id(table_id: str, game: int) -> str:
    return f"{table_id}-{game}"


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
        write_atomically(path, _text_of(game).encode())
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
    game, moves = _parse(path)
    try:
        won = ends_in_a_win(game.record)
    except BrokenRecord as broken:
        line = moves[broken.index].number
        raise FileError(path, FileProblem.ILLEGAL, line, reason=broken.reason) from broken
    if not won:
        raise FileError(path, FileProblem.UNFINISHED, moves[-1].number)
    return game


def read_unchecked(path: Path) -> FinishedGame:
    """Reads a game without playing its moves. Raises `FileError`."""
    return _parse(path)[0]


def game_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*{_SUFFIX}"))


def list_games(folder: Path) -> tuple[list[KeptGame], list[FileError]]:
    """The games, newest first, and the files that hold none. Only `read_game` checks the moves."""
    games, errors = [], []
    for path in game_files(folder):
        try:
            games.append(KeptGame(path, read_unchecked(path)))
        except FileError as error:
            errors.append(error)
    return sorted(games, key=lambda kept: kept.game.ended, reverse=True), errors


def _oldest_version(record: Record) -> int:
    """A game that the first release can replay is written so that it will."""
    taken_over = not all(isinstance(entry, Acted | Shuffle) for entry in record.entries)
    return _VERSION if taken_over or record.rules.teams is not Teams.PAIRS else 1


def _text_of(game: FinishedGame) -> str:
    record = game.record
    lines = [f"{_FORMAT} {_oldest_version(record)}", f"ended {game.ended.isoformat()}"]
    lines += [f"player {name}" for name in game.names]
    lines += [f"rule {rule}" for rule in sorted(record.rules.house)]
    if record.rules.teams is not Teams.PAIRS:
        lines.append(f"teams {record.rules.teams}")
    if game.bots is not None:
        lines.append(" ".join(["bots", *map(str, sorted(game.bots))]))
    if record.by_stand_in:
        lines.append(" ".join(["stand-in", *(str(n + 1) for n in sorted(record.by_stand_in))]))
    if game.me is not None:
        lines.append(f"me {game.me}")
    if position := opening_text(record):
        lines.append(f"position {position}")
    lines += [f"leader {record.leader}", "moves", *map(entry_text, record.entries), ""]
    return "\n".join(lines)


def _parse(path: Path) -> tuple[FinishedGame, list[_Line]]:
    head, moves = _sections(path)

    def read(line: _Line, parse: Callable[[str], T]) -> T:
        try:
            return parse(line.text)
        except (ValueError, OverflowError) as error:
            detail = clean(str(error), 120)
            raise FileError(path, FileProblem.DAMAGED, line.number, detail=detail) from error

    def optional(key: str, parse: Callable[[str], T]) -> T | None:
        return read(head[key][0], parse) if key in head else None

    def seat(text: str) -> int:
        if text not in map(str, range(len(names))):
            raise ValueError(f"{text!r} is not a seat")
        return int(text)

    def move_index(text: str) -> int:
        if not 1 <= int(text) <= len(moves):
            raise ValueError(f"there is no move {text}")
        return int(text) - 1

    for key in ("ended", "player", "leader"):
        if key not in head:
            raise FileError(
                path, FileProblem.DAMAGED, moves[0].number - 1, detail=f"no {key!r} line"
            )
    names = tuple(clean_name(line.text) for line in head["player"])
    house = frozenset(read(line, HouseRule) for line in head.get("rule", ()))
    teams = optional("teams", Teams) or Teams.PAIRS
    rules = read(head["player"][-1], lambda _: Rules(len(names), house, teams))
    entries = tuple(read(line, _parse_entry) for line in moves)
    if not isinstance(entries[-1], Acted):
        raise FileError(path, FileProblem.UNFINISHED, moves[-1].number)
    board = optional("position", lambda text: parse_opening(rules, text))
    by_stand_in = optional("stand-in", lambda text: frozenset(map(move_index, text.split())))
    bots = optional("bots", lambda text: frozenset(map(seat, text.split())))
    record = Record(
        rules, read(head["leader"][0], seat), entries, board, by_stand_in or frozenset()
    )
    ended = read(head["ended"][0], lambda text: datetime.fromisoformat(text).astimezone(UTC))
    return FinishedGame(path.stem, ended, names, record, optional("me", seat), bots), moves


def _sections(path: Path) -> tuple[dict[str, list[_Line]], list[_Line]]:
    """The lines before `moves` by their first word, and those after it."""
    first, *rest = read_file(path).split(b"\n")
    check_format(path, first, _FORMAT, _VERSION)
    head: dict[str, list[_Line]] = {}
    moves = []
    for number, raw in enumerate(rest, start=2):
        text = raw.decode(errors="replace").strip()
        if not text or text.startswith("#"):
            continue
        if "moves" in head:
            moves.append(_Line(number, text))
        else:
            key, _, value = text.partition(" ")
            head.setdefault(key, []).append(_Line(number, value.strip()))
    if not moves:
        raise FileError(path, FileProblem.UNFINISHED, len(rest) + 1)
    return head, moves
