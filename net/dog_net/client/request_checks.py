"""Checks on a request before it is sent."""

from dog_net.protocol import limits
from dog_net.protocol.requests import (
    Remove,
    Rename,
    Request,
    Say,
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
