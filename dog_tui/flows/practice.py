"""The puzzles and my own mistakes, how far I have come, and the search for more mistakes."""

import asyncio
from functools import partial

from dog_net.storage.finished_games import KeptGame
from dog_tui.flows import stored_games
from dog_tui.flows.front_end import FrontEnd, Group, Layout, Mark, Menu, MenuChanges, Option, Pick
from dog_tui.language.words import words_of
from dog_tui.learning.practice.attempt import Attempt
from dog_tui.learning.practice.collection import MISTAKES, SECTIONS, TIERS, Collection, Entry
from dog_tui.learning.practice.exercise import ExerciseOutcome, Mistake, Motif
from dog_tui.learning.practice.progress import review_id
from dog_tui.learning.review.shared_review import SharedReview
from dog_tui.session.table_handle import LaunchError

_SEARCH = "search"
_BAR = 10
_LONGEST_ARTICLE = 3  # "gift" names a group, and "the" does not.
_MARKS: dict[ExerciseOutcome | None, Mark] = {
    ExerciseOutcome.FIRST_TRY: Mark.STAR,
    ExerciseOutcome.SOLVED: Mark.DONE,
    ExerciseOutcome.TRIED: Mark.OPEN,
}


async def practise(front: FrontEnd) -> None:
    await _Practice(front).run()


