import contextlib
import tracemalloc

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dog_net.protocol import limits
from dog_net.protocol.framing import (
    BadMessage,
    FrameDecoder,
    frame,
    read_from_guest,
    read_from_host,
)
from dog_net.protocol.messages import Ping, RequestFrame
from dog_net.protocol.requests import Say, Sit
from tests.net.loopback import raw
from tests.net.malformed_data import VALUES
from tests.net.memory_host import unframe

seeded = settings(derandomize=True, deadline=None, max_examples=100)


def decode(pieces):
    decoder, received = FrameDecoder(limits.GUEST_FRAME), []
    try:
        for piece in pieces:
            decoder.feed(piece)
            for fields in decoder:
                received.append(repr(fields))
                for read in (read_from_guest, read_from_host):
                    with contextlib.suppress(BadMessage):
                        read(fields)
    except BadMessage:
        received.append("bad")
    return received


def framed(body):
    return len(body).to_bytes(4, "big") + body


@seeded
@given(st.lists(st.text(max_size=50), max_size=5), st.integers(1, 40))
def test_messages_survive_being_cut_anywhere(texts, size):
    asks = [RequestFrame(seq, Say(text)) for seq, text in enumerate(texts)]
    data, decoder, received = b"".join(map(frame, asks)), FrameDecoder(limits.GUEST_FRAME), []
    for start in range(0, len(data), size):
        decoder.feed(data[start : start + size])
        received += map(read_from_guest, decoder)
    assert received == asks


@seeded
@given(st.lists(st.binary(max_size=30) | st.binary(max_size=30).map(framed) | VALUES.map(raw)))
def test_any_bytes_read_the_same_whole_and_one_by_one(pieces):
    data = b"".join(pieces)
    assert decode([data]) == decode(bytes([byte]) for byte in data)


@pytest.mark.parametrize(
    "data",
    [
        b"GET / HTTP/1.1\r\n",
        (limits.GUEST_FRAME + 1).to_bytes(4, "big"),
        framed(b""),
        framed(b"\x81\xa1a" + b"\x91" * limits.NESTING + b"\x01"),
        framed(b"\x81\xa1a" + b"\x91" * 3000 + b"\x01"),
        framed(b"\x81\xa1a\xdd\xff\xff\xff\xff"),
        framed(b"\x81\xa2\xff\xfe\x01"),
        framed(b"\x80\x80"),
        raw({1: 2}),
        raw({"a": msgpack.ExtType(1, b"x")}),
        raw(["ping"]),
    ],
    ids=range(11),
)
def test_what_breaks_a_limit_is_refused(data):
    assert decode([data]) == ["bad"]


def test_nested_headers_cost_little_memory():
    tracemalloc.start()
    with pytest.raises(BadMessage):
        unframe(framed(b"\xdc\x01\x00" * 40_000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000_000


def test_a_newer_peers_types_and_fields_are_skipped():
    assert read_from_guest({"type": "wave"}) is read_from_host({"type": "wave"}) is None
    assert read_from_guest({"type": "ping", "colour": "red"}) == Ping()
    sit = {"type": "sit", "seat": 1, "cushion": True}
    assert read_from_guest({"type": "ask", "seq": 1, "request": sit}) == RequestFrame(1, Sit(1))


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "dance"},
        {"type": "sit", "seat": True},
        {"type": "sit", "seat": -1},
        {"type": "set-pace", "seconds": float("nan")},
        {"type": "set-rules", "seats": 7, "house": []},
    ],
)
def test_an_unreadable_request_keeps_its_number_so_that_it_can_be_refused(fields):
    assert read_from_guest({"type": "ask", "seq": 7, "request": fields}) == RequestFrame(7, None)
