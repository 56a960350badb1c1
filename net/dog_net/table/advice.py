"""Advice among people: those who take it say so, and the table tells the others and counts it.

A client works its advice out for itself, so the table can only know what it is told.
"""

from dog_net.protocol.codes import NoticeKind
from dog_net.protocol.table_state import Advised
from dog_net.table.people import Person
from dog_net.table.state import TableData


def is_told(data: TableData, person: Person) -> bool:
    """Whether this player has a person for an opponent. Bots and programs do not mind."""
    team = data.rules.team(data.seats.index(person))
    rivals = (each for each in data.players if data.seats.index(each) not in team)
    return any(rival.id != person.id and not rival.unattended for rival in rivals)


def take(data: TableData, person: Person) -> None:
    """All that is asked about one position counts once, which also limits the notices."""
    assert data.live
    if person.id in data.live.advised_here:
        return
    data.live.advised_here.add(person.id)
    before = data.advised[person.id].times if person.id in data.advised else 0
    data.advised[person.id] = Advised(person.id, data.player(person).name, before + 1)
    data.announce(NoticeKind.ADVISED, person)
