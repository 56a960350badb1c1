"""How long the prompt takes to preview a line, key by key, on a crowded board."""

import statistics
import time

from dog_tui.prompt.reader import preview
from tests.dog_tui.prompt.positions import context_at

CROWDED = "2,9,58,61/21,3,5,12/26,30,36,41/54,44,60,63"
LINES = (
    "7a1b2k1d",
    "w7a1b1c1d1i1j1",
    "wjam",
    "seven: asta 1, bello 2, cora",
    "joker as a nine",
    "joker into the barn",
    "swap asta with lea's momo",
    "catch robo's fido",
    "play the sevn",
    "swap asta with gino",
    "is asta safe if i play the nine",
    "wich of my dogs is closest to teh barn",
)


def main() -> None:
    context = context_at(CROWDED, "A 4 7 J K W", house=["canadian-seven"])
    times = []
    for line in LINES * 5:
        for typed in range(1, len(line) + 1):
            began = time.process_time()
            preview(line[:typed], context)
            times.append((time.process_time() - began) * 1000)
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"preview of a typed key, median: {statistics.median(times):.2f} ms")
    print(f"preview of a typed key, 95th percentile: {slow:.2f} ms (target: under 3 ms)")


if __name__ == "__main__":
    main()
