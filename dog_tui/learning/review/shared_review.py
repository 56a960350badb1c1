"""One seat's review, worked out in a second process for as long as anyone follows it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import replace
from functools import partial

from dog_engine.review import Decision, Review, review
from dog_net.storage.finished_games import FinishedGame
from dog_net.worker.process import WorkerProcess
from dog_tui.language.catalog import Catalog
from dog_tui.learning.practice.attempt import Attempt
from dog_tui.learning.practice.exercise import ExerciseOutcome, exercise_from
from dog_tui.learning.practice.progress import (
    ProgressError,
    mistake_id,
    remember_mistakes,
    remember_outcome,
)
from dog_tui.learning.review.wording import ReviewWords
from dog_tui.session.player_session import PlayerSession
from dog_tui.settings.model import SettingsStore
from dog_tui.story.words.seats import seating_of_game


class SharedReview:
    def __init__(
        self, catalog: Catalog, game: FinishedGame, seat: int, own_seat: int | None = None
    ) -> None:
        """Practice is told of the mistakes of `own_seat` alone, and of attempts at them."""
        self.game, self.seat = game.for_review(seat), seat
        self.latest = Review(0, 1, (), (), ())
        self.is_done = self.has_failed = False
        self.problem = ""  # Why its mistakes could not be kept.
        self._catalog, self._own_seat, self._remembers = catalog, own_seat, seat == own_seat
        self._followers: list[asyncio.Event] = []
        self._task: asyncio.Task[None] | None = None

    @property
    def share_done(self) -> float:
        return 1.0 if self.is_done else self.latest.done / max(1, self.latest.total)

    @property
    def faults(self) -> tuple[Decision, ...]:
        return self.latest.faults

    def of_seat(self, seat: int) -> "SharedReview":
        return SharedReview(self._catalog, self.game, seat, self._own_seat)

    async def follow(self, on_change: Callable[[], object]) -> None:
        """Returns at the verdict. Cancelling the last follower stops the work."""
        if self.is_done:
            return
        task = self._task = self._task or asyncio.create_task(self._run())
        changed = asyncio.Event()
        self._followers.append(changed)
        task.add_done_callback(lambda _: changed.set())
        try:
            while not task.done():
                await changed.wait()
                changed.clear()
                on_change()
        finally:
            self._followers.remove(changed)
            if not self._followers:
                task.cancel()
                self._task = None

    def retry(self, store: SettingsStore, fault: Decision) -> Attempt:
        """A second go at a fault. Practice counts it as an attempt of its own."""
        seating, faults = replace(seating_of_game(self.game), me=self.seat), self.faults
        return Attempt(
            store,
            exercise_from(fault, seating),
            ReviewWords(store.settings.catalog, seating).fault_heading(fault, faults),
            on_outcome=partial(self._note, fault),
            has_next=fault != faults[-1],
        )

    def note_answer_seen(self, decision: Decision) -> None:
        """Whoever has seen it can no longer solve it at first try."""
        if decision.grade.is_fault:
            self._note(decision, ExerciseOutcome.TRIED)

    def _note(self, fault: Decision, outcome: ExerciseOutcome) -> None:
        if self._remembers:
            try:
                remember_outcome(self._catalog, mistake_id(self.game, self.seat, fault), outcome)
            except ProgressError as error:
                self.problem = str(error)

    async def _run(self) -> None:
        worker, self.has_failed = WorkerProcess(), False
        try:
            record, player = self.game.record, self.game.players[self.seat].id
            async with aclosing(worker.stream(review, record, self.seat, player)) as stream:
                async for latest in stream:
                    # A second run repeats the first, so what that found stays in view.
                    if latest.done >= self.latest.done:
                        self.latest = latest
                        for changed in self._followers:
                            changed.set()
        except Exception:  # It runs unasked at a table, which must go on without it.
            logging.getLogger(__name__).exception("the review failed")
            self.has_failed = True
            return
        finally:
            worker.close()
        self.is_done = True
        if self._remembers:
            self.problem = remember_mistakes(self._catalog, self.game, self.seat, self.faults)


class TableReviews:
    """The review of the game that has ended at a table, made once a seat."""

    def __init__(self, session: PlayerSession) -> None:
        self._session = session
        self._reviews: dict[int, SharedReview] = {}

    @property
    def current(self) -> SharedReview | None:
        """A spectator's looks at the winners."""
        session = self._session
        if (game := session.finished) is None:
            return None
        me = session.my_finished_seat
        seat = game.winners[0] if me is None else me
        if seat not in self._reviews or self._reviews[seat].game.moves_hash != game.moves_hash:
            is_mine = me is not None and game.keeper == session.first_person
            own_seat = me if is_mine and session.has_ledger else None
            self._reviews[seat] = SharedReview(session.catalog, game, seat, own_seat)
        return self._reviews[seat]
