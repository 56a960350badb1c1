"""Typing, editing and copying text."""

import asyncio
from concurrent.futures import Future

import pytest
from textual import events

from dog_engine.notation import position_text
from dog_tui.flows import tables
from dog_tui.prompt.answers import topics
from dog_tui.prompt.reader import preview
from tests.dog_tui.tui.player import key_event, mouse, playing, seated
from tests.waiting import PATIENCE

HAND = "2 4 7 J K W"


async def test_a_burst_of_text_and_editing_keys_arrives_in_order():
    async with seated("5,20/h/h/h", HAND) as player:
        burst = [*"say wrong", "ctrl+w", *"gd dog", *["left"] * 5, *"oo", "end", *"!x", "backspace"]
        await player.press(*burst, "home", "ctrl+right", *"oh, ")
        assert player.screen.prompt.value == "say oh, good dog!"
        await player.press("enter", *"4b", "backspace", *"a-x", "backspace", "enter")
        await player.until(lambda: len(player.session.view.hand) == 5)
        assert position_text(player.session.view.rules, player.session.view.board) == "5,16/h/h/h"
        assert any("oh, good dog!" in line.text for line in player.screen.sitting.lines)


async def test_a_burst_keeps_its_order_from_one_screen_to_the_next():
    async with playing() as player:
        to_name = ["up", "up", "up", "up", "enter", "enter"]
        await player.press(*to_name, *"Zoëx", "backspace", "enter", "down", "right", "escape")
        assert (player.app.settings.name, player.app.settings.theme) == ("Zoë", "light")
        assert "Play alone" in player.text


async def test_a_paste_takes_its_place_among_the_keys():
    async with seated("5/h/h/h", HAND) as player:
        await player.send(key_event("a"), events.Paste("b\x1b\nc"), key_event("d"))
        assert player.screen.prompt.value == "ab cd"


async def test_earlier_lines_can_be_recalled_and_a_word_completed():
    async with seated("5/h/h/h", HAND) as player:
        prompt = player.screen.prompt
        await player.press(*"sco", "tab")
        assert prompt.value.strip() == "score"
        await player.press("enter", *"who", "enter", "up")
        assert prompt.value == "who"
        await player.press("up")
        assert prompt.value.strip() == "score"
        await player.press("down", "down", "right", "ctrl+p")
        assert prompt.value == "who"


async def drag_over(player, text):
    y, row = next((y, row) for y, row in enumerate(player.text.splitlines()) if text in row)
    left, right = row.index(text), row.index(text) + len(text) - 1
    await player.send(mouse(events.MouseDown, left, y))
    await player.send(mouse(events.MouseMove, right, y))
    await player.send(mouse(events.MouseUp, right, y))


async def test_the_invitation_and_the_story_are_copied_by_dragging_over_them():
    async with playing(tables.host) as host:
        invitation = (await host.sees(r"dog-tui join 127\S+"))[0]
        await drag_over(host, invitation)
        assert host.app.clipboard == invitation
        await host.say("say wonderful")
        await host.sees('"wonderful"')
        await drag_over(host, "wonderful")
        assert host.app.clipboard == "wonderful"


async def test_chat_stays_in_view_while_moves_push_it_up_the_story():
    async with seated("5/20/40/50", HAND, pace=0) as player:
        await player.say("say fondue at eight")
        for cards_left in (5, 4):
            await player.until(lambda: player.session.draft)
            await player.press("right", "enter")
            await player.until(lambda left=cards_left: len(player.session.view.hand) == left)
        await player.until(lambda: player.session.draft)
        assert "fondue" in player.screen.area.chat.text


async def test_the_question_before_leaving_can_be_answered_in_words():
    async with playing(tables.solo) as player:
        await player.sees("EXCHANGE")
        await player.press(*"quit", "enter", *"no", "enter")
        assert player.app.return_code is None
        await player.press(*"quit", "enter", *"yes", "enter")
        assert player.app.return_code == 0
    assert "saved" in player.app.parting_words


async def test_a_long_answer_is_read_from_its_start_and_the_story_goes_on_at_my_next_move():
    async with seated("5/20/40/50", HAND, pace=0) as player:
        await player.say("rules")
        assert "> rules" in player.text and player.screen.story.has_more
        await player.press("right", "enter")
        await player.until(lambda: len(player.session.view.hand) == 5 and player.session.draft)
        assert not player.screen.story.has_more


async def test_a_key_in_the_footer_can_be_clicked():
    async with seated("10/h/h/h", "2 3 5 6 8 9") as player:
        await player.click("Esc menu")
        await player.sees("Leave the table")


async def test_a_typed_key_is_in_the_prompt_before_its_preview_is_worked_out():
    async with seated("10/h/h/h", "2 3 5 6 8 9") as player:
        screen = player.screen
        with player.app._context():
            screen.type_text("9")
            assert screen.prompt.value == "9" and screen.preview is None
        await player.until(lambda: screen.preview and screen.preview.draft.action)


@pytest.mark.parametrize(
    ("position", "language", "use"),
    [
        ("b4,b3,20/h/h/h", "en", "5"),
        ("b4,b3/h/h/h", "en", "out"),
        ("h/h/h/h", "de", "raus"),
        ("b1,b2,b3,b4/h/20/h", "en", "5"),
    ],
)
async def test_the_empty_prompt_names_a_dog_that_can_move(position, language, use):
    async with seated(position, "5 7 K", settings={"language": language}) as player:
        screen, session = player.screen, player.session
        screen.selection.slot = screen.selection.cursor = None
        tip = screen.suggestions()[0].partition(": ")[2].partition(",")[0]
        assert tip.split()[1] == use
        draft = preview(tip, session.context).draft
        assert draft.action or draft.among  # Several cards may do it.


async def test_the_first_question_holds_up_later_keys_but_not_the_event_loop(monkeypatch):
    examples, reading, is_asked = topics.prepare().result(), Future(), asyncio.Event()
    wait, result = topics.until_prepared, reading.result

    async def until_prepared():
        is_asked.set()
        await wait()

    monkeypatch.setattr(reading, "result", lambda: result(timeout=0))  # Blocking is an error.
    monkeypatch.setattr(topics, "prepare", lambda: reading)
    monkeypatch.setattr(topics, "until_prepared", until_prepared)
    async with seated("5/h/h/h", HAND) as player:
        typing = asyncio.create_task(player.press(*"who is my partner", "enter", *"wh"))
        await asyncio.wait_for(is_asked.wait(), PATIENCE)
        assert player.screen.prompt.value == "who is my partner"
        reading.set_result(examples)
        await typing
        assert "Mia" in player.screen.sitting.lines[-1].text
        assert player.screen.prompt.value == "wh"
