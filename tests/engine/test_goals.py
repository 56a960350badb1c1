"""Goals, the bot that plays for one, and the rivals that it meets."""

from random import Random

import pytest

from dog_engine.bots.habits import Habit, by_habit
from dog_engine.bots.pointer import pointer
from dog_engine.game import Phase, apply, new_game
from dog_engine.goals import Bound, Goal, Measure, Quest, Tally
from dog_engine.notation import action_text, parse_action, parse_card, parse_position
from dog_engine.variant import Rules, Teams
from dog_engine.view import view_of

ONE_IN, NONE_LOST = Bound(Measure.BARN, 1), Bound(Measure.LOST, 0)


def game_at(position, hand, turn=0, teams=Teams.PAIRS):
    """Everyone holds the same hand."""
    seats, board = parse_position(position)
    game = new_game(Rules(seats, teams=teams), turn, board)
    hands = (tuple(map(parse_card, hand.split())),) * seats
    return game._replace(hands=hands, discards=(), phase=Phase.PLAY)


def quest_in(game, goal, ribbon=None):
    return Quest(goal, ribbon or Goal(), game.round, Tally(game.rules, game.board))


def after(quest, game, action):
    game, events = apply(game, game.turn, parse_action(action))
    return quest.after(events, game), game


def test_a_goal_once_reached_stands_while_the_ribbon_is_played_for_and_lost():
    game = game_at("60,20/15/h/h", "5 6")
    ribbon = Goal((Bound(Measure.BARN, 2),), (NONE_LOST,))
    quest, game = after(quest_in(game, Goal((ONE_IN,)), ribbon), game, "6 0:60+6b")
    assert (quest.has_goal, quest.has_ribbon, quest.is_over) == (True, None, False)
    quest, _ = after(quest, game, "5 1:15+5")
    assert (quest.has_goal, quest.has_ribbon, quest.is_over) == (True, False, True)


def test_a_limit_that_is_broken_ends_the_quest_at_once():
    game = game_at("60,20/15/h/h", "5 6", turn=1)
    quest, _ = after(quest_in(game, Goal((ONE_IN,), (NONE_LOST,))), game, "5 1:15+5")
    assert quest.is_over and not quest.has_goal


@pytest.mark.parametrize(
    ("position", "measure", "count"),
    [
        ("b1,b3,b4/h/h/h", Measure.BARN, 3),
        ("b1,b3,b4/h/h/h", Measure.SETTLED, 2),
        ("16,17,60,s/h/h/h", Measure.PAST, 1),
    ],
)
def test_what_the_board_counts_for(position, measure, count):
    assert Tally(Rules(), parse_position(position)[1]).count(measure, 0) == count


def test_pointer_plays_its_hand_in_the_order_that_reaches_the_goal():
    game = game_at("s/h/h/h", "4 8 Q")
    quest = quest_in(game, Goal((ONE_IN,)))
    assert action_text(pointer(quest, view_of(game, 0), Random(0))) == "4 0:s-4"


def test_pointer_leaves_a_safe_marble_alone_when_none_may_be_lost():
    game = game_at("s,30/58/h/h", "3")
    quest = quest_in(game, Goal((), (NONE_LOST,)))
    assert action_text(pointer(quest, view_of(game, 0), Random(0))) == "3 0:30+3"


@pytest.mark.parametrize(
    ("habit", "position", "hand", "move"),
    [
        (Habit.RUNS_AHEAD, "58,10/h/h/h", "10 Q", "Q 0:58+12"),  # Past its own barn.
        (Habit.GUARDS_GATE, "s,30/12/h/h", "Q", "Q 0:30+12"),
        (Habit.CATCHES, "10,60/h/18/h", "8", "8 0:10+8"),  # Its partner, with the barn open.
        (Habit.SWAPS, "62/12/h/h", "J 6", "J 0:62x1:12"),
        (Habit.HOARDS_JOKERS, "58/h/h/h", "W Q", "Q 0:58+12"),
        (Habit.DAWDLES, "58/h/h/h", "2 10", "2 0:58+2"),
        (Habit.COUNTS_CARDS, "20/14/h/h", "2 Q", "Q 0:20+12"),
        (Habit.HUNTS_LEADER, "30/35,b4/38/h", "5 8", "5 0:30+5"),
        (Habit.HUNTS_LEADER, "63/11,b4/h/h", "3 Q", "3 0:63+3b"),
    ],
)
def test_a_habit_has_its_way_even_to_its_own_harm(habit, position, hand, move):
    teams = Teams.SINGLES if habit is Habit.HUNTS_LEADER else Teams.PAIRS
    view = view_of(game_at(position, hand, teams=teams), 0)
    assert action_text(by_habit(habit, view, Random(0))) == move
