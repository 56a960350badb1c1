from contextlib import AsyncExitStack

import pytest

from tests.dog_tui.session.terminals import Evening


@pytest.fixture
async def evening():
    async with AsyncExitStack() as closing:
        yield Evening(closing)
