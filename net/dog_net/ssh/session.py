"""One SSH session: keys go to the guest's process, and its screen comes back."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from dog_net.guest import CLEAN_EXITS, GuestProgram
from dog_net.guest.process import guest_environment
from dog_net.guest.startup import JoinDetails
from dog_net.protocol.codes import Cause
from dog_net.ssh.terminal import Child, Size, running

log = logging.getLogger(__name__)

_ENTER_FULL_SCREEN, _LEAVE_FULL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
# What a full-screen program that was killed can no longer undo itself.
RESET = b"".join(
    [
        b"\x1b[?2026l\x1b[0m",  # A half-drawn frame.
        b"\x1b[?1000l\x1b[?1003l\x1b[?1006l\x1b[?1015l\x1b[?1016l",  # The mouse.
        b"\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u",  # Reports of focus, pasting, size and keys.
        b"\x1b[?7h" + _LEAVE_FULL_SCREEN + b"\x1b[?25h",
    ]
)
_MAX_ENVIRONMENT_BYTES = 16 * 1024


class _InputFlowControl(asyncio.BaseProtocol):
    """Holds the guest's input back while the process is not reading it."""

    def __init__(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = channel

    def pause_writing(self) -> None:
        self._channel.pause_reading()

    def resume_writing(self) -> None:
        self._channel.resume_reading()


class GuestSession(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, program: GuestProgram, admit: Callable[[], JoinDetails | None], allows_terminal: bool
    ) -> None:
        self._program = program
        self._admit = admit
        self._allows_terminal = allows_terminal
        self._child: Child | None = None
        self._early_input = b""
        self._input_ended = False
        self._may_send = asyncio.Event()
        self._may_send.set()
        self._full_screen = False
        self._last_bytes = b""
        self._end_cause = Cause.LOST
        self.task: asyncio.Task[None] | None = None

    def disconnect(self, cause: Cause) -> None:
        if self.task is not None and not self.task.cancelling():
            self._end_cause = cause
            self.task.cancel()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._check_environment_size()

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_size_check.cancel()
        self.disconnect(Cause.LOST)

    def pty_requested(self, term_type: str, term_size: object, term_modes: object) -> bool:
        return self._allows_terminal

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # Accepted only so that the guest can be told that commands do not run.

    def session_started(self) -> None:
        sent = self._channel.get_environment_bytes().items()
        wanted = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent}
        wanted["TERM"] = self._channel.get_terminal_type() or "dumb"
        self._environment = guest_environment(wanted)
        if self._channel.get_command() is not None:
            self._end_session(Cause.BAD_GUEST)
        elif (details := self._admit()) is None:
            self._end_session(Cause.BUSY)
        else:
            self.task = asyncio.create_task(self._play(details))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._child is None:
            self._early_input += data
            self._channel.pause_reading()
        elif not self._child.stdin.is_closing():
            self._child.stdin.write(data)

    def eof_received(self) -> bool:
        self._input_ended = True
        if self._child is not None and self._size() is None:
            self._child.stdin.write_eof()
        return True  # The guest still wants the output.

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._child is not None and (size := self._size()):
            self._child.resize(size)

    def pause_writing(self) -> None:
        self._may_send.clear()

    def resume_writing(self) -> None:
        self._may_send.set()

    def _check_environment_size(self) -> None:
        """asyncssh keeps every variable that a guest sends, with no limit and no callback."""
        self._next_size_check = asyncio.get_running_loop().call_later(
            0.25, self._check_environment_size
        )
        sent = self._channel.get_environment_bytes()
        if sum(len(name) + len(value) for name, value in sent.items()) > _MAX_ENVIRONMENT_BYTES:
            self._channel.get_connection().abort()

    def _size(self) -> Size | None:
        if self._channel.get_terminal_type() is None:
            return None
        return Size(*self._channel.get_terminal_size()[:2])

    async def _play(self, details: JoinDetails) -> None:
        command, flow_control = self._program.command, _InputFlowControl(self._channel)
        try:
            async with running(
                command, self._environment, details, self._size(), flow_control
            ) as child:
                self._connect(child)
                while output := await child.output():
                    self._write_output(output)
                    await self._may_send.wait()  # A slow guest holds up only their own process.
                status = await child.process.wait()
        except asyncio.CancelledError:
            self._end_session(self._end_cause)
            raise
        except OSError:
            log.exception("cannot run an SSH guest's process")
            status = 1
        self._end_session(None if status in CLEAN_EXITS else Cause.UNKNOWN, status)

    def _connect(self, child: Child) -> None:
        """Hands over what happened while the process was starting."""
        self._child = child
        child.stdin.write(self._early_input)
        if size := self._size():
            child.resize(size)
        if self._input_ended:
            self.eof_received()
        self._channel.resume_reading()

    def _write_output(self, output: bytes) -> None:
        recent = self._last_bytes + output
        entered, left = recent.rfind(_ENTER_FULL_SCREEN), recent.rfind(_LEAVE_FULL_SCREEN)
        if entered != left:
            self._full_screen = entered > left
        self._last_bytes = recent[-len(_ENTER_FULL_SCREEN) :]
        with suppress(BrokenPipeError):
            self._channel.write(output)

    def _end_session(self, cause: Cause | None, status: int = 2) -> None:
        if self._full_screen:
            self._write_output(RESET)
        if cause is not None:
            locales = map(self._environment.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
            line = self._program.farewell(cause, next(filter(None, locales), ""))
            with suppress(BrokenPipeError):
                self._channel.write_stderr(line.encode() + (b"\r\n" if self._size() else b"\n"))
        self._channel.exit(status if status in CLEAN_EXITS else 1)
