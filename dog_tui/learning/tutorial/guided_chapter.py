"""One chapter, with Barry beside the learner. The rivals play from its script."""

from dog_engine.actions import Action, Give
from dog_engine.bots import Advice
from dog_engine.bots.hint_reasons import explain
from dog_engine.cards import Card
from dog_engine.game import Game, apply, apply_shuffle, new_game, stacked_deck
from dog_engine.notation import parse_action, parse_card, parse_position
from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_net.client.events import Update
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.scenario import Scenario, is_same_move
from dog_tui.learning.tutorial.chapters import (
    CHAPTERS,
    LEA,
    LEARNER,
    MIA,
    ROBO,
    Chapter,
    seating_with,
)
from dog_tui.prompt import types as cmd
from dog_tui.session.guide import Badge, Briefing, Ending, Mood, OwnVerb
from dog_tui.session.results import Result, refusal
from dog_tui.settings.model import SettingsStore


class GuidedChapter(Scenario):
    def __init__(self, store: SettingsStore, number: int) -> None:
        """`number` counts the chapters from 1."""
        self._number, self._chapter = number, CHAPTERS[number - 1]
        seating = seating_with(store.settings.name)
        super().__init__(store, seating, _opening(self._chapter))
        self._page = f"tutorial.{self._chapter.name}"
        names = seating.names
        self._bots = {"next": names[ROBO], "partner": names[MIA], "previous": names[LEA]}
        self._cues: dict[tuple[int, int], Action] = {}  # By decision and seat.
        self._lessons: dict[int, str] = {}  # By decision.
        game = self.opening
        for seat, text, lesson in self._chapter.steps:
            self._cues[game.decision, seat] = action = parse_action(text)
            if seat == LEARNER:
                self._lessons[game.decision] = f"{self._page}.{lesson}"
            game, _ = apply(game, seat, action)
        self._end = game.decision
        self._seen: SeatView | None = None  # What Barry has last spoken of.

    @property
    def is_over(self) -> bool:
        return self.game.decision >= self._end

    @property
    def title(self) -> str:
        name = self.catalog(f"{self._page}.title")
        return self.catalog("tutorial.title", number=self._number, count=len(CHAPTERS), name=name)

    @property
    def wanted(self) -> Action | None:
        """The move of the lesson that waits for the learner."""
        return self._cues[self._seen.decision, LEARNER] if self._seen and self._lesson else None

    @property
    def example(self) -> str:
        """A line that does the task, if there is one to do."""
        return self._words("typed") if self._lesson else ""

    @property
    def briefing(self) -> Briefing:
        catalog = self.catalog
        if self._is_done:
            task = catalog(f"tutorial.{'last' if self._number == len(CHAPTERS) else 'next'}")
            badge = None if self.game.winners else Badge(catalog("tutorial.well_done"), Mood.GOOD)
            ending = Ending(catalog("tutorial.done"), ["go_on"], no_move=TextLine(task, Tone.GUIDE))
            return Briefing([self.title], task, badge=badge, ending=ending)
        if self._lesson is None:
            return Briefing([self.title], catalog("tutorial.watch"))
        return Briefing([self.title], self._task, [catalog("tutorial.tip", line=self.example)])

    @property
    def verbs(self) -> list[OwnVerb]:
        onward = (
            self.verb("go_on", self.go_on, cmd.Skip(), cmd.AutoMove())
            if self._is_done
            else self.verb("skip", self.go_on, cmd.Skip())
        )
        return [self.verb("take_back", self._repeat_lesson, self.UNDO), onward]

    async def rival_action(self, view: SeatView) -> Action:
        assert view.seat is not None
        return self._cues[view.decision, view.seat]

    def words(self, update: Update, narrated: list[TextLine]) -> list[TextLine]:
        """Barry speaks whenever a new lesson waits, and at the end."""
        before, self._seen = self._seen, update.view
        lines = [] if update.catch_up else narrated
        if before is None:
            lines.append(TextLine(self.title, Tone.CHAPTER))
        is_new = update.catch_up or not (
            before and update.view and before.decision == update.view.decision
        )
        if is_new and (self._lesson or self._is_done):
            page = self._lesson or self._page
            parts = ["text" if self._lesson else "end"]
            if not self.plain and self.catalog.has(f"{page}.board"):
                parts.append("board")
            for part in parts:
                paragraphs = self.catalog.variants(f"{page}.{part}", **self._bots)
                lines += [TextLine(text, Tone.GUIDE) for text in paragraphs]
        return lines

    def objection(self, action: Action) -> TextLine | None:
        """Any way to the lesson's result will do."""
        if self._seen is None or (wanted := self.wanted) is None:
            return TextLine(self.briefing.task, Tone.GUIDE)
        if is_same_move(self._seen, action, wanted):
            return None
        return TextLine(self._words("nudge"), Tone.GUIDE)

    async def think(self, view: SeatView) -> Advice:
        action = self._cues[view.decision, LEARNER]
        return Advice(action, explain(view, action))

    def reason(self, catalog: Catalog, seating: Seating, view: SeatView, advice: Advice) -> str:
        return catalog(f"{self._lessons[view.decision]}.why", **self._bots)

    @property
    def _is_done(self) -> bool:
        return self._seen is not None and self._seen.decision >= self._end

    @property
    def _lesson(self) -> str | None:
        """The catalogue key of the lesson that waits for the learner."""
        view = self._seen
        return self._lessons.get(view.decision) if view and LEARNER in view.waiting_for else None

    @property
    def _task(self) -> str:
        task = self._words("task")
        if not self.plain:  # The empty prompt shows `example`.
            return self._words("keys") if self.catalog.has(f"{self._lesson}.keys") else task
        is_first = self._number == 1 and not self.moments
        wording = f"tutorial.typing.{'first' if is_first else 'task'}"
        return self.catalog(wording, task=task, typed=self.example)

    def _words(self, key: str) -> str:
        return self.catalog(f"{self._lesson}.{key}", **self._bots)

    def _repeat_lesson(self) -> Result:
        if not self.take_back():
            return refusal(self.catalog("scenario.nothing_played"))
        self.retell()
        return Result()


def _opening(chapter: Chapter) -> Game:
    """The game at the moment at which the learner sits down."""
    seats, board = parse_position(chapter.position)
    rules = Rules(seats)
    deals: list[list[list[Card]]] = [
        [list(map(parse_card, hand.split())) for hand in deal.split("/")] for deal in chapter.deals
    ]
    first = deals[0]
    for one, other in rules.all_teams():  # The exchange will hand these first cards back.
        first[one][0], first[other][0] = first[other][0], first[one][0]
    game, _ = apply_shuffle(
        new_game(rules, chapter.leader, board), stacked_deck(chapter.leader, deals)
    )
    for seat, hand in enumerate(first):
        game, _ = apply(game, seat, Give(hand[0]))
    for seat, action, _lesson in chapter.offstage:
        game, _ = apply(game, seat, parse_action(action))
    return game
