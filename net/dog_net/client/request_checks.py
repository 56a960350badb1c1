"""Checks on a request before it is sent."""

from dog_engine.variant import Teams
from dog_net.protocol import limits
from dog_net.protocol.codes import Reseat
from dog_net.protocol.requests import (
    DrawTeams,
    Rematch,
    Remove,
    Rename,
    Request,
    Say,
    SetClock,
    SetEncryptedOnly,
    SetRules,
    StandUp,
    SwapSeats,
    TakeSeat,
)
from dog_net.protocol.sanitize import clean, clean_name, visible


def cleaned(request: Request) -> Request:
    """With its text cut to length, so that it fits into a frame."""
    match request:
        case Say(text):
            return Say(clean(text, limits.CHAT_LENGTH))
        case Remove(name):
            return Remove(clean_name(name))
        case Rename(name, table_name):
            table_name = table_name and clean(table_name, limits.TABLE_NAME_LENGTH)
            return Rename(visible(name, limits.NAME_LENGTH), table_name)
    return request


def is_new_to_old_host(request: Request) -> bool:
    """Whether a host of the first release would not know the request, or overlook a part of it."""
    if isinstance(request, SetRules):
        return request.rules is not None and request.rules.teams is not Teams.PAIRS
    if isinstance(request, Rematch):
        return request.seating is not Reseat.KEEP
    return isinstance(
        request, SwapSeats | DrawTeams | TakeSeat | StandUp | Rename | SetClock | SetEncryptedOnly
    )
