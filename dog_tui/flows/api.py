"""What a front end may ask for: the ways into a game, and what can be done at its table."""

from __future__ import annotations

from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

if TYPE_CHECKING:  # The title screen shows before any of these is imported.
    from dog_net.client import Client
    from dog_net.client.seat_tokens import RememberedTable
    from dog_net.discovery import FoundTable
    from dog_net.protocol.codes import Cause
    from dog_net.storage.files import Saved
    from dog_net.storage.finished_games import FinishedGame, KeptGame
    from dog_net.storage.saved_games import SavedGame
    from dog_net.transport.addresses import Address
    from dog_tui.flows.last_table import LastTable
    from dog_tui.history.ledger import Ledger

    # What leaving has done with a game: how much is saved, or that it is left to the guests.
    Kept = Saved | Literal[Cause.HOST_LEFT]


class StartMode(Enum):
    """A way into the game. A front end shows only those that its launcher offers."""

    TITLE = auto()  # Where it is not offered, leaving the table ends the program.
    SOLO = auto()
    HOST = auto()
    JOIN = auto()
    RESUME = auto()
    LEARN = auto()
    REPLAY = auto()
    REVIEW = auto()
    LEDGER = auto()
    PRACTICE = auto()


class StartRequest(NamedTuple):
    """Where the command line asked to begin."""

    mode: StartMode = StartMode.TITLE
    address: str | None = None  # JOIN. Without one, find the tables first.
    watch: bool = False  # JOIN
    game: FinishedGame | None = None  # REVIEW and REPLAY, which without one lists them all.
    seat: int = 0  # REVIEW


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
        self.is_suspect = is_suspect  # Its key has changed or is gone. `afresh` would join it.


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
    password: str | None  # A resumed table can check its password, but no longer knows it.
    ssh: SshInvitation | None
    misses_ssh_guests: bool  # Someone who came by SSH is away.


class HostChanges(Protocol):
    """How a table on the network changes hosts. Its handle stays the same throughout."""

    @property
    def key(self) -> str | None:
        """The present host's, in hex. None if my connection is not encrypted."""

    @property
    def may_take_over(self) -> bool: ...

    @property
    def has_successors(self) -> bool:
        """Whether I host the table, and a guest could carry it on."""

    @property
    def rival(self) -> Address | None:
        """Where the table that I host is running too."""

    async def take_over(self) -> None:
        """Raises `LaunchError`, and my client then goes on waiting."""

    async def give_way(self) -> None:
        """Moves everyone at my table to the `rival`."""

    async def wait_for_guests(self) -> None:
        """Gives those who were cut off as the game ended a few seconds to fetch its result."""

    async def next_client(self, ended: Client) -> Client | None:
        """What replaces a client that has ended with `Cause.MOVED`. Raises `LaunchError`."""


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
    def succession(self) -> HostChanges | None:
        """None at a solo table, and for a guest over SSH."""

    @property
    def last_table(self) -> LastTable | None:
        """The one that I hosted before this, if I host this one for others."""

    @property
    def keeps_games(self) -> bool:
        """Whether finished games go into a ledger. An SSH guest has none."""

    @property
    def ends_table(self) -> bool:
        """Whether leaving closes the table, so that its game is either saved or abandoned."""

    @property
    def saved(self) -> Saved | None:
        """How much of the game leaving would keep. None unless this program holds the table."""

    def news(self) -> AsyncIterator[str]:
        """What the table's own events do not tell, such as a new address."""

    async def switch_ssh(self, on: bool) -> None:
        """Only with an invitation, which this changes. Raises `LaunchError`."""

    async def close(self, *, abandon: bool = False, hand_on: bool = False) -> Kept | None:
        """Leaves. `hand_on` leaves the table to a guest, if one could carry it on.

        Harmless to call twice; the launcher closes whatever is still open at exit.
        """


class Launcher(Protocol):
    """Knows the command line's options and the player's settings. Failures are `LaunchError`."""

    @property
    def offers(self) -> frozenset[StartMode]: ...

    async def solo(self, *, lobby: bool = False, companions: Sequence[str] = ()) -> TableHandle:
        """Deals at once, or with `lobby` lets the player choose bots and rules first.

        `companions` are other people at this terminal, besides those of the command line.
        """

    async def host(self) -> TableHandle: ...

    async def join(
        self,
        table: str | FoundTable,
        *,
        password: str | None = None,
        watch: bool = False,
        afresh: bool = False,
        on_waiting: Callable[[], None] | None = None,
    ) -> TableHandle:
        """`table` is found, or `HOST[:PORT]` as typed.

        `on_waiting` is called if the owner has to be asked first, which may take minutes.
        `afresh` forgets my seat there and the table's key. Only the player may decide that.
        """

    async def resume(self, save: SavedGame | None = None) -> TableHandle:
        """By default the game that the command line named, or else the latest.

        If a guest has carried that game on, this joins it there.
        """

    def guest_tables(self) -> list[RememberedTable]:
        """Other people's tables at which a seat may still be kept for me, the latest first."""

    async def rejoin(
        self,
        table: RememberedTable,
        *,
        password: str | None = None,
        afresh: bool = False,
        on_waiting: Callable[[], None] | None = None,
    ) -> TableHandle:
        """With everyone who sat there from this terminal."""

    def forget_table(self, table: RememberedTable) -> None: ...

    def browse(self) -> AsyncGenerator[list[FoundTable], None]:
        """The live tables, anew at every change, until closed."""

    async def find_tables(self) -> list[FoundTable]:
        """The tables that answer within a moment."""

    def saves(self) -> tuple[list[SavedGame], list[str]]:
        """Unfinished games, the latest first, and a worded problem for each unusable file."""

    def delete_save(self, save: SavedGame) -> None: ...

    def finished_games(self) -> tuple[list[KeptGame], list[str]]:
        """Like `saves`. Every game that ends at my table is added."""

    def load_game(self, kept: KeptGame) -> FinishedGame:
        """Checks every move, which listing does not."""

    async def ledger(self) -> tuple[Ledger, list[str]]:
        """The finished games added up, and a worded problem for each file that is left out."""
