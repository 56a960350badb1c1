"""Each rule by its number, with the position in the test. Seat 0 plays unless said."""

from collections import Counter
from random import Random

import pytest

from dog_engine.actions import Fold, Give, Play
from dog_engine.board import at_home
from dog_engine.cards import DECK, JOKER, RANKS, Card
from dog_engine.events import Exchanged, Finished, Folded, Shuffled, Won, seen_by
from dog_engine.game import Phase, apply, apply_shuffle, new_game
from dog_engine.illegal_move import IllegalMove
from dog_engine.notation import parse_action, position_text
from dog_engine.record import shuffled
from dog_engine.variant import PRESETS, HouseRule, Rules
from dog_engine.view import legal_actions, view_of
from tests.engine.positions import after, cards, game_at, results, setting, view_at

FULL = "b1,b2,b3,b4"


def test_rule_1_four_players_have_four_marbles_and_partners_sit_opposite() -> None:
    game = new_game(Rules(), 0)
    assert [at_home(game.board, seat) for seat in range(4)] == [4, 4, 4, 4]
    assert game.rules.all_teams() == ((0, 2), (1, 3))


def test_rule_2_the_track_is_a_ring_of_16_fields_a_seat_with_a_barn_off_each_start() -> None:
    assert results("h/62/h/h", "5", seat=1) == {"h/3/h/h"}
    assert results("h/15/h/h", "5", seat=1) == {"h/b4/h/h", "h/20/h/h"}


def test_rule_3_the_deck_has_eight_of_each_rank_and_six_jokers() -> None:
    assert Counter(DECK) == dict.fromkeys(RANKS, 8) | {JOKER: 6}


def test_rule_3_the_discards_go_under_a_stock_that_is_too_small() -> None:
    game = game_at("h/h/h/h", "2///")
    game = game._replace(stock=game.stock[-3:], discards=game.stock[:-3])
    game = after(game, 0, "fold")
    assert game.phase is Phase.SHUFFLE
    shuffle = shuffled(game, Random(1))
    dealt, events = apply_shuffle(game, shuffle)
    assert events[0] == Shuffled()
    assert dealt.stock == shuffle.cards[17:]
    assert all(JOKER in dealt.hands[seat] for seat in (1, 2, 3))


def test_rule_4_six_cards_come_only_once() -> None:
    assert [Rules().hand_size(n) for n in range(1, 11)] == [6, 5, 4, 3, 2, 5, 4, 3, 2, 5]


def test_rule_5_a_gift_can_be_changed_and_arrives_unseen_once_both_have_chosen() -> None:
    game = game_at("h/h/h/h", "K 2/3 3/5 6/8 8", phase=Phase.GIVE)
    game = after(after(game, 0, "give 2"), 0, "give K")
    assert game.hands[2] == cards("5 6")
    assert view_of(game, 2).gift is None
    game, events = apply(game, 2, Give(Card.SIX))
    assert (game.hands[0], game.hands[2]) == (cards("2 6"), cards("5 K"))
    assert not any(isinstance(event, Exchanged) for event in seen_by(1, events))
    assert game.waiting_for == (1, 3)


def test_rule_5_a_player_who_has_finished_still_gives() -> None:
    assert 0 in game_at(f"{FULL}/h/h/h", "2/3/5/6", phase=Phase.GIVE).waiting_for


def test_rule_6_empty_hands_are_skipped_and_the_lead_moves_on() -> None:
    game = after(game_at("1/h/33/h", "2 3//5/"), 0, "2 0:1+2")
    assert game.turn == 2
    game = after(after(game, 2, "5 2:33+5"), 0, "3 0:3+3")
    assert (game.round, game.leader, game.phase) == (2, 1, Phase.GIVE)


def test_rule_7_a_card_must_be_played_even_to_ones_harm() -> None:
    game = game_at("10,b4/s/h/h", "4 9/2/2/2")
    assert Fold() not in legal_actions(view_of(game, 0))
    with pytest.raises(IllegalMove):
        after(game, 0, "fold")


