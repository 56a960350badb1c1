"""The network's figures: `python -m bench.network [PART...]`.

The parts are listing, latency, joining, outage and memory. The host always runs in a process of
its own. Listing and outage multicast, so they run in `scripts/lan`; outage needs root for that.
"""

import asyncio
import contextlib
import gc
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path
from random import Random

from dog_engine.bots import Level, choose
from dog_net.client import Client
from dog_net.client.events import Update
from dog_net.discovery import browse
from dog_net.host import Host, ListenOptions, Setup
from dog_net.protocol import limits
from dog_net.protocol.addresses import LOOPBACK, Address
from dog_net.protocol.requests import Admit, Rematch
from tests.e2e.machines import Machine
from tests.e2e.programs import HAND

ROOT = Path(__file__).parent.parent
ME = [sys.executable, "-m", "bench.network"]
LAN = str(ROOT / "scripts" / "lan")
JOINS, OUTAGES = 40, 5
SPECTATORS, LISTINGS, GAMES, WARM_UP = 20, 20, 100, 10


async def serve(announce: bool) -> None:
    """Prints the port, then the resident memory in kB for each line read, until the input ends."""
    with tempfile.TemporaryDirectory() as folder:
        listen = ListenOptions(0) if announce else ListenOptions(0, LOOPBACK, announce=False)
        setup = Setup("Bench", level=Level.PUP, pace=0, seed=1, headless=True)
        host = await Host.open(setup, listen, saves=Path(folder), archive=Path(folder))
        print(host.local_address.port, flush=True)
        while await asyncio.to_thread(sys.stdin.readline):
            gc.collect()
            status = Path("/proc/self/status").read_text()
            print(status.partition("VmRSS:")[2].split()[0], flush=True)
        await host.close(abandon=True)


class Served:
    def __init__(self, process: asyncio.subprocess.Process, port: int) -> None:
        self._process = process
        self.addresses = [Address(LOOPBACK, port)]

    async def megabytes(self) -> float:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(b"\n")
        return int(await self._process.stdout.readline()) / 1024


@contextlib.asynccontextmanager
async def served(part: str) -> AsyncIterator[Served]:
    pipe = subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*ME, part, stdin=pipe, stdout=pipe, cwd=ROOT)
    assert process.stdin and process.stdout
    try:
        yield Served(process, int(await process.stdout.readline()))
    finally:
        process.stdin.close()
        await process.wait()


async def next_update(client: Client) -> Update:
    while not isinstance(event := await anext(client), Update):
        pass
    return event


async def play_a_game(players: list[Client], everyone: list[Client]) -> list[float]:
    """For each move, the seconds from sending it until the last guest has it."""
    delays = []
    while (view := players[0].view) and view.waiting_for:
        mover = players[view.waiting_for[0]]
        assert mover.view
        action = choose(Level.PUP, mover.view, Random(0))
        began = time.perf_counter()
        mover.act(action)
        for client in everyone:
            while (after := (await next_update(client)).view) is None or (
                (after.decision, after.waiting_for) == (view.decision, view.waiting_for)
            ):
                pass
        delays.append(time.perf_counter() - began)
    return delays


async def gather_table(host: Served, spectators: int) -> tuple[list[Client], list[Client]]:
    spectators = [await Client.join(host.addresses, "Fan", watch=True) for _ in range(spectators)]
    players = [await Client.join(host.addresses, name, may_host=True) for name in "ABCD"]
    for client in players + spectators:
        while not (await next_update(client)).view:
            pass
    return players, players + spectators


async def rematch(everyone: list[Client]) -> None:
    everyone[0].send(Rematch())
    for client in everyone:
        while (await next_update(client)).finished:
            pass


def spread(seconds: list[float]) -> str:
    times = [1000 * each for each in seconds]
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"median {statistics.median(times):.1f} ms, p95 {p95:.1f} ms, worst {max(times):.0f} ms"


async def latency() -> None:
    async with served("serve") as host:
        players, everyone = await gather_table(host, SPECTATORS)
        delays = []
        for _ in range(3):
            delays += await play_a_game(players, everyone)
            await rematch(everyone)
        await asyncio.gather(*(client.close() for client in everyone))
    print(
        f"a move, saved, reaches 4 players and {SPECTATORS} spectators: {spread(delays)}"
        f" over {len(delays)} moves (target: p95 under 20 ms)"
    )


