"""Every screen at every viewport: large targets, whole labels, and no word of a key."""

import re
from random import Random

import pytest

from dog_engine.variant import HouseRule, Rules
from dog_tui.flows import tables
from dog_tui.language.catalog import LANGUAGES, Catalog, topic
from dog_tui.tui.drawing.lobby_table import SeatNumber
from dog_tui.tui.phone import THUMB
from tests.dog_tui.language.entries import entries, placeholders
from tests.dog_tui.tui.player import joining
from tests.dog_tui.tui.touch.thumb import VIEWPORTS, on_a_phone, play_by_taps, seated, with_a_host

KEYS = re.compile(
    r"\b(Enter|Esc|Tab|Backspace|Bksp|PgUp|PgDn|Ctrl|Strg|F\d|Space|Leertaste|Pfeiltasten?|Maus"
    r"|Left and Right|Up and Down|Links und Rechts|[Cc]lick|[Kk]lick\w*)\b"
)
# What the session and the story can say to a guest at a table.
SPOKEN = "answers evening hints menus notices prompt refusals rules session speech story"
HAND = "2 4 7 J K W"
CROWDED = {4: "2,9,20,40/5,18,26/s,56,b4/54,44", 6: "2,92,40,50/5,18/20,30/s,60/70,75/84,88"}
everywhere = pytest.mark.parametrize(
    ("viewport", "language"), [*zip(VIEWPORTS, ("en", "de", "de"), strict=True)]
)


def check(thumb):
    screen, cell, text = thumb.screen, thumb.app.phone.cell, thumb.text
    targets = list(thumb.targets)
    if scene := screen.scene:
        assert not scene.region.overlaps(screen.pad.region), text
        seats = [each for each in scene.grid.targets if isinstance(each[1], SeatNumber)]
        targets += [(seat, region) for region, seat in seats]
    assert targets and screen.pad.region.y >= 1, text
    for name, region in targets:
        assert min(region.width * cell.width, region.height * cell.height) >= THUMB, (name, text)
        assert screen.region.contains_region(region), (name, text)
    assert "…" not in "".join(each.character for row in screen.pad.grid.rows for each in row), text
    story = " ".join(span.text for row in screen.text.rows for span in row)
    assert not KEYS.search(f"{text} {story}")
    assert thumb.page.questions == []


async def visit(thumb, *steps):
    """A step with a dot is a key of the catalogue."""
    for step in steps:
        await thumb.tap(thumb.app.catalog(step) if "." in step else step)
        check(thumb)


@everywhere
@pytest.mark.parametrize("seats", CROWDED)
async def test_a_crowded_turn(viewport, language, seats):
    async with seated(CROWDED[seats], HAND, viewport, {"language": language}) as thumb:
        check(thumb)
        await visit(thumb, "card 2", "card 4", "card K", "card 7", "Asta +", "card J", "option")
        await visit(thumb, "card W", "touch.any_rank", "rank A")


@everywhere
async def test_the_lobby_and_what_opens_over_it(viewport, language):
    back = "screens.back"
    async with with_a_host(viewport, {"language": language}, seats=6) as (host, thumb):
        check(thumb)
        await visit(thumb, "menus.house_rules", "screens.house_rule.idle-jack", back)
        await visit(thumb, "touch.menu", "menus.settings", back, "touch.talk", back)
        await visit(thumb, "touch.ask", "screens.help.title", back)
        await host.say("start")
        await host.say("yes")
        await thumb.until(lambda: "card" in "".join(thumb.names))
        await thumb.settle()
        await visit(thumb, "card", "screens.back")
        for page in ("screens.played.title", "screens.help.title", "screens.game.story"):
            await visit(thumb, "touch.ask", page, back)
        await visit(thumb, "touch.menu", "menus.leave")


@everywhere
async def test_the_result_the_coach_and_the_replay(viewport, language):
    nearly_won, back = "57,b2,b3,b4/12,b3,b4/b1,b2,b3,b4/b1,b2,b3,b4", "screens.back"
    async with seated(nearly_won, "2 3 5 6 8 Q", viewport, {"language": language}, pace=0) as thumb:
        await play_by_taps(thumb, Random(1))
        await visit(thumb, "screens.game.see_result", "touch.figures", back, "touch.menu", back)
        await visit(thumb, "screens.button.replay", "▸", "touch.hands", back)
        await visit(thumb, "screens.button.review")
        await thumb.until(lambda: thumb.screen.review.is_done)
        await thumb.settle()
        await visit(thumb, "touch.answer", "touch.summary", back, "touch.try_again")


async def test_a_spectator_has_the_board_and_no_hand():
    async with (
        with_a_host() as (host, player),
        on_a_phone(joining(host, watch=True), settings={"name": "Mia"}) as thumb,
    ):
        await player.sees("Watching: Mia")
        await host.say("start")
        await thumb.sees("EXCHANGE")
        await thumb.settle()
        check(thumb)
        assert thumb.names == ["Menu", "Talk", "Ask"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_sentence_that_names_a_key_has_another_for_a_phone(language):
    instead = topic(language, "touch")["instead"]
    for name in SPOKEN.split():
        for key, texts in entries(language, name).items():
            assert key in instead or not KEYS.search(" ".join(texts)), key
    for key, other in instead.items():
        usual = Catalog(language).entry(key)
        assert type(other) is type(usual) and not KEYS.search(str(other)), key
        assert isinstance(other, list) or placeholders([other]) <= placeholders([usual]), key


@pytest.mark.parametrize("seats", [3, 5])
async def test_any_taps_on_any_phone_leave_a_way_on(seats):
    chance, viewports = Random(seats), [*VIEWPORTS, (320, 460), (568, 270), (820, 1100), (90, 60)]
    rules = Rules(seats, frozenset({HouseRule.QUICK_START, HouseRule.CANADIAN_SEVEN}))
    async with on_a_phone(tables.solo, rules=rules) as thumb:
        for step in range(140):
            if step % 10 == 0:
                await thumb.turn_to(viewports[step // 10 % len(viewports)])
            targets = [each for each in thumb.targets if not each[0].startswith(("Leave", "Lang"))]
            assert targets, thumb.text
            await thumb.tap_on(chance.choice(targets)[1])


async def test_a_question_in_my_own_words_is_answered():
    async with seated("5/h/h/h", HAND) as thumb:
        await visit(thumb, "touch.ask")
        await thumb.tap(thumb.session.catalog("touch.own_question"))
        await thumb.write("who is my partner")
        await thumb.sees("You play with Mia")
