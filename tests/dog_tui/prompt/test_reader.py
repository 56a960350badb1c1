"""Only an unmistakable order spends a card. What may be a move is offered, or not understood."""

import re
from contextlib import suppress
from itertools import product

import pytest
from msgspec.structs import replace

from dog_engine.game import Phase
from dog_engine.variant import TABLE_SIZES, teams_for
from dog_net.protocol.codes import SeatKind
from dog_tui.language.catalog import LANGUAGES, topic
from dog_tui.language.dogs_and_landmarks import DOG_NAMES
from dog_tui.language.words import words_of
from dog_tui.prompt import types as cmd
from dog_tui.prompt.moves.spec import OutOfTurn, ParseError
from dog_tui.prompt.reader import preview, read
from dog_tui.prompt.verb_arguments import BadArguments
from tests.dog_tui.prompt.positions import NAMES, SKETCH, context_at, entered

# `{dog}` is the typist's own dog, `{rival}` a dog of the next seat, and `{mate}` gets the gift.
REMARKS = """
a king!, a king, the king, my king, king!, king :), king..., "king", a 9, a nine, a 9!, 9 :D,
ace <3, kings, two kings, aces, wild, twice, one, eleven, two cards, two down, two out, two in,
four to go, nine more, one more, just a nine, that nine, take five, take that, i want the king,
i like the ace, give me a king, i'd play the king, don't play the 9, never the joker,
not the king, no king, a king for {mate}, {mate} takes the king, {mate} gives a king,
{mate} starts, i start, let's go, let's start, get out, come out, out, new, gate, go, go home,
goal, goal!, backwards, change, drop, go {dog} go, go {dog}, {dog}, {dog}!, my dog {dog},
{dog} is 9, {dog} gets a 9, {dog} goes 9, {dog} 4 from the barn, {dog} 9 or 4, {dog} 9?,
not {dog} 9, {dog} and {rival}, hit it, kill {rival}, the 9 or the 4, maybe {dog} 9, was, war,
wax, jam, job, jog, jet, jar, am, an, at, we, ah, w8, 4u, ja, Ja!, jaa, je, jo, joa, jap, wo, wau,
au, ein König!, der König, mein Ass, die Dame, Junge, Junge!, Bauer, gib acht,
gib mir einen König, ich will den König, nicht den König, kein Ass, Tor, Tor!, raus, raus!, neu,
zwei raus, zwei im Stall, noch eine Runde, geht die 9, zieh ich die 9, {dog} läuft 9,
{dog} noch 4, {dog} 4 vor dem Stall, mein Hund {dog}, spiel die 9 nicht, ich kann nicht, zäh, elf,
play a card, give a card, ab,
two in the barn, 2 in the barn, nine in, k.o., a.k.a., {dog} go, {dog} starts, i pass,
ich kann starten, jä, jö, ä, à, á, kä, wä, wm, ka, kp, jmd, jag
"""


def tables(language, phase):
    """Every seat of every table, with one dog out, so that nearly any card has one use."""
    for seats in TABLE_SIZES:
        for teams, seat in product(teams_for(seats), range(seats)):
            lanes = [f"{16 * each + 3}" for each in range(seats)]
            hand = "A 2 4 5 8 9 J Q K W"
            yield context_at("/".join(lanes), hand, language, phase=phase, seat=seat, teams=teams)


def spends_a_card(line, context):
    with suppress(ParseError, BadArguments):
        command = read(line, context)
        return isinstance(command, cmd.Choose) and command.draft.action is not None
    return False


@pytest.mark.parametrize("phase", [Phase.GIVE, Phase.PLAY])
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_remark_spends_a_card(language, phase):
    for context in tables(language, phase):
        seat, rules = context.view.seat, context.view.rules
        named = {
            "dog": DOG_NAMES[seat][0],
            "rival": DOG_NAMES[(seat + 1) % rules.seats][0],
            "mate": NAMES[rules.gift_to(seat)],
        }
        lines = re.split(r",\s", REMARKS.strip().format(**named))
        assert [line for line in lines if spends_a_card(line, context)] == [], seat


