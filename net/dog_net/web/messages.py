"""What passes between the page, the server and a guest's process. All of it is JSON.

Whatever comes from a page is checked against these types before a process sees it. The typedefs
in `page/page.js` are their twins.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

LONGEST_TEXT = 400
MOST_INPUTS = 32  # In one batch.

_Word = Annotated[str, Meta(max_length=64)]
_Random = Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]
_Cell = Annotated[int, Meta(ge=0, lt=300)]
_Pixels = Annotated[int, Meta(ge=1, le=10_000)]
_Count = Annotated[int, Meta(ge=0, lt=2**31)]
Preferences = Annotated[dict[_Word, _Word | bool | float], Meta(max_length=16)]


class _Message(Struct, frozen=True, tag=str.lower):
    pass


# From the page.


class Tap(_Message, frozen=True):
    x: _Cell
    y: _Cell


class Swipe(_Message, frozen=True):
    """Over the cell where it began. A positive step moves on towards the end."""

    x: _Cell
    y: _Cell
    step: Literal[-1, 1]


class Key(_Message, frozen=True):
    """From a real keyboard: a character, or a name as in `KeyboardEvent.key`."""

    key: _Word


class Text(_Message, frozen=True):
    """From the text field. None if that was dismissed."""

    text: Annotated[str, Meta(max_length=LONGEST_TEXT)] | None


class Viewport(_Message, frozen=True):
    """In CSS pixels."""

    width: _Pixels
    height: _Pixels


Input = Tap | Swipe | Key | Text | Viewport


class Arrival(Struct, frozen=True):
    """A page asks for its guest's process, which is started if there is none."""

    secret: _Word
    device: _Random  # The browser keeps it, and it is the key to the seat.
    page: _Random  # New with each load. A page numbers its inputs from 0.
    language: _Word
    viewport: Viewport
    lines: bool  # The line mode, for a screen reader.
    preferences: Preferences  # The name, and whatever else the process has asked it to `Keep`.


class Batch(Struct, frozen=True):
    """A page sends each input until it is acknowledged. An empty batch says that it is alive."""

    tab: _Word
    first: _Count
    inputs: Annotated[tuple[Input, ...], Meta(max_length=MOST_INPUTS)]


# From the server to the process, besides the inputs.


class Attached(_Message, frozen=True):
    """A page is listening, and has been shown nothing yet. This is always the first message."""

    ticket: str
    viewport: Viewport
    lines: bool
    preferences: Preferences


class Gone(_Message, frozen=True):
    """No page has listened for longer than a reload takes."""


ToProcess = Input | Attached | Gone


# To the page.

# Text, its colour, its background and its effects ("b" for bold, "u" for underlined). The text is
# a list of cells if not every character fills exactly one.
Run = tuple[str | list[str], str, str, str]


class Frame(_Message, frozen=True):
    size: tuple[int, int]  # Columns and rows, which the page stretches over its viewport.
    rows: dict[int, list[Run]]  # Those that have changed.


class Lines(_Message, frozen=True):
    first: int  # A page skips those that it has shown already.
    lines: list[str]


class Field(_Message, frozen=True):
    """Opens the text field, or without a label closes it."""

    label: str | None
    text: str = ""
    secret: bool = False


class Bell(_Message, frozen=True):
    pass


class Title(_Message, frozen=True):
    text: str


class Keep(_Message, frozen=True):
    preferences: Preferences


class Beat(_Message, frozen=True):
    """The server is alive, and wants to hear that the page is."""


class End(_Message, frozen=True):
    text: str
    # What the page does next: it offers to join again, waits for the host, or has nowhere to go.
    then: Literal["offer", "wait", "stop"] = "offer"


ToPage = Frame | Lines | Field | Bell | Title | Keep | Beat | End


def line_of(message: ToProcess | ToPage) -> bytes:
    return msgspec.json.encode(message) + b"\n"
