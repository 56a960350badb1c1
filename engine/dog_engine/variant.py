"""What may differ between two games: the number of seats, the teams and the house rules."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

TABLE_SIZES = (2, 3, 4, 5, 6)
FIELDS_PER_SEAT = 16

Team = tuple[int, ...]


class Teams(StrEnum):
    """Who plays with whom. Team-mates sit evenly spaced around the table."""

    PAIRS = "pairs"
    SINGLES = "singles"
    TRIOS = "trios"

    @property
    def members(self) -> int:
        """How many seats one team has."""
        return {Teams.SINGLES: 1, Teams.PAIRS: 2, Teams.TRIOS: 3}[self]

    @property
    def table_sizes(self) -> tuple[int, ...]:
        """The tables that divide into two or more such teams."""
        return tuple(n for n in TABLE_SIZES if n % self.members == 0 and n > self.members)


@cache
def teams_for(seats: int) -> tuple[Teams, ...]:
    """The kinds of team that a table of this size allows, its default first."""
    return tuple(teams for teams in Teams if seats in teams.table_sizes)


class HouseRule(StrEnum):
    SIX_AGAIN = "six-again"
    JOKER_FINISH = "joker-finish"
    CANADIAN_SEVEN = "canadian-seven"
    IDLE_JACK = "idle-jack"
    QUICK_START = "quick-start"
    SHORT_GAME = "short-game"


PRESETS: dict[str, frozenset[HouseRule]] = {
    "classic": frozenset(),
    "braendi": frozenset({HouseRule.SIX_AGAIN, HouseRule.JOKER_FINISH, HouseRule.IDLE_JACK}),
}


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """Use `dataclasses.replace` to change one field and keep the others."""

    seats: int
    house: frozenset[HouseRule]
    teams: Teams
    fields: int = field(init=False, repr=False, compare=False)
    _team_count: int = field(init=False, repr=False, compare=False)

    def __init__(
        self, seats: int = 4, house: frozenset[HouseRule] = frozenset(), teams: Teams | None = None
    ) -> None:
        """Without `teams`, 4 and 6 seats play in pairs and the others as singles."""
        if seats not in TABLE_SIZES:
            raise ValueError(f"a table has 2 to 6 seats, not {seats}")
        teams = teams_for(seats)[0] if teams is None else Teams(teams)
        if teams not in teams_for(seats):
            sizes = " or ".join(map(str, teams.table_sizes))
            raise ValueError(f"{teams} need {sizes} seats, not {seats}")
        object.__setattr__(self, "seats", seats)
        object.__setattr__(self, "house", house)
        object.__setattr__(self, "teams", teams)
        object.__setattr__(self, "fields", seats * FIELDS_PER_SEAT)
        object.__setattr__(self, "_team_count", seats // teams.members)

    def team(self, seat: int) -> Team:
        """The seats that win together with this one, itself included, the lowest first."""
        return self.team_from(seat % self._team_count)

    def all_teams(self) -> tuple[Team, ...]:
        """Every team. Team `n` is the one that seat `n` is on."""
        return tuple(map(self.team, range(self._team_count)))

    def partner(self, seat: int) -> int:
        """The next team-mate in playing order: in pairs the seat opposite, in singles itself."""
        return (seat + self._team_count) % self.seats

    def team_from(self, seat: int) -> Team:
        """The seat, then its team-mates in playing order: whose dogs it moves, one after another.

        `board.colour_moved` tells which of them it has come to.
        """
        return _round_the_table(self.seats, seat, self._team_count)

    def gift_to(self, seat: int) -> int:
        """Who gets this seat's gift: the next team-mate, or in singles the next seat."""
        return self.gift_circle(seat)[1]

    def gift_from(self, seat: int) -> int:
        """Whose gift this seat gets."""
        return self.gift_circle(seat)[-1]

    def gift_circle(self, seat: int) -> tuple[int, ...]:
        """The seats whose gifts arrive together, from this one on. Each gives to the next."""
        alone = self._team_count == self.seats
        return _round_the_table(self.seats, seat, 1 if alone else self._team_count)

    @property
    def begins_with_marble_out(self) -> bool:
        return self.teams is Teams.SINGLES or HouseRule.QUICK_START in self.house

    def hand_size(self, round_number: int) -> int:
        """Rule 4. Rounds count from 1."""
        if HouseRule.SIX_AGAIN in self.house:
            return 6 - (round_number - 1) % 5
        return 6 if round_number == 1 else 5 - (round_number - 2) % 4


@cache
def _round_the_table(seats: int, first: int, stride: int) -> tuple[int, ...]:
    """Every `stride`th seat in playing order, once round."""
    return tuple((first + step) % seats for step in range(0, seats, stride))
