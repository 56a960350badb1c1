"""Leads through the tutorial's chapters, and then offers a game or the journey."""

from dog_tui.flows.front_end import FrontEnd, Menu, Option
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.tables import solo
from dog_tui.learning.tutorial.chapters import CHAPTERS
from dog_tui.learning.tutorial.guided_chapter import GuidedChapter


async def learn(front: FrontEnd, launcher: Launcher) -> None:
    if not front.store.settings.tutorial_offered:
        front.store.change(tutorial_offered=True)
    for number in range(1, len(CHAPTERS) + 1):
        chapter = GuidedChapter(front.store, number)
        if not (await front.sit(chapter.session())).goes_on:
            return
    match await _next_step(front):
        case "play":
            await solo(front, launcher)
        case "journey":
            from dog_tui.flows.journey import travel

            await travel(front)


async def _next_step(front: FrontEnd) -> str | None:
    catalog = front.catalog
    farewell, letter = catalog.variants("tutorial.farewell"), catalog("tutorial.letter")
    play = Option("play", catalog("screens.tutorial.play"))
    journey = Option("journey", catalog("screens.tutorial.journey"), letter)
    if front.is_plain:
        await front.tell(*farewell, letter)
        for option, question in ((play, "tutorial.offer"), (journey, "tutorial.offer_journey")):
            if await front.agrees(catalog(question), option.label):
                return option.id
        return None
    heading, back = catalog("screens.title.learn"), catalog("screens.tutorial.not_now")
    choice = await front.choose(Menu(heading, [play, journey], ["\n\n".join(farewell)], back=back))
    return choice.id if choice else None
