"""From the title screen to the rematch, through the real app."""

import asyncio
import re
from random import Random

import pytest

from dog_engine.variant import HouseRule, Rules
from dog_net.client import Client
from dog_net.protocol.codes import Stage
from dog_net.protocol.requests import TakeSeat
from dog_tui.flows import tables
from dog_tui.tui.screens.table.game import GameScreen
from tests.dog_tui.tui.player import joining, play_by_arrows, playing, seated, start_with_bots

SOLO, HOST = tables.solo, tables.host


async def test_a_whole_game_by_arrows_then_result_replay_ledger_and_rematch():
    async with playing() as player:
        await player.take("Play alone")
        await player.sees("▸ Start ◂")
        await player.press("enter")
        await player.sees("EXCHANGE")
        await play_by_arrows(player, Random(1))
        await player.press(*["enter"] * 5)
        assert player.session.table.stage is Stage.OVER
        assert "Second place" in player.text or "Nobody else" in player.text
        assert "★ " in player.text
        await player.press("tab")
        assert "The race to the barn" in player.text and "This evening" in player.text
        await player.take("Replay")
        replay = player.screen.replay
        await player.press("right", "right", "left")
        assert replay.step == 1
        await player.press("down")
        assert replay.view.round == 2
        await player.press("c")
        assert any(trip.caught for event in replay.events[:1] for trip in event.trips)
        await player.press("home", "h")
        assert len(re.findall("6 cards|▮{6}", player.text)) == 4
        await player.press("enter")
        await player.until(lambda: replay.step >= 1)
        await player.press("end")
        assert replay.game.winners
        await player.press("escape")
        await player.take("Rematch")
        await player.sees("EXCHANGE")
        assert player.session.table.game == 2
        await player.press("escape")
        await player.take("Leave the table")
        await player.take("Abandon")
        await player.take("Practice and more")
        await player.take("Ledger")
        await player.sees(r"Ueli +1 +[01] ")
        await player.press("escape")
        await player.take("Replays")
        await player.sees("won")
        await player.take("won")
        await player.sees("REPLAY")


@pytest.mark.parametrize("seat", [0, 1])
async def test_the_result_names_the_winners_at_any_size(seat):
    position = "63,b2,b3,b4/h/b1,b2,b3,b4/h"
    async with seated(position, "2 3 5 6 8 9", seat=seat, pace=0) as player:
        if seat == 0:
            await player.press("right", "enter")
        await player.sees("See the result")
        await player.press("enter")
        for size in [(40, 24), (25, 8), (80, 24), (120, 36)]:
            await player.resize(*size)
            assert "Rematch" in player.text
            assert ("YOU WIN" in player.text) == (seat == 0)
        assert "Eight dogs in" in player.text and "Asta" in player.text and "Luna" in player.text


async def test_the_menu_keeps_the_command_to_join_on_one_row():
    async with playing(HOST) as host:
        await host.sees("LOBBY")
        await host.press("escape")
        await host.sees(rf"│ +dog-tui join {host.session.invitation.addresses[0]} +│")


async def test_the_lobby_sets_seats_bots_and_rules_and_the_guest_sees_them():
    async with playing(HOST) as host:
        await host.sees("dog-tui join 127.0.0.1")
        async with playing(joining(host), settings={"name": "Mia"}) as guest:
            await guest.sees("Ueli will start")
            await guest.take("Seats")
            await guest.take("^4 ")
            await guest.take("Sit here")
            await host.until(lambda: host.session.table.names[3] == "Mia")
            await host.take("Seats")
            await host.point_at("^2 ")
            await host.press("left", "escape")
            await guest.sees("wolf")
            assert "with Mia" in guest.text
            await host.take("House rules")
            await host.take("(?i)quick.start")
            await host.sees("(?i)quick.start +◂ on")
            await host.press("escape")
            await guest.sees("✓ Quick start")
            await guest.say("say hello")
            await host.sees('"hello"')
            await start_with_bots(host)
            await guest.sees(r"\[M\]")


@pytest.mark.parametrize("language", ["en", "de"])
async def test_a_guest_can_do_what_the_lobby_suggests(language):
    async with playing(HOST) as host:
        await host.sees("ssh on")
        async with playing(joining(host), settings={"name": "Mia", "language": language}) as guest:
            await guest.sees("Type to talk|Schreib, um")
            await guest.say(guest.screen.suggestions()[0].split(", ")[1])
            await guest.until(lambda: guest.session.table.names[2] == "Mia")
            await guest.say(guest.screen.suggestions()[0].split(", ")[1])
            await host.until(lambda: "Bob" in host.session.table.names)


