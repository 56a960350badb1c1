"""The title menu, and where each of its entries leads.

It is the first thing on the screen, so what an entry needs is imported once it is chosen.
"""

import asyncio
from collections.abc import Awaitable
from itertools import chain

from dog_tui.flows.front_end import FrontEnd, Layout, Menu, MenuChanges, Option
from dog_tui.flows.launcher import Launcher
from dog_tui.session.table_handle import LaunchError

_TOP = "top"
_MENUS = {
    # A newcomer begins at `learn`, one key from a game.
    _TOP: ("journey", "learn", "solo", "friends", "resume", "more", "settings", "quit"),
    "friends": ("host", "join", "together", "shared"),
    "more": ("practice", "rules", "replay", "ledger"),
}
# Line mode knows every entry in every menu, and three short cuts.
_WORDS = (*chain(*_MENUS.values()), "custom", "watch", "review")
_TAKE_A_SEAT = ("solo", "custom", "host", "join", "watch", "together", "shared")
_BEGIN_TO_PLAY = (*_TAKE_A_SEAT, "journey", "learn", "resume", "practice")


async def title(front: FrontEnd, launcher: Launcher) -> None:
    name, cursor = _TOP, "solo" if front.store.settings.tutorial_offered else "learn"
    front.mention(front.catalog("plain.title.motto"))
    if cursor == "learn":
        front.mention(front.catalog("plain.title.newcomer"))
    changes: MenuChanges | None = _pointing_at_a_save(front, _menu(front, name, cursor))
    while True:
        choice, changes = await front.choose(_menu(front, name, cursor), changes), None
        if choice is None and name != _TOP:
            name, cursor = _TOP, name
        elif choice is None or choice.id == "quit":
            return
        elif choice.id in _MENUS:
            name, cursor = choice.id, ""
        else:
            cursor = choice.id
            await _enter(front, launcher, choice.id)


def _menu(front: FrontEnd, name: str, cursor: str) -> Menu:
    catalog = front.catalog
    return Menu(
        "" if name == _TOP else catalog(f"screens.title.{name}"),
        [_option(front, key) for key in _MENUS[name]],
        cursor=cursor,
        number_one="solo",
        back=None if name == _TOP else "",
        words=_WORDS,
        how=catalog("plain.title.ask") if name == _TOP else "",
        layout=Layout.TITLE,
    )


def _option(front: FrontEnd, key: str) -> Option:
    catalog = front.catalog
    is_new = key == "learn" and not front.store.settings.tutorial_offered
    about = catalog(f"screens.title.about.{'new' if is_new else key}")
    return Option(key, catalog(f"screens.title.{key}"), about, line=catalog(f"plain.title.{key}"))


async def _pointing_at_a_save(front: FrontEnd, menu: Menu) -> MenuChanges:
    def has_unfinished_game() -> bool:
        from dog_tui.flows import stored_games

        return bool(stored_games.saved_games(front.catalog)[0] or stored_games.guest_tables())

    if await asyncio.to_thread(has_unfinished_game):
        yield menu._replace(cursor="resume")


async def _enter(front: FrontEnd, launcher: Launcher, key: str) -> None:
    store = front.store
    if key in _BEGIN_TO_PLAY and not store.settings.tutorial_offered:
        store.change(tutorial_offered=True)
    if key in _TAKE_A_SEAT and store.needs_name and not front.is_script:
        from dog_tui.flows.settings import ask_name

        if (name := await ask_name(front)) is None:
            return
        if problem := store.change(name=name):
            front.mention(problem)
    try:
        await _flow_of(key, front, launcher)
    except LaunchError as error:
        await front.tell(str(error), is_problem=True)


def _flow_of(key: str, front: FrontEnd, launcher: Launcher) -> Awaitable[object]:
    from dog_tui.flows import finder, pages, replays, saves, settings, tables

    match key:
        case "journey":
            from dog_tui.flows.journey import travel

            return travel(front)
        case "learn":
            from dog_tui.flows.tutorial import learn

            return learn(front, launcher)
        case "practice":
            from dog_tui.flows.practice import practise

            return practise(front)
        case "solo" | "custom":
            # On a screen, one more Enter gets through the lobby. Line mode deals at once.
            return tables.solo(front, launcher, lobby=key == "custom" or not front.is_plain)
        case "together":
            return tables.share_keyboard(front, launcher)
        case "host":
            return tables.host(front, launcher)
        case "shared":
            return tables.host_shared_table(front, launcher)
        case "join" | "watch":
            return finder.find_table(front, launcher, watch=key == "watch")
        case "resume":
            return saves.choose_save(front, launcher)
        case "replay" | "review":
            return replays.choose_game(front, to_review=key == "review")
        case "rules":
            return pages.show_rules(front)
        case "ledger":
            return pages.show_ledger(front)
    return settings.edit_settings(front)
