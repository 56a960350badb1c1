import pytest

from dog_net.protocol.requests import Begin
from tests.net.memory_table import HOST, Parlour
from tests.net.sockets import Venue


@pytest.fixture
def parlour():
    return Parlour()


@pytest.fixture
def trio(parlour):
    """Ueli, who hosts, Mia and Lea, in a running game with a bot on the last seat."""
    people = parlour.join("Ueli", HOST), parlour.join("Mia"), parlour.join("Lea")
    people[0].send(Begin())
    return people


@pytest.fixture
async def venue(tmp_path):
    venue = Venue(tmp_path)
    yield venue
    await venue.close()
