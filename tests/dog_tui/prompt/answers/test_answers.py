"""Answers are true of the position, at any moment and table, and give nothing away."""

import re
from random import Random

import pytest
from msgspec import structs

from dog_engine.bots import Advice, Level, choose
from dog_engine.bots.hint_reasons import explain
from dog_engine.cards import Card
from dog_tui.language.catalog import topic
from dog_tui.language.dogs_and_landmarks import DOG_NAMES
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_moves
from dog_tui.prompt.answers.answerer import Answerer
from dog_tui.prompt.answers.cues import examples_in
from dog_tui.prompt.answers.topics import topic_named
from dog_tui.prompt.moves.spec import ParseError
from dog_tui.prompt.reader import read
from dog_tui.prompt.verb_arguments import BadArguments
from tests.dog_tui.prompt.answers.moments import EXAMPLES, context_for

SIX = "2,8/18,24/34,40/50,56/66,72/82,88"


def answer_to(line, context, answerer=None):
    return (answerer or Answerer(context)).answer(cmd.Query(cmd.QueryKind.ASK, line), context, None)


def said(line, context, answerer=None):
    answer = answer_to(line, context, answerer)
    texts = [each.text for each in answer.lines]
    if request := answer.advice:
        action = choose(Level.PUP, request.view, Random(0))
        texts.append(request.word(Advice(action, explain(request.view, action))))
    return " ".join(texts)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("what are my cards", "You hold 5, 9."),
        ("how far is asta from the barn", "Asta is 45 steps from her barn."),
        ("how far is bello", "Bello is four steps from his barn. Cards that get him in: 4, 5, 6"),
        ("how far is asta from emma", "Emma is three steps behind Asta."),
        ("is asta safe", "Asta can be caught by Emma (with 3 or 7)."),
        ("is bello safe", "Bello is safe for now"),
        ("can i catch anyone", "Yes. 9: Asta runs 9"),
        ("can i play the king", "You hold no King. You hold 5, 9."),
        ("should i play the 9 with asta", "Yes, that is Barry's choice too. 9: Asta"),
        ("should i play the 9 with bello", "There is better. 9: Bello"),
        ("the 5 or the 9, which is better", "9 is the better choice. 9: Asta"),
        ("should i move bello or asta", "Asta is the better choice. 9: Asta"),
        ("can i do anything at all", "You can play 5 or 9. Type moves"),
        ("how far behind me is emma", "Emma is three steps behind Asta."),
        ("can fido catch asta", "Fido cannot catch Asta with one card. Asta can be caught by"),
        ("how can i protect asta", "No card of yours gets Asta out of reach."),
        ("i cant find emma", "Emma is just past Robo's gate"),
        ("who is blue", "Robo is blue"),
        ("who is magenta", "Lea is purple"),  # As it looks in 16 colours.
        ("is the orange one on my side", "Yes. You play with Mia"),
        ("is emma on my side", "No. Emma belongs to Robo."),
        ("how many nines are left", "9: 8 in the deck, 0 played since the last shuffle, 1 in your"),
        ("which dog is furthest from home", "Emma has furthest to go"),
        ("which of my dogs is farthest from the barn", "Asta has furthest to go"),
        ("welcher Hund ist am weitesten vom Stall weg", "Emma has furthest to go"),
        ("which dog is furthest", "Bello is furthest along"),
        ("whose turn is it", "It is your turn."),
        ("who is my partner", "You play with Mia"),
        ("what is the F on the board", "On the board, F is Fido. Fido belongs to Robo."),
    ],
)
def test_an_answer_is_true_of_the_position(line, text):
    assert said(line, context_for([], "20,61/17,29/h/h", "5 9")).startswith(text)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("Mit wem kann ich tauschen?", "Jack: Asta swaps with"),
        ("please do not play the 5", "Nothing is played. You could play 6 or Jack instead."),
        ("if i play the 5, can i still play the 6 afterwards", "You cannot play the 6. Emma is"),
        ("how far is asta from the barn if i play the 6", "After that, Asta is 50 steps"),
        ("the 6 smells of adventure", "You can play the 6. 6: Asta"),
        ("that queen is a wallflower", "You cannot play the Queen. Emma is fresh"),
        ("emma, the old trombone", "Robo's Emma is"),
        ("may i pass emma", "Emma blocks Asta, 7 ahead."),
        ("which of my dogs are home already", "In the barn: Bello."),
        ("what takes bello deeper", "Cards that take him deeper: Ace"),
        ("i have 5 minutes", "The game is saved"),
    ],
)
def test_what_a_line_names_denies_or_supposes_decides_its_answer(line, text):
    assert text in said(line, context_for([], "9,b1/s/h/54", "5 6 J Q"))


