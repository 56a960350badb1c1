"""Why nobody sees a table, or the game looks wrong, on this machine: findings and their cures.

Nothing here contacts another machine or prints. The checks block for up to a second or two, so
a flow runs them in a thread.
"""

import os
import shutil
import sys
import tempfile
import textwrap
from collections.abc import Iterator, Mapping
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from dog_net import ssh, web
from dog_net.discovery import multicast_check
from dog_net.protocol.adapters import Adapter, list_adapters
from dog_net.protocol.limits import DEFAULT_PORT
from dog_net.protocol.listen import ListenError, ListenOptions, ListenProblem, open_listener
from dog_tui.language.catalog import Catalog
from dog_tui.settings import paths
from dog_tui.settings.model import SettingsStore
from dog_tui.settings.themes import load_themes

_NARROWEST_WITH_COLUMNS = 40
_ENOUGH_SPACE = 10 * 1024 * 1024
# Each of the board's characters must take one cell, and the other one two.
NARROW_SAMPLE, WIDE_SAMPLE = "─│╭▌▀█●○·→▸★", "小"
_COMFORTABLE, _SMALLEST_BOARD = (80, 24), (40, 24)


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


def _finding(catalog: Catalog, id: str, status: Status, /, **values: object) -> Finding:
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


def examine_network(catalog: Catalog) -> Section:
    adapters = list_adapters()
    findings = [
        *_adapters(catalog, adapters),
        *_multicast(catalog, [adapter for adapter in adapters if not adapter.virtual]),
        _port(catalog, DEFAULT_PORT, "table", "--port"),
        _port(catalog, web.DEFAULT_PORT, "web", "--web-port"),
        _port(catalog, ssh.DEFAULT_PORT, "ssh", "--ssh-port")
        if ssh.is_available()
        else _finding(catalog, "no-ssh", Status.NOTE),
        *_beyond_this_machine(catalog),
    ]
    return Section(catalog("doctor.section.network"), findings)


def _adapters(catalog: Catalog, adapters: list[Adapter]) -> Iterator[Finding]:
    real = [one for one in adapters if not one.virtual and not one.interface.is_link_local]
    if not real:
        yield _finding(catalog, "no-network", Status.PROBLEM)
    if "WSL_DISTRO_NAME" in os.environ:
        yield _finding(catalog, "wsl", Status.NOTE)
    for adapter in adapters:
        if adapter in real:
            kind, status = "adapter", Status.FINE
        elif adapter.interface.is_link_local:
            kind, status = "link-local", Status.NOTE
        elif adapter.default_route:
            kind, status = "vpn-route", Status.NOTE
        else:
            kind, status = "virtual", Status.FINE
        network = adapter.interface.network
        yield _finding(
            catalog, kind, status, name=adapter.name, address=adapter.address, network=network
        )


def _multicast(catalog: Catalog, adapters: list[Adapter]) -> Iterator[Finding]:
    try:
        multicast_check.open_shared_port().close()
    except OSError:
        yield _finding(catalog, "mdns-held", Status.PROBLEM, port=multicast_check.PORT)
        return
    for adapter in adapters:
        try:
            multicast_check.hear_own_multicast(adapter.address)
        except OSError as error:
            kind = "multicast-refused" if error.strerror else "multicast-dropped"
            details = {"name": adapter.name, "port": multicast_check.PORT, "cause": error.strerror}
            yield _finding(catalog, kind, Status.PROBLEM, **details)
        else:
            yield _finding(catalog, "multicast", Status.FINE, name=adapter.name)


def _port(catalog: Catalog, port: int, use: str, option: str) -> Finding:
    kind, status = "port-free", Status.FINE
    try:
        open_listener(ListenOptions(port), port).close()
    except ListenError as error:
        taken = error.problem is ListenProblem.PORT_TAKEN
        kind, status = ("port-taken", Status.NOTE) if taken else ("port-forbidden", Status.PROBLEM)
    return _finding(
        catalog, kind, status, port=port, use=catalog(f"doctor.use.{use}"), option=option
    )