def test_rule_7_a_hand_with_no_move_goes_face_up_on_the_discards() -> None:
    game, events = apply(game_at("h/h/h/h", "4 9/2/2/2"), 0, Fold())
    assert events == [Folded(0, cards("4 9"))]
    assert (game.hands[0], game.discards) == ((), cards("4 9"))


@pytest.mark.parametrize(
    ("card", "fields"),
    [("A", {2, 12}), ("K", {14}), ("Q", {13}), ("4", {5, 61})]
    + [(str(steps), {1 + steps}) for steps in (2, 3, 5, 6, 7, 8, 9, 10)],
)
def test_each_card_runs_its_distance(card: str, fields: set[int]) -> None:
    assert results("1,b2,b3,b4/h/h/h", card) == {f"{field},b2,b3,b4/h/h/h" for field in fields}


def test_rule_8_a_card_is_used_in_full_also_on_the_last_move() -> None:
    assert results(f"62,b2,b3,b4/h/{FULL}/h", "7") == {f"5,b2,b3,b4/h/{FULL}/h"}


def test_rule_9_starting_sends_home_whatever_stands_there() -> None:
    assert results("h/0/h/h", "K") == {"s/h/h/h"}
    assert "s/h/h/h" in results("0/h/h/h", "K")


def test_rule_9_ones_own_fresh_marble_bars_the_start() -> None:
    assert results("s/h/h/h", "K") == {"13/h/h/h"}


def test_rule_10_a_fresh_marble_cannot_be_caught_passed_or_swapped() -> None:
    for card in ("2", "3", "7", "J"):
        assert results("14/s/h/h", card) == set()
    assert results("18/s/h/h", "4") == {"22/s/h/h"}
    assert results("s,62/h/h/h", "3") == {"3,62/h/h/h"}


def test_rule_10_a_marble_that_comes_back_to_its_start_is_ordinary() -> None:
    assert results("14/16/h/h", "2") == {"16/h/h/h"}


def test_rule_11_landing_catches_anyone_and_passing_nobody() -> None:
    assert results("1/3/6/h", "5") == {"6/3/h/h"}
    assert "6/h/h/h" in results("1,6/h/h/h", "5")


def test_rule_12_the_barn_is_a_choice_and_the_start_counts_as_a_step() -> None:
    assert results("60/h/h/h", "5") == {"b1/h/h/h", "1/h/h/h"}


def test_rule_12_the_barn_is_offered_first() -> None:
    assert legal_actions(view_at("60/h/h/h", "5"))[0] == parse_action("5 0:60+5b")


def test_rule_12_a_fresh_marble_cannot_go_straight_in() -> None:
    assert results("s/h/h/h", "2") == {"2/h/h/h"}


def test_rule_12_a_marble_that_does_not_fit_takes_another_lap() -> None:
    assert results("60/h/h/h", "9") == {"5/h/h/h"}
    assert results("60,b2/h/h/h", "8") == {"4,b2/h/h/h"}


def test_rule_12_marbles_in_the_barn_neither_pass_nor_catch() -> None:
    assert results("b1,b3/h/h/h", "2") == results("b1,b3/h/h/h", "3") == set()


def test_rule_13_a_backward_4_neither_enters_nor_leaves_the_barn() -> None:
    assert results("2/h/h/h", "4") == {"6/h/h/h", "62/h/h/h"}
    assert results("b4/h/h/h", "4") == set()


def test_rule_14_a_seven_is_shared_and_catches_all_that_it_overtakes() -> None:
    assert results("1/3/5/h", "7") == {"8/h/h/h"}
    assert results("1,b3/h/h/h", "7") == {"8,b3/h/h/h", "7,b4/h/h/h"}
    assert "8/h/h/h" in results("1,3/h/h/h", "7")


def test_rule_15_a_jack_swaps_with_another_colour_on_the_track() -> None:
    assert results("1,b1/20,b1/40/s", "J") == {"20,b1/1,b1/40/s", "40,b1/20,b1/1/s"}
    assert results("1,5/h/h/h", "J") == set()


