"""Pages that are only read. Each imports what it alone needs, as the title waits for none."""

import asyncio
from functools import partial

from dog_tui.flows.front_end import FrontEnd
from dog_tui.language.text_line import TextLine, Tone


async def show_rules(front: FrontEnd) -> None:
    from dog_engine.variant import Rules
    from dog_tui.story.words.rulebook import sections

    lines = []
    for heading, paragraphs in sections(front.catalog, Rules()):
        lines.append(TextLine(heading, Tone.CHAPTER))
        lines += [TextLine(paragraph, Tone.STORY) for paragraph in paragraphs]
    await front.read(front.catalog("screens.title.rules"), lines)


async def show_ledger(front: FrontEnd) -> None:
    from dog_tui.flows.stored_games import read_ledger
    from dog_tui.history.ledger_text import ledger_page

    catalog = front.catalog
    counting = partial(asyncio.to_thread, read_ledger, catalog)
    if counted := await front.wait(catalog("screens.ledger.loading"), counting):
        ledger, problems = counted
        await front.ledger(ledger_page(catalog, ledger), problems)


async def show_network_check(front: FrontEnd) -> None:
    """What the doctor finds, for a finder that finds no table."""
    from dog_tui.flows.doctor import Status, examine_network

    examining = partial(asyncio.to_thread, examine_network, front.catalog)
    if (section := await front.wait(front.catalog("doctor.checking"), examining)) is None:
        return
    # In this order, so that a small window needs no scrolling for what matters.
    tones = {Status.PROBLEM: Tone.PROBLEM, Status.NOTE: Tone.STORY, Status.FINE: Tone.GOOD_NEWS}
    lines = []
    for one in sorted(section.findings, key=lambda one: list(tones).index(one.status)):
        lines.append(TextLine(f"{one.label}: {one.text}", tones[one.status]))
        if one.cure:
            lines.append(TextLine(one.cure))
    await front.read(section.title, lines)
