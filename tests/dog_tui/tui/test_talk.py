"""The talk line, reactions and the pages of the result, in the real app."""

from contextlib import asynccontextmanager

import pytest

from dog_engine.game import Phase
from dog_engine.variant import HouseRule, Rules
from dog_tui.flows import tables
from dog_tui.language.text_line import Tone
from dog_tui.tui.screens.table.result import ResultScreen
from dog_tui.tui.widgets import prompt
from tests.dog_tui.tui.player import joining, playing, seated
from tests.engine.positions import SHORT_DUEL
from tests.waiting import PATIENCE


@asynccontextmanager
async def two_people(size=(80, 24), **options):
    async with playing(tables.host, rules=Rules(2), **options) as ueli:
        await ueli.sees("LOBBY")
        async with playing(joining(ueli), size, settings={"name": "Mia"}) as mia:
            await mia.sees("LOBBY")
            yield ueli, mia


def heard(player):
    return [line.text for line in player.session.story if "says:" in line.text]


async def deal(ueli, mia):
    await ueli.say("start")
    await mia.sees("EXCHANGE")
    await ueli.sees("EXCHANGE")


@pytest.mark.parametrize("size", [(45, 30), (40, 24)])
async def test_a_small_lobby_shows_the_talk_and_the_terms(size):
    async with two_people(size, hints=False, first_to=2) as (ueli, mia):
        await ueli.press("f2", *"start", "enter")
        await mia.sees('Ueli says: "start"')
        assert "no hints, first to 2" in mia.text and mia.session.view is None


@pytest.mark.parametrize("language", ["en", "de"])
async def test_the_footer_offers_talk_on_a_turn_with_other_people(language):
    rules = Rules(2, frozenset({HouseRule.QUICK_START}))
    async with playing(tables.host, rules=rules) as ueli:
        await ueli.sees("LOBBY")
        async with playing(joining(ueli), settings={"name": "Mia", "language": language}) as mia:
            await mia.until(lambda: mia.session)
            await ueli.sees("Mia")
            await ueli.say("start")
            await mia.until(lambda: mia.session.view)
            await ueli.say("autoplay")
            await mia.until(lambda: mia.session.draft)
            await mia.say("auto")
            await mia.until(lambda: mia.session.draft and mia.session.view.phase is Phase.PLAY)
            await mia.settle()
            for _ in mia.session.view.hand:
                await mia.press("right")
                assert "F2" in mia.text.splitlines()[-1]


async def test_the_talk_line_outlasts_the_deal_and_runs_nothing():
    async with two_people() as (ueli, mia):
        await mia.press("f2", *"qu")
        await deal(ueli, mia)
        await mia.press(*"it?", "enter", "enter")
        await ueli.until(lambda: heard(ueli) == ['Mia says: "quit?"'])
        assert mia.session.question is None and mia.session.draft


async def test_a_remark_takes_one_fresh_enter_and_is_never_sent_by_accident(held_keys, monkeypatch):
    async with two_people() as (ueli, mia):
        await deal(ueli, mia)
        await mia.press(*"good luck everyone", "enter", "enter", "enter")
        await mia.sees("To all: +good luck everyone")
        await mia.say("score")
        assert "To all:" not in mia.text
        await mia.press(*"good luck to you", "enter", "escape")
        assert mia.session.question is None
        await mia.say("have fun")
        monkeypatch.setattr(prompt, "REPEAT_SECONDS", 0)
        await mia.press("enter")
        await ueli.until(lambda: heard(ueli))
        assert heard(ueli) == ['Mia says: "have fun"']


@pytest.mark.parametrize("key", ["f3", "!"])
async def test_a_reaction_takes_two_keys_and_a_bot_answers(key, monkeypatch):
    monkeypatch.setattr("dog_tui.tui.widgets.board_view._REACTION_SECONDS", PATIENCE)
    async with seated("5/21/37/53", "2 3 5 6 8 9") as player:
        await player.press(key, "3")
        await player.until(lambda: len(heard(player)) == 2)
        assert heard(player)[0] == 'Ueli says: "Sorry!"'
        await player.sees(r"(?<!\")Sorry!")  # Beside the seat, where it has no quotes.


async def test_a_window_without_a_story_still_shows_who_takes_advice():
    async with two_people((40, 24)) as (ueli, mia):
        await deal(ueli, mia)
        await ueli.say("hint")
        await mia.until(
            lambda: any("Ueli takes Barry" in n.message for n in mia.app._notifications)
        )
        await ueli.say("hints off")
        await mia.until(lambda: not mia.session.table.hints)
        await mia.press("tab")
        await mia.sees("without hints")
        assert "unseen" not in mia.text


@pytest.mark.parametrize("size", [(120, 40), (80, 24), (40, 24)])
async def test_tab_leads_through_the_whole_result_to_the_board(size):
    async with playing(tables.solo, size, rules=SHORT_DUEL, first_to=2) as player:
        await player.until(lambda: player.session and player.session.view)
        await player.say("autoplay")
        await player.until(lambda: player.session.finished)
        await player.settle()
        await player.press(*["escape"] * player.screen.is_modal, "enter")
        await player.sees("Rematch")
        seen = ""
        while isinstance(player.screen, ResultScreen):
            seen += " ".join(player.text.split())
            await player.press("tab")
        ending = (line.text for line in player.session.story if line.tone is Tone.ENDING)
        assert all(word in seen for text in ending for word in text.split())
        assert "★ " in seen and "This evening" in seen
