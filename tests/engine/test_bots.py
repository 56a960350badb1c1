"""What each level does in telling positions, and what all of them promise."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from dog_engine import Level, Rules, action_text, choose, play_game
from dog_engine.bots.arena import play_match_game, wilson_interval
from dog_engine.bots.evaluation import evaluator_for
from dog_engine.bots.hound import hound
from dog_engine.bots.planner import for_lookahead
from dog_engine.bots.playout import guesses
from dog_engine.bots.playout_policy import PlayoutPolicy
from dog_engine.bots.pup import pup
from dog_engine.cards import DECK, Card, in_order
from dog_engine.dogs import pack_on
from dog_engine.game import Game, Phase, apply
from dog_engine.movegen import outcomes
from dog_engine.variant import HouseRule
from dog_engine.view import view_of
from tests.engine.positions import (
    cards,
    every_table,
    game_at,
    random_position,
    random_rules,
    setting,
    view_at,
)

FULL = "b1,b2,b3,b4"
PLANNERS = pytest.mark.parametrize("level", [Level.HOUND, Level.WOLF])


def plays(level: Level, position: str, hand: str, *house: str, phase: Phase = Phase.PLAY) -> str:
    return action_text(choose(level, view_at(position, hand, *house, phase=phase), Random(1)))


@pytest.mark.parametrize(
    ("position", "hand", "action"),
    [
        ("1/h/h/h", "2 Q", "Q 0:1+12"),
        ("1/3/h/h", "2 Q", "2 0:1+2"),
        ("s/h/h/h", "4 Q", "4 0:s-4"),
        ("1,b2,b3,b4/h/h/h", "K 9", "9 0:1+9"),  # 13 less the King's 6 is less than 9.
        ("1,b2,b3,b4/h/h/h", "7 2", "2 0:1+2"),  # A tie goes to the earlier card,
        ("9,20/h/h/h", "2", "2 0:9+2"),  # then to the text that sorts first: 11,20 before 9,22.
        ("h/h/h/h", "2 Q", "fold"),
    ],
)
def test_pup_plays_as_defined(position: str, hand: str, action: str) -> None:
    assert plays(Level.PUP, position, hand) == action


@pytest.mark.parametrize(
    ("position", "hand", "gift"),
    [
        ("1/h/h/h", "A K W 5", "K"),
        ("1/h/b4/h", "A W 5", "A"),
        ("1/h/h/h", "W 5", "W"),
        ("h/h/h/h", "K 9 5", "5"),
        ("h/h/h/h", "K W 5", "K"),
        ("1/h/s/h", "K Q 3", "3"),
        (f"1/h/{FULL}/h", "K 7 4", "4"),
    ],
)
def test_pup_gives_as_defined(position: str, hand: str, gift: str) -> None:
    assert plays(Level.PUP, position, hand, phase=Phase.GIVE) == f"give {gift}"


@pytest.mark.parametrize(
    ("position", "teams", "hand", "gift"),
    [
        ("1/h/h/h", "singles", "K 9 5", "5"),  # An opponent gets the least valuable card.
        ("1/h/h/s/s/h", "trios", "K 9 5", "K"),
        ("1/h/s/h/h/h", "trios", "K 9 5", "5"),  # Only the team-mate who gets it counts.
    ],
)
def test_pup_gives_as_defined_in_other_teams(
    position: str, teams: str, hand: str, gift: str
) -> None:
    assert plays(Level.PUP, position, hand, teams, phase=Phase.GIVE) == f"give {gift}"


def test_pup_counts_its_whole_team_as_its_own() -> None:
    position = "1/h/h/h/3/h"
    assert plays(Level.PUP, position, "2 Q", "trios") == "Q 0:1+12"
    assert plays(Level.PUP, position, "2 Q", "singles") == "2 0:1+2"


@PLANNERS
def test_an_opponent_with_no_marble_out_gets_no_start_card(level: Level) -> None:
    assert plays(level, "20/h/s", "K 2 9", phase=Phase.GIVE) != "give K"


@pytest.mark.parametrize("level", Level)
def test_an_idle_jack_is_preferred_to_folding(level: Level) -> None:
    assert plays(level, "14/s/h/h", "J 5", "idle-jack") == "J"


@pytest.mark.parametrize("level", Level)
def test_a_partner_with_no_marble_out_gets_the_spare_start_card(level: Level) -> None:
    assert plays(level, "20/h/h/h", "K 2 9", phase=Phase.GIVE) == "give K"


@PLANNERS
def test_a_win_is_taken(level: Level) -> None:
    assert plays(level, f"62,b2,b3,b4/3/{FULL}/h", "3 5 W") == "3 0:62+3b"


@PLANNERS
def test_the_whole_hand_is_planned(level: Level) -> None:
    """The Queen goes furthest, but only 5 and then 6 end at the back of the barn."""
    assert plays(level, "57/h/h/h", "5 6 Q")[0] in "56"


@PLANNERS
def test_a_backward_4_opens_the_short_way_into_the_barn(level: Level) -> None:
    assert plays(level, "s/h/h/h", "4 8 10") == "4 0:s-4"


@PLANNERS
def test_the_barn_is_filled_from_the_back(level: Level) -> None:
    """The 9 would get a marble in too, but then the other could not follow."""
    assert plays(level, "63,58/h/h/h", "5 9") == "5 0:63+5b"


def test_hound_takes_the_deeper_of_two_barn_fields() -> None:
    assert plays(Level.HOUND, "63,30/h/h/h", "2 5") == "5 0:63+5b"


@PLANNERS
def test_a_blockade_is_kept(level: Level) -> None:
    assert plays(level, "s,25/58,61/h/62", "6") == "6 0:25+6"


@PLANNERS
def test_of_two_marbles_the_chased_one_runs(level: Level) -> None:
    assert plays(level, "22,38/18,20/h/17,19", "Q") == "Q 0:22+12"


@PLANNERS
def test_the_partner_gets_the_card_that_fits_the_barn(level: Level) -> None:
    assert plays(level, "20/h/24,b2,b3,b4/h", "2 9 Q", phase=Phase.GIVE) == "give 9"


def with_other_secrets(game: Game, seat: int, chance: Random) -> Game:
    """The same game for one seat, with all that it cannot see dealt anew."""
    partner, gift = game.rules.gift_to(seat), game.gifts[seat]
    known = {partner: (gift,)} if gift and game.phase is Phase.PLAY else {}
    known[seat] = game.hands[seat]
    hidden = Counter(DECK) - Counter(sum(known.values(), game.discards))
    pile = chance.sample(list(hidden.elements()), hidden.total())
    hands = []
    for other, hand in enumerate(game.hands):
        kept = known.get(other, ())
        hands.append(in_order([*kept, *(pile.pop() for _ in hand[len(kept) :])]))
    return game._replace(hands=tuple(hands), stock=tuple(pile))


@pytest.mark.parametrize("level", Level)
def test_hidden_cards_never_change_a_seeded_choice(level: Level) -> None:
    for moment in islice(play_game(Rules(), [pup] * 4, 3), 1, 150, 7):
        game = moment.after
        for seat in game.waiting_for[:1]:
            other = with_other_secrets(game, seat, Random(1))
            assert other.stock != game.stock
            choices = {choose(level, view_of(each, seat), Random(2)) for each in (game, other)}
            assert len(choices) == 1


@every_table
def test_hidden_cards_change_no_view_at_any_table(table: Rules) -> None:
    for moment in islice(play_game(table, [pup] * table.seats, 3), 0, 60, 3):
        for seat in moment.after.waiting_for:
            other = with_other_secrets(moment.after, seat, Random(1))
            assert other != moment.after
            assert view_of(other, seat) == view_of(moment.after, seat)


@pytest.mark.parametrize("level", Level)
def test_every_choice_is_legal_under_any_rules(level: Level) -> None:
    chance = Random(4)
    for _ in range(20):
        rules, phase = random_rules(chance), chance.choice((Phase.GIVE, Phase.PLAY))
        hands = "/".join(" ".join(chance.sample(list(Card), 3)) for _ in range(rules.seats))
        game = game_at("/".join("h" * rules.seats), hands, *rules.house, rules.teams, phase=phase)
        board = random_position(rules, chance)
        game = game._replace(board=board, pack=pack_on(rules, board))
        assert apply(game, 0, choose(level, view_of(game, 0), chance))[0] != game


def test_a_seat_with_nothing_to_decide_is_not_asked() -> None:
    with pytest.raises(ValueError, match="nothing to decide"):
        choose(Level.PUP, view_of(game_at("h/h/h/h", "2/2/2/2"), 1), Random(1))


def test_guesses_fit_the_discards_the_folds_and_my_gift() -> None:
    discards = tuple(card for card in DECK if card in cards("A 7 W"))
    view = view_at("5/h/h/h", "2 3")._replace(
        hand_sizes=(2, 0, 2, 3), discards=discards, gift=Card.KING
    )
    for hands in islice(guesses(view, Random(1)), 50):
        assert tuple(map(len, hands)) == view.hand_sizes
        assert hands[0] == view.hand and Card.KING in hands[2]
        assert set(discards).isdisjoint(sum(hands, ()))


def test_guesses_deal_each_unseen_card_to_a_seat_equally_often() -> None:
    view = view_at("5/h/h/h", "2 3")._replace(hand_sizes=(2, 3, 3, 3), discards=())
    dealt = Counter(card for hands in islice(guesses(view, Random(1)), 36) for card in hands[3])
    assert dealt == Counter(DECK) - Counter(view.hand)


def test_a_playout_keeps_a_way_into_the_barn_for_the_other_cards() -> None:
    rules, board = setting("57/h/h/h")
    _, left = PlayoutPolicy(rules).turn(board, 0, cards("5 6 Q"))
    assert Card.QUEEN in left


def test_the_quick_gains_agree_with_the_lead() -> None:
    chance = Random(5)
    for _ in range(40):
        rules = random_rules(chance)
        evaluator, board = evaluator_for(rules), random_position(rules, chance)
        afters = list(outcomes(for_lookahead(rules), board, 0, Card.JOKER))
        slow = [evaluator.lead(after, 0) - evaluator.lead(board, 0) for after in afters]
        assert evaluator.gains(board, 0, afters) == pytest.approx(slow)


def test_a_pair_far_ahead_is_given_the_better_chance() -> None:
    for position in ("b3,b4/h/b4/h", "b3,b4/h/h/b4/h/h"):
        rules, board = setting(position)
        chances = [evaluator_for(rules).chance_at_deal(board, seat, 1) for seat in (0, 1)]
        assert chances[0] > 0.5 > chances[1]


def test_hound_wins_most_games_against_pup() -> None:
    assert (
        sum(play_match_game(Rules(), hound, pup, 1, float, number).won for number in range(10)) >= 7
    )


def test_hound_plays_a_game_of_six_under_every_house_rule() -> None:
    for house in (frozenset(HouseRule), frozenset(HouseRule) - {HouseRule.SHORT_GAME}):
        assert not play_match_game(Rules(6, house), hound, pup, 1, float, 0).fault


def test_the_wilson_interval() -> None:
    assert wilson_interval(60, 100) == pytest.approx((0.5020, 0.6906), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
