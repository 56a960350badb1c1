"""`host --headless` and `join --bot`: nobody at the keyboard, and the story as a log."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Coroutine
from contextlib import aclosing, suppress
from random import Random

from dog_engine.bots import Level, choose
from dog_net.client import Client
from dog_net.codes import Cause, Power
from dog_net.discovery import FoundTable
from dog_net.news import Link, LinkState, News
from dog_net.thinker import Thinker
from dog_tui.cli.player import store_from
from dog_tui.cli.signals import leaving_on_signals
from dog_tui.launch.home import HomeLauncher
from dog_tui.launch.wishes import Wishes
from dog_tui.launcher import Invitation, LaunchError, Way
from dog_tui.onlooker import Onlooker
from dog_tui.story.narrator import Verbosity, winners_line
from dog_tui.story.news import cast_of, news_lines
from dog_tui.story.words import Words

_LOOK_FOR = 10.0  # Scripts start a host and its guests together.


def run_headless(args: Namespace, wishes: Wishes, way: Way) -> int:
    launcher = _launcher(args, wishes)
    return _run(launcher, _keep_table(launcher, way, once=args.once))


def run_bot(args: Namespace, wishes: Wishes) -> int:
    level = Level(args.bot)
    if not hasattr(args, "name"):
        args.name = level.capitalize()
    launcher = _launcher(args, wishes)
    return _run(launcher, _play_seat(launcher, args.address, level))


class _Log:
    """Prints a line for each thing that happens."""

    def __init__(self, client: Client, words: Words) -> None:
        self._onlooker = Onlooker(client.table, words)
        self._onlooker.verbosity = Verbosity.BRIEF
        self._last_won = 0

    def tell(self, news: News) -> bool:
        """Returns whether a game has just ended."""
        onlooker = self._onlooker
        for line in onlooker.hear(news):
            print(line.text, flush=True)
        view, game = onlooker.view, onlooker.table.game
        if view is None or not view.winners or game == self._last_won:
            return False
        self._last_won = game
        print(winners_line(onlooker.cast, view.winners), flush=True)
        return True


def _launcher(args: Namespace, wishes: Wishes) -> HomeLauncher:
    store = store_from(args)
    for problem in store.problems:
        print(problem, file=sys.stderr)
    return HomeLauncher(store, wishes)


def _run(launcher: HomeLauncher, work: Coroutine[None, None, None]) -> int:
    async def working() -> None:
        try:
            await work
        finally:
            await launcher.leave()

    with leaving_on_signals(launcher.leave):
        asyncio.run(working())
    return 0


async def _keep_table(launcher: HomeLauncher, way: Way, *, once: bool) -> None:
    visit = await (launcher.resume() if way is Way.RESUME else launcher.host())
    assert visit.invitation is not None
    print("\n".join(_how_to_join(launcher.words, visit.invitation)), flush=True)
    log = _Log(visit.client, launcher.words)
    async for news in visit.client:
        if log.tell(news) and once:
            return


def _how_to_join(words: Words, invitation: Invitation) -> list[str]:
    lines = [words("launch.headless.join", command=invitation.command)]
    if others := [f"{host}:{invitation.port}" for host in invitation.addresses[1:]]:
        lines.append(words("launch.headless.other_addresses", addresses=", ".join(others)))
    if invitation.password:
        lines.append(words("launch.headless.private"))
    if ssh := invitation.ssh:
        lines.append(words("launch.headless.ssh", command=ssh.command))
        # This output often ends up in a log, which is no place for a password that someone chose.
        password = words("launch.ssh.tables_password") if invitation.password else ssh.password
        lines.append(words("launch.headless.ssh_password", password=password))
        lines.append(words("launch.headless.fingerprint", fingerprint=ssh.fingerprint))
    return lines


async def _play_seat(launcher: HomeLauncher, address: str | None, level: Level) -> None:
    words = launcher.words
    visit = await launcher.join(
        address or await _only_table(launcher),
        on_waiting=lambda: print(words("launch.headless.waiting"), flush=True),
    )
    client, log, thinker = visit.client, _Log(visit.client, words), Thinker()
    try:
        async for news in client:
            if isinstance(news, Link) and news.state is LinkState.CLOSED:
                if news.cause is not Cause.LEFT:
                    raise LaunchError(news_lines(words, cast_of(client.table), news)[0].text)
                return
            if log.tell(news):
                return
            view = client.view
            to_act = view and view.seat in view.waiting_for and Power.ACT in client.table.may
            if view and to_act and not client.in_flight:
                action = await thinker.run(choose, level, view, Random())
                client.act(action, view.decision)
    finally:
        thinker.close()


async def _only_table(launcher: HomeLauncher) -> FoundTable:
    tables = await launcher.find_tables()
    if not tables:
        with suppress(TimeoutError):
            async with aclosing(launcher.browse()) as changes, asyncio.timeout(_LOOK_FOR):
                while not tables:
                    tables = await anext(changes)
    if not tables:
        raise LaunchError(launcher.words("launch.no_table"))
    if len(tables) > 1:
        listed = ", ".join(f"{table.addresses[0]} ({table.name})" for table in tables)
        raise LaunchError(launcher.words("launch.several_tables", tables=listed))
    return tables[0]
