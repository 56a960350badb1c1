"""Chat and nudges, which share one allowance."""

from dog_net.protocol import limits
from dog_net.protocol.codes import Denial, NoticeKind
from dog_net.protocol.messages import Chat
from dog_net.protocol.sanitize import clean
from dog_net.table.people import Person
from dog_net.table.state import RequestError, TableData


def say(room: TableData, person: Person, text: str) -> None:
    text = clean(text, limits.CHAT_LENGTH)
    if not text:
        raise RequestError(Denial.MALFORMED)
    _take_the_floor(room, person)
    room.tell_all(Chat(person.name, text, room.seat_of(person)))


def nudge(room: TableData, person: Person, seat: int | None) -> None:
    targets = [other for other in idlers(room, person) if seat in (None, room.seat_of(other))]
    if not targets:
        raise RequestError(Denial.WRONG_SEAT)
    _take_the_floor(room, person)
    for target in targets:
        room.announce(NoticeKind.NUDGED, target, person.name)


def idlers(room: TableData, besides: Person) -> list[Person]:
    """Those whom the game waits for, and who could hear a nudge."""
    awaited = [room.seats[seat] for seat in room.match.game.waiting_for] if room.match else []
    return [
        person
        for person in awaited
        if isinstance(person, Person) and not (person is besides or person.away or person.stand_in)
    ]


def _take_the_floor(room: TableData, person: Person) -> None:
    if person.voice.wait(room.now):
        raise RequestError(Denial.TOO_FAST)
    person.voice.spend(room.now)
