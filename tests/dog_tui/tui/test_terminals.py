"""Any size, any colours, any names."""

import sys
from itertools import combinations

import pytest
from rich.cells import cell_len
from textual.geometry import Region, Size

from dog_engine.board import HOME
from dog_engine.cards import Card
from dog_engine.variant import TABLE_SIZES, Rules
from dog_themes.theme import BUILT_IN
from dog_tui.flows import tables
from dog_tui.flows.tutorial import learn
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import LANDMARKS
from dog_tui.settings.themes import load_themes
from dog_tui.tui.drawing.board_layouts import LAYOUTS
from dog_tui.tui.drawing.cards import HandCard, draw_card
from dog_tui.tui.drawing.cell_grid import CellGrid
from dog_tui.tui.drawing.empty_board import EmptyBoard, Hole
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.style.palette import AUTO, SEAT_KEYS, Depth, Palette
from dog_tui.tui.widgets.game_area import arrange
from dog_tui.tui.widgets.hand_view import card_size
from tests.dog_tui.tui.player import playing, seated

SIZES = [(80, 24), (200, 30), (120, 40), (200, 50), (40, 24), (25, 8), (79, 23), (5, 3), (80, 24)]
CROWDED = "5,20,40/s,22,b4/50,b1/7"
HAND = "2 4 7 J K W"


@pytest.mark.parametrize(("position", "language"), [(CROWDED, "en"), (CROWDED + "/70/s", "de")])
async def test_resizing_in_mid_move_keeps_the_move_and_the_help_hint(position, language):
    async with seated(position, HAND, settings={"language": language}) as player:
        await player.say("7a3")
        draft, area = player.session.draft, player.screen.area
        for width, height in SIZES:
            await player.resize(width, height)
            rows = player.text.split("\n")
            assert len(rows) == height
            assert width < 25 or rows[-1].rstrip().endswith(("? help", "? Hilfe"))
            assert player.session.draft == draft
            if area.arrangement.board:
                spots = [area.board.empty.spot(Hole(field)) for field in (40, 16, 22, 50, 7)]
                assert [rows[1 + y][x] for x, y in spots] == list(
                    "AfgJm" if language == "en" else "AfgjM"
                )


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda each: f"{each.seats}-{each.size.width}")
@pytest.mark.parametrize("language", ["en", "de"])
def test_a_board_has_all_its_holes_and_landmarks_and_no_label_covers_one(layout, language):
    rules, words = Rules(layout.seats), Catalog(language)
    palette = Palette(load_themes(None).get("dark"), Depth.TRUE)
    board = EmptyBoard(
        layout, layout.size, SeatMarks(palette, rules, ("",) * rules.seats, 1), words
    )
    assert sum(layout.steps[1:], layout.steps[0]) == (0, 0)
    spots = {board.spot(hole) for hole in board.holes}
    labels = [board.label_region(seat) for seat in range(rules.seats)]
    assert len(spots) == rules.seats * 20
    for spot in spots:
        marble = Region(spot.x - 1, spot.y, 3, 1)
        assert marble in board.grid.region and not any(map(marble.overlaps, labels))
    assert all(label in board.grid.region for label in labels)
    assert not any(one.overlaps(other) for one, other in combinations(labels, 2))
    text = "\n".join("".join(cell.character for cell in row) for row in board.grid.rows)
    assert all(words(f"farm.label.{key}")[:4] in text for key in LANDMARKS[: rules.seats])


@pytest.mark.parametrize("seats", TABLE_SIZES)
def test_a_board_is_whole_or_absent_and_grows_with_the_window(seats):
    for width in range(10, 260, 3):
        for height in range(1, 60):
            board, play_rows, story, beside = arrange(Size(width, height), seats)
            if board:
                assert board.size.width + story.width * beside <= width
                assert board.size.height + story.height * (not beside) + play_rows <= height
            else:
                assert width < (39 if seats <= 4 else 79) or height < 21
    small, medium, large = (
        arrange(Size(*size), seats).board.bounds for size in [(80, 21), (120, 33), (200, 47)]
    )
    assert (
        large.width > max(small.width, medium.width)
        and large.height > medium.height >= small.height
    )


async def test_a_huge_window_is_clamped():
    async with seated(CROWDED, HAND) as player:
        await player.resize(9000, 9000)
        assert player.screen.size == (300, 100)


@pytest.mark.parametrize(
    "names",
    [
        ("Zoë", "小明小明小明小明小明小明", "Jr.", "a[/x]"),
        ("👩‍👩‍👧", "Mia", "Mia", "Max"),
        ("[@click=app.quit]x", "\x1b[2J", "❤️", "e\u0301\u202e"),
    ],
)
async def test_odd_names_are_text_and_leave_the_board_aligned(names):
    async with seated("h/h/h/h", HAND, names=names) as player:
        await player.say("say a[/x] [bold]小明")
        await player.sees(r"\[bold\]")
        assert all(row[50][0] == "●" for row in player.screen.area.board.grid.rows[6:11])
        for keys in ([], ["tab"], ["tab", "escape"]):
            await player.press(*keys)
            for line in player.text.split("\n"):
                assert cell_len(line) == 80 and "\x1b" not in line


