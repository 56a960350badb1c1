"""The tutorial in the real app, played by the keys that it names."""

import re
import textwrap

import pytest

from dog_tui.flows.tutorial import learn
from dog_tui.language.text_line import Tone
from tests.dog_tui.tui.player import playing

NARROWEST, NARROW_TASK_ROWS = 40, 2
# Chapter by chapter, what is pressed before the last Enter, and what the lesson points out then.
LESSONS = (
    (("right", "▸A◂"), ("right " * 4, "▸9◂")),
    (("right", "▸3◂"), ("right " * 3, "e!"), ("right " * 4, "▸12|12◂")),
    (("down", ""), ("left", "")),
    (("right", "▸A◂"), ("right right", "▸4◂"), ("right right", "▸8◂")),
    (("right " * 3 + "enter " + "right " * 5, "Cora  ◂ 2 ▸"),),
    (("left left", "Momo"), ("left", "Cora.*4")),
    (("right", "▸3◂"), ("left left", "▸13|13◂"), ("right", "▸5◂")),
)


async def barry_waits(player):
    def is_waiting():
        session = player.session
        return session and (session.guide.ending or (session.draft and session.guide.wanted))

    await player.until(is_waiting)
    await player.settle()


def text_in(player, region):
    rows = player.text.splitlines()[region.y : region.bottom]
    return " ".join(word for row in rows for word in row[region.x : region.right].split())


def cut_off(player):
    """Whatever of Barry's last words and of the task cannot be read in the story panel."""
    area, task = player.screen.area, player.session.guide.briefing.task
    without_scrollbar = area.story.region.shrink((0, 1, 0, 0))
    shown = text_in(player, without_scrollbar) + text_in(player, area.lesson.region)
    said = []
    for line in reversed(player.screen.sitting.lines):
        if line.tone not in (Tone.GUIDE, Tone.CHAPTER):
            break
        said.append(line.text)
    assert said
    assert len(textwrap.wrap(task, NARROWEST)) <= NARROW_TASK_ROWS
    return [text for text in (*said, task) if text not in shown]


@pytest.mark.parametrize(
    ("language", "terminal"),
    [("en", {}), ("de", {"NO_COLOR": "1"})],
    ids=["en", "de-outlined"],
)
async def test_every_lesson_fits_the_panel_and_its_keys_play_its_move(language, terminal):
    start, hidden = learn, []
    async with playing(start, settings={"language": language}, terminal=terminal) as player:
        for lessons in LESSONS:
            await barry_waits(player)
            session = player.session
            for keys, sign in lessons:
                hidden += cut_off(player)
                decision = session.view.decision
                await player.press(*keys.split())
                assert re.search(sign, player.text)
                assert player.screen.selection.previewed.action
                await player.press("enter")
                await player.until(lambda s=session, d=decision: s.view.decision > d)
                await barry_waits(player)
            assert session.guide.ending
            hidden += cut_off(player)
            await player.press("enter")
            await player.until(lambda s=session: player.session is not s)
    assert hidden == []