def test_rule_16_a_finished_player_moves_the_partners_marbles() -> None:
    assert results(f"{FULL}/h/40/h", "K") == {f"{FULL}/h/s,40/h", f"{FULL}/h/53/h"}


def test_rule_16_the_rest_of_a_seven_goes_to_the_partner() -> None:
    game = game_at("62,b2,b3,b4/h/40/h", "7/2/2/2")
    game, events = apply(game, 0, parse_action("7 0:62+3b 2:40+4"))
    assert position_text(game.rules, game.board) == f"{FULL}/h/44/h"
    assert Finished(0) in events


def test_rule_17_the_first_pair_in_the_barn_wins_at_once() -> None:
    game = game_at(f"62,b2,b3,b4/h/{FULL}/h", "3 9/2/2/2")
    game, events = apply(game, 0, parse_action("3 0:62+3b"))
    assert (game.phase, game.winners, events[-1]) == (Phase.OVER, (0, 2), Won((0, 2)))


def test_rule_18_a_joker_may_finish_one_colour_but_not_the_game() -> None:
    assert f"{FULL}/h/h/h" in results("62,b2,b3,b4/h/h/h", "W")
    others = results(f"62,b2,b3,b4/h/{FULL}/h", "W")
    assert f"{FULL}/h/{FULL}/h" not in others
    assert f"1,b2,b3,b4/h/{FULL}/h" in others


def test_six_players_are_three_pairs_on_96_fields() -> None:
    assert Rules(6).all_teams() == ((0, 3), (1, 4), (2, 5))
    assert results("94/h/h/h/h/h", "3") == {"b1/h/h/h/h/h", "1/h/h/h/h/h"}


def test_house_rule_six_again() -> None:
    rules, _ = setting("h/h/h/h", "six-again")
    assert [rules.hand_size(n) for n in range(1, 8)] == [6, 5, 4, 3, 2, 6, 5]


def test_house_rule_joker_finish() -> None:
    assert f"{FULL}/h/{FULL}/h" in results(f"62,b2,b3,b4/h/{FULL}/h", "W", "joker-finish")


def test_house_rule_canadian_seven() -> None:
    shares = {f"{1 + steps}/h/{47 - steps}/h" for steps in range(8)}
    assert results("1/h/40/h", "7", "canadian-seven") == shares


def test_house_rule_idle_jack_is_a_choice_beside_folding() -> None:
    assert legal_actions(view_at("s/h/h/h", "J", "idle-jack")) == [Play(Card.JACK, ()), Fold()]
    game = after(game_at("14/s/h/h", "J 5/2/2/2", "idle-jack"), 0, "J")
    assert (game.hands[0], position_text(game.rules, game.board)) == (cards("5"), "14/s/h/h")
    assert results("s/h/h/h", "J", "idle-jack") == set()


@pytest.mark.parametrize(("position", "hand"), [("h/h/h/h", "J"), ("s/h/h/h", "J 5")])
def test_house_rule_idle_jack_needs_a_marble_out_and_no_other_move(
    position: str, hand: str
) -> None:
    with pytest.raises(IllegalMove):
        after(game_at(position, f"{hand}/2/2/2", "idle-jack"), 0, "J")


def test_house_rule_quick_start() -> None:
    rules, board = setting("s/s/s/s/s/s", "quick-start")
    assert new_game(rules, 0).board == board


@pytest.mark.parametrize(
    ("position", "house"),
    [
        ("b3,b4/b3,b4/b3,b4/b3,b4", ["short-game"]),
        ("s,b3,b4/s,b3,b4/s,b3,b4/s,b3,b4", ["short-game", "quick-start"]),
        ("s,b3,b4/s,b3,b4/s,b3,b4", ["short-game"]),
    ],
)
def test_house_rule_short_game(position: str, house: list[str]) -> None:
    rules, board = setting(position, *house)
    assert new_game(rules, 0).board == board


def test_presets() -> None:
    assert PRESETS["classic"] == Rules().house == set()
    assert PRESETS["braendi"] == set(map(HouseRule, ("six-again", "joker-finish", "idle-jack")))