class _MistakeSearch:
    """Gets my mistakes out of the finished games that no review has been through."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self.games: list[KeptGame] = []  # Those in which I had a seat, the latest first.
        self.share: float | None = None  # How much of the first is done, while searching.
        self.problem = ""
        self.changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def list_games(self) -> None:
        collection = self._collection
        if collection.problem:  # Their mistakes could not be kept.
            return

        def find() -> list[KeptGame]:
            by_review = {
                review_id(kept, kept.me): kept
                for kept in stored_games.finished_games(collection.catalog)[0]
                if kept.me is not None
            }
            reviewed = collection.progress.reviewed
            return [kept for key, kept in by_review.items() if key not in reviewed]

        self.games = await asyncio.to_thread(find)
        self.changed.set()

    def start(self) -> None:
        """Goes through them all, in the background."""
        self.share, self.problem = 0.0, ""
        self._task = asyncio.create_task(self._search_all())

    def stop(self) -> None:
        self.share = None
        if self._task:
            self._task.cancel()

    async def search_latest(self) -> None:
        self.problem = await self._search(self.games[0])
        del self.games[0]

    async def _search_all(self) -> None:
        while self.games and not self.problem:
            await self.search_latest()
        self._note(None)

    async def _search(self, kept: KeptGame) -> str:
        """Returns what went wrong, in words, or nothing."""
        catalog = self._collection.catalog
        try:
            game = stored_games.load_game(catalog, kept.path)
        except LaunchError as error:
            return str(error)
        if game.me is None:  # The file has changed since it was listed.
            return ""
        review = SharedReview(catalog, game, game.me, own_seat=game.me)
        await review.follow(lambda: self._note(review.share_done))
        self._collection.reload()
        return catalog("practice.search.failed") if review.has_failed else review.problem

    def _note(self, share: float | None) -> None:
        if self.share is not None:
            self.share = share
            self.changed.set()


class _Practice:
    def __init__(self, front: FrontEnd) -> None:
        self._front = front
        self._collection = collection = Collection(front.store)
        self._search = _MistakeSearch(collection)
        latest_is_mistake = collection.progress.latest in collection.progress.mistakes
        entry = collection.resume(collection.mistakes) if latest_is_mistake else None
        self._cursor = (entry or collection.resume(collection.puzzles) or collection.puzzles[0]).id

    async def run(self) -> None:
        front, search = self._front, self._search
        listing = asyncio.create_task(search.list_games())
        try:
            if front.is_plain:  # Lines cannot be taken back, so line mode looks before it lists.
                await listing
            while choice := await front.choose(self._menu(), self._changes()):
                self._cursor = choice.id
                if entry := next((each for each in self._entries if each.id == choice.id), None):
                    await self._work_through(entry)
                elif front.is_plain:
                    await self._wait_for_search()
                elif search.share is None:
                    search.start()
                else:
                    search.stop()
        finally:
            listing.cancel()
            search.stop()

    @property
    def _entries(self) -> list[Entry]:
        return [*self._collection.puzzles, *self._collection.mistakes]

    async def _work_through(self, first: Entry) -> None:
        front, collection = self._front, self._collection
        entry: Entry | None = first
        while entry:
            following, problem = collection.after(entry), collection.problem
            self._cursor = entry.id
            record = partial(self._record, entry, following)
            attempt = Attempt(
                front.store,
                entry.exercise,
                collection.heading(entry),
                on_outcome=record,
                has_next=following is not None,
            )
            entry = following if (await front.sit(attempt.session())).goes_on else None
            if entry and collection.problem != problem:
                await front.tell(collection.problem, is_problem=True)

    def _record(self, entry: Entry, following: Entry | None, outcome: ExerciseOutcome) -> None:
        self._collection.record(entry, outcome)
        if following and outcome is not ExerciseOutcome.TRIED:
            self._cursor = following.id

    async def _wait_for_search(self) -> None:
        front, before = self._front, len(self._collection.mistakes)
        front.mention(front.catalog("practice.plain.searching"))
        await self._search.search_latest()
        if not self._search.problem:
            found = len(self._collection.mistakes) - before
            front.mention(front.catalog("practice.plain.found", count=found))

    async def _changes(self) -> MenuChanges:
        while await self._search.changed.wait():
            self._search.changed.clear()
            yield self._menu()

    def _menu(self) -> Menu:
        catalog, collection = self._front.catalog, self._collection
        # Line mode lists only where to go on with each kind. The others go by their numbers.
        kinds = [TIERS, *((section,) for section in (*Motif, MISTAKES))]
        next_ones = [collection.resume(collection.section(*kind)) for kind in kinds]
        options = [self._tile(entry, entry in next_ones) for entry in self._entries]
        return Menu(
            catalog("screens.title.practice"),
            [*options, self._search_button()] if self._search.games else options,
            problems=list(filter(None, [collection.problem or self._search.problem])),
            cursor=self._cursor,
            how=catalog("practice.plain.choose"),
            read=self._entry_named,
            layout=Layout.TILES,
            groups=list(map(self._group, SECTIONS)),
        )

    def _entry_named(self, line: str) -> Pick | None:
        for entry in self._entries:
            kind = "mistake" if entry.section == MISTAKES else "puzzle"
            name = f"{self._front.catalog(f'practice.plain.{kind}')} {entry.number}"
            if words_of(line) == words_of(name):
                return Pick(entry.id)
        typed = set(words_of(line))
        for section in SECTIONS if any(len(word) > _LONGEST_ARTICLE for word in typed) else ():
            entries = self._collection.section(section)
            if entries and typed <= {*words_of(self._front.catalog(f"practice.section.{section}"))}:
                return Pick((self._collection.resume(entries) or entries[0]).id)
        return None

    def _group(self, section: str) -> Group:
        catalog, collection = self._front.catalog, self._collection
        name, entries = catalog(f"practice.section.{section}"), collection.section(section)
        if not entries:
            case = "unreviewed" if self._search.games else "at_all"
            note = catalog.variants(f"practice.none.{case}")
            return Group(section, name, "", note, f"{name}: {' '.join(note)}")
        solved, total = sum(map(collection.is_solved, entries)), len(entries)
        clean = list(map(collection.outcome, entries)).count(ExerciseOutcome.FIRST_TRY)
        score = catalog("practice.plain.score", solved=solved, total=total, clean=clean)
        return Group(section, name, f"{solved}/{total}", (), f"{name}: {score}")

    def _tile(self, entry: Entry, is_listed: bool) -> Option:
        """Below its number are a puzzle's cards, or what a mistake cost."""
        collection, exercise = self._collection, entry.exercise
        heading = collection.heading(entry)
        if isinstance(exercise, Mistake):
            detail = f"-{exercise.points_lost}%"
        else:
            detail = "▮" * len(exercise.view.hand)
        return Option(
            entry.id,
            str(entry.number),
            f"{heading}\n{collection.about(entry)}",
            detail,
            line=heading if is_listed else "",
            group=entry.section,
            mark=_MARKS.get(collection.outcome(entry)),
        )

    def _search_button(self) -> Option:
        catalog, count, share = self._front.catalog, len(self._search.games), self._search.share
        label = catalog("practice.search.offer", count=count)
        if share is not None:
            bar = ("█" * round(_BAR * share)).ljust(_BAR, "░")
            label = f"{catalog('practice.search.working', count=count)} {bar}"
        about = catalog(f"practice.search.about.{'idle' if share is None else 'working'}")
        return Option(_SEARCH, label, about, line=catalog("practice.plain.search", count=count))
