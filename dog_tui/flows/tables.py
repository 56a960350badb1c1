"""Getting to a table and playing there. Whatever cannot be opened raises `LaunchError`."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from dog_net.protocol.codes import Cause
from dog_tui.flows.front_end import FrontEnd
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import names_in
from dog_tui.session.table_handle import LaunchError, TableHandle

if TYPE_CHECKING:
    from dog_net.discovery import FoundTable

# One of the launcher's ways to join, with its table filled in.
Joining = Callable[..., Awaitable[TableHandle]]


async def solo(front: FrontEnd, launcher: Launcher, *, lobby: bool = False) -> None:
    await open_and_play(front, partial(launcher.solo, lobby=lobby))


async def share_keyboard(front: FrontEnd, launcher: Launcher) -> None:
    if names := names_in(await front.ask(front.catalog("session.ask_companions")) or ""):
        await open_and_play(front, partial(launcher.solo, lobby=True, companions=names))


async def host(front: FrontEnd, launcher: Launcher) -> None:
    await open_and_play(front, launcher.host)


async def host_shared_table(front: FrontEnd, launcher: Launcher) -> None:
    await open_and_play(front, partial(launcher.host, shared=True))


async def resume(front: FrontEnd, launcher: Launcher) -> None:
    """The game that the command line named, or else the latest."""
    await open_and_play(front, launcher.resume)


async def join(
    front: FrontEnd, launcher: Launcher, table: str | FoundTable, watch: bool = False
) -> None:
    await play_at(front, await get_a_place(front, launcher, table, watch))


async def open_and_play(front: FrontEnd, opening: Callable[[], Awaitable[TableHandle]]) -> None:
    await play_at(front, await front.wait(front.catalog("screens.connecting.opening"), opening))


async def play_at(front: FrontEnd, handle: TableHandle | None) -> None:
    """And then at each table to which that one leads, if it is handed on or taken over."""
    from dog_tui.flows.past import past_of  # After the first frame.
    from dog_tui.session.player_session import PlayerSession

    past = past_of(front.store)
    while handle:
        await front.sit(PlayerSession(handle.client, front.store, handle=handle, past=past))
        if handle.client.link.cause is not Cause.MOVED:
            return
        if handle.ends_table and handle.client.handed_to:
            await front.tell(front.catalog("launch.moved.left", name=handle.client.handed_to.name))
            return
        knocked = partial(front.mention, front.catalog("launch.headless.waiting"))
        moving = partial(handle.next_table, knocked)
        handle = await front.wait(front.catalog("screens.connecting.joining"), moving)


async def get_a_place(
    front: FrontEnd, launcher: Launcher, table: str | FoundTable, watch: bool
) -> TableHandle | None:
    """At a full table, a person is offered a place among those who wait for a seat."""
    catalog, joining = front.catalog, partial(launcher.join, table)
    door = Door(front)
    try:
        return await door.enter(partial(joining, watch=watch))
    except LaunchError as error:
        if watch or front.is_script or not error.is_full:
            raise
    if not await front.agrees(
        catalog("session.watch_instead"), catalog("screens.connecting.watch")
    ):
        return None
    from dog_net.protocol.requests import TakeSeat

    if handle := await door.enter(partial(joining, watch=True)):
        handle.client.send(TakeSeat())
    return handle


class Door:
    """Asks the player what a table wants before it lets them in, and remembers the answers."""

    def __init__(self, front: FrontEnd) -> None:
        self._front = front
        self._password: str | None = None
        self._afresh = False

    async def enter(self, joining: Joining) -> TableHandle | None:
        """None if the player gives up."""
        front, catalog = self._front, self._front.catalog
        knocked = partial(front.mention, catalog("launch.headless.waiting"))
        while True:
            attempt = partial(
                joining, password=self._password, afresh=self._afresh, on_waiting=knocked
            )
            try:
                return await front.wait(catalog("screens.connecting.joining"), attempt)
            except LaunchError as error:
                # A script's next line is a move: neither a password nor consent.
                if error.is_suspect and front.is_script:
                    raise LaunchError(f"{error} {catalog('launch.afresh')}") from error
                if error.is_suspect and not self._afresh:
                    tries_again = await self._ask_to_join_afresh(error)
                elif error.wants_password and not front.is_script:
                    tries_again = await self._ask_password()
                else:
                    raise
            if not tries_again:
                return None

    async def _ask_to_join_afresh(self, error: LaunchError) -> bool:
        catalog = self._front.catalog
        question = f"{error} {catalog('session.afresh.ask')}"
        self._afresh = await self._front.agrees(question, catalog("session.afresh.join"))
        return self._afresh

    async def _ask_password(self) -> bool:
        key = "password" if self._password is None else "wrong_password"
        question = self._front.catalog(f"screens.connecting.{key}")
        self._password = await self._front.ask(question, secret=True)
        return self._password is not None
