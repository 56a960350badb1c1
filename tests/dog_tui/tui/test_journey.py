"""The journey on the full screen."""

from random import Random

import pytest

from dog_tui.journey.world import places
from dog_tui.tui.screens.journey import JourneyScreen
from tests.dog_tui.journey.travellers import at
from tests.dog_tui.tui.player import journey, playing


def showing(adventure):
    return lambda front, _: front.explore(adventure)


async def choose(player, label):
    for _ in range(40):
        if f"▸ {label}" in player.text:
            await player.press("enter")
            return
        await player.press("down")
    raise AssertionError(f"no {label!r} to choose in\n{player.text}")


async def test_the_title_leads_to_the_farm_and_one_key_to_the_cards_and_back():
    async with playing() as player:
        await player.take("Over the Pass")
        await player.sees("The letter smells of snow")
        await player.press("f2")
        await player.sees("Which card do you give")
        await player.press("escape")
        await player.take("Leave")
        await player.sees("Go on with the cards")


@pytest.mark.parametrize("size", [(40, 24), (80, 24)])
async def test_arrows_alone_solve_a_puzzle(size):
    adventure = at("mill")
    async with playing(showing(adventure), size) as player:
        for label in ("Do something", "Shut the sluice", "Pull the branch"):
            await choose(player, label)
        assert adventure.journey.holds("unjammed")


async def test_the_mouse_looks_at_the_picture_and_chooses_a_way_on_the_map():
    adventure = at("farm")
    adventure.cards_played(True, False, [], "")
    async with playing(showing(adventure)) as player:
        await player.click_at(24, 8)
        await player.sees("The hen has settled")
        await player.click("Go on up the road")
        await player.sees("The Widow lets nobody by")
        await player.click("Mill Race")
        await player.sees("MILL RACE")


@pytest.mark.parametrize("size", [(40, 24), (80, 24)])
async def test_a_fork_says_what_lies_each_way(size):
    adventure = at("fair", "de")
    adventure.cards_played(True, False, [], "")
    async with playing(showing(adventure), size, settings={"language": "de"}) as player:
        await player.press("escape", "down")
        await player.sees("Der Salzer überstürzt nichts")


async def test_the_goal_and_the_satchel_stand_beside_the_menu():
    async with playing(journey) as player:
        await player.sees("HOME FARM")
        await player.say("take the lantern")
        await player.sees(r"Goal .* a lantern")


async def test_an_ending_is_read_to_its_last_line_before_the_book_closes():
    adventure = at("hospice")
    adventure.cards_played(False, False, [], "")
    async with playing(showing(adventure), (40, 24)) as player:
        await choose(player, "Say goodbye")
        await choose(player, "Leave Barry his bowl")
        while "Read on" in player.text:
            await player.press("enter")
        assert "Stops won" in player.text and "Close the book" in player.text
        assert "Journey:" not in player.text


@pytest.mark.parametrize(
    ("size", "settings", "terminal"),
    [
        ((40, 24), {"language": "de"}, {}),
        ((80, 24), {"ascii": True}, {}),
        ((80, 24), {}, {"NO_COLOR": "1"}),
        ((132, 43), {}, {"COLORTERM": ""}),
    ],
)
async def test_any_keys_leave_a_menu_in_view(size, settings, terminal):
    chance = Random(str(size))
    adventure = at(chance.choice(list(places())[1:-1]), settings.get("language", "en"))

    async def for_ever(front, _):
        while True:
            await front.explore(adventure)

    keys = ["up", "down", "down", "left", "right", "enter", "enter", "escape", "tab", "pageup"]
    async with playing(for_ever, size, settings=settings, terminal=terminal) as player:
        for _ in range(12):
            await player.press(*chance.choices(keys, k=4))
            await player.until(lambda: isinstance(player.screen, JourneyScreen))
            await player.settle()
            labels = [each.label[:8] for each in player.screen.menu.options]
            assert any(label in player.text for label in labels), player.text


async def test_typing_leave_at_the_cards_goes_back_to_the_place():
    async with playing(journey) as player:
        await player.sees("The letter smells of snow")
        await player.press("f2")
        await player.sees("Which card do you give")
        await player.press(*"leave", "enter")
        await player.sees("Go on with the cards")


@pytest.mark.parametrize("place", places())
async def test_an_arrival_is_read_to_its_end_with_one_key(place):
    async with playing(showing(at(place)), (80, 24)) as player:
        await player.sees("Read on")
        await player.press("enter")
        await player.sees("What do you do?")
        await player.sees("▸ Look at")


async def test_the_bell_rings_at_the_cards_and_ctrl_q_quits_there():
    async with playing(journey) as player:
        await player.sees("The letter smells of snow")
        rings = []
        player.app.bell = lambda: rings.append(True)
        await player.press("f2")
        await player.sees("Which card do you give")
        assert rings
        await player.press("ctrl+q")
        await player.until(lambda: player.app.return_code == 0)
