"""What there is to show of a finished game: its picture, its ending and its figures."""

from dataclasses import replace
from typing import NamedTuple

from textual.geometry import Region

from dog_engine.events import Folded, Played
from dog_engine.variant import Team
from dog_net.protocol.codes import Permission
from dog_net.protocol.table_state import TableState
from dog_tui.history.awards import award_texts, awards
from dog_tui.history.statistics import Statistics, game_statistics
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.review.wording import ReviewWords, percent
from dog_tui.session import menus
from dog_tui.session.results import MenuRow
from dog_tui.story.words.evening import advice_taken, match_standing
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.line_chart import LineChart, Series
from dog_tui.tui.drawing.paragraphs import draw_heading
from dog_tui.tui.drawing.result_picture import draw_winners, night_sky
from dog_tui.tui.drawing.review_charts import draw_luck_and_skill
from dog_tui.tui.drawing.seat_styles import team_name
from dog_tui.tui.drawing.text_cells import first_that_fits, width
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.style.palette import AUTO

_LEAST_WIDTH_FOR_CHART, _FIGURES_WIDTH = 76, 40
_LEAST_WIDTH_FOR_ONE_TABLE = 116  # Of luck, skill and the tallies, beside the chart.
_TALLEST_CHART = 16
_COLUMNS = ("catches", "caught", "folds")


class _Ending(NamedTuple):
    match: list[TextLine]  # How it stands, if there is one.
    story: list[TextLine]
    awards: list[TextLine]
    notes: list[TextLine]


