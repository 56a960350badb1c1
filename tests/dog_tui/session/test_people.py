"""Curtain, result, coach and ledger go by the person, at real tables."""

import asyncio

import pytest

from dog_engine.variant import Rules
from dog_net.protocol.codes import Stage
from dog_tui.flows.stored_games import read_ledger
from tests.engine.positions import SHORT_DUEL


@pytest.mark.parametrize(
    ("first", "second", "has_curtain"),
    [("Anna V", "Anna I", True), ("Annemarie Keller", "Annemarie Keller", False)],
)
async def test_the_curtain_falls_between_people_whatever_their_names(
    evening, first, second, has_curtain
):
    room = await evening.solo(first, companions=(second,))
    await room.next_turn()
    await room.move()
    await room.until(lambda: room.table.me == 2)
    assert (room.session.curtain is not None) is has_curtain


async def test_a_guest_with_both_hands_is_one_person_also_under_a_new_name(evening):
    host = await evening.host("Ueli")
    guest = await evening.join(host, "Mia", companions=("Mia",))
    await guest.type("call me Maria")
    await host.until(lambda: {"Maria", "Maria II"} <= set(host.table.names))
    await host.type("start")
    await guest.until(lambda: guest.table.stage is Stage.PLAYING)
    assert guest.session.curtain is None


async def test_whoever_leaves_after_one_card_neither_wins_nor_loses(evening):
    mia = await evening.solo("Mia", rules=SHORT_DUEL)
    for _ in range(2):
        await mia.next_turn()
        await mia.move()
    await mia.type("autoplay")
    await mia.until(lambda: mia.session.finished)
    assert "counts for nobody" in mia.text and not mia.session.has_won
    ledger, _ = read_ledger(mia.session.catalog)
    assert ledger.games == 1 and all(account.only_bots for account in ledger.players)


async def test_whoever_gets_the_winners_seat_after_the_end_has_not_won(evening):
    ueli = await evening.host("Ueli", rules=Rules(3, SHORT_DUEL.house), seed=3)
    await ueli.type("bot")
    await ueli.type("bot")
    await ueli.type("start")
    await ueli.type("autoplay")
    await ueli.until(lambda: ueli.session.finished)
    [winner] = ueli.session.finished.winners
    assert winner != ueli.table.me, "with this seed a bot wins"
    joining = asyncio.create_task(evening.join(ueli, "Zoe"))
    await ueli.until(lambda: ueli.table.knocks)
    await ueli.type(f"admit zoe {winner + 1}")
    zoe = await joining
    name = ueli.session.finished.names[winner]
    assert zoe.table.me == winner and not zoe.session.has_won
    assert f"counts for {name}" in zoe.text and zoe.session.seating.names[winner] == name
    assert "You win" not in zoe.text and "nothing of yours" in await zoe.type("review")
