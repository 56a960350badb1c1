"""`dog-tui doctor`, and what it asks of the terminal."""

import os
import re
import select
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from dog_tui.cli.options import add_language_option, store_from
from dog_tui.flows.doctor import (
    NARROW_SAMPLE,
    WIDE_SAMPLE,
    Status,
    TerminalFacts,
    examine_files,
    examine_network,
    examine_terminal,
    section_lines,
)
from dog_tui.plain.key_mode import KeyMode
from dog_tui.tui.terminal.colour_depth import colour_count

_WIDEST = 99
_ANSWER_TIMEOUT = 1.0
_COLUMN_REPORT = re.compile(rb"\x1b\[[0-9]+;([0-9]+)R")


def add_doctor(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_doctor)
    add_language_option(parser)


def _run_doctor(args: Namespace) -> int:
    store = store_from(args)
    catalog, terminal = store.settings.catalog, _terminal_facts()
    sections = [
        examine_network(catalog),
        examine_files(catalog, store),
        examine_terminal(catalog, terminal),
    ]
    width = max(min(terminal.size[0] - 1, _WIDEST), 20) if terminal.size else _WIDEST
    for section in sections:
        print(*section_lines(section, width), "", sep="\n")
    count = sum(one.status is Status.PROBLEM for section in sections for one in section.findings)
    print(catalog("doctor.problems", count=count) if count else catalog("doctor.no_problem"))
    return 0


def _terminal_facts() -> TerminalFacts:
    size, encoding = None, sys.stdout.encoding
    if sys.stdout.isatty():
        columns, rows = os.get_terminal_size()
        size = columns or 80, rows or 24  # A serial line reports zeros.
    is_unicode = encoding.lower().startswith("utf")
    widths = measure_widths(NARROW_SAMPLE + WIDE_SAMPLE) if is_unicode else {}
    return TerminalFacts(size, colour_count(os.environ), encoding, widths, os.environ)


def measure_widths(characters: str) -> dict[str, int]:
    """Draws each and asks where the cursor is. Empty if the terminal does not answer."""
    if not _can_ask():
        return {}
    mode, answers = KeyMode(sys.stdin), b""
    mode.enter()
    try:
        print("".join(f"\r{one}\x1b[6n" for one in characters), end="\r\x1b[K", flush=True)
        while len(columns := _COLUMN_REPORT.findall(answers)) < len(characters):
            ready = select.select([sys.stdin], [], [], _ANSWER_TIMEOUT)[0]
            if not ready or not (more := os.read(sys.stdin.fileno(), 1024)):
                return {}
            answers += more
    finally:
        mode.leave()
    return {one: int(column) - 1 for one, column in zip(characters, columns, strict=False)}


def _can_ask() -> bool:
    # On Windows the console would answer, and not the terminal that does the drawing.
    if sys.platform != "win32" and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        with suppress(OSError):
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return False
