"""Arranging an evening, by typing and by the menus: seats, teams, names and courtesies."""

import pytest
from msgspec.structs import replace

from dog_engine.bots import Level
from dog_engine.game import Phase
from dog_engine.variant import PRESETS, Rules, Teams
from dog_net import ssh
from dog_net.client.events import Notice, Update
from dog_net.protocol.codes import NoticeKind, Stage
from dog_tui.history.last_table import LastTable, keep_last_table
from dog_tui.prompt import types as cmd
from dog_tui.session import menus
from dog_tui.session.results import Exit, QuestionKind
from dog_tui.settings import paths
from dog_tui.story.words.seats import company
from tests.dog_tui.session.terminals import labels
from tests.waiting import eventually


def teams(terminal):
    table = terminal.table
    return {frozenset(table.names[seat] for seat in team) for team in table.rules.all_teams()}


async def four_people(evening):
    ueli = await evening.host("Ueli")
    guests = [await evening.join(ueli, name) for name in ("Mia", "Lea", "Tim")]
    for guest in guests:
        await guest.until(lambda guest=guest: all(guest.table.names))
    return ueli, *guests


async def play_out(*terminals):
    """Everyone hands the seat to a bot."""
    game = terminals[0].table.game
    for each in terminals:
        await each.until(lambda each=each: each.table.game == game)
        if each.table.me is not None:
            await each.type("autoplay")
    for each in terminals:
        await each.until(lambda each=each: each.table.stage is Stage.OVER)


async def test_four_people_choose_their_partners(evening):
    ueli, mia, lea, tim = await four_people(evening)
    for guest in (tim, lea, mia):
        await guest.until(lambda guest=guest: guest.table.names == ueli.table.names)
        await guest.type("sit with ueli")
        await ueli.until(lambda guest=guest: {"Ueli", guest.table.my_name} in teams(ueli))
    assert company(ueli.session.catalog, ueli.table)[0].startswith("Ueli and Mia against ")
    await ueli.type("swap tim and zorro")
    assert {"Ueli", "Mia"} in teams(ueli) and ueli.table.me == 0
    await ueli.type("swap mia and tim")
    assert {"Ueli", "Tim"} in teams(ueli)
    await ueli.take(menus.seat_menu(ueli.session, ueli.table.names.index("Lea")), "Play with Lea")
    assert {"Ueli", "Lea"} in teams(ueli)
    await ueli.type("draw teams")
    await ueli.until(lambda: "by lot" in ueli.text)
    assert "owner" in await mia.type("draw teams")


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        (["players 3"], Rules(3)),
        (["players 3", "players 4"], Rules(4)),
        (["teams singles", "players 6"], Rules(6, teams=Teams.SINGLES)),
        (["players 6 trios", "house braendi"], Rules(6, PRESETS["braendi"], Teams.TRIOS)),
        (["language de", "Spieler 6", "Teams Trios"], Rules(6, teams=Teams.TRIOS)),
        (["teams trios", "players 7", "players 5 pairs"], Rules()),
    ],
)
async def test_size_and_teams_are_typed(evening, lines, rules):
    ueli = await evening.host("Ueli")
    for line in lines:
        assert await ueli.type(line)
    assert ueli.table.rules == rules


async def test_the_lobby_menu_steps_through_every_table(evening):
    ueli, seen = await evening.host("Ueli"), set()
    for _ in range(5):
        await ueli.take(menus.lobby_menu(ueli.session), "Players")
        seen.add(ueli.table.rules)
        for _ in range(len({2: "s", 3: "s", 4: "sp", 5: "s", 6: "spt"}[len(ueli.table.seats)]) - 1):
            await ueli.take(menus.lobby_menu(ueli.session), "Teams")
            seen.add(ueli.table.rules)
    assert seen == {Rules(size, teams=kind) for kind in Teams for size in kind.table_sizes}


@pytest.mark.parametrize("line", ["name Bob", "call me Bob", "settings name Bob"])
async def test_a_new_name_holds_at_the_table_and_for_the_next(evening, line):
    ueli = await evening.host("Ueli")
    await ueli.type("start")
    await ueli.type("name my dogs")
    assert ueli.table.my_name == "Ueli"
    await ueli.type(line)
    assert ueli.table.my_name == ueli.session.store.settings.name == "Bob"
    assert ueli.table.name == "Bob's table"


async def test_a_spectator_gets_a_seat_when_people_take_turns(evening):
    ueli = await evening.host("Ueli", rules=Rules(2))
    mia = await evening.join(ueli, "Mia")
    lea = await evening.join(ueli, "Lea", watch=True)
    await ueli.type("start")
    await lea.until(lambda: lea.table.stage is Stage.PLAYING)
    await lea.take(menus.table_menu(lea.session), "Ask for a seat in the next game")
    await play_out(ueli, mia, lea)
    assert "Lea is waiting for a seat." in company(ueli.session.catalog, ueli.table)
    assert labels(menus.result_menu(ueli.session))[0] == "Next game, taking turns"
    await ueli.type("rematch rotate")
    assert "Lea" in ueli.table.names and len(ueli.table.queue) == 1
    await lea.until(lambda: lea.session.draft)
    assert len(lea.session.view.hand) == 6