class ResultContent:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.session = sitting, sitting.session
        game = self.session.finished
        self._statistics = game_statistics(game.record) if game else Statistics({}, [], [])
        self._awards = awards(game.record) if game else []

    @property
    def catalog(self) -> Catalog:
        return self.session.catalog

    def menu_rows(self) -> list[MenuRow]:
        table, small_print = self.session.table, {"review": self._review_status()}
        if table.first_to:
            key = "again" if table.champions else "next"
            small_print["rematch"] = self.catalog(f"evening.match.{key}")
        return [
            replace(row, value=small_print.get(row.id, row.value))
            for row in menus.result_menu(self.session)
        ]

    def _review_status(self) -> str:
        review = self.sitting.reviews.current
        if review and review.is_done:
            return ReviewWords(self.catalog, self.session.seating).better_moves(review.latest)
        if review and review.latest.done and not review.has_failed:
            return self.catalog("review.share_done", share=percent(review.share_done))
        return ""

    def awaited(self) -> list[str]:
        """Who waits for a seat, or else who has to call the rematch."""
        table = self.session.table
        if table.queue:
            return self.catalog.variants("screens.result.queue", names=", ".join(table.queue))
        if table.owner_name and Permission.REMATCH not in table.may:
            return self.catalog.variants("screens.result.awaits_rematch", name=table.owner_name)
        return []

    def ending_lines(self, as_one: bool) -> list[TextLine]:
        """`as_one`: the story's paragraphs are run together, to save the rows between them."""
        return [line for part in self._ending(as_one) for line in part]

    def _ending(self, as_one: bool) -> _Ending:
        session, catalog, game = self.session, self.catalog, self.session.finished
        notes = advice_taken(catalog, session.table, game) if game else []
        notes += filter(None, [session.whose_game])
        told = (each for each in self.sitting.lines if each.tone is Tone.ENDING)
        return _Ending(
            [TextLine(text, Tone.SPEECH) for text in match_standing(catalog, session.table)],
            [line._replace(continues=as_one) for line in told if line.text not in notes],
            [TextLine(f"★ {text}") for text in award_texts(catalog, session.seating, self._awards)],
            [TextLine(" ".join(notes), Tone.TABLE)] if notes else [],
        )

    def draw_scene(self, grid: CellGrid) -> None:
        if (view := self.session.view) and view.winners:
            key = "win" if self.session.has_won else "loss"
            banner = self.catalog(f"screens.result.banner.{len(view.winners)}")
            if champions := self.session.table.champions:
                key, banner = "champion", self.catalog("evening.match.banner", count=len(champions))
            headline = self.catalog(f"screens.result.{key}")
            marks, winners = self.sitting.marks, champions or view.winners
            with night_sky(grid, marks.palette):
                draw_winners(grid, marks, winners, headline, banner, key != "loss")

    def draw_report(self, grid: CellGrid) -> None:
        seats = len(self._statistics.players)
        if seats != len(self.session.table.seats):
            return
        margin = int(grid.height > seats + 5)
        room = grid.region.shrink((margin, 1 + margin, 0, 1 + margin))
        if grid.width >= _LEAST_WIDTH_FOR_CHART:
            figures = max(_FIGURES_WIDTH, room.width * 2 // 5)
            if self._shows_review and grid.width >= _LEAST_WIDTH_FOR_ONE_TABLE:
                figures = max(figures, _FIGURES_WIDTH + 2 + self._tallies_width)
            chart, room = room.split_vertical(-figures)
            self._draw_race(grid, chart.shrink((0, 2, 0, 0)))
        self._draw_evening(grid, self._draw_players(grid, room))

    def draw_race_and_report(self, grid: CellGrid) -> None:
        """For a tall screen, where the chart lies above the figures."""
        rows = min(_TALLEST_CHART, grid.height - 2 * len(self._statistics.players) - 6)
        if grid.width >= _LEAST_WIDTH_FOR_CHART:
            rows = 0
        elif rows:
            self._draw_race(grid, Region(1, 1, grid.width - 2, rows - 1))
        grid.draw_within(Region(0, rows, grid.width, grid.height - rows), self.draw_report)

    @property
    def me(self) -> int | None:
        """My seat, if its game was mine."""
        return None if self.session.whose_game else self.session.table.me

    @property
    def _shows_review(self) -> bool:
        review = self.sitting.reviews.current
        if self.session.whose_game:  # My few moves would stand under another player's name.
            return False
        return bool(
            review and not review.has_failed and (self.session.has_ledger or review.latest.done)
        )

    @property
    def _tally_heads(self) -> list[str]:
        return [self.catalog(f"screens.result.column.{key}") for key in _COLUMNS]

    @property
    def _tallies_width(self) -> int:
        return sum(width(head) + 1 for head in self._tally_heads) + 1

    def _draw_players(self, grid: CellGrid, room: Region) -> Region:
        """Luck and skill, and everyone's deeds too if they fit."""
        review, seats = self.sitting.reviews.current, len(self._statistics.players)
        if not review or not self._shows_review:
            return self._draw_tallies(grid, room)
        wording, spare = ReviewWords(self.catalog, self.session.seating), room.height - seats
        has_title, is_one_table = spare >= 5, grid.width >= _LEAST_WIDTH_FOR_ONE_TABLE
        columns = room.width - self._tallies_width * is_one_table
        if is_one_table:
            self._draw_counts(grid, room.shrink((int(has_title), 0, 0, 0)), 1)
        below = draw_luck_and_skill(
            grid,
            room.crop_size((columns, room.height)),
            self.sitting.marks,
            wording,
            review.latest.seats,
            has_title,
        )
        if is_one_table and has_title:
            draw_heading(grid, room, self.catalog("review.heading.luck_and_skill"))
        room = below._replace(width=room.width)
        if spare >= 3:
            remarks = wording.barry(review.latest) if review.is_done else [""]
            remark = Span(first_that_fits(room.width, *remarks), "accent")
            gap = int(spare >= len(self.session.table.rules.all_teams()) + 6)
            grid.write(room.x, room.y + gap, remark, room=room.width)
            room = room.shrink((1 + gap, 0, 0, 0))
        if (
            not is_one_table
            and room.height >= seats + len(self.session.table.rules.all_teams()) + 4
        ):
            return self._draw_tallies(grid, room.shrink((1, 0, 0, 0)))
        return room

    def _draw_race(self, grid: CellGrid, region: Region) -> None:
        marks, catalog, me = self.sitting.marks, self.catalog, self.me
        draw_heading(grid, region, catalog("screens.result.chart"))
        race = self._statistics.race
        series = [
            Series(team_name(catalog, marks, team, me, 5), marks.colour(team[0]), race[team])
            for team in sorted(race, key=lambda team: -race[team][-1])
        ]
        levels, is_tall = catalog.variants("screens.result.levels"), region.height >= 9
        chart = LineChart(
            grid, marks.palette, region.shrink((1, 0, int(is_tall), 0)), levels, series
        )
        chart.draw()
        if is_tall:
            turns = self._statistics.turns
            firsts = {number: turn for turn, (number, _) in reversed(list(enumerate(turns)))}
            chart.draw_axis(
                catalog("screens.keys.round"),
                {turn: str(number) for number, turn in firsts.items()},
            )
            for turn in self._statistics.biggest_blows(marks.teams[0]):
                chart.draw_note(turn + 1, self._blow(turns[turn][1]))

    def _blow(self, card: Played | Folded) -> str:
        assert isinstance(card, Played)
        for trip in card.trips:
            for victim, _ in trip.caught:
                return self.catalog(
                    "screens.result.catch", hunter=dog_name(trip.dog), victim=dog_name(victim)
                )
        return (
            self.catalog("screens.result.swap", dog=dog_name(card.trips[0].dog))
            if card.trips
            else ""
        )

    def _draw_tallies(self, grid: CellGrid, region: Region) -> Region:
        marks = self.sitting.marks
        names = self._draw_counts(grid, region, 1 + (region.width > 46)) - region.x
        draw_heading(grid, region.crop_size((names, 1)), self.catalog("screens.result.players"))
        seats = marks.seats_by_team
        for y, seat in enumerate(seats, region.y + 1):
            grid.write(region.x, y, marks.name(seat), room=names)
        return region.shrink((len(seats) + 1, 0, 0, 0))

    def _draw_counts(self, grid: CellGrid, region: Region, gap: int) -> int:
        """The tallies' columns, flush right. Returns where they begin."""
        heads = self._tally_heads
        sizes = [width(head) + gap for head in heads]
        x = max(region.x + 4, region.right - sum(sizes))
        grid.write(x, region.y, Span("".join(map(str.rjust, heads, sizes)), "faint"))
        for y, seat in enumerate(self.sitting.marks.seats_by_team, region.y + 1):
            counts = [str(getattr(self._statistics.players[seat], key)) for key in _COLUMNS]
            grid.write(x, y, Span("".join(map(str.rjust, counts, sizes))))
        return x

    def _draw_evening(self, grid: CellGrid, region: Region) -> None:
        marks, catalog, score = self.sitting.marks, self.catalog, _games_won(self.session.table)
        if region.height <= len(score):
            spans = [Span(catalog("screens.result.evening"), "chapter", bold=True)]
            # One row cannot name many teams, so it leaves out those without a win.
            named = [(team, wins) for team, wins in score if wins or len(score) <= 2]
            for seats, wins in sorted(named, key=lambda team: -team[1]):
                name = team_name(catalog, marks, seats, self.session.table.me, 6)
                spans += [Span("  "), *name, Span(f" {wins}", bold=True)]
            grid.write(region.x, region.y + (region.height > 1), *spans, room=region.width)
            return
        region = region.shrink((int(region.height > len(score) + 1), 0, 0, 0))
        draw_heading(grid, region, catalog("screens.result.evening"))
        for y, (seats, wins) in enumerate(score, region.y + 1):
            names = catalog.listing([self.session.table.names[seat] for seat in seats])
            grid.write(
                region.x,
                y,
                *marks.with_names_coloured(Span(names, "faint")),
                room=region.width - 14,
            )
            colour = marks.colour(seats[0])
            grid.write(
                region.right - 12,
                y,
                Span(f" {wins} ", AUTO, colour, True),
                Span(" " + "★" * min(wins, 7), f"{colour}.text"),
            )


def _games_won(table: TableState) -> list[tuple[Team, int]]:
    """My team first. Wins belong to people, so a team has those of its best member."""
    teams = sorted(table.rules.all_teams(), key=lambda team: table.me not in team)
    return [(team, max(table.seats[seat].wins for seat in team)) for team in teams]
