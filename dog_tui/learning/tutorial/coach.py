"""Barry, who sits beside the learner for one chapter. He only ever looks at the learner's view."""

from dog_engine.actions import Action, Play
from dog_engine.referee import walk
from dog_engine.view import SeatView
from dog_tui.language.catalog import Catalog
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.tutorial.chapters import CHAPTERS, LEA, LEARNER, MIA, ROBO
from dog_tui.learning.tutorial.stacked_deals import rehearse


class Coach:
    def __init__(self, catalog: Catalog, number: int, names: tuple[str, ...], plain: bool) -> None:
        """`number` counts the chapters from 1. With `plain` there are no keys and no board."""
        self.catalog = catalog
        self.setup = rehearse(CHAPTERS[number - 1])
        self._number = number
        self._page = f"tutorial.{CHAPTERS[number - 1].name}"
        self._bots = {"next": names[ROBO], "partner": names[MIA], "previous": names[LEA]}
        self._plain = plain
        self._view: SeatView | None = None

    @property
    def title(self) -> str:
        name = self.catalog(f"{self._page}.title")
        return self.catalog("tutorial.title", number=self._number, count=len(CHAPTERS), name=name)

    @property
    def done(self) -> bool:
        return self._view is not None and self._view.decision >= self.setup.end

    @property
    def task(self) -> str:
        """What to do now, in a sentence or two."""
        if self.done:
            return self.catalog(f"tutorial.{'last' if self._number == len(CHAPTERS) else 'next'}")
        if self._lesson is None:
            return self.catalog("tutorial.watch")
        task = self._words("task")
        if not self._plain:  # The empty prompt shows `example`.
            return self._words("keys") if self.catalog.has(f"{self._lesson}.keys") else task
        wording = "first" if self._is_first_lesson else "task"
        return self.catalog(f"tutorial.typing.{wording}", task=task, typed=self.example)

    @property
    def example(self) -> str:
        """A line that does the task, if there is one to do."""
        return self._words("typed") if self._lesson else ""

    @property
    def wanted(self) -> Action | None:
        view = self._view
        return self.setup.cues[view.decision, LEARNER] if view and self._lesson else None

    @property
    def reason(self) -> str:
        """Why the wanted action is a good one."""
        return self._words("why") if self._lesson else ""

    def observe(self, view: SeatView) -> list[TextLine]:
        """What Barry has to say on seeing this view: nothing, unless the game has moved on."""
        before, self._view = self._view, view
        if before and before.decision == view.decision:
            return []
        lines = [] if before else [TextLine(self.title, Tone.CHAPTER)]
        if self._lesson or self.done:
            page = self._lesson or self._page
            parts = ["text" if self._lesson else "end"]
            if not self._plain and self.catalog.has(f"{page}.board"):
                parts.append("board")
            for part in parts:
                paragraphs = self.catalog.variants(f"{page}.{part}", **self._bots)
                lines += [TextLine(text, Tone.COACH) for text in paragraphs]
        return lines

    def objection(self, action: Action) -> TextLine | None:
        """For a legal action that is not the lesson's. Any way to the same result will do."""
        if self._lesson is None:
            return TextLine(self.task, Tone.COACH)
        if self._result(action) == self._result(self.wanted):
            return None
        return TextLine(self._words("nudge"), Tone.COACH)

    def _words(self, key: str) -> str:
        return self.catalog(f"{self._lesson}.{key}", **self._bots)

    @property
    def _lesson(self) -> str | None:
        """The catalogue key of the lesson that waits for the learner."""
        view = self._view
        name = view and LEARNER in view.waiting_for and self.setup.lessons.get(view.decision)
        return f"{self._page}.{name}" if name else None

    @property
    def _is_first_lesson(self) -> bool:
        view = self._view
        return self._number == 1 and view is not None and view.decision == min(self.setup.lessons)

    def _result(self, action: Action | None) -> object:
        if self._view and isinstance(action, Play):
            return action.card, walk(self._view.rules, self._view.board, LEARNER, action)[-1]
        return action
