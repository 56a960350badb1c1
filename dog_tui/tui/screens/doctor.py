"""What the doctor finds about this machine's network, for a finder that finds no table."""

import asyncio

from textual import work

from dog_tui.flows.doctor.findings import Finding, Status
from dog_tui.flows.doctor.network import examine_network
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.tui.screens.text_page import TextScreen

# In the order shown, so that a small window needs no scrolling for what matters.
_TONES = {Status.PROBLEM: Tone.PROBLEM, Status.NOTE: Tone.STORY, Status.FINE: Tone.GOOD_NEWS}


class DoctorScreen(TextScreen):
    def __init__(self) -> None:
        super().__init__()
        self._findings: list[Finding] = []

    def heading(self) -> str:
        return self.catalog("doctor.section.network")

    def lines(self) -> list[TextLine]:
        lines = []
        for one in sorted(self._findings, key=lambda one: list(_TONES).index(one.status)):
            lines.append(TextLine(f"{one.label}: {one.text}", _TONES[one.status]))
            if one.cure:
                lines.append(TextLine(one.cure))
        return lines or [TextLine(self.catalog("doctor.checking"))]

    def on_mount(self) -> None:
        self._examine()

    @work
    async def _examine(self) -> None:
        self._findings = (await asyncio.to_thread(examine_network, self.catalog)).findings
        self.show()
