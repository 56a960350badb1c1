"""The terms on which a table plays, hints and a match, and what has come of them after a game."""

from collections import Counter

from dog_engine.record import Role
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import number_name


def hints_line(catalog: Catalog, hints: bool) -> str:
    return catalog("evening.hints.on" if hints else "evening.hints.off")


def match_line(catalog: Catalog, first_to: int) -> str:
    if not first_to:
        return catalog("evening.match.off")
    return catalog("evening.match.on", n=number_name(catalog, first_to))


def unusual_terms(catalog: Catalog, hints: bool, first_to: int) -> list[str]:
    """In a word or two each."""
    terms = [] if hints else [catalog("evening.hints.short")]
    return [*terms, catalog("evening.match.short", n=first_to)] if first_to else terms


def terms_line(catalog: Catalog, table: TableState) -> str:
    """Empty if they are the usual ones."""
    terms = ", ".join(unusual_terms(catalog, table.hints, table.first_to))
    return terms and catalog("evening.terms", terms=terms)


def match_standing(catalog: Catalog, table: TableState) -> list[str]:
    """The champions, or how far the leaders are from it. Nothing without a match."""
    most = max(seat.wins for seat in table.seats)
    if not (table.first_to and most):
        return []
    leaders = [number for number, seat in enumerate(table.seats) if seat.wins == most]
    team = table.rules.team(leaders[0])
    others = (seat.wins for number, seat in enumerate(table.seats) if number not in team)
    is_shared = not set(leaders) <= set(team)
    kind = "champion" if table.champions else "level" if is_shared else "lead"
    text = catalog(
        f"evening.match.{kind}",
        count=len(leaders),
        names=catalog.listing([table.names[number] for number in leaders]),
        most=most,
        next=max(others, default=0),
        n=table.first_to,
    )
    return [text]


def at_stake(catalog: Catalog, table: TableState) -> str:
    """For the beginning of a game. Empty unless it goes on with a match."""
    standing = [] if table.champions else match_standing(catalog, table)
    needs_one = {
        number for number, seat in enumerate(table.seats) if seat.wins + 1 == table.first_to
    }
    if standing and all(needs_one.intersection(team) for team in table.rules.all_teams()):
        standing.append(catalog("evening.match.decider"))
    return " ".join(standing)


def advice_taken(catalog: Catalog, table: TableState, game: FinishedGame) -> list[str]:
    """Who was advised, and for whom a bot chose. Nothing unless people played against people."""
    rules, record = game.record.rules, game.record
    deciders = [record.deciders(seat) for seat in range(rules.seats)]
    people = {
        (rules.team(seat), each.id)
        for seat, found in enumerate(deciders)
        for each in found
        if each.role is not Role.BOT
    }
    are_rivals = any(
        one[0] != other[0] and one[1] != other[1] for one in people for other in people
    )
    if not (are_rivals or table.advised):
        return []
    names = {seat.id: seat.name for seat in reversed(table.seats)}
    by_bot = Counter(
        each.name for found in deciders for each in found if each.role is Role.STAND_IN
    )
    counts = {
        "advised": [(names.get(each.id, each.name), each.times) for each in table.advised],
        "by_bot": by_bot.most_common(),
    }
    lines = [
        catalog(f"evening.advice.{kind}", counts=", ".join(f"{name} {n}" for name, n in found))
        for kind, found in counts.items()
        if found
    ]
    return lines or [catalog("evening.advice.none")]
