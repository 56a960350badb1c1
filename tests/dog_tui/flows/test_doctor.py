"""The doctor's findings for what a test cannot really arrange. Nothing here opens a socket."""

import errno
import shutil
import sys
from ipaddress import IPv4Interface
from types import SimpleNamespace
from unittest import mock

import pytest

from dog_net.protocol.adapters import Adapter
from dog_net.protocol.listen import ListenError, ListenProblem
from dog_tui.flows import doctor
from dog_tui.flows.doctor import (
    NARROW_SAMPLE,
    WIDE_SAMPLE,
    Status,
    TerminalFacts,
    examine_files,
    examine_terminal,
    section_lines,
)
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.settings.model import SettingsStore

WIDTHS = dict.fromkeys(NARROW_SAMPLE, 1) | {WIDE_SAMPLE: 2}
GOOD = TerminalFacts((80, 24), 256, "utf-8", WIDTHS, {"TERM": "xterm-256color"})


@pytest.fixture(params=LANGUAGES)
def catalog(request):
    return Catalog(request.param)


def remarks(section):
    """Whatever is not fine, each of which must come with a cure."""
    found = [one for one in section.findings if one.status is not Status.FINE]
    assert all(one.cure for one in found)
    return [one.id for one in found]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        ({"colours": 2**24}, []),
        ({"size": None}, ["no-terminal"]),
        ({"size": (79, 24)}, ["size-narrow"]),
        ({"size": (200, 23)}, ["size-tiny"]),
        ({"colours": 16}, ["colours-16"]),
        ({"colours": 0, "environment": {"TERM": "dumb"}}, ["dumb", "colours-none"]),
        (
            {"colours": 0, "environment": {"NO_COLOR": "1", "TMUX": "x"}},
            ["colours-off", "multiplexer"],
        ),
        ({"encoding": "latin-1"}, ["not-utf8"]),
        ({"widths": {}}, ["widths-unknown"]),
        ({"widths": dict.fromkeys(WIDTHS, 3)}, ["not-really-utf8"]),
        ({"widths": dict.fromkeys(WIDTHS, 2)}, ["widths-wrong"]),
        ({"widths": dict.fromkeys(WIDTHS, 1)}, ["widths-no-wide"]),
    ],
)
def test_terminals(catalog, change, expected):
    assert remarks(examine_terminal(catalog, GOOD._replace(**change))) == expected


@pytest.mark.parametrize(
    ("system", "error", "expected"),
    [
        (
            "darwin",
            OSError(errno.EHOSTUNREACH, "No route"),
            "refused port-forbidden firewall-macos",
        ),
        ("win32", TimeoutError("timed out"), "dropped no-ssh firewall-windows"),
    ],
)
def test_networks(catalog, monkeypatch, system, error, expected):
    adapter = Adapter("Wi-Fi", IPv4Interface("169.254.1.2/16"), False, False)
    forbidden = ListenError(ListenProblem.FORBIDDEN, None)
    monkeypatch.setattr(doctor, "list_adapters", lambda: [adapter])
    monkeypatch.setattr(doctor, "open_listener", mock.Mock(side_effect=forbidden))
    monkeypatch.setattr(
        doctor, "multicast_check", mock.Mock(**{"hear_own_multicast.side_effect": error})
    )
    monkeypatch.setenv("WSL_DISTRO_NAME", "Debian")
    with mock.patch.object(sys, "platform", system):
        section = doctor.examine_network(catalog)
    multicast, ssh, firewall = expected.split()
    assert remarks(section) == [
        *("no-network", "wsl", "link-local", f"multicast-{multicast}"),
        *("port-forbidden", "port-forbidden", ssh, firewall, "router"),
    ]
    assert all(len(line) <= 30 or " " not in line.strip() for line in section_lines(section, 30))


def test_a_full_disk_and_a_broken_theme(catalog, monkeypatch, tmp_path):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    (tmp_path / "torn.toml").write_text("[table")
    section = examine_files(catalog, SettingsStore(theme_folder=tmp_path))
    assert remarks(section) == ["disk-full"] * 5 + ["bad-file"]
    assert "torn.toml" in section.findings[-1].text
