"""The lobby, talk, questions and menus by taps alone."""

from contextlib import asynccontextmanager
from random import Random

from dog_engine.variant import HouseRule, Rules
from dog_net.protocol.requests import HandOver
from dog_net.web import messages as wire
from dog_tui.flows import tables
from dog_tui.settings.model import Settings
from dog_tui.settings.themes import load_themes
from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.cell_grid import CellGrid
from dog_tui.tui.drawing.lobby_table import SeatNumber
from dog_tui.tui.drawing.result_picture import draw_winners
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.style.palette import Depth, Palette
from tests.dog_tui.tui.player import joining, playing
from tests.dog_tui.tui.touch.thumb import (
    SMALL,
    TALL,
    on_a_phone,
    seated,
    tap_towards_a_move,
    with_a_host,
)
from tests.engine.positions import SHORT_DUEL


async def tap_seat(thumb, number):
    scene = thumb.screen.scene
    region = next(region for region, seat in scene.grid.targets if seat == SeatNumber(number))
    await thumb.tap_on(region.translate(scene.region.offset))


async def test_a_guest_changes_seats_and_name():
    async with with_a_host(SMALL, seats=4) as (host, thumb):
        await tap_seat(thumb, 3)
        await thumb.tap("Sit here")
        await thumb.until(lambda: thumb.session.table.me == 3)
        assert thumb.page.questions == []
        await thumb.tap("Menu", "My name")
        await thumb.write("Mia")
        await host.until(lambda: host.session.table.names[3] == "Mia")
        assert thumb.page.questions == ["What shall the others call you?"]


async def test_an_owner_sets_the_table_and_starts():
    def lobby(front, launcher):
        return tables.open_and_play(front, lambda: launcher.solo(lobby=True))

    async with on_a_phone(lobby) as thumb:
        await thumb.tap("Menu", "Players ▸", "Back", "House rules", "Six again ▸", "Back")
        await thumb.until(lambda: thumb.session.table.house)
        await thumb.tap("Start the game")
        await thumb.sees("EXCHANGE")
        rules = thumb.session.view.rules
        assert (rules.seats, rules.house) == (5, {"six-again"})


async def test_talk_reactions_and_a_question_of_my_own():
    async with with_a_host() as (host, thumb):
        await host.say("start")
        await thumb.sees("EXCHANGE")
        await thumb.settle()
        await thumb.tap("Talk", "Bravo!")
        await host.sees("Bravo!")
        assert thumb.page.questions == []
        await thumb.tap("Talk", "Write")
        await thumb.write("quit")
        await host.sees('Ueli says: "quit"')
        await thumb.tap("Ask", "Ask in my own words")
        await thumb.write("what does the jack do?")
        await thumb.sees("swap")
        await thumb.tap("Talk", "Write")
        await thumb.write(None)
        assert len(thumb.page.questions) == 3 and "card" in " ".join(thumb.names)


async def test_a_knock_is_answered_by_a_tap():
    async with on_a_phone(tables.host) as thumb:
        await thumb.tap("Start the game", "Yes")
        await thumb.sees("EXCHANGE")
        async with playing(joining(thumb), settings={"name": "Mia"}) as mia:
            await thumb.until(lambda: "Yes" in thumb.names)
            assert "Mia" in thumb.text
            await thumb.tap("Yes")
            await mia.sees("EXCHANGE")


async def test_a_take_back_is_asked_for_and_allowed_by_taps():
    async with (
        on_a_phone(tables.host, rules=Rules(2, frozenset({HouseRule.QUICK_START}))) as ueli,
        on_a_phone(joining(ueli), settings={"name": "Mia"}) as mia,
    ):
        await ueli.sees("Mia")
        await ueli.tap("Start the game")
        chance = Random(1)
        while True:
            await ueli.until(lambda: any(map(is_due, (ueli, mia))))
            asker, other = (ueli, mia) if is_due(ueli) else (mia, ueli)
            await asker.settle()
            is_playing = "play" in asker.names and "YOUR TURN" in asker.text
            await tap_towards_a_move(asker, chance)
            if is_playing:
                break
        await other.until(lambda: is_due(other))
        await asker.until(lambda: asker.screen.sitting.cards_laid)
        rung = other.bells
        await asker.tap("Menu", asker.app.catalog("verbs.undo.label"))
        await other.until(lambda: "Yes" in other.names)
        assert "take the last card back?" in other.text
        assert other.bells == rung + 1
        await other.tap("Yes")
        await asker.until(lambda: is_due(asker))


