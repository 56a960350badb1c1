"""A table changes hosts, and each terminal's session goes on."""

from dog_net.protocol.codes import Cause, Stage
from dog_net.storage.saved_games import list_saves
from dog_tui.prompt import types as cmd
from dog_tui.session import menus
from dog_tui.session.results import Exit
from dog_tui.settings import paths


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
    await ueli.handle.close(hand_on=True)
    await lea.until(lambda: lea.session.question)
    assert "dealt afresh" not in lea.text
    assert "The menu still offers" in await lea.type("no") and lea.session.question is None

    await lea.take(menus.lobby_menu(lea.session), "Take the table over")
    await mia.until(lambda: "Lea now hosts the table." in mia.log)
    assert mia.table.stage is Stage.LOBBY
    assert "Take the table over" not in labels(menus.table_menu(mia.session))


async def test_a_stand_in_is_still_taken_over_from_in_the_same_words(evening):
    _, mia, _ = await table_of_three(evening)
    await mia.type("autoplay")
    await mia.type("take over")
    await mia.until(lambda: "You have your seat back." in mia.log)


async def test_everyone_at_the_terminal_that_takes_over_keeps_their_seat(evening):
    ueli, mia, _ = await table_of_three(evening, companions=("Tim",))
    await ueli.handle.close(hand_on=True)
    await mia.until(lambda: mia.session.question)
    await mia.type("take over")
    await mia.until(lambda: mia.table.seats[1].owner and not mia.table.seats[2].away)
    await mia.until(lambda: mia.session.curtain and mia.session.takes_companions)
    assert mia.session.local_names == ["Mia", "Tim"]
    assert await mia.next_turn() and mia.session.view.hand


async def test_anyone_can_compare_keys(evening):
    ueli, mia, _ = await table_of_three(evening, begun=False)
    said = await mia.type("encryption")
    assert "key begins" in said and said == await ueli.type("encryption")
