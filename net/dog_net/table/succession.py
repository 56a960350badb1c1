"""How a table outlasts its host. A table has one host for ever, so both ways make a new save.

Handing on: a guest accepts, gets the whole save, and the old one is retired. Taking over: a guest
makes a copy from the public events and from the table without its game, which every player is
given beforehand. No hidden card leaves the host for that, so the interrupted round is dealt afresh.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from dog_engine.events import Event
from dog_engine.notation import parse_opening
from dog_engine.record import BrokenRecord, Player, Record
from dog_engine.takeover import take_over
from dog_net.protocol import limits
from dog_net.protocol.codes import NoticeKind, Permission, Stage
from dog_net.protocol.framing import BadMessage
from dog_net.protocol.messages import (
    Forerunner,
    Hello,
    HostingOffer,
    SavePart,
    Succession,
    Venue,
    WireRecord,
)
from dog_net.table import saving
from dog_net.table.people import Origin, Person, digest
from dog_net.table.save_format import Hosted, Opened, SaveRecord, Seated, SshSettings
from dog_net.table.state import HandingOn, TableData, new_table_id

_NO_TOKEN = "0" * 64


class Outline(NamedTuple):
    """A table without its game and without anybody's way in."""

    opened: Opened
    seated: Seated
    hosted: Hosted


class Seen(NamedTuple):
    events: Sequence[Event]
    made_by: Sequence[Player | None]  # For each turn among them.


class Inheritance(NamedTuple):
    """The save of a table that carries another on."""

    records: list[SaveRecord]
    hosted: Hosted


# At the old host.


def note_offer(data: TableData, person: Person, offer: HostingOffer) -> None:
    taken = [other.offer.key for other in data.players if other.offer and other is not person]
    if data.hosted and person.credentials.origin is Origin.LAN and offer.key not in taken:
        # An IPv6 address may end in the name of one of this machine's interfaces.
        person.offer = Venue(offer.key, person.address.partition("%")[0], offer.port)


def possible_heirs(data: TableData) -> list[Person]:
    return [each for each in data.players if each.offer and not (each.away or each.unattended)]


def prospects(data: TableData) -> tuple[Succession, Outline | None]:
    """What everyone is told, and what `for_person` adds for the players."""
    willing = (each for each in data.players if not each.left)
    successors = tuple(replace(each.offer, name=each.name) for each in willing if each.offer)
    if not (data.hosted and (successors or data.hosted.relatives)):
        return Succession(), None
    # The seed would give every shuffle away.
    opened = replace(saving.opened(data, data.live.opening if data.live else None), seed=None)
    seated = saving.seated(data)
    seats = tuple(
        replace(seat, token=_NO_TOKEN, key=None, offer=None) if seat and seat.token else seat
        for seat in seated.seats
    )
    forerunner = data.hosted.forerunner.table if data.hosted.forerunner else None
    host = data.owner.name if data.owner and data.is_host(data.owner) else ""
    return (
        Succession(successors, data.hosted.relatives, (), forerunner, host),
        Outline(opened, replace(seated, seats=seats), _door(data.hosted)),
    )


def for_person(
    data: TableData, person: Person, succession: Succession, outline: Outline | None
) -> Succession:
    if outline and person in data.seats and not person.credentials.origin.is_hosted:
        return replace(succession, records=msgspec.to_builtins(outline))
    return succession


def permissions_of(data: TableData, person: Person) -> Iterator[Permission]:
    if data.handing_on:
        if person in data.handing_on.asked:
            yield Permission.ANSWER_HAND_ON
    elif data.is_host(person) and possible_heirs(data):
        yield Permission.HAND_ON


def hand_on(data: TableData, host: Person) -> None:
    data.handing_on = HandingOn(host, possible_heirs(data), data.now)
    data.announce(NoticeKind.HAND_ON_ASKED, host)


def answer(data: TableData, person: Person, agree: bool) -> None:
    assert data.handing_on
    if agree:
        data.handing_on.heir, data.handing_on.asked = person, []
    else:
        data.handing_on.asked.remove(person)
    data.announce(NoticeKind.HAND_ON_ACCEPTED if agree else NoticeKind.HAND_ON_DECLINED, person)


def reconcile(data: TableData) -> None:
    """Withdraws the offer of the table once nobody is left to accept it, or it has grown old."""
    offer = data.handing_on
    if offer and not offer.heir:
        offer.asked = [person for person in offer.asked if person in possible_heirs(data)]
        if not offer.asked or data.now - offer.asked_at >= limits.HAND_ON_WAIT:
            data.handing_on = None
            data.announce(NoticeKind.NO_HEIR, offer.host)


