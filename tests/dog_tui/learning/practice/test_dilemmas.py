"""The dilemmas that ship: each has one clear answer, which cannot be had without thinking."""

import re
from collections import Counter
from random import Random
from statistics import fmean

import pytest

from dog_engine.bots.hound import Candidate
from dog_engine.bots.playout import Playouts
from dog_engine.game import Phase
from dog_engine.view import board_after, legal_actions
from dog_tui.draft.draft import Draft
from dog_tui.draft.selection import Selection
from dog_tui.learning.practice.attempt import Attempt, Verdict
from dog_tui.learning.practice.exercise import Dilemma, ExerciseOutcome, Motif, load_puzzles
from dog_tui.prompt.moves.listing import question_with_answers
from dog_tui.prompt.types import Choose
from dog_tui.settings.model import Settings, SettingsStore
from tests.dog_tui.learning.scenarios import news

_KEY = r"\[(.+?)\]"  # What to type for an option.
DILEMMAS = {key: each for key, _, each in load_puzzles("Ueli") if isinstance(each, Dilemma)}


class Sitter:
    def __init__(self, dilemma, language="en"):
        self.outcomes = []
        store = SettingsStore(Settings(language=language))
        self.attempt = Attempt(store, dilemma, on_outcome=self.outcomes.append)
        self.session = self.attempt.session()
        self.session.play_line_by_line()

    async def __aenter__(self):
        self.setting = (await news(self.session))[0].text
        return self

    async def __aexit__(self, *_):
        self.session.close()

    async def say(self, line):
        told = [*(await self.session.submit(line)).lines, *await news(self.session)]
        return "\n".join(line.text for line in told)

    async def take_first_options(self, line):
        await self.say(line)
        while not self.attempt.verdict:
            asked = question_with_answers(self.session.context, self.session.draft)
            await self.say(re.search(_KEY, " ".join(asked))[1])
        return self.attempt.verdict

    async def choose(self, action):
        self.session.run(Choose(Draft.of(self.session.view, action)))
        return "\n".join(line.text for line in await news(self.session))


def test_there_are_forty_or_more_and_every_motif_has_its_share():
    counts = Counter(each.motif for each in DILEMMAS.values())
    assert set(counts) == set(Motif) and min(counts.values()) >= 7 and counts.total() >= 40


def test_every_legal_choice_was_measured_and_one_leads_by_five_points():
    for key, dilemma in DILEMMAS.items():
        chances = sorted(map(dilemma.chance_after, legal_actions(dilemma.view)), reverse=True)
        assert chances == list(dilemma.chances.values()), key
        assert chances[0] - chances[1] >= 0.049 and dilemma.lure != dilemma.better, key


def test_every_answer_leads_on_deals_that_had_no_part_in_choosing_it():
    for key, dilemma in DILEMMAS.items():
        view, playouts = dilemma.view, Playouts(dilemma.view, Random("test"))
        two = [Candidate(each, board_after(view, each)) for each in [*dilemma.chances][:2]]
        results = (playouts.compare(two) for _ in range(100))
        assert fmean(best - second for best, second in results) > 0.02, key


def test_the_keys_solve_none_by_the_first_card_or_by_any_cards_first_option():
    for key, dilemma in DILEMMAS.items():
        view = dilemma.view
        for presses in range(1, len(view.hand) + 1):
            keys = Selection()
            keys.follow(view, Draft(view))
            for _ in range(presses):
                keys.move_sideways(1)
            has_options = not keys.draft.action
            move = next(filter(None, (keys.enter() for _ in range(8))), None)
            if move and (has_options or presses == 1):
                assert dilemma.loss_by(move.action) > 0, key


async def test_line_by_line_none_is_solved_by_what_is_listed_first():
    for key, dilemma in DILEMMAS.items():
        async with Sitter(dilemma) as sitter:
            listed = await sitter.say("moves")
            first = _KEY if dilemma.view.phase is Phase.PLAY else r"(Ace|\d+|Jack|Queen|King)"
            assert await sitter.take_first_options(re.search(first, listed)[1]) is Verdict.WORSE, (
                key
            )
            card = dilemma.better.card
            if not Draft(dilemma.view).with_card(card).action:
                await sitter.say("again")
                assert await sitter.take_first_options(card.lower()) is Verdict.WORSE, key


@pytest.mark.parametrize("language", ["en", "de"])
async def test_each_sets_its_task_and_gives_a_reason_after_a_wrong_try_and_a_right_one(language):
    for key, dilemma in DILEMMAS.items():
        async with Sitter(dilemma, language) as sitter:
            assert "Barry" in sitter.setting and sitter.attempt.briefing.task
            wrong = await sitter.choose(dilemma.lure)
            assert f" {round(100 * dilemma.loss_by(dilemma.lure))} " in wrong, key
            await sitter.say("again" if language == "en" else "nochmal")
            right = await sitter.choose(dilemma.better)
            assert sitter.outcomes == [ExerciseOutcome.TRIED, ExerciseOutcome.SOLVED], key
            *_, reason, figures = right.splitlines()
            assert str(dilemma.deals) in figures
            assert "looks best" not in reason and reason.partition(".")[0] not in wrong, key


async def test_hints_give_the_idea_then_the_card_then_the_answer():
    dilemma = next(each for each in DILEMMAS.values() if each.motif is Motif.JACK)
    async with Sitter(dilemma) as sitter:
        assert "where both dogs end up" in await sitter.say("hint")
        assert "Try the Jack" in await sitter.say("hint")
        assert "deals of the hidden cards" in await sitter.say("hint")
        await sitter.say("yes")
        assert (sitter.attempt.verdict, sitter.outcomes) == (Verdict.SHOWN, [ExerciseOutcome.TRIED])
