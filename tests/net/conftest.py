import pytest

from dog_net.protocol.requests import Begin
from tests.net.loopback import Loopback
from tests.net.memory_host import HOST, MemoryHost


@pytest.fixture
def host():
    return MemoryHost()


@pytest.fixture
def players(host):
    """Ueli, who hosts, Mia and Lea, in a running game with a bot on the last seat."""
    people = host.join("Ueli", HOST), host.join("Mia"), host.join("Lea")
    people[0].send(Begin())
    return people


@pytest.fixture
async def loopback(tmp_path):
    loopback = Loopback(tmp_path)
    yield loopback
    await loopback.close()
