"""Six phones at one table, each a real Chromium: bytes to load, tap to paint, return and memory."""

import argparse
import re
import secrets
import statistics
import subprocess
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.e2e import thumb
from tests.e2e.browsers import Phone, chromium, on_network
from tests.e2e.machines import Machine
from tests.e2e.programs import QUICK, until

LAN = str(Path(__file__).parents[1] / "scripts" / "lan")
NAMES = ("Vera", "Sepp", "Gabi", "Hans", "Mia", "Tim")
# From lifting the finger until cells have changed, and to the animation frame that paints them.
# A button may first change only its colour, so the first frame with other words is timed too.
STOPWATCH = """
window.times = { "cells received": [], paint: [], "new words painted": [] };
const canvas = document.querySelector("canvas");
let lifted, unanswered, words;
addEventListener("pointerup", (event) => {
  lifted = unanswered = event.timeStamp;
  words = canvas.textContent;
}, true);
new MutationObserver(() => {
  const note = (name, since) => times[name].push(performance.now() - since);
  const noteFrame = (name, since) => requestAnimationFrame(() => note(name, since));
  window.firstPainted ??= performance.now();
  if (lifted) {
    note("cells received", lifted);
    noteFrame("paint", lifted);
    lifted = undefined;
  }
  if (unanswered && canvas.textContent !== words) {
    noteFrame("new words painted", unanswered);
    unanswered = undefined;
  }
}).observe(canvas, { childList: true, subtree: true });
"""
LOADED = """
const all = ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind));
return all.reduce((sum, each) => sum + each.transferSize, 0);
"""


def megabytes(pid: int) -> float:
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def whose_move(phones: list[Phone]) -> tuple[Phone, str] | None:
    """The first that is to move, and its screen."""
    screens = ((phone, phone.text) for phone in phones)
    return next((each for each in screens if re.search(thumb.MY_MOVE, each[1])), None)


def measure(cleanup: ExitStack, steps: int) -> None:
    machine = Machine(Path(cleanup.enter_context(tempfile.TemporaryDirectory())), cleanup)
    host = machine.start("host", "--headless", "--web", "--no-announce", "--players", 6, *QUICK)
    link = host.expect(r"(https://\S+)\n")[1]
    phones = [cleanup.enter_context(chromium(pixel_ratio=2)) for _ in NAMES]
    for phone, name in zip(phones, NAMES, strict=True):
        script = f"addEventListener('DOMContentLoaded', () => {{{STOPWATCH}}})"
        phone.command("Page.addScriptToEvaluateOnNewDocument", source=script)
        phone.browser.get(link)
        phone.expect("Your name")
        loaded = phone.run(LOADED)
        phone.fill("#name", name)
        host.expect(f"{name} sits down")
    print(f"to load the page: {loaded / 1000:.1f} KB")

    phone = phones[0]
    for _ in range(steps):
        phone, screen = until(partial(whose_move, [phone, *phones]))
        thumb.take_a_step(phone, screen)
    for name in ("paint", "cells received", "new words painted"):
        times = [time for each in phones for time in each.run("return times")[name]]
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"tap to {name}, {len(times)} taps: "
            f"median {median:.0f} ms, 95th percentile {slow:.0f} ms"
        )

    returns = []
    for phone in phones:
        phone.browser.refresh()
        returns.append(until(lambda phone=phone: phone.run("return window.firstPainted")))
    print(f"from a reload to the hand: slowest {max(returns):.0f} ms")

    commands = {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in machine.processes()}
    guests = [megabytes(pid) for pid, command in commands.items() if "phone_guest" in command]
    print(f"memory: largest guest {max(guests):.1f} MB, host {megabytes(host.process.pid):.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200, help="choices to tap, on all phones")
    steps = parser.parse_args().steps
    network = f"dog{secrets.token_hex(4)}"
    subprocess.run([LAN, "up", network, "1"], check=True, stdout=subprocess.DEVNULL)
    with ExitStack() as cleanup:
        cleanup.callback(subprocess.run, [LAN, "down", network], stderr=subprocess.DEVNULL)
        cleanup.enter_context(on_network(f"lan-{network}-1"))
        measure(cleanup, steps)


if __name__ == "__main__":
    main()
