"""What the doctor reports, already worded, and how it reads as plain text."""

import textwrap
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from dog_tui.language.catalog import Catalog

_NARROWEST_WITH_COLUMNS = 40


class Status(StrEnum):
    FINE = "fine"
    NOTE = "note"  # It may be the cause, or cannot be checked from here.
    PROBLEM = "problem"


class Finding(NamedTuple):
    id: str  # Its key in the catalogue, below `doctor`.
    status: Status
    label: str  # The status in a word.
    text: str
    cure: str  # Empty if all is fine.


class Section(NamedTuple):
    title: str
    findings: list[Finding]


def finding(catalog: Catalog, id: str, status: Status, /, **values: object) -> Finding:
    cure = "" if status is Status.FINE else catalog(f"doctor.{id}.cure", **values)
    text = catalog(f"doctor.{id}.text", **values)
    return Finding(id, status, catalog(f"doctor.status.{status}"), text, cure)


def section_lines(section: Section, width: int) -> Iterator[str]:
    yield from textwrap.wrap(section.title, width)
    column = max(len(one.label) for one in section.findings) + 4
    indent = " " * (column if width >= _NARROWEST_WITH_COLUMNS else 2)
    # Paths and commands stay whole, to be copied.
    wrapper = textwrap.TextWrapper(
        width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    for one in section.findings:
        yield from wrapper.wrap(f"  {one.label}".ljust(column) + one.text)
        yield from wrapper.wrap(indent + one.cure)
