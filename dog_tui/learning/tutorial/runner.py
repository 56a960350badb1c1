"""Leads from chapter to chapter, and keeps one table open at a time."""

from dog_net.client import Client
from dog_net.host import Host
from dog_tui.language.catalog import Catalog
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.tutorial.chapters import CHAPTERS, LEARNER, seat_names
from dog_tui.learning.tutorial.coach import Coach


class Tutorial:
    count = len(CHAPTERS)

    def __init__(
        self, catalog: Catalog, name: str, *, pace: float = 1.0, plain: bool = False
    ) -> None:
        self.number = 1
        self._names = seat_names(name)
        self.coach = Coach(catalog, self.number, self._names, plain)
        self._pace, self._plain = pace, plain
        self._table: tuple[Host, Client] | None = None

    @property
    def offer(self) -> str:
        """The closing question, to be answered with yes or no."""
        return self.coach.catalog("tutorial.offer")

    async def open(self) -> Client:
        """Seats the learner at the current chapter's table."""
        await self.close()
        setup = self.coach.setup
        host = await Host.prepared(setup.record, self._names, LEARNER, setup.bot, pace=self._pace)
        client = await host.sit(self._names[LEARNER])
        self._table = host, client
        return client

    def advance(self) -> bool:
        """Turns the page, whether or not the chapter is done. False after the last."""
        if self.number == self.count:
            return False
        self.number += 1
        self.coach = Coach(self.coach.catalog, self.number, self._names, self._plain)
        return True

    def farewell(self) -> list[TextLine]:
        return [
            TextLine(text, Tone.COACH) for text in self.coach.catalog.entry("tutorial.farewell")
        ]

    async def close(self) -> None:
        if self._table:
            (host, client), self._table = self._table, None
            await client.close()
            await host.close(abandon=True)
