"""Every road to advice is told to the opponents, or closed to all."""

import pytest

from dog_net.protocol.codes import Stage
from dog_tui.session import menus
from tests.engine.positions import SHORT_DUEL

ADVICE = ("hint", "auto", "ask barry", "what should i give", "am i in danger", "is my hand good")
TOLD = "Mia takes Barry's advice."

pytestmark = pytest.mark.usefixtures("quick_hints")


async def duel(evening, **options):
    ueli = await evening.host("Ueli", rules=SHORT_DUEL, **options)
    mia = await evening.join(ueli, "Mia")
    await ueli.type("start")
    await mia.next_turn()
    return ueli, mia


async def settled(speaker, listener):
    await speaker.type("say over")
    await listener.until(lambda: 'says: "over"' in listener.text)


@pytest.mark.parametrize("line", ADVICE)
async def test_the_opponent_is_told_of_advice_in_any_form(evening, line):
    ueli, mia = await duel(evening)
    await mia.type(line)
    await settled(mia, ueli)
    assert ueli.text.count(TOLD) == 1 and "sees you take Barry's advice" in mia.text


async def test_facts_and_the_count_of_cards_are_no_advice(evening):
    ueli, mia = await duel(evening)
    for line in ("look", "moves", "played", "rules seven", "how far is emma"):
        await mia.type(line)
    await settled(mia, ueli)
    assert TOLD not in ueli.text and not ueli.table.advised


async def test_alone_with_bots_nobody_is_told(evening):
    mia = await evening.solo("Mia")
    await mia.next_turn()
    assert "sees you" not in await mia.type("hint") and not mia.table.advised


async def test_without_hints_every_help_is_refused_also_to_a_spectator(evening):
    ueli = await evening.host("Ueli", rules=SHORT_DUEL)
    mia = await evening.join(ueli, "Mia")
    tim = await evening.join(ueli, "Tim", watch=True)
    assert "owner" in await mia.type("hints off")
    await ueli.type("hints off")
    await ueli.type("start")
    await mia.next_turn()
    await tim.until(lambda: tim.session.view)
    assert "Hints are off" in tim.text and '" says Barry' not in mia.text
    for line in (*ADVICE, "autoplay", "played", "how many kings are left"):
        assert "without hints" in await mia.type(line), line
    assert "without hints" in await tim.type("is asta safe")
    assert "without hints" in await ueli.type("autoplay")
    assert not mia.session.warns and mia.session.draft
    assert not {"hint", "autoplay"} & {row.id for row in menus.table_menu(ueli.session)}
    await ueli.type("hints on")
    await mia.until(lambda: mia.table.hints)
    assert "Barry" in await mia.type("hint") and mia.session.warns


async def test_the_result_counts_advice_and_a_bots_moves_and_tells_the_match(evening):
    ueli, mia = await duel(evening, first_to=2)
    await mia.type("hint")
    await mia.type("autoplay")
    while await ueli.next_turn():
        await ueli.move()
    assert ueli.table.stage is Stage.OVER
    by_bot = len(ueli.session.finished.record.deciders(1))
    assert f"Times that Barry advised: Mia 1.\nMoves left to a bot: Mia {by_bot}." in ueli.text
    assert ("Ueli leads the match 1 to 0" in ueli.text) is ueli.session.has_won


async def test_last_times_table_has_its_hints_and_its_match(evening):
    ueli, _ = await duel(evening, hints=False, first_to=3)
    await ueli.close()
    again = await evening.host("Ueli")
    assert "no hints, first to 3 wins" in again.session.last_table_offer
    await again.type("last time")
    assert (again.table.hints, again.table.first_to) == (False, 3)


async def test_an_empty_line_sends_a_remark_but_only_the_very_next_one(evening):
    ueli, mia = await duel(evening)
    await mia.type("good luck everyone")
    await mia.type("score")
    await mia.type("")
    await mia.type("have fun")
    await mia.type("")
    await settled(mia, ueli)
    assert 'Mia says: "have fun"' in ueli.text and "good luck" not in ueli.text


async def test_without_hints_no_answer_offers_one(evening):
    _, mia = await duel(evening, hints=False)
    for line in ("what can i type", "look at barry", "talk to barry", "my cards are awful"):
        for _ in range(2):
            assert "hint" not in await mia.type(line), line
