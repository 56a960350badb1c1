import re
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing

import pytest

from dog_engine.cards import Card
from dog_engine.game import Phase
from dog_engine.view import legal_actions
from dog_net.client.events import RequestRefused
from dog_net.protocol.codes import Permission
from dog_tui.draft.draft import Draft
from dog_tui.language.catalog import Catalog
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.tutorial import Coach, Tutorial
from dog_tui.prompt.types import Choose
from dog_tui.session.player_session import PlayerSession
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.story.words.move_options import OptionWords
from tests.dog_tui.sample_games import DE, EN, text_of


async def pauses(tutorial: Tutorial) -> AsyncIterator[tuple[PlayerSession, Coach, list[TextLine]]]:
    """Each moment at which the tutorial waits for the learner, with what led up to it."""
    try:
        while True:
            client, coach = await tutorial.open(), tutorial.coach
            session, lines = (
                PlayerSession(
                    client, SettingsStore(Settings(language=coach.catalog.language)), coach=coach
                ),
                [],
            )
            async for news in client:
                assert not isinstance(news, RequestRefused)
                lines += session.handle(news).lines
                if coach.done or (coach.wanted is not None and session.draft):
                    yield session, coach, lines
                    lines = []
                if coach.done:
                    break
            if not tutorial.advance():
                return
    finally:
        await tutorial.close()


def as_the_task_says(coach: Coach) -> str:
    assert coach.example in coach.task
    return coach.example


@pytest.mark.parametrize("catalog", [EN, DE], ids=["en", "de"])
@pytest.mark.parametrize(
    "line_for", [as_the_task_says, lambda coach: "auto"], ids=["typed", "auto"]
)
async def test_the_tutorial_is_played_through_to_a_win(
    catalog: Catalog, line_for: Callable[[Coach], str]
) -> None:
    chapters = 0
    async for session, coach, lines in pauses(Tutorial(catalog, "Ueli", pace=0, plain=True)):
        assert any(line.tone is Tone.COACH for line in lines)
        assert len(coach.task) <= 150
        assert coach.done or coach.reason
        endings = [line.text.lower() for line in lines if line.tone is Tone.ENDING]
        assert not any(catalog("story.round", round=1).lower() in text for text in endings)
        if coach.done:
            chapters += 1
        else:
            reply = await session.submit(line_for(coach))
            assert not (reply.lines or session.draft), coach.task
    assert chapters == Tutorial.count
    assert session.view
    assert session.view.winners == (0, 2)


async def test_any_other_legal_move_is_turned_down_and_costs_nothing() -> None:
    turned_down = 0
    async for session, coach, _ in pauses(Tutorial(EN, "Mia", pace=0)):
        view = session.view
        assert view
        others = [action for action in legal_actions(view) if coach.objection(action)]
        assert len(legal_actions(view)) - len(others) == (0 if coach.done else 1)
        for action in others[:3]:
            (line,) = session.run(Choose(Draft.of(view, action))).lines
            assert line.tone is Tone.COACH
            assert not session.client.in_flight
            turned_down += 1
        if coach.done:
            assert view.may_act or view.phase is Phase.OVER
        else:
            await session.submit("auto")
    assert turned_down > 20


async def test_a_seven_may_be_shared_out_in_either_order() -> None:
    tutorial = Tutorial(EN, "Ueli", pace=0)
    while "Seven" not in tutorial.coach.title:
        assert tutorial.advance()
    async with aclosing(pauses(tutorial)) as moments:
        session, _, lines = await anext(moments)
        assert lines[0] == TextLine("5/7 Seven", Tone.CHAPTER)
        await session.submit("7 cora 2 bello 5 barn")
        _, coach, lines = await anext(moments)
    assert coach.done
    assert "Emma" in text_of(lines)


async def test_undo_repeats_a_lesson_and_never_goes_backstage() -> None:
    async with aclosing(pauses(Tutorial(EN, "Ueli", pace=0))) as moments:
        session, coach, _ = await anext(moments)
        first_task = coach.task
        assert Permission.UNDO not in session.table.may
        for line in ("auto", "undo"):
            await session.submit(line)
            await anext(moments)
            assert (coach.task == first_task) == (line == "undo")


