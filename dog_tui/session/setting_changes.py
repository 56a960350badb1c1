"""Changes a setting and words the outcome, at a table or away from one."""

from functools import cache
from pathlib import Path

from dog_themes.theme import SEAT_KEYS
from dog_tui.language.seating import hue_name
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.session.results import Result, SettingsChanged, cycle, refusal
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.settings.themes import load_themes


def change_setting(store: SettingsStore, change: cmd.ChangeSetting) -> Result:
    name, value = change.name, change.value
    if name == "theme":
        themes, value = _themes(store), str(value).casefold()
        if value not in themes:
            return refusal(store.settings.catalog("session.no_theme", themes=", ".join(themes)))
    problem = store.change(**{name: value})
    lines = [TextLine(setting_line(store.settings, name))]
    if problem:
        lines.append(TextLine(problem, Tone.PROBLEM))
    return Result(lines, SettingsChanged(name))


def next_theme(store: SettingsStore) -> cmd.ChangeSetting:
    return cmd.ChangeSetting("theme", cycle(_themes(store), store.settings.theme, 1))


def setting_line(settings: Settings, name: str) -> str:
    catalog, value = settings.catalog, getattr(settings, name)
    if isinstance(value, bool):
        value = catalog("session.on" if value else "session.off")
    elif name == "story":
        value = catalog(f"session.story.{value}")
    return catalog(f"session.setting.{name}", value=value)


@cache
def seat_hues(theme: str, folder: Path | None) -> tuple[str, ...]:
    """What the theme's seat colours are called."""
    colours = load_themes(folder).get(theme).colours
    return tuple(hue_name(*colours[key].get_truecolor().normalized) for key in SEAT_KEYS)


def _themes(store: SettingsStore) -> list[str]:
    return list(load_themes(store.theme_folder).themes)
