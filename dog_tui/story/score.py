"""The score in a sentence: the round, and each team's dogs in the barn."""

from dog_engine.view import SeatView
from dog_tui.language.names import Names
from dog_tui.story.standings import dogs_in_barn, dogs_to_win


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
