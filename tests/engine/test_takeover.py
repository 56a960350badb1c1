"""A game goes on from its public events alone, and ends as one record."""

from collections import Counter
from random import Random

import pytest

from dog_engine.actions import Redeal, ShownHands
from dog_engine.bots.levels import at_random
from dog_engine.bots.pup import pup
from dog_engine.cards import DECK
from dog_engine.events import Event, GiftChosen, Played, RoundBegan, Shuffled, seen_by
from dog_engine.game import Game, Phase, new_game
from dog_engine.notation import NotationError, entry_text, parse_entry
from dog_engine.record import Acted, BrokenRecord, Record, apply_entry, replay, shuffled
from dog_engine.takeover import take_over
from dog_engine.variant import HouseRule, Rules
from dog_engine.view import view_of
from tests.engine.positions import every_table


def replayed(record: Record) -> tuple[Game, list[Event]]:
    game, events = new_game(record.rules, record.leader, record.board), []
    for moment in replay(record):
        game = moment.after
        events += moment.events
    return game, events


def played_on(record: Record, count: int, chance: Random) -> Record:
    game, entries = replayed(record)[0], list(record.entries)
    while count and game.phase is not Phase.OVER:
        if game.waiting_for:
            seat, bot = game.waiting_for[0], chance.choice((pup, pup, at_random))
            entries.append(Acted(seat, bot(view_of(game, seat), chance)))
        else:
            entries.append(shuffled(game, chance))
        game, count = apply_entry(game, entries[-1])[0], count - 1
    return record._replace(entries=tuple(entries))


def story(events: list[Event]) -> list[Event]:
    return [event for event in seen_by(None, events) if not isinstance(event, GiftChosen)]


@every_table
def test_a_game_survives_takeovers_at_any_moment(table: Rules) -> None:
    rules = Rules(table.seats, frozenset({HouseRule.IDLE_JACK}), table.teams)
    chance = Random(repr(table))
    record = Record(rules, chance.randrange(rules.seats))
    for count in (1, 0, 3, *chance.sample(range(5, 45), 4)):
        before, events = replayed(played_on(record, count, chance))
        record = take_over(rules, seen_by(None, events), chance)
        after, retold = replayed(record)
        assert after.pack == before.pack
        assert story(retold)[: len(story(events))] == story(events)
        if before.phase is Phase.OVER:
            break
        began = [event for event in events if isinstance(event, RoundBegan)][-1]
        assert story(retold)[len(story(events)) :] == [Shuffled(), began]
        assert after.phase is Phase.GIVE and after.decision > before.decision
        assert Counter(sum(after.hands, after.stock + after.discards)) == Counter(DECK)
    record = played_on(record, 20_000, chance)
    assert tuple(parse_entry(entry_text(entry)) for entry in record.entries) == record.entries
    over, events = replayed(record)
    rebuilt = replayed(take_over(rules, seen_by(0, events), chance))[0]
    assert over.winners and (rebuilt.winners, rebuilt.pack) == (over.winners, over.pack)


def test_the_rounds_played_out_have_their_true_hands_and_discards() -> None:
    record = played_on(Record(Rules(), 0), 200, Random(1))
    last, events = replayed(record)

    def turns(record: Record) -> list[object]:
        games = (moment.before for moment in replay(record) if moment.before.round < last.round)
        return [(game.hands, game.discards) for game in games if game.phase is Phase.PLAY]

    assert turns(take_over(Rules(), seen_by(None, events), Random(2))) == turns(record) != []


def test_events_that_are_no_game_are_refused() -> None:
    events = story(replayed(played_on(Record(Rules(), 0), 80, Random(1)))[1])
    first = next(index for index, event in enumerate(events) if isinstance(event, Played))
    for broken in ([], events[first:], events[: first + 1] + events[first:], [RoundBegan(1, 9, 6)]):
        with pytest.raises(BrokenRecord):
            take_over(Rules(), broken, Random(1))


@pytest.mark.parametrize(
    "entry",
    [
        Redeal(2, DECK),
        Redeal(0, DECK),
        Redeal(1, DECK[1:]),
        ShownHands(1, ((),) * 3, True),
        ShownHands(1, (DECK[:7], (), (), ()), True),
    ],
)
def test_a_deal_that_does_not_fit_breaks_the_record(entry: Redeal | ShownHands) -> None:
    with pytest.raises(BrokenRecord):
        replayed(Record(Rules(), 0, (entry,)))


@pytest.mark.parametrize("text", ["redeal", "redeal x A", "shown -1 A///", "shown 1 A/X//"])
def test_a_malformed_entry_is_refused(text: str) -> None:
    with pytest.raises(NotationError):
        parse_entry(text)
