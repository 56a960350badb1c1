"""The title's menus, on a screen and in lines."""

import re
from functools import partial

import pytest

from dog_tui.flows import title as title_flow
from dog_tui.flows.title import title
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.settings import paths
from dog_tui.settings.file import open_settings
from tests.dog_tui.tui.player import playing


async def test_keys_that_come_in_one_burst_each_meet_the_menu_that_they_were_meant_for():
    async with playing() as player:
        await player.press("end", "up", "enter", "enter", *"Zoë", "enter", "end", "up", "right")
        assert player.app.settings.name == "Zoë" and player.app.settings.ascii
        assert player.text.isascii()


async def test_escape_leaves_a_group_but_never_the_program():
    async with playing() as player:
        await player.take("Play with friends")
        assert "Host a table" in player.pointed_at
        await player.press("escape", "escape", "backspace")
        assert "Play with friends" in player.pointed_at and player.app.return_code is None
        await player.press("enter", "ctrl+q")
        await player.until(lambda: player.app.return_code == 0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_listed_line_is_chosen_by_its_first_word(piped, monkeypatch, language):
    entered = []

    async def enter(_front, _launcher, key):
        entered.append(key)

    monkeypatch.setattr(title_flow, "_enter", enter)
    menus = title_flow._MENUS
    keys = [key for keys in menus.values() for key in keys if key != "quit"]
    words = [re.match(r"\w+", Catalog(language)(f"plain.title.{key}"))[0] for key in keys]
    piped(partial(title, launcher=None), "\n".join(words), language=language)
    assert entered == [key for key in keys if key not in menus]


@pytest.mark.parametrize(("is_new", "keys"), [(True, ["down"]), (False, [])])
async def test_playing_alone_is_at_most_one_arrow_away_on_the_title(is_new, keys):
    async with playing(settings={"tutorial_offered": not is_new}) as player:
        await player.press(*keys)
        assert "Play alone" in player.pointed_at


async def test_a_name_is_asked_for_once():
    store = open_settings(paths.config_folder(), tutorial_offered=True)
    async with playing(store=store) as player:
        await player.take("Play alone")
        await player.say("Heidi")
        await player.sees("LOBBY")
        assert player.session.table.my_name == "Heidi"
    async with playing(store=open_settings(paths.config_folder())) as player:
        await player.take("Play alone")
        await player.sees("Heidi")


@pytest.mark.parametrize("size", [(40, 24), (80, 24)])
async def test_an_entry_is_explained_once(size):
    async with playing(size=size) as player:
        assert player.text.count("You against the bots") == 1


@pytest.mark.parametrize("keys", [["enter"], ["?"]])
async def test_the_first_dialog_stands_in_the_middle_of_the_title(keys):
    store = open_settings(paths.config_folder(), tutorial_offered=True)
    async with playing(store=store, size=(120, 36)) as player:
        await player.press(*keys)
        await player.until(lambda: player.screen.is_modal and player.screen.is_mounted)
        await player.settle()
        assert player.screen.query_one(".panel").region.contains(60, 17)
        assert "Four dogs" in player.text
