"""What stands beside each seat: the dogs and their steps to go, the team, and a reaction."""

import re

import pytest

from dog_engine.board import HOME
from dog_engine.dogs import Dog
from dog_engine.variant import Rules
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.language.dogs_and_landmarks import DOG_NAMES
from dog_tui.settings.themes import load_themes
from dog_tui.tui.drawing.board_layouts import LAYOUTS
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.empty_board import EmptyBoard
from dog_tui.tui.drawing.player_labels import PlayerLabel, draw_player_label
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.style.palette import Depth, Palette
from tests.dog_tui.tui.player import NAMES, seated

HAND = "2 4 7 J K W"


def text_in(grid, region):
    rows = grid.rows[region.y : region.bottom]
    return "\n".join("".join(c.character for c in row[region.x : region.right]) for row in rows)


def label_of(player, seat):
    board = player.screen.area.board
    return text_in(board.grid, board.empty.label_region(seat))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.NONE])
def test_every_board_gives_each_running_dogs_steps_to_go(language, depth):
    palette = Palette(load_themes(None).get("dark"), depth)
    for layout in LAYOUTS:
        rules = Rules(layout.seats)
        marks = SeatMarks(palette, rules, NAMES[: rules.seats], 0)
        board = EmptyBoard(layout, layout.size, marks, Catalog(language))
        for seat in range(rules.seats):
            for out in range(1, 5):
                places = [(16 * seat - 20 - number) % rules.fields for number in range(out)]
                pack = ((*places, *[HOME] * (4 - out)),) * rules.seats
                grid = CellGrid(*layout.size)
                label = PlayerLabel(6, Span(""), False, caught=(Dog(seat, 3),))
                draw_player_label(grid, board, seat, label, pack)
                text = text_in(grid, board.label_region(seat))
                for number, name in enumerate(DOG_NAMES[seat][:out]):
                    assert re.search(rf"(?i){name[0]}[^\d\n]*{21 + number}", text), (layout, text)


async def test_a_corner_names_its_dogs_the_nearest_to_the_barn_first_and_who_was_caught():
    async with seated("5,20,60/h/h/3", "2 3 5 6 8 9", leader=3, pace=0) as player:
        await player.sees("YOUR TURN")
        assert re.search(r"5 to go\n\w+ +45 to go\n\w+ +× caught\nkennel", label_of(player, 0)), (
            label_of(player, 0)
        )
        assert "your partner" in label_of(player, 2)


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize("no_colour", ["", "1"])
async def test_at_six_seats_each_opponent_is_paired_by_name(size, no_colour):
    async with seated("5/h/h/h/h/h", HAND, size, terminal={"NO_COLOR": no_colour}) as player:
        for seat in (1, 2, 4, 5):
            assert re.search(rf"(\+|with ){NAMES[(seat + 3) % 6]}", label_of(player, seat))
        assert "partner" in label_of(player, 3)


@pytest.mark.parametrize("position", ["5/h", "5/h/h/h", "5/h/h/h/h/h"])
async def test_a_reaction_shows_beside_its_seat_for_a_moment(position, monkeypatch):
    async with seated(position, HAND) as player:
        before = player.text
        player.screen.area.board.show_reaction(1, "Sorry!")
        assert "Sorry!" in label_of(player, 1)
        monkeypatch.setattr("dog_tui.tui.widgets.board_view._REACTION_SECONDS", 0.01)
        player.screen.area.board.show_reaction(1, "Ouch!")
        await player.until(lambda: player.text == before)


async def test_a_short_reaction_leaves_no_piece_of_the_caption_beside_it():
    async with seated("5/h/h/h", HAND) as player:
        assert label_of(player, 2).splitlines()[0].strip() == "your partner"
        player.screen.area.board.show_reaction(2, "In.")
        assert label_of(player, 2).splitlines()[0].strip() == "In."
