"""From the title screen to the rematch, through the real app."""

from random import Random

from dog_engine.variant import Rules
from dog_net.protocol.codes import Stage
from dog_tui.launch.api import StartMode, StartRequest
from tests.tui.screen.player import play_by_arrows, playing, seated

SOLO, HOST = StartRequest(StartMode.SOLO), StartRequest(StartMode.HOST)


def joining(host, watch=False):
    return StartRequest(StartMode.JOIN, str(host.shell.top.visit.invitation.addresses[0]), watch)


async def test_a_whole_game_by_arrows_then_result_replay_and_rematch():
    async with playing() as player:
        await player.take("Play alone")
        await player.sees("Start the game")
        await player.press("enter")
        await player.sees("EXCHANGE")
        await play_by_arrows(player, Random(1))
        await player.press(*["enter"] * 5)
        assert player.session.table.stage is Stage.OVER
        assert "start cards" in player.text and "100%" in player.text
        await player.take("Watch the replay")
        replay = player.shell.top.replay
        await player.press("right", "right", "left")
        assert replay.step == 1
        await player.press("down")
        assert replay.view.round == 2
        await player.press("c")
        assert any(trip.caught for event in replay.events[:1] for trip in event.trips)
        await player.press("home", "h")
        assert sum(row[:52].count("6 cards") for row in player.text.splitlines()) == 4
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
        await player.take("Replays")
        await player.take("won")
        await player.sees("REPLAY")


async def test_six_play_a_whole_game_by_arrows_on_a_small_screen():
    async with playing(SOLO, rules=Rules(6), seed=2) as player:
        await player.sees("EXCHANGE")
        await play_by_arrows(player, Random(2))
        await player.press("enter")
        for size in [(40, 24), (25, 8), (120, 36)]:
            await player.resize(*size)
            assert "Rematch" in player.text


async def test_a_game_that_was_left_can_be_continued_or_deleted():
    async with playing(SOLO) as player:
        await player.sees("EXCHANGE")
        await player.press("right", "enter")
        await player.sees("YOUR TURN")
        view = player.session.view
        await player.press("ctrl+q")
        await player.take("Save it")
    assert "The game is saved" in player.shell.parting_words
    async with playing() as player:
        await player.sees("▸ Continue")
        await player.press("enter")
        await player.take("Ueli")
        await player.sees("YOUR TURN")
        assert player.session.view == view
    async with playing() as player:
        await player.take("Continue")
        await player.press("d")
        await player.take("Delete it")
        assert "no unfinished game" in player.text


async def test_the_lobby_sets_seats_bots_and_rules_and_the_guest_sees_them():
    async with playing(HOST) as host:
        await host.sees("dog-tui join 127.0.0.1")
        async with playing(joining(host), settings={"name": "Mia"}) as guest:
            await guest.sees("Ueli will start")
            await guest.take("- +Pair 2")
            await host.sees("Mia +Pair 2")
            await host.point_at("- +Pair 2")
            await host.press("left")
            await guest.sees("wolf")
            await host.take("House rules")
            await host.take("quick-start")
            await host.sees("quick-start +← on")
            await host.press("escape")
            await guest.sees("own mix")
            await guest.say("say hello")
            await host.sees("hello")
            await host.take("Start the game")
            await guest.sees(r"\[@a\]")


async def test_a_private_table_asks_for_its_password():
    async with playing(HOST, password="sesame") as host:
        await host.sees("Password: sesame")
        async with playing(joining(host), settings={"name": "Mia"}) as guest:
            await guest.sees("What is the password")
            await guest.say("wrong")
            await guest.sees("not the password")
            await guest.press(*"sesame")
            assert "sesame" not in guest.text
            await guest.press("enter")
            await guest.sees("Ueli will start")


