"""What holds at every moment of seeded games, at both table sizes and under sampled house rules."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from dog_engine.actions import Fold, Shuffle
from dog_engine.board import MARBLES, field_of, has_won
from dog_engine.bots.arena import CARD_LIMIT
from dog_engine.bots.levels import at_random
from dog_engine.bots.pup import pup
from dog_engine.cards import DECK
from dog_engine.dogs import board_under, each_dog
from dog_engine.game import Game, Phase
from dog_engine.illegal_move import Reason
from dog_engine.notation import action_text, parse_action
from dog_engine.record import Acted, BrokenRecord, Record, replay
from dog_engine.selfplay import play_game
from dog_engine.variant import Rules
from tests.engine.positions import random_rules


def check(game: Game) -> None:
    held = [card for hand in game.hands for card in hand]
    assert Counter((*held, *game.stock, *game.discards)) == Counter(DECK)
    assert all(len(places) == MARBLES for places in game.pack)
    assert board_under(game.pack) == game.board
    fields = [field_of(dog.seat, place) for dog, place in each_dog(game.pack)]
    taken = [field for field in fields if field is not None]
    assert len(taken) == len(set(taken))
    won = any(has_won(game.rules, game.board, seat) for seat in range(game.rules.seats))
    assert won == (game.phase is Phase.OVER)
    if game.phase is Phase.PLAY:
        assert game.hands[game.turn]
        for seat, gift in enumerate(game.gifts):
            assert gift is None or gift in game.hands[game.rules.gift_to(seat)]


@pytest.mark.parametrize("seed", range(24))
def test_a_game_keeps_its_marbles_and_cards_ends_and_replays(seed: int) -> None:
    chance = Random(seed)
    rules = random_rules(chance)
    bots = [chance.choice((at_random, at_random, pup)) for _ in range(rules.seats)]
    moments = list(islice(play_game(rules, bots, seed), CARD_LIMIT))
    for moment in moments:
        check(moment.after)
        if isinstance(moment.entry, Acted):
            assert parse_action(action_text(moment.entry.action)) == moment.entry.action
    assert moments[-1].after.winners
    record = Record(rules, moments[0].before.leader, tuple(moment.entry for moment in moments))
    assert list(replay(record)) == moments


def test_a_seed_gives_the_same_deals_however_they_are_played() -> None:
    def shuffles(bots: list) -> list[Shuffle]:
        entries = (moment.entry for moment in play_game(Rules(), bots, 1))
        return [entry for entry in entries if isinstance(entry, Shuffle)][:3]

    assert shuffles([pup] * 4) == shuffles([at_random] * 4)


def test_a_broken_record_names_the_entry_and_the_reason() -> None:
    first = next(play_game(Rules(), [pup] * 4, 1))
    with pytest.raises(BrokenRecord) as broken:
        list(replay(Record(Rules(), 0, (first.entry, Acted(0, Fold())))))
    assert (broken.value.index, broken.value.reason) == (1, Reason.GIVE_FIRST)
