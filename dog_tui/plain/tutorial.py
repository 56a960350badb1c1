"""The tutorial, chapter by chapter."""

from dog_tui.plain.console import Console
from dog_tui.plain.menu import agrees
from dog_tui.plain.table import ExitReason, PlainTable
from dog_tui.session.player_session import Sitting
from dog_tui.tutorial import Tutorial


async def learn(console: Console) -> bool:
    """Whether the player wants a real game afterwards."""
    settings = console.store.settings
    tutorial = Tutorial(console.words, settings.name, pace=settings.pace, plain=True)
    try:
        while True:
            client = await tutorial.open()
            sitting = Sitting(client, console.words, coach=tutorial.coach, lists_answers=True)
            if await PlainTable(console, sitting).run() is not ExitReason.NEXT:
                return False
            if not tutorial.advance():
                break
    finally:
        await tutorial.close()
    console.tell(tutorial.farewell())
    return await agrees(console, tutorial.offer)
