"""A host with its SSH door open on loopback, and the real OpenSSH client to knock on it."""

import subprocess
from pathlib import Path

from tests.e2e.machines import Machine
from tests.e2e.programs import Program, Terminal


def make_key(path: Path) -> Path:
    """Returns the private half; the public one ends in .pub."""
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def ssh_to(guest: Machine, name: str, address: str, port: str, password: str, **rest) -> Program:
    return _run(guest, password, "ssh", *_options(guest, port), "-l", name, address, **rest)


def _options(guest: Machine, port: str, key: Path | None = None) -> list[str]:
    """Nothing of the account that runs the tests is read, and nothing written."""
    settings = [
        f"Port={port}",
        f"UserKnownHostsFile={guest.home / 'known_hosts'}",
        "GlobalKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=accept-new",
        f"IdentityFile={key or 'none'}",
        "IdentitiesOnly=yes",
        f"PreferredAuthentications={'publickey' if key else 'password'}",
        "LogLevel=INFO",
    ]
    return ["-F", "/dev/null", *(f"-o{setting}" for setting in settings)]


def _run(guest: Machine, password: str | None, *command, kind=Program, **environment):
    askpass = guest.home / "askpass"
    if not askpass.exists():
        askpass.write_text('#!/bin/sh\necho "$ANSWER"\n')
        askpass.chmod(0o700)
    environment |= {"SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force", "ANSWER": password}
    return guest.start(*command, program=[], kind=kind, **environment)


class SshTable:
    def __init__(self, host: Machine, guests: Machine, *arguments, **environment):
        self.machine, self._guests = host, guests
        self.host, self.address = host.headless("--ssh-port", 0, *arguments, **environment)
        self.port = self.host.expect(r"ssh -p (\d+) \w+@127\.0\.0\.1\n")[1]
        self.password = self.host.expect(r"SSH.[Pp]assw\w+: (.*)\n|table's password")[1]
        self.fingerprint = self.host.expect(r"SHA256:\S+(?=\n)")[0]
        self.known_hosts = guests.home / "known_hosts"

    def options(self, key: Path | None = None) -> list[str]:
        return _options(self._guests, self.port, key)

    def run(self, *command, password=None, **rest):
        return _run(self._guests, password or self.password, *command, **rest)

    def ssh(self, name, *options, key=None, command=(), **rest) -> Program:
        return self.run(
            "ssh", *self.options(key), *options, "-l", name, "127.0.0.1", *command, **rest
        )

    def terminal(self, name, *options, **rest) -> Terminal:
        return self.ssh(name, *options, kind=Terminal, **rest)

    def guest_processes(self) -> list[int]:
        return [pid for pid in self.machine.processes() if pid != self.host.process.pid]
