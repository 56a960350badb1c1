"""Real processes, on pipes or on a terminal, and waiting for what they show."""

import fcntl
import os
import re
import select
import signal
import subprocess
import sys
import termios
import threading
import time
from contextlib import suppress
from pathlib import Path

import pyte

from tests.waiting import PATIENCE

DOG_TUI = [sys.executable, "-m", "dog_tui"]
PRIVATE = ["--bind", "127.0.0.1", "--port", "0", "--no-announce"]
QUICK = ["--pace", "0", "--level", "pup", "--seed", "1"]
HAND = r"You hold:? ([^.]*)\."


def until(condition, patience=PATIENCE):
    """For what gives no sign when it changes, such as the list of processes."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def living(marker: str) -> list[int]:
    """The processes that have `marker` in their environment. Children inherit their HOME."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if marker.encode() in (process / "environ").read_bytes().split(b"\0"):
                found.append(int(process.name))
    return found


class Program:
    """Standard output and error arrive as one text."""

    def __init__(self, command, environment):
        self.output = b""
        self._heard = 0
        self._ended = False
        self._changed = threading.Condition()
        self.process, self._source = self._start(command, environment)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def text(self) -> str:
        return self.output.decode(errors="replace")

    def type(self, keys: str | bytes) -> None:
        with suppress(BrokenPipeError):
            os.write(self._keyboard(), keys.encode() if isinstance(keys, str) else keys)

    def say(self, line: str) -> None:
        self.type(line + "\n")

    def expect(self, pattern: str) -> re.Match:
        """The next match after the last one."""
        match = self._wait(
            lambda: re.compile(pattern, re.M).search(self.text, self._heard), pattern
        )
        self._heard = match.end()
        return match

    def end_input(self) -> None:
        self.process.stdin.close()

    def finish(self) -> int:
        try:
            status = self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"still running, after:\n{self.text[-3000:]}") from None
        self._reader.join(PATIENCE)
        assert "Traceback" not in self.text, self.text
        return status

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        self.kill()
        self._reader.join(PATIENCE)
        self.process.stdin.close()
        self.process.stdout.close()

    def _start(self, command, environment):
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            command,
            env=environment,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        return process, process.stdout.fileno()

    def _keyboard(self) -> int:
        return self.process.stdin.fileno()

    def _read(self) -> None:
        with suppress(OSError):
            while not self._ended:
                if not select.select([self._source], [], [], 0.1)[0]:
                    continue
                if not (data := os.read(self._source, 65536)):
                    break
                with self._changed:
                    self._take(data)
                    self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def _take(self, data: bytes) -> None:
        self.output += data

    def _wait(self, condition, wanted):
        with self._changed:
            self._changed.wait_for(lambda: condition() or self._ended, PATIENCE)
            result = condition()
            assert result, f"no {wanted!r} in:\n{self.text[-3000:]}"
            return result


def _take_terminal() -> None:
    """As in a new window. Tests run by `nohup` or with `&` would pass on ignored signals."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)


class Terminal(Program):
    """A program on a terminal of its own, whose screen can be read."""

    def __init__(self, command, environment, size=(80, 24)):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        super().__init__(command, {"TERM": "xterm-256color"} | environment)

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    def expect(self, pattern: str) -> re.Match:
        """A match anywhere on the screen."""
        return self._wait(lambda: re.search(pattern, self.text, re.M), pattern)

    @property
    def terminal(self) -> int:
        """The descriptor of the terminal's own end."""
        return self._source

    def expect_output(self, codes: bytes, since: int = 0) -> None:
        self._wait(lambda: codes in self.output[since:], codes)

    def say(self, line: str) -> None:
        self.type(line + "\r")

    def resize(self, columns: int, rows: int) -> None:
        with self._changed:
            self.screen.resize(rows, columns)
        termios.tcsetwinsize(self._source, (rows, columns))

    def hang_up(self) -> None:
        """Closes the window."""
        self._ended = True
        self._reader.join()
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self._source)

    def is_restored(self) -> bool:
        """Whether the screen, the cursor and the mouse have been given back."""
        modes = [(b"1049h", b"1049l"), (b"25l", b"25h"), (b"1000h", b"1000l")]
        last = self.output.rfind
        return all(last(b"\x1b[?" + back) > last(b"\x1b[?" + taken) for taken, back in modes)

    def close(self) -> None:
        self.kill()
        self._reader.join(PATIENCE)
        os.close(self._source)

    def _start(self, command, environment):
        master, slave = os.openpty()
        termios.tcsetwinsize(master, (self.screen.lines, self.screen.columns))
        process = subprocess.Popen(
            command,
            env=environment,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=_take_terminal,
        )
        os.close(slave)
        return process, master

    def _keyboard(self) -> int:
        return self._source

    def _take(self, data: bytes) -> None:
        super()._take(data)
        # pyte would print the codes of the kitty keyboard protocol.
        self._stream.feed(re.sub(rb"\x1b\[[<>]\d*u", b"", data))
