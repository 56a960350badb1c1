"""Lines as people type them, and what each comes to."""

import re
from itertools import permutations

import pytest

from dog_engine.game import Phase
from dog_engine.notation import parse_place
from dog_tui.prompt.moves.listing import legal_moves
from dog_tui.prompt.types import Answer, Query, QueryKind
from dog_tui.prompt.verbs import verb_lexicon
from tests.dog_tui.prompt.positions import SKETCH, context_at, entered, parsed, typed

HAND = "A 4 6 7 9 J K W"
SEVEN = "7 0:2+3 0:61+4b"
SWAP = "J 0:2x3:54"

ENGLISH = {
    "9 0:61+9": ["9b", "move bello 9", "b9", "Play  the NINE with Bello!", "i'd like to move b 9"],
    "9 0:2+9": ["a9", "move a 9", "9 with marble a", "asta 9 steps forward", "9@a"],
    "K 0:start": ["ks", "start with the king", "king out", "kd", "get a new dog out with a king"],
    "4 0:2-4": ["4a-", "asta back four", "play 4 backwards with asta", "asta -4", "a -4"],
    "4 0:2+4": ["4a", "asta 4"],
    SEVEN: [
        "7a3b",
        "7a3b4",
        "7 a3 b4",
        "seven: asta 3, bello 4",
        "asta 3 bello 4",
        "3 with asta and 4 with bello",
        "split the seven: 3 for asta and the rest for bello",
        "asta 3 and bello into the barn",
    ],
    SWAP: [
        "jma",
        "j a m",
        "swap my a with lea's dog",
        "jack: asta <-> m",
        "swap asta with lea's m",
        "swap asta with lea's momo",
        "swap m and asta",
        "swap a with m of lea",
    ],
    "A 0:61+1": ["ab1", "move bello one step", "bello a step"],
    "A 0:61+11": ["ab11", "bello eleven with the ace"],
    "6 0:61+6b": ["6b", "bello 6", "bello +6", "bello 6 into the barn", "bello 6 to barn field 3"],
    "6 0:61+6": ["6b+", "6+", "bello 6 past the barn", "bello 6, another lap"],
    "W 0:2+9": ["w9a", "w 9a", "joker as a nine, asta", "asta 9 with the joker"],
    "W 0:start": ["ws", "wks", "use my joker to start"],
    "W 0:2+3 0:61+4b": ["w7a3b", "joker 7a3b", "joker as seven: asta 3, bello 4"],
    "W 0:2x3:54": ["wjam", "joker: swap asta with m"],
}
GERMAN = {
    "9 0:2+9": ["ziehe Asta 9", "ich möchte mit Asta neun Felder fahren", "move asta 9"],
    "K 0:start": ["starte mit dem König", "mit dem koenig raus", "KÖNIG START", "Ko\u0308nig raus"],
    "4 0:2-4": ["Asta vier zurück", "asta 4 rueckwaerts"],
    SEVEN: ["sieben: Asta 3, Bello 4", "Asta 3 und Bello ins Ziel"],
    SWAP: [
        "ich möchte Asta mit Momo tauschen",
        "tausche Asta mit Leas m",
        "tausche Asta mit Leas Momo",
        "tausche Asta gegen m von Lea",
        "jma",
    ],
    "A 0:2+1": ["Asta ein Feld vor"],
    "A 0:61+11": ["Bello elf mit dem Ass"],
    "6 0:61+6": ["Bello 6 am Ziel vorbei"],
    "W 0:2+9": ["Joker als Neun mit Asta"],
}


@pytest.mark.parametrize(("language", "table"), [("en", ENGLISH), ("de", GERMAN)])
def test_a_move_can_be_said_in_many_ways(language, table):
    context = context_at(SKETCH, HAND, language)
    wanted = {line: action for action, lines in table.items() for line in lines}
    assert {line: entered(context, line) for line in wanted} == wanted