async def test_markup_in_a_name_is_text_in_the_lobby_and_its_dialogs():
    async with playing(tables.host, settings={"name": "a[/x][b]"}) as player:
        await player.sees(r"a\[/x\]\[b\]'s table")
        await player.take("Seats")
        assert "1  a[/x][b]" in player.text


async def test_ascii_sends_nothing_else():
    settings, names = {"ascii": True, "language": "de"}, ("Zoë", "小明", "M", "L")
    async with seated(CROWDED, HAND, settings=settings, names=names) as player:
        for keys in (["right", "?"], ["escape", "tab"], ["tab", "escape"]):
            await player.press(*keys)
            for size in [(120, 36), (80, 24)]:
                await player.resize(*size)
                assert player.text.isascii()


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("depth", [Depth.SIXTEEN, Depth.INDEXED, Depth.TRUE])
def test_every_seat_keeps_a_colour_of_its_own(name, depth):
    palette = Palette(load_themes(None).get(name), depth)
    backgrounds = [palette.style(AUTO, key).bgcolor for key in ("lane", *SEAT_KEYS)]
    assert len({colour.downgrade(2).number for colour in backgrounds}) == 7


@pytest.mark.parametrize("name", BUILT_IN)
def test_sixteen_colours_avoid_solarized_greys_and_pale_text_on_white(name):
    palette = Palette(load_themes(None).get(name), Depth.SIXTEEN)
    assert all(palette.style(AUTO, key).bgcolor.number < 8 for key in SEAT_KEYS)
    for colour in ("accent", "preview", "chat", *(f"{key}.text" for key in SEAT_KEYS)):
        style = palette.style(colour, "background", True)
        assert not style.bold or style.color.number == 7
        assert palette.is_dark or style.color.number in (0, 1, 4, 5)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no TERM")
@pytest.mark.parametrize(("term", "hue"), [("xterm", "red"), ("xterm-256color", "orange")])
async def test_a_player_is_called_by_the_colour_that_the_terminal_shows(term, hue):
    async with seated(CROWDED, HAND, terminal={"TERM": term, "COLORTERM": ""}) as player:
        await player.say("what colour is mia")
        assert f"Mia is {hue}" in player.text


async def test_without_colour_marbles_are_inverse_and_each_seat_has_its_brackets():
    async with seated(CROWDED, HAND, terminal={"NO_COLOR": "1"}) as player:
        segments = [segment for strip in player.strips for segment in strip if segment.style]
        colours = [
            each for segment in segments for each in (segment.style.color, segment.style.bgcolor)
        ]
        assert all(colour is None or colour.is_default for colour in colours)
        marbles = [segment for segment in segments if segment.text in ("[A]", "<g>", "(J)", "{m}")]
        assert len(marbles) == 4 and all(segment.style.reverse for segment in marbles)
        assert "<Robo>" in player.text and "{Lea}" in player.text


async def test_a_narrow_screen_says_who_caught_me():
    async with seated("5/h/h/3", "2 3 5 6 8 9", (40, 24), leader=3, pace=0) as player:
        await player.sees("YOUR TURN")
        assert player.session.view.pack[0] == (HOME,) * 4
        assert "Lea" in player.panel and "Fold" in player.panel


async def test_a_narrow_screen_shows_each_lesson_as_a_page_and_keeps_its_task_in_view():
    async with playing(learn, (40, 24)) as player:
        await player.sees("Barry")
        assert "Enter go on" in player.text
        await player.press("enter", "right")
        assert "Barry" not in player.text and "▸K◂" in player.text and "type: king" in player.text
        assert player.session.guide.briefing.task in player.panel


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_a_menu_that_is_taller_than_the_window_scrolls_to_its_cursor(size):
    async with playing(tables.host, size, pace=30) as player:
        await player.sees("LOBBY")
        await player.say("start")
        await player.sees("EXCHANGE")
        await player.press("escape", "up")
        await player.sees("Leave the table")


async def test_help_follows_the_story_when_the_window_grows():
    async with seated(CROWDED, HAND) as player:
        game = player.screen
        await player.press("?")
        await player.resize(120, 36)
        panel = player.screen.query_one(".panel")
        await player.until(
            lambda: panel.region == game.story_region() and panel.region.right == 120
        )


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("rows", [4, 6])
def test_no_caption_leans_on_one_edge_of_its_card(language, rows):
    catalog, size = Catalog(language), card_size(rows, outlined=False)
    palette = Palette(load_themes(None).get("dark"), Depth.TRUE)
    for key in catalog.entry("screens.card_use"):
        uses = tuple(catalog.variants(f"screens.card_use.{key}", steps=10))
        grid = CellGrid(*size, "track")
        draw_card(grid, palette, grid.region, HandCard(Card.ACE, uses))
        caption = "".join(cell.character for cell in grid.rows[-2])
        assert caption.strip() in uses
        assert caption.startswith(" ") == caption.endswith(" "), caption
