"""What practice remembers: outcomes, and my mistakes. docs/developers/saves.md has the format."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from dog_engine.actions import Give, Play
from dog_engine.cards import DECK, JACK, Card, in_order
from dog_engine.dogs import board_under
from dog_engine.game import Phase
from dog_engine.illegal_move import IllegalMove
from dog_engine.movegen import may_idle
from dog_engine.notation import (
    action_text,
    pack_text,
    parse_action,
    parse_card,
    parse_pack,
)
from dog_engine.referee import walk
from dog_engine.review import Decision
from dog_engine.variant import HouseRule, Rules, Teams
from dog_engine.view import SeatView
from dog_net.protocol.sanitize import clean, clean_name
from dog_net.storage.files import FileError, FileProblem, read_file, write_atomically
from dog_net.storage.finished_games import FinishedGame, KeptGame
from dog_tui.language.catalog import Catalog
from dog_tui.learning.practice.exercise import ExerciseOutcome, Mistake, exercise_from
from dog_tui.settings import paths
from dog_tui.story.words.seats import seating_by_names, seating_of_game

_MOST_CARDS = 6
_YEARS = range(1971, 3000)  # Those that every system can show in local time.
_Seat = Annotated[int, Meta(ge=0)]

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


class StoredMistake(Struct, omit_defaults=True):
    """All that the seat knew, so that a mistake outlives its game's file."""

    ended: Annotated[datetime, Meta(tz=True)]
    names: tuple[str, ...]
    teams: Teams
    round: Annotated[int, Meta(ge=1, lt=10**6)]
    leader: _Seat
    seat: _Seat
    dogs: str  # Like a position, but with all four dogs of each seat, in their order.
    hand: str
    hand_sizes: tuple[Annotated[int, Meta(ge=0, le=_MOST_CARDS)], ...]
    discards: str
    played: str
    better: str
    loss: Annotated[float, Meta(ge=0, le=1)]
    gift: Card | None = None
    rules: tuple[HouseRule, ...] = ()


def stored_mistake(mistake: Mistake, ended: datetime) -> StoredMistake:
    view = mistake.view
    assert view.seat is not None
    return StoredMistake(
        ended=ended if ended.year in _YEARS else datetime(_YEARS.start, 1, 1, tzinfo=UTC),
        names=mistake.seating.names,
        teams=view.rules.teams,
        round=view.round,
        leader=view.leader,
        seat=view.seat,
        dogs=pack_text(view.pack),
        hand=" ".join(view.hand),
        hand_sizes=view.hand_sizes,
        discards=" ".join(view.discards),
        played=action_text(mistake.played),
        better=action_text(mistake.better),
        loss=round(min(1.0, max(0.0, mistake.loss)), 4),
        gift=view.gift,
        rules=tuple(sorted(view.rules.house)),
    )


def mistake_from(stored: StoredMistake) -> Mistake:
    """Raises `ValueError` for anything that could not have come from a game."""
    rules = Rules(len(stored.names), frozenset(stored.rules), stored.teams)
    seat, sizes = stored.seat, stored.hand_sizes
    hand = in_order(tuple(map(parse_card, stored.hand.split())))
    discards = tuple(map(parse_card, stored.discards.split()))
    if max(seat, stored.leader) >= rules.seats or len(sizes) != rules.seats:
        raise ValueError("a mistake's seats do not fit its table")
    if stored.ended.year not in _YEARS:
        raise ValueError(f"no game ended in {stored.ended.year}")
    seen = (*hand, *discards)
    too_many = any(seen.count(card) > DECK.count(card) for card in set(seen))
    if too_many or sizes[seat] != len(hand) or sum(sizes) + len(discards) > len(DECK):
        raise ValueError("a mistake's cards do not add up")
    pack, is_gift = parse_pack(rules, stored.dogs), isinstance(parse_action(stored.played), Give)
    view = SeatView(
        rules=rules,
        board=board_under(pack),
        pack=pack,
        seat=seat,
        hand=hand,
        hand_sizes=sizes,
        discards=discards,
        gift=stored.gift,
        phase=Phase.GIVE if is_gift else Phase.PLAY,
        round=stored.round,
        leader=stored.leader,
        waiting_for=(seat,),
        decision=0,
        winners=(),
    )
    played, better = (_legal_action(view, text) for text in (stored.played, stored.better))
    seating = seating_by_names(tuple(map(clean_name, stored.names)), seat)
    return Mistake(view, seating, played, better, stored.loss)


def _legal_action(view: SeatView, text: str) -> Play | Give:
    assert view.seat is not None
    action = parse_action(text)
    kind = Give if view.phase is Phase.GIVE else Play
    if not isinstance(action, Play | Give) or not isinstance(action, kind):
        raise ValueError(f"{text!r} does not fit its position")
    if action.card not in view.hand:
        raise ValueError(f"{text!r} needs a card that is not in the hand")
    is_idle = action == Play(JACK, ()) and may_idle(view.rules, view.board, view.seat, view.hand)
    try:
        if isinstance(action, Play) and not is_idle:
            walk(view.rules, view.board, view.seat, action)
    except IllegalMove as error:
        raise ValueError(f"{text!r} is illegal") from error
    return action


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

    Returns what went wrong, in words, or nothing. Not for a guest over SSH, who has no files.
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