@pytest.mark.parametrize(
    ("lines", "action"),
    [
        (["play the nine", "bello"], "9 0:61+9"),
        (["7", "asta 3", "bello", "barn"], SEVEN),
        (["7", "asta", "3", "past"], "7 0:2+3 0:61+4"),
        (["7", "3", "asta", "into the barn"], SEVEN),
        (["7", "a3b"], SEVEN),
        (["4", "asta", "back"], "4 0:2-4"),
        (["a", "asta", "11"], "A 0:2+11"),
        (["j", "a", "lea"], SWAP),
        (["w", "9", "asta"], "W 0:2+9"),
        (["w", "start"], "W 0:start"),
        (["start", "a"], "A 0:start"),
        (["move asta", "king"], "K 0:2+13"),
        (["move asta", "7", "3", "barn"], SEVEN),
        (["catch robo's f", "ace"], "A 0:2+1"),
        (["take f", "ace"], "A 0:2+1"),
        (["split 3 and 4", "asta", "barn"], SEVEN),
        (["7", "9a"], "9 0:2+9"),
        (["9", "b -4"], "4 0:61-4"),
        (["split the 7 between asta and bello", "3", "barn"], SEVEN),
    ],
)
def test_a_missing_detail_is_asked_for(lines, action):
    context = context_at(SKETCH, HAND)
    assert all(entered(context, *lines[:n]).endswith("?") for n in range(1, len(lines)))
    assert entered(context, *lines) == action


def test_a_card_with_one_use_needs_no_more():
    assert typed(context_at("2/h/h/h", "9 K"), "9") == "9 0:2+9"
    assert typed(context_at("h/h/h/h", "9 K W"), "start") == "K 0:start"


@pytest.mark.parametrize(
    ("lines", "action"),
    [
        (["asta 8"], "W 0:2+8"),
        (["a 9"], "9 0:2+9"),
        (["asta 5"], "7 0:2+5 0:61+2"),
        (["asta-4"], "4 0:2+4"),
        (["qa"], "W 0:2+12"),
        (["7", "asta 9"], "9 0:2+9"),
        (["bello 6 home"], "6 0:61+6b"),
    ],
)
def test_what_is_only_near_to_the_words_is_a_guess(lines, action):
    assert typed(context_at(SKETCH, HAND), *lines) == f"guess: {action}"


def test_a_joker_that_may_not_win_does_not_run_past_the_barn_unasked():
    context = context_at("63,b2,b3,b4/h/b1,b2,b3,b4/h", "W")
    assert typed(context, "w2") == typed(context, "joker as a two with asta") == "guess: W 0:63+2"
    assert typed(context, "w2a+") == "W 0:63+2"


def test_a_number_and_a_sign_after_a_dog_are_its_steps():
    assert typed(context_at("62/h/h/h", "4"), "asta 4+") == "4 0:62+4"
    assert typed(context_at("62,20/h/h/h", "7"), "asta 4+, bello 3") == "7 0:62+4 0:20+3"


def test_starting_another_dog_than_the_named_one_is_a_guess():
    assert typed(context_at("h/h/h/h", "K"), "start dino") == "guess: K 0:start"


@pytest.mark.parametrize(
    ("position", "hand", "line", "rule"),
    [
        (SKETCH, HAND, "swap asta with mia's ida", 15),
        (SKETCH, HAND, "swap a with b", 15),
        (SKETCH, HAND, "dino 9", 9),
        (SKETCH, HAND, "cora 1", 12),
        (SKETCH, HAND, "m 9", 16),
        (SKETCH, HAND, "9a-", 13),
        (SKETCH, HAND, "asta 5 bello 5", 14),
        (SKETCH, HAND, "fold", 7),
        (SKETCH, HAND, "give the king", 5),
        (SKETCH, HAND, "asta 9 with the king", 8),
        ("12/s/h/h", "2 9", "9", 10),
        ("s/h/h/h", "K", "ks", 9),
        ("2/h/h/h", "7", "7a3", 14),
        ("63,b2,b3,b4/h/b1,b2,b3,b4/h", "W", "w2a", 18),
    ],
)
def test_a_refusal_names_the_rule(position, hand, line, rule):
    assert typed(context_at(position, hand), line).endswith(f"(rule {rule}).")


