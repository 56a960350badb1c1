import asyncio
import contextlib
import itertools
import os
import sys

import pytest

from dog_net.worker.process import WorkerError, WorkerProcess


@pytest.fixture
def worker():
    with contextlib.closing(WorkerProcess()) as worker:
        yield worker


async def test_one_other_process_answers_every_question(worker):
    workers = await asyncio.gather(worker.run(os.getpid), worker.run(os.getpid))
    assert workers[0] == workers[1] != os.getpid()
    assert await worker.run(print, "noise") is None
    with pytest.raises(ValueError, match="dog"):
        await worker.run(int, "dog")
    assert [number async for number in worker.stream(range, 3)] == [0, 1, 2]
    assert await worker.run(os.getpid) == workers[0]


async def test_a_worker_loads_neither_asyncio_nor_the_host(worker):
    loaded = await worker.run(eval, "set(__import__('sys').modules)")
    assert "dog_net.worker.loop" in loaded
    assert not loaded & {"asyncio", "dog_net.host"}


async def test_a_worker_that_dies_or_is_interrupted_is_replaced(worker):
    with pytest.raises(WorkerError):
        await worker.run(os._exit, 1)
    async with contextlib.aclosing(worker.stream(itertools.count, 5)) as numbers:
        assert await anext(numbers) == 5
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.run(exec, "while True: pass"), 0.05)
    assert await worker.run(abs, -1) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
async def test_the_worker_dies_in_mid_call_when_its_parent_is_killed(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    thought = f"held = open({str(pipe)!r}, 'w')\nwhile True: pass"
    script = (
        "import asyncio; from dog_net.worker.process import WorkerProcess; "
        f"asyncio.run(WorkerProcess().run(exec, {thought!r}))"
    )
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", script)
    with await asyncio.to_thread(pipe.open) as held:
        parent.kill()
        await parent.wait()
        assert await asyncio.to_thread(held.read) == ""
