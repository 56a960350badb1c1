"""Two people of one name can each be named."""

import pytest

from dog_net.protocol import limits
from dog_net.table.people import free_name
from dog_tui.prompt.parse import VerbLine
from dog_tui.prompt.seat_verbs import _removal
from dog_tui.prompt.tokens import table_lexicon, tokens_of
from dog_tui.prompt.types import RemovePerson
from dog_tui.prompt.vocabulary import Verb
from dog_tui.story.words.seatings import seating_of
from tests.net.memory_host import MemoryHost


@pytest.mark.parametrize(("said", "seat"), [("zoe", 0), ("zoe ii", 1), ("Zoë III", 2)])
def test_each_namesake_is_understood_in_a_move_and_in_a_request(said, seat):
    parlour = MemoryHost(headless=True)
    table = [parlour.join("Zoë") for _ in range(4)][-1].table
    [token] = tokens_of(said, table_lexicon("en", seating_of(table)))
    assert token.ref.seat == seat
    assert _removal(VerbLine(Verb.REMOVE, f"player {said}"), table) == RemovePerson(
        table.names[seat]
    )


def test_a_crowd_of_namesakes_keeps_within_the_length_of_a_name():
    names = []
    for _ in range(limits.SPECTATORS + 6):
        names.append(free_name("x" * limits.NAME_LENGTH, names))
    assert {len(name) for name in names} == {limits.NAME_LENGTH} and names[-1].endswith(" XXXVIII")
