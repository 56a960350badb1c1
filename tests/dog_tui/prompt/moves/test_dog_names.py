"""Dogs are typed by the names and initials on the board, or by position, from any seat."""

import re

import pytest

from dog_tui.language.dogs_and_landmarks import DOG_NAMES
from dog_tui.prompt.moves.listing import legal_moves, question_with_answers
from dog_tui.prompt.preview import preview
from tests.dog_tui.prompt.positions import SKETCH, context_at, typed

SIX = "2,8/18,24/34,40/50,56/66,72/82,88"


@pytest.mark.parametrize("seat", range(6))
def test_my_second_dog_by_name_initial_and_position(seat):
    context, name = context_at(SIX, "9", seat=seat), DOG_NAMES[seat][1]
    lines = (f"{name} 9", f"9 with {name}", f"9{name[0]}", "9b", "b 9", "bello 9", "9@b")
    assert {typed(context, line) for line in lines} == {f"9 {seat}:{seat * 16 + 8}+9"}


@pytest.mark.parametrize(
    "lines",
    [
        ["swap emma with bello"],
        ["swap bello and emma"],
        ["swap e with b"],
        ["swap asta with ueli's b"],
        ["jeb"],
        ["swap a with ub"],
        ["jbe"],
        ["jaub"],
        ["j", "emma", "bello"],
    ],
)
def test_the_first_seats_dogs_can_be_named_from_another(lines):
    context = context_at(SIX, "J", seat=1)
    assert typed(context, *lines) == "J 1:18x0:8"


@pytest.mark.parametrize("line", ["swap asta with kira", "swap a with k", "jak"])
def test_an_initial_that_is_also_a_card(line):
    assert typed(context_at("2/20/34,36,40/h", "J K"), line) == "J 0:2x2:40"


def test_a_legal_move_by_position_wins_and_the_owner_tells_them_apart():
    context = context_at("2,8/h/34,40/h", "7", house=["canadian-seven"], seat=2)
    assert typed(context, "bello 7") == "7 2:40+7"
    assert typed(context, "ueli's bello 7") == "7 0:8+7"


def test_a_helper_moves_the_first_seats_dogs_by_name():
    assert typed(context_at("2,8/h/b1,b2,b3,b4/h", "9", seat=2), "bello 9") == "9 0:8+9"


@pytest.mark.parametrize(
    ("language", "line", "action"),
    [
        ("en", "catch fido with the ace", "A 0:2+1"),
        ("en", "ace: send fido back to the kennel", "A 0:2+1"),
        ("en", "king out of the kennel", "K 0:start"),
        ("en", "dino to the gate with the king", "K 0:start"),
        ("de", "mit dem Ass Fido in den Zwinger", "A 0:2+1"),
        ("de", "Bello 6 in den Stall", "6 0:61+6b"),
    ],
)
def test_the_farms_words(language, line, action):
    assert typed(context_at(SKETCH, "A 6 K", language), line) == action


@pytest.mark.parametrize("word", ["jo", "ah", "kk", "jk", "we", "ks"])
def test_an_everyday_word_is_not_taken_for_initials(word):
    for seat in range(6):
        lanes = (",".join(str(16 * s + n) for n in (1, 3, 5, 7)) for s in range(6))
        said = typed(context_at("/".join(lanes), "A J K W", seat=seat), word)
        assert not re.match(r"[AJKW] \d", said) and not said.endswith("?")


def test_names_are_completed():
    context = context_at(SIX, "J", seat=1)
    assert preview("swap emma with xa", context).completion == "swap emma with xaver"
    assert preview("fi", context).completion == "fido"


@pytest.mark.parametrize("seat", range(6))
def test_what_to_type_is_listed_without_tags(seat):
    context = context_at(SIX, "7 9 J", seat=seat)
    rows = legal_moves(context, context.draft, only=context.view.hand[-1])
    for choice in context.draft.choices:
        rows += question_with_answers(context, choice.draft)
    mine = {name[0].lower() for name in DOG_NAMES[seat]}
    swaps = re.findall(r"\[j(\w{2,3})\]", " ".join(rows))
    assert swaps and all(len(dogs) == 2 and dogs[0] in mine for dogs in swaps)
    assert not re.search(r"@|\b[A-Z]([a-d]|\d+)\b", " ".join(rows))
