"""Prepares for the host's going, and builds the table at the guest who carries it on.

A successor is given everything but the game: seats, score, rules, and for each person the digest
of a token that is good only at that successor. The game is rebuilt from its public events, so no
hidden card leaves the host.
"""

import secrets
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from dog_engine.events import Event
from dog_engine.notation import parse_opening
from dog_engine.record import BrokenRecord, Player, Record
from dog_engine.takeover import take_over
from dog_net.protocol.framing import BadMessage
from dog_net.protocol.messages import HostingOffer, Succession, Successor
from dog_net.protocol.tokens import derived_token, digest
from dog_net.table import play, saving
from dog_net.table.match import Match
from dog_net.table.people import Credentials, Origin, Person
from dog_net.table.save_format import Hosted, Opened, SavedSeat, Seated
from dog_net.table.state import TableData


class Handover(NamedTuple):
    """The table without its game, as a successor gets it."""

    opened: Opened
    seated: Seated
    hosted: Hosted


class TableCopy(NamedTuple):
    """All that a guest knows of a table when its host is gone."""

    handover: Handover
    seat: int
    events: Sequence[Event]
    made_by: Sequence[Player | None]
    finished: Record | None  # The true record, if the game is over.
    host_has_left: bool  # On purpose.


def note_offer(data: TableData, person: Person, offer: HostingOffer) -> None:
    if data.for_successor is None:
        return
    others = (*data.players, *data.spectators)
    taken = [other.offer.key for other in others if other.offer and other is not person]
    if person.credentials.origin is Origin.LAN and offer.key not in (
        *taken,
        *data.for_successor.lineage,
    ):
        # An IPv6 address may end in the name of one of this machine's interfaces.
        person.offer = Successor(offer.key, person.address.partition("%")[0], offer.port)


def successors(data: TableData) -> tuple[Successor, ...]:
    return tuple(person.offer for person in data.players if person.offer and not person.left)


def handover(data: TableData) -> Handover | None:
    """With this host's own digests, so it must go through `message_for` before it is sent."""
    if data.for_successor is None or not successors(data):
        return None
    opened = saving.opened(data, data.match.opening if data.match else None)
    # The seed would give every shuffle away.
    return Handover(replace(opened, seed=None), saving.seated(data), data.for_successor)


def message_for(data: TableData, person: Person, table: Handover | None) -> Succession | None:
    if table is None or person.offer is None or person not in data.seats:
        return Succession(successors(data))
    key = person.offer.key

    def for_successor(saved: SavedSeat | None) -> SavedSeat | None:
        if saved is None or saved.token is None:
            return saved
        return replace(saved, token=digest(derived_token(saved.token, [key])), key=None)

    seated = replace(table.seated, seats=tuple(map(for_successor, table.seated.seats)))
    return Succession(successors(data), msgspec.to_builtins((table.opened, seated, table.hosted)))


def carry_on(copy: TableCopy, now: float, seed: int | None = None) -> TableData:
    """The table at its new host, with everyone away. Raises `BadMessage` if it makes no table."""
    opened, seated, _ = copy.handover
    lobby = replace(opened, leader=None, solo=False, seed=None if seed is None else str(seed))
    try:
        data = saving.restore([lobby, seated], headless=False)
        data.now = now
        _change_hosts(data, copy)
        if opened.leader is None:
            return data
        if data.empty_seats():
            raise ValueError("a game needs every seat")
        if copy.finished:
            _load(data, copy.finished)
            assert data.match
            data.note_result(data.match)  # The score has this game in it already.
        else:
            board = parse_opening(data.rules, opened.position)
            chance = _random(data, copy.events)
            _redeal(data, take_over(data.rules, copy.events, chance, board, copy.made_by))
    except (saving.BrokenSave, BrokenRecord, ValueError, IndexError) as error:
        raise BadMessage("the former host's table is not a table") from error
    return data


def _change_hosts(data: TableData, copy: TableCopy) -> None:
    for person in data.players:
        origin = person.credentials.origin
        if origin.in_process:
            person.credentials, person.left = Credentials(Origin.LAN), copy.host_has_left
    me = data.seats[copy.seat]
    if not isinstance(me, Person):
        raise ValueError("the successor has no seat")
    # The former host could work my token out, and must not reach the owner's seat with it.
    me.token, me.credentials, me.offer = (
        digest(secrets.token_hex(16)),
        Credentials(Origin.HOST),
        None,
    )
    me.left = me.stand_in = me.resting = False
    data.owner, data.host_watches = me, False


def _random(data: TableData, events: Sequence[Event]) -> Random:
    return data.random("redeal", len(events))


def _load(data: TableData, record: Record) -> None:
    data.match = Match(record)
    data.records = saving.whole_game(data, record)


def _redeal(data: TableData, record: Record) -> None:
    _load(data, record)
    assert data.match
    play.advance(data, data.match)
