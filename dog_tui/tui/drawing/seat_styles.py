"""How seats, their dogs and their teams' scores are marked on every screen."""

import re
from dataclasses import dataclass
from functools import cached_property

from dog_engine.board import MARBLES, Board, barn_count
from dog_engine.dogs import Dog
from dog_engine.variant import Rules, Team
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import DOG_NAMES, dog_name
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.text_cells import cut
from dog_tui.tui.style.palette import AUTO, Palette, seat_colour

# They tell the seats apart where colour cannot.
_BRACKETS = (("[", "]"), ("<", ">"), ("(", ")"), ("{", "}"), ("/", "\\"), ("|", "|"))


@dataclass(frozen=True)
class SeatMarks:
    palette: Palette
    rules: Rules
    names: tuple[str, ...]
    home_seat: int | None  # Mine, drawn at the bottom. None for a spectator.

    @property
    def teams(self) -> list[Team]:
        """Mine first."""
        return sorted(self.rules.all_teams(), key=lambda team: min(map(self.position, team)))

    @property
    def seats_by_team(self) -> list[int]:
        return [seat for team in self.teams for seat in team]

    def colour(self, seat: int, shade: str = "") -> str:
        colour = seat_colour(seat, self.rules.all_teams())
        return f"{colour}.{shade}" if shade else colour

    def brackets(self, seat: int) -> tuple[str, str]:
        return _BRACKETS[seat]

    def position(self, seat: int) -> int:
        """Counts anticlockwise from the bottom of the screen."""
        return (seat - (self.home_seat or 0)) % self.rules.seats

    def name(self, seat: int) -> Span:
        return Span(self.names[seat], self.colour(seat, "text"), bold=True)

    def letter(self, dog: Dog) -> str:
        """A capital for my team's dogs."""
        initial = dog_name(dog)[0]
        return initial if dog.seat in self.rules.team(self.home_seat or 0) else initial.lower()

    def marble(self, dog: Dog, *, fresh: bool = False, faded: bool = False) -> tuple[Span, ...]:
        """Three cells wide."""
        colour, letter = self.colour(dog.seat, "faded" if faded else ""), self.letter(dog)
        if not self.palette.shaded:
            left, right = ("#", "#") if fresh else self.brackets(dog.seat)
            text = f"{left}{letter}{right}"
            return (Span(text, colour) if faded else Span(text, AUTO, colour, bold=True),)
        if fresh or self.palette.ascii_only:
            return (Span(f"[{letter}]" if fresh else f" {letter} ", AUTO, colour, bold=True),)
        return Span("▐", colour), Span(letter, AUTO, colour, bold=True), Span("▌", colour)

    def with_names_coloured(self, span: Span, faded: bool = False) -> list[Span]:
        """Splits a text so that players' and dogs' names stand in their seats' colours."""
        spans = []
        for index, text in enumerate(self._name_pattern.split(span.text)):
            if index % 2:
                colour = self.colour(self._seat_named[text], "faded_text" if faded else "text")
                spans.append(Span(text, colour, bold=not faded))
            elif text:
                spans.append(span._replace(text=text))
        return spans

    @cached_property
    def _seat_named(self) -> dict[str, int]:
        seats = range(self.rules.seats)
        dogs = {name: seat for seat in seats for name in DOG_NAMES[seat]}
        return dogs | {self.names[seat]: seat for seat in seats if self.names[seat]}

    @cached_property
    def _name_pattern(self) -> re.Pattern[str]:
        names = "|".join(map(re.escape, sorted(self._seat_named, key=len, reverse=True)))
        return re.compile(rf"(?<!\w)({names})(?=s?(?!\w))")  # German adds an s for the owner.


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
        for team in marks.teams:
            name = [Span(" "), *team_name(catalog, marks, team, me), Span(" ")] if named else []
            spans += [Span(" "), *name, *score(team)]
        forms.append(spans[1:])
    return forms
