"""Runs a finished game's review unasked, from the first look at the result until the next game."""

import asyncio

from textual.worker import Worker

from dog_tui.learning.review.shared_review import SharedReview, TableReviews
from dog_tui.session.player_session import PlayerSession
from dog_tui.tui.app import DogApp

_SECONDS_BEFORE = 1.0  # Whoever goes straight on to a rematch does not start one.


class BackgroundReview:
    def __init__(self, app: DogApp, session: PlayerSession, reviews: TableReviews) -> None:
        self._app, self._session, self._reviews = app, session, reviews
        self._review: SharedReview | None = None
        self._worker: Worker[None] | None = None

    def update(self, shows_result: bool) -> None:
        # Guests over SSH all run on the host's machine, so their reviews wait to be asked for.
        is_wanted = self._session.has_ledger and (shows_result or self._review is not None)
        review = self._reviews.current if is_wanted else None
        if review is not self._review:
            self.stop()
            self._review = review
            if review:
                self._worker = self._app.run_worker(self._follow)

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()

    async def _follow(self) -> None:
        await asyncio.sleep(_SECONDS_BEFORE)
        if self._review:
            await self._review.follow(self._app.show_screens)
