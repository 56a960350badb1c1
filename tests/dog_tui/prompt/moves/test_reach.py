"""Every legal result can be chosen and typed, and nothing else can."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from dog_engine.actions import Fold, Play
from dog_engine.cards import Card
from dog_engine.game import Phase
from dog_engine.referee import walk
from dog_engine.variant import TABLE_SIZES, HouseRule, Rules, teams_for
from dog_engine.view import legal_actions
from dog_tui.draft.draft import Draft
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.words import section
from dog_tui.prompt.answers.answerer import Answerer
from dog_tui.prompt.answers.question import Reply
from dog_tui.prompt.moves.errors import error_text
from dog_tui.prompt.moves.listing import legal_moves, move_text, question_with_answers
from dog_tui.prompt.moves.spec import ParseError
from dog_tui.prompt.reader import preview, read
from dog_tui.prompt.types import Choose, Propose, Query
from dog_tui.prompt.verb_arguments import BadArguments
from dog_tui.prompt.verbs import verb_lexicon
from dog_tui.story.words.move_prompts import MovePrompts
from tests.dog_tui.prompt.positions import NAMES, SKETCH, context_of, view_at

# These initials are also a dog's, a card's, or the `s` of starting.
AWKWARD = ("Ueli", "Anna", "Ben", "Sam", "Jo", "Kim")
DOG_LIKE = ("Emma", "Asta", "Fido", "Ida", "Bello", "Otto")


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


@st.composite
def views(draw, most_out=3):
    """The dogs crowd around the starts, where the rules are."""
    seats = draw(st.sampled_from(TABLE_SIZES))
    rules = Rules(seats, teams=draw(st.sampled_from(teams_for(seats))))
    me = draw(st.integers(0, seats - 1))
    fields, taken, lanes = seats * 16, set(), []
    for seat in range(seats):
        ours = seat in rules.team(me)
        deep = draw(st.integers(0, 3)) if ours else 0
        if seat == me and len(rules.team(me)) > 1 and not draw(st.integers(0, 3)):
            deep = 4
        lane = [f"b{depth}" for depth in draw(st.permutations([1, 2, 3, 4]))[:deep]]
        near = st.sampled_from([me * 16, seat * 16, rules.partner(me) * 16])
        for _ in range(draw(st.integers(0, min(4 - deep, most_out if ours else 2)))):
            field = (draw(near) + draw(st.integers(-8, 5))) % fields
            if field not in taken:
                taken.add(field)
                lane.append("s" if field == seat * 16 and draw(st.booleans()) else str(field))
        lanes.append(",".join(draw(st.permutations(lane))) or "h")
    cards = st.sampled_from([*Card, Card.SEVEN, Card.JACK])
    hand = " ".join(draw(st.lists(cards, min_size=1, max_size=3)))
    house = draw(st.frozensets(st.sampled_from(HouseRule)))
    return view_at("/".join(lanes), hand, house, seat=me, teams=rules.teams)


def result(view, action):
    """Raises `IllegalMove`."""
    if isinstance(action, Play) and action.move:
        return action.card, walk(view.rules, view.board, view.seat, action)[-1]
    return action


def legal_results(view):
    return {result(view, action) for action in legal_actions(view)}


def reached(draft, seen):
    """Each finished draft that the choices lead to. Roads that have met are followed once."""
    if draft.action is not None:
        yield draft
    else:
        assert draft.choices, "a dead end was offered"
    for choice in draft.choices:
        after = choice.draft
        moved = frozenset(trip.dog for trip in after.trips)
        stage = (
            after.card,
            after.rank,
            after.dog,
            after.passing,
            after.board,
            moved,
            after.steps_left,
        )
        if stage not in seen:
            seen.add(stage)
            yield from reached(after, seen)


def in_words(draft, name_of):
    card = f"joker as {draft.rank}" if draft.rank else f"play the {draft.card}"
    dogs = [name_of(trip.dog) for trip in draft.trips]
    if draft.passing:
        return "jack" if draft.card else "fold"
    card = card.replace(" A", " ace")
    if draft.played_as is Card.JACK:
        return f"{card} and swap {dogs[0]} with {dogs[1]}"
    if not draft.trips[0].steps:
        return f"{card} to start"
    legs = [
        f"{dog} {abs(run.steps)} steps "
        + ("back" if run.steps < 0 else "into the barn" if run.barn else "past the barn")
        for dog, run in zip(dogs, draft.parts, strict=True)
    ]
    return f"{card}: {', '.join(legs)}"


@examples(120)
@given(views(most_out=2))
@example(view_at(SKETCH, "A 4 7 J W"))
@example(view_at("62,b2,b3,b4/3/30,31/h", "7 W"))
@example(view_at("63,b2,b3,b4/h/31,b2,b3,b4/h", "7 W"))
@example(view_at("61,63,1,b1/0/h/h", "7"))
@example(view_at("s/h/h/h", "J", ["idle-jack"]))
@example(view_at(SKETCH, "A 4 W", phase=Phase.GIVE))
def test_the_choices_reach_every_legal_result_and_no_other(view):
    drafts = reached(Draft(view), set())
    assert {result(view, draft.action) for draft in drafts} == legal_results(view)


def plays(line, context, action):
    command, view = read(line, context), context.view
    return isinstance(command, Choose) and result(view, command.draft.action) == result(
        view, action
    )


@examples(120)
@given(views(), st.sampled_from([NAMES, AWKWARD, DOG_LIKE]), st.randoms(use_true_random=False))
@example(view_at("62,b2,b3,b4/3/30,31/h", "7 W"), AWKWARD, None)
@example(view_at("62,b1,b3,b4/3/30,31/h", "7", ["canadian-seven"]), NAMES, None)
@example(view_at("s/h/h/h", "J", ["idle-jack"]), NAMES, None)
def test_every_legal_result_can_be_typed(view, names, chance):
    context, actions = context_of(view, names=names), legal_actions(view)

    def with_owner(dog):
        return f"{names[dog.seat]}'s {dog_name(dog)}"

    for action in chance.sample(actions, 40) if chance and len(actions) > 40 else actions:
        draft = Draft.of(view, action)
        lines = (move_text(context, draft), in_words(draft, with_owner))
        assert [line for line in lines if not plays(line, context, action)] == []


@examples(60)
@given(views(), st.sampled_from([NAMES, AWKWARD]), st.randoms(use_true_random=False))
def test_a_script_can_name_its_own_dogs_on_every_seat(view, names, chance):
    context, actions = context_of(view, names=names), legal_actions(view)

    def tag(dog):
        return f"@{'abcd'[dog.number]}" if dog.seat == view.seat else dog_name(dog)

    for action in chance.sample(actions, min(len(actions), 20)):
        assert plays(in_words(Draft.of(view, action), tag), context, action)


@examples(60)
@given(views(), st.randoms(use_true_random=False))
def test_an_answer_can_be_typed_as_it_is_listed(view, chance):
    context = context_of(view)._replace(numbered=True)
    draft = chance.choice(context.draft.choices).draft
    while draft.action is None:
        rows = [row for row in question_with_answers(context, draft)[1:] if "any of" not in row]
        for row, choice in zip(rows, draft.choices, strict=False):
            key = row.strip(" [").partition("]")[0]
            assert read(key, context._replace(draft=draft)).draft == choice.draft, row
        draft = chance.choice(draft.choices).draft


@examples(60)
@given(views())
def test_moves_lists_briefly_what_to_type(view):
    context = context_of(view)
    rows = legal_moves(context, context.draft)
    assert len(rows) < 60
    for key, text in re.findall(r"\[([^]]+)\] ([^[\n]+)$", "\n".join(rows), re.MULTILINE):
        if "Type " not in text:
            assert (
                MovePrompts(context.catalog, context.seating).outcome(read(key, context).draft)
                == text
            )


def known_words():
    parts = ("card", "number", "sense")
    phrases = [phrase for part in parts for phrase, _ in section("de", part, "move_words")]
    return st.sampled_from([*phrases, *map(" ".join, verb_lexicon("de").meanings)])


MOVE_WORDS = st.sampled_from(
    [
        "a",
        "b",
        "c",
        "d",
        "asta",
        "bello",
        "fido",
        "ida",
        "e",
        "@a",
        "not",
        "front",
        "my",
        "mia",
        "partner",
        "0",
        "1",
        "2",
        "3",
        "4",
        "7",
        "11",
        "w",
        "j",
        "k",
        "ace",
        "back",
        "barn",
        "past",
        "rest",
        ",",
        "-",
        "+",
        "start",
        "swap",
        "catch",
        "field",
        "k4",
        "the",
        "as",
        "with",
        "give",
        "fold",
        "home",
    ]
)
LINES = st.one_of(
    st.text(max_size=12),
    st.text("abcdeijkwsmr@1347+- ", min_size=1, max_size=8),
    st.lists(MOVE_WORDS, min_size=1, max_size=5).map(" ".join),
    st.lists(MOVE_WORDS | known_words(), min_size=1, max_size=4).map(" ".join),
)


@examples(100)
@given(views(), st.sampled_from(["en", "de"]), st.lists(LINES, min_size=4, max_size=12))
def test_no_line_crashes_or_makes_an_illegal_move(view, language, lines):
    context = context_of(view, language, AWKWARD)._replace(numbered=True)
    for line in lines:
        seen = preview(line, context)
        try:
            command = read(line, context)
        except BadArguments:
            continue
        except ParseError as problem:
            assert error_text(problem, context)
            continue
        if isinstance(command, Query):
            assert Answerer(context).answer(command, context, None) != Reply()
        if not isinstance(command, Choose | Propose):
            continue
        if (action := command.draft.action) is None:
            assert command.draft.choices and question_with_answers(context, command.draft)
            context = context._replace(draft=command.draft)
        else:
            assert seen.draft == command.draft
            assert isinstance(action, Fold) or action.card in view.hand
            assert result(view, action) in legal_results(view)
