"""Every option of real games is shown whole at 80x24, at every table size and in every language."""

from functools import cache

import pytest
from textual.geometry import Size

from dog_engine.game import Phase
from dog_engine.record import replay
from dog_engine.variant import HouseRule, Rules, Teams
from dog_engine.view import view_of
from dog_tui.draft.draft import Draft
from dog_tui.draft.selection import Selection
from dog_tui.flows.practice import practise
from dog_tui.language.catalog import LANGUAGES
from dog_tui.prompt.reader import preview
from dog_tui.tui.drawing.cell_grid import CellGrid
from dog_tui.tui.drawing.option_list import draw_option_list
from dog_tui.tui.screens.table.move_panel_content import GamePanel, Room
from dog_tui.tui.widgets.move_panel import PanelPainter
from tests.dog_tui.sample_games import finished_game
from tests.dog_tui.tui.player import playing, seated

CANADIAN = frozenset({HouseRule.CANADIAN_SEVEN})
TABLES = [*map(Rules, range(2, 7)), Rules(6, CANADIAN, Teams.TRIOS)]
TURNS = 60  # Of each game, evenly spread.


@cache
def turns(rules):
    games = [moment.after for moment in replay(finished_game(rules))]
    playing = [game for game in games if game.phase is Phase.PLAY]
    return [view_of(game, game.turn) for game in playing[:: len(playing) // TURNS]]


def every_option(selection, view):
    """Points at each option of each card in turn, and opens those that lead further."""

    def below():
        if counters := selection.counters:
            selection.enter()
            for _ in range(5):
                yield
                selection.move_sideways(1)
                yield
                selection.move_down(len(counters.dogs) > 1)
            return
        asked = selection.draft
        for row, choices in enumerate(selection.rows):
            for column, choice in enumerate(choices):
                selection.point_at(row, column)
                yield
                if choice.draft.action is None:
                    selection.enter()
                    yield from below()
                    selection.follow(view, asked)

    selection.follow(view, Draft(view))
    yield
    for slot in {card: slot for slot, card in enumerate(view.hand)}.values():
        selection.pick_card(slot)
        yield
        yield from below()


def text_of(grid):
    return " ".join(" ".join("".join(c.character for c in row) for row in grid.rows).split())


def said(spans):
    return " ".join("".join(span.text for span in spans).split())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", TABLES, ids=lambda rules: f"{rules.seats}-{rules.teams}")
async def test_no_option_is_cut_off_at_80x24(rules, language):
    table = {"house": tuple(rules.house), "teams": rules.teams}
    start = "/".join("h" * rules.seats)
    async with seated(start, "2 3 5 6 8 9", settings={"language": language}, **table) as player:
        area, selection, seen = player.screen.area, Selection(), 0
        panel, story = GamePanel(player.screen.sitting, selection), area.story.size
        assert area.panel.size == area.panel_size
        for number, view in enumerate(turns(rules)):
            # Cards in outline are wider, and leave the panel less room.
            area.fit(Size(80, 21), rules.seats, rules.hand_size(view.round), bool(number % 2))
            room = Room(True, story.height, area.panel_size)
            for _ in every_option(selection, view):
                content = panel.content(view, None, room, "")
                shown = text_of(PanelPainter(content).paint(room.panel))
                if content.sentences:
                    assert any(said(each) in shown for each in content.sentences), shown
                    assert content.enter in shown, shown
                    seen += 1
                if options := panel.options(room):
                    grid = CellGrid(*story)
                    draw_option_list(grid, player.app.palette, grid.region, options)
                    shown += text_of(grid)
                assert "…" not in shown, shown
    assert seen > 3 * TURNS


@pytest.mark.parametrize("language", LANGUAGES)
async def test_what_the_prompt_suggests_makes_the_move_that_is_shown(language):
    hands = ["2 4 7 J K W", "2 A 3 5 9 Q"]
    for start, hand in zip(["5,61,b1/8/30/h", "s,62/h/h/3"], hands, strict=True):
        async with seated(start, hand, settings={"language": language}) as player:
            session, selection = player.session, Selection()
            moves = [selection.plays for _ in every_option(selection, session.view)]
            for move in filter(None, moves):
                if words := player.screen.panel.wording.what_to_type(move):
                    meant = preview(words, session.context).draft
                    assert meant, words
                    results = {(each.card, each.board) for each in meant.among or [meant]}
                    assert (move.card, move.board) in results, words


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rows_down", [0, 6, 7, 8, 9, 10])  # A finish, and each kind of dilemma.
async def test_a_puzzle_shows_its_whole_task_beside_the_options(language, rows_down):
    async with playing(lambda front, _: practise(front), settings={"language": language}) as player:
        await player.sees("101")
        await player.press(*["down"] * rows_down, "enter")
        await player.until(lambda: player.session and player.session.draft)
        await player.press("right")
        left = player.screen.area.lesson.region.x
        column = " ".join(row[left:] for row in player.text.splitlines())
        assert player.session.guide.briefing.task in " ".join(column.split())
