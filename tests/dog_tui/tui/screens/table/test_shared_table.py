"""A host who takes no seat, through the real app, with guests on the loopback."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from dog_engine.variant import Rules
from dog_net.client import Client
from dog_net.protocol.codes import Reaction, Stage
from dog_net.protocol.requests import React
from dog_tui.flows import tables
from dog_tui.settings.themes import load_themes
from dog_tui.tui.screens.table.shared_table import SharedGameScreen, SharedResultScreen
from tests.dog_tui.session.terminals import Evening
from tests.dog_tui.tui.player import playing
from tests.dog_tui.tui.screens.table.camera import WEB, scanned
from tests.engine.positions import SHORT_DUEL


@pytest.fixture
async def guest():
    async with AsyncExitStack() as closing:

        async def join(host, name):
            address = str(host.session.invitation.addresses[0])
            return await Evening(closing).open(name, lambda launcher: launcher.join(address))

        yield join


def banner(host):
    rows = [row for each in host.screen.query("#banner") for row in each.grid.rows]
    return "\n".join("".join(cell.character for cell in row) for row in rows)


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_the_title_opens_a_lobby_whose_code_stays_beside_the_seats(guest, size):
    async with playing(size=size, web_port=0) as host:
        await host.take("Play with friends")
        await host.take("big screen")
        await host.sees("4 seats free")
        await guest(host, "Ueli")
        await host.sees("3 seats free")
        link = host.session.invitation.link
        assert host.session.table.names[0] == "Ueli" and host.session.table.me is None
        assert host.text.count(link) == 1 and "Start" in host.text
        for theme in load_themes(None).themes:
            host.app.store.change(theme=theme)
            host.app.apply_settings()
            await host.settle()
            assert scanned(host) == [link], theme


async def test_an_evening_is_run_from_it_and_it_never_holds_a_hand(guest):
    async with playing(tables.host, watch=True, rules=SHORT_DUEL, first_to=2) as host:
        await host.sees("2 seats free")
        mia, tim = await guest(host, "Mia"), await guest(host, "Tim")
        await host.sees("all seated")
        await host.take("Start")
        await host.sees("Still to give a card: Mia, Tim")
        await tim.type("say good luck")
        await host.until(lambda: "good luck" in banner(host))
        await host.say("stand in tim")
        await host.until(lambda: host.session.table.seats[1].stand_in)
        for line in ("inventory", "hint", "moves", "auto"):
            await host.say(line)
        host.screen.prompt.clear()
        while await mia.next_turn():
            assert host.session.view.seat is None and not host.session.view.hand
            await mia.move()
        await host.until(lambda: isinstance(host.screen, SharedResultScreen))  # By itself.
        await host.sees("has won")
        assert "★ " in host.text
        await host.take("Rematch")
        await host.until(lambda: isinstance(host.screen, SharedGameScreen))
        await host.until(lambda: "leads the match 1 to 0" in banner(host))
        await mia.until(lambda: mia.text.count("leads the match 1 to 0") == 2)
        await host.settle()
        assert not host.screen.query("Toast")  # The story is in view.
        await host.say("remove tim")
        await host.take("Yes")
        await host.until(lambda: "Tim" not in host.session.table.names)
        assert not host.screen.area.hand.display


@pytest.mark.parametrize("watched", [True, False])
async def test_it_comes_back_with_a_save_and_its_host_knocks_from_another_device(guest, watched):
    async with playing(tables.host, watch=watched, bots=3, pace=30) as host:
        await host.sees("LOBBY")
        if watched:
            await guest(host, "Ueli")
        await host.sees("all seated")
        await host.take("Start")
        await host.until(lambda: host.session.table.stage is Stage.PLAYING)
        await host.press("escape")
        await host.take("Leave the table")
        await host.take("Save")
    async with playing(tables.resume, watch=not watched) as host, AsyncExitStack() as closing:
        await host.until(lambda: isinstance(host.screen, SharedGameScreen))
        assert host.session.view.seat is None
        address = host.session.invitation.addresses[0]
        knocking = asyncio.create_task(Client.join([address], "Ueli"))
        await host.sees("Let them in")
        await host.take("Yes")
        ueli = await knocking
        closing.push_async_callback(ueli.close)
        assert len(ueli.view.hand) == 6 and not host.session.view.hand


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (3, {"settings": {"language": "de"}}),
        (5, {"settings": {"ascii": True}}),
        (6, {"terminal": {"NO_COLOR": "1"}}),
    ],
)
async def test_board_and_banner_fit_80x24(seats, options):
    table = {"watch": True, "rules": Rules(seats), "bots": seats, "pace": 30, **WEB}
    async with playing(tables.host, **table, **options) as host:
        await host.until(lambda: host.session and host.session.invitation)
        await host.say("start")
        await host.until(lambda: isinstance(host.screen, SharedGameScreen))
        await host.until(lambda: banner(host).strip())
        assert host.screen.area.arrangement.board and host.screen.story


async def test_a_latecomer_is_shown_the_code_during_a_game():
    async with playing(tables.host, watch=True, bots=4, pace=30, **WEB) as host:
        await host.sees("all seated")
        await host.take("Start")
        await host.sees("EXCHANGE")
        await host.say("address")
        await host.sees("Point the camera")
        assert scanned(host) == [host.session.invitation.link]


async def test_a_long_reaction_is_written_large_too(guest):
    async with playing(tables.host, watch=True, rules=SHORT_DUEL, size=(120, 36)) as host:
        await host.sees("2 seats free")
        mia, _ = await guest(host, "Mia"), await guest(host, "Tim")
        await host.sees("all seated")
        await host.take("Start")
        await host.sees("Still to give a card")
        mia.handle.client.send(React(Reaction.REVENGE))
        await host.until(lambda: banner(host).count("Mia") == 2)
        assert "Just you wait" not in banner(host)