async def test_a_card_is_taken_back_only_with_consent(evening):
    ueli = await evening.host("Ueli", rules=Rules(2))
    mia = await evening.join(ueli, "Mia")
    await ueli.type("start")
    for each in (ueli, mia):
        await each.next_turn()
        await each.move()
    for each in (ueli, mia):
        await each.until(lambda each=each: each.session.view.phase is Phase.PLAY)
    first, second = (ueli, mia) if ueli.session.my_turn else (mia, ueli)
    hand = first.session.view.hand
    await first.move()
    for answer in ("no", "yes"):
        assert first.session.view.hand != hand
        await first.type("undo")
        await second.until(lambda: second.session.question)
        assert second.session.question.kind is QuestionKind.TABLE
        assert "Allow the take-back" in labels(menus.table_menu(second.session))
        await second.type(answer)
        await first.until(lambda: not first.table.undo_request)
    await first.type("say thanks")
    assert first.session.view.hand == hand
    assert first.text.count("You take your move back") == 1


async def test_the_clock_is_off_until_the_owner_sets_it(evening):
    ueli = await evening.host("Ueli")
    assert await ueli.type("clock") == "There is no turn clock."
    assert "from 10 to 600" in await ueli.type("clock 3")
    assert "allows 120 seconds" in await ueli.type("clock 2 minutes")
    await ueli.type("start")
    await ueli.next_turn()
    assert 0 < ueli.session.seconds_left() <= 120 and "left" in await ueli.type("clock")
    await ueli.type("clock off")
    assert ueli.session.seconds_left() is None


async def test_last_times_table_comes_back_with_one_command(evening):
    ueli = await evening.host("Ueli")
    assert "As last time" not in labels(menus.lobby_menu(ueli.session))
    guests = [await evening.join(ueli, name) for name in ("Mia", "Lea")]
    lines = ("players 6 trios", "house braendi", "clock 60", "swap seats mia 6", "bot 4 hound")
    for line in (*lines, "swap seats lea 2", "start"):
        await ueli.type(line)
    before = ueli.table
    for terminal in (*guests, ueli):
        await terminal.close()

    ueli = await evening.host("Ueli")
    await evening.join(ueli, "Mia")
    offer = menus.lobby_menu(ueli.session)[0]
    assert "with Ueli, Lea and Mia: 6 seats, trios" in offer.about and "3 bots" in offer.about
    assert ueli.table.rules == Rules()
    await ueli.run(offer.command)
    assert (ueli.table.rules, ueli.table.clock) == (before.rules, 60)
    assert ueli.table.names[5] == "Mia"
    assert [seat.level for seat in ueli.table.seats] == [seat.level for seat in before.seats]
    assert "As last time" not in labels(menus.lobby_menu(ueli.session))

    await ueli.type("swap seats mia 2")
    await evening.join(ueli, "Lea")
    await ueli.until(lambda: ueli.table.names[1] == "Lea" and not ueli.session.busy)
    await ueli.type("swap seats lea 3")
    assert ueli.table.names[2] == "Lea"


async def test_start_asks_before_bots_take_seats_that_guests_could_have(evening):
    ueli = await evening.host("Ueli", bots=1)
    question = await ueli.take(menus.lobby_menu(ueli.session), "Start the game")
    assert question == "2 seats are still free. Start with bots on them?"
    assert ueli.table.stage is Stage.LOBBY
    await ueli.type("yes")
    assert ueli.table.stage is Stage.PLAYING

    alone = await evening.open("Mia", lambda launcher: launcher.solo(lobby=True))
    await alone.type("players 6")
    await alone.take(menus.lobby_menu(alone.session), "Start the game")
    assert alone.table.stage is Stage.PLAYING


async def test_talk_in_the_lobby_is_said_without_a_question(evening):
    ueli = await evening.host("Ueli")
    mia = await evening.join(ueli, "Mia")
    for line in ("hello all", "Is Sepp coming?"):
        await mia.type(line)
        assert mia.session.question is None
        await ueli.until(lambda line=line: f'Mia says: "{line}"' in ueli.log)


async def test_an_owner_who_waits_for_friends_is_not_blamed(evening):
    ueli = await evening.host("Ueli")
    [line] = ueli.session.handle(Notice(NoticeKind.OWNER_IDLE, "Ueli", 0)).lines
    assert line.text == "After a quiet minute, any player may now start the game."


async def test_whoever_drops_out_of_a_game_comes_first_in_the_owners_menu(evening):
    ueli, *_ = await four_people(evening)
    await ueli.type("start")
    *here, tim = ueli.table.seats
    table = replace(ueli.table, seats=(*here, replace(tim, away=True)))
    ueli.session.handle(Update(table, ueli.session.view))
    assert labels(menus.table_menu(ueli.session))[0] == "Let a bot play for Tim"
    [line] = ueli.session.handle(Notice(NoticeKind.AWAY, "Tim", 3)).lines
    assert line.text.endswith("in a minute a bot stands in.")


