"""Parses the verbs that change a setting: `settings name Mia`, `theme light`, `language de`."""

from dog_net.protocol.limits import LONGEST_PACE
from dog_net.protocol.sanitize import clean_name
from dog_tui.language.catalog import Catalog
from dog_tui.prompt import types as cmd
from dog_tui.prompt.parse import BadArguments, VerbLine
from dog_tui.prompt.vocabulary import Verb, keywords, switch_in
from dog_tui.settings.file import pace_in

SETTING_VERBS = frozenset({Verb.SETTINGS, Verb.THEME, Verb.LANGUAGE})


def setting_command(line: VerbLine, catalog: Catalog) -> cmd.Command:
    """Raises `BadArguments`."""
    if line == VerbLine(Verb.THEME):
        return cmd.NextTheme()
    text = line.rest if line.verb is Verb.SETTINGS else f"{line.verb} {line.rest}"
    return parse_setting(text, catalog) or cmd.OpenPage(cmd.Page.SETTINGS)


def parse_setting(line: str, catalog: Catalog) -> cmd.ChangeSetting | None:
    """A setting's name and its new value. None if none is named. Raises `BadArguments`."""
    word, _, text = line.partition(" ")
    name = keywords(catalog.language, "setting").whole(word)
    if name is None:
        return None
    value = _value(name, text.strip(" :="), catalog.language)
    if value is None:
        usage = name if name in catalog.entry("session.setting_usage") else "switch"
        raise BadArguments(f"session.setting_usage.{usage}", word=word, most=LONGEST_PACE)
    return cmd.ChangeSetting(name, value)


def _value(name: str, text: str, language: str) -> str | float | bool | None:
    match name:
        case "name":
            return clean_name(text) if text else None
        case "language":
            return keywords(language, "language").whole(text)
        case "theme":
            return text
        case "pace":
            try:
                return pace_in(text)
            except ValueError:
                return None
    return switch_in(text, language)
