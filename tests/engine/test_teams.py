"""Singles, pairs and trios: who wins together, who gets the gift, and whose marbles move."""

import pickle
from dataclasses import replace

import pytest

from dog_engine import HouseRule, IllegalMove, Rules, Teams, parse_action, position_text
from dog_engine.events import Exchanged, Finished, GiftChosen, Won
from dog_engine.game import Phase, apply, new_game
from dog_engine.illegal_move import Reason
from dog_engine.variant import TABLE_SIZES, teams_for
from dog_engine.view import view_of
from tests.engine.positions import after, cards, every_table, game_at, results

FULL = "b1,b2,b3,b4"


def test_each_size_has_its_kinds_of_team_and_the_first_is_the_default() -> None:
    assert {seats: teams_for(seats) for seats in TABLE_SIZES} == {
        2: ("singles",),
        3: ("singles",),
        4: ("pairs", "singles"),
        5: ("singles",),
        6: ("pairs", "singles", "trios"),
    }
    for seats in TABLE_SIZES:
        assert len({Rules(seats), Rules(seats, teams=teams_for(seats)[0])}) == 1
    assert Rules(4) != Rules(4, teams=Teams.SINGLES)


@pytest.mark.parametrize(
    ("seats", "teams", "cause"),
    [
        (1, None, "2 to 6 seats"),
        (7, Teams.SINGLES, "2 to 6 seats"),
        (2, Teams.PAIRS, "pairs need 4 or 6 seats"),
        (3, Teams.TRIOS, "trios need 6 seats"),
    ],
)
def test_a_table_that_does_not_divide_is_refused(seats: int, teams: Teams, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        Rules(seats, teams=teams)


@every_table
def test_the_answers_about_teams_agree(table: Rules) -> None:
    assert sorted(sum(table.all_teams(), ())) == list(range(table.seats))
    for seat in range(table.seats):
        assert seat in table.team(seat) and table.team(seat) in table.all_teams()
        assert table.partner(seat) in table.team(seat)
        assert table.gift_from(table.gift_to(seat)) == seat
    assert pickle.loads(pickle.dumps(table)) == table
    assert replace(table, house=frozenset(HouseRule)).all_teams() == table.all_teams()


def test_singles_begin_with_a_fresh_marble_each() -> None:
    for rules, opening in ((Rules(3), "s/s/s"), (Rules(6, teams=Teams.TRIOS), "h/h/h/h/h/h")):
        assert position_text(rules, new_game(rules, 0).board) == opening


def test_singles_give_to_the_next_seat_and_all_gifts_arrive_together() -> None:
    game = game_at("s/s/s", "2 3/4 5/6 7", phase=Phase.GIVE)
    game = after(after(game, 0, "give 2"), 1, "give 4")
    assert view_of(game, 0).may_act and view_of(game, 1).hand == cards("4 5")
    game, events = apply(after(game, 0, "give 3"), 2, parse_action("give 6"))
    assert game.hands == (cards("2 6"), cards("3 5"), cards("4 7"))
    three, four, six = cards("3 4 6")
    assert events == [
        GiftChosen(2),
        Exchanged(2, gave=six, got=four),
        Exchanged(0, gave=three, got=six),
        Exchanged(1, gave=four, got=three),
    ]


def test_i_know_of_my_gift_until_its_receiver_plays_such_a_card() -> None:
    game = game_at("s/s/s", "2 3/3 5/3 6", phase=Phase.GIVE)
    for seat, action in ((0, "give 3"), (1, "give 5"), (2, "give 3"), (0, "3 0:s+3")):
        game = after(game, seat, action)
    assert [view_of(game, seat).gift for seat in range(3)] == ["3", "5", None]
    assert view_of(after(game, 1, "3 1:s+3"), 0).gift is None


def test_a_trios_gifts_go_round_and_arrive_without_waiting_for_the_other_trio() -> None:
    game = game_at("h/h/h/h/h/h", "2/3/4/5/6/7", "trios", phase=Phase.GIVE)
    game = after(after(game, 0, "give 2"), 2, "give 4")
    assert view_of(game, 0).may_act
    game = after(game, 4, "give 6")
    assert game.hands == tuple(map(cards, "632547"))
    assert [view_of(game, seat).may_act for seat in range(6)] == [False, True] * 3
    with pytest.raises(IllegalMove) as illegal:
        after(game, 0, "give 6")
    assert illegal.value.reason is Reason.GIFT_GONE


def test_a_single_wins_with_four_marbles() -> None:
    game = game_at("62,b2,b3,b4/h/h/h", "3/2/2/2", "singles")
    game, events = apply(game, 0, parse_action("3 0:62+3b"))
    assert (game.winners, events[1:]) == ((0,), [Finished(0), Won((0,))])


def test_one_seven_can_finish_a_whole_trio() -> None:
    game = game_at("95,b2,b3,b4/h/31,b2,b3,b4/h/62,b2,b3,b4/h", "7/////", "trios")
    game, events = apply(game, 0, parse_action("7 0:95+2b 2:31+2b 4:62+3b"))
    assert events[1:] == [Finished(0), Finished(2), Finished(4), Won((0, 2, 4))]


def test_a_finished_player_may_not_skip_a_team_mate() -> None:
    with pytest.raises(IllegalMove) as illegal:
        after(game_at(f"{FULL}/h/40/h/70/h", "5/////", "trios"), 0, "5 4:70+5")
    assert illegal.value.reason is Reason.NOT_YOUR_MARBLE


def test_a_canadian_seven_is_shared_by_the_team_and_by_nobody_else() -> None:
    assert "2/20/42/h/74/h" in results("1/20/40/h/70/h", "7", "trios", "canadian-seven")
    assert results("1/20/40/h", "7", "singles", "canadian-seven") == {"8/20/40/h"}


def test_a_joker_does_not_bring_in_a_singles_last_marble() -> None:
    assert f"{FULL}/h/h/h" not in results("62,b2,b3,b4/h/h/h", "W", "singles")
    assert f"{FULL}/h/h/h" in results("62,b2,b3,b4/h/h/h", "W", "singles", "joker-finish")
