import re
import textwrap
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import median

import pytest

from dog_engine.actions import Fold
from dog_engine.events import Event, Played, seen_by
from dog_engine.game import apply
from dog_engine.notation import parse_action
from dog_engine.record import Record, replay
from dog_engine.takeover import take_over
from dog_engine.variant import HouseRule
from dog_engine.view import SeatView, view_of
from dog_tui.language.names import Names
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.settings.model import Verbosity
from dog_tui.story.narrator import Narrator, winners_line
from dog_tui.story.paragraphs import joined
from dog_tui.story.variety import VariantPicker
from tests.dog_tui.sample_games import (
    CLASSIC,
    DE,
    EN,
    SEATING,
    finished_game,
    game_at,
    seating_for,
    text_of,
    told,
)

BRIEF, NORMAL = Verbosity.BRIEF, Verbosity.NORMAL


def updates(record: Record, me: int | None = 0) -> list[tuple[tuple[Event, ...], SeatView]]:
    return [(seen_by(me, moment.events), view_of(moment.after, me)) for moment in replay(record)]


def transcript(seed: int = 0, verbosity: Verbosity = NORMAL) -> list[TextLine]:
    narrator = Narrator(EN, SEATING, CLASSIC, seed, verbosity)
    return [line for update in updates(finished_game()) for line in narrator.tell(*update)]


@pytest.mark.parametrize(
    ("position", "seat", "action", "expected"),
    [
        ("h/h/h/h", 0, "K 0:start", "You, King: Asta comes out."),
        ("5/2/h/h", 1, "3 1:2+3", "Robo, 3: Emma, 12 to go. Emma catches Asta."),
        ("s/h/h/h", 0, "W 0:s-4", "You, Joker as 4: Asta back, 5 to go."),
        ("60/h/h/h", 0, "6 0:60+6b", "You, 6: Asta into the barn, field 2."),
        ("60/h/h/h", 0, "6 0:60+6", "You, 6: Asta past the barn, 63 to go."),
        ("b1/h/h/h", 0, "3 0:b1+3b", "You, 3: Asta to barn field 4."),
        ("5/h/h/20", 3, "J 3:20x0:5", "Lea, Jack: Momo swaps with Asta."),
        (
            "5,30/6/h/h",
            0,
            "7 0:30+4 0:5+3",
            "You, 7: Asta, 31 to go; Bello, 57 to go. Bello catches Emma.",
        ),
        ("h/b1,b2,b3,b4/h/3", 1, "5 3:3+5", "Robo, 5: Momo, 41 to go."),
    ],
)
def test_brief_gives_the_bare_facts(position: str, seat: int, action: str, expected: str) -> None:
    assert text_of(told(position, seat, action, BRIEF)) == expected


def test_finishing_says_whose_dogs_the_cards_now_move() -> None:
    assert "move Mia's" in told("62,b2,b3,b4/h/5/h", 0, "3 0:62+3b")[-1].text
    assert "Mia plays for you" in told("5/h/30,b2,b3,b4/h", 2, "3 2:30+3b")[-1].text


def test_an_idle_jack_and_a_fold_show_their_cards() -> None:
    game = game_at("s/h/h/h", "J J", house=(HouseRule.IDLE_JACK,))
    for action, expected in ((parse_action("J"), "Your Jack"), (Fold(), "Jack, Jack")):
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
    for key in ("story.shuffled", "story.title.any"):
        said = [say(key) for _ in range(100)]
        assert all(one != other for one, other in pairwise(said))
        assert set(said) == set(EN.variants(key))


def test_the_ending_opens_with_the_result_and_recalls_turning_points_in_order() -> None:
    first, *rest = [line.text for line in transcript() if line.tone is Tone.ENDING]
    rounds = [int(number) for number in re.findall(r"round (\d+)", " ".join(rest))]
    assert " win" in first
    assert len(rounds) >= 2
    assert rounds == sorted(set(rounds))


def test_every_telling_has_the_same_titles_and_none_comes_twice() -> None:
    def titles(seed: int) -> list[str]:
        chapters = [line.text for line in transcript(seed) if line.tone is Tone.CHAPTER]
        return [text.partition(" · ")[2] for text in chapters]

    assert titles(1) == titles(2)
    assert len(set(titles(1))) == len(titles(1))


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
        return [line.text for line in lines if line.tone is Tone.ENDING]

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
        "You last lost a dog in round 1. Robo, 3: Emma, 12 to go. Emma catches Asta."
    )


def test_the_language_can_change_in_mid_game() -> None:
    narrator = Narrator(EN, SEATING, CLASSIC)
    narrator.catalog = DE
    assert "Runde 1" in text_of(narrator.tell(*updates(finished_game())[0]))


