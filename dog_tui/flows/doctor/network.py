"""Why can they not see my table, or I theirs?"""

import os
import sys
from collections.abc import Iterator

from dog_net import ssh
from dog_net.discovery import multicast_check
from dog_net.protocol.adapters import Adapter, list_adapters
from dog_net.protocol.limits import DEFAULT_PORT
from dog_net.protocol.listen import ListenError, ListenOptions, ListenProblem, open_listener
from dog_tui.flows.doctor.findings import Finding, Section, Status, finding
from dog_tui.language.catalog import Catalog


def examine_network(catalog: Catalog) -> Section:
    adapters = list_adapters()
    findings = [
        *_adapters(catalog, adapters),
        *_multicast(catalog, [adapter for adapter in adapters if not adapter.virtual]),
        _port(catalog, DEFAULT_PORT, "table", "--port"),
        _port(catalog, ssh.DEFAULT_PORT, "ssh", "--ssh-port")
        if ssh.is_available()
        else finding(catalog, "no-ssh", Status.NOTE),
        *_beyond_this_machine(catalog),
    ]
    return Section(catalog("doctor.section.network"), findings)


def _adapters(catalog: Catalog, adapters: list[Adapter]) -> Iterator[Finding]:
    real = [one for one in adapters if not one.virtual and not one.interface.is_link_local]
    if not real:
        yield finding(catalog, "no-network", Status.PROBLEM)
    if "WSL_DISTRO_NAME" in os.environ:
        yield finding(catalog, "wsl", Status.NOTE)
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
        yield finding(
            catalog, kind, status, name=adapter.name, address=adapter.address, network=network
        )


def _multicast(catalog: Catalog, adapters: list[Adapter]) -> Iterator[Finding]:
    try:
        multicast_check.open_shared_port().close()
    except OSError:
        yield finding(catalog, "mdns-held", Status.PROBLEM, port=multicast_check.PORT)
        return
    for adapter in adapters:
        try:
            multicast_check.hear_own_multicast(adapter.address)
        except OSError as error:
            kind = "multicast-refused" if error.strerror else "multicast-dropped"
            details = {"name": adapter.name, "port": multicast_check.PORT, "cause": error.strerror}
            yield finding(catalog, kind, Status.PROBLEM, **details)
        else:
            yield finding(catalog, "multicast", Status.FINE, name=adapter.name)


def _port(catalog: Catalog, port: int, use: str, option: str) -> Finding:
    kind, status = "port-free", Status.FINE
    try:
        open_listener(ListenOptions(port), port).close()
    except ListenError as error:
        taken = error.problem is ListenProblem.PORT_TAKEN
        kind, status = ("port-taken", Status.NOTE) if taken else ("port-forbidden", Status.PROBLEM)
    return finding(
        catalog, kind, status, port=port, use=catalog(f"doctor.use.{use}"), option=option
    )


def _beyond_this_machine(catalog: Catalog) -> Iterator[Finding]:
    """What only a packet from another machine could show."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    # In a virtual environment, a firewall sees the interpreter behind the launcher.
    program = getattr(sys, "_base_executable", sys.executable)
    ports = {"table": DEFAULT_PORT, "ssh": ssh.DEFAULT_PORT, "mdns": multicast_check.PORT}
    yield finding(catalog, f"firewall-{system}", Status.NOTE, program=program, **ports)
    yield finding(catalog, "router", Status.NOTE)
