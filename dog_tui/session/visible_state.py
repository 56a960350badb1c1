"""What this terminal may show of its table at present.

Where several people share it, that is what the holder of the keyboard knows, and behind the
curtain only what a spectator knows.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from dog_net.client.events import Link, LinkState
from dog_net.protocol.codes import Permission
from dog_tui.language.catalog import Catalog
from dog_tui.session.local_seats import LocalSeats, public_view
from dog_tui.session.request_routing import shared_table
from dog_tui.session.shared_keyboard import Curtain, Keyboard
from dog_tui.session.table_follower import TableFollower
from dog_tui.session.table_settings import TableSettings, expected_settings
from dog_tui.session.turn_and_score import TeamScore, Turn, score_of, turn_of
from dog_tui.story.words.move_prompts import MovePrompts

if TYPE_CHECKING:
    from dog_engine.view import SeatView
    from dog_net.protocol.table_state import TableState
    from dog_net.storage.finished_games import FinishedGame
    from dog_tui.language.seating import Seating
    from dog_tui.session.seat_client import SeatClient
    from dog_tui.session.table_handle import HostChanges, Invitation, TableHandle
    from dog_tui.settings.model import SettingsStore
    from dog_tui.story.narrator import Narrator


class VisibleState:
    def __init__(
        self, client: SeatClient, store: SettingsStore, handle: TableHandle | None
    ) -> None:
        self.store, self.table_handle = store, handle
        self._seats = LocalSeats(client, handle, self.catalog)
        self._keyboard = Keyboard(self._seats.all)

    @property
    def catalog(self) -> Catalog:
        return self.store.settings.catalog

    @property
    def table(self) -> TableState:
        return shared_table(self._keyboard.holder, self._seats.all)

    @property
    def table_settings(self) -> TableSettings:
        owners = (each for each in self._seats.all if each.client.table.is_owner)
        return expected_settings(next(owners, self._keyboard.holder).client)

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
    def turn(self) -> Turn:
        return turn_of(self.view)

    @property
    def score(self) -> tuple[TeamScore, ...]:
        return score_of(self.table)

    @property
    def prompts(self) -> MovePrompts:
        return MovePrompts(self.catalog, self.seating)

    def seconds_left(self) -> float | None:
        """On the turn clock, or None while it does not run."""
        return self.client.seconds_left

    @property
    def _follower(self) -> TableFollower:
        return self._keyboard.holder.follower

    @property
    def _visible_follower(self) -> TableFollower:
        return self._seats.storyteller if self._keyboard.curtain_is_down else self._follower
