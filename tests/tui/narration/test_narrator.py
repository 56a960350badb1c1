import re
import textwrap
from itertools import pairwise
from statistics import median

import pytest

from dog_engine.actions import Fold
from dog_engine.events import Event, Folded, Played, seen_by
from dog_engine.game import apply
from dog_engine.notation import parse_action
from dog_engine.record import Record, replay
from dog_engine.variant import HouseRule, Rules
from dog_engine.view import SeatView, view_of
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.names import Names
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.narration.narrator import Narrator, Verbosity, winners_line
from dog_tui.narration.variety import VariantPicker
from tests.tui.sample_games import (
    CLASSIC,
    DE,
    EN,
    SEATING,
    SIX_WITH_EVERYTHING,
    finished_game,
    game_at,
    seating_for,
    text_of,
    told,
)

BRIEF, NORMAL, VERBOSE = Verbosity


def updates(record: Record, me: int | None = 0) -> list[tuple[tuple[Event, ...], SeatView]]:
    return [(seen_by(me, moment.events), view_of(moment.after, me)) for moment in replay(record)]


def transcript(seed: int = 0, verbosity: Verbosity = NORMAL) -> list[TextLine]:
    narrator = Narrator(EN, SEATING, CLASSIC, seed, verbosity)
    return [line for update in updates(finished_game()) for line in narrator.tell(*update)]


@pytest.mark.parametrize("words", [EN, DE], ids=["en", "de"])
@pytest.mark.parametrize("verbosity", Verbosity)
@pytest.mark.parametrize("me", [0, 3, None])
@pytest.mark.parametrize("rules", [CLASSIC, SIX_WITH_EVERYTHING], ids=["four", "six"])
def test_every_turn_is_told_with_its_player_first_and_every_victim_named(
    words: Catalog, verbosity: Verbosity, me: int | None, rules: Rules
) -> None:
    seating = seating_for(rules, me)
    narrator, names = Narrator(words, seating, rules, 5, verbosity), Names(words, seating)
    for events, view in updates(finished_game(rules), me):
        lines = narrator.tell(events, view)
        assert all(line.text and not re.search(r"[{}]|  | $", line.text) for line in lines)
        if events and isinstance(turn := events[0], Played | Folded):
            assert lines[0].seat == turn.seat
            assert turn.seat == me or seating.names[turn.seat] in lines[0].text.partition(":")[0]
            for trip in turn.trips if isinstance(turn, Played) else ():
                assert seating.short_name(trip.dog) in lines[0].text
                for victim, _ in trip.caught:
                    assert names.dog(victim, turn.seat) in lines[0].text
                    assert lines[0].tone is Tone.CATCH
    assert lines[-1].tone is Tone.ENDING


@pytest.mark.parametrize(
    ("position", "seat", "action", "expected"),
    [
        ("h/h/h/h", 0, "K 0:start", "You, King: Asta comes out."),
        ("5/2/h/h", 1, "3 1:2+3", "Robo, 3: Ra to @5. Ra sends Asta home."),
        ("s/h/h/h", 0, "W 0:s-4", "You, Joker as 4: Asta back to L12."),
        ("60/h/h/h", 0, "6 0:60+6b", "You, 6: Asta into the barn."),
        ("60/h/h/h", 0, "6 0:60+6", "You, 6: Asta past the barn to @2."),
        ("b1/h/h/h", 0, "3 0:b1+3b", "You, 3: Asta to barn field 4."),
        ("5/h/h/20", 3, "J 3:20x0:5", "Lea, Jack: La swaps with Asta."),
        (
            "5,30/6/h/h",
            0,
            "7 0:30+4 0:5+3",
            "You, 7: Asta to M2, Bello to @8. Bello sends Robo's Ra home.",
        ),
        ("h/b1,b2,b3,b4/h/3", 1, "5 3:3+5", "Robo, 5: La to @8."),
    ],
)
def test_brief_gives_the_bare_facts(position: str, seat: int, action: str, expected: str) -> None:
    assert text_of(told(position, seat, action, BRIEF)) == expected


@pytest.mark.parametrize(
    ("position", "seat", "action", "key", "values"),
    [
        ("6/2/h/h", 1, "3 1:2+3", "just_short", {"other": "Asta"}),
        ("4/2/h/h", 1, "3 1:2+3", "just_past", {"other": "Asta"}),
        ("4/9/h/h", 1, "4 1:9-4", "just_short", {"other": "Asta"}),
        ("61/58/h/h", 1, "3 1:58+3", "catch.so_close", {"dog": "Asta", "count": 4}),
        ("2/h/5/h", 0, "3 0:2+3", "catch.friendly", {}),
        ("62/60/h/h", 0, "3 0:62+3b", "barn.escape", {"other": "Robo's Ra", "count": 2}),
        ("12/h/h/h", 1, "K 1:start", "blockade", {"other": "Asta"}),
        ("60/h/h/5", 3, "J 3:5x0:60", "swap.loss", {"dog": "Asta", "count": 55, "field": "@5"}),
    ],
)
def test_the_remark_fits_the_position(
    position: str, seat: int, action: str, key: str, values: dict[str, object]
) -> None:
    remarks = tuple(EN.variants(f"remarks.{key}", **values))
    for seed in range(5):
        assert told(position, seat, action, seed=seed)[0].text.endswith(remarks)


def test_a_fresh_dog_has_no_narrow_escape() -> None:
    assert "Asta" not in text_of(told("s/60/h/h", 1, "3 1:60+3"))


