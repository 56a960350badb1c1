"""The few facts of each finished game that the ledger needs, and a cache of them.

Reading a game takes milliseconds, which add up over years of games. So each file is read once,
and again only when it changes. The cache can be deleted at any time.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from dog_engine.actions import Play, Start
from dog_engine.board import at_home, barn_count, has_won
from dog_engine.game import new_game
from dog_engine.illegal_move import IllegalMove
from dog_engine.record import Acted, Role
from dog_engine.referee import walk
from dog_net.storage.files import FileError, FileProblem, write_atomically
from dog_net.storage.finished_games import FinishedGame, game_files, read_game, read_unchecked

_CACHE_VERSION = 2


class PlayerFacts(msgspec.Struct, array_like=True):
    name: str
    role: Role
    catches: int = 0  # Opponents' dogs sent to the kennel.
    caught: int = 0  # Own dogs sent there, by anyone.
    in_barn: int = 0  # At the end.


class GameFacts(msgspec.Struct, array_like=True):
    id: str
    ended: datetime
    players: list[PlayerFacts]  # For each seat, whom the game counts for.
    teams: tuple[tuple[int, ...], ...]
    winners: tuple[int, ...]
    cards: int  # Played in all.


class _CachedFile(msgspec.Struct, array_like=True):
    stamp: tuple[int, int]  # Size and time of change.
    facts: GameFacts


class _Cache(msgspec.Struct):
    version: int
    files: dict[str, _CachedFile]


def read_facts(folder: Path, cache_file: Path) -> tuple[list[GameFacts], list[FileError]]:
    """Each game in a folder once, oldest first, and the files that hold none."""
    cached = _read_cache(cache_file)
    files, errors = {}, []
    for path in game_files(folder):
        try:
            stamp, known = _stamp(path), cached.get(path.name)
            is_fresh = known is not None and known.stamp == stamp
            files[path.name] = known if known and is_fresh else _CachedFile(stamp, _facts_in(path))
        except FileError as error:
            errors.append(error)
    if files != cached:
        with suppress(OSError):
            write_atomically(cache_file, msgspec.json.encode(_Cache(_CACHE_VERSION, files)))
    games = {file.facts.id: file.facts for file in files.values()}
    return sorted(games.values(), key=lambda game: game.ended), errors


def facts_of(game: FinishedGame) -> GameFacts | None:
    """None unless the moves are legal and end in a win.

    It follows the board alone, which is several times quicker than a replay with hands and dogs.
    """
    record, rules = game.record, game.record.rules
    players = [PlayerFacts(player.name, player.role) for player in game.players]
    board, cards = new_game(rules, record.leader, record.board).board, 0
    waiting = [at_home(board, seat) for seat in range(rules.seats)]
    for entry in record.entries:
        if not (isinstance(entry, Acted) and isinstance(play := entry.action, Play)):
            continue
        cards += 1
        if not play.move:
            continue
        try:
            board = walk(rules, board, entry.seat, play)[-1]
        except IllegalMove:
            return None
        if isinstance(play.move[0], Start):
            waiting[play.move[0].seat] -= 1
        for seat, before in enumerate(waiting):
            if caught := at_home(board, seat) - before:
                waiting[seat] += caught
                players[seat].caught += caught
                if seat not in rules.team(entry.seat):
                    players[entry.seat].catches += caught
    if not has_won(rules, board, game.winners[0]):
        return None
    for seat, player in enumerate(players):
        player.in_barn = barn_count(board, seat)
    return GameFacts(game.id, game.ended, players, rules.all_teams(), game.winners, cards)


def _facts_in(path: Path) -> GameFacts:
    """Raises `FileError`."""
    game = read_unchecked(path)
    seats = range(len(game.names))
    is_seated = all(
        entry.seat in seats for entry in game.record.entries if isinstance(entry, Acted)
    )
    if is_seated and (facts := facts_of(game)):
        return facts
    read_game(path)  # The full check names the line at fault.
    raise FileError(path, FileProblem.UNFINISHED)


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError as error:
        raise FileError.of(path, error) from error
    return status.st_size, status.st_mtime_ns


def _read_cache(path: Path) -> dict[str, _CachedFile]:
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        cache = msgspec.json.decode(path.read_bytes(), type=_Cache)
        if cache.version == _CACHE_VERSION:
            return cache.files
    return {}
