"""How far each team has come, which one leads, and the score in a sentence."""

from dog_engine.board import (
    BARN,
    MARBLES,
    in_barn,
)
from dog_engine.dogs import Pack
from dog_engine.variant import Rules, Team
from dog_engine.view import SeatView
from dog_tui.language.names import Names
from dog_tui.story.places import ground

_CLEAR_LEAD = 0.1  # Of the whole race: for a pair, most of one dog's lap.


def progress(rules: Rules, pack: Pack, team: Team) -> float:
    """From 0 with all of the team's dogs in the kennel to 1 with all in the barn."""
    whole_way = len(team) * sum(ground(rules, 0, place) for place in BARN)
    return sum(ground(rules, seat, place) for seat in team for place in pack[seat]) / whole_way


def standings(rules: Rules, pack: Pack) -> list[tuple[float, Team]]:
    """Each team with its progress, the leaders first."""
    return sorted(((progress(rules, pack, team), team) for team in rules.all_teams()), reverse=True)


def clear_leaders(rules: Rules, pack: Pack) -> Team | None:
    (first, leaders), (second, _), *_ = standings(rules, pack)
    return leaders if first - second >= _CLEAR_LEAD else None


def dogs_in_barn(pack: Pack, seats: tuple[int, ...]) -> int:
    return sum(in_barn(place) for seat in seats for place in pack[seat])


def dogs_to_win(rules: Rules) -> int:
    return MARBLES * rules.teams.members


def score_line(names: Names, view: SeatView) -> str:
    counts = [
        names.catalog(
            "position.count",
            team=names.players(team),
            inside=dogs_in_barn(view.pack, team),
            all=dogs_to_win(view.rules),
        )
        for team in names.teams(view.rules)
    ]
    return names.catalog("position.score", round=view.round, counts="; ".join(counts))
