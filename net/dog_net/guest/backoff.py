"""The wait after a wrong password, or a wrong secret in a link."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 4.0
_MAX_ADDRESSES = 1024


@dataclass(slots=True)
class _Tries:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    pause: float = 0.0
    not_before: float = float("-inf")


class PasswordBackoff:
    """Makes each address wait longer after each wrong password."""

    def __init__(self) -> None:
        self._tries: dict[str, _Tries] = {}

    async def check(self, address: str, is_right: Callable[[], Awaitable[bool]]) -> bool:
        """Tries are checked one at a time, and the right one waits too. So it gains nothing to
        open many connections, or to hang up when the answer is slow."""
        tries = self._tries[address] = self._tries.pop(address, _Tries())
        if len(self._tries) > _MAX_ADDRESSES:
            del self._tries[next(iter(self._tries))]
        clock = asyncio.get_running_loop().time
        async with tries.lock:
            await asyncio.sleep(tries.not_before - clock())
            if await is_right():
                tries.pause = 0.0
                return True
            tries.pause = min(max(2 * tries.pause, _FIRST_PAUSE), _LONGEST_PAUSE)
            tries.not_before = clock() + tries.pause
            return False
