"""What this terminal may show of its table at present.

Where several people share it, that is what the holder of the keyboard knows, and behind the
curtain only what a spectator knows.
"""

from dataclasses import replace

from dog_engine.view import SeatView
from dog_net.client.events import Link, LinkState
from dog_net.protocol.codes import Permission
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.errors import not_now
from dog_tui.session.guide import Guide
from dog_tui.session.local_seats import LocalSeats, SeatClient, public_view
from dog_tui.session.results import Result, refusal
from dog_tui.session.shared_keyboard import Curtain, Keyboard
from dog_tui.session.table_follower import TableFollower
from dog_tui.session.table_handle import HostChanges, Invitation, TableHandle
from dog_tui.settings.model import SettingsStore
from dog_tui.story.narrator import Narrator
from dog_tui.story.words.move_prompts import MovePrompts


class VisibleState:
    def __init__(
        self, client: SeatClient, store: SettingsStore, handle: TableHandle | None, guide: Guide
    ) -> None:
        self.store, self.table_handle, self.guide = store, handle, guide
        self._seats = LocalSeats(client, handle, self.catalog)
        self._keyboard = Keyboard(self._seats.all)

    @property
    def catalog(self) -> Catalog:
        return self.store.settings.catalog

    @property
    def table(self) -> TableState:
        return self._seats.table_for(self._keyboard.holder)

    @property
    def story(self) -> list[TextLine]:
        return self._seats.story

    @property
    def view(self) -> SeatView | None:
        """None in the lobby. Behind the curtain it is a spectator's."""
        view = self._follower.view
        return public_view(view) if view and self._keyboard.curtain_is_down else view

    @property
    def seating(self) -> Seating:
        seating = self._follower.seating
        return replace(seating, me=None) if self._keyboard.curtain_is_down else seating

    @property
    def client(self) -> SeatClient:
        return self._keyboard.holder.client

    @property
    def owner_client(self) -> SeatClient:
        """The one that changes the table's settings, if any here does."""
        owners = (seat.client for seat in self._seats.all if seat.client.table.is_owner)
        return next(owners, self.client)

    @property
    def home_seat(self) -> int | None:
        """The seat to draw nearest. It stays when the keyboard changes hands."""
        return next((seat.number for seat in self._seats.all if seat.number is not None), None)

    @property
    def local_names(self) -> list[str]:
        """Everyone at this terminal, beginning with whoever opened or joined the table."""
        return [seat.name for seat in self._seats.all]

    @property
    def first_person(self) -> int:
        """The id of whoever opened or joined the table here."""
        return self._seats.all[0].person

    @property
    def has_won(self) -> bool:
        """Whether the game counts as won for anyone at this terminal."""
        games = filter(None, (seat.follower.finished for seat in self._seats.all))
        return any(seat in game.winners for game in games for seat in game.my_seats)

    @property
    def whose_game(self) -> str | None:
        return self._follower.whose_game

    @property
    def my_finished_seat(self) -> int | None:
        """On which the person at the keyboard played the finished game, however briefly."""
        game, now = self.finished, self.table.me
        if game is None:
            return None
        return now if now in game.seats_played else game.me

    @property
    def has_others(self) -> bool:
        """Whether anyone is at the table who is not at this terminal."""
        return self._seats.has_others

    @property
    def is_shared_table(self) -> bool:
        """Whether this terminal hosts a table at which it has no seat, and so no hand to hide."""
        return self.invitation is not None and self.home_seat is None

    @property
    def has_ledger(self) -> bool:
        return self.table_handle is not None and self.table_handle.keeps_games

    @property
    def takes_companions(self) -> bool:
        return self.table_handle is not None and self.link.state is LinkState.CONNECTED

    @property
    def curtain(self) -> Curtain | None:
        if not self._keyboard.curtain_is_down:
            return None
        holder = self._keyboard.holder
        is_resting = Permission.TAKE_BACK in holder.follower.table.may
        key = "now" if holder.is_due else "resting" if is_resting else "soon"
        text = self.catalog(f"session.curtain.{key}", name=holder.name)
        return Curtain(holder.name, text, holder.is_due)

    @property
    def link(self) -> Link:
        return self._follower.link

    @property
    def finished(self) -> FinishedGame | None:
        return self._follower.finished

    @property
    def narrator(self) -> Narrator | None:
        return self._visible_follower.narrator

    @property
    def came_after_the_end(self) -> bool:
        return self._follower.came_after_the_end

    @property
    def invitation(self) -> Invitation | None:
        return self.table_handle.invitation if self.table_handle else None

    @property
    def succession(self) -> HostChanges | None:
        return self.table_handle.succession if self.table_handle else None

    @property
    def busy(self) -> bool:
        """Whether the table has yet to answer a request."""
        return any(seat.busy for seat in self._seats.all)

    @property
    def my_turn(self) -> bool:
        return self._keyboard.holder.is_due and not self._keyboard.curtain_is_down

    @property
    def can_hurry(self) -> bool:
        """Whether I am waiting for bots that pause, and nobody else is playing."""
        table, is_due = self.table, self._keyboard.holder.is_due
        return Permission.HURRY in table.may and bool(table.pace) and not is_due

    @property
    def passed_over(self) -> str | None:
        """Whose turn it is at this terminal, while somebody else has asked for the keyboard."""
        return seat.name if (seat := self._keyboard.passed_over) else None

    @property
    def marks_turn(self) -> bool:
        """Whether the window's title is to say that it is my turn."""
        return self._keyboard.holder.is_due and self._wants_attention

    @property
    def warns(self) -> bool:
        """Whether an option is to name the danger that it leads into."""
        return self.table.hints and self.store.settings.warnings

    @property
    def hindrance(self) -> str:
        """Why no move can be made, where the table would allow one."""
        if curtain := self.curtain:
            return curtain.text
        return ending.no_move.text if (ending := self.guide.ending) else ""

    @property
    def prompts(self) -> MovePrompts:
        return MovePrompts(self.catalog, self.seating)

    def no_move_now(self, keep_line: bool = False) -> Result:
        """Says why. A line is kept only where its turn will come for the same player."""
        if ending := self.guide.ending:
            return Result([ending.no_move])
        context = ParseContext(self.catalog, self.seating, self.table, self.view)
        return refusal(self.hindrance or not_now(context), keep_line and not self.hindrance)

    def seconds_left(self) -> float | None:
        """On the turn clock, or None while it does not run."""
        return self.client.seconds_left

    @property
    def _wants_attention(self) -> bool:
        return self.store.settings.bell and not (self.guide.is_aside or self.guide.ending)

    @property
    def _follower(self) -> TableFollower:
        return self._keyboard.holder.follower

    @property
    def _visible_follower(self) -> TableFollower:
        return self._seats.storyteller if self._keyboard.curtain_is_down else self._follower
