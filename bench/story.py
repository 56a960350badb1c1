"""The story in figures, over seeded games: `python -m bench.story [GAMES]`.

With 0 games, it only measures how remarks repeat from game to game.
"""

import re
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import product
from statistics import mean

from dog_engine.bots import Level, choose
from dog_engine.record import Record
from dog_engine.selfplay import play_game
from dog_engine.variant import Rules, Teams
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.settings.model import Verbosity
from dog_tui.story.narrator import Narrator
from tests.dog_tui.story.tellings import check_claims, remarks_by_game, telling

NAMES = ("Ueli", "Volt", "Tinker", "Robo", "Gizmo", "Pixel")
TABLES = (Rules(4), Rules(6), Rules(2), Rules(3), Rules(5), Rules(6, teams=Teams.TRIOS))
CODE = re.compile(r"@|\b[UVTRGP][a-d]\b|\b[A-Z]\d+\b")
SENTENCE_END = re.compile(r'(?<=[.!?])\s+|(?<=[.!?]")\s+(?![a-z])')


def played(rules: Rules, seed: int) -> Record:
    moments = list(play_game(rules, [partial(choose, Level.HOUND)] * rules.seats, seed))
    return Record(rules, moments[0].before.leader, tuple(moment.entry for moment in moments))


def story(record: Record, language: str, verbosity: Verbosity, bots: bool = True) -> list[TextLine]:
    names = NAMES[: record.rules.seats]
    seats = frozenset(range(1, len(names)) if bots else ())
    seating = Seating(names, tuple(name[0] for name in names), 0, seats)
    narrator = Narrator(Catalog(language), seating, record.rules, 1, verbosity)
    return [line for _, lines in telling(record, narrator) for line in lines]


def long_sentences(lines: list[TextLine]) -> Iterator[str]:
    for line in lines:
        yield from (each for each in SENTENCE_END.split(line.text) if len(each.split()) >= 5)


def repeated(sentences: list[str]) -> float:
    """The share that had been said before, word for word."""
    return 1 - len(set(sentences)) / len(sentences)


def report(records: list[Record], language: str, verbosity: Verbosity) -> None:
    began = time.process_time()
    stories = [story(record, language, verbosity) for record in records]
    cost = (time.process_time() - began) / len(records) * 1000
    words = [sum(len(line.text.split()) for line in lines) for lines in stories]
    codes = sum(bool(CODE.search(line.text)) for lines in stories for line in lines)
    print(f"  {language} {verbosity}: {mean(words):.0f} words and {cost:.0f} CPU ms a game")
    print(f"    lines with a tag or coordinate: {codes} (target: 0)")
    if verbosity is Verbosity.BRIEF:
        return
    games = [list(long_sentences(lines)) for lines in stories]
    without = [repeated([each for each in game if not re.search(r"\d", each)]) for game in games]
    masked = [repeated([re.sub(r"\d+", "#", each) for each in game]) for game in games]
    print(
        f"    sentences repeated, of those without digits: {mean(without):.1%}, at worst"
        f" {max(without):.1%}; of all, with digits masked: {mean(masked):.1%}, at worst"
        f" {max(masked):.1%} (target: under 10%)"
    )
    people = [story(record, language, verbosity, bots=False) for record in records]
    spoken, by_barry = (
        [sum(line.tone is Tone.SPEECH for line in lines) for lines in each]
        for each in (stories, people)
    )
    print(
        f"    spoken lines: {mean(spoken):.1f}, at least {min(spoken)};"
        f" with no bots at least {min(by_barry)} (target: 5)"
    )
    claims = sum(len(check_claims(record, language, 0, verbosity)) for record in records)
    print(f"    {claims:,} sentences and phrases checked against the events, none false")


def report_repeats(accounts: int = 3, games: int = 10) -> None:
    """Each account plays its own games at a table of four, one after another."""
    records = [played(Rules(), seed) for seed in range(accounts * games)]
    for language in LANGUAGES:
        runs = [remarks_by_game(records[at::accounts], language) for at in range(accounts)]
        for number in range(games):
            told = [len(run[number]) for run in runs]
            old = [mean(each in set().union(*run[:number]) for each in run[number]) for run in runs]
            print(
                f"  {language}, game {number + 1}: {mean(told):.0f} remarks, at least {min(told)};"
                f" read before {mean(old):.0%}, at most {max(old):.0%}"
            )


def main() -> None:
    print("Remarks from game to game (target for the fifth: 30, and at most 20% read before)")
    report_repeats()
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    if not games:
        return
    for rules in TABLES:
        print(f"{rules.seats} seats, {rules.teams}, {games} games between hounds")
        records = [played(rules, seed) for seed in range(games)]
        verbosities = Verbosity if rules.teams is Teams.PAIRS else [Verbosity.NORMAL]
        for language, verbosity in product(LANGUAGES, verbosities):
            report(records, language, verbosity)


if __name__ == "__main__":
    main()
