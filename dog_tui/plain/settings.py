"""The settings, changed with lines such as `name Mia`."""

from dog_net.protocol.limits import LONGEST_PACE
from dog_net.protocol.sanitize import clean_name
from dog_themes.loader import load_themes
from dog_tui.commands.table_commands import switch_in
from dog_tui.commands.vocabulary import keywords
from dog_tui.plain.console import Console
from dog_tui.plain.menu import ask_until, means_back
from dog_tui.settings.file import pace_in

SETTINGS = ("name", "language", "pace", "bell", "ascii", "theme", "animation")


async def edit_settings(console: Console) -> None:
    def done(line: str) -> bool | None:
        if not line or means_back(console, line):
            return True
        return False if change_setting(console, line) else None

    show_settings(console)
    while not await ask_until(console, done, console.words("plain.settings.ask")):
        pass


def show_settings(console: Console) -> None:
    console.say(*(_shown(console, key) for key in SETTINGS))


def change_setting(console: Console, line: str) -> bool:
    """False if the line names no setting."""
    word, _, text = line.partition(" ")
    key = keywords(console.words.language, "setting").whole(word)
    if key is None:
        return False
    themes = list(load_themes(console.store.theme_folder).themes) if key == "theme" else []
    value = _value(key, text.strip(" :="), console.words.language, themes)
    if value is None:
        usage = key if key in console.words.entry("plain.settings.usage") else "switch"
        details = {"word": word, "themes": ", ".join(themes), "most": LONGEST_PACE}
        console.say(console.words(f"plain.settings.usage.{usage}", **details))
    else:
        problem = console.store.change(**{key: value})
        console.say(_shown(console, key), *[problem] if problem else [])
    return True


def _value(key: str, text: str, language: str, themes: list[str]) -> object:
    match key:
        case "name":
            return clean_name(text) if text else None
        case "language":
            return keywords(language, "language").whole(text)
        case "theme":
            return next((name for name in themes if name.casefold() == text.casefold()), None)
        case "pace":
            try:
                return pace_in(text)
            except ValueError:
                return None
    return switch_in(text, language)


def _shown(console: Console, key: str) -> str:
    value = getattr(console.store.settings, key)
    if isinstance(value, bool):
        value = console.words(f"plain.settings.{'on' if value else 'off'}")
    return "  " + console.words(f"plain.settings.row.{key}", value=value)