def save_parts(records: Sequence[SaveRecord], hosted: Hosted) -> Iterator[SavePart]:
    """The whole save for the heir, less this host's private key and its own files."""
    ssh = hosted.ssh and replace(hosted.ssh, keys=None)
    whole = [*_without_hosted(records), replace(_door(hosted), ssh=ssh)]
    for start in range(0, len(whole), limits.RECORDS_A_FRAME):
        end = start + limits.RECORDS_A_FRAME
        yield SavePart(msgspec.to_builtins(tuple(whole[start:end])), last=end >= len(whole))


# At the new host. The functions that read what the old one has sent raise `BadMessage`.


def read_outline(records: Sequence[WireRecord]) -> Outline:
    with _distrusting():
        return msgspec.convert(records, Outline)


def handed_on(records: Sequence[WireRecord], seats_here: Sequence[int]) -> Inheritance:
    """The heir's save. `seats_here` are those of the people at the heir's terminal, heir first."""
    with _distrusting():
        *game, hosted = msgspec.convert(records, list[SaveRecord])
        if not isinstance(hosted, Hosted):
            raise ValueError("the save does not say who may come in")
        data = saving.restore(game, headless=False)
        ssh = hosted.ssh and SshSettings(hosted.ssh.port, password=hosted.ssh.password)
        hosted = replace(_door(hosted), ssh=ssh, forerunner=_forerunner(data))
        _change_hosts(data, seats_here, host_has_left=True)
        return _new_save(data, game, hosted)


def taken_over(
    outline: Outline,
    game: Record | Seen,
    seats_here: Sequence[int],
    chance: Random,
    *,
    host_has_left: bool,
) -> Inheritance:
    """The save of a copy. Only of a finished `game` is there a record."""
    opened, seated, hosted = outline
    with _distrusting():
        records: list[SaveRecord] = [replace(opened, leader=None, seed=None), seated]
        data = saving.restore(records, headless=False)
        if opened.leader is not None:
            if isinstance(game, Seen):
                board = parse_opening(data.rules, opened.position)
                game = take_over(data.rules, game.events, chance, board, game.made_by)
            else:  # A game is known by its moves and names, so it keeps those that it ended with.
                names = {player.id: player.name for player in filter(None, game.made_by)}
                for occupant in data.everyone():
                    occupant.name = names.get(occupant.id, occupant.name)
            # The seats again, since their score has a finished game in it already.
            records = [*saving.whole_game(data, game), seated]
            data = saving.restore(records, headless=False)
        for person in data.players:  # The old host must not have chosen anybody's way in.
            person.lock_out(person.credentials.origin)
        forerunner = replace(_forerunner(data), copied=True, redealt=data.stage is Stage.PLAYING)
        _change_hosts(data, seats_here, host_has_left=host_has_left)
        return _new_save(data, records, replace(_door(hosted), forerunner=forerunner))


def renew_token(data: TableData, hello: Hello) -> None:
    """The host who handed the table on has seen every token, so guests arrive with new ones."""
    for person in data.players:
        if hello.former and person.token == digest(hello.former):
            person.token = digest(hello.token)


def _door(hosted: Hosted) -> Hosted:
    """What keeps the next table no more open than this one."""
    return Hosted(
        bind=hosted.bind if hosted.is_on_loopback else None,
        announce=hosted.announce,
        salt=hosted.salt,
        key=hosted.key,
        password=hosted.password,
    )


def _forerunner(data: TableData) -> Forerunner:
    if data.live is None:  # A lobby is the beginning of the next game.
        return Forerunner(data.id, data.games + 1, 0)
    return Forerunner(data.id, data.games, data.live.turns)


def _change_hosts(data: TableData, seats_here: Sequence[int], *, host_has_left: bool) -> None:
    for person in data.players:
        person.offer = None
        if person.credentials.origin.in_process:
            person.lock_out(Origin.LAN)
            person.left = host_has_left
    for seat in reversed(seats_here):
        here = data.seats[seat]
        if not isinstance(here, Person):
            raise ValueError("the new host has no seat")
        here.lock_out(Origin.HOST if seat == seats_here[0] else Origin.LOCAL)
        here.left, data.owner, data.host_watches = False, here, False


def _new_save(data: TableData, records: Sequence[SaveRecord], hosted: Hosted) -> Inheritance:
    opened, *rest = _without_hosted(records)
    assert isinstance(opened, Opened)
    opened = replace(opened, table=new_table_id(), solo=False)
    return Inheritance([opened, *rest, saving.seated(data)], hosted)


def _without_hosted(records: Sequence[SaveRecord]) -> list[SaveRecord]:
    return [record for record in records if not isinstance(record, Hosted)]


@contextmanager
def _distrusting() -> Iterator[None]:
    try:
        yield
    except (saving.BrokenSave, BrokenRecord, ValueError, IndexError) as error:
        raise BadMessage("what the former host has passed on makes no table") from error
