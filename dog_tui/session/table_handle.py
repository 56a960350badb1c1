"""My place at a table: what can be done there, other than through its client."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

if TYPE_CHECKING:  # The title shows before any of these is imported.
    from dog_net.client import Client
    from dog_net.client.events import OtherTable
    from dog_net.protocol.addresses import Address
    from dog_net.protocol.codes import Cause
    from dog_net.storage.files import Saved
    from dog_tui.history.last_table import LastTable

    # What leaving has done with a game: how much is saved, or that it is left to the guests.
    Kept = Saved | Literal[Cause.HOST_LEFT]


class LaunchError(Exception):
    """Something could not be opened. `str()` of it is one line in the player's language."""

    def __init__(
        self,
        message: str,
        *,
        wants_password: bool = False,
        is_full: bool = False,
        is_suspect: bool = False,
    ) -> None:
        super().__init__(message)
        self.wants_password = wants_password
        self.is_full = is_full  # The table has no seat for me, but I may watch.
        self.is_suspect = is_suspect  # Its key has changed. `afresh` would join it.


class SshInvitation(NamedTuple):
    command: str  # The exact line for a guest to type.
    own_password: str | None  # None where the table's opens SSH too.
    fingerprint: str
    key_is_kept: bool


class Invitation(NamedTuple):
    """How others get to a table that this program hosts."""

    addresses: tuple[Address, ...]  # The likeliest first.
    announced: bool
    private: bool
    password: str | None  # A resumed table no longer knows one that was chosen.
    ssh: SshInvitation | None
    misses_ssh_guests: bool  # Someone who came by SSH is away.
    link: str | None = None  # For phones, if they are let in.
    misses_phones: bool = False
    awaits_phones: bool = False  # The table stands still for someone who needs the link.


class Doors(Protocol):
    """The ways into a table that this program hosts for others. Each changes the invitation."""

    async def switch_ssh(self, on: bool) -> None:
        """Raises `LaunchError`."""

    async def switch_web(self, on: bool) -> None:
        """Raises `LaunchError`."""

    async def switch_private(self, on: bool) -> None: ...


class HostChanges(Protocol):
    """How a table on the network outlasts its host.

    A move takes a while, and its failure is told as `news`. One that succeeds ends this terminal's
    clients with `Cause.MOVED`.
    """

    @property
    def key(self) -> str | None:
        """The table's, in hex."""

    @property
    def is_moving(self) -> bool: ...

    @property
    def may_hand_on(self) -> bool:
        """Whether I host the table, and a guest could do so instead."""

    @property
    def is_asked_to_host(self) -> bool: ...

    @property
    def may_take_over(self) -> bool: ...

    @property
    def other_tables(self) -> Sequence[OtherTable]: ...

    def hand_on(self) -> None:
        """Asks the guests. The table stays here until one of them accepts it."""

    def answer_hand_on(self, agree: bool) -> None: ...

    def take_over(self) -> None:
        """Opens a copy of the table here."""

    def follow(self, other: OtherTable) -> None: ...

    async def wait_for_guests(self) -> None:
        """Gives those who were cut off as the game ended a few seconds to fetch its result."""

    async def stop(self) -> None:
        """For the handle, as it closes."""

    async def next_table(self, on_waiting: Callable[[], None]) -> TableHandle | None:
        """For the handle."""


class TableHandle(Protocol):
    """My place at one table, through any number of rematches."""

    @property
    def client(self) -> Client:
        """Already greeted."""

    @property
    def companions(self) -> Sequence[Client]:
        """The clients of the other people who came to the table at this terminal."""

    async def add_companion(self, name: str) -> Client:
        """Under my own name, it is my partner's seat that I take. Raises `LaunchError`."""

    @property
    def invitation(self) -> Invitation | None:
        """None unless this program hosts the table for others."""

    @property
    def doors(self) -> Doors | None:
        """None where there is no invitation."""

    @property
    def succession(self) -> HostChanges | None:
        """None at a solo table, and for a hosted guest."""

    @property
    def last_table(self) -> LastTable | None:
        """The one that I hosted before this, if I host this one for others."""

    @property
    def keeps_games(self) -> bool:
        """Whether finished games go into a ledger. A hosted guest has none."""

    @property
    def ends_table(self) -> bool:
        """Whether leaving closes the table, so that its game is either saved or abandoned."""

    @property
    def saved(self) -> Saved | None:
        """How much of the game leaving would keep. None unless this program holds the table."""

    def news(self) -> AsyncIterator[str]:
        """What the table's own events do not tell, such as a new address."""

    async def close(self, *, abandon: bool = False, to_guests: bool = False) -> Kept | None:
        """Leaves. With `to_guests`, a table between games can still be taken over.

        Harmless to call twice; the launcher closes whatever is still open at exit.
        """

    async def next_table(self, on_waiting: Callable[[], None]) -> TableHandle | None:
        """After `close`: the table that this terminal has moved to, if any. Raises `LaunchError`.

        `on_waiting` is called if its owner has to be asked first.
        """
