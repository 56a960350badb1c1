"""A guest over the real OpenSSH client: the wait for the first frame, memory, and bytes a key."""

import re
import signal
import socket
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from dog_net.protocol.addresses import parse_address
from dog_net.protocol.tls import client_context
from tests.e2e.machines import Machine
from tests.e2e.openssh import SshTable, make_key
from tests.e2e.programs import Terminal, until

LOGINS = 7
RIGHT, LEFT, DOWN = "\x1b[C", "\x1b[D", "\x1b[B"
QUIET = 0.15  # Seconds without output after which a key counts as drawn.


def megabytes(pid: int) -> float:
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def bytes_for(guest: Terminal, key: str) -> int:
    before = seen = len(guest.output)
    guest.type(key)
    while time.sleep(QUIET) or seen != len(guest.output):
        seen = len(guest.output)
    return seen - before


def log_in(table: SshTable, key: Path) -> tuple[Terminal, float]:
    """Timed from starting `ssh`, so the key exchange and the login are included."""
    started = time.perf_counter()
    guest = table.terminal("Mia", key=key)
    guest.expect("Which card do you give")
    return guest, time.perf_counter() - started


def answer_times(table: SshTable) -> list[float]:
    """How long the host takes to greet a stranger, which is a turn of its event loop."""
    times = []
    context = client_context()
    for _ in range(40):
        started = time.perf_counter()
        with socket.create_connection(parse_address(table.address)) as connection:
            context.wrap_socket(connection).close()
        times.append(1000 * (time.perf_counter() - started))
        time.sleep(0.05)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as name, ExitStack() as cleanup:
        folder = Path(name)
        key = make_key(folder / "key")
        machines = Machine(folder / "host", cleanup), Machine(folder / "guest", cleanup)
        table = SshTable(*machines, "--bots", 3, "--ssh-keys", f"{key}.pub")
        waits = []
        for _ in range(LOGINS):
            guest, wait = log_in(table, key)
            waits.append(wait)
            guest.kill()
            until(lambda: not table.guest_processes())

        guest, _ = log_in(table, key)
        sizes = [bytes_for(guest, key) for key in [RIGHT] * 8 + [LEFT] * 7]
        guest.type("\r")
        guest.expect("YOUR TURN")
        bytes_for(guest, "")
        time.sleep(2)  # The bots' moves are still being animated.
        sizes += [bytes_for(guest, key) for key in [RIGHT, DOWN] * 8 + [LEFT] * 7]
        [child] = table.guest_processes()
        alone = megabytes(child)
        guest.say("hint")
        until(lambda: len(table.guest_processes()) == 2)
        time.sleep(2)
        with_hint = sum(map(megabytes, table.guest_processes()))

        calm = statistics.median(answer_times(table))
        guest.resize(400, 150)
        guest.type("hint\r" * 200)
        pestered = statistics.median(answer_times(table))

        guest.process.send_signal(signal.SIGSTOP)
        silent_since = time.perf_counter()
        until(lambda: not table.guest_processes())
        silence = time.perf_counter() - silent_since

    median, slowest = statistics.median(waits), max(waits)
    print(f"first frame of the game: median {median:.2f} s, slowest {slowest:.2f} s (target: 1 s)")
    print(f"memory of a guest: {alone:.0f} MB, {with_hint:.0f} MB after a hint (target: 75 MB)")
    drawn = [size for size in sizes if size]
    median, most = statistics.median(drawn), max(drawn)
    print(f"bytes a selection key: median {median:.0f}, most {most} (target: median under 2048)")
    print(f"the host answers in {calm:.1f} ms, {pestered:.1f} ms beside 200 hints in a huge window")
    print(f"a silent guest is dropped after {silence:.1f} s (target: 10 s)")


if __name__ == "__main__":
    main()
