"""Whoever sits beside the player: Barry with his hints, or the leader of a scenario.

`Guide` is the one at an ordinary table, and changes nothing. A scenario overrides what it needs.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from dog_engine.actions import Action
from dog_engine.bots import Advice, advise
from dog_engine.cards import Cards
from dog_engine.view import SeatView
from dog_net.client.events import ClientEvent
from dog_net.worker.process import WorkerProcess
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine
from dog_tui.language.words import words_of
from dog_tui.prompt import types as cmd
from dog_tui.session.results import MenuRow, Question, QuestionKind, Result
from dog_tui.story.words.hint_reasons import hint_reason


class OwnVerb(NamedTuple):
    """A verb that only one guide knows. It is looked up before the table's."""

    name: str
    run: Callable[[], Result]
    label: str
    phrases: Sequence[str] = ()
    replaces: tuple[cmd.Command, ...] = ()  # The table's commands that mean this one here.
    is_listed: bool = True  # In the menu.

    @property
    def row(self) -> MenuRow:
        return MenuRow(self.name, self.label, cmd.RunOwnVerb(self.name))


class Mood(Enum):
    OPEN = auto()
    GOOD = auto()
    BAD = auto()
    QUIET = auto()


class Badge(NamedTuple):
    text: str
    mood: Mood


class Ending(NamedTuple):
    """No move is wanted any more, and the player is asked what next."""

    text: str
    verbs: Sequence[str]  # The first is what Enter does. With none, the player has to wait.
    no_move: TextLine  # The answer to a move that is tried all the same.
    shows_hand: bool = False


@dataclass(frozen=True)
class Briefing:
    """What stays in view during a scenario."""

    title: Sequence[str]  # From the longest wording to the shortest, like `tips`.
    task: str = ""
    tips: Sequence[str] = ()  # What one might type.
    help: Sequence[str] = ()  # For line mode, in place of the game's.
    badge: Badge | None = None  # In place of whose turn it is.
    proposal: Action | None = None  # A move that only waits for a yes.
    open_hands: Mapping[int, Cards] = field(default_factory=dict)
    ending: Ending | None = None


class Guide:
    # A table may lie below this one. Quitting then goes on to that, and no bell rings.
    is_aside = False
    leads_back = False  # A typed `leave` goes back to where the player came from, and is no quit.
    is_whole_game = True  # It is played until one side has all its dogs in the barn.
    plain = False  # There are no keys and no board. See `PlayerSession.play_line_by_line`.

    def __init__(self) -> None:
        self.worker = WorkerProcess()
        self._thinking = asyncio.Lock()
        self._latest: tuple[SeatView, Advice] | None = None

    @property
    def briefing(self) -> Briefing | None:
        return None

    @property
    def verbs(self) -> Sequence[OwnVerb]:
        return ()

    def verb_for(self, command: cmd.Command) -> OwnVerb | None:
        for verb in self.verbs:
            if command == cmd.RunOwnVerb(verb.name) or command in verb.replaces:
                return verb
        return None

    def read(self, line: str) -> cmd.Command | None:
        """For the words that only this guide knows, and the numbers of an ending's answers."""
        typed, question = words_of(line.rstrip("?")), self.question
        for number, answer in enumerate(question.answers if question and self.plain else (), 1):
            if typed == (str(number),):
                return answer.command
        named = (verb for verb in self.verbs if typed in map(words_of, verb.phrases))
        return next((cmd.RunOwnVerb(verb.name) for verb in named), None)

    @property
    def ending(self) -> Ending | None:
        return briefing.ending if (briefing := self.briefing) else None

    @property
    def question(self) -> Question | None:
        if (ending := self.ending) is None:
            return None
        rows = {verb.name: verb.row for verb in self.verbs}
        answers = tuple(rows[name] for name in ending.verbs)
        on_yes = cmd.RunOwnVerb(ending.verbs[0]) if answers else cmd.Hint()
        return Question(QuestionKind.ENDING, ending.text, answers, on_yes)

    def take_events(self) -> list[ClientEvent]:
        """Those of its own table that are waiting to be read."""
        return []

    def tell(self, event: ClientEvent, narrated: list[TextLine]) -> list[TextLine]:
        """What to tell of an event, given the narrator's words for it."""
        return narrated

    def objection(self, action: Action) -> TextLine | None:
        """Why a legal action is not to be made."""
        return None

    async def advice(self, view: SeatView) -> Advice:
        """One is worked out at a time, and the latest is kept."""
        async with self._thinking:
            if self._latest is None or self._latest[0] != view:
                self._latest = view, await self.think(view)
            return self._latest[1]

    async def think(self, view: SeatView) -> Advice:
        return await self.worker.run_or_fall_back(advise, view, Random(view.decision))

    def reason(self, catalog: Catalog, seating: Seating, view: SeatView, advice: Advice) -> str:
        return hint_reason(catalog, seating, view, advice)

    def close(self) -> None:
        self.worker.close()