def is_due(thumb):
    return thumb.session.my_turn and thumb.session.draft


async def test_settings_take_effect_and_leaving_asks_first():
    async with seated("2/20", "2 3 5 6 8 9") as thumb:
        await thumb.tap("Menu", "Settings")
        await thumb.until(lambda: "Language ▸" in thumb.names)
        await thumb.tap("Language ▸")
        await thumb.sees("Sprache")
        await thumb.tap("Zurück")
        await thumb.until(lambda: "Menü" in thumb.names)
        await thumb.settle()
        catalog = thumb.app.catalog
        await thumb.tap("Menü", catalog("menus.leave"), catalog("session.leave.answer.stay"))
        await thumb.tap("Menü", catalog("menus.leave"), catalog("session.leave.answer.leave"))
        await thumb.until(lambda: thumb.app.return_code is not None)


async def test_two_people_share_a_phone_behind_a_curtain():
    def lobby(front, launcher):
        return tables.open_and_play(front, lambda: launcher.solo(lobby=True))

    async with on_a_phone(lobby, SMALL) as thumb:
        await thumb.tap("Menu", "Add a person at this phone")
        await thumb.write("Mia")
        await thumb.until(lambda: "Mia" in thumb.session.table.names)
        await thumb.tap("Start the game")
        await thumb.until(lambda: "Show my cards" in thumb.names)
        assert "Enter" not in thumb.text and not any("card " in name for name in thumb.names)
        await thumb.tap("Show my cards", "card", "play")
        await thumb.sees("Mia, it is your turn")


async def test_a_swipe_scrolls_a_page_and_a_menu():
    async with seated("2/20", "2 3 5 6 8 9", (320, 420)) as thumb:
        for taps in (("Menu",), ("Back", "Ask", "Help")):
            await thumb.tap(*taps)
            before = thumb.text
            thumb.page.deliver(wire.Swipe(10, 12, 1))
            await thumb.until(lambda before=before: thumb.text != before)


@asynccontextmanager
async def at_the_result(viewport=TALL):
    """Of a short game that bots have played for Vera, who hosts, and for Ueli on his phone."""
    async with playing(tables.host, rules=SHORT_DUEL, settings={"name": "Vera"}) as host:
        await host.sees("LOBBY")
        async with on_a_phone(joining(host), viewport) as thumb:
            await host.sees("all seated")
            await host.say("start")
            await thumb.sees("EXCHANGE")
            thumb.session.client.send(HandOver(thumb.session.table.me))
            await host.say("autoplay")
            await thumb.until(lambda: "See the result" in thumb.names)
            await thumb.tap("See the result")
            yield host, thumb


async def test_the_ending_stays_at_its_start_while_others_talk_and_the_controls_change():
    async with at_the_result(SMALL) as (host, thumb):
        await host.say("say well played")
        await thumb.sees("well played")
        await thumb.turn_to((375, 560))
        assert thumb.screen.text.has_more and thumb.screen.text.scroll_y == 0


async def test_whoever_looks_back_is_called_to_the_next_game_until_they_come(monkeypatch):
    monkeypatch.setattr(DogApp, "NOTIFICATION_TIMEOUT", 0.01)
    async with at_the_result() as (host, thumb):
        await thumb.tap("Replay")
        await host.say("rematch")
        await thumb.sees("The next game has begun")
        await thumb.tap("▸", "▸")
        assert "The next game has begun" in thumb.text
        await thumb.tap("Back")
        await thumb.until(lambda: "EXCHANGE" in thumb.text and "has begun" not in thumb.text)


def test_a_champion_sees_large_letters_and_their_own_dogs():
    palette = Palette(load_themes(None).get(Settings().theme), Depth.TRUE, False)
    marks, grid = SeatMarks(palette, Rules(), ("Vera", "Ueli", "Mia", "Tim"), 2), CellGrid(43, 16)
    draw_winners(grid, marks, (0, 2), "CHAMPION!", "", is_win=True)
    text = "".join(cell.character for row in grid.rows for cell in row)
    assert "Vera · Mia" in text and "Luna" in text and "CHAMPION" not in text
