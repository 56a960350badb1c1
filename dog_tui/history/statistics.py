"""A finished game in figures: how the race ran, and what each player did."""

from dataclasses import dataclass

from dog_engine.cards import JACK
from dog_engine.events import Folded, Played
from dog_engine.record import Record, replay
from dog_engine.variant import Team
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine
from dog_tui.story.standings import progress

_STAGES = 4


@dataclass
class SeatFigures:
    catches: int = 0  # Opponents' dogs sent home.
    caught: int = 0  # Own dogs sent home, by anyone.
    folds: int = 0


@dataclass(frozen=True)
class Statistics:
    # Each team's progress from 0 to 1: at the outset, and after every turn.
    race: dict[Team, list[float]]
    players: list[SeatFigures]
    turns: list[tuple[int, Played | Folded]]  # Each with its round.

    def biggest_blows(self, team: Team) -> list[int]:
        """The turns whose catch or swap did the most for the team's lead, and against it."""

        def lead(at: int) -> float:
            return self.race[team][at] - max(
                self.race[each][at] for each in self.race if each != team
            )

        swings = {
            turn: lead(turn + 1) - lead(turn)
            for turn, (_, card) in enumerate(self.turns)
            if isinstance(card, Played)
            and (card.rank is JACK or any(each.caught for each in card.trips))
        }
        ranked = sorted(swings, key=swings.__getitem__)
        return list(dict.fromkeys(ranked[-1:] + ranked[:1]))


def game_statistics(record: Record) -> Statistics:
    rules = record.rules
    race: dict[Team, list[float]] = {team: [] for team in rules.all_teams()}
    players = [SeatFigures() for _ in range(rules.seats)]
    turns: list[tuple[int, Played | Folded]] = []
    for index, moment in enumerate(replay(record)):
        laid = [event for event in moment.events if isinstance(event, Played | Folded)]
        turns += [(moment.before.round, card) for card in laid]
        if index == 0 or laid:
            for team, course in race.items():
                course.append(progress(rules, moment.after.pack, team))
        for event in moment.events:
            match event:
                case Folded(seat):
                    players[seat].folds += 1
                case Played(seat, trips=trips):
                    for dog, _ in (catch for trip in trips for catch in trip.caught):
                        players[dog.seat].caught += 1
                        players[seat].catches += dog.seat not in rules.team(seat)
    return Statistics(race, players, turns)


def statistics_lines(catalog: Catalog, seating: Seating, statistics: Statistics) -> list[TextLine]:
    """The same in sentences, for those who cannot see the chart."""
    names = Names(catalog, seating)
    lines = [TextLine(catalog("statistics.race"))]
    for team, course in statistics.race.items():
        marks = [course[(len(course) - 1) * stage // _STAGES] for stage in range(1, _STAGES + 1)]
        shares = ", ".join(f"{int(mark * 100)}%" for mark in marks)
        members = catalog.listing([seating.names[seat] for seat in team])
        lines.append(TextLine(catalog("statistics.pair", pair=members, shares=shares)))
    for seat, tally in enumerate(statistics.players):
        text = catalog("statistics.player", who=names.player(seat), tally=tally)
        lines.append(TextLine(text, seat=seat))
    return lines
