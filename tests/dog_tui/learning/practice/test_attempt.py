"""Trying a position: the verdicts and the help, by typed lines."""

import pytest

from dog_engine.game import Phase
from dog_tui.learning.practice.attempt import Attempt, Verdict
from dog_tui.learning.practice.exercise import ExerciseOutcome
from dog_tui.session.results import Exit
from dog_tui.settings.model import Settings, SettingsStore
from tests.dog_tui.learning.practice.positions import (
    NEARLY_IN,
    missed_win,
    mistake,
    puzzle,
    view_at,
)
from tests.dog_tui.learning.scenarios import news


class Sitting:
    def __init__(self, exercise, language="en"):
        self.outcomes = []
        store = SettingsStore(Settings(language=language))
        self.attempt = Attempt(store, exercise, on_outcome=self.outcomes.append)
        self.session = self.attempt.session()

    @property
    def verdict(self):
        return self.attempt.verdict

    async def say(self, *lines):
        """Returns the answer to the last."""
        for line in lines:
            await news(self.session)
            told = [*(await self.session.submit(line)).lines, *await news(self.session)]
        return " ".join(line.text for line in told)


@pytest.fixture
def sit():
    sittings = []
    yield lambda *args: sittings.append(Sitting(*args)) or sittings[-1]
    for sitting in sittings:
        sitting.session.close()


def two_cards():
    return puzzle(NEARLY_IN, "2 5 9", "2 0:58+2", "5 0:60+5b")


async def test_a_mistake_has_four_verdicts_and_none_of_the_bad_ones_gives_the_answer(sit):
    sitting = sit(missed_win())
    for line, verdict in (
        ("9", Verdict.SAME_MISTAKE),
        ("10", Verdict.OTHER_MISTAKE),
        ("dino 4", Verdict.AS_GOOD),
    ):
        assert "runs 3" not in await sitting.say(line)
        assert sitting.verdict is verdict
        assert "try is over" in await sitting.say("3")
        await sitting.say("again")
    assert "25 wins in 100" in await sitting.say("3")
    assert sitting.verdict is Verdict.RIGHT
    assert sitting.outcomes == [ExerciseOutcome.TRIED, ExerciseOutcome.SOLVED]


async def test_a_gift_is_tried_like_a_move(sit):
    view = view_at("h/h/h/h", "A 2 3 K", others=4, phase=Phase.GIVE)
    sitting = sit(mistake(view, "give 2", "give K"))
    await sitting.say("give king")
    assert sitting.outcomes == [ExerciseOutcome.FIRST_TRY]
    await sitting.say("again", "2")
    assert sitting.verdict is Verdict.SAME_MISTAKE
    assert "King" in await sitting.say("answer")
    assert sitting.outcomes == [ExerciseOutcome.FIRST_TRY]


async def test_a_seven_in_another_order_is_the_same_move(sit):
    view = view_at("5,30/20/h/40", "7 9", others=1)
    sitting = sit(mistake(view, "9 0:5+9", "7 0:30+3 0:5+4"))
    await sitting.say("bello 4 asta 3")
    assert sitting.verdict is Verdict.RIGHT


async def test_any_winning_line_solves_a_puzzle(sit):
    sitting = sit(two_cards())
    await sitting.say("5")
    assert sitting.verdict is None
    await sitting.say("dino 2 barn")
    assert sitting.outcomes == [ExerciseOutcome.FIRST_TRY]


async def test_a_card_that_loses_the_win_is_told_at_once_and_can_be_taken_back(sit):
    sitting = sit(two_cards())
    assert "lets the win go" in await sitting.say("5", "9")
    assert "Dino runs 2" in await sitting.say("undo", "answer")
    await sitting.say("yes")
    assert (sitting.verdict, sitting.outcomes) == (Verdict.SHOWN, [ExerciseOutcome.TRIED])


async def test_a_joker_kept_to_the_end_is_explained(sit):
    sitting = sit(puzzle(NEARLY_IN, "5 W", "W 0:58+2", "5 0:60+5b"))
    assert "joker may not make the last move" in await sitting.say("5")


@pytest.mark.parametrize(
    ("language", "hint", "card"), [("en", "hint", "Try the 2"), ("de", "Tipp", "Versuch die 2")]
)
async def test_each_hint_tells_more_and_costs_the_first_try(sit, language, hint, card):
    sitting = sit(two_cards(), language)
    assert "2" not in await sitting.say(hint)
    assert card in await sitting.say(hint)
    await sitting.say(hint)
    assert sitting.attempt.briefing.proposal == sitting.session.draft.action
    await sitting.say("5", "dino 2 barn" if language == "en" else "Dino 2 Stall")
    assert sitting.outcomes == [ExerciseOutcome.TRIED, ExerciseOutcome.SOLVED]


LINES = (
    *("look", "moves", "why", "score", "who", "played", "recap", "pet barry", "who is winning?"),
    *("what did I give?", "should I play the 9?", "say hello", "undo", "back", "no", "yes"),
    *("review", "replay", "stats", "ledger", "autoplay", "rematch", "name Zed", "fold", "xyzzy"),
    *("house", "clock", "pace 1", "abandon", "ask barry", "hint", "auto", "undo", "again"),
)


@pytest.mark.parametrize("first", ["look", "9", "3"])
async def test_whatever_is_typed_at_a_table_does_no_harm(sit, first):
    sitting = sit(missed_win())
    for line in LINES:
        await sitting.say("again", first)
        sitting.session.preview(line)
        await sitting.say(line)
    assert sitting.session.run_line("quit").effect == Exit()
