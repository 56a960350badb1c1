"""Offers a host last time's table, and sets it up again: its settings, seats, bots and doors."""

from collections.abc import Sequence

from dog_net.protocol import requests
from dog_net.protocol.codes import SeatKind
from dog_net.protocol.table_state import TableState
from dog_tui.history.last_table import LastTable
from dog_tui.language.catalog import Catalog
from dog_tui.prompt import types as cmd
from dog_tui.session.results import Result, refusal
from dog_tui.session.visible_state import VisibleState
from dog_tui.story.words.evening import unusual_terms


class LastTableOffer:
    def __init__(self) -> None:
        self._to_seat: set[str] = set()  # Each is moved once, so that a later choice stands.
        self._owes_bots = False

    def offer(self, state: VisibleState) -> str | None:
        """Last time's table in words, for as long as repeating it would change something."""
        last, catalog, table = _last(state), state.catalog, state.table
        if last is None or (self._owes_bots and state.busy):
            return None
        if _setting_requests(table, last) or _switches(state, last) or _bot_requests(table, last):
            return _described(catalog, last)
        returned = sum(name in last.people for name in table.names if name)
        sit_elsewhere = returned > 1 and _seat_swaps(table, last, set(last.people))
        return catalog("company.last.other_seats") if sit_elsewhere else None

    def repeat(self, state: VisibleState) -> Result:
        last, table = _last(state), state.table
        if last is None:
            return refusal(state.catalog("company.last.none"))
        self._to_seat, self._owes_bots = set(last.people) - {""}, True
        changes = _setting_requests(table, last)
        return Result(then=(cmd.Send(*(changes or self.follow(state))), *_switches(state, last)))

    def follow(self, state: VisibleState) -> Sequence[requests.Request]:
        """What to ask next, after any event. New rules move people about, and guests come late."""
        last = _last(state) if self._to_seat or self._owes_bots else None
        if last is None or state.busy or last.rules != state.table.rules:
            return ()
        table = state.table
        swaps = _seat_swaps(table, last, self._to_seat)
        self._to_seat -= set(_people(table))
        if swaps or not self._owes_bots:
            return swaps
        self._owes_bots = False
        return _bot_requests(table, last)


def _last(state: VisibleState) -> LastTable | None:
    """Only until the first game: after that, last time is this evening."""
    handle = state.table_handle
    return handle.last_table if handle and state.table.is_owner and state.table.game == 0 else None


def _setting_requests(table: TableState, last: LastTable) -> list[requests.Request]:
    differing: list[tuple[bool, requests.Request]] = [
        (last.clock != table.clock, requests.SetClock(last.clock)),
        (last.hints != table.hints, requests.SetHints(last.hints)),
        (last.first_to != table.first_to, requests.SetMatch(last.first_to)),
        (last.rules != table.rules, requests.SetRules.of(last.rules)),
    ]
    return [request for differs, request in differing if differs]


def _switches(state: VisibleState, last: LastTable) -> list[cmd.Command]:
    """They open the doors that were open last time."""
    now, switches = state.invitation, list[cmd.Command]()
    if now and last.ssh and not now.ssh:
        switches.append(cmd.SwitchSsh(True))
    if now and last.web and not now.link:
        switches.append(cmd.SwitchWeb(True))
    return switches


def _described(catalog: Catalog, last: LastTable) -> str:
    facts = [
        catalog("company.last.seats", count=len(last.people)),
        catalog(f"menus.kind.{last.teams}"),
        *sorted(last.house),
        *unusual_terms(catalog, last.hints, last.first_to),
    ]
    if bots := sum(level is not None for level in last.bots):
        facts.append(catalog("company.last.bots", count=bots))
    if last.clock:
        facts.append(catalog("company.last.clock", seconds=last.clock))
    if last.web:
        facts.append(catalog("company.last.web"))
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
