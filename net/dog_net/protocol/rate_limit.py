"""A token bucket: `burst` events at once, and then `rate` a second."""


class RateLimit:
    def __init__(self, burst: int, rate: float) -> None:
        self._interval = 1 / rate
        self._grace = (burst - 1) / rate
        self._paid_until = float("-inf")

    def wait(self, now: float) -> float:
        """How long until the next one is allowed."""
        return max(0.0, self._paid_until - self._grace - now)

    def take(self, now: float) -> bool:
        """Spends one if it is allowed now."""
        allowed = not self.wait(now)
        if allowed:
            self.spend(now)
        return allowed

    def refund(self) -> None:
        self._paid_until -= self._interval

    def spend(self, now: float) -> None:
        self._paid_until = max(self._paid_until, now) + self._interval
