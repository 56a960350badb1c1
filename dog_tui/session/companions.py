"""Carries out the commands about the people at this terminal."""

from functools import partial

from dog_net.protocol.requests import Rename
from dog_net.protocol.sanitize import name_key
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.prompt import types as cmd
from dog_tui.session.local_seats import LocalSeat, LocalSeats
from dog_tui.session.results import Result, refusal, reply
from dog_tui.session.setting_changes import change_setting
from dog_tui.session.shared_keyboard import Keyboard
from dog_tui.session.table_handle import LaunchError
from dog_tui.session.visible_state import VisibleState


class Companions:
    def __init__(self, seats: LocalSeats, keyboard: Keyboard) -> None:
        self._seats, self._keyboard = seats, keyboard

    def run(self, command: cmd.CompanionCommand, state: VisibleState) -> Result:
        catalog = state.catalog
        match command:
            case cmd.LiftCurtain():
                return self._lift(state)
            case cmd.AddCompanion() if not state.takes_companions:
                return refusal(catalog("session.companions.not_here"))
            case cmd.AddCompanion(name):
                return Result(pending=partial(self._add, name, state))
        if len(self._seats.all) == 1:
            return refusal(catalog("session.companions.none"))
        seat = self._named(command.name)
        if seat is None:
            names = catalog.listing([each.name for each in self._seats.all])
            return refusal(catalog("session.companions.unknown", names=names))
        if isinstance(command, cmd.PassKeyboard):
            self._keyboard.pass_to(seat, on_request=True)
            has_it = reply(catalog("session.companions.has_keyboard", name=seat.name))
            return Result() if self._keyboard.curtain_is_down else has_it
        if seat is self._seats.all[0]:
            return refusal(catalog("session.companions.first_stays", name=seat.name))
        return Result(pending=partial(self._dismiss, seat, catalog))

    def rename(self, name: str, state: VisibleState) -> Result:
        """Renames the person at the keyboard. Only the first one's name is a setting."""
        holder, seats = self._keyboard.holder, self._seats.all
        others = (seat.name for seat in seats if seat.person != holder.person)
        if name_key(name) in map(name_key, others):  # The curtain must say whose hand it hides.
            return refusal(state.catalog("session.companions.name_taken", name=name))
        is_first = holder.person == seats[0].person
        if holder.name != name:
            table_name = state.catalog("launch.table_name", name=name) if is_first else None
            (seats[0] if is_first else holder).client.send(Rename(name, table_name))
        if not is_first:
            return Result()
        return change_setting(state.store, cmd.ChangeSetting("name", name))

    def _lift(self, state: VisibleState) -> Result:
        if not self._keyboard.curtain_is_down:
            return Result()
        self._keyboard.lift()
        news = self._keyboard.take_private_news(state.catalog)
        if state.view and state.view.hand and not state.my_turn:
            hand = Names(state.catalog, state.seating).cards(state.view.hand)
            news.append(state.catalog("session.companions.hand", cards=hand))
        return reply(*news)

    def _named(self, name: str) -> LocalSeat | None:
        """With no name, the next after the one at the keyboard."""
        seats = self._seats.all
        if not name:
            return seats[(seats.index(self._keyboard.holder) + 1) % len(seats)]
        exact = [seat for seat in seats if seat.name.casefold() == name.casefold()]
        begun = [seat for seat in seats if seat.name.casefold().startswith(name.casefold())]
        return exact[0] if exact else begun[0] if len(begun) == 1 else None

    async def _add(self, name: str, state: VisibleState) -> Result:
        assert state.table_handle
        try:
            client = await state.table_handle.add_companion(name or self._keyboard.holder.name)
        except LaunchError as error:
            return refusal(str(error))
        seat = self._seats.add(client)
        return reply(state.catalog("session.companions.added", name=seat.name))

    async def _dismiss(self, seat: LocalSeat, catalog: Catalog) -> Result:
        await seat.client.close()
        return reply(catalog("session.companions.dismissed", name=seat.name))
