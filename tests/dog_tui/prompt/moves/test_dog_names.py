"""Dogs are typed by the names and initials on the board, from any seat."""

import re
from contextlib import suppress
from itertools import product

import pytest

from dog_engine.variant import TABLE_SIZES, Rules, teams_for
from dog_tui.language.dogs_and_landmarks import DOG_NAMES, dog_name, dogs_at, initial
from dog_tui.prompt.moves.listing import legal_moves, question_with_answers
from dog_tui.prompt.moves.spec import ParseError
from dog_tui.prompt.reader import preview
from tests.dog_tui.prompt.positions import SKETCH, context_at, entered, parsed, typed

SIX = "2,8/18,24/34,40/50,56/66,72/82,88"


TABLES = [(seats, teams) for seats in TABLE_SIZES for teams in teams_for(seats)]
# `{0}` is a name or an initial, and `{1}` an initial.
NAMING_A_DOG = {
    "en": [
        *("{0} 9", "9 {0}", "9{1}", "{1}9", "w9{1}", "move {0} 9", "run {0} with the nine"),
        *("{0} back 4", "4{1}-", "a{1}11", "{1} 11", "q{1}", "7{1}7", "7 {0} 3", "move {0}"),
    ],
    "de": ["ziehe {0} 9", "mit {0} neun vor", "{0} vier zurück", "Joker als Neun mit {0}"],
}
# With no such dog of mine about, these are a card and its steps.
SEEN_AS_A_CARD = {"a 11", "w9", "w 9", "w 11", "w vier zurück"}


@pytest.mark.parametrize(("seats", "teams"), TABLES)
def test_a_line_that_names_a_dog_never_moves_another(seats, teams):
    """Each seat has one dog out, or two, or has finished and runs those of a team-mate."""
    lanes = SIX.split("/")[:seats]
    for seat, language in product(range(seats), NAMING_A_DOG):
        finished = ["b1,b2,b3,b4"] * (len(Rules(seats, teams=teams).team(seat)) > 1)
        for own in (f"h,{seat * 16 + 8}", lanes[seat], *finished):
            position = "/".join([*lanes[:seat], own, *lanes[seat + 1 :]])
            context = context_at(position, "A 4 7 9 Q W", language, seat=seat, teams=teams)
            played = 0
            for dog, template in product(dogs_at(seats), NAMING_A_DOG[language]):
                for name in (dog_name(dog), initial(dog)):
                    line = template.format(name, initial(dog))
                    if line in SEEN_AS_A_CARD or ("{0}" not in template and len(name) > 1):
                        continue
                    with suppress(ParseError):
                        move = parsed(line, context)
                        if move.draft.action and not move.guessed:
                            assert {trip.dog for trip in move.draft.trips} == {dog}, (seat, line)
                            played += 1
            assert played >= len(NAMING_A_DOG[language]) - 2


@pytest.mark.parametrize("seat", range(6))
def test_my_second_dog_by_name_initial_and_tag(seat):
    context, name = context_at(SIX, "9", seat=seat), DOG_NAMES[seat][1]
    lines = (f"{name} 9", f"9 with {name}", f"9{name[0]}", f"{name[0]} 9", "9@b", "@b 9")
    assert {typed(context, line) for line in lines} == {f"9 {seat}:{seat * 16 + 8}+9"}


@pytest.mark.parametrize("seat", range(1, 6))
@pytest.mark.parametrize("line", ["bello 9", "9b", "b 9", "move bello 9", "move a 9"])
def test_the_first_seats_dogs_are_nobody_elses(seat, line):
    said = entered(context_at(SIX, "9", seat=seat), line)
    assert said.startswith(f"You move {DOG_NAMES[seat][0]}, ") and said.endswith("(rule 16).")


def test_a_dog_is_not_found_under_another_owner():
    context = context_at(SIX, "9 J")
    assert entered(context, "lea's b 9").startswith("Bello belongs to Ueli.")
    assert entered(context, "swap asta with lea's b").startswith("Bello belongs to Ueli.")


@pytest.mark.parametrize(
    "lines",
    [
        ["swap emma with bello"],
        ["swap bello and emma"],
        ["swap e with b"],
        ["swap @a with ueli's b"],
        ["jeb"],
        ["j@ab"],
        ["jbe"],
        ["j", "emma", "bello"],
    ],
)
def test_the_first_seats_dogs_can_be_named_from_another(lines):
    context = context_at(SIX, "J", seat=1)
    assert typed(context, *lines) == "J 1:18x0:8"


@pytest.mark.parametrize("line", ["swap asta with kira", "swap a with k", "jak", "j a k"])
def test_an_initial_that_is_also_a_card(line):
    assert typed(context_at("2/20/34,36,40/h", "J K"), line) == "J 0:2x2:40"


@pytest.mark.parametrize(
    ("lines", "action"),
    [
        (["k 9"], "9 2:40+9"),
        (["9 with k"], "9 2:40+9"),
        (["i 9"], "9 2:34+9"),
        (["7 k4 i3"], "7 2:40+4 2:34+3"),
        (["ida with k"], "K 2:34+13"),
        (["k ida"], "K 2:34+13"),
        (["9", "k"], "guess: 9 2:40+9"),
        (["7", "k4"], "7 2:40+4 2:34+3"),
    ],
)
def test_the_words_around_a_letter_tell_a_card_from_a_dog(lines, action):
    assert entered(context_at("h/h/34,h,40/h", "7 9 K", seat=2), *lines) == action


def test_a_card_and_its_steps_are_only_offered_if_they_read_as_a_dog_that_stays():
    assert typed(context_at("h,20/h/h/h", "A"), "a11") == "guess: A 0:20+11"


def test_a_seven_that_needs_another_dog_is_only_offered():
    assert typed(context_at("2,20/h/h/h", "7"), "7a5") == "guess: 7 0:2+5 0:20+2"


def test_a_partners_dog_takes_a_canadian_seven_by_its_name():
    context = context_at("2,8/h/34,40/h", "7", house=["canadian-seven"], seat=2)
    assert typed(context, "bello 7") == typed(context, "ueli's bello 7") == "7 0:8+7"
    assert typed(context, "@b 7") == "7 2:40+7"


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
