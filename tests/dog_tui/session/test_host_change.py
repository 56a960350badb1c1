"""A table changes hosts, and each terminal's session goes on."""

import asyncio
from contextlib import AsyncExitStack
from unittest.mock import AsyncMock

import pytest

from dog_net.host import rival_hosts
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Stage
from dog_net.storage.saved_games import list_saves
from dog_tui.prompt import types as cmd
from dog_tui.session import menus
from dog_tui.session.results import Exit
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings import paths
from tests.net.loopback import Loopback, Relay


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(limits, "RIVAL_CHECK", 0.1)


async def table_of_three(evening, *, begun=True, **mias_options):
    ueli = await evening.host("Ueli")
    mia, lea = await evening.join(ueli, "Mia", **mias_options), await evening.join(ueli, "Lea")
    await ueli.until_polled(lambda: len(mia.handle.client.successors("127.0.0.1")) == 2)
    await ueli.until_polled(lambda: len(lea.handle.client.successors("127.0.0.1")) == 2)
    if begun:
        await ueli.type("start")
        for each in (mia, lea):
            await each.until(lambda each=each: each.session.view)
    return ueli, mia, lea


def labels(actions):
    return [action.label for action in actions]


async def test_the_host_hands_on_and_one_answer_takes_the_table_over(evening):
    ueli, mia, lea = await table_of_three(evening)
    assert "only while its host is out of reach" in await mia.type("take over")
    assert "a table that you host" in await mia.type("hand on")

    await ueli.type("quit")
    question = ueli.session.question
    assert labels(question.answers)[2] == "Leave, and let the others carry on"
    assert (
        question.on_yes == cmd.LeaveTable(confirmed=True) and "type hand on" in question.yes_or_no
    )
    assert ueli.session.run(question.answers[2].command).effect == Exit(hand_on=True)
    assert await ueli.handle.close(hand_on=True) is Cause.HOST_LEFT

    await mia.until(lambda: mia.session.question)
    assert mia.session.question.text == "The host has left. Carry the table on here?"
    await mia.take(mia.session.question.answers, "Take the table over")
    await mia.until(lambda: mia.session.draft)
    await lea.until(lambda: "Mia now hosts the table." in lea.log and lea.session.draft)
    assert (mia.table.me, lea.table.me) == (1, 2) and lea.session.question is None
    assert mia.table.seats[1].owner and mia.table.seats[0].stand_in
    assert "now runs on this computer" in mia.text and "has moved" not in mia.text
    invitation = mia.session.invitation
    assert invitation.addresses[0].host == "127.0.0.1" and not invitation.announced
    [save], _ = list_saves(paths.saves_folder())
    assert save.in_use


async def test_the_offer_can_wait_and_stays_in_the_menu(evening):
    ueli, mia, lea = await table_of_three(evening, begun=False)
    await ueli.type("encrypted only")
    await ueli.handle.close(hand_on=True)
    await lea.until(lambda: lea.session.question)
    assert "dealt afresh" not in lea.text
    assert "The menu still offers" in await lea.type("no") and lea.session.question is None

    await lea.take(menus.lobby_menu(lea.session), "Take the table over")
    await mia.until(lambda: "Lea now hosts the table." in mia.log)
    assert mia.table.stage is Stage.LOBBY and mia.table.encrypted_only
    assert "Take the table over" not in labels(menus.table_menu(mia.session))


async def test_of_two_who_take_over_at_once_one_is_a_guest_again_in_the_same_session(evening):
    ueli, mia, lea = await table_of_three(evening)
    await ueli.handle.close(hand_on=True)
    for each in (mia, lea):
        await each.until(lambda each=each: each.session.question)
    await asyncio.gather(mia.type("yes"), lea.type("yes"))
    await mia.until_polled(lambda: "you are now a guest there" in mia.text + lea.text)
    host, guest = sorted((mia, lea), key=lambda each: each.session.invitation is None)
    await guest.until(lambda: guest.session.draft and guest.table.seats[host.table.me].owner)
    assert (mia.table.me, lea.table.me) == (1, 2) and not guest.handle.ends_table
    await guest.type("say still here")
    await host.until(lambda: "still here" in host.text)


