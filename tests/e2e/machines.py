"""A player's computer: a home folder of its own and, on a test network, an address."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

from tests.e2e.programs import DOG_TUI, PRIVATE, QUICK, Program, Terminal, living
from tests.waiting import PATIENCE


class Machine:
    def __init__(self, home: Path, cleanup: ExitStack, prefix=()):
        home.mkdir(exist_ok=True)
        self.home = home
        self.data = home / ".local/share/dog-tui"
        self.prefix = list(prefix)
        self._cleanup = cleanup
        kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
        self.environment = kept | {"HOME": str(home), "LANG": "C.UTF-8"}

    def run(self, *arguments, stdin="", **environment) -> subprocess.CompletedProcess:
        return subprocess.run(
            [*self.prefix, *DOG_TUI, *map(str, arguments)],
            env=self.environment | environment,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def start(self, *arguments, kind=Program, program=DOG_TUI, **environment):
        command = [*self.prefix, *program, *map(str, arguments)]
        started = kind(command, self.environment | environment)
        self._cleanup.callback(started.close)
        return started

    def terminal(self, *arguments, **environment) -> Terminal:
        return self.start(*arguments, kind=Terminal, **environment)

    def headless(self, *arguments, **environment) -> tuple[Program, str]:
        """A quick table and its address. It stays on loopback unless the network is a test's."""
        door = [] if self.prefix else PRIVATE
        host = self.start("host", "--headless", *door, *QUICK, *arguments, **environment)
        return host, host.expect(r"dog-tui join (\S+)\n")[1]

    def ip(self, *commands: str) -> None:
        assert self.prefix, "only a machine on a test network may be reconfigured"
        script = "\n".join(commands)
        subprocess.run([*self.prefix, "ip", "-batch", "-"], input=script, text=True, check=True)

    def processes(self) -> list[int]:
        return living(f"HOME={self.home}")

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.home.rglob("*") if path.is_file()}
