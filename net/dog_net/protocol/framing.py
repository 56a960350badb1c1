"""Messages as bytes: a four-byte length, then one msgpack map.

Nothing here trusts the peer. Whatever it sends yields a checked message, nothing (a type from a
newer version), or `BadMessage`, and takes memory only in proportion to the frame's cap.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar, get_args

import msgpack
import msgspec

from dog_net.protocol import limits
from dog_net.protocol.messages import (
    GuestMessage,
    HostMessage,
    RequestFrame,
)

T = TypeVar("T")
Fields = dict[str, Any]
_PREFIX = 4


class BadMessage(Exception):
    """The peer broke the protocol."""


def frame(message: msgspec.Struct) -> bytes:
    body: bytes = msgpack.packb(msgspec.to_builtins(message))
    return len(body).to_bytes(_PREFIX, "big") + body


class FrameDecoder:
    def __init__(self, cap: int) -> None:
        self._cap = cap
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def __iter__(self) -> Iterator[Fields]:
        """The whole frames that have arrived. Raises `BadMessage`."""
        while len(self._buffer) >= _PREFIX:
            end = _PREFIX + int.from_bytes(self._buffer[:_PREFIX], "big")
            if end > _PREFIX + self._cap:
                raise BadMessage("the frame is too long")
            if end > len(self._buffer):
                return
            body = self._buffer[_PREFIX:end]
            del self._buffer[:end]
            yield _unpack(body)


def by_tag(kinds: Iterable[type[msgspec.Struct]]) -> dict[str, Any]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


_FROM_GUEST, _FROM_HOST = by_tag(get_args(GuestMessage)), by_tag(get_args(HostMessage))


def read_as(fields: Fields, kind: type[T]) -> T:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise BadMessage(str(error)) from error


def read_one_of(fields: Fields, kinds: Mapping[str, type[T]]) -> T | None:
    tag = fields.get("type")
    if not isinstance(tag, str):
        raise BadMessage("the message has no type")
    return read_as(fields, kinds[tag]) if tag in kinds else None


def read_from_guest(fields: Fields) -> GuestMessage | None:
    try:
        return read_one_of(fields, _FROM_GUEST)
    except BadMessage:
        if fields.get("type") != "ask":
            raise
        # It may come from a newer guest, who is owed a refusal.
        return read_as(fields | {"request": None}, RequestFrame)


def read_from_host(fields: Fields) -> HostMessage | None:
    return read_one_of(fields, _FROM_HOST)


def _unpack(body: bytearray) -> Fields:
    try:
        fields = msgpack.unpackb(
            body, max_array_len=limits.LIST_LENGTH, max_map_len=limits.MAP_LENGTH, max_ext_len=0
        )
    except (ValueError, msgpack.UnpackException) as error:
        raise BadMessage("the frame is not msgpack within the limits") from error
    if not isinstance(fields, dict):
        raise BadMessage("the frame is not a map")
    level: list[Any] = [fields]
    for _ in range(limits.NESTING):
        level = [
            item
            for holder in level
            for item in (holder.values() if type(holder) is dict else holder)
            if type(item) is dict or type(item) is list
        ]
        if not level:
            return fields
    raise BadMessage("the message is nested too deeply")
