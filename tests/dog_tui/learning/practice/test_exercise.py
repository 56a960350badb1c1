"""The endgames that ship: each is won through the referee, and none can be won by any move."""

from hashlib import sha256
from itertools import groupby

from dog_engine.board import has_won
from dog_engine.bots.endgame import winning_line
from dog_engine.cards import without
from dog_engine.game import Phase, apply, new_game
from dog_engine.notation import position_text
from dog_engine.view import board_after, legal_actions
from dog_tui.language.catalog import Catalog
from dog_tui.learning.practice.exercise import Endgame, load_puzzles

ALL = list(load_puzzles("Robo"))
PUZZLES = [each for each in ALL if isinstance(each[2], Endgame)]
# Progress goes by these ids. A puzzle may be added or moved, but not changed or dropped.
RELEASED_IDS = """
ad165f76 df8d21a7 9ee0b49a c54dc7a4 43e2b55a 4aed77c2 1d782db3 b55ad7a7 330517e2 dd2ff7cb
fb7209e2 8c63e063 24b006aa a7cbd1cb 5e8e3b46 e99306e5 37c04037 aa77f4d8 58de35a8 3ed568c0
2ad4d41d 55d86f50 77a40084 dcaab68e 836c862e a1b4e160 57ae8b3f 7103cfa2 ae34f533 ae930980
aa17f6c6 82a7e5ab 9b78d9e1 24d0ca62 cff03261 f7ef9d7b 23f010cf e4f4a83e 1f5c65e8 4a7f0216
ae09962d 909406c5 a7e95afa d0074a61 f78bb142 d947ec0b 7b7c0e52 19f5e36c 226904a4 7e4779e7
65ed1e5c a77b009d 8e5b7d51 916bb2c2 bf8831f4 5b623487 80711227 f252ede4 7bdf1526 04f6fb5e
4b26f2c8 8e6ca6b0 be6bb1ea 56aad255 52981852 e733cc7a c56b3f7d ed5f7004 b98a582f a96d70b5
42cd93c7 1f938484 279d8f03 9446e43e 5571aab2 1cfa9d76 8b49dc9b d368a942 08184f7d 75e97c06
0cee1691 d7800bb0 39caf121 63de6d14 debb0942 7299bc71 fae7c18f 1d9b8154 485e6dc8 2ea85063
af79325a 2bf22235 aeb43d36 5f27d6fb 0e37be58 558bb9d1 b232a09b 730b6184 4a9a42b8 c24d43f2
f080175c
"""


def test_every_puzzle_is_won_by_its_solution_and_by_the_engines():
    for key, _, puzzle in PUZZLES:
        view = puzzle.view
        found = winning_line(view.rules, view.board, 0, view.hand)
        for line in (puzzle.solution, found):
            game = new_game(view.rules, view.leader, view.board)._replace(
                hands=(view.hand, (), (), ()), phase=Phase.PLAY, round=view.round, turn=0
            )
            for play in line:
                game, _ = apply(game, 0, play)
            assert game.winners == (0, 2), key


def test_at_least_half_of_every_puzzles_first_moves_are_proved_to_lose():
    for key, _, puzzle in PUZZLES:
        view, proofs = puzzle.view, []
        for play in legal_actions(view):
            after, rest = board_after(view, play), without(view.hand, play.card)
            proofs.append(has_won(view.rules, after, 0) or winning_line(view.rules, after, 0, rest))
        assert None not in proofs, key
        assert 2 * proofs.count(()) >= len(proofs), key


def test_the_tiers_grow_longer_and_every_idea_is_taught():
    tiers = {
        tier: [len(puzzle.solution) for *_, puzzle in group]
        for tier, group in groupby(PUZZLES, key=lambda each: each[1])
    }
    assert {tier: len(cards) for tier, cards in tiers.items()} == dict.fromkeys(tiers, 20)
    assert sum(tiers["easy"]) < sum(tiers["medium"]) < sum(tiers["hard"])
    assert {puzzle.idea for *_, puzzle in PUZZLES} == set(Catalog().entry("practice.idea"))


def test_ids_stay_and_stand_for_their_positions():
    assert set(RELEASED_IDS.split()) <= {key for key, *_ in ALL}
    assert len({key for key, *_ in ALL}) == len(ALL)
    for key, _, puzzle in ALL:
        view = puzzle.view
        text = f"{position_text(view.rules, view.board)} {' '.join(view.hand)}"
        assert key == sha256(text.encode()).hexdigest()[:8]


def test_no_bot_has_the_players_name():
    assert len(set(PUZZLES[0][2].seating.names)) == 4