def test_finishing_says_whose_dogs_the_cards_now_move() -> None:
    assert "Mia's dogs" in told("62,b2,b3,b4/h/5/h", 0, "3 0:62+3b")[1].text
    assert "Mia plays for you" in told("5/h/30,b2,b3,b4/h", 2, "3 2:30+3b")[1].text


def test_an_idle_jack_and_a_fold_show_their_cards() -> None:
    game = game_at("s/h/h/h", "J J", house=(HouseRule.IDLE_JACK,))
    for action, expected in ((parse_action("J"), "a Jack, and no dog"), (Fold(), "Jack, Jack")):
        after, events = apply(game, 0, action)
        assert expected in text_of(
            Narrator(EN, SEATING, game.rules).tell(events, view_of(after, 0))
        )


def test_an_ordinary_move_takes_two_rows_of_the_smallest_panel() -> None:
    moves = [line for line in transcript() if line.tone is Tone.STORY and ": " in line.text]
    assert median(len(textwrap.wrap(line.text, 26)) for line in moves) == 2


def test_a_seed_repeats_the_telling_and_another_changes_it() -> None:
    assert transcript(1) == transcript(1) != transcript(2)


def test_brief_is_shorter_and_verbose_longer() -> None:
    brief, normal, verbose = (len(text_of(transcript(verbosity=each))) for each in Verbosity)
    assert brief < normal < verbose


def test_no_wording_comes_twice_running_and_all_come_up() -> None:
    say = VariantPicker(Names(EN, SEATING), 0)
    for key in ("moves.splits.me", "story.title.any"):
        said = [say(key) for _ in range(100)]
        assert all(one != other for one, other in pairwise(said))
        assert set(said) == set(EN.variants(key))


def test_the_ending_recalls_turning_points_in_order() -> None:
    first, *rest = [line.text for line in transcript() if line.tone is Tone.ENDING]
    rounds = [int(number) for number in re.findall(r"In round (\d+)", " ".join(rest))]
    assert " win" in first
    assert len(rounds) >= 2
    assert rounds == sorted(set(rounds) - {1})


def test_moments_of_one_round_are_not_dated_twice() -> None:
    game = game_at("62,b2,b3,b4/h/26,b2,b3,b4/28", "2 3 5")._replace(round=9)
    narrator, lines = Narrator(EN, SEATING, CLASSIC), []
    for action in ("3 0:62+3b", "fold", "2 2:26+2", "fold", "5 2:28+5b"):
        game, events = apply(game, game.turn, parse_action(action))
        lines += narrator.tell(events, view_of(game, 0))
    assert text_of(lines).count("In round 9") == 1
    assert "In the same round, Mia sent Lea's La home" in text_of(lines)


def test_every_telling_has_the_same_titles_and_none_comes_twice_running() -> None:
    def titles(seed: int) -> list[str]:
        chapters = [line.text for line in transcript(seed) if line.tone is Tone.CHAPTER]
        return [text.partition(": ")[2] for text in chapters]

    assert titles(1) == titles(2)
    assert all(one != other for one, other in pairwise(titles(1)))


def test_the_last_line_names_the_winners() -> None:
    assert winners_line(SEATING, (0, 2)) == "Winners: Ueli and Mia"


def test_a_long_absence_is_summed_up_and_a_short_one_told() -> None:
    so_far = updates(finished_game())[:150]
    history, view = [event for events, _ in so_far for event in events], so_far[-1][1]
    cards = sum(isinstance(event, Played) for event in history[50:])
    fresh = Narrator(EN, SEATING, CLASSIC).catch_up(history, view, len(history))
    assert fresh[0].text == "The story so far"
    summary = Narrator(EN, SEATING, CLASSIC).catch_up(history, view, len(history) - 50)
    assert summary[0].text == f"{cards} cards were played meanwhile"
    assert len(summary) <= 11
    assert f"Round {view.round}. In the barn" in text_of(summary)
    nothing_new = Narrator(EN, SEATING, CLASSIC).catch_up(history, view, 0)
    assert nothing_new[0].text.startswith(f"Round {view.round}. In the barn")


def test_whoever_rejoins_gets_the_same_turning_points() -> None:
    def turning_points(lines: list[TextLine]) -> list[str]:
        return [line.text for line in lines if line.text.startswith("In round")]

    *earlier, last = updates(finished_game())
    narrator = Narrator(EN, SEATING, CLASSIC)
    narrator.catch_up([event for events, _ in earlier for event in events], earlier[-1][1], 0)
    assert turning_points(narrator.tell(*last)) == turning_points(transcript())


def test_the_recap_remembers_who_sent_me_home() -> None:
    game, narrator = game_at("5/2/40/h", "3 2 2 2", turn=1), Narrator(EN, SEATING, CLASSIC)
    script = ["3 1:2+3", "2 2:40+2", "fold", "fold", "2 1:5+2", "2 2:42+2", "2 1:7+2"]
    for action in script:
        game, events = apply(game, game.turn, parse_action(action))
        narrator.tell(events, view_of(game, 0))
    assert narrator.recap(view_of(game, 0))[0].text == (
        "You last lost a dog in round 1. Robo, 3: Ra to @5. Ra sends Asta home."
    )


def test_the_language_can_change_in_mid_game() -> None:
    narrator = Narrator(EN, SEATING, CLASSIC)
    narrator.words = DE
    assert "Runde 1" in text_of(narrator.tell(*updates(finished_game())[0]))
