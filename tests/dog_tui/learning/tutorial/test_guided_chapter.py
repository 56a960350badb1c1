import re
from collections.abc import Callable
from contextlib import aclosing, closing

import pytest

from dog_engine.cards import Card
from dog_engine.game import Phase
from dog_engine.view import legal_actions
from dog_net.client.events import RequestRefused
from dog_tui.draft.draft import Draft
from dog_tui.language.catalog import Catalog
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.tutorial.chapters import CHAPTERS
from dog_tui.learning.tutorial.guided_chapter import GuidedChapter
from dog_tui.prompt.types import Choose
from dog_tui.session.results import Exit
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.story.words.move_options import OptionWords
from tests.dog_tui.sample_games import DE, EN, text_of


async def pauses(catalog=EN, name="Ueli", plain=False, first=1):
    """Each moment at which the tutorial waits for the learner, with what led up to it."""
    store = SettingsStore(Settings(name=name, language=catalog.language, pace=0))
    for number in range(first, len(CHAPTERS) + 1):
        chapter, lines = GuidedChapter(store, number), []
        with closing(chapter.session()) as session:
            if plain:
                session.play_line_by_line()
            while True:
                news = await anext(session.client)
                assert not isinstance(news, RequestRefused)
                lines += session.handle(news).lines
                if chapter.ending or (chapter.wanted is not None and session.draft):
                    yield session, chapter, lines
                    lines = []
                if chapter.ending:
                    break


def reason_of(session):
    chapter, view = session.guide, session.view
    return "" if chapter.ending else chapter.reason(session.catalog, session.seating, view, None)


def as_the_task_says(chapter: GuidedChapter) -> str:
    assert chapter.example in chapter.briefing.task
    return chapter.example


@pytest.mark.parametrize("catalog", [EN, DE], ids=["en", "de"])
@pytest.mark.parametrize(
    "line_for", [as_the_task_says, lambda chapter: "auto"], ids=["typed", "auto"]
)
async def test_the_tutorial_is_played_through_to_a_win(
    catalog: Catalog, line_for: Callable[[GuidedChapter], str]
) -> None:
    chapters = 0
    async for session, chapter, lines in pauses(catalog, "Ueli", plain=True):
        assert any(line.tone is Tone.GUIDE for line in lines)
        assert len(chapter.briefing.task) <= 150
        assert chapter.ending or reason_of(session)
        endings = [line.text.lower() for line in lines if line.tone is Tone.ENDING]
        assert not any(catalog("story.round", round=1).lower() in text for text in endings)
        if chapter.ending:
            chapters += 1
        else:
            reply = await session.submit(line_for(chapter))
            assert not (reply.lines or session.draft), chapter.briefing.task
    assert chapters == len(CHAPTERS)
    assert session.view
    assert session.view.winners == (0, 2)


async def test_any_other_legal_move_is_turned_down_and_costs_nothing() -> None:
    turned_down = 0
    async for session, chapter, _ in pauses(EN, "Mia"):
        view = session.view
        assert view
        others = [action for action in legal_actions(view) if chapter.objection(action)]
        assert len(legal_actions(view)) - len(others) == (0 if chapter.ending else 1)
        for action in others[:3]:
            (line,) = session.run(Choose(Draft.of(view, action))).lines
            assert line.tone is Tone.GUIDE
            assert not session.client.in_flight
            turned_down += 1
        if chapter.ending:
            assert view.may_act or view.phase is Phase.OVER
        else:
            await session.submit("auto")
    assert turned_down > 20


async def test_a_seven_may_be_shared_out_in_either_order() -> None:
    async with aclosing(pauses(first=5)) as moments:
        session, _, lines = await anext(moments)
        assert lines[0] == TextLine("5/7 Seven", Tone.CHAPTER)
        await session.submit("7 cora 2 bello 5 barn")
        _, chapter, lines = await anext(moments)
    assert chapter.ending
    assert "Emma" in text_of(lines)


async def test_undo_repeats_a_lesson_and_never_goes_backstage() -> None:
    async with aclosing(pauses(EN, "Ueli")) as moments:
        session, chapter, _ = await anext(moments)
        first_task = chapter.briefing.task
        assert "not played anything" in text_of(session.run_line("undo").lines)
        for line in ("auto", "undo"):
            await session.submit(line)
            await anext(moments)
            assert (chapter.briefing.task == first_task) == (line == "undo")


async def test_every_chapter_can_be_skipped() -> None:
    for number in range(1, len(CHAPTERS) + 1):
        async with aclosing(pauses(first=number)) as moments:
            session, _, _ = await anext(moments)
            assert session.run_line("skip").effect == Exit(goes_on=True)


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
    async for session, chapter, lines in pauses(catalog, "Ueli", plain=plain):
        said += text_of([line for line in lines if line.tone is Tone.GUIDE]) + chapter.briefing.task
        if not chapter.ending:
            await session.submit("auto")
    for sign in (*signs.split("|"), " ! ", " ? "):
        assert (sign in said) != plain, sign
    # Brackets mean different things with and without colour, and codes are never shown.
    assert not re.search(r"[][{}<>#@_]|\b(Ra|home|Ziel)\b", said)


async def test_the_learner_runs_a_queen_and_a_king_and_sees_the_hands_shrink() -> None:
    runs, dealt = set(), set()
    async for session, chapter, _ in pauses(EN, "Ueli"):
        view = session.view
        assert view
        dealt.add(view.rules.hand_size(view.round))
        if chapter.wanted is not None:
            draft = Draft.of(view, chapter.wanted)
            runs |= {(draft.card, trip.steps) for trip in draft.trips}
            await session.submit("auto")
    assert {(Card.QUEEN, 12), (Card.KING, 13)} <= runs
    assert dealt == {6, 5}


async def test_only_the_queen_runs_clear_of_a_warning() -> None:
    async with aclosing(pauses(first=2)) as moments:
        session, chapter, _ = await anext(moments)
        while "warning" not in chapter.briefing.task:
            await session.submit("auto")
            await anext(moments)
        view, wording = session.view, OptionWords(EN, warns=True)
        assert view
        for action in legal_actions(view):
            draft = Draft.of(view, action)
            warned = any(each.is_bad for each in wording.of_move(draft, draft.trips[0].dog))
            assert warned == (action != chapter.wanted)


@pytest.mark.parametrize("name", ["Root", "Max", "léa", "Ueli"])
async def test_the_bots_keep_their_names_and_letters_and_a_hint_its_reason(name: str) -> None:
    async with aclosing(pauses(EN, name)) as moments:
        session, _, _ = await anext(moments)
        assert session.seating.names[1:] == ("Robo", "Mia", "Lea")
        assert session.seating.letters[1:] == ("R", "M", "L")
        assert reason_of(session) in text_of(list((await session.submit("hint")).lines))


@pytest.mark.parametrize(
    ("catalog", "name", "renamed"), [(EN, "Mia", "Maja"), (DE, "lea", "Lisa"), (EN, "Robo", "Rudi")]
)
async def test_a_bot_leaves_its_name_to_a_learner_who_has_the_same(catalog, name, renamed):
    said = ""
    async for session, chapter, lines in pauses(catalog, name):
        assert session.seating.names[0] == name and renamed in session.seating.names
        assert session.seating.letters[1:] == ("R", "M", "L")
        said += text_of([line for line in lines if line.tone is Tone.GUIDE])
        said += chapter.briefing.task + reason_of(session)
        if not chapter.ending:
            await session.submit("auto")
    assert renamed in said
    assert not re.search(rf"\b{name}s?\b", said, re.IGNORECASE)
