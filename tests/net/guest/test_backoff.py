import asyncio

from dog_net.guest.backoff import PasswordBackoff


async def test_wrong_tries_wait_longer_and_longer_even_side_by_side(monkeypatch):
    pauses, backoff = [], PasswordBackoff()

    async def sleep(seconds):
        pauses.append(max(0, seconds))

    async def wrong():
        return False

    monkeypatch.setattr(asyncio, "sleep", sleep)
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: 0.0)
    await asyncio.gather(*(backoff.check("10.0.0.1", wrong) for _ in range(6)))
    await backoff.check("10.0.0.2", wrong)
    assert pauses == [0, 0.5, 1, 2, 4, 4, 0]