def test_skipping_every_chapter_ends_with_the_offer_of_a_game() -> None:
    tutorial = Tutorial(EN, "Ueli")
    assert sum(iter(tutorial.advance, False)) == Tutorial.count - 1
    assert "Barry" in text_of(tutorial.farewell())
    assert "real game" in tutorial.offer


@pytest.mark.parametrize(
    ("catalog", "signs"),
    [
        (EN, "A is Asta|frame|numbered|tracks|cross|option warns|counter|Down|Tab |click|star,"),
        (DE, "A ist Asta|Rahmen|Löcher|Spuren|Kreuz|warnt|Zähler|Pfeil|Tab |Klick|Stern"),
    ],
    ids=["en", "de"],
)
@pytest.mark.parametrize("plain", [False, True])
async def test_signs_and_keys_are_taught_where_there_is_a_board(
    catalog: Catalog, signs: str, plain: bool
) -> None:
    said = ""
    async for session, coach, lines in pauses(Tutorial(catalog, "Ueli", pace=0, plain=plain)):
        said += text_of([line for line in lines if line.tone is Tone.COACH]) + coach.task
        if not coach.done:
            await session.submit("auto")
    for sign in (*signs.split("|"), " ! ", " ? "):
        assert (sign in said) != plain, sign
    # Brackets mean different things with and without colour, and codes are never shown.
    assert not re.search(r"[][{}<>#@_]|\b(Ra|home|Ziel)\b", said)


async def test_the_learner_runs_a_queen_and_a_king_and_sees_the_hands_shrink() -> None:
    runs, dealt = set(), set()
    async for session, coach, _ in pauses(Tutorial(EN, "Ueli", pace=0)):
        view = session.view
        assert view
        dealt.add(view.rules.hand_size(view.round))
        if coach.wanted is not None:
            draft = Draft.of(view, coach.wanted)
            runs |= {(draft.card, trip.steps) for trip in draft.trips}
            await session.submit("auto")
    assert {(Card.QUEEN, 12), (Card.KING, 13)} <= runs
    assert dealt == {6, 5}


async def test_only_the_queen_runs_clear_of_a_warning() -> None:
    tutorial = Tutorial(EN, "Ueli", pace=0)
    tutorial.advance()
    async with aclosing(pauses(tutorial)) as moments:
        session, coach, _ = await anext(moments)
        while "warning" not in coach.task:
            await session.submit("auto")
            await anext(moments)
        view, wording = session.view, OptionWords(EN, warns=True)
        assert view
        for action in legal_actions(view):
            draft = Draft.of(view, action)
            warned = any(each.is_bad for each in wording.of_move(draft, draft.trips[0].dog))
            assert warned == (action != coach.wanted)


@pytest.mark.parametrize("name", ["Root", "Max", "léa", "Ueli"])
async def test_the_bots_keep_their_names_and_letters_and_a_hint_its_reason(name: str) -> None:
    async with aclosing(pauses(Tutorial(EN, name, pace=0))) as moments:
        session, coach, _ = await anext(moments)
        assert session.seating.names[1:] == ("Robo", "Mia", "Lea")
        assert session.seating.letters[1:] == ("R", "M", "L")
        assert coach.reason in text_of(list((await session.submit("hint")).lines))


@pytest.mark.parametrize(
    ("catalog", "name", "renamed"), [(EN, "Mia", "Maja"), (DE, "lea", "Lisa"), (EN, "Robo", "Rudi")]
)
async def test_a_bot_leaves_its_name_to_a_learner_who_has_the_same(catalog, name, renamed):
    said = ""
    async for session, coach, lines in pauses(Tutorial(catalog, name, pace=0)):
        assert session.seating.names[0] == name and renamed in session.seating.names
        assert session.seating.letters[1:] == ("R", "M", "L")
        said += text_of([line for line in lines if line.tone is Tone.COACH])
        said += coach.task + coach.reason
        if not coach.done:
            await session.submit("auto")
    assert renamed in said
    assert not re.search(rf"\b{name}s?\b", said, re.IGNORECASE)
