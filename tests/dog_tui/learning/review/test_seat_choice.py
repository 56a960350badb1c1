"""Mia made a seat's first three decisions, and Zoë, who kept the game, the others."""

from dog_engine.review import Review
from dog_net.storage.finished_games import read_game
from dog_tui.learning.review import shared_review
from dog_tui.learning.review.seat_choice import part_named
from tests.dog_tui.sample_games import EN
from tests.net.storage.files_on_disk import SAMPLES

GAME = SAMPLES / "version-3.dog"


def naming_its_player(record, seat, player):
    yield Review(player, player, (), (), ())


async def graded_player(game, seat):
    review = shared_review.SharedReview(EN, game, seat)
    await review.follow(lambda: None)
    return review.latest.done, review.game.names[seat], seat == review.game.me


async def test_each_is_reviewed_for_her_own_part_and_only_the_keepers_goes_to_practice(monkeypatch):
    monkeypatch.setattr(shared_review, "review", naming_its_player)
    game = read_game(GAME)
    assert await graded_player(game, game.me) == (3, "Zoë", True)
    assert await graded_player(*part_named(game, "mia")) == (2, "Mia", False)
    assert game.is_mostly_theirs(1) and not part_named(game, "mia")[0].is_mostly_theirs(1)
    assert part_named(game, "Tim") is None