async def test_the_lobbys_chat_moves_on_from_a_long_answer():
    async with playing(HOST, rules=Rules(3)) as host:
        await host.sees("LOBBY")
        assert "Draw teams" not in host.text
        await host.say("rules")
        await host.until(lambda: host.screen.story.has_more)
        async with playing(joining(host), settings={"name": "Mia"}):
            await host.sees("Mia sits down")


async def test_start_is_chosen_once_the_last_friend_has_come():
    async with playing(HOST, rules=Rules(2)) as host:
        await host.sees("Whoever joins")
        assert host.screen.buttons.current is None
        async with playing(joining(host), settings={"name": "Mia"}):
            await host.sees("▸ Start ◂")


async def test_an_answer_is_not_kept_for_the_next_question():
    async with playing(HOST) as host:
        await host.sees("LOBBY")
        await host.take("Start")
        await host.take("No")
        await host.until(lambda: host.session.question is None)
        async with playing(joining(host), settings={"name": "Mia"}):
            await host.until(lambda: "Mia" in host.session.table.names)
            await host.say("remove Mia")
            await host.sees("Yes")
            assert host.screen.buttons.current is None


async def test_the_owner_lets_a_latecomer_in_and_a_spectator_sees_no_hand():
    async with playing(HOST) as host:
        await host.sees("LOBBY")
        await start_with_bots(host)
        await host.sees("EXCHANGE")
        async with playing(joining(host, watch=True), settings={"name": "Kim"}) as watcher:
            await host.sees("Let Kim watch")
            await host.take("Yes")
            await watcher.sees("EXCHANGE")
            assert watcher.session.view.hand == () and not watcher.screen.area.hand.cards
            await watcher.press("right", "down", "enter", "backspace", "?", "escape", "escape")
            assert "Leave the table" in watcher.text
        async with playing(joining(host), settings={"name": "Mia"}) as late:
            await late.sees("Asking the table's owner")
            await host.until(lambda: "Mia" in host.panel)
            await host.press("enter", "enter")
            assert host.session.table.knocks
            await host.take("Yes")
            await late.until(lambda: late.session and late.session.view)
            await host.press("escape")
            await host.sees("Remove Mia")
            assert "Let a bot play for Mia" not in host.text  # The bot has made her gift already.
            await late.say("autoplay")
            await late.sees("Take my seat back")
            await late.take("Take my seat back")
            await host.until(lambda: not any(seat.stand_in for seat in host.session.table.seats))


async def test_whoever_waited_for_a_seat_is_offered_the_next_game():
    async with playing(HOST, rules=Rules(2)) as player:
        await player.sees("LOBBY")
        late = await Client.join(player.session.invitation.addresses, "Nina", watch=True)
        await start_with_bots(player)
        await player.until(lambda: player.session.view)
        late.send(TakeSeat())
        await player.until(lambda: player.session.table.queue)
        await player.say("autoplay")
        await player.sees("See the result")
        await player.press("enter")
        await player.sees("Waiting for a seat: Nina")
        await player.take("Take turns")
        await player.until(lambda: "Nina" in player.session.table.names)
        await late.close()


@pytest.mark.usefixtures("quick_hints")
async def test_nothing_private_is_on_the_screen_while_the_curtain_is_down():
    async with playing() as player:
        await player.take("Play with friends")
        await player.take("Share this keyboard")
        await player.say("Vreni")
        await player.sees("▸ Start ◂")
        await player.press("enter")
        session, hands = player.session, set()
        for _ in range(4):
            await player.until(lambda: session.curtain and isinstance(player.screen, GameScreen))
            await player.sees("Show my cards")
            screen = player.screen
            assert not screen.area.hand.cards and not screen.selection.rows
            assert screen.sitting.lines == session.story and not screen.sitting.typed
            await player.press("up", "ctrl+p", "tab")
            assert not re.search("You gave|You are giving|■■|> inventory", player.text)
            await player.press("tab")
            player.let_go()
            await player.press("enter")
            await player.until(lambda: session.draft and session.my_turn)
            hands.add(session.view.seat)
            await player.settle()
            assert set(re.findall(r"[\w★]+", player.text.splitlines()[19][:37])) == {
                card.replace("W", "★") for card in session.view.hand
            }
            await player.say("inventory")
            assert screen.area.hand.cards and "> inventory" in player.text
            seat = session.view.seat
            while session.view.seat == seat:
                await player.say("auto") if session.draft else await player.settle()
                await player.until(lambda: session.curtain or (session.draft and session.my_turn))
        assert len(hands) == 2