@pytest.mark.parametrize("line", ["not the 5 but the 6", "die Sechs, nicht die Fünf"])
def test_a_correction_offers_the_other_card(line):
    then = answer_to(line, context_for([], "9/h/h/h", "5 6")).then
    assert isinstance(then, cmd.Propose) and then.draft.card is Card.SIX


def test_the_way_out_of_danger_is_named():
    text = said("how can i protect asta", context_for([], "20/10/h/h", "2 9"))
    assert text.startswith("This gets Asta out of reach. 9: Asta")


def test_the_swap_with_the_leader_is_offered():
    answer = answer_to("swap asta with the leader", context_for([], "2/10,20/30/54", "J"))
    assert isinstance(answer.then, cmd.Propose)
    assert [trip.origin for trip in answer.then.draft.trips] == [2, 10]


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_line_that_is_not_followed_gets_two_suggestions_that_are(language):
    context = context_for([language], hand="4 9 J K")
    text = said("grmbl partner flurb zonk wibble", context)
    opening, first, _, second, _ = text.split('"')
    assert first != second
    assert not any(said(line, context).startswith(opening) for line in (first, second))


@pytest.mark.parametrize(
    ("line", "is_help"),
    [
        *(("is asta safe", True), ("should i play the 9", True), ("how many kings are left", True)),
        *(("can i play the 9", False), ("where is asta", False), ("what does a jack do", False)),
    ],
)
def test_a_reply_says_whether_it_is_a_help(line, is_help):
    assert (answer_to(line, context_for([], hand="4 9 J K")).help is not None) == is_help


def test_a_fixed_answer_fits_the_table():
    assert "may not" in said("can i win with a joker", context_for([]))
    assert "may make" in said("can i win with a joker", context_for([], house=["joker-finish"]))
    assert "alone" in said("how do teams work", context_for([], "h/h/h"))


def test_every_topic_answers_a_line_that_names_nothing():
    context = context_for([], hand="4 9 J K")
    for name in topic("en", "topics"):
        if not topic_named(name).naming:
            reply = Answerer(context).answer(cmd.Query(cmd.QueryKind.ASK, "", name), context, None)
            assert reply.lines or reply.then or reply.offer or reply.advice, name


def test_a_pronoun_is_the_dog_last_named():
    context = context_for([], "20,61/17,29/h/h", "5 9")
    answerer = Answerer(context)
    said("where is bello", context, answerer)
    assert said("is he safe", context, answerer).startswith("Bello is safe")


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_dog_has_its_own_lines_and_varies_them(language):
    context = context_for([language], SIX)
    answerer, names = Answerer(context), [name for seat in DOG_NAMES for name in seat]
    lines = [said(f"pet {name}", context, answerer) for name in names * 2]
    anonymous = {re.sub("|".join(names), "", line)[:40] for line in lines}
    assert len(anonymous) == len(lines)


def test_free_talk_is_offered_as_chat_only_with_people_at_the_table():
    line = "my aunt lives in Bern"
    assert answer_to(line, context_for(["people"])).then == cmd.Greet(line)
    assert "Barry" in said(line, context_for([]))


def test_the_cards_played_come_with_my_gift():
    context = context_for(["exchange"], hand="K")
    context = context._replace(view=context.view._replace(discards=(Card.KING,) * 2, gift=None))
    pile, unseen, gift = (
        Answerer(context).answer(cmd.Query(cmd.QueryKind.PLAYED), context, None).lines
    )
    assert pile.text.endswith("King (2x).") and "King (5x)" in unseen.text
    assert "Choose a card" in gift.text


