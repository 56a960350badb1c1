"""What holds at every moment of seeded games, at every table and under sampled house rules."""

from collections import Counter
from dataclasses import fields, replace
from itertools import islice
from random import Random

import pytest

from dog_engine.actions import Fold, Shuffle
from dog_engine.board import MARBLES, field_of, has_won
from dog_engine.bots.arena import CARD_LIMIT
from dog_engine.bots.levels import at_random
from dog_engine.bots.pup import pup
from dog_engine.cards import DECK, Card
from dog_engine.dogs import board_under, each_dog
from dog_engine.events import Folded, Played, seen_by
from dog_engine.game import Game, Phase
from dog_engine.illegal_move import Reason
from dog_engine.notation import action_text, parse_action
from dog_engine.record import Acted, BrokenRecord, Moment, Record, replay
from dog_engine.selfplay import play_game
from dog_engine.variant import Rules
from dog_engine.view import view_of
from tests.engine.positions import every_table, random_rules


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


def check_secrets(moment: Moment, seat: int | None) -> None:
    """A seat learns its own cards, and of the others only those that lie face up."""
    game, view = moment.after, view_of(moment.after, seat)
    seats = range(game.rules.seats)
    hidden = game._replace(
        hands=tuple(game.hands[n] if n == seat else (None,) * len(game.hands[n]) for n in seats),
        gifts=tuple(game.gifts[n] if n == seat else game.gifts[n] and "?" for n in seats),
        stock=(),
    )
    assert view == view_of(hidden, seat)
    for event in seen_by(seat, moment.events):
        values = [getattr(event, field.name) for field in fields(event)]
        values += [item for value in values if isinstance(value, tuple) for item in value]
        if any(isinstance(value, Card) for value in values):
            assert isinstance(event, Played | Folded) or event.seat == seat


@every_table
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_game_keeps_its_marbles_cards_and_secrets_ends_and_replays(
    table: Rules, seed: int
) -> None:
    chance = Random(f"{table} {seed}")
    rules = replace(table, house=random_rules(chance).house)
    bots = [chance.choice((at_random, at_random, pup)) for _ in range(rules.seats)]
    moments = list(islice(play_game(rules, bots, seed), CARD_LIMIT))
    for moment in moments:
        check(moment.after)
        check_secrets(moment, chance.choice((None, *range(rules.seats))))
        if isinstance(moment.entry, Acted):
            assert parse_action(action_text(moment.entry.action)) == moment.entry.action
    assert moments[-1].after.winners in rules.all_teams()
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
