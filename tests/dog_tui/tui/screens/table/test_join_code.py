"""The code on the host's screen, read from a picture as a phone's camera would."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from dog_net.client import Client
from dog_net.table import Credentials, Origin
from dog_tui.flows import tables
from dog_tui.settings.themes import load_themes
from tests.dog_tui.tui.player import joining, playing, start_with_bots
from tests.dog_tui.tui.screens.table.camera import WEB, scanned


@pytest.mark.parametrize(
    "terminal",
    [{}, {"COLORTERM": ""}, {"COLORTERM": "", "TERM": "linux"}],
    ids=["true colour", "256", "16"],
)
async def test_the_code_can_be_scanned_at_80x24_in_every_theme(terminal):
    async with playing(tables.host, terminal=terminal, **WEB) as host:
        await host.sees("Point the camera")
        link = host.session.invitation.link
        assert link in host.text
        for theme in load_themes(None).themes:
            host.app.store.change(theme=theme)
            host.app.apply_settings()
            await host.settle()
            assert scanned(host) == [link], theme


@pytest.mark.parametrize(
    "options",
    [{"terminal": {"NO_COLOR": "1"}}, {"settings": {"ascii": True}, "size": (120, 42)}],
    ids=["no colour", "ascii"],
)
async def test_it_needs_neither_colour_nor_blocks(options):
    async with playing(tables.host, **options, **WEB) as host:
        await host.sees("Point the camera")
        assert scanned(host) == [host.session.invitation.link]


async def test_one_choice_in_the_lobby_lets_phones_in_and_off_voids_the_link():
    async with playing(tables.host, web_port=0) as host:
        await host.sees("Phones")
        await host.take("Phones")
        await host.sees("Point the camera")
        first = host.session.invitation.link
        async with playing(joining(host), settings={"name": "Mia"}) as guest:
            await host.sees("At the table: Ueli, Mia")
            await guest.sees("Ueli")
            await guest.say("web on")
            await guest.sees("Only whoever hosts")
        await host.resize(60, 20)
        await host.sees("needs a window")
        assert first in host.text
        await host.resize(80, 24)
        await host.say("web off")
        await host.sees("Phones are no longer")
        await host.say("web on")
        await host.sees("Point the camera")
        assert scanned(host) == [host.session.invitation.link] != [first]
        await host.press("enter")
        assert "Point the camera" not in host.text


async def test_a_latecomer_is_shown_the_code_in_a_game_and_a_knock_closes_it():
    async with playing(tables.host, web_port=0) as host:
        await host.sees("Phones")
        await start_with_bots(host)
        await host.sees("Which card")
        await host.say("web on")
        await host.sees("Point the camera")
        assert scanned(host) == [host.session.invitation.link]
        async with playing(joining(host), settings={"name": "Mia"}):
            await host.until(lambda: "Point the camera" not in host.text)
            await host.sees("Mia knocks")


async def test_a_new_host_shows_the_code_until_every_phone_is_back():
    async with AsyncExitStack() as closing:

        async def phone(host, name):
            table = host.session.table_handle.host
            ticket = table.ticket(Credentials(Origin.WEB))
            client = await Client.join([table.local_address], name, ticket=ticket)
            closing.push_async_callback(client.close)

        ueli = await closing.enter_async_context(playing(tables.host))
        await ueli.sees("LOBBY")
        vera = playing(joining(ueli), settings={"name": "Vera"}, web_port=0)
        vera = await closing.enter_async_context(vera)
        await ueli.sees("Vera")
        for name in ("Mia", "Tim"):
            await phone(ueli, name)
        await ueli.sees("all seated")
        await ueli.say("start")
        await ueli.until(lambda: ueli.session.succession.may_hand_on)
        await ueli.say("hand on")
        await ueli.take("Yes")
        await vera.sees("Host it here")
        await vera.take("Host it here")
        for name, missing in (("Mia", "Mia, Tim"), ("Tim", "Tim")):
            await vera.sees(f"Not back yet: {missing}")
            assert scanned(vera) == [vera.session.invitation.link]
            knocking = asyncio.create_task(phone(vera, name))
            await vera.sees(f"Someone called {name}")
            await vera.take("Yes")
            await knocking
        await vera.sees("Tim is back")
        assert "Point the camera" not in vera.text
