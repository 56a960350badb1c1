"""The coach, line by line: a report that keeps the answers back, and requests about it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from dog_engine.review import Decision
from dog_net.storage.finished_games import FinishedGame
from dog_tui.flows.front_end import FrontEnd
from dog_tui.language.words import keywords, words_of
from dog_tui.learning.review.shared_review import SharedReview, TableReviews
from dog_tui.learning.review.wording import ReviewWords, chances_by_round, grade_counts, percent
from dog_tui.plain.console import Console, EndOfInput
from dog_tui.plain.menu import ask_until, by_number, means_back, numbered
from dog_tui.session.player_session import PlayerSession
from dog_tui.story.words.position import look
from dog_tui.story.words.seats import seating_of_game

_PROGRESS_MARKS = 4
CoachRequest = Callable[[], Awaitable[None]]


class PlainReview:
    def __init__(self, console: Console, review: SharedReview, front: FrontEnd) -> None:
        self._console, self.review, self._front = console, review, front
        self._seating = replace(seating_of_game(review.game), me=review.seat)
        self._answered: set[int] = set()
        self._marks_told: int | None = None  # None until the chances are told.

    @property
    def _wording(self) -> ReviewWords:
        return ReviewWords(self._console.catalog, self._seating)

    @property
    def question(self) -> str:
        key = "faults" if self.review.faults else "no_faults"
        return self._console.catalog(f"review.plain.ask.{key}")

    async def report(self) -> None:
        console, review = self._console, self.review
        self._marks_told = None
        if not review.is_done:
            console.say(console.catalog("review.working"))
        await review.follow(self._tell_progress)
        if review.has_failed:
            console.say(console.catalog("review.failed"))
            return
        self._tell_progress()
        if not review.game.is_mostly_theirs(review.seat):
            console.say(console.catalog("review.part", name=review.game.names[review.seat]))
        self._tell_seats()
        self._tell_verdict()
        if review.problem:
            console.say(review.problem)

    def request(self, line: str) -> CoachRequest | None:
        """None if the line is not for the coach."""
        words, faults = words_of(line), self.review.faults
        is_numbered = bool(words) and words[-1].isdecimal()
        phrase = " ".join(words[: len(words) - is_numbered])
        verb = keywords(self._console.catalog.language, "review").whole(phrase)
        if not self.review.is_done or (verb is None and (phrase or not is_numbered)):
            return None
        if verb == "decisions" and not is_numbered:
            return self._tell_decisions
        if verb == "decisions":
            chosen = by_number(line, self.review.latest.decisions)
            return partial(self._tell_decision, chosen) if chosen else partial(self._refuse, line)
        if verb == "answer" and not is_numbered and faults:
            return partial(self._tell_answers, faults)
        if (fault := by_number(line, faults)) is None:
            return partial(self._refuse, line)
        if verb == "answer":
            return partial(self._tell_answers, [fault])
        return partial(self._try_again, fault)

    async def tell_other_answers(self) -> None:
        faults = self.review.faults
        await self._tell_answers([each for each in faults if each.entry not in self._answered])

    def _tell_progress(self) -> None:
        console, review = self._console, self.review
        if self._marks_told is None and review.latest.chances:
            self._marks_told = 0
            shares = ", ".join(map(percent, chances_by_round(review.latest)))
            console.say(console.catalog("review.plain.chances", shares=shares))
        marks = int(review.share_done * _PROGRESS_MARKS)
        if self._marks_told is not None and self._marks_told < marks < _PROGRESS_MARKS:
            self._marks_told = marks
            share = percent(marks / _PROGRESS_MARKS)
            console.say(console.catalog("review.share_done", share=share))

    def _tell_seats(self) -> None:
        console, catalog = self._console, self._console.catalog
        console.say("")
        for name, report in zip(self._seating.names, self.review.latest.seats, strict=True):
            parts = [f"{name}:"]
            if luck := self._wording.luck(report):
                points = f"{round(100 * report.luck):+}%"
                parts.append(catalog("review.plain.luck", luck=luck, points=points))
            if report.accuracy is not None:
                parts.append(catalog("review.plain.skill", share=percent(report.accuracy)))
            console.say(" ".join(parts))

    def _tell_verdict(self) -> None:
        console, catalog, wording = self._console, self._console.catalog, self._wording
        latest = self.review.latest
        if not latest.decisions:
            console.say(catalog("review.no_decisions"))
            return
        counts = [wording.counted(*each) for each in grade_counts(latest).items()]
        name = self._seating.names[self.review.seat]
        console.say("", catalog("review.plain.grades", name=name, counts=catalog.listing(counts)))
        console.say(wording.barry(latest)[0], *numbered(list(map(self._line, latest.faults))))

    def _line(self, decision: Decision) -> str:
        wording = self._wording
        move = self._console.catalog(
            "review.plain.decision", round=decision.view.round, move=wording.played(decision)
        )
        return f"{move} {wording.judgement(decision)}"

    async def _refuse(self, line: str) -> None:
        self._console.say(self._console.catalog("plain.menu.unknown", line=line[:30]))

    async def _tell_decisions(self) -> None:
        console = self._console
        for number, decision in enumerate(self.review.latest.decisions, 1):
            grade = self._line(decision)
            console.say(console.catalog("review.plain.numbered", number=number, grade=grade))
        if self.review.latest.decisions:
            console.say(console.catalog("review.plain.ask.decision"))

    async def _tell_decision(self, decision: Decision) -> None:
        wording = self._wording
        self._tell_position(decision)
        played = self._console.catalog("review.plain.played", move=wording.played(decision))
        self._console.say(played, wording.judgement(decision))

    def _tell_position(self, decision: Decision) -> None:
        self._console.say("", self._wording.hand(decision))
        self._console.tell(look(self._console.catalog, self._seating, decision.view))

    async def _tell_answers(self, faults: Sequence[Decision]) -> None:
        console, catalog, wording = self._console, self._console.catalog, self._wording
        for fault in faults:
            self._answered.add(fault.entry)
            self.review.note_answer_seen(fault)
            self._tell_position(fault)
            console.say(
                catalog("review.plain.played", move=wording.played(fault)),
                *(line.text for line in wording.answer(fault)),
            )

    async def _try_again(self, fault: Decision) -> None:
        faults = self.review.faults
        for each in faults[faults.index(fault) :]:
            self._answered.add(each.entry)
            attempt = self.review.retry(self._console.store, each)
            if not (await self._front.sit(attempt.session())).goes_on:
                break


class TableReview:
    """The coach at a table, which goes on meanwhile."""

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


async def review_kept_game(
    console: Console, game: FinishedGame, seat: int, front: FrontEnd
) -> bool:
    """False if the review failed. Raises `EndOfInput`."""
    coach = PlainReview(console, SharedReview(console.catalog, game, seat, game.me), front)
    await coach.report()
    if not coach.review.is_done:
        return False

    def known(line: str) -> str | None:
        return line if coach.request(line) or means_back(console, line) else None

    try:
        question = [coach.question, console.catalog("review.plain.ask.back")]
        while request := coach.request(await ask_until(console, known, "", " ".join(question))):
            await request()
    except EndOfInput:
        if not console.interactive:  # Nobody is there to try, so the report is made whole.
            await coach.tell_other_answers()
        raise
    return True
