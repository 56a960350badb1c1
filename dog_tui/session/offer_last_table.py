"""Offers a host last time's table, and sets it up again: rules, seats, clock and SSH."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, SeatKind
from dog_tui.commands import types as cmd
from dog_tui.session.results import Result, refusal

if TYPE_CHECKING:
    from dog_net.protocol.table_state import TableState
    from dog_tui.launch.last_table import LastTable
    from dog_tui.session.player_session import PlayerSession


def last_table_offer(session: PlayerSession) -> str | None:
    """Last time's table in words, for as long as repeating it would change something."""
    last, catalog, table = _last_table(session), session.catalog, session.table
    if last is None:
        return None
    same_settings = (last.rules, last.clock) == (table.rules, table.clock)
    if same_settings and not _needs_ssh(session, last):
        returned = sum(name in last.people for name in table.names if name)
        sit_elsewhere = returned > 1 and _seat_swaps(table, last)
        return catalog("company.last.other_seats") if sit_elsewhere else None
    facts = [
        catalog("company.last.seats", count=len(last.people)),
        catalog(f"menus.kind.{last.teams}"),
        *sorted(last.house),
    ]
    if last.clock:
        facts.append(catalog("company.last.clock", seconds=last.clock))
    if last.ssh:
        facts.append(catalog("company.last.ssh"))
    names = catalog.listing([name for name in last.people if name])
    return catalog("company.last.table", facts=", ".join(facts), names=names)


def repeat_table(session: PlayerSession) -> Result:
    """The seats follow once the rules are the same, since new rules move people about."""
    last = _last_table(session)
    if last is None:
        return refusal(session.catalog("company.last.none"))
    if last.clock != session.table.clock:
        session.send(requests.SetClock(last.clock))
    if last.rules != session.table.rules:
        session.run(cmd.ChangeRules(last.rules))
    else:
        session.run(cmd.Send(*_seat_swaps(session.table, last)))
    needs_ssh = _needs_ssh(session, last) and session.question is None
    return session.run(cmd.SwitchSsh(True)) if needs_ssh else Result()


def _seat_swaps(table: TableState, last: LastTable) -> list[requests.SwapSeats]:
    """They put those who are here again on the seats that they had."""
    if len(last.people) != len(table.seats):
        return []
    names = [seat.name if seat.kind is SeatKind.PERSON else "" for seat in table.seats]
    swaps = []
    for seat, name in enumerate(last.people):
        if name and name in names and (now := names.index(name)) != seat:
            names[now], names[seat] = names[seat], name
            swaps.append(requests.SwapSeats(now, seat))
    return swaps


def _last_table(session: PlayerSession) -> LastTable | None:
    """Only until the first game: after that, last time is this evening."""
    handle, table = session.table_handle, session.table
    may_arrange = Permission.SET_RULES in table.may and table.game == 0
    return handle.last_table if handle and may_arrange else None


def _needs_ssh(session: PlayerSession, last: LastTable) -> bool:
    return last.ssh and session.invitation is not None and session.invitation.ssh is None
