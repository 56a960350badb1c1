"""The full screen as a terminal sees it: start-up, key to paint, bytes written, and memory."""

import statistics

from bench.terminal_process import TerminalProcess

UP, DOWN, RIGHT, LEFT = b"\x1b[A", b"\x1b[B", b"\x1b[C", b"\x1b[D"
ENTER, BACKSPACE = b"\r", b"\x7f"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("help")
Empty().run()
"""
SET_TABLE = """
import os, sys
os.environ["TEXTUAL_FPS"] = "500"  # As run_app does; the test player imports Textual first.
from dog_tui.tui.run import run_app
from dog_tui.flows.tables import solo
from dog_tui.settings.model import SettingsStore
from tests.dog_tui.tui.player import SetTable
table = SetTable(sys.argv[1], "2 4 7 J K W/2 3 5 6 8 9/2 3 5 6 8 9", tuple(sys.argv[2:]))
run_app(SettingsStore(), lambda front: solo(front, table))
"""
CROWDED = "57,59,61,63/3,18,44,60/26,28,30,31/1,9,40,62"
# Through every card, then deep into a 7 and a joker, and out again. It never plays a card.
TOUR = [key for _ in range(2) for key in (RIGHT, DOWN, DOWN, DOWN)]
TOUR += [RIGHT, ENTER, RIGHT, DOWN, RIGHT, RIGHT, DOWN, RIGHT, LEFT, *[BACKSPACE] * 3]
TOUR += [key for _ in range(3) for key in (RIGHT, DOWN, DOWN, DOWN)]
TOUR += [*[DOWN] * 12, BACKSPACE]
TYPING = [bytes([key]) for key in b"w7a1b2c"] + [BACKSPACE] * 7


def first_frames() -> None:
    starts = {
        "empty Textual app": (["-c", EMPTY_APP], b"help"),
        "title screen": (["-m", "dog_tui"], b"Play alone"),
        "solo": (["-m", "dog_tui", "solo"], b"help"),
        "solo, up to the dealt hand": (["-m", "dog_tui", "solo"], b"Which card"),
    }
    times: dict[str, list[float]] = {name: [] for name in starts}
    for _ in range(15):
        for name, (arguments, text) in starts.items():
            with TerminalProcess(arguments) as game:
                times[name].append(game.seconds_until(text))
    empty = statistics.median(times["empty Textual app"])
    for name, seconds in times.items():
        median = statistics.median(seconds)
        print(f"first frame, {name}: {median * 1000:.0f} ms, {median / empty:.2f}x")


def keys(name: str, position: list[str], size: tuple[int, int]) -> None:
    with TerminalProcess(["-c", SET_TABLE, *position], size) as game:
        game.seconds_until(b"YOUR TURN")
        game.press(b"", quiet=0.5)
        selecting = [game.press(key) for key in TOUR * 2]
        typing = [game.press(key) for key in TYPING * 2]
        idle = game.press(b"", quiet=3).size
    assert all(key.size for key in selecting), "the tour has lost its way"
    # A typed key is painted in one frame, and its preview in the next.
    painted = [key.last for key in selecting] + [key.first for key in typing if key.size]
    complete = [key.last for key in selecting + typing if key.size]
    sizes = [key.size for key in selecting]
    print(
        f"{name}, {size[0]}x{size[1]}: key to paint {p95(painted):.1f} ms at p95,"
        f" worst {max(painted) * 1000:.1f}; with a typed line's preview {p95(complete):.1f};"
        f" bytes a selection key: median {statistics.median(sizes):.0f},"
        f" {statistics.quantiles(sizes, n=20)[-1]:.0f} at p95, most {max(sizes)};"
        f" {idle} bytes in 3 idle seconds"
    )


def p95(seconds: list[float]) -> float:
    """In milliseconds."""
    return statistics.quantiles(seconds, n=20)[-1] * 1000


def memory() -> None:
    with TerminalProcess(["-m", "dog_tui", "solo", "--pace", "0", "--seed", "1"]) as game:
        game.seconds_until(b"Which card")
        for _ in range(150):
            game.press(RIGHT + ENTER * 9)
        print(f"peak memory, solo with its host: {game.megabytes():.0f} MB")


if __name__ == "__main__":
    first_frames()
    keys("crowded", [CROWDED], (80, 24))
    keys("crowded", [CROWDED], (120, 36))
    keys("crowded", [CROWDED], (200, 50))
    keys("canadian-seven, eight out", [CROWDED, "canadian-seven"], (80, 24))
    memory()
