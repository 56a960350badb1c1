"""Two people of one name can each be named."""

import pytest

from dog_net.protocol import limits
from dog_net.table.people import free_name
from dog_tui.language.catalog import Catalog
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.tokens import tokenise
from dog_tui.prompt.types import RemovePerson
from dog_tui.prompt.verbs import read_verb
from dog_tui.story.words.seats import seating_of
from tests.net.memory_host import MemoryHost


@pytest.mark.parametrize(("said", "seat"), [("zoe", 0), ("zoe ii", 1), ("Zoë III", 2)])
def test_each_namesake_is_understood_in_a_move_and_in_a_request(said, seat):
    parlour = MemoryHost(headless=True)
    table = [parlour.join("Zoë") for _ in range(4)][-1].table
    [token] = tokenise(said, "en", seating_of(table)).tokens
    assert token.seat == seat
    context = ParseContext(Catalog(), seating_of(table), table)
    assert read_verb(f"remove player {said}", context) == RemovePerson(table.names[seat])


def test_a_crowd_of_namesakes_keeps_within_the_length_of_a_name():
    names = []
    for _ in range(limits.SPECTATORS + 6):
        names.append(free_name("x" * limits.NAME_LENGTH, names))
    assert {len(name) for name in names} == {limits.NAME_LENGTH} and names[-1].endswith(" XXXVIII")