def _beyond_this_machine(catalog: Catalog) -> Iterator[Finding]:
    """What only a packet from another machine could show."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    # In a virtual environment, a firewall sees the interpreter behind the launcher.
    program = getattr(sys, "_base_executable", sys.executable)
    ports = {
        "table": DEFAULT_PORT,
        "web": web.DEFAULT_PORT,
        "ssh": ssh.DEFAULT_PORT,
        "mdns": multicast_check.PORT,
    }
    yield _finding(catalog, f"firewall-{system}", Status.NOTE, program=program, **ports)
    yield _finding(catalog, "router", Status.NOTE)


def examine_files(catalog: Catalog, store: SettingsStore) -> Section:
    folders = {
        "settings": paths.config_folder(),
        "saves": paths.saves_folder(),
        "games": paths.games_folder(),
        "tokens": paths.tokens_folder(),
        "log": paths.log_file().parent,
    }
    findings = [_folder(catalog, use, folder) for use, folder in folders.items()]
    for problem in (*store.problems, *load_themes(store.theme_folder).problems):
        findings.append(_finding(catalog, "bad-file", Status.PROBLEM, problem=problem))
    return Section(catalog("doctor.section.files"), findings)


def _folder(catalog: Catalog, use: str, folder: Path) -> Finding:
    """Creates no folder: one that is missing is judged by the one that it would go in."""
    values = {"use": catalog(f"doctor.use.{use}"), "folder": folder}
    existing = next((one for one in (folder, *folder.parents) if os.access(one, os.F_OK)), folder)
    try:
        if shutil.disk_usage(existing).free < _ENOUGH_SPACE:
            return _finding(catalog, "disk-full", Status.PROBLEM, **values)
        with tempfile.TemporaryFile(dir=existing, buffering=0) as trial:
            trial.write(b"dog")
    except OSError as error:
        cause = error.strerror or error
        return _finding(catalog, "unwritable", Status.PROBLEM, cause=cause, at=existing, **values)
    return _finding(catalog, "folder", Status.FINE, **values)


class TerminalFacts(NamedTuple):
    size: tuple[int, int] | None  # None if the output goes to no terminal.
    colours: int
    encoding: str
    widths: Mapping[str, int]  # Of each sample character. Empty if the terminal does not say.
    environment: Mapping[str, str]


def examine_terminal(catalog: Catalog, facts: TerminalFacts) -> Section:
    findings = [_size(catalog, facts), _colours(catalog, facts), *_characters(catalog, facts)]
    if "TMUX" in facts.environment or "STY" in facts.environment:
        findings.append(_finding(catalog, "multiplexer", Status.NOTE))
    return Section(catalog("doctor.section.terminal"), findings)


def _size(catalog: Catalog, facts: TerminalFacts) -> Finding:
    if facts.size is None:
        return _finding(catalog, "no-terminal", Status.NOTE)
    if (term := facts.environment.get("TERM")) in ("dumb", "unknown"):
        return _finding(catalog, "dumb", Status.NOTE, term=term)
    columns, rows = facts.size
    kind, status = "size-tiny", Status.PROBLEM
    if columns >= _COMFORTABLE[0] and rows >= _COMFORTABLE[1]:
        kind, status = "size", Status.FINE
    elif columns >= _SMALLEST_BOARD[0] and rows >= _SMALLEST_BOARD[1]:
        kind, status = "size-narrow", Status.NOTE
    return _finding(catalog, kind, status, size=f"{columns}x{rows}")


def _colours(catalog: Catalog, facts: TerminalFacts) -> Finding:
    term = facts.environment.get("TERM", "")
    if facts.environment.get("NO_COLOR"):
        return _finding(catalog, "colours-off", Status.NOTE)
    kind = {0: "colours-none", 16: "colours-16", 256: "colours-256"}.get(facts.colours)
    status = Status.FINE if facts.colours >= 256 else Status.NOTE
    return _finding(catalog, kind or "colours-true", status, term=term)


def _characters(catalog: Catalog, facts: TerminalFacts) -> Iterator[Finding]:
    if not facts.encoding.lower().startswith("utf"):
        yield _finding(catalog, "not-utf8", Status.NOTE, encoding=facts.encoding)
    elif not facts.widths:
        yield _finding(
            catalog,
            "widths-unknown",
            Status.NOTE,
            sample=f"|{NARROW_SAMPLE}|",
            ruler=f"|{'-' * len(NARROW_SAMPLE)}|",
        )
    elif facts.widths[NARROW_SAMPLE[0]] > 2:  # It shows each byte as a character of its own.
        yield _finding(catalog, "not-really-utf8", Status.PROBLEM)
    elif wrong := [one for one in NARROW_SAMPLE if facts.widths[one] != 1]:
        yield _finding(catalog, "widths-wrong", Status.PROBLEM, sample=" ".join(wrong))
    elif facts.widths[WIDE_SAMPLE] != 2:
        yield _finding(catalog, "widths-no-wide", Status.NOTE)
    else:
        yield _finding(catalog, "widths", Status.FINE)
