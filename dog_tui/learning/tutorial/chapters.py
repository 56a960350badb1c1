"""The chapters, in the engine's notation. Their words are in the `tutorial` catalogue.

Each ends where the game waits for the learner, or is over, so that no bot plays on unscripted.
"""

from typing import NamedTuple

from dog_net.table.people import free_letter
from dog_tui.language.seating import Seating

LEARNER, ROBO, MIA, LEA = range(4)
# The second name is for when the learner has the first. Both give the seat the same letter.
_NAMES = {ROBO: ("Robo", "Rudi"), MIA: ("Mia", "Maja"), LEA: ("Lea", "Lisa")}


def seating_with(learner: str) -> Seating:
    bots = [
        second if first.casefold() == learner.casefold() else first
        for first, second in _NAMES.values()
    ]
    letters = [name[0] for name in bots]
    return Seating(
        (learner, *bots), (free_letter(learner, letters), *letters), LEARNER, frozenset(_NAMES)
    )


class Step(NamedTuple):
    seat: int
    action: str
    lesson: str = ""  # Every step of the learner's is a lesson.


class Chapter(NamedTuple):
    name: str
    position: str
    leader: int
    # Each deal's hands, seat by seat. The first deal is given as it is after the exchange.
    deals: tuple[str, ...]
    offstage: tuple[Step, ...]  # Played before the learner sits down.
    steps: tuple[Step, ...]


def _lesson(name: str, action: str) -> Step:
    return Step(LEARNER, action, name)


def _folds(*seats: int) -> tuple[Step, ...]:
    return tuple(Step(seat, "fold") for seat in seats)


CHAPTERS = (
    Chapter(
        "out",
        "h/h/h/58",
        LEARNER,
        ("K 9 2 3 5 10 / A 5 2 3 6 8 / K 6 2 3 5 9 / 6 8 9 10 Q Q",),
        (),
        (
            _lesson("start", "K 0:start"),
            Step(ROBO, "A 1:start"),
            Step(MIA, "K 2:start"),
            Step(LEA, "fold"),
            _lesson("run", "9 0:s+9"),
            Step(ROBO, "5 1:s+5"),
            Step(MIA, "6 2:s+6"),
        ),
    ),
    Chapter(
        "teeth",
        "10/s/18/h",
        MIA,
        ("3 6 6 8 8 Q / 5 A 3 6 9 10 / 2 3 3 8 9 Q / 2 3 5 8 10 Q",),
        (Step(MIA, "2 2:18+2"), Step(LEA, "fold")),
        (
            _lesson("blocked", "3 0:10+3"),
            Step(ROBO, "5 1:s+5"),
            Step(MIA, "3 2:20+3"),
            _lesson("catch", "8 0:13+8"),
            Step(ROBO, "A 1:start"),
            Step(MIA, "3 2:23+3"),
            _lesson("flee", "Q 0:21+12"),
            Step(ROBO, "10 1:s+10"),
            Step(MIA, "fold"),
        ),
    ),
    Chapter(
        "rain",
        "h/h/h/h",
        ROBO,
        (
            "2 5 6 8 9 Q / 2 3 5 6 10 J / 3 6 8 9 10 Q / 2 3 5 8 9 J",
            "K K 3 6 10 / 2 5 8 9 Q / 4 2 5 9 10 / A 3 6 8 Q",
        ),
        _folds(ROBO, MIA, LEA),
        (
            _lesson("fold", "fold"),
            Step(ROBO, "give 2"),
            Step(MIA, "give 4"),
            Step(LEA, "give 3"),
            _lesson("gift", "give K"),
            Step(MIA, "K 2:start"),
            Step(LEA, "A 3:start"),
        ),
    ),
    Chapter(
        "door",
        "h/h/36/h",
        LEA,
        ("A 4 8 2 9 10 / 2 3 5 6 10 Q / 2 3 5 6 8 9 / 3 5 6 9 J Q",),
        _folds(LEA),
        (
            _lesson("ace", "A 0:start"),
            Step(ROBO, "fold"),
            Step(MIA, "3 2:36+3"),
            _lesson("back", "4 0:s-4"),
            Step(MIA, "5 2:39+5"),
            _lesson("barn", "8 0:60+8b"),
            Step(MIA, "2 2:44+2"),
        ),
    ),
    Chapter(
        "seven",
        "20,62,b4/21/h/h",
        MIA,
        ("7 2 6 9 10 Q / 2 3 5 6 8 9 / 2 3 5 8 10 Q / 3 5 6 8 9 J",),
        _folds(MIA, LEA),
        (_lesson("split", "7 0:62+5b 0:20+2"), Step(ROBO, "fold")),
    ),
    Chapter(
        "tricks",
        "22,b3,b4/h/h/60",
        ROBO,
        ("J W 2 3 9 10 / 2 3 5 6 8 Q / 2 5 6 8 9 10 / 2 3 5 8 9 Q",),
        (*_folds(ROBO, MIA), Step(LEA, "2 3:60+2")),
        (
            _lesson("jack", "J 0:22x3:62"),
            Step(LEA, "3 3:22+3"),
            _lesson("joker", "W 0:62+4b"),
            Step(LEA, "5 3:25+5"),
        ),
    ),
    Chapter(
        "dusk",
        "62,b2,b3,b4/b2,b3,b4/4,b2,b3,b4/b2,b3,b4",
        ROBO,
        ("3 K 5 W 10 Q / 2 3 5 6 8 Q / 2 6 3 8 9 10 / 2 5 6 8 9 J",),
        (Step(ROBO, "fold"), Step(MIA, "2 2:4+2"), Step(LEA, "fold")),
        (
            _lesson("last", "3 0:62+3b"),
            Step(MIA, "6 2:6+6"),
            _lesson("help", "K 2:12+13"),
            Step(MIA, "3 2:25+3"),
            _lesson("win", "5 2:28+5b"),
        ),
    ),
)
