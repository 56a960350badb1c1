"""How long a test waits for a condition. Only a failure ever takes that long."""

import asyncio

PATIENCE = 120  # Hints and guests run at low priority, and get little of a busy machine.


async def eventually(condition):
    """For what gives no sign when it changes."""
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result
