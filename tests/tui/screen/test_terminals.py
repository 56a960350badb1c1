"""Any size, any colours, any names."""

from itertools import combinations

import pytest
from rich.cells import cell_len

from dog_engine.board import HOME
from dog_themes.loader import BUILT_IN, load_themes
from dog_tui.geometry.layout import game_layout
from dog_tui.launch.api import StartMode, StartRequest
from dog_tui.widgets.palette import Depth, Palette, seat_ink
from tests.tui.screen.player import playing, seated

SIZES = [(80, 24), (200, 30), (120, 40), (120, 36), (40, 24), (25, 8), (79, 23), (5, 3), (80, 24)]
CROWDED = "5,20,40/s,22,b4/50,b1/7"


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("position", [CROWDED, CROWDED + "/70/s"])
async def test_resizing_in_mid_move_keeps_the_move_and_the_help_hint(position, language):
    async with seated(position, "2 4 7 J K W", settings={"language": language}) as player:
        await player.say("7a3")
        draft = player.session.draft
        for width, height in SIZES:
            await player.resize(width, height)
            rows = player.text.split("\n")
            assert len(rows) == height
            assert "?" in rows[-1]
            assert width < 25 or rows[-1].endswith(("? help", "? Hilfe"))
            assert player.session.draft == draft
            if game_layout(width, height, position.count("/") + 1).ring:
                assert all(tag in player.text for tag in ("@a", "Ra", "Rb", "Rc", "Ma", "Mb"))


@pytest.mark.parametrize("seats", [4, 6])
def test_a_board_is_whole_or_absent(seats):
    for width in range(10, 260, 3):
        for height in range(4, 60):
            layout = game_layout(width, height, seats)
            assert layout.asking.bottom <= max(height - 2, 4)
            if ring := layout.ring:
                board = layout.board
                assert board.x >= 0 and board.right <= width and board.bottom <= layout.hand.y
                fields = [*ring.track, *(field for barn in ring.barns for field in barn)]
                assert len(set(fields)) == seats * 20
                assert layout.story_inside or not layout.story or layout.story.x >= board.right
            else:
                assert width < (36 if seats == 4 else 76) or height < 24


async def test_a_huge_window_is_clamped():
    async with seated(CROWDED, "2 4 7 J K W") as player:
        await player.resize(9000, 9000)
        assert player.sheet.box[2:] == (300, 100)


@pytest.mark.parametrize(
    "names",
    [
        ("Zoë", "小明小明小明小明小明小明", "Jr.", "a[/x]"),
        ("👩‍👩‍👧", "Mia", "Mia", "Max"),
        ("[@click=app.quit]x", "\x1b[2J", "❤️", "e\u0301\u202e"),
    ],
)
async def test_odd_names_leave_the_board_aligned(names):
    async with seated("h/h/h/h", "2 4 7 J K W", names=names) as player:
        await player.say("say a[/x] [bold]小明")
        await player.sees(r"\[bold\]")
        assert len(set(player.session.seating.letters)) == 4
        for y in range(24):
            line = player.app.canvas.render_line(y).text
            assert cell_len(line) == 80 and "\x1b" not in line
        for row in player.sheet.rows[1:18]:
            assert row[50][0] in "·↑ 0123456789"


async def test_ascii_sends_nothing_else():
    settings = {"ascii": True, "language": "de"}
    async with seated(
        CROWDED, "2 4 7 J K W", settings=settings, names=("Zoë", "小明", "M", "L")
    ) as player:
        await player.press("right", "?")
        for size in SIZES[:5]:
            await player.resize(*size)
            assert all(player.app.canvas.render_line(y).text.isascii() for y in range(size[1]))


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("depth", [Depth.SIXTEEN, Depth.MANY])
def test_every_seat_keeps_a_colour_of_its_own(name, depth):
    palette = Palette(load_themes(None).get(name), depth)
    inks = ["on background", *(f"on {seat_ink(seat, 6)}" for seat in range(6))]
    for one, other in combinations(map(palette.style, inks), 2):
        assert one.bgcolor.downgrade(2).number != other.bgcolor.downgrade(2).number


async def test_without_colour_marbles_are_inverse_and_carry_letters(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(CROWDED, "2 4 7 J K W") as player:
        segments = [segment for y in range(24) for segment in player.app.canvas.render_line(y)]
        assert not any(segment.style.color or segment.style.bgcolor for segment in segments)
        marbles = [segment for segment in segments if segment.text in ("@a", "Rc", "Ma", "La")]
        assert len(marbles) == 4 and all(segment.style.reverse for segment in marbles)


async def test_a_narrow_screen_says_who_sent_me_home():
    async with seated("5/h/h/3", "2 3 5 6 8 9", (40, 24), leader=3, pace=0) as player:
        await player.sees("YOUR TURN")
        assert player.session.view.pack[0] == (HOME,) * 4
        assert "Lea" in " ".join(player.text.splitlines()[19:22])


async def test_a_narrow_screen_shows_each_lesson_as_a_page():
    async with playing(StartRequest(StartMode.LEARN), (40, 24)) as player:
        await player.sees("Barry")
        assert "Enter go on" in player.text
        await player.press("enter")
        assert "Barry" not in player.text and "K start" in player.text