def prose(entry):
    if isinstance(entry, str):
        return entry
    return " ".join(map(prose, entry.values() if isinstance(entry, dict) else entry))


@pytest.mark.parametrize("language", LANGUAGES)
def test_of_all_the_words_in_the_story_only_cards_and_orders_spend_one(language):
    texts = (prose(topic(each, name)) for each in LANGUAGES for name in ("dogs", "moves", "story"))
    words = {
        word for text in texts for word in words_of(re.sub("{.*?}", "", text)) if word.isalpha()
    }
    assert len(words) > 1500
    spending = set()
    for seat in range(6):
        lanes = "/".join(f"{16 * each + 3}" for each in range(6))
        context = context_at(lanes, "A 2 4 5 8 9 J Q K W", language, seat=seat)
        spending |= {word for word in words if not context.lexicon.whole(word)} & {
            word for word in words if len(word) < 6 and spends_a_card(word, context)
        }
    assert spending == set()


def test_the_ace_starts_in_shorthand_though_that_spells_a_word():
    """Nobody says a bare `as`, and it is the commonest move of all."""
    assert entered(context_at("h/h/h/h", "A K"), "as") == "A 0:start"


def test_a_card_that_is_only_mentioned_is_offered():
    context = context_at(SKETCH, "A 4 K", phase=Phase.GIVE)
    assert {entered(context, line) for line in ("a king!", "the king", "king :)")} == {
        "guess: give K"
    }
    assert preview("a king!", context).draft.card == "K"


@pytest.mark.parametrize(
    ("language", "line", "action"),
    [
        ("en", "run the front dog with the 9", "9 0:40+9"),
        ("en", "move my leading dog 9", "9 0:40+9"),
        ("en", "9 with the dog in front", "9 0:40+9"),
        ("en", "nine with the dog closest to the barn", "9 0:40+9"),
        ("en", "run the last dog with the 9", "9 0:2+9"),
        ("en", "move the one at the back 9", "9 0:2+9"),
        ("en", "move the back dog 4", "4 0:2+4"),
        ("en", "play the 9, but not with asta", "9 0:40+9"),
        ("en", "9 with any dog except bello", "9 0:2+9"),
        ("en", "i think i'll move asta 9 lol", "9 0:2+9"),
        ("en", "swap asta with anyone but emma or momo", "J 0:2x1:10"),
        ("en", "swap asta with robo but not emma", "J 0:2x1:10"),
        ("en", "swap asta with the leader", "J 0:2x1:10"),
        ("en", "swap the leader with my last dog", "J 0:2x1:10"),
        ("en", "swap my front dog with robo's rear dog", "J 0:40x1:20"),
        ("en", "catch the leader", "8 0:2+8"),
        ("de", "zieh den vordersten Hund mit der 9", "9 0:40+9"),
        ("de", "die 9 mit dem Hund ganz hinten", "9 0:2+9"),
        ("de", "spiel die 9, aber nicht mit Asta", "9 0:40+9"),
        ("de", "tausche Asta mit jedem ausser Emma und Momo", "J 0:2x1:10"),
    ],
)
def test_a_described_dog_is_the_right_one_and_is_offered(language, line, action):
    assert entered(context_at("2,40/20,10/h/54", "4 8 9 J", language), line) == f"guess: {action}"


def test_an_exception_is_left_out_of_the_question():
    context = context_at("2/20,10/h/54", "J")
    choices = read("swap asta with anyone but emma", context).draft.choices
    assert {choice.draft.trips[1].origin for choice in choices} == {10, 54}
    alone = context_at("2/20/h/h", "J")
    assert entered(alone, "swap asta with anyone but emma").endswith("ruled out.")


