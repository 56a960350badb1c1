"""Finding a table and getting through its door, on a network that the test makes up."""

import asyncio
from functools import partial

import pytest

from dog_net.discovery import FoundTable
from dog_net.protocol.addresses import Address
from dog_tui.flows import tables
from dog_tui.flows.finder import find_table
from dog_tui.session.table_handle import LaunchError
from tests.dog_tui.tui.player import playing

MIA, LEA = (
    FoundTable(name, f"{name}'s table", (Address("127.0.0.1", port),), "2", seats=4, people=1)
    for name, port in (("Mia", 1), ("Lea", 2))
)
JOIN_COMMAND = partial(find_table, joins_only_table=True)


class Network:
    """A launcher whose tables all refuse, with the given errors first."""

    def __init__(self, *found, refusals=()):
        self.found, self.refusals = list(found), list(refusals)
        self.changed, self.tried = asyncio.Event(), []

    async def find_tables(self, seconds=0):
        return self.found

    async def browse(self):
        while True:
            yield list(self.found)
            await self.changed.wait()
            self.changed.clear()

    async def join(self, table, *, watch, afresh, **_):
        self.tried.append((table, watch, afresh))
        raise self.refusals.pop(0) if self.refusals else LaunchError("The door is shut.")

    def announce(self, table):
        self.found.append(table)
        self.changed.set()


async def test_the_cursor_goes_to_the_first_table_unless_it_was_moved():
    network = Network()
    async with playing(find_table, launcher=network) as player:
        await player.sees("Sniffing")
        network.announce(MIA)
        await player.until(lambda: "Mia's table" in player.pointed_at)
        await player.take("I want to")
        network.announce(LEA)
        await player.sees("2 tables")
        assert player.pointed_at == "I want to watch"
        await player.take("Lea's table")
        await player.sees("The door is shut")
        await player.press("escape")
        assert "Lea's table" in player.pointed_at
    assert network.tried == [(LEA, True, False)]


async def test_a_guest_who_starts_before_the_host_is_taken_to_the_only_table():
    network = Network()
    async with playing(JOIN_COMMAND, launcher=network) as player:
        await player.sees("Sniffing")
        network.announce(MIA)
        await player.sees("The door is shut")
    assert network.tried == [(MIA, False, False)]


@pytest.mark.parametrize(
    ("line", "table", "watch"),
    [
        ("2", LEA, False),
        ("watch 1", MIA, True),
        ("watch 127.0.0.1:9", "127.0.0.1:9", True),
        ("back.local", "back.local", False),
        ("watch.local", "watch.local", False),
    ],
)
def test_a_line_names_a_table_by_its_number_or_its_address(piped, line, table, watch):
    network = Network(MIA, LEA)
    with pytest.raises(LaunchError, match="shut"):
        piped(partial(find_table, launcher=network), f"\n{line}\n")
    assert network.tried == [(table, watch, False)]


def test_a_scripts_move_is_never_tried_as_an_address(piped):
    network = Network(MIA, LEA)
    with pytest.raises(LaunchError, match=r"127\.0\.0\.1:1, 127\.0\.0\.1:2"):
        piped(partial(JOIN_COMMAND, launcher=network), "auto\n")
    assert network.tried == []


async def test_a_table_with_another_key_is_joined_only_on_the_players_word():
    network = Network(MIA, refusals=[LaunchError("Another key.", is_suspect=True)] * 2)
    async with playing(find_table, launcher=network) as player:
        await player.sees("Mia's table")
        await player.press("enter")
        await player.sees("Another key")
        await player.press("enter")  # One too many gives nothing up.
        await player.take("Mia's table")
        await player.sees("Another key")
        await player.take("Join as a stranger")
        await player.sees("The door is shut")
    assert [afresh for _, _, afresh in network.tried] == [False, False, True]


def test_a_scripts_yes_gives_no_seat_up(piped):
    network = Network(refusals=[LaunchError("Another key.", is_suspect=True)])
    with pytest.raises(LaunchError, match="--afresh"):
        piped(partial(tables.join, launcher=network, table="127.0.0.1"), "yes\n")
    assert len(network.tried) == 1


async def test_escape_calls_a_knock_off_and_enter_does_not():
    network, called_off = Network(MIA), asyncio.Event()

    async def knock(_table, *, on_waiting, **_):
        on_waiting()
        try:
            await asyncio.Event().wait()
        finally:
            called_off.set()

    network.join = knock
    async with playing(find_table, launcher=network) as player:
        await player.sees("Mia's table")
        await player.press("enter")
        await player.sees("Asking the table's owner")
        await player.press("enter", "enter")
        assert not called_off.is_set()
        await player.press("escape")
        assert called_off.is_set() and "Mia's table" in player.pointed_at


async def test_an_address_that_leads_nowhere_is_explained_and_can_be_retyped(monkeypatch):
    async def nothing(_self):
        yield []

    monkeypatch.setattr("dog_tui.flows.launcher.Launcher.browse", nothing)
    async with playing() as player:
        await player.take("Play with friends")
        await player.take("Join a table")
        await player.take("Type an address")
        await player.say("127.0.0.1:99999")
        await player.sees("99999")
        await player.press("enter")
        await player.take("Type an address")
        assert player.screen.line.value == "127.0.0.1:99999"
