"""Each team's dogs in the barn, for the status bar."""

from dog_engine.board import MARBLES, Board, barn_count
from dog_engine.variant import Team
from dog_tui.language.catalog import Catalog
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import cut


def teams_mine_first(marks: SeatMarks) -> list[Team]:
    return sorted(marks.rules.all_teams(), key=lambda team: min(map(marks.position, team)))


def team_name(
    catalog: Catalog, marks: SeatMarks, team: Team, me: int | None, most: int = 8
) -> list[Span]:
    if me in team:
        return [Span(catalog("screens.game.we" if len(team) > 1 else "screens.game.me"), "faint")]
    if me is not None and len(team) > 1 and len(marks.rules.all_teams()) == 2:
        return [Span(catalog("screens.game.they"), "faint")]
    spans = []
    for seat in team:
        spans += [
            Span("+", "faint"),
            Span(cut(marks.names[seat], most), marks.colour(seat, "text")),
        ]
    return spans[1:]


def team_scores(
    catalog: Catalog, marks: SeatMarks, board: Board, me: int | None
) -> list[list[Span]]:
    """From the longest form to the shortest."""

    def dots(team: Team) -> list[Span]:
        if not marks.palette.shaded or marks.palette.ascii_only:
            return count(team)
        filled = [Span("●" * barn_count(board, seat), marks.colour(seat, "text")) for seat in team]
        return [
            *filled,
            Span("○" * (MARBLES * len(team) - sum(len(each.text) for each in filled)), "line"),
        ]

    def count(team: Team) -> list[Span]:
        inside = sum(barn_count(board, seat) for seat in team)
        return [Span(f"{inside}/{MARBLES * len(team)}", marks.colour(team[0], "text"), bold=True)]

    forms = []
    for score, named in ((dots, True), (count, True), (count, False)):
        spans: list[Span] = []
        for team in teams_mine_first(marks):
            name = [Span(" "), *team_name(catalog, marks, team, me), Span(" ")] if named else []
            spans += [Span(" "), *name, *score(team)]
        forms.append(spans[1:])
    return forms
