"""What practice remembers: outcomes, and my mistakes. docs/saves.md has the format."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from dog_engine.review import Decision
from dog_net.protocol.sanitize import clean
from dog_net.storage.files import FileError, FileProblem, read_file, write_atomically
from dog_net.storage.finished_games import FinishedGame, KeptGame
from dog_tui.language.catalog import Catalog
from dog_tui.learning.practice.exercise import ExerciseOutcome, Mistake, exercise_from
from dog_tui.learning.practice.mistake_format import StoredMistake, mistake_from, stored_mistake
from dog_tui.settings import paths
from dog_tui.story.words.seatings import seating_of_game

_FORMAT, _VERSION = "dog-practice", 1


class ProgressError(Exception):
    """The file cannot be read or written, and is left as it is. `str()` says so in words."""


@dataclass
class Progress:
    """Puzzles and mistakes go by their ids."""

    outcomes: dict[str, ExerciseOutcome] = field(default_factory=dict)
    mistakes: dict[str, Mistake] = field(default_factory=dict)
    dates: dict[str, datetime] = field(default_factory=dict)  # When each mistake's game ended.
    reviewed: set[str] = field(default_factory=set)  # See `review_id`.
    latest: str = ""  # The last one tried.

    def note(self, exercise_id: str, outcome: ExerciseOutcome) -> None:
        self.outcomes[exercise_id] = outcome.after(self.outcomes.get(exercise_id))
        self.latest = exercise_id


class _Header(Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]


class _File(_Header):
    latest: str
    outcomes: dict[str, ExerciseOutcome]
    reviewed: list[str]
    mistakes: dict[str, StoredMistake]


def review_id(game: FinishedGame | KeptGame, seat: int) -> str:
    """By its moves, so that a copy of a game under another name is the same game."""
    return f"{game.moves_hash}-{seat}"


def mistake_id(game: FinishedGame, seat: int, decision: Decision) -> str:
    return f"{review_id(game, seat)}-{decision.entry}"


def load_progress(catalog: Catalog) -> Progress:
    """Raises `ProgressError`."""
    path = paths.practice_file()

    def error(key: str, detail: object = "") -> ProgressError:
        text = catalog(f"practice.file.{key}", path=path, detail=clean(str(detail), 120))
        return ProgressError(f"{text} {catalog('practice.file.left_alone')}")

    try:
        data = read_file(path)
        header = msgspec.json.decode(data, type=_Header)
        if header.format != _FORMAT:
            raise ValueError(f"its format is not {_FORMAT}")
        if header.version > _VERSION:
            raise error("newer")
        file = msgspec.json.decode(data, type=_File)
        mistakes = {key: mistake_from(stored) for key, stored in file.mistakes.items()}
    except FileError as failure:
        if isinstance(failure.__cause__, FileNotFoundError):
            return Progress()
        if failure.problem is FileProblem.UNREADABLE:
            raise error("unreadable", failure.detail) from failure
        raise error("damaged", "it is too large") from failure
    except (ValueError, RecursionError, msgspec.DecodeError) as failure:
        raise error("damaged", failure) from failure
    dates = {key: stored.ended for key, stored in file.mistakes.items()}
    return Progress(file.outcomes, mistakes, dates, set(file.reviewed), file.latest)


def remember_outcome(catalog: Catalog, exercise_id: str, outcome: ExerciseOutcome) -> None:
    """Raises `ProgressError`. It reads afresh, since another window may have written."""
    progress = load_progress(catalog)
    progress.note(exercise_id, outcome)
    _save(catalog, progress)


def remember_mistakes(
    catalog: Catalog, game: FinishedGame, seat: int, decisions: Iterable[Decision]
) -> str:
    """Keeps the faults among a finished review's decisions for practice, each of them once.

    Returns what went wrong, in words, or nothing. Not for a guest over SSH, who has no files:
    call it only where the launcher offers `StartMode.LEDGER`.
    """
    seating, reviewed = seating_of_game(game), review_id(game, seat)
    try:
        progress = load_progress(catalog)
        if reviewed not in progress.reviewed:
            progress.reviewed.add(reviewed)
            for decision in decisions:
                if decision.grade.is_fault:
                    key = mistake_id(game, seat, decision)
                    progress.mistakes[key] = exercise_from(decision, seating)
                    progress.dates[key] = game.ended
            _save(catalog, progress)
    except ProgressError as error:
        return str(error)
    return ""


def _save(catalog: Catalog, progress: Progress) -> None:
    path = paths.practice_file()
    mistakes = {
        key: stored_mistake(mistake, progress.dates[key])
        for key, mistake in progress.mistakes.items()
    }
    reviewed = sorted(progress.reviewed)
    file = _File(_FORMAT, _VERSION, progress.latest, progress.outcomes, reviewed, mistakes)
    try:
        write_atomically(path, msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n")
    except OSError as error:
        text = catalog("practice.file.unwritable", path=path, detail=error.strerror or "")
        raise ProgressError(text) from error
