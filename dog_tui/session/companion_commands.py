"""Carries out the commands about the people at this terminal."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from dog_net.protocol.codes import Stage
from dog_net.protocol.requests import Rename
from dog_net.protocol.sanitize import name_key
from dog_tui.language.names import Names
from dog_tui.prompt import types as cmd
from dog_tui.session.local_seats import LocalSeat, LocalSeats
from dog_tui.session.results import Result, refusal, reply
from dog_tui.session.setting_changes import change_setting
from dog_tui.session.shared_keyboard import Keyboard
from dog_tui.session.table_handle import LaunchError

if TYPE_CHECKING:
    from dog_tui.session.player_session import PlayerSession


class CompanionCommands:
    def __init__(self, session: PlayerSession, seats: LocalSeats, keyboard: Keyboard) -> None:
        self._session, self._seats, self._keyboard = session, seats, keyboard

    def run(self, command: cmd.CompanionCommand) -> Result:
        catalog = self._session.catalog
        match command:
            case cmd.LiftCurtain():
                return self._lift()
            case cmd.AddCompanion() if not self._session.takes_companions:
                return refusal(catalog("session.companions.not_here"))
            case cmd.AddCompanion(name):
                return Result(pending=partial(self._add, name))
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
        return Result(pending=partial(self._dismiss, seat))

    def rename(self, name: str) -> Result:
        """Renames the person at the keyboard. Only the first one's name is a setting."""
        session, holder, seats = self._session, self._keyboard.holder, self._seats.all
        others = (seat.name for seat in seats if seat.person != holder.person)
        if name_key(name) in map(name_key, others):  # The curtain must say whose hand it hides.
            return refusal(session.catalog("session.companions.name_taken", name=name))
        is_first = holder.person == seats[0].person
        if holder.name != name:
            table_name = session.catalog("launch.table_name", name=name) if is_first else None
            (seats[0] if is_first else holder).client.send(Rename(name, table_name))
        if not is_first:
            return Result()
        return change_setting(session.store, cmd.ChangeSetting("name", name))

    def private_news(self) -> list[str]:
        """What the person at the keyboard has not been told, because it is not for everyone."""
        seat, catalog = self._keyboard.holder, self._session.catalog
        exchange = seat.untold_exchange
        if exchange is None or self._keyboard.curtain_is_down:
            return []
        seat.untold_exchange = None
        if seat.follower.table.stage is not Stage.PLAYING:
            return []
        names, rules = Names(catalog, seat.follower.seating), seat.follower.table.rules
        text = catalog(
            "session.companions.exchange",
            name=seat.name,
            receiver=names.player(rules.gift_to(exchange.seat)),
            giver=names.player(rules.gift_from(exchange.seat)),
            gave=names.card(exchange.gave),
            got=names.card(exchange.got),
        )
        return [text]

    def _lift(self) -> Result:
        if not self._keyboard.curtain_is_down:
            return Result()
        self._keyboard.lift()
        session, news = self._session, self.private_news()
        if session.view and session.view.hand and not session.my_turn:
            hand = Names(session.catalog, session.seating).cards(session.view.hand)
            news.append(session.catalog("session.companions.hand", cards=hand))
        return reply(*news)

    def _named(self, name: str) -> LocalSeat | None:
        """With no name, the next after the one at the keyboard."""
        seats = self._seats.all
        if not name:
            return seats[(seats.index(self._keyboard.holder) + 1) % len(seats)]
        exact = [seat for seat in seats if seat.name.casefold() == name.casefold()]
        begun = [seat for seat in seats if seat.name.casefold().startswith(name.casefold())]
        return exact[0] if exact else begun[0] if len(begun) == 1 else None

    async def _add(self, name: str) -> Result:
        session = self._session
        assert session.table_handle
        try:
            client = await session.table_handle.add_companion(name or self._keyboard.holder.name)
        except LaunchError as error:
            return refusal(str(error))
        if len(self._seats.all) == 1:
            session.story.clear()  # It was told to one person, with that person's cards in it.
        seat = self._seats.add(client)
        return reply(session.catalog("session.companions.added", name=seat.name))

    async def _dismiss(self, seat: LocalSeat) -> Result:
        await seat.client.close()
        return reply(self._session.catalog("session.companions.dismissed", name=seat.name))
