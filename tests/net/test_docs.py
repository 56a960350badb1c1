"""The pages on the protocol and on saves keep up with the code."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from dog_engine.notation import action_text, parse_action
from dog_net.protocol import codec
from dog_net.protocol.codes import Denial, NoticeKind
from dog_net.protocol.messages import Forerunner, Greeting, GuestMessage, HostMessage, Venue, View
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import Knock, Seat, TableState, UndoRequest
from dog_net.table.save_format import SavedSeat, SaveRecord

DOCS = Path(__file__).parents[2] / "docs" / "developers"
PROTOCOL, SAVES = ((DOCS / name).read_text("utf-8") for name in ("protocol.md", "saves.md"))
ON_THE_WIRE = [
    Greeting,
    Venue,
    Forerunner,
    UndoRequest,
    TableState,
    Seat,
    Knock,
    View,
    *codec._EVENTS,
]
ON_THE_WIRE += get_args(GuestMessage | HostMessage | Request)


def unmentioned(page, words):
    return [word for word in words if not re.search(rf"[`\"]{word}\??[`\"]", page)]


@pytest.mark.parametrize(
    ("page", "kinds"),
    [(PROTOCOL, ON_THE_WIRE), (SAVES, [SavedSeat, *get_args(SaveRecord)])],
    ids=["protocol", "saves"],
)
def test_every_type_and_field_is_documented(page, kinds):
    tags = filter(None, (kind.__struct_config__.tag for kind in kinds))
    fields = [field.encode_name for kind in kinds for field in msgspec.structs.fields(kind)]
    assert unmentioned(page, [*tags, *fields]) == []


def test_every_code_is_documented():
    assert set(unmentioned(PROTOCOL, [*Denial, *NoticeKind])) <= {"unknown"}


def test_the_example_actions_are_in_the_engines_notation():
    table = PROTOCOL.partition("| action | meaning |")[2].partition("\n\n")[0]
    examples = re.findall(r"^\| `(.+?)`", table, re.MULTILINE)
    assert examples and [action_text(parse_action(text)) for text in examples] == examples


async def test_the_small_client_works(loopback):
    host = await loopback.host()
    [script] = re.findall(r"```python\n(.*?)```", PROTOCOL, re.DOTALL)
    client = [sys.executable, "-c", script, *map(str, host.local_address)]
    printed = await asyncio.to_thread(subprocess.check_output, client)
    assert printed.decode().splitlines() == ["at Test", "on seat 0", "Mia says Woof"]