@pytest.mark.parametrize(
    "line",
    [
        *("run the lazy dog with the 9", "move the other dog 9", "run the second dog with the 9"),
        *("move the dog behind emma 9", "move the dog in front of emma 9", "don't move asta 9"),
        *("run the new dog with the king", "play anything but the 9", "start without the king"),
        *("swap asta with whoever is closest", "swap asta with anyone but emma, fido or momo"),
        *("move asta 9 unless that is risky", "play the 9 if emma is near", "asta 9 or bello 9"),
        *("move asta, no bello, 9", "not bello 9", "move bello w the 9", "start w king"),
        *("zieh den anderen Hund mit der 9", "zieh Asta nicht 9", "spiel die 9 mit Asta nicht"),
    ],
)
def test_what_cannot_be_worked_out_is_neither_played_nor_offered(line):
    said = entered(context_at("2,40/20,10/h/54", "4 9 J K W", "de"), line)
    assert said == cmd.Query(cmd.QueryKind.ASK, line) or said.endswith(".")


@pytest.mark.parametrize(
    ("language", "line", "meant"),
    [
        ("en", "strat with king", "start with king"),
        ("en", "play the sevn", "play the seven"),
        ("en", "belo 9", "Bello 9"),
        ("en", "swpa asta wiht emma", "swap asta with emma"),
        ("en", "kign", "king"),
        ("en", "hnit", "hint"),
        ("de", "tasche Asta mit Emma", "tausche Asta mit Emma"),
        ("de", "Asta vier zurüvk", "Asta vier zurück"),
    ],
)
def test_a_slip_of_the_fingers_is_asked_about(language, line, meant):
    assert entered(context_at(SKETCH, "4 7 9 J K", language), line) == f"did you mean: {meant}"


@pytest.mark.parametrize("line", ["pet bello", "otto", "take the lamp", "give asta a hug", "jump"])
def test_a_line_that_only_resembles_a_move_gets_an_answer(line):
    context = context_at(SKETCH, "4 7 9 J K")
    assert read(line, context) == cmd.Query(cmd.QueryKind.ASK, line)
    assert not preview(f"{line} ", context).problem


def test_a_word_that_nobody_knows_is_named_unless_it_may_be_meant_for_people():
    context = context_at(SKETCH, "9")
    assert read("frobnicate", context) == cmd.Query(cmd.QueryKind.ASK, "frobnicate")
    me, *others = context.table.seats
    seats = (me, *(replace(seat, kind=SeatKind.BOT) for seat in others))
    alone = context._replace(table=replace(context.table, seats=seats))
    assert entered(alone, "frobnicate") == 'I don\'t know "frobnicate".'
    assert entered(alone, "Frönz") == 'I don\'t know "Frönz".'


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "my dog asta"), ("en", "and asta, the dog"), ("en", "asta!"), ("de", "mein Hund Asta")],
)
def test_a_fragment_about_a_dog_plays_no_card_while_its_name_alone_answers(language, line):
    context = context_at("20,30/h/h/h", "5", language)
    assert entered(context, "5", line) == "guess: 5 0:20+5"
    assert entered(context, "5", "asta") == "5 0:20+5"


def test_an_answer_comes_before_a_verb():
    context = context_at("20,30/h/h/h", "4 9")
    assert entered(context, "4", "asta", "back") == "4 0:20-4"
    assert entered(context, "9", "back") == cmd.Back()


@pytest.mark.parametrize("line", ["9", "9b", "move bello 9", "fold", "swap asta with emma"])
def test_an_order_out_of_turn_is_told_to_wait(line):
    with pytest.raises(OutOfTurn):
        read(line, context_at(SKETCH, "9")._replace(draft=None))


def test_half_a_word_keeps_the_preview_and_is_no_mistake():
    context = context_at(SKETCH, "6 9")
    whole = "move bello 6 into the barn"
    previews = [preview(whole[:length], context) for length in range(1, len(whole) + 1)]
    assert [whole[: n + 1] for n, seen in enumerate(previews) if seen.problem] == []
    assert preview("move bello 6 int", context).draft == previews[-1].draft
    assert preview("move emma 9", context).problem
