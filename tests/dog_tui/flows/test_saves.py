"""Continuing and deleting unfinished games."""

from dog_tui.flows import tables
from tests.dog_tui.tui.player import joining, playing, start_with_bots


async def test_a_game_that_was_left_can_be_continued_or_deleted():
    async with playing(tables.solo) as player:
        await player.sees("EXCHANGE")
        await player.press("right", "enter")
        await player.sees("YOUR TURN")
        view = player.session.view
        await player.press("ctrl+q")
        await player.take("Save it")
    assert "The game is saved" in player.app.parting_words
    async with playing() as player:
        await player.until(lambda: "Continue" in player.pointed_at)
        await player.press("enter")
        await player.take("Ueli")
        await player.sees("YOUR TURN")
        assert player.session.view == view
    async with playing() as player:
        await player.take("Continue")
        await player.press("d")
        await player.take("Delete it")
        assert "no saved game" in player.text


async def test_a_guest_who_left_finds_her_table_under_continue():
    async with playing(tables.host, pace=30) as host:
        await host.sees("LOBBY")
        async with playing(joining(host), settings={"name": "Mia"}) as guest:
            await guest.sees("LOBBY")
            await start_with_bots(host)
            await guest.sees("EXCHANGE")
            hand = guest.session.view.hand
            await guest.press("ctrl+q")
            await guest.take("Leave")
        assert "To take your seat back, choose Continue" in guest.app.parting_words
        async with playing(settings={"name": "Mia"}) as guest:
            await guest.take("Continue")
            await guest.take("Ueli's table")
            await guest.sees("EXCHANGE")
            assert guest.session.view.hand == hand
