"""What a host is told of the save, before leaving a game and after."""

from dog_net.storage.files import Saved
from dog_tui.i18n.catalog import Words
from dog_tui.launch.api import Visit


def saving_warning(words: Words, visit: Visit | None) -> str | None:
    """None unless leaving now would lose moves."""
    if visit is None or visit.saved in (None, Saved.WHOLLY):
        return None
    return words(f"launch.saving_fails.{visit.saved}")


def goodbye(words: Words, visit: Visit, saved: Saved) -> str:
    return words(f"launch.saved.{saved}", command="host" if visit.invitation else "solo")
