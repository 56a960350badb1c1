"""`dog-tui doctor`."""

import os
import sys
from argparse import ArgumentParser, Namespace

from dog_tui.cli.options import add_language_option
from dog_tui.cli.settings_options import store_from
from dog_tui.cli.width_probe import measure_widths
from dog_tui.flows.doctor.files import examine_files
from dog_tui.flows.doctor.findings import Status, section_lines
from dog_tui.flows.doctor.network import examine_network
from dog_tui.flows.doctor.terminal import (
    NARROW_SAMPLE,
    WIDE_SAMPLE,
    TerminalFacts,
    examine_terminal,
)
from dog_tui.tui.terminal.colour_depth import colour_count

_WIDEST = 99


def add_arguments(parser: ArgumentParser) -> None:
    add_language_option(parser)


def run(args: Namespace) -> int:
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
