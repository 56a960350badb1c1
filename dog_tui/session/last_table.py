"""Offers a host last time's table, and sets it up again: rules, seats, bots, clock and SSH."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, SeatKind
from dog_tui.prompt import types as cmd
from dog_tui.session.results import Result, refusal

if TYPE_CHECKING:
    from dog_net.protocol.table_state import TableState
    from dog_tui.history.last_table import LastTable
    from dog_tui.language.catalog import Catalog
    from dog_tui.session.player_session import PlayerSession


class LastTableOffer:
    def __init__(self, session: PlayerSession) -> None:
        self._session = session
        self._to_seat: set[str] = set()  # Each is moved once, so that a later choice stands.
        self._owes_bots = False

    @property
    def offer(self) -> str | None:
        """Last time's table in words, for as long as repeating it would change something."""
        last, catalog, table = self._last, self._session.catalog, self._session.table
        if last is None or (self._owes_bots and self._session.busy):
            return None
        same_settings = (last.rules, last.clock) == (table.rules, table.clock)
        if not same_settings or self._needs_ssh(last) or _bot_requests(table, last):
            return _described(catalog, last)
        returned = sum(name in last.people for name in table.names if name)
        sit_elsewhere = returned > 1 and _seat_swaps(table, last, set(last.people))
        return catalog("company.last.other_seats") if sit_elsewhere else None

    def repeat(self) -> Result:
        session, last = self._session, self._last
        if last is None:
            return refusal(session.catalog("company.last.none"))
        self._to_seat, self._owes_bots = set(last.people) - {""}, True
        if last.clock != session.table.clock:
            session.send(requests.SetClock(last.clock))
        if last.rules != session.table.rules:
            session.run(cmd.ChangeRules(last.rules))
        self.follow()
        needs_ssh = self._needs_ssh(last) and session.question is None
        return session.run(cmd.SwitchSsh(True)) if needs_ssh else Result()

    def follow(self) -> None:
        """Call after every event. New rules move people about, and guests come one by one."""
        session, last = self._session, self._last if self._to_seat or self._owes_bots else None
        if last is None or session.busy or last.rules != session.table.rules:
            return
        table = session.table
        wanted: Sequence[requests.Request] = _seat_swaps(table, last, self._to_seat)
        self._to_seat -= set(_people(table))
        if self._owes_bots and not wanted:
            wanted, self._owes_bots = _bot_requests(table, last), False
        for request in wanted:
            session.send(request)

    @property
    def _last(self) -> LastTable | None:
        """Only until the first game: after that, last time is this evening."""
        handle, table = self._session.table_handle, self._session.table
        may_arrange = Permission.SET_RULES in table.may and table.game == 0
        return handle.last_table if handle and may_arrange else None

    def _needs_ssh(self, last: LastTable) -> bool:
        invitation = self._session.invitation
        return last.ssh and invitation is not None and invitation.ssh is None


def _described(catalog: Catalog, last: LastTable) -> str:
    facts = [
        catalog("company.last.seats", count=len(last.people)),
        catalog(f"menus.kind.{last.teams}"),
        *sorted(last.house),
    ]
    if bots := sum(level is not None for level in last.bots):
        facts.append(catalog("company.last.bots", count=bots))
    if last.clock:
        facts.append(catalog("company.last.clock", seconds=last.clock))
    if last.ssh:
        facts.append(catalog("company.last.ssh"))
    names = catalog.listing([name for name in last.people if name])
    return catalog("company.last.table", facts=", ".join(facts), names=names)


def _people(table: TableState) -> list[str]:
    return [seat.name if seat.kind is SeatKind.PERSON else "" for seat in table.seats]


def _seat_swaps(table: TableState, last: LastTable, among: set[str]) -> list[requests.SwapSeats]:
    """They put those who are here again on the seats that they had."""
    names, swaps = _people(table), []
    for seat, name in enumerate(last.people):
        if name and name in among and name in names and (now := names.index(name)) != seat:
            names[now], names[seat] = names[seat], name
            swaps.append(requests.SwapSeats(now, seat))
    return swaps


def _bot_requests(table: TableState, last: LastTable) -> list[requests.Request]:
    """They put last time's bots on their seats, unless a person sits there."""
    return [
        (requests.SetLevel if seat.kind is SeatKind.BOT else requests.AddBot)(number, level)
        for number, (seat, level) in enumerate(zip(table.seats, last.bots, strict=False))
        if level and seat.kind is not SeatKind.PERSON and seat.level is not level
    ]
