"""Keeps a table from depending on its owner: it passes on, or others may act while they idle."""

from dog_net.protocol import limits
from dog_net.protocol.codes import NoticeKind, Stage
from dog_net.table.people import Person
from dog_net.table.state import TableData


def reconcile(data: TableData) -> None:
    if data.setup.headless:
        _pass_on(data)
    owner, was_idle = data.owner, data.owner_idle
    data.owner_idle = owner is not None and _is_idle(data, owner)
    if owner and data.owner_idle and not was_idle and _waits_for(data, owner):
        data.announce(NoticeKind.OWNER_IDLE, owner)


def _pass_on(data: TableData) -> None:
    owner = data.owner if data.owner in data.seats else None
    candidates = [person for person in data.connected.values() if person in data.seats]
    if owner and not _is_gone(data, owner, limits.OWNER_AWAY):
        # A program only keeps the table until there is someone who can answer a knock.
        candidates = [person for person in candidates if owner.unattended and not person.unattended]
    successor = min(candidates, key=lambda person: person.unattended, default=None)
    if successor:
        data.owner, successor.last_request = successor, data.now
        data.announce(NoticeKind.NEW_OWNER, successor)
    elif not owner or _is_gone(data, owner, limits.STAND_IN_AFTER):
        data.owner = None


def _is_gone(data: TableData, person: Person, after: float) -> bool:
    return person.away and (person.left or data.now - person.since >= after)


def _is_idle(data: TableData, owner: Person) -> bool:
    """Whether the owner has done nothing for a while, although the table or a knock is waiting."""
    others = [person for person in data.players if not (person is owner or person.away)]
    if data.setup.solo or not others:
        return False
    knocks = (knocker.person.since for knocker in data.knockers.values())
    needed_since = min([data.waiting_since, *knocks])
    return data.now - max(needed_since, owner.last_request) >= limits.OWNER_IDLE


def _waits_for(data: TableData, owner: Person) -> bool:
    if data.knockers or data.match is None or data.stage is Stage.OVER:
        return True
    return data.seat_of(owner) in data.match.game.waiting_for
