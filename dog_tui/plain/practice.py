"""Puzzles and my own mistakes, one after another."""

from functools import partial

from dog_net.storage.finished_games import KeptGame
from dog_tui.flows.api import Launcher
from dog_tui.flows.practice import search_game, unreviewed_games
from dog_tui.learning.practice import ExerciseOutcome
from dog_tui.learning.practice.collection import MISTAKES, SECTIONS, Collection, Entry
from dog_tui.plain.console import Console
from dog_tui.plain.exercise import try_exercise
from dog_tui.plain.menu import ask_until, by_number, means_back, numbered
from dog_tui.prompt.vocabulary import words_of


async def practise(console: Console, launcher: Launcher) -> None:
    """Raises `EndOfInput`."""
    collection = Collection(console.store)
    games = await unreviewed_games(launcher, collection)
    while True:
        _tell_progress(console, collection, games)
        choice = await _choose(console, collection, games)
        if isinstance(choice, Entry):
            await _work_through(console, collection, choice)
        elif choice == "search":
            await _search(console, launcher, collection, games.pop(0))
        else:
            return


def _tell_progress(console: Console, collection: Collection, games: list[KeptGame]) -> None:
    catalog = console.catalog
    console.say("", *filter(None, [collection.problem]))
    for section in SECTIONS:
        name, entries = catalog(f"practice.section.{section}"), collection.section(section)
        if entries:
            outcomes = [collection.outcome(entry) for entry in entries]
            solved, clean = (
                sum(map(collection.is_solved, entries)),
                outcomes.count(ExerciseOutcome.FIRST_TRY),
            )
            score = catalog("practice.plain.score", solved=solved, total=len(entries), clean=clean)
        else:
            score = " ".join(
                catalog.variants(f"practice.none.{'unreviewed' if games else 'at_all'}")
            )
        console.say(f"{name}: {score}")


async def _choose(console: Console, collection: Collection, games: list[KeptGame]) -> Entry | str:
    catalog = console.catalog
    offers: dict[str, Entry | str] = {}
    for entries in (collection.puzzles, collection.mistakes):
        if entry := collection.resume(entries):
            offers[collection.heading(entry)] = entry
    if games:
        offers[catalog("practice.plain.search", count=len(games))] = "search"
    offers[catalog("practice.offer.leave")] = "back"
    by_name = {
        (*words_of(catalog(f"practice.plain.{kind}")), str(entry.number)): entry
        for kind, entries in (("puzzle", collection.puzzles), ("mistake", collection.mistakes))
        for entry in entries
    }

    def parse(line: str) -> Entry | str | None:
        if means_back(console, line):
            return "back"
        if line.strip().isdecimal():
            return by_number(line, list(offers.values()))
        return by_name.get(words_of(line))

    return await ask_until(
        console, parse, catalog("practice.plain.choose"), *numbered(list(offers))
    )


async def _work_through(console: Console, collection: Collection, first: Entry) -> None:
    entry: Entry | None = first
    while entry:
        following, problem = collection.after(entry), collection.problem
        goes_on = await try_exercise(
            console,
            entry.exercise,
            collection.heading(entry),
            on_outcome=partial(collection.record, entry),
            has_next=following is not None,
        )
        entry = following if goes_on else None
        if entry and collection.problem != problem:
            console.say(collection.problem)


async def _search(
    console: Console, launcher: Launcher, collection: Collection, game: KeptGame
) -> None:
    before = len(collection.section(MISTAKES))
    console.say(console.catalog("practice.plain.searching"))
    problem = await search_game(launcher, collection, game)
    found = len(collection.section(MISTAKES)) - before
    console.say(problem or console.catalog("practice.plain.found", count=found))
