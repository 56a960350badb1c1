"""Exercises for the tests, small enough to be followed by eye."""

from dog_engine.bots import Advice
from dog_engine.bots.advice import Case, Explanation
from dog_engine.game import Phase, new_game
from dog_engine.notation import parse_action, parse_card, parse_position
from dog_engine.review import Decision, Grade
from dog_engine.variant import Rules
from dog_engine.view import view_of
from dog_tui.learning.practice.exercise import Endgame, exercise_from
from dog_tui.story.words.seats import seating_by_names

NAMES = ("Ueli", "Robo", "Mia", "[b]Lea", "Tim", "Nina")
NEARLY_IN = "58,b2,b3,b4/20/b1,b2,b3,b4/40"  # Dino is 7 steps from the last place in the barn.


def view_at(position, hand, others=0, phase=Phase.PLAY):
    seats, board = parse_position(position)
    hands = (tuple(map(parse_card, hand.split())), *[(parse_card("2"),) * others] * (seats - 1))
    game = new_game(Rules(seats), 0, board)
    return view_of(game._replace(hands=hands, discards=(), phase=phase, round=2), 0)


def seating_at(view):
    return seating_by_names(NAMES[: view.rules.seats], 0)


def decision(view, played, better, entry=7, grade=Grade.BLUNDER):
    advice = Advice(parse_action(better), Explanation(Case()))
    return Decision(entry, view, parse_action(played), grade, 0.25, advice, False)


def mistake(view, played, better):
    return exercise_from(decision(view, played, better), seating_at(view))


def missed_win():
    """The 3 and the 4 win in either order. The 9 and the 10 run past the barn."""
    return mistake(view_at(NEARLY_IN, "3 4 9 10"), "9 0:58+9", "3 0:58+3")


def puzzle(position, hand, *solution):
    view = view_at(position, hand)
    return Endgame(view, seating_at(view), tuple(map(parse_action, solution)), "order")
