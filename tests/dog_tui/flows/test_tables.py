"""What a newcomer is asked on the way to a table."""

from dog_engine.variant import Rules
from dog_tui.flows import tables
from tests.dog_tui.tui.player import joining, playing


async def test_a_private_table_asks_for_its_password():
    async with playing(tables.host, password="sesame") as host:
        await host.sees("Password: sesame")
        async with playing(joining(host), settings={"name": "Mia"}) as guest:
            await guest.sees("What is the password")
            await guest.say("wrong")
            await guest.sees("not the password")
            await guest.press(*"sesame")
            assert "sesame" not in guest.text
            await guest.press("enter")
            await guest.sees("Ueli will start")


async def test_at_a_full_table_a_newcomer_is_offered_a_spectators_place():
    async with playing(tables.host, rules=Rules(2), companions=("Vreni",)) as host:
        await host.sees("LOBBY")
        async with playing(joining(host), settings={"name": "Mia"}) as late:
            await late.sees("Watch, and wait")
            await late.take("Watch, and wait")
            await host.sees("Waiting for a seat: Mia")
            assert "Watching:" not in host.text
