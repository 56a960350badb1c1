"""What a host is told of the save, before leaving a game and after."""

from dog_net.storage.files import Saved
from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import TableHandle


def saving_warning(words: Catalog, visit: TableHandle | None) -> str | None:
    """None unless leaving now would lose moves."""
    if visit is None or visit.saved in (None, Saved.WHOLLY):
        return None
    return words(f"launch.saving_fails.{visit.saved}")


def goodbye(words: Catalog, visit: TableHandle, saved: Saved) -> str:
    return words(f"launch.saved.{saved}", command="host" if visit.invitation else "solo")
