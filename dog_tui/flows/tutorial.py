"""Leads through the tutorial's chapters, and then offers a game."""

from dog_tui.flows.front_end import FrontEnd, Menu, Option
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.tables import solo
from dog_tui.learning.tutorial.chapters import CHAPTERS
from dog_tui.learning.tutorial.guided_chapter import GuidedChapter


async def learn(front: FrontEnd, launcher: Launcher) -> None:
    if not front.store.settings.tutorial_offered:
        front.store.change(tutorial_offered=True)
    for number in range(1, len(CHAPTERS) + 1):
        chapter = GuidedChapter(front.store, number, front.is_plain)
        if not (await front.sit(chapter.session())).goes_on:
            return
    if await _wants_a_game(front):
        await solo(front, launcher)


async def _wants_a_game(front: FrontEnd) -> bool:
    catalog = front.catalog
    farewell = catalog.variants("tutorial.farewell")
    play = Option("play", catalog("screens.tutorial.play"))
    if front.is_plain:
        await front.tell(*farewell)
        return await front.agrees(catalog("tutorial.offer"), play.label)
    heading, back = catalog("screens.title.learn"), catalog("screens.tutorial.not_now")
    return bool(await front.choose(Menu(heading, [play], ["\n\n".join(farewell)], back=back)))
