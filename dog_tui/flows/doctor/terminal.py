"""Why does it look wrong?"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from dog_tui.flows.doctor.findings import Finding, Section, Status, finding
from dog_tui.language.catalog import Catalog

# Each of the board's characters must take one cell, and the other one two.
NARROW_SAMPLE, WIDE_SAMPLE = "─│╭▌▀█●○·→▸★", "小"
_COMFORTABLE, _SMALLEST_BOARD = (80, 24), (40, 24)


class TerminalFacts(NamedTuple):
    size: tuple[int, int] | None  # None if the output goes to no terminal.
    colours: int
    encoding: str
    widths: Mapping[str, int]  # Of each sample character. Empty if the terminal does not say.
    environment: Mapping[str, str]


def examine_terminal(catalog: Catalog, facts: TerminalFacts) -> Section:
    findings = [_size(catalog, facts), _colours(catalog, facts), *_characters(catalog, facts)]
    if "TMUX" in facts.environment or "STY" in facts.environment:
        findings.append(finding(catalog, "multiplexer", Status.NOTE))
    return Section(catalog("doctor.section.terminal"), findings)


def _size(catalog: Catalog, facts: TerminalFacts) -> Finding:
    if facts.size is None:
        return finding(catalog, "no-terminal", Status.NOTE)
    if (term := facts.environment.get("TERM")) in ("dumb", "unknown"):
        return finding(catalog, "dumb", Status.NOTE, term=term)
    columns, rows = facts.size
    kind, status = "size-tiny", Status.PROBLEM
    if columns >= _COMFORTABLE[0] and rows >= _COMFORTABLE[1]:
        kind, status = "size", Status.FINE
    elif columns >= _SMALLEST_BOARD[0] and rows >= _SMALLEST_BOARD[1]:
        kind, status = "size-narrow", Status.NOTE
    return finding(catalog, kind, status, size=f"{columns}x{rows}")


def _colours(catalog: Catalog, facts: TerminalFacts) -> Finding:
    term = facts.environment.get("TERM", "")
    if facts.environment.get("NO_COLOR"):
        return finding(catalog, "colours-off", Status.NOTE)
    kind = {0: "colours-none", 16: "colours-16", 256: "colours-256"}.get(facts.colours)
    status = Status.FINE if facts.colours >= 256 else Status.NOTE
    return finding(catalog, kind or "colours-true", status, term=term)


def _characters(catalog: Catalog, facts: TerminalFacts) -> Iterator[Finding]:
    if not facts.encoding.lower().startswith("utf"):
        yield finding(catalog, "not-utf8", Status.NOTE, encoding=facts.encoding)
    elif not facts.widths:
        yield finding(
            catalog,
            "widths-unknown",
            Status.NOTE,
            sample=f"|{NARROW_SAMPLE}|",
            ruler=f"|{'-' * len(NARROW_SAMPLE)}|",
        )
    elif facts.widths[NARROW_SAMPLE[0]] > 2:  # It shows each byte as a character of its own.
        yield finding(catalog, "not-really-utf8", Status.PROBLEM)
    elif wrong := [one for one in NARROW_SAMPLE if facts.widths[one] != 1]:
        yield finding(catalog, "widths-wrong", Status.PROBLEM, sample=" ".join(wrong))
    elif facts.widths[WIDE_SAMPLE] != 2:
        yield finding(catalog, "widths-no-wide", Status.NOTE)
    else:
        yield finding(catalog, "widths", Status.FINE)
