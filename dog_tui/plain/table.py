"""One stay at a table: prints what happens, and takes what is typed."""

import asyncio
from collections import deque
from enum import Enum, auto
from typing import Any

from dog_net.client.events import ClientEvent, LinkState
from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.requests import Begin, Rematch
from dog_net.storage.files import Saved
from dog_tui.commands.vocabulary import Verb
from dog_tui.plain import piped_input
from dog_tui.plain.announcer import Announcer
from dog_tui.plain.console import Console
from dog_tui.plain.results import tell_game, tell_review, tell_statistics
from dog_tui.plain.settings import change_setting, show_settings
from dog_tui.session.leaving import goodbye
from dog_tui.session.player_session import Sitting
from dog_tui.session.results import ABANDON, Reply, Wish

LOBBY_PATIENCE = 30.0  # Seconds that a piped `auto` waits for one more guest.
_STORY_KEPT = 40  # Lines, for `log`.


class ExitReason(Enum):
    LEFT = auto()
    NEXT = auto()  # On to the tutorial's next chapter.
    DONE = auto()  # A script has more moves, and the game is over.
    CUT_OFF = auto()  # The table closed, or sent me away, before the game's end.


class PlainTable:
    def __init__(self, console: Console, sitting: Sitting) -> None:
        self.last_wish = ""
        self._console, self._sitting = console, sitting
        self._crier = Announcer(console, sitting)
        self._story: deque[str] = deque(maxlen=_STORY_KEPT)

    async def run(self) -> ExitReason:
        """Raises `EndOfInput`."""
        stream = aiter(self._sitting.client)
        news = asyncio.ensure_future(anext(stream, None))
        try:
            await asyncio.wait([news])
            while True:
                while news.done():
                    if (heard := news.result()) is None:
                        return self._lost()
                    self._hear(heard)
                    news = asyncio.ensure_future(anext(stream, None))
                    await asyncio.wait([news], timeout=0)  # What came with it is told first.
                self._crier.announce()
                if not self._has_line():
                    await self._wait(news)
                # A person's line comes before the news, to be read as of what the screen showed.
                due = self._has_line() and (self._console.interactive or not news.done())
                if due and (parting := await self._obey()):
                    return parting
        finally:
            news.cancel()
            self._sitting.close()

    def say_goodbye(self, saved: Saved | None) -> None:
        console, sitting, visit = self._console, self._sitting, self._sitting.visit
        if winners := self._crier.winners:
            if console.latest != winners:
                console.say_exactly(winners)
        elif visit and saved:
            console.say(goodbye(console.words, visit, saved))
        elif sitting.table.stage is Stage.PLAYING and sitting.link.state is not LinkState.CLOSED:
            key = "abandoned" if self.last_wish == ABANDON else "left"
            console.say(console.words(f"plain.goodbye.{key}"))

    def _hear(self, news: ClientEvent) -> None:
        lines = self._sitting.hear(news)
        self._console.tell(lines)
        self._story.extend(line.text for line in lines)

    def _lost(self) -> ExitReason:
        self._crier.announce()
        sitting = self._sitting
        in_vain = piped_input.awaits_next_game(sitting) and not self._console.interactive
        return (
            ExitReason.CUT_OFF
            if in_vain or sitting.table.stage is Stage.PLAYING
            else ExitReason.LEFT
        )

    def _has_line(self) -> bool:
        line = self._console.upcoming()
        return line.done() and (
            self._console.interactive or piped_input.is_due(line.result(), self._sitting)
        )

    async def _wait(self, news: asyncio.Future[Any]) -> None:
        console, sitting = self._console, self._sitting
        line = console.upcoming()
        if not line.done():
            if piped_input.wants_input(sitting) or sitting.offer:
                console.prompt()
            await asyncio.wait([news, line], return_when=asyncio.FIRST_COMPLETED)
        elif self._may_deal(line.result() or ""):
            if any(seat.kind is SeatKind.EMPTY for seat in sitting.table.seats):
                waiting = console.words("plain.lobby.auto", seconds=LOBBY_PATIENCE)
                if console.latest != waiting:
                    console.say_exactly(waiting)
                await asyncio.wait([news], timeout=LOBBY_PATIENCE)
            if not news.done():
                sitting.client.send(Begin())
        else:
            if piped_input.awaits_next_game(sitting):
                self._ask_for_next_game()
            await asyncio.wait([news])

    def _ask_for_next_game(self) -> None:
        console, sitting = self._console, self._sitting
        if Permission.REMATCH in sitting.table.may and not sitting.client.in_flight:
            sitting.client.send(Rematch())
        elif console.latest != (waiting := console.words("launch.headless.next_game")):
            console.say_exactly(waiting)

    def _may_deal(self, line: str) -> bool:
        """A script of moves has no `start` in it."""
        sitting = self._sitting
        return (
            Permission.BEGIN in sitting.table.may
            and not sitting.client.in_flight
            and piped_input.verb_of(line, sitting) is Verb.AUTO
        )

    async def _obey(self) -> ExitReason | None:
        console, sitting = self._console, self._sitting
        upcoming = console.upcoming().result()
        scripted_move = (
            upcoming and not console.interactive and piped_input.is_for_my_turn(upcoming, sitting)
        )
        if scripted_move and self._crier.winners and not sitting.coach:
            return ExitReason.DONE
        line = console.take()
        if (
            sitting.coach
            and sitting.coach.done
            and (not line or piped_input.verb_of(line, sitting) is Verb.AUTO)
        ):
            return ExitReason.NEXT
        if not line:  # Never a yes: there is no preview here, and Enter may be held down.
            self._crier.repeat()
            return None
        reply = await sitting.enter(line)
        console.tell(reply.lines)
        self._crier.repeat_offer()
        return await self._grant(reply)

    async def _grant(self, reply: Reply) -> ExitReason | None:
        console, sitting, game = self._console, self._sitting, self._sitting.finished
        match reply.wish:
            case Wish.QUIT:
                self.last_wish = reply.argument
                return ExitReason.LEFT
            case Wish.NEXT:
                return ExitReason.NEXT
            case Wish.HELP:
                stage = Stage.PLAYING if sitting.coach else sitting.table.stage
                console.say(*console.words.entry(f"plain.help.{stage}"))
            case Wish.LOG:
                console.say(*self._story)
            case Wish.THEME | Wish.LANGUAGE:
                change_setting(console, f"{reply.wish} {reply.argument}")
            case Wish.SETTINGS if not change_setting(console, reply.argument):
                show_settings(console)
                console.say(console.words("plain.settings.at_table"))
            case Wish.ADDRESS if not self._crier.invitation():
                console.say(console.words("plain.no_invitation"))
            case Wish.STATISTICS if game:
                tell_statistics(console, sitting.seating, game)
            case Wish.REPLAY if game:
                tell_game(console, game)
            case Wish.REVIEW if game:
                await tell_review(console, sitting.seating, game)
        sitting.words = console.words
        return None
