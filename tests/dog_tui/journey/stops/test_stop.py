"""The stops, played by typed lines through the ordinary session."""

import asyncio
from contextlib import closing
from itertools import cycle
from random import Random

import pytest

from dog_engine.bots.advice import Advice
from dog_engine.bots.hint_reasons import explain
from dog_engine.bots.pup import pup
from dog_engine.game import Phase
from dog_engine.notation import entry_text
from dog_net.protocol.requests import Hurry
from dog_tui.draft.draft import Draft
from dog_tui.journey.stops.stop import Favour, Stop, describe
from dog_tui.journey.stops.terms import RIVAL, all_deals, all_terms
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.prompt.types import Choose, Send
from dog_tui.session.results import Exit
from dog_tui.settings.model import Settings, SettingsStore
from tests.dog_tui.learning.scenarios import news
from tests.dog_tui.sample_games import text_of
from tests.waiting import PATIENCE

SET_DEALS = [place for place, terms in all_terms().items() if terms.rounds]


def stop_at(place, deal=0, *args, language="en", **options):
    store = SettingsStore(Settings(name="Ueli", language=language, pace=0))
    return Stop(store, place, deal, *args, **options)


async def by_hints(session):
    lines = (await session.submit("hint")).lines
    assert len(lines) == 1
    return [*lines, *(await session.submit("yes")).lines]


async def greedily(session):
    view = session.view
    return session.run(Choose(Draft.of(view, pup(view, Random(0))))).lines


async def play(stop, turn=by_hints, turns=None):
    """To its end, or for so many turns. Returns all that was told."""
    with closing(stop.session()) as session:
        told = await news(session)
        while not stop.result and turns != 0:
            told += [*await turn(session), *await news(session)]
            turns = turns and turns - 1
        if stop.result:
            assert session.run_line("auto").effect == Exit(goes_on=True)
    return text_of(told)


@pytest.mark.parametrize(("place", "language"), [*zip(SET_DEALS, cycle(LANGUAGES))])
async def test_hints_reach_the_goal_that_greedy_play_misses(place, language):
    catalog, sound, greedy = Catalog(language), *(stop_at(place, language=language) for _ in "12")
    told = await play(sound)
    assert " of eight." not in told and " von acht." not in told
    assert sound.result.goal and sound.result.word == catalog(f"stops.{place}.won")
    assert describe(place, catalog).habit in told
    assert any(catalog(f"stops.aim.{aim}") in told for aim in ("goal", "ribbon"))
    await play(greedy, greedily)
    assert not greedy.result.goal and not greedy.result.ribbon
    assert greedy.result.word.startswith(catalog(f"stops.{place}.lost"))


@pytest.mark.parametrize("place", SET_DEALS)
def test_eight_tries_in_a_row_bring_eight_deals_and_a_head_start_has_several(place):
    def first_hands(tries, *favours):
        return {stop_at(place, deal, frozenset(favours)).game.hands[0] for deal in range(tries)}

    assert len(first_hands(8)) == 8 <= len(all_deals()[place])
    assert len(first_hands(3, Favour.LEAD)) == 3


async def test_a_hurry_brings_my_next_turn_at_once_and_ends_there():
    stop = stop_at("school")
    with closing(stop.session()) as session:
        await news(session)
        while session.view.phase is not Phase.PLAY:
            await greedily(session)
            await news(session)
        stop.pace = 3600
        await greedily(session)
        session.handle(await anext(session.client))
        assert session.can_hurry and not session.my_turn
        session.run(Send(Hurry()))
        async with asyncio.timeout(PATIENCE):
            await news(session)
        assert session.my_turn and not session.can_hurry and not session.client.hurried.is_set()


async def test_a_stop_goes_on_in_mid_round_from_what_it_has_reported():
    steps, whole = [], stop_at("school", 3)
    await play(whole, greedily)
    await play(stop_at("school", 3, frozenset(), (), steps.append), greedily, turns=3)
    assert [len(each) for each in steps] == list(range(2, len(steps) + 2))
    assert sum(map(len, steps[-1])) < 500
    resumed = stop_at("school", 3, frozenset(), steps[-1])
    assert resumed.game == whole.moments[len(steps[-1]) - 1].after
    await play(resumed, greedily)
    assert resumed.result == whole.result


async def test_a_stop_that_was_left_at_its_very_end_still_gives_its_result():
    whole = stop_at("bridge")
    await play(whole, greedily)
    played = [entry_text(moment.entry) for moment in whole.moments]
    resumed = stop_at("bridge", 0, frozenset(), played)
    await play(resumed)
    assert resumed.result == whole.result
    with pytest.raises(ValueError, match="no place"):
        stop_at("bridge", 0, frozenset(), [*played, "0 fold"])


@pytest.mark.parametrize("entry", ["", "0 fold", "shuffle A", "9 give 2", "redeal 1 A", "5 give 2"])
def test_entries_that_were_not_played_here_are_refused(entry):
    with pytest.raises(ValueError, match=r"entry|illegal|no place"):
        stop_at("farm", 0, frozenset(), [entry])


async def test_the_goal_and_the_rounds_stay_in_view_and_no_further_round_is_dealt():
    stop, seen = stop_at("fair"), set()

    async def turn(session):
        assert "Get two dogs into the barn" in stop.briefing.task
        seen.add(stop.briefing.title[0])
        return await greedily(session)

    told = await play(stop, turn)
    assert seen == {"Round 1 of 3", "Round 2 of 3", "Round 3 of 3, the last"}
    assert "Round 4" not in told and "muddy lane" not in told
    assert (stop.view.round, stop.view.hand) == (3, ())


def test_favours_open_the_rivals_hand_and_give_a_head_start():
    plain, favoured = stop_at("farm"), stop_at("farm", 0, frozenset(Favour))
    assert not plain.briefing.open_hands
    assert favoured.briefing.open_hands == {RIVAL: favoured.game.hands[RIVAL]}
    assert favoured.game.hands == plain.game.hands
    assert favoured.game.board != plain.game.board


async def test_no_card_is_taken_back_and_the_goal_can_be_asked_for():
    stop = stop_at("mill")
    with closing(stop.session()) as session:
        await news(session)
        assert "stays played" in text_of(session.run_line("undo").lines)
        assert "none lost" in text_of(session.run_line("what is the goal?").lines)
        assert session.run_line("leave").effect == Exit()
    assert stop.result is None


async def test_the_last_stop_is_a_short_game_to_its_end(monkeypatch):
    async def quickly(bot, view, chance):
        action = pup(view, chance)
        return action if view.seat else Advice(action, explain(view, action))

    stop, steps = stop_at("hospice", 1), []
    monkeypatch.setattr(stop.worker, "run_or_fall_back", quickly)
    monkeypatch.setattr(stop, "_on_step", steps.append)
    await play(stop)
    assert stop.result.goal == (0 in stop.game.winners)
    assert sum(entry.startswith("shuffle") for entry in steps[-1]) > 1
    assert stop_at("hospice", 1, frozenset(), steps[-1]).game == stop.game
    assert stop_at("hospice", 2).game.hands != stop_at("hospice", 1).game.hands


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_place_is_described_in_rows_that_fit_its_panel(language):
    for place in all_terms():
        assert max(map(len, describe(place, Catalog(language))[:4])) <= 35


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_word_that_heads_the_goal_asks_for_it(language):
    catalog = Catalog(language)
    with closing(stop_at("farm", language=language).session()) as session:
        await news(session)
        told = text_of((await session.submit(catalog("journey.panel.goal"))).lines)
    assert describe("farm", catalog).goal in told
