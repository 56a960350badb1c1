"""Leads through the tutorial's chapters, each at a table of its own, and then offers a game."""

from dog_tui.flows.front_end import FrontEnd, Menu, Option
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.tables import solo
from dog_tui.learning.tutorial import Tutorial
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import NextChapter


async def learn(front: FrontEnd, launcher: Launcher) -> None:
    settings = front.store.settings
    if not settings.tutorial_offered:
        front.store.change(tutorial_offered=True)
    tutorial = Tutorial(front.catalog, settings.name, pace=settings.pace, plain=front.is_plain)
    try:
        while await _play_chapter(front, tutorial):
            if not tutorial.advance():
                break
        else:
            return
    finally:
        await tutorial.close()
    if await _wants_a_game(front, tutorial):
        await solo(front, launcher)


async def _play_chapter(front: FrontEnd, tutorial: Tutorial) -> bool:
    """Whether the learner goes on."""
    if (client := await front.wait(tutorial.coach.title, tutorial.open)) is None:
        return False
    session = PlayerSession(client, front.store, coach=tutorial.coach, numbered=front.is_plain)
    return isinstance(await front.sit(session), NextChapter)


async def _wants_a_game(front: FrontEnd, tutorial: Tutorial) -> bool:
    catalog, farewell = front.catalog, [line.text for line in tutorial.farewell()]
    play = Option("play", catalog("screens.tutorial.play"))
    if front.is_plain:
        await front.tell(*farewell)
        return await front.agrees(tutorial.offer, play.label)
    heading, back = catalog("screens.title.learn"), catalog("screens.tutorial.not_now")
    return bool(await front.choose(Menu(heading, [play], ["\n\n".join(farewell)], back=back)))