@pytest.mark.parametrize(
    ("position", "seat", "action", "tones"),
    [
        ("5/2/h/h", 1, "3 1:2+3", (Tone.BAD_NEWS, Tone.GOOD_NEWS, Tone.CATCH)),
        ("h/h/30/h", 2, "3 2:30+3b", (Tone.GOOD_NEWS, Tone.BAD_NEWS, Tone.HOMECOMING)),
        ("2/h/5/h", 0, "3 0:2+3", (Tone.BAD_NEWS, Tone.CATCH, Tone.CATCH)),
        ("60/20/h/h", 1, "J 1:20x0:60", (Tone.BAD_NEWS, Tone.GOOD_NEWS, Tone.STORY)),
        ("2/h/h/h", 0, "3 0:2+3", (Tone.STORY,) * 3),
    ],
)
def test_news_is_good_or_bad_from_the_readers_side(position, seat, action, tones) -> None:
    game = game_at(position, f"{action.split()[0]} 2", seat)
    game, events = apply(game, seat, parse_action(action))
    for me, tone in zip((0, 1, None), tones, strict=True):
        narrator = Narrator(EN, seating_for(CLASSIC, me), CLASSIC)
        assert narrator.tell(events, view_of(game, me))[0].tone is tone


def test_each_turn_opens_a_short_paragraph_of_its_own() -> None:
    lines = transcript()
    paragraphs = joined(lines)
    turns = [line for line in lines if line.in_a_line]
    assert len(turns) > 100 and not any(line.continues for line in turns)
    assert all(b.tone is Tone.SPEECH for a, b in pairwise(lines) if a.in_a_line and b.continues)
    assert median(len(line.in_a_line) for line in turns) <= 24
    assert median(len(textwrap.wrap(each.text, 26)) for each in paragraphs) <= 6
    assert not any(b.continues for a, b in pairwise(lines) if a.tone is Tone.CHAPTER)
    assert not any(line.continues for line in transcript(verbosity=BRIEF))


def test_few_sentences_come_twice_in_a_game() -> None:
    sentences = re.split(r"(?<=[.!?])\s", text_of(transcript()))
    long = [each for each in sentences if len(each.split()) >= 5 and not re.search(r"\d", each)]
    assert len(set(long)) > 0.9 * len(long)


def test_the_day_runs_from_early_morning_to_nightfall() -> None:
    narrator, times = Narrator(EN, SEATING, CLASSIC), []
    for update in updates(finished_game()):
        narrator.tell(*update)
        times.append(narrator.time_of_day)
    assert (times[0], times[-1]) == ("Early morning", "Nightfall")
    assert "Afternoon" in times
    assert times.count("Nightfall") == 1


@pytest.mark.parametrize("verbosity", [BRIEF, NORMAL])
def test_a_round_dealt_afresh_says_so_and_is_no_new_chapter(verbosity: Verbosity) -> None:
    events = [event for events, _ in updates(finished_game())[:45] for event in events]
    *earlier, redeal = updates(take_over(CLASSIC, events, Random(1)))
    narrator = Narrator(EN, SEATING, CLASSIC, verbosity=verbosity)
    for update in earlier:
        narrator.tell(*update)
    lines = narrator.tell(*redeal)
    assert lines[0].text.startswith(f"Round {redeal[1].round} was cut short")
    assert "You" in lines[-1].text
    assert all(line.tone is Tone.STORY for line in lines)
    history = [event for events, _ in (*earlier, redeal) for event in events]
    assert lines[0].text in text_of(narrator.catch_up(history, redeal[1], len(history)))


def test_names_are_told_as_they_were_written() -> None:
    seating = replace(SEATING, names=("ueli", "{dog}", "mia", "a[/x]"), me=1)
    narrator = Narrator(EN, seating, CLASSIC)
    story = text_of([line for each in updates(finished_game(), 1) for line in narrator.tell(*each)])
    assert "a[/x]'s" in story
    assert not re.search("Ueli|Mia", story)


@pytest.mark.parametrize("is_whole_game", [True, False])
def test_only_a_whole_game_counts_the_dogs_in_the_barn(is_whole_game: bool) -> None:
    narrator = Narrator(EN, SEATING, CLASSIC)
    narrator.is_whole_game = is_whole_game
    game, events = apply(game_at("60/h/h/h", "6 2"), 0, parse_action("6 0:60+6b"))
    story = text_of(narrator.tell(events, view_of(game, 0)))
    assert "Asta" in story and ("One of eight." in story) == is_whole_game