async def time_to_join(addresses: list[Address], tokens: Path) -> float:
    began = time.perf_counter()
    client = await Client.join(addresses, "Mia", tokens=tokens)
    seconds = time.perf_counter() - began
    await client.close()
    return seconds


async def joining() -> None:
    times = []
    async with served("serve") as host:
        with tempfile.TemporaryDirectory() as tokens:
            for _ in range(JOINS):
                times.append(await time_to_join(host.addresses, Path(tokens)))
                await asyncio.sleep(1 / limits.HELLO_RATE)
    print(f"joining a lobby over TLS, token and seat saved: {spread(times)} over {JOINS} joins")


async def memory() -> None:
    async with served("serve") as host:
        players, _ = await gather_table(host, 0)
        sizes = []
        for _ in range(GAMES):
            fan = asyncio.create_task(Client.join(host.addresses, "Fan", watch=True))
            while not (knocks := (await next_update(players[0])).table.knocks):
                pass
            players[0].send(Admit(knocks[0].id))
            await (await fan).close()
            await play_a_game(players, players)
            await rematch(players)
            sizes.append(await host.megabytes())
        await asyncio.gather(*(client.close() for client in players))
    marks = ", ".join(f"{sizes[n - 1]:.1f} MB after {n}" for n in (1, WARM_UP, GAMES // 2, GAMES))
    print(f"host memory over {GAMES} games: {marks} (target: flat)")


async def listing_inside() -> None:
    async with served("serve-announced"):
        times = []
        for number in range(LISTINGS):
            # Some follow at once, when a host holds its multicast answer back.
            await asyncio.sleep(number % 4 * 0.4)
            async with contextlib.aclosing(browse()) as changes:
                began = time.perf_counter()
                await asyncio.wait_for(anext(changes), 10)
                times.append(time.perf_counter() - began)
    print(f"a table is listed: {spread(times)} over {LISTINGS} tries (target: under 500 ms)")


async def listing() -> None:
    lan = [LAN, "run", *ME, "listing-inside"]
    if await (await asyncio.create_subprocess_exec(*lan, cwd=ROOT)).wait():
        print("a table is listed: not measured, for want of a private network")


def time_outages(host_machine: Machine, laptop: Machine) -> tuple[list[float], list[float]]:
    """The seconds until both ends have noticed each cut, and until the guest is back."""
    host, _ = host_machine.headless("--bots", 3)
    guest = laptop.start("join", "--name", "Mia")
    guest.expect(HAND)
    noticed, mended = [], []
    for number in range(OUTAGES):
        laptop.ip("link set lan0 down")
        began = time.perf_counter()
        host.expect("Mia's line has gone quiet")
        guest.expect("connection is lost")
        noticed.append(time.perf_counter() - began)
        host_machine.ip("addr flush dev lan0", f"addr add 10.77.0.{70 + number}/24 dev lan0")
        laptop.ip("link set lan0 up")
        began = time.perf_counter()
        guest.expect("connected again")
        mended.append(time.perf_counter() - began)
    return noticed, mended


def outage() -> None:
    network = f"bench{secrets.token_hex(4)}"
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
        cleanup.callback(subprocess.run, [LAN, "down", network], capture_output=True)
        if subprocess.run([LAN, "up", network, "2"], capture_output=True).returncode:
            print("a cut link: not measured, for want of a private network")
            return
        machines = [Machine(Path(folder, n), cleanup, [LAN, "exec", network, n]) for n in "12"]
        noticed, mended = time_outages(*machines)
    print(f"a cut link is noticed: {spread(noticed)} over {OUTAGES} cuts (target: under 10 s)")
    print(f"the guest is back, at a new address of the host: {spread(mended)} (target: under 3 s)")


PARTS = {
    "listing": listing,
    "latency": latency,
    "joining": joining,
    "outage": lambda: asyncio.to_thread(outage),
    "memory": memory,
    "listing-inside": listing_inside,
    "serve": lambda: serve(announce=False),
    "serve-announced": lambda: serve(announce=True),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or ["listing", "latency", "joining", "outage", "memory"]:
        asyncio.run(PARTS[part]())
