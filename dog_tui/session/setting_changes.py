"""Changes a setting and words the outcome, at a table or away from one."""

from dog_themes.loader import load_themes
from dog_tui.commands import types as cmd
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.session.menu_action import cycle
from dog_tui.session.results import Result, SettingsChanged, refusal
from dog_tui.settings.model import Settings, SettingsStore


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
    return catalog(f"session.setting.{name}", value=value)


def _themes(store: SettingsStore) -> list[str]:
    return list(load_themes(store.theme_folder).themes)
