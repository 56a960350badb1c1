"""A table's time. It stands still while the host sleeps, since nobody could play meanwhile."""

import time

TICK = 0.5  # A host that is awake looks at the clock at least this often.
_LONGEST_STEP = 4 * TICK


class AwakeClock:
    def __init__(self) -> None:
        self._now = 0.0
        self._last_read = time.monotonic()

    def now(self) -> float:
        before, self._last_read = self._last_read, time.monotonic()
        self._now += min(self._last_read - before, _LONGEST_STEP)
        return self._now