async def test_a_held_enter_does_not_lift_the_curtain(held_keys):
    async with playing(SOLO, companions=("Vreni",)) as player:
        await player.sees("Show my cards")
        session = player.session
        await player.until(lambda: session.curtain.is_due)
        first = session.curtain.name
        player.let_go()
        await player.press("enter")
        await player.press("right", *["enter"] * 5)
        await player.until(lambda: session.curtain and session.curtain.name != first)
        await player.sees("Show my cards")
        await player.press("enter")
        assert session.curtain


async def test_a_first_launch_points_to_the_tutorial_which_ends_in_a_real_game():
    async with playing(settings={"tutorial_offered": False}) as player:
        assert "New to Dog?" in player.text
        await player.press("enter")
        while await player.until(lambda: player.session or "real game" in player.text) is not True:
            session = player.session
            while await player.until(
                lambda s=session: s.guide.ending or (s.draft and s.guide.wanted)
            ):
                if session.guide.ending:
                    break
                await player.press("right")
                assert player.screen.area.lesson.text == session.guide.briefing.task
                await player.say("auto")
            while player.session is session:
                await player.press("enter")
        await player.take("Play a real game")
        await player.sees("EXCHANGE")
        assert player.session.guide.briefing is None
        assert player.app.settings.tutorial_offered


async def test_a_seat_moves_to_a_second_device_and_a_resumed_table_shows_its_address():
    async with playing(HOST, size=(120, 36)) as host:
        await host.sees("LOBBY")
        async with playing(joining(host), settings={"name": "Mia"}) as laptop:
            await host.sees("Mia")
            await start_with_bots(host)
            await laptop.sees("EXCHANGE")
            async with playing(joining(host), settings={"name": "Mia"}) as tablet:
                await host.until(lambda: host.session.table.knocks)
                await host.press("escape")
                await host.take("new device")
                await tablet.sees("EXCHANGE")
                assert tablet.session.view.hand == laptop.session.view.hand
                await laptop.sees("your seat is played elsewhere")
    async with playing(tables.resume, size=(120, 36)) as host:
        await host.sees("127.0.0.1:")


async def test_a_double_click_on_a_gift_does_not_lift_the_next_curtain(held_keys):
    async with playing(SOLO, size=(40, 24), companions=("Vreni",)) as player:
        await player.sees("Show my cards")
        session = player.session
        await player.until(lambda: session.curtain.is_due)
        first = session.curtain.name
        await player.say("lift")
        await player.press("right")
        await player.click(player.pointed_at)
        if not session.curtain:
            await player.click(player.pointed_at)
        await player.until(lambda: session.curtain and session.curtain.name != first)
        await player.sees("Show my cards")
        await player.click("Show my cards")
        assert session.curtain and not player.screen.area.hand.cards
        player.let_go()
        await player.click("Show my cards")
        assert not session.curtain and player.screen.area.hand.cards


async def test_a_knock_takes_the_place_of_the_question_whether_to_leave():
    async with playing(HOST) as host:
        await host.sees("127.0.0.1:")
        await start_with_bots(host)
        await host.sees("EXCHANGE")
        await host.say("quit")
        await host.sees("What shall become of")
        addresses = host.session.invitation.addresses
        knocking = asyncio.create_task(Client.join(addresses, "Tim"))
        await host.sees("Let Tim")
        assert "What shall become of" not in host.text
        await host.say("yes")
        await (await knocking).close()
        assert host.app.return_code is None


async def test_six_play_to_the_end_by_arrows_on_a_small_screen():
    position = "80,b2,b3,b4/5,b3,b4/20,b3,b4/30,b2,b3,b4/50,b3,b4/70,b3,b4"
    async with seated(position, "2 3 5 7 8 9", pace=0) as player:
        assert player.session.view.rules == Rules(6)
        await play_by_arrows(player, Random(2))
        await player.press(*["enter"] * 3)  # The ending is a page of its own here.
        assert "Rematch" in player.text


async def test_the_result_and_the_coach_credit_no_game_that_a_stand_in_played():
    async with playing(SOLO, rules=Rules(2, frozenset({HouseRule("short-game")}))) as player:
        await player.sees("EXCHANGE")
        await player.say("autoplay")
        await player.until(lambda: player.session.finished)
        await player.sees("See the result")
        await player.press("enter")
        await player.sees("counts for nobody")
        assert "YOU WIN" not in player.text
        await player.say("review")
        await player.sees("played only a part")
