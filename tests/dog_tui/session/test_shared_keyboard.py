"""Several people at one terminal, and the curtain between them."""

import re

import pytest

from dog_engine.game import Phase
from dog_engine.variant import Rules, Teams
from dog_net.protocol.codes import Stage
from dog_tui.flows.stored_games import guest_tables
from dog_tui.prompt import types as cmd
from dog_tui.session import menus
from dog_tui.session.results import Exit

PRIVATE = re.compile(r"\b[Yy]ou (hold|gave|give|pick up|get)\b|gave you")


@pytest.mark.parametrize(
    ("rules", "companions"),
    [(Rules(), ("Lea",)), (Rules(3), ("Lea", "Tim")), (Rules(6, teams=Teams.TRIOS), ("Lea",))],
)
async def test_nothing_private_shows_while_the_curtain_is_down(evening, rules, companions):
    room = await evening.solo("Mia", rules=rules, companions=companions)
    session, seen, curtains = room.session, [None], set()

    def check():
        if curtain := session.curtain:
            curtains.add(curtain.name)
            seen[0] = None
            assert session.draft is None and session.seating.me is None
            view = session.view
            assert view is None or (view.seat, view.hand, view.gift) == (None, (), None)
            assert session.narrator is None or session.narrator.memory.gave is None
            assert not PRIVATE.search(" ".join(room.log[-12:]))
        elif session.view and session.view.hand and session.table.stage is Stage.PLAYING:
            assert seen[0] in (None, session.view.seat), "one hand followed another uncovered"
            seen[0] = session.view.seat

    room.after_change = check
    while await room.next_turn() and session.view.round < 7:
        await room.type("inventory")
        await room.move()
    assert curtains == {"Mia", *companions}
    assert not PRIVATE.search(" ".join(line.text for line in session.story))


async def test_those_who_start_together_take_over_from_no_bot(evening):
    room = await evening.solo("Mia", companions=("Lea",))
    await room.until(lambda: any(line.text.startswith("Lea ") for line in room.session.story))
    story = " ".join(line.text for line in room.session.story)
    assert "Lea sits down" in story and "takes over" not in story


async def test_no_question_looks_behind_the_curtain(evening):
    room = await evening.solo("Mia", companions=("Lea",))
    await room.until(lambda: room.session.curtain and room.session.curtain.is_due)
    for line in ("i", "moves", "hint", "auto", "why", "give the king", "k"):
        assert await room.type(line) == room.session.curtain.text
    for line in (
        "should i give the 6",
        "what should i give",
        "do i have a joker",
        "is my hand good",
    ):
        assert await room.type(line) == room.session.curtain.text, line
    for line in ("look", "recap", "examine me", "examine mia", "examine king", "score", "who"):
        assert not PRIVATE.search(await room.type(line))
    assert not room.session.preview("k").draft
    await room.type("mia")
    assert room.session.curtain is None and len(room.session.view.hand) == 6


async def test_each_learns_of_the_exchange_behind_the_curtain(evening):
    room = await evening.solo("Mia", companions=("Lea",))
    told = {}
    for _ in range(4):
        await room.next_turn()
        told[room.table.my_name] = told.get(room.table.my_name, "") + room.text
        await room.move()
        if not room.session.curtain:
            told[room.table.my_name] += room.text
    assert "Mia, you gave Lea " in told["Mia"] and "Lea, you gave" not in told["Mia"]
    assert "Lea, you gave Mia " in told["Lea"] and "Mia, you gave" not in told["Lea"]


async def test_while_bots_play_for_everyone_nobody_is_called_or_told_of_old_gifts(evening):
    room = await evening.solo("Mia", rules=Rules(2), companions=("Lea",))
    curtains = []
    room.after_change = lambda: curtains.append(room.session.curtain)
    await room.type("autoplay")
    await room.until(lambda: room.table.my_name == "Lea")
    await room.type("autoplay")
    await room.until(lambda: room.table.stage is Stage.OVER and not room.session.busy)
    assert [*filter(None, curtains)][-1].text.startswith("A bot plays for")
    assert "you gave" not in room.text
    for name in ("Mia", "Lea"):  # One of them has won, whoever has the keyboard.
        await room.type(f"keyboard {name}")
        assert room.table.my_name == name and not room.session.has_won