async def test_the_owner_lets_a_latecomer_in_and_a_spectator_sees_no_hand():
    async with playing(HOST) as host:
        await host.sees("Start the game")
        await host.take("Start the game")
        await host.sees("EXCHANGE")
        async with playing(joining(host, watch=True), settings={"name": "Kim"}) as watcher:
            await watcher.sees("EXCHANGE")
            assert watcher.session.view.hand == () and "@" not in watcher.text
            await watcher.press("right", "down", "enter", "backspace", "?", "escape", "escape")
            assert "Leave the table" in watcher.text
        async with playing(joining(host), settings={"name": "Mia"}) as late:
            await late.sees("being asked")
            await host.until(lambda: "Mia" in host.prose)
            await host.press("enter", "enter")
            assert host.session.table.knocks
            await host.take("Yes")
            await late.sees("@ Mia")
            await host.press("escape")
            await host.take("Let a bot play for Mia")
            await late.sees("Take your seat back")
            await late.take("Take your seat back")
            await host.until(lambda: not any(seat.stand_in for seat in host.session.table.seats))


async def test_a_first_launch_points_to_the_tutorial_which_ends_in_a_real_game():
    async with playing(settings={"tutorial_offered": False}) as player:
        assert "New to Dog?" in player.text
        await player.press("enter")
        screen = None

        def moved_on():
            top = player.shell.top
            at_a_table = getattr(top, "session", None) and top.session.view
            return top is not screen and (at_a_table or "real game" in player.text)

        while await player.until(moved_on) and hasattr(screen := player.shell.top, "session"):
            session = screen.session
            while await player.until(
                lambda s=session: s.coach.done or (s.draft and s.coach.wanted)
            ):
                if session.coach.done:
                    break
                await player.say("auto")
            while player.shell.top is screen:
                await player.press("enter")
        await player.take("Play a real game")
        await player.sees("EXCHANGE")
        assert player.session.coach is None
        assert player.shell.settings.tutorial_offered


async def test_settings_change_theme_language_and_name_at_once():
    async with playing() as player:
        dark = player.shell.palette.style("")
        await player.take("Settings")
        await player.take("Name")
        await player.press("ctrl+u", *"Zoë", "enter")
        await player.take("Theme")
        assert player.shell.palette.style("") != dark
        await player.take("Language")
        assert "Einstellungen" in player.text and "Zoë" in player.text


async def test_an_address_that_leads_nowhere_is_explained_and_can_be_retyped(monkeypatch):
    async def nothing(_self):
        yield []

    monkeypatch.setattr("dog_tui.launch.local.LocalLauncher.browse", nothing)
    async with playing() as player:
        await player.take("Join a table")
        await player.take("Type an address")
        await player.say("127.0.0.1:99999")
        await player.sees("99999")
        await player.press("enter")
        await player.take("Type an address")
        assert "> 127.0.0.1:99999" in player.text


async def test_the_review_opens_a_missed_move_with_both_moves_shown():
    """The 8 wins at once, and the player runs past the barn with it."""
    position = "57,b2,b3,b4/12,b3,b4/b1,b2,b3,b4/b1,b2,b3,b4"
    async with seated(position, "2 3 5 8 9 10/2 3 5 6 8 9", pace=0) as player:
        await player.say("8d+")
        await player.until(lambda: len(player.session.view.hand) == 5)
        await play_by_arrows(player, Random(1))
        await player.press("enter")
        await player.take("Review my play")
        await player.sees("clearly better")
        await player.take("Round 1. 8: Dino runs 8, past the barn")
        assert "▸ Better  8: Dino runs 8 into the barn" in player.text
        assert "Played  8: Dino runs 8, past the barn" in player.text
        board = player.text.splitlines()[1:18]
        await player.press("down")
        assert "▸ Played" in player.text and player.text.splitlines()[1:18] != board


async def test_a_seat_moves_to_a_second_device_and_a_resumed_table_shows_its_address():
    async with playing(HOST) as host:
        await host.sees("Start the game")
        async with playing(joining(host), settings={"name": "Mia"}) as laptop:
            await host.sees("Mia")
            await host.take("Start the game")
            await laptop.sees("EXCHANGE")
            async with playing(joining(host), settings={"name": "Mia"}) as tablet:
                await host.until(lambda: host.session.table.knocks)
                await host.press("escape")
                await host.take("new device")
                await tablet.sees("EXCHANGE")
                assert tablet.session.view.hand == laptop.session.view.hand
                await laptop.sees("TABLE CLOSED")
    async with playing(StartRequest(StartMode.RESUME)) as host:
        await host.sees("127.0.0.1:")
