"""Chat and nudges, which share one rate limit."""

from dog_net.protocol import limits
from dog_net.protocol.codes import Denial, NoticeKind
from dog_net.protocol.messages import Chat
from dog_net.protocol.sanitize import clean
from dog_net.table.people import Person
from dog_net.table.state import RequestError, TableData


def say(data: TableData, person: Person, text: str) -> None:
    text = clean(text, limits.CHAT_LENGTH)
    if not text:
        raise RequestError(Denial.MALFORMED)
    _spend_chat_limit(data, person)
    data.broadcast(Chat(person.name, text, data.seat_of(person)))


def nudge(data: TableData, person: Person, seat: int | None) -> None:
    targets = [other for other in nudgeable(data, person) if seat in (None, data.seat_of(other))]
    if not targets:
        raise RequestError(Denial.WRONG_SEAT)
    _spend_chat_limit(data, person)
    for target in targets:
        data.announce(NoticeKind.NUDGED, target, person.name)


def nudgeable(data: TableData, besides: Person) -> list[Person]:
    """The connected people whom the game waits for."""
    awaited = [data.seats[seat] for seat in data.match.game.waiting_for] if data.match else []
    return [
        person
        for person in awaited
        if isinstance(person, Person) and not (person is besides or person.away or person.stand_in)
    ]


def _spend_chat_limit(data: TableData, person: Person) -> None:
    if person.chat_limit.wait(data.now):
        raise RequestError(Denial.TOO_FAST)
    person.chat_limit.spend(data.now)
