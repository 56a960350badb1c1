"""What a host is told of the save, before leaving a game and after."""

from dog_net.storage.files import Saved
from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import TableHandle


def saving_warning(words: Catalog, handle: TableHandle | None) -> str | None:
    """None unless leaving now would lose moves."""
    if handle is None or handle.saved in (None, Saved.WHOLLY):
        return None
    return words(f"launch.saving_fails.{handle.saved}")


def goodbye(words: Catalog, handle: TableHandle, saved: Saved) -> str:
    return words(f"launch.saved.{saved}", command="host" if handle.invitation else "solo")