@pytest.mark.parametrize(
    ("tags", "table"),
    [
        ("de", {}),
        ("exchange people", {"position": "h/h/h/h"}),
        ("other", {"position": "s/20,b4/h", "seat": 1}),
        ("de lobby", {}),
        ("end", {"position": SIX, "seat": 5}),
        ("watching", {}),
        ("", {"position": "h/20", "hand": "5"}),
        ("de other", {"position": "b1,b2,b3,b4/h/40/s", "hand": ""}),
    ],
)
def test_at_any_moment_a_line_gets_an_answer_and_plays_no_card(tags, table):
    context = context_for(tags.split(), **{"hand": "4 9 J K"} | table)
    answerer = Answerer(context)
    for line in (example.text for _, example in EXAMPLES[len(tags) % 11 :: 11]):
        try:
            command = read(line, context)
        except (ParseError, BadArguments):
            continue
        assert not isinstance(command, cmd.Choose | cmd.AutoMove), line
        if isinstance(command, cmd.Query):
            answer = answerer.answer(command, context, None)
            assert not isinstance(answer.then, cmd.Choose | cmd.AutoMove), line
            assert answer.then or answer.offer or answer.advice or answer.lines[0].text, line


def test_no_answer_but_advice_depends_on_the_bots_judgement_or_leaks_a_help(monkeypatch):
    """Every example of every topic, at a table without hints, with the judgement turned round."""
    context = context_for([], hand="4 7 9 J K")
    context = context._replace(table=structs.replace(context.table, hints=False))
    ranked = about_moves.ranked_moves(context.view)
    lines = [each.text for each in examples_in("en") if not topic_named(each.topic).is_aside]

    def free_answers(moves):
        monkeypatch.setattr(about_moves, "ranked_moves", lambda view: moves)
        answers = ((line, answer_to(line, context)) for line in lines)
        return {line: [each.text for each in a.lines] for line, a in answers if a.help is None}

    free = free_answers(ranked)
    assert len(free) > 500 and free == free_answers(ranked[::-1])
    helps = re.compile("can be caught by|played since the last shuffle")
    assert [line for line, texts in free.items() if helps.search(" ".join(texts))] == []


@pytest.mark.parametrize("line", ["can my dogs hop over each other in the barn?", "can i overtake"])
def test_an_answer_on_passing_says_that_the_barn_allows_none(line):
    assert re.search("In the barn.*(no dog passes|cannot pass)", said(line, context_for([])))


@pytest.mark.parametrize(
    ("tags", "line", "text"),
    [
        (["de"], "Regeln erklären bitte", "Du und dein Gegenüber"),
        ([], "rules again please", "You and the player opposite"),
        ([], "rules 99", "The rules have no page"),
        ([], "rules qwrtz", "The rules have no page"),
    ],
)
def test_everyday_words_after_rules_are_no_missing_page(tags, line, text):
    context = context_for(tags)
    answer = Answerer(context).answer(read(line, context), context, None)
    assert answer.lines[0].text.startswith(text)


def test_moving_deeper_gets_no_dog_into_the_barn():
    context = context_for([], "b1,20/17,29/h/h", "2 9")
    assert said("can i get a dog into the barn", context).startswith("No card of yours gets a dog")
    assert said("can i move asta deeper into the barn", context).startswith("Yes. 2: Asta moves up")


@pytest.mark.parametrize(
    ("line", "now", "offered"),
    [
        *(("the bots are too slow", *paces) for paces in ((1.5, 0.3), (0.3, 0), (0, None))),
        *(("the bots are too fast", *paces) for paces in ((0, 2), (2, 3), (5, None))),
    ],
)
def test_the_pace_that_is_offered_lies_the_way_that_was_asked_for(line, now, offered):
    context = context_for([])
    offer = answer_to(line, context._replace(table=structs.replace(context.table, pace=now))).offer
    assert (offer and offer.on_yes.requests[0].seconds) == offered
