"""A table is handed on or taken over, as each terminal's session has it."""

import pytest

from dog_net.protocol import limits
from dog_net.protocol.codes import Cause, Stage
from dog_net.storage.saved_games import list_saves
from dog_tui.prompt import types as cmd
from dog_tui.session import menus
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings import paths
from tests.dog_tui.session.terminals import labels
from tests.waiting import eventually


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(limits, "LOOK_OUT_EVERY", 0.05)


async def table_of_three(evening, *, begun=True, **mias_options):
    ueli = await evening.host("Ueli")
    mia, lea = await evening.join(ueli, "Mia", **mias_options), await evening.join(ueli, "Lea")
    await eventually(lambda: len(mia.handle.client.successors("127.0.0.1")) == 2)
    await eventually(lambda: len(lea.handle.client.successors("127.0.0.1")) == 2)
    if begun:
        await ueli.type("start")
        for each in (mia, lea):
            await each.until(lambda each=each: each.session.view)
    return ueli, mia, lea


async def asked(terminal):
    await terminal.until(lambda: terminal.session.question)
    return terminal.session.question


async def moved(evening, terminal):
    """The same person's session at the next table."""
    await terminal.until(lambda: terminal.session.link.cause is Cause.MOVED)
    await terminal.handle.close()
    name = terminal.handle.client.name
    return await evening.open(name, lambda _: terminal.handle.next_table(lambda: None))


async def taken_over(evening, taker):
    await asked(taker)
    await taker.type("take over")
    return await moved(evening, taker)


async def let_in(evening, guest, owner):
    await guest.type("yes")
    await asked(owner)
    await owner.type("yes")
    return await moved(evening, guest)


def saves():
    return list_saves(paths.saves_folder())[0]


async def test_the_host_hands_on_one_guest_accepts_and_the_other_follows_by_itself(evening):
    ueli, mia, lea = await table_of_three(evening)
    assert "only while its host is out of reach" in await mia.type("take over")
    assert "a table that you host" in await mia.type("hand on")
    hands = mia.session.view.hand, lea.session.view.hand

    await ueli.type("quit")
    question = ueli.session.question
    assert question.on_yes == cmd.LeaveTable(confirmed=True)
    assert "type hand on" in question.yes_or_no
    await ueli.take(question.answers, "Leave, and let the others carry on")
    assert (await asked(mia)).text.startswith("Ueli would like to leave. Host the table")
    await mia.take(mia.session.question.answers, "Host it here")
    mia, lea = await moved(evening, mia), await moved(evening, lea)
    await lea.until(lambda: "Mia now hosts the table, and no card has changed." in lea.log)
    assert (mia.session.view.hand, lea.session.view.hand) == hands and not lea.session.question
    assert mia.table.seats[1].owner and mia.table.seats[0].stand_in
    invitation = mia.session.invitation
    assert invitation.addresses[0].host == "127.0.0.1" and not invitation.announced
    assert await ueli.handle.close() is await ueli.handle.next_table(lambda: None) is None
    [save] = saves()
    assert save.in_use


async def test_a_table_that_both_guests_decline_stays_listed(evening):
    ueli, mia, lea = await table_of_three(evening)
    assert "leave once one of them does?" in await ueli.type("hand on")
    await ueli.type("yes")
    for guest in (mia, lea):
        await asked(guest)
        await guest.type("no")
        await guest.handle.close()
    await ueli.until(lambda: "Nobody has taken the table, so it stays with you." in ueli.text)
    await ueli.handle.close()
    [save] = saves()
    assert save.names[:3] == ("Ueli", "Mia", "Lea")


async def test_after_a_takeover_the_others_are_told_what_differs_and_asked(evening):
    ueli, mia, lea = await table_of_three(evening)
    await ueli.handle.close()
    assert (await asked(mia)).text == "The host has left. Carry a copy of the table on here?"
    mia = await taken_over(evening, mia)
    await lea.until(lambda: "Mia has taken over a copy of this table" in lea.text)
    assert "dealt afresh there. This table stays as it is." in lea.text
    assert lea.session.question.text == "Go to the table that Mia hosts? Your seat here is kept."
    assert "typing follow" in await lea.type("no") and lea.session.question is None

    await lea.take(menus.table_menu(lea.session), "Go to the table that Mia hosts")
    await lea.type("yes")
    await asked(mia)
    await mia.type("no")
    await lea.until(lambda: "You stay at this table." in lea.text)
    assert "dealt afresh" in await lea.type("follow Mia")
    lea = await let_in(evening, lea, mia)
    assert (mia.table.me, lea.table.me, lea.table.name) == (1, 2, "Mia's table")
    assert sorted(save.in_use for save in saves()) == [False, True]


