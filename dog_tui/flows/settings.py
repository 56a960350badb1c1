"""The settings, each taking effect as it is changed."""

from collections.abc import Callable, Sequence
from functools import partial

from dog_net.protocol.sanitize import clean_name
from dog_tui.flows.front_end import FrontEnd, Menu, Option, Pick
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt.types import ChangeSetting
from dog_tui.prompt.verb_arguments import BadArguments, parse_setting
from dog_tui.session.results import cycle
from dog_tui.session.setting_changes import change_setting, setting_line
from dog_tui.settings.model import Settings, Verbosity, next_pace
from dog_tui.settings.themes import load_themes

_NAMES = ("name", "theme", "language", "pace", "story", "warnings", "animation", "bell", "ascii")
_FOR_THE_FULL_SCREEN = ("theme", "warnings", "animation")


async def edit_settings(
    front: FrontEnd, change_at_table: Callable[[ChangeSetting], object] | None = None
) -> None:
    """At a table, changes go through its session, which also renames me and sets the pace."""
    cursor = ""
    outcome: Sequence[TextLine] = ()
    while choice := await front.choose(_menu(front, cursor, outcome)):
        cursor, outcome = choice.id, ()
        try:
            change = await _change_for(front, choice)
        except BadArguments as error:
            front.mention(front.catalog(error.key, **error.values))
            continue
        if change and change_at_table:
            change_at_table(change)
        elif change:
            outcome = change_setting(front.store, change).lines
            front.mention(" ".join(line.text for line in outcome if line.tone is not Tone.PROBLEM))


async def ask_name(front: FrontEnd) -> str | None:
    name = await front.ask(front.catalog("session.ask_name"), front.store.settings.name)
    return name and clean_name(name)


def setting_options(settings: Settings) -> list[Option]:
    return [_option(settings, name) for name in _NAMES]


def _menu(front: FrontEnd, cursor: str, outcome: Sequence[TextLine]) -> Menu:
    return Menu(
        front.catalog("screens.settings.title"),
        setting_options(front.store.settings),
        problems=[line.text for line in outcome if line.tone is Tone.PROBLEM],
        cursor=cursor,
        how=front.catalog("plain.settings.ask"),
        read=partial(_names_a_setting, front.catalog),
    )


def _option(settings: Settings, name: str) -> Option:
    catalog, value, line = settings.catalog, getattr(settings, name), setting_line(settings, name)
    if isinstance(value, bool):
        value = catalog("session.on" if value else "session.off")
    elif name == "language":
        value = catalog("screens.language")
    elif name == "story":
        value = catalog(f"session.story.{value}")
    elif name == "pace":
        value = catalog("menus.seconds", seconds=value)
    if name in _FOR_THE_FULL_SCREEN:
        line = catalog("plain.settings.full_screen_only", setting=line)
    label, about = (catalog(f"screens.settings.{part}{name}") for part in ("", "about."))
    return Option(name, label, about, value, steps=name != "name", line=line)


def _names_a_setting(catalog: Catalog, line: str) -> Pick | None:
    try:
        return Pick("", typed=line) if parse_setting(line, catalog) else None
    except BadArguments:
        return Pick("", typed=line)


async def _change_for(front: FrontEnd, choice: Pick) -> ChangeSetting | None:
    """Raises `BadArguments` for a line such as `pace fast`."""
    if choice.typed:
        return parse_setting(choice.typed, front.catalog)
    store, name, step = front.store, choice.id, choice.step
    value = getattr(store.settings, name)
    match name:
        case "name":
            value = await ask_name(front)
        case "theme":
            value = cycle(list(load_themes(store.theme_folder).themes), value, step)
        case "language":
            value = cycle(LANGUAGES, value, step)
        case "story":
            value = cycle(list(Verbosity), value, step)
        case "pace":
            value = next_pace(value, step)
        case _:
            value = not value
    return None if value is None else ChangeSetting(name, value)