async def test_quick_keys_lose_no_step_of_a_setting(evening):
    ueli = await evening.host("Ueli", pace=0.0)

    def step_on(menu, *ids):
        for wanted in ids:
            ueli.session.run(next(row for row in menu(ueli.session) if row.id == wanted).next)

    step_on(menus.lobby_menu, *["pace", "clock", "players"] * 2)
    step_on(menus.house_rules_menu, "idle-jack", "quick-start")
    step_on(lambda session: menus.seat_menu(session, 1), "bot", "bot")
    await ueli.until(lambda: not ueli.session.busy)
    table = ueli.table
    assert (table.pace, table.clock, len(table.seats)) == (0.6, 30, 6)
    assert table.house == {"idle-jack", "quick-start"}
    assert table.seats[1].level is list(Level)[1]


@pytest.mark.parametrize(
    ("theme", "hues"),
    [("dark", ("yellow", "blue")), ("light", ("yellow", "blue")), ("phosphor", ("lime", "white"))],
)
async def test_a_colour_is_called_what_it_is_in_the_theme(evening, theme, hues):
    ueli = await evening.solo("Ueli")
    await ueli.type(f"theme {theme}")
    assert f"You are {hues[0]}" in await ueli.type("what colour am i")
    assert f"{ueli.table.names[1]} is {hues[1]}." in await ueli.type(f"who is {hues[1]}")
    assert len(set(ueli.session.context.hues)) == 6


@pytest.mark.parametrize("text", ["", "[]", '{"people": ["Ueli"], "teams": "trios"}'])
async def test_a_damaged_note_of_last_time_only_costs_the_offer(evening, text):
    paths.last_table_file().parent.mkdir(parents=True)
    paths.last_table_file().write_text(text)
    ueli = await evening.host("Ueli")
    assert "no earlier table" in await ueli.type("last time")


@pytest.mark.skipif(not ssh.is_available(), reason="an SSH server needs a POSIX system")
async def test_last_time_opens_every_door_that_was_open(evening):
    first = await evening.host("Ueli")
    keep_last_table(LastTable.of(first.table, ssh=True, web=True))
    ueli = await evening.host("Ueli", ssh_port=0, web_port=0)
    await ueli.type("last time")
    assert ueli.session.invitation.ssh and ueli.session.invitation.link


async def test_only_a_host_for_others_decides_about_the_doors(evening):
    mia = await evening.join(await evening.host("Ueli"), "Mia")
    for terminal in (mia, await evening.solo("Tim")):
        for switch in (cmd.SwitchWeb, cmd.SwitchSsh, cmd.SwitchPrivate):
            assert "phones, SSH and the password" in await terminal.run(switch(True))


async def test_closing_a_table_is_confirmed_only_if_others_are_at_it(evening):
    ueli = await evening.host("Ueli")
    assert ueli.session.run(cmd.LeaveTable()).effect == Exit()
    mia = await evening.join(ueli, "Mia")
    assert mia.session.run(cmd.LeaveTable()).effect == Exit()
    await eventually(lambda: ueli.session.succession.may_hand_on)  # Mia offers after joining.
    assert "close this table for everyone" in await ueli.type("quit")
    assert [each.id for each in ueli.session.question.answers] == ["stay", "close", "hand_on"]


@pytest.mark.parametrize("language", ["en", "de"])
async def test_every_menu_is_worded_and_reading_it_changes_nothing(evening, language):
    ueli = await evening.host("Ueli", companions=("Tim",))
    everyone = [ueli, await evening.join(ueli, "Mia"), await evening.join(ueli, "Lea", watch=True)]

    def check():
        for session in (each.session for each in everyone):
            session.store.change(language=language)
            state = (session.table, session.view, session.draft, session.question)
            pages = [menus.seat_menu(session, seat) for seat in range(4)]
            pages += [menus.table_menu(session), menus.lobby_menu(session)]
            pages += [menus.house_rules_menu(session), menus.result_menu(session)]
            for actions in pages:
                assert all(labels(actions)) and len({a.id for a in actions}) == len(actions)
            assert state == (session.table, session.view, session.draft, session.question)

    check()
    await ueli.type("start")
    check()


async def test_the_bell_rings_once_a_decision_and_for_a_nudge_unless_it_is_off(evening):
    ueli = await evening.host("Ueli")
    mia = await evening.join(ueli, "Mia")
    await ueli.type("start")
    await mia.next_turn()
    await ueli.type("say hello")
    await mia.until(lambda: "hello" in mia.text)
    assert mia.bells == 1 and mia.session.marks_turn
    await ueli.type("nudge mia")
    await mia.until(lambda: mia.bells == 2)
    await mia.type("settings bell off")
    assert mia.session.my_turn and not mia.session.marks_turn
