"""Chat, reactions, nudges and new names, which share one rate limit."""

from dog_net.protocol import limits
from dog_net.protocol.codes import Denial, NoticeKind, Reaction, Stage
from dog_net.protocol.messages import Chat
from dog_net.protocol.sanitize import clean, clean_table_name, visible
from dog_net.table.people import Person, free_letter, free_name
from dog_net.table.state import RequestError, TableData


def say(data: TableData, person: Person, text: str) -> None:
    text = clean(text, limits.CHAT_LENGTH)
    if not text:
        raise RequestError(Denial.MALFORMED)
    spend_limit(data, person)
    data.broadcast(Chat(person.name, text, data.seat_of(person)))


def react(data: TableData, person: Person, reaction: Reaction) -> None:
    if reaction is Reaction.UNKNOWN:
        raise RequestError(Denial.MALFORMED)
    spend_limit(data, person)
    data.broadcast(Chat(person.name, reaction.value, data.seat_of(person), reaction))


def nudge(data: TableData, person: Person, seat: int | None) -> None:
    targets = [other for other in nudgeable(data, person) if seat in (None, data.seat_of(other))]
    if not targets:
        raise RequestError(Denial.WRONG_SEAT)
    spend_limit(data, person)
    for target in targets:
        data.announce(NoticeKind.NUDGED, target, person.name)


def nudgeable(data: TableData, besides: Person) -> list[Person]:
    """The connected people whom the table waits for. Between games that is the owner."""
    awaited = (
        [data.seats[seat] for seat in data.live.game.waiting_for]
        if data.live and data.stage is Stage.PLAYING
        else [data.owner]
    )
    return [
        person
        for person in awaited
        if isinstance(person, Person) and not (person is besides or person.away or person.stand_in)
    ]


def rename(data: TableData, person: Person, name: str, table_name: str | None) -> None:
    name = visible(name, limits.NAME_LENGTH)
    if not name:
        raise RequestError(Denial.MALFORMED)
    spend_limit(data, person)
    if table_name is not None and data.is_host(person):
        data.name = clean_table_name(table_name)
    for hand in sorted(data.hands_of(person), key=lambda hand: hand.name != hand.own_name):
        _give_name(data, hand, name)


def _give_name(data: TableData, person: Person, name: str) -> None:
    others, old_name = [other for other in data.everyone() if other is not person], person.name
    person.own_name, person.name = name, free_name(name, [other.name for other in others])
    if person.name != old_name:
        if person in data.seats:
            person.letter = free_letter(person.name, [other.letter for other in others])
        data.announce(NoticeKind.RENAMED, person, old_name)


def spend_limit(data: TableData, person: Person) -> None:
    if not person.chat_limit.take(data.now):
        raise RequestError(Denial.TOO_FAST)
