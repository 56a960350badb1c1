"""Sessions at real tables on the loopback, opened as the front ends open them."""

import asyncio
from contextlib import suppress
from random import Random

from dog_engine.bots import Level, choose
from dog_net.protocol.codes import Stage
from dog_tui.draft.draft import Draft
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.prompt import types as cmd
from dog_tui.session.player_session import PlayerSession
from dog_tui.settings.model import Settings, SettingsStore
from tests.waiting import PATIENCE


class Terminal:
    """Keeps what a front end would show, and wipes it when the curtain falls."""

    def __init__(self, handle, store):
        self.handle = handle
        self.session = PlayerSession(handle.client, store, handle=handle)
        self.log = []
        self.events_seen = self.bells = 0
        self.after_change = lambda: None
        self._was_hidden = False
        self._changed = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    @property
    def table(self):
        return self.session.table

    @property
    def text(self):
        return "\n".join(self.log)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                if self._listening.done():
                    self._listening.result()
                self._changed.clear()
                await self._changed.wait()

    async def run(self, command):
        return await self._finish(self.session.run(command))

    async def type(self, line):
        return await self._finish(self.session.run_line(line))

    async def take(self, actions, label):
        (action,) = (action for action in actions if action.label == label)
        return await self.run(action.command or action.next)

    async def move(self):
        view = self.session.view
        await self.run(cmd.Choose(Draft.of(view, choose(Level.PUP, view, Random(0)))))

    async def next_turn(self):
        """False at the end of the game. It lifts the curtain."""
        session = self.session
        await self.until(
            lambda: (
                self.table.stage is Stage.OVER
                or (session.curtain and session.curtain.is_due)
                or (session.my_turn and session.draft)
            )
        )
        await self.run(cmd.LiftCurtain())
        return self.table.stage is not Stage.OVER

    async def close(self):
        """Raises what went wrong while it listened, since nothing may have waited for that."""
        self._listening.cancel()
        self.session.close()
        await self.handle.close()
        with suppress(asyncio.CancelledError):
            await self._listening

    async def _finish(self, result):
        """What is said back, at once or by the table, and the question that is left open."""
        known = len(self.log)
        if result.pending:
            result = await result.pending()
        self._show(result.lines)
        await self.until(lambda: not self.session.busy)
        question = self.session.question
        return " ".join([*self.log[known:], *([question.text] if question else [])])

    def _show(self, lines):
        self.log += [line.text for line in lines]
        is_hidden = self.session.curtain is not None
        if is_hidden and not self._was_hidden:
            self.log = [line.text for line in self.session.story]
        self._was_hidden = is_hidden
        self.after_change()

    async def _listen(self):
        try:
            async for event in self.session.events():
                update = self.session.handle(event)
                self.bells += update.bell
                self._show(update.lines)
                self.events_seen += 1
                self._changed.set()
        finally:
            self._changed.set()


class Evening:
    def __init__(self, closing):
        self._closing = closing

    def launcher(self, name, **options):
        store = SettingsStore(Settings(name=name, pace=0))
        private = {"port": 0, "bind": "127.0.0.1", "announce": False}
        options = LaunchOptions(**{"level": Level.PUP, "seed": 1} | private | options)
        return Launcher(store, options), store

    async def open(self, name, start, **options):
        launcher, store = self.launcher(name, **options)
        terminal = Terminal(await start(launcher), store)
        self._closing.push_async_callback(terminal.close)
        await terminal.until(lambda: terminal.events_seen)
        await terminal.until(lambda: not terminal.session.busy)
        return terminal

    async def solo(self, name, **options):
        return await self.open(name, lambda launcher: launcher.solo(), **options)

    async def host(self, name, **options):
        return await self.open(name, lambda launcher: launcher.host(), **options)

    async def join(self, host, name, watch=False, **options):
        address = str(host.handle.invitation.addresses[0])
        guest = await self.open(name, lambda each: each.join(address, watch=watch), **options)
        await host.until(lambda: guest.table.my_name in (*host.table.names, *host.table.spectators))
        return guest


def labels(actions):
    return [action.label for action in actions]
