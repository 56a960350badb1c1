"""All that there is to practise, how far I have come, and what is next."""

from typing import NamedTuple

from dog_tui.language.catalog import Catalog
from dog_tui.learning.practice.exercise import (
    Dilemma,
    Endgame,
    Exercise,
    ExerciseOutcome,
    Mistake,
    Motif,
    load_puzzles,
)
from dog_tui.learning.practice.progress import (
    Progress,
    ProgressError,
    load_progress,
    remember_outcome,
)
from dog_tui.settings.model import SettingsStore

MISTAKES = "mistakes"
TIERS = ("easy", "medium", "hard")
SECTIONS = (*TIERS, *Motif, MISTAKES)


class Entry(NamedTuple):
    id: str
    section: str
    number: int  # Among the puzzles, or among the mistakes.
    exercise: Exercise


class Collection:
    def __init__(self, store: SettingsStore) -> None:
        self._store = store
        self.problem = ""  # With the file. Progress then lasts only until the program ends.
        self.progress = Progress()
        self.puzzles = [
            Entry(key, section, number, puzzle)
            for number, (key, section, puzzle) in enumerate(load_puzzles(store.settings.name), 1)
        ]
        self.mistakes: list[Entry] = []
        self.reload()

    @property
    def catalog(self) -> Catalog:
        return self._store.settings.catalog

    def reload(self) -> None:
        try:
            self.progress = load_progress(self.catalog)
        except ProgressError as error:
            self.problem = str(error)
        progress = self.progress
        # The latest game first, and its costliest mistake first.
        keys = sorted(
            progress.mistakes,
            key=lambda key: (progress.dates[key], progress.mistakes[key].loss),
            reverse=True,
        )
        self.mistakes = [
            Entry(key, MISTAKES, number, progress.mistakes[key])
            for number, key in enumerate(keys, 1)
        ]

    def section(self, *names: str) -> list[Entry]:
        return [entry for entry in (*self.puzzles, *self.mistakes) if entry.section in names]

    def outcome(self, entry: Entry) -> ExerciseOutcome | None:
        return self.progress.outcomes.get(entry.id)

    def is_solved(self, entry: Entry) -> bool:
        return self.outcome(entry) in (ExerciseOutcome.SOLVED, ExerciseOutcome.FIRST_TRY)

    def record(self, entry: Entry, outcome: ExerciseOutcome) -> None:
        self.progress.note(entry.id, outcome)
        try:
            remember_outcome(self.catalog, entry.id, outcome)
        except ProgressError as error:
            self.problem = str(error)

    def resume(self, entries: list[Entry]) -> Entry | None:
        """The one that I was at last, or the next unsolved one. None if all are solved."""
        ids = [entry.id for entry in entries]
        at = ids.index(self.progress.latest) if self.progress.latest in ids else 0
        return self._first_unsolved([*entries[at:], *entries[:at]])

    def after(self, entry: Entry) -> Entry | None:
        """The next unsolved one of its kind, wrapping round."""
        others = [each for each in self._of_its_kind(entry) if each.id != entry.id]
        return self._first_unsolved(sorted(others, key=lambda each: each.number < entry.number))

    def heading(self, entry: Entry) -> str:
        kind = "mistake" if entry.section == MISTAKES else "puzzle"
        return self.catalog(
            f"practice.heading.{kind}",
            number=entry.number,
            total=len(self._of_its_kind(entry)),
            tier=self.catalog(f"practice.section.{entry.section}"),
        )

    def about(self, entry: Entry) -> str:
        """It gives nothing away of one that is still to be solved."""
        catalog, exercise = self.catalog, entry.exercise
        sentences = []
        if isinstance(exercise, Mistake):
            ended = self.progress.dates[entry.id].astimezone()
            facts = {"date": f"{ended:%Y-%m-%d}", "round": exercise.view.round}
            sentences.append(catalog("practice.about.mistake", count=exercise.points_lost, **facts))
        elif isinstance(exercise, Dilemma):
            sentences.append(catalog(f"practice.motif.{exercise.motif}.about"))
        else:
            cards = [catalog(f"basics.card.{card}") for card in exercise.view.hand]
            sentences.append(catalog("practice.about.puzzle", cards=catalog.listing(cards)))
        if outcome := self.outcome(entry):
            sentences.append(catalog(f"practice.outcome.{outcome}"))
        if isinstance(exercise, Endgame) and self.is_solved(entry):
            sentences.insert(0, catalog(f"practice.idea.{exercise.idea}.name") + ".")
        return " ".join(sentences)

    def _of_its_kind(self, entry: Entry) -> list[Entry]:
        return self.mistakes if entry.section == MISTAKES else self.puzzles

    def _first_unsolved(self, entries: list[Entry]) -> Entry | None:
        return next((entry for entry in entries if not self.is_solved(entry)), None)
