"""The settings, changed with lines such as `name Mia`."""

from dog_net.protocol.sanitize import clean_name
from dog_tui.plain.console import Console
from dog_tui.plain.menu import ask_until, means_back
from dog_tui.prompt.types import ChangeSetting
from dog_tui.prompt.verb_arguments import BadArguments, parse_setting
from dog_tui.session.setting_changes import change_setting, setting_line

_SETTINGS = ("name", "language", "pace", "bell", "ascii")
_FULL_SCREEN_SETTINGS = ("theme", "animation")


async def edit_settings(console: Console) -> None:
    def done(line: str) -> bool | None:
        if not line or means_back(console, line):
            return True
        return False if _change(console, line) else None

    show_settings(console)
    while not await ask_until(console, done, console.catalog("plain.settings.ask")):
        pass


async def ask_name(console: Console) -> None:
    suggestion = console.store.settings.name
    line = await console.ask(console.catalog("plain.settings.ask_name", name=suggestion))
    console.tell(
        change_setting(console.store, ChangeSetting("name", clean_name(line or suggestion))).lines
    )


def show_settings(console: Console) -> None:
    settings = console.store.settings
    rows = [setting_line(settings, name) for name in _SETTINGS] + [
        console.catalog("plain.settings.full_screen_only", setting=setting_line(settings, name))
        for name in _FULL_SCREEN_SETTINGS
    ]
    console.say(*(f"  {row}" for row in rows))


def _change(console: Console, line: str) -> bool:
    """False if the line names no setting."""
    try:
        change = parse_setting(line, console.catalog)
    except BadArguments as error:
        console.say(console.catalog(error.key, **error.values))
        return True
    if change:
        console.tell(change_setting(console.store, change).lines)
    return change is not None