def test_a_card_that_is_not_held_brings_the_hand_to_mind():
    english, german = (context_at(SKETCH, "4 9 Q", language) for language in ("en", "de"))
    assert typed(english, "swap a with m") == "That takes a Jack or a Joker. You hold 4, 9, Queen."
    assert typed(german, "starte") == (
        "Dafür brauchst du ein Ass, einen König oder einen Joker. Dein Blatt: 4, 9, Dame."
    )


@pytest.mark.parametrize(
    "line", ["k", "king", "give the king", "give mia a king", "king to mia", "pass the king"]
)
def test_a_gift_is_a_card(line):
    assert typed(context_at(SKETCH, "A 4 K", phase=Phase.GIVE), line) == "give K"


def test_a_move_typed_during_the_exchange_gives_nothing_away():
    context = context_at("h/h/h/h", "A 4 K", phase=Phase.GIVE)
    assert typed(context, "ks").endswith("(rule 5). Type, for example: give Ace")
    assert typed(context, "play the king") == "guess: give K"
    assert typed(context, "give robo a 4") == "guess: give 4"


def test_folding_and_the_idle_jack():
    context = context_at("s/h/h/h", "J", house=["idle-jack"])
    assert [typed(context, line) for line in ("fold", "pass", "j", "jack")] == ["fold"] * 2 + [
        "J"
    ] * 2
    assert typed(context_at("s/h/h/h", "J"), "j").endswith("(rule 15).")


def test_a_helper_moves_the_partners_dogs_by_initial_or_name():
    context = context_at("b1,b2,b3,b4/h/40,50/h", "9")
    assert {typed(context, line) for line in ("9j", "j 9", "mia's joggi 9")} == {"9 2:50+9"}


def test_a_seven_passes_to_the_partner_only_after_my_last_dog():
    context = context_at("62,b2,b3,b4/h/40,50/h", "7")
    assert typed(context, "7a3j") == typed(context, "asta 3, mia's j 4") == "7 0:62+3b 2:50+4"
    assert typed(context, "7j4a3") == "7 0:62+3b 2:50+4"
    assert typed(context, "7j5a2").endswith("(rule 16).")


@pytest.mark.parametrize(
    ("position", "legs", "after"),
    [
        ("30,32/h/h/h", ["asta 3", "bello 4"], ["33", "36"]),
        ("30,31,32/h/h/h", ["asta 2", "bello 2", "cora 3"], ["32", "33", "35"]),
        ("62,b1/h/h/h", ["asta 4", "bello 3"], ["b2", "b4"]),
        ("b1,b2,20/h/h/h", ["asta 2", "bello 2", "cora 3"], ["b3", "b4", "23"]),
    ],
)
def test_the_legs_of_a_seven_may_come_in_any_order(position, legs, after):
    context = context_at(position, "7")
    for order in permutations(legs):
        move = parsed(f"7 {' '.join(order)}", context)
        assert not move.guessed and move.draft.pack[0][: len(after)] == tuple(
            map(parse_place, after)
        )


def test_a_seven_that_works_in_no_order_is_refused_for_its_true_reason():
    assert typed(context_at("12,30/s/h/h", "7"), "bello 2 asta 5").endswith("(rule 10).")


def test_a_canadian_seven_is_shared_with_the_partner():
    context = context_at("2,10/h/40,50/h", "7", house=["canadian-seven"])
    assert typed(context, "7i2b1j") == "7 2:40+2 0:10+1 2:50+4"


def test_six_players():
    assert typed(context_at("2/h/h/h/70/90", "J"), "swap asta with nina") == "J 0:2x5:90"


def test_a_player_whose_initial_is_a_dogs():
    context = context_at("2,10/20,24/h/h", "7 J", names=("Ueli", "Ben", "Anna", "Cleo"))
    assert typed(context, "jae") == typed(context, "swap a with ben's e") == "J 0:2x1:20"
    assert typed(context, "7b3a") == "7 0:10+3 0:2+4"


@pytest.mark.parametrize("name", ["Zoë", "小明", "Jr.", "Anna Lena", "R2D2"])
def test_any_player_can_be_named(name):
    context = context_at("2/20/40/h", "J", names=("Ueli", name, "Mia", "Lea"))
    assert typed(context, f"swap asta with {name}") == "J 0:2x1:20"


