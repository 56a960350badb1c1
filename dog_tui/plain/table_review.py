"""The coach at a table, in a task of its own, so that chat and the next game still get through."""

import asyncio
from typing import Any

from dog_tui.flows.front_end import FrontEnd
from dog_tui.learning.review.shared_review import TableReviews
from dog_tui.plain.console import Console
from dog_tui.plain.review import CoachRequest, PlainReview
from dog_tui.session.player_session import PlayerSession


class TableReview:
    def __init__(self, console: Console, session: PlayerSession, front: FrontEnd) -> None:
        self._front = front
        self._console, self._reviews = console, TableReviews(session)
        self._coach: PlainReview | None = None
        self._task: asyncio.Task[None] | None = None
        self._takes_lines = False

    async def holds_lines(self, until: asyncio.Future[Any]) -> bool:
        """If the table's next line has to wait for the coach, this waits for either to be done."""
        if self._task is None or not self._takes_lines:
            return False
        await asyncio.wait([until, self._task], return_when=asyncio.FIRST_COMPLETED)
        return True

    def open(self) -> None:
        review = self._reviews.current
        assert review
        self.follow()
        if self._task:
            self._console.say(self._console.catalog("review.working"))
            return
        self._coach = PlainReview(self._console, review, self._front)
        # A person may talk or leave meanwhile. A script's lines keep their order.
        self._start(self._coach, self._coach.report, takes_lines=not self._console.interactive)

    def understands(self, line: str | None) -> bool:
        return bool(line and self._coach and self._coach.request(line))

    def run(self, line: str) -> None:
        if self._coach and (request := self._coach.request(line)):
            self._start(self._coach, request, takes_lines=True)

    def follow(self) -> None:
        """Ends the review with its game. Raises what its task did, such as `EndOfInput`."""
        if (task := self._task) and task.done():
            self._task = None
            task.result()
        if self._coach and self._coach.review is not self._reviews.current:
            self._coach = None
            self.close()

    def close(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    def _start(self, coach: PlainReview, request: CoachRequest, takes_lines: bool) -> None:
        async def answer() -> None:
            await request()
            if coach.review.is_done:
                self._console.say("", coach.question)

        self.close()
        self._task, self._takes_lines = asyncio.create_task(answer()), takes_lines