async def test_the_offer_can_wait_and_stays_in_the_menu(evening):
    ueli, mia, lea = await table_of_three(evening, begun=False)
    await ueli.handle.close(to_guests=True)
    await asked(lea)
    assert "The menu still offers" in await lea.type("no") and lea.session.question is None

    await lea.take(menus.lobby_menu(lea.session), "Take the table over")
    lea = await moved(evening, lea)
    await mia.until(lambda: "Lea has taken over" in mia.text)
    mia = await let_in(evening, mia, lea)
    assert mia.table.stage is Stage.LOBBY and "dealt afresh" not in lea.text + mia.text
    assert "Take the table over" not in labels(menus.table_menu(mia.session))


async def test_a_stand_in_is_still_taken_over_from_in_the_same_words(evening):
    _, mia, _ = await table_of_three(evening)
    await mia.type("autoplay")
    await mia.type("take over")
    await mia.until(lambda: "You have your seat back." in mia.log)


async def test_a_host_who_returns_keeps_his_game_and_each_side_chooses(evening):
    ueli, mia, lea = await table_of_three(evening)
    hand = ueli.session.view.hand
    await ueli.handle.close()
    [save] = saves()
    mia = await taken_over(evening, mia)
    await lea.until(lambda: "Mia has taken over" in lea.text)
    lea = await let_in(evening, lea, mia)

    ueli = await evening.open("Ueli", lambda launcher: launcher.resume(save), port=None)
    assert "Yours closes, and its game is saved." in (await asked(ueli)).text
    assert ueli.session.view.hand == hand
    await lea.until(lambda: "this one was copied from is running" in lea.text)
    assert "type follow" in lea.text and lea.session.question is None

    ueli = await let_in(evening, ueli, mia)
    assert (ueli.table.me, ueli.session.invitation) == (0, None)
    assert save.path in [each.path for each in saves()]


async def test_everyone_at_the_terminal_that_takes_over_keeps_their_seat(evening):
    ueli, mia, _ = await table_of_three(evening, companions=("Tim",))
    await ueli.handle.close()
    mia = await taken_over(evening, mia)
    await mia.until(lambda: mia.table.seats[1].owner and not mia.table.seats[2].away)
    await mia.until(lambda: mia.session.curtain and mia.session.takes_companions)
    assert mia.session.local_names == ["Mia", "Tim"]
    assert await mia.next_turn() and mia.session.view.hand


async def test_everyone_at_a_terminal_follows_a_table_that_is_handed_on(evening):
    ueli, mia, lea = await table_of_three(evening, companions=("Tim",))
    await ueli.run(cmd.OfferTable(confirmed=True))
    await asked(lea)
    await lea.type("take over")
    lea, mia = await moved(evening, lea), await moved(evening, mia)
    assert mia.session.local_names == ["Mia", "Tim"] and not lea.table.knocks


async def test_one_choice_makes_a_table_private_and_a_copy_is_no_more_open(evening):
    ueli, mia, lea = await table_of_three(evening, begun=False)
    said = await ueli.take(menus.lobby_menu(ueli.session), "Private table")
    password = ueli.session.invitation.password
    assert password in said and "Private table" not in labels(menus.lobby_menu(mia.session))
    with pytest.raises(LaunchError, match="needs a password"):
        await evening.join(ueli, "Eve")

    await ueli.handle.close(to_guests=True)
    mia = await taken_over(evening, mia)
    await lea.until(lambda: "Mia has taken over" in lea.text)
    await let_in(evening, lea, mia)
    assert mia.session.invitation.password == password
    with pytest.raises(LaunchError, match="needs a password"):
        await evening.join(mia, "Eve")
    assert "no password any more" in await mia.type("private off")
    await evening.join(mia, "Eve")


async def test_anyone_can_compare_keys(evening):
    ueli, mia, _ = await table_of_three(evening, begun=False)
    said = await mia.type("encryption")
    assert "key begins" in said and said == await ueli.type("encryption")


async def test_a_host_who_only_watches_hands_the_game_on(evening):
    screen = await evening.host("Ueli", watch=True)
    mia = await evening.join(screen, "Mia")
    await screen.type("start")
    await screen.type("yes")
    await mia.next_turn()
    await screen.until(lambda: screen.session.succession.may_hand_on)
    await screen.run(cmd.OfferTable(confirmed=True))
    await mia.until(lambda: mia.session.question)
    hand = mia.session.view.hand
    mia.session.run(cmd.Answer(True))
    await mia.until(lambda: mia.session.link.cause is Cause.MOVED)
    heir = await mia.handle.next_table(lambda: None)
    try:
        assert heir.client.table.is_owner and heir.client.view.hand == hand
    finally:
        await heir.close()
