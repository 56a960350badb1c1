import pytest

from dog_engine.actions import Fold, Play
from dog_engine.events import Folded, Played
from dog_engine.game import Phase
from dog_engine.record import Acted, BrokenRecord, Record, replay
from dog_engine.variant import Rules
from dog_tui.history.replay import Replay
from dog_tui.history.statistics import game_statistics, statistics_lines
from dog_tui.language.text_line import Tone
from tests.dog_tui.sample_games import (
    CLASSIC,
    DE,
    EN,
    SEATING,
    SIX_WITH_EVERYTHING,
    finished_game,
    seating_for,
    text_of,
)

both_tables = pytest.mark.parametrize("rules", [CLASSIC, SIX_WITH_EVERYTHING], ids=["four", "six"])


@both_tables
def test_stepping_tells_the_whole_game_and_stops_at_the_ends(rules: Rules) -> None:
    record = finished_game(rules)
    viewer = Replay(record, DE, seating_for(rules))
    assert not viewer.back()
    lines = list(viewer.lines)
    while viewer.forward():
        assert viewer.lines
        lines += viewer.lines
    assert viewer.game == list(replay(record))[-1].after
    assert lines == viewer.story_so_far() == viewer.whole_story()[:-1]
    assert viewer.whole_story()[-1].text.startswith("Winners: ")


def test_rounds_are_visited_in_turn_with_their_hands_just_dealt() -> None:
    viewer = Replay(finished_game(), EN, SEATING)
    rounds = [viewer.game.round]
    while viewer.next_round() and viewer.game.phase is not Phase.OVER:
        assert set(map(len, viewer.hands)) == {CLASSIC.hand_size(viewer.game.round)}
        rounds.append(viewer.game.round)
    assert rounds == list(range(1, viewer.game.round + 1))
    assert viewer.previous_round()
    assert viewer.previous_round()
    assert viewer.game.round == rounds[-2]


def test_every_catch_can_be_jumped_to_from_either_side() -> None:
    viewer = Replay(finished_game(), EN, SEATING)
    stops = []
    while viewer.next_catch():
        assert viewer.lines[0].tone in (Tone.GOOD_NEWS, Tone.BAD_NEWS, Tone.CATCH)
        stops.append(viewer.step)
    plays = [
        e for moment in replay(finished_game()) for e in moment.events if isinstance(e, Played)
    ]
    assert len(stops) == sum(any(trip.caught for trip in play.trips) for play in plays) > 1
    assert viewer.previous_catch()
    assert viewer.step == stops[-2]


def test_a_reviewed_move_opens_on_the_position_in_which_it_was_chosen() -> None:
    viewer = Replay(finished_game(), EN, SEATING)
    for index, moment in enumerate(replay(finished_game())):
        if isinstance(moment.entry, Acted):
            viewer.go_to_entry(index)
            assert viewer.game.decision == moment.before.decision
            assert viewer.game.phase is moment.before.phase
            if isinstance(moment.entry.action, Play):
                assert viewer.game == moment.before


def test_the_story_keeps_to_what_my_seat_saw() -> None:
    viewer = Replay(finished_game(), EN, SEATING)
    assert [line.seat for line in viewer.lines if line.seat is not None] == [0]


def test_an_illegal_move_is_refused_with_its_place() -> None:
    record = finished_game()
    with pytest.raises(BrokenRecord) as broken:
        Replay(record._replace(entries=(*record.entries[:2], Acted(0, Fold()))), EN, SEATING)
    assert broken.value.index == 2


def test_a_game_that_never_began_has_one_step_and_no_winners() -> None:
    viewer = Replay(Record(CLASSIC, 0), EN, SEATING)
    assert (viewer.last, viewer.whole_story()) == (0, [])


@both_tables
def test_the_race_runs_from_the_outset_to_the_winners_full_barns(rules: Rules) -> None:
    moments = list(replay(finished_game(rules)))
    turns = sum(isinstance(e, Played | Folded) for moment in moments for e in moment.events)
    race = game_statistics(finished_game(rules)).race
    assert list(race) == list(rules.all_teams())
    for pair, course in race.items():
        assert len(course) == turns + 1
        assert course[0] < 0.01
        assert all(0 <= share < 1 for share in course[:-1])
        assert (course[-1] == 1) == (pair == moments[-1].after.winners)


def test_the_tallies_match_the_events() -> None:
    events = [event for moment in replay(finished_game()) for event in moment.events]
    statistics = game_statistics(finished_game())
    catches = [
        (event.seat, catch.dog.seat)
        for event in events
        if isinstance(event, Played)
        for trip in event.trips
        for catch in trip.caught
    ]
    robo = statistics.players[1]
    assert robo.folds == sum(isinstance(event, Folded) and event.seat == 1 for event in events)
    assert robo.catches == catches.count((1, 0)) + catches.count((1, 2))
    assert robo.caught == sum(victim == 1 for _, victim in catches)
    assert f"dogs lost {robo.caught}, folds {robo.folds}" in text_of(
        statistics_lines(EN, SEATING, statistics)
    )
