"""Bots react and answer in character, the same on every screen."""

from dataclasses import replace

import pytest

from dog_engine.events import Played
from dog_engine.record import replay
from dog_tui.story.played_card import PlayedCard
from dog_tui.story.reactions import REACTIONS, bot_answer, bot_reaction
from tests.dog_tui.sample_games import CLASSIC, DE, EN, SEATING, finished_game

WITH_BOTS = replace(SEATING, names=("Ueli", "Robo", "Volt", "Zap"), bots=frozenset({1, 2, 3}))


def plays():
    return [
        PlayedCard(CLASSIC, moment.before.round, event, moment.before.pack)
        for moment in replay(finished_game())
        for event in moment.events
        if isinstance(event, Played)
    ]


def test_only_bots_react_and_only_to_what_matters():
    reacted = [(play, each) for play in plays() if (each := bot_reaction(EN, WITH_BOTS, play))]
    assert len(reacted) > 5
    for play, bubble in reacted:
        assert bubble.seat in WITH_BOTS.bots and (play.catches or play.arrivals or play.is_swap)
        assert bot_reaction(EN, replace(WITH_BOTS, me=None), play) == bubble
        assert bot_reaction(DE, WITH_BOTS, play).seat == bubble.seat
        assert bot_reaction(EN, SEATING, play) is None


@pytest.mark.parametrize("reaction", REACTIONS)
def test_the_bot_whose_dog_i_caught_answers_me(reaction):
    mine = (play for play in plays() if play.played.seat == 0 and len(play.catches) == 1)
    play = next(play for play in mine if play.catches[0].dog.seat in (1, 3) and not play.arrivals)
    seat, text = bot_answer(EN, WITH_BOTS, 0, reaction, [play])
    assert seat == play.catches[0].dog.seat
    assert text in EN.variants(f"talk.{WITH_BOTS.names[seat].lower()}.to_{reaction}")


@pytest.mark.parametrize("catalog", [EN, DE])
@pytest.mark.parametrize("bot", ["robo", "tinker", "volt", "gizmo", "pixel", "widget", "zap"])
def test_every_bot_has_short_words_for_every_occasion(catalog, bot):
    words = catalog.entry(f"talk.{bot}")
    assert words.keys() == {"strikes", "struck", "cheers", *(f"to_{each}" for each in REACTIONS)}
    assert all(len(text) <= 20 for texts in words.values() for text in texts)
