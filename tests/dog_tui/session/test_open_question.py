"""One question is open at a time, and it is the last one that was shown."""

import asyncio

import pytest

from dog_engine.game import Phase
from dog_engine.variant import Rules
from dog_tui.draft.draft import Draft, DraftStep
from tests.waiting import eventually

pytestmark = pytest.mark.usefixtures("quick_hints")


@pytest.fixture
async def duel(evening):
    """Two people, the first of whom is to move and can play, and the one who has just played."""
    host = await evening.host("Ueli", rules=Rules(2))
    guest = await evening.join(host, "Mia")
    await host.type("start")
    both, last = (host, guest), None
    while True:
        await eventually(lambda: any(_is_to_move(each) for each in both))
        mover = next(each for each in both if _is_to_move(each))
        if last not in (None, mover):
            return mover, last
        last = mover if mover.session.view.phase is Phase.PLAY else None
        await mover.move()


def _is_to_move(terminal):
    return terminal.session.my_turn and terminal.session.draft


@pytest.mark.parametrize("line", ["hint", "quit"])
async def test_a_yes_answers_the_undo_that_came_after_my_own_question(duel, line):
    me, other = duel
    hand, decision = me.session.view.hand, me.session.view.decision
    assert (await me.type(line)).endswith("?")
    await other.type("undo")
    await me.until(lambda: me.table.undo_request)
    assert "take the last card back" in me.session.question.text
    assert me.session.run_line("").lines == ()  # An empty line no longer plays the hint.
    assert me.session.run_line("yes").effect is None
    await me.until(lambda: me.session.view.decision < decision)
    assert me.session.view.hand == hand and me.session.question is None


async def test_my_question_does_not_come_back_once_the_other_is_answered(duel):
    me, other = duel
    await me.type("hint")
    await other.type("undo")
    await me.until(lambda: me.table.undo_request)
    await me.type("no")
    await me.until(lambda: me.session.draft)
    assert me.session.question is None and me.session.draft == Draft(me.session.draft.view)


async def test_the_latest_knock_is_asked_about_first_and_mine_covers_both(evening):
    host = await evening.host("Ueli")
    await host.type("start")
    await host.next_turn()
    knocking = {}
    for name in ("Tim", "Bea"):
        knocking[name] = asyncio.create_task(evening.join(host, name))
        await host.until(lambda name=name: any(each.name == name for each in host.table.knocks))
        assert name in host.session.question.text
    assert (await host.type("hint")).endswith("Play it?")
    assert "Bea" in await host.type("no")
    assert "Tim" in await host.type("yes")
    await knocking["Bea"]
    await host.type("yes")
    await knocking["Tim"]


async def test_a_yes_to_no_question_lays_no_hand_down(evening):
    room = await evening.solo("Mia")
    while await room.next_turn() and room.session.draft.ask is not DraftStep.FOLD:
        await room.move()
    hand = room.session.view.hand
    assert (await room.type("ok")).endswith("Play it?")
    assert hand and room.session.view.hand == hand
