"""The tutorial, chapter by chapter."""

from dog_tui.learning.tutorial import Tutorial
from dog_tui.plain.console import Console
from dog_tui.plain.menu import agrees
from dog_tui.plain.table import ExitReason, PlainTable
from dog_tui.session.player_session import PlayerSession


async def learn(console: Console) -> bool:
    """Whether the player wants a real game afterwards."""
    settings = console.store.settings
    tutorial = Tutorial(console.catalog, settings.name, pace=settings.pace, plain=True)
    try:
        while True:
            client = await tutorial.open()
            session = PlayerSession(client, console.store, coach=tutorial.coach, numbered=True)
            if await PlainTable(console, session).run() is not ExitReason.NEXT:
                return False
            if not tutorial.advance():
                break
    finally:
        await tutorial.close()
    console.tell(tutorial.farewell())
    return await agrees(console, tutorial.offer)
