"""The engine's speed, and the bots' thinking time where it is at its worst. All in CPU time."""

import sys
from random import Random
from time import process_time

from dog_engine import Card, HouseRule, Level, Rules, SeatView, choose
from dog_engine.bots.arena import play_match_game
from dog_engine.bots.levels import at_random
from dog_engine.game import Phase, new_game
from dog_engine.movegen import outcomes
from dog_engine.notation import parse_position
from dog_engine.view import view_of

FOUR_OUT = "3,22,41,62/8,26,44,50/12,29,35,54/16,32,38,57"
EIGHT_OUT = "2,26,50,94/7,31,55,79/9,33,57,81/14,38,46,70/19,43,67,85/21,45,69,87"


def cards_per_second() -> float:
    results = [
        play_match_game(Rules(), at_random, at_random, 1, process_time, game) for game in range(100)
    ]
    return sum(game.plies for game in results) / sum(game.seconds for game in results)


def joker_ms() -> float:
    board, began = parse_position(FOUR_OUT)[1], process_time()
    for _ in range(200):
        outcomes(Rules(), board, 0, Card.JOKER)
    return 1000 * (process_time() - began) / 200


def crowded_view(phase: Phase) -> SeatView:
    """Six seats, every house rule, every marble out, and the cards with the most moves."""
    game = new_game(Rules(6, frozenset(HouseRule)), 0, parse_position(EIGHT_OUT)[1])
    hand = tuple(map(Card, "A47JKW"))
    return view_of(game._replace(hands=(hand,) * 6, discards=(), phase=phase), 0)


def worst_ms(level: Level) -> float:
    times = []
    for phase in (Phase.GIVE, Phase.PLAY):
        view, began = crowded_view(phase), process_time()
        choose(level, view, Random(1))
        times.append(process_time() - began)
    return 1000 * max(times)


def main() -> int:
    speed, joker = cards_per_second(), joker_ms()
    print(f"random play: {speed:,.0f} cards a second")
    print(f"listing a joker with four marbles out: {joker:.2f} ms (target: under 3)")
    worst = {level: worst_ms(level) for level in Level}
    for level, took in worst.items():
        print(f"{level} on the most crowded board: {took:.0f} ms (target: under 1,000)")
    return 0 if joker < 3 and max(worst.values()) < 1000 else 1


if __name__ == "__main__":
    sys.exit(main())
