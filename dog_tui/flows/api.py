"""What a front end may ask for: the ways into a game, and what can be done at its table."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:  # The title screen shows before any of these is imported.
    from dog_net.client.seat_tokens import RememberedTable
    from dog_net.discovery import FoundTable
    from dog_net.storage.finished_games import FinishedGame, KeptGame
    from dog_net.storage.saved_games import SavedGame
    from dog_tui.history.ledger import Ledger
    from dog_tui.session.table_handle import TableHandle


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
