"""What ties the program to its surroundings: the standard streams and the log."""

import io
import logging
import os
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

_LARGEST_LOG = 1024 * 1024


def tolerate_any_text() -> None:
    """A name such as 小明 must not crash a terminal that cannot show it, nor a stray byte."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Started with it closed.
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def discard_output() -> None:
    """Python flushes standard output as it exits, and would complain if it could not."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def log_to_file(path: Path | None) -> None:
    """Warnings too: anything printed would tear the screen."""
    layout = "%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(
        handlers=[_QuietLog(path) if path else logging.NullHandler()], format=layout
    )
    logging.captureWarnings(True)


class _QuietLog(RotatingFileHandler):
    """Makes the file only when there is something to say, and says nothing if it cannot."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "a", _LARGEST_LOG, 1, "utf-8", delay=True, errors="replace")
        self.namer = lambda _: str(path.with_suffix(".old"))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            super().emit(record)
            self.close()  # Windows cannot rotate a file that another game holds open.

    def handleError(self, record: logging.LogRecord) -> None:
        pass