async def test_one_person_plays_both_hands_with_no_curtain(evening):
    room = await evening.solo("Mia", companions=("Mia",))
    curtains, seats = [], set()
    room.after_change = lambda: curtains.append(room.session.curtain)
    while await room.next_turn():
        seats.add(room.session.view.seat)
        assert room.session.home_seat == 0
        await room.move()
    assert seats == {0, 2} and not any(curtains)


async def test_a_couple_joins_a_table_and_returns_to_it_together(evening):
    host = await evening.host("Ueli")
    couple = await evening.join(host, "Mia", companions=("Lea",))
    await couple.type("keyboard lea")
    await couple.type("call me Leah")
    await host.until(lambda: "Leah" in host.table.names)
    assert couple.session.store.settings.name == "Mia"
    await host.type("start")
    await couple.next_turn()
    names = couple.table.names
    await couple.close()

    def rejoin(launcher):
        (table,) = guest_tables()
        return launcher.rejoin(table)

    again = await evening.open("Mia", rejoin)
    assert again.session.local_names == ["Mia", "Leah"]
    await host.until(lambda: not any(seat.away or seat.stand_in for seat in host.table.seats))
    await again.type("keyboard mia")
    await again.run(cmd.LiftCurtain())
    assert again.table.names == names and again.session.view.seat == names.index("Mia")


async def test_people_are_added_and_leave_by_the_menus(evening):
    room = await evening.host("Mia")
    add = next(row for row in menus.lobby_menu(room.session) if row.id == "add_companion")
    assert "Lea plays at this terminal too" in await room.run(add.text_prompt.command(" Lea "))
    await room.type("add player Tim")
    await room.take(
        menus.seat_menu(room.session, room.table.names.index("Tim")), "Tim leaves this terminal"
    )
    await room.until(
        lambda: room.session.local_names == ["Mia", "Lea"] and "Tim" not in room.table.names
    )
    assert room.session.run(cmd.LeaveTable()).effect == Exit()
    await room.type("keyboard lea")
    await room.type("start")  # With the owner's permission, since she is at this terminal.
    await room.until(lambda: room.table.stage is Stage.PLAYING)
    assert room.session.curtain


async def test_my_second_hand_sits_opposite_me_at_any_table(evening):
    host = await evening.host("Ueli")
    guest = await evening.join(host, "Mia")
    await guest.take(menus.lobby_menu(guest.session), "Play both hands of my pair")
    await guest.until(
        lambda: guest.table.names[guest.table.rules.partner(guest.table.me)] == "Mia II"
    )


async def test_someone_who_sits_down_in_mid_game_sees_nothing_of_the_first_hand(evening):
    room = await evening.solo("Mia")
    await room.next_turn()
    assert PRIVATE.search(room.text)
    await room.type("add player Lea")
    assert room.session.curtain and not PRIVATE.search(room.text)


async def test_a_saved_game_seats_everyone_again(evening):
    room = await evening.solo("Mia", companions=("Lea", "Tim"))
    await room.next_turn()
    names = room.table.names
    await room.close()
    again = await evening.open("Mia", lambda launcher: launcher.resume())
    assert again.table.names == names and sorted(again.session.local_names) == ["Lea", "Mia", "Tim"]


async def test_the_one_who_just_played_can_take_it_back_from_behind_the_curtain(evening):
    room = await evening.solo("Mia", rules=Rules(2), companions=("Lea",))
    while await room.next_turn() and room.session.view.phase is Phase.GIVE:
        await room.move()
    name, hand = room.table.my_name, room.session.view.hand
    await room.move()
    await room.until(lambda: room.session.curtain)
    assert f"May {name} take the last card back?" in await room.type("undo")
    await room.type("yes")
    await room.until(lambda: room.session.curtain.name == name)
    await room.next_turn()
    assert room.session.view.hand == hand


async def test_two_people_here_cannot_take_one_name(evening):
    room = await evening.host("Mia", companions=("Lea",))
    assert "Somebody else at this terminal" in await room.type("call me lea")
    assert room.session.local_names == ["Mia", "Lea"]


@pytest.mark.parametrize("keyboard", ["lea", "mia"])
async def test_the_curtain_stays_when_the_other_person_leaves(evening, keyboard):
    room = await evening.solo("Mia", companions=("Lea",))
    await room.next_turn()
    await room.type("keyboard lea")
    await room.type("lift")
    await room.type(f"keyboard {keyboard}")
    await room.type("dismiss lea")
    await room.until(lambda: room.session.local_names == ["Mia"])
    assert room.session.curtain.name == "Mia" and not PRIVATE.search(room.text)
    await room.type("lift")
    assert room.session.view.hand
