"""Prints 70 of Barry's hints and 30 of the coach's verdicts, each beside its position, to be read.

    python -m bench.hints [SEED]

The hints come from games between hounds, and the verdicts from games between pups, at every kind
of table. Forced moves are left out, and every seventh is in German.
"""

import argparse
from collections.abc import Iterator
from itertools import count, cycle, islice
from random import Random

from dog_engine import Acted, Give, Play, Rules, SeatView, legal_actions, play_game
from dog_engine.board import FRESH, HOME, in_barn, start_field, steps_to_start
from dog_engine.bots import Advice, advise
from dog_engine.bots.hound import hound
from dog_engine.bots.pup import pup
from dog_engine.dogs import Dog
from dog_engine.review.grading import grade_decision
from dog_engine.selfplay import Strategy
from dog_engine.view import view_of
from dog_tui.draft.draft import Draft
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.story.words.hint_reasons import hint_reason
from dog_tui.story.words.move_prompts import MovePrompts

HINTS, VERDICTS = 70, 30
SEATS = (4, 2, 4, 3, 4, 6, 4)
NAMES = ("Ueli", "Robo", "Mia", "Lea", "Hans", "Tim")

Item = tuple[SeatView, Advice, Play | Give | None]  # With the move played, for a verdict.


def games(bot: Strategy, seed: str) -> Iterator[list[tuple[SeatView, Play | Give]]]:
    """Each game's real choices, shuffled."""
    for number, seats in zip(count(), cycle(SEATS)):
        moments = play_game(Rules(seats), [bot] * seats, f"{seed} {number}")
        made = [
            (view_of(before, entry.seat), entry.action)
            for before, entry, _, _ in moments
            if isinstance(entry, Acted) and isinstance(entry.action, Play | Give)
        ]
        made = [each for each in made if len(legal_actions(each[0])) > 1]
        yield Random(f"{seed} {number}").sample(made, len(made))


def hints(seed: str) -> Iterator[Item]:
    for game in games(hound, f"hints {seed}"):
        yield from ((view, advise(view, Random(view.decision)), None) for view, _ in game[:5])


def verdicts(seed: str) -> Iterator[Item]:
    for game in games(pup, f"verdicts {seed}"):
        graded = (grade_decision(0, *each, Random(each[0].decision)) for each in game)
        yield from islice(
            ((each.view, each.better, each.played) for each in graded if each.better), 3
        )


def position(view: SeatView, names: Names) -> Iterator[str]:
    rules = view.rules
    yield f"{rules.seats} seats, {rules.fields} fields; {NAMES[view.leader]} leads this round."
    for seat, places in enumerate(view.pack):
        side = "YOU" if seat == view.seat else "mate" if view.seat in rules.team(seat) else "rival"
        dogs = [
            f"{names.dog(Dog(seat, number))} {whereabouts(rules, seat, place)}"
            for number, place in enumerate(places)
            if place != HOME
        ]
        dogs.append(f"{places.count(HOME)} in the kennel")
        cards = f"{view.hand_sizes[seat]} cards"
        yield f"  {NAMES[seat]} ({side}, start {start_field(seat)}, {cards}): {'; '.join(dogs)}"
    yield f"Hand: {' '.join(view.hand)}"
    if view.gift:
        yield f"You gave a {view.gift}, which is still unplayed."


def whereabouts(rules: Rules, seat: int, place: int) -> str:
    if in_barn(place):
        return f"in barn field {place - FRESH}"
    if place == FRESH:
        return f"fresh on {start_field(seat)}"
    return f"on {place} ({steps_to_start(rules, seat, place) + 1} to barn field 1)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", nargs="?", default="2029")
    seed = parser.parse_args().seed
    items = [*islice(hints(seed), HINTS), *islice(verdicts(seed), VERDICTS)]
    for number, (view, advice, played) in enumerate(items, 1):
        catalog, names = Catalog("en" if number % 7 else "de"), NAMES[: view.rules.seats]
        seating = Seating(names, tuple(name[0] for name in names), view.seat)
        prompts = MovePrompts(catalog, seating)
        print(f"## {number}", *position(view, Names(catalog, seating)), sep="\n")
        if played:
            print("Played:", prompts.outcome(Draft.of(view, played)))
        print("Better:" if played else "Hint:", prompts.outcome(Draft.of(view, advice.action)))
        reason = hint_reason(catalog, seating, view, advice, was_played=played is not None)
        print("Reason:", reason, end="\n\n")


if __name__ == "__main__":
    main()