def test_the_german_yes_is_no_jack_and_its_initial_is_a_yes_only_to_a_question():
    context = context_at("2/20/h/h", "J", "de")
    asked = context._replace(question_open=True)
    assert entered(context, "ja") == entered(asked, "ja") == entered(asked, "j") == Answer(True)
    assert entered(context, "j") == "J 0:2x1:20"


def test_a_player_named_like_a_card_does_not_take_its_place():
    context = context_at("2/20/h/h", "9 K", names=("9", "K", "Mia", "Lea"))
    assert [typed(context, line) for line in ("ks", "9 asta")] == ["K 0:start", "9 0:2+9"]


def test_q_is_the_queen():
    assert typed(context_at("2/h/h/h", "Q"), "q") == "Q 0:2+12"


def test_answers_go_by_number_only_where_that_cannot_be_steps():
    context = context_at("2,20/h/h/h", "A 2 9")._replace(numbered=True)
    assert typed(context, "9", "2") == "9 0:20+9"
    assert typed(context, "ab", "1") == "A 0:20+1"
    assert typed(context, "move bello", "2") == "2 0:20+2"
    assert typed(context, "move bello", "9") == "9 0:20+9"


@pytest.mark.parametrize("line", ["9?", "can i play the nine", "should i play 9", "is 9a legal?"])
def test_asking_about_a_move_does_not_make_it(line):
    assert entered(context_at("2/h/h/h", "9"), line) == Query(QueryKind.ASK, line)


def test_a_denial_is_not_overlooked():
    assert typed(context_at("2/h/h/h", "9"), "don't play the nine").endswith(
        "not in that sentence."
    )


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", ["go nine", "run eight", "move 9", "9 steps", "pass the barn 9", "dog 9", "go"]),
        ("de", ["lauf neun", "ziehe 8", "geh mit der 9", "9 weiter", "neun vor"]),
    ],
)
def test_words_of_movement_never_give_a_card(language, lines):
    context = context_at(SKETCH, "8 9 K", language, phase=Phase.GIVE)
    comes_first = context.catalog("refusals.reason.give-first")
    assert [line for line in lines if not typed(context, line).startswith(comes_first)] == []


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_move_during_the_exchange_is_shown_a_gift_that_works(language):
    context = context_at(SKETCH, "Q K", language, phase=Phase.GIVE)
    example = typed(context, "1").rpartition(": ")[2]
    assert typed(context, example) == typed(context, "give Q")


def test_a_gift_in_words_that_could_be_a_move_is_confirmed():
    context = context_at(SKETCH, "8 9 K", "de", phase=Phase.GIVE)
    assert typed(context, "ich spiele die 9") == typed(context, "schiebe 9 vor") == "guess: give 9"
    assert typed(context, "gib die 9 weiter") == "give 9"


@pytest.mark.parametrize("card", ["9", "4", "j"])
@pytest.mark.parametrize("line", ["1", "pass"])
def test_a_wrong_answer_brings_the_right_ones(card, line):
    context = context_at(SKETCH, "4 9 J")
    said = typed(context, card, line)
    assert said.startswith("That is not one of the answers.")
    keys = re.findall(r"\[(.+?)\]", said)
    assert len(keys) >= 2 and not any("answers" in typed(context, card, key) for key in keys)


def test_two_long_runs_are_not_taken_for_a_seven():
    assert typed(context_at(SKETCH, "W"), "asta 10 bello 2").startswith("One card moves one dog.")


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_verb_is_ever_called_unknown(language):
    context = context_at(SKETCH, HAND, language)
    for word, *_ in verb_lexicon(language).meanings:
        assert typed(context, f"9 {word}") != context.catalog("prompt.unknown", word=word)


def test_moves_names_the_cards_and_puts_the_playable_ones_first():
    context = context_at("12/s/h/h", "2 8 9 10")
    first, last = legal_moves(context, context.draft)
    assert first.startswith("[2a]") and last == "Stuck: 8, 9, 10 (blocked)."
    context = context_at(SKETCH, "A 6 K", phase=Phase.GIVE)
    assert legal_moves(context, context.draft)[0].endswith("Ace, 6 or King.")