async def test_when_both_halves_have_played_on_a_host_is_asked_to_give_way(
    evening, tmp_path, monkeypatch
):
    find_rival = rival_hosts.find_rival
    monkeypatch.setattr(rival_hosts, "find_rival", AsyncMock(return_value=None))
    ueli = await evening.host("Ueli")
    async with AsyncExitStack() as closing:
        loopback = Loopback(tmp_path)
        closing.push_async_callback(loopback.close)
        relay = Relay(ueli.session.invitation.addresses[0])
        [address] = (await loopback.serve(relay.forward)).addresses
        mia = await evening.open("Mia", lambda launcher: launcher.join(str(address)))
        lea = await evening.open("Lea", lambda launcher: launcher.join(str(address)))
        tim = await evening.join(ueli, "Tim")
        await lea.until_polled(lambda: len(lea.handle.client.successors("127.0.0.1")) == 3)
        await ueli.type("start")
        await mia.until(lambda: mia.session.view)
        relay.up = False
        relay.disconnect()
        await mia.until(lambda: mia.session.succession.may_take_over)
        await mia.type("take over")
        await lea.until(lambda: "Mia now hosts the table." in lea.log)
        await ueli.until(lambda: ueli.table.seats[1].away and ueli.table.seats[2].away)
        for host, guest, others in ((ueli, tim, ("Mia", "Lea")), (mia, lea, ("Ueli", "Tim"))):
            await host.until(lambda host=host: host.session.draft)
            for name in others:
                await host.type(f"stand-in {name}")
            await asyncio.gather(play_two_turns(host), play_two_turns(guest))

        relay.up = True
        monkeypatch.setattr(rival_hosts, "find_rival", find_rival)
        await mia.until(lambda: mia.session.question)
        assert "also runs at" in mia.session.question.text
        assert "Only the host" in await lea.type("give way")
        await mia.take(mia.session.question.answers, "Move everyone to the other host")
        await lea.until(lambda: "Ueli now hosts the table." in lea.log)
        await mia.until(lambda: mia.table.seats[0].owner)
        assert (mia.table.me, lea.table.me, mia.session.invitation) == (1, 2, None)


async def play_two_turns(terminal):
    for _ in range(2):
        await terminal.next_turn()
        await terminal.move()


async def test_a_stand_in_is_still_taken_over_from_in_the_same_words(evening):
    _, mia, _ = await table_of_three(evening)
    await mia.type("autoplay")
    await mia.type("take over")
    await mia.until(lambda: "You have your seat back." in mia.log)


async def test_a_host_who_resumes_a_table_that_went_on_gets_the_old_seat_there(evening):
    ueli, mia, lea = await table_of_three(evening)
    await ueli.handle.close()
    [save], _ = list_saves(paths.saves_folder())
    await mia.until(lambda: mia.session.question)
    await mia.type("take over")
    await lea.until(lambda: "Mia now hosts the table." in lea.log)

    back = await evening.open("Ueli", lambda launcher: launcher.resume(save))
    await back.until(lambda: "you are now a guest there" in back.text and back.session.view)
    assert back.table.me == 0 and back.session.invitation is None
    await mia.until(lambda: "Ueli is back." in mia.log)


async def test_a_headless_host_who_returns_is_told_where_the_table_is(evening):
    ueli, mia, lea = await table_of_three(evening)
    await ueli.handle.close()
    [save], _ = list_saves(paths.saves_folder())
    await mia.until(lambda: mia.session.question)
    await mia.type("take over")
    await lea.until(lambda: "Mia now hosts the table." in lea.log)
    launcher, _ = evening.launcher("Ueli", headless=True)
    with pytest.raises(LaunchError, match=f"now runs at {mia.session.invitation.addresses[0]}"):
        await launcher.resume(save)


async def test_everyone_at_the_terminal_that_takes_over_keeps_their_seat(evening):
    ueli, mia, _ = await table_of_three(evening, companions=("Tim",))
    await ueli.handle.close(hand_on=True)
    await mia.until(lambda: mia.session.question)
    await mia.type("take over")
    await mia.until(lambda: mia.table.seats[1].owner and not mia.table.seats[2].away)
    await mia.until(lambda: mia.session.curtain and mia.session.takes_companions)
    assert mia.session.local_names == ["Mia", "Tim"]
    assert await mia.next_turn() and mia.session.view.hand


async def test_the_owner_switches_unencrypted_guests_off_and_anyone_can_compare_keys(evening):
    ueli, mia, _ = await table_of_three(evening, begun=False)
    await ueli.take(menus.lobby_menu(ueli.session), "Encrypted guests only")
    await mia.until(lambda: "The table refuses guests who do not encrypt." in mia.log)
    assert "Encrypted guests only" not in labels(menus.lobby_menu(mia.session))
    said = await mia.type("encryption")
    assert "key begins" in said and said == await ueli.type("encryption")
    assert "also admits" in await ueli.type("encrypted only off")
