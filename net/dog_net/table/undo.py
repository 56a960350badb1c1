"""Taking a move back: freely when playing alone, and otherwise with the other people's consent."""

from dog_net.protocol import limits
from dog_net.protocol.codes import Denial, NoticeKind, Stage
from dog_net.table import chat
from dog_net.table.people import Person
from dog_net.table.save_format import Undone
from dog_net.table.state import TableData, UndoVote


def why_not(data: TableData, person: Person) -> Denial | None:
    live, seat = data.live, data.seats.index(person)
    if not live or data.stage is Stage.OVER or data.undo_vote or live.last_choice(seat) is None:
        return Denial.NOT_NOW
    if _plays_alone(data):
        return None
    if not live.has_just_played(seat):
        return Denial.CARD_SEEN
    return None


def ask(data: TableData, person: Person, seq: int) -> None:
    if _plays_alone(data) or not _voters(data, person):
        _undo(data, person, seq)
    else:
        chat.spend_limit(data, person)
        data.undo_vote = UndoVote(person, seq, data.now)
        data.announce(NoticeKind.UNDO_ASKED, person)


def answer(data: TableData, person: Person, agree: bool) -> None:
    assert data.undo_vote
    if agree:
        data.undo_vote.agreed.append(person)
    else:
        _decline(data, data.undo_vote)


def undecided(data: TableData) -> list[Person]:
    """Those who have yet to answer."""
    vote = data.undo_vote
    return (
        [other for other in _voters(data, vote.asker) if other not in vote.agreed] if vote else []
    )


def reconcile(data: TableData) -> None:
    """Ends the vote once all have agreed, or once it is too late."""
    vote = data.undo_vote
    if vote is None:
        return
    seat = data.seat_of(vote.asker)
    possible = data.live and seat is not None and data.live.has_just_played(seat)
    if not possible or data.now - vote.asked_at >= limits.UNDO_WAIT:
        _decline(data, vote)
    elif not undecided(data):
        data.undo_vote = None
        _undo(data, vote.asker, vote.seq)


def _plays_alone(data: TableData) -> bool:
    return data.setup.solo and len({person.id for person in data.players}) == 1


def _voters(data: TableData, asker: Person) -> list[Person]:
    """A lost connection is not consent, so only those for whom a bot plays are left out."""
    return [
        person
        for person in data.players
        if not (person.id == asker.id or person.unattended or person.stand_in)
    ]


def _decline(data: TableData, vote: UndoVote) -> None:
    data.undo_vote = None
    data.announce(NoticeKind.UNDO_DECLINED, vote.asker)


def _undo(data: TableData, person: Person, seq: int) -> None:
    assert data.live
    seat = data.seats.index(person)
    keep = data.live.last_choice(seat)
    assert keep is not None
    data.live = data.live.back_to(keep)
    data.records.append(Undone(keep, seat, seq))
    data.announce(NoticeKind.UNDONE, person)
