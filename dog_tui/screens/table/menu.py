"""The menu behind Escape: whatever the table lets me do besides playing a card."""

from collections.abc import Callable
from functools import partial

from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import Seat
from dog_tui.screens.pages import MenuPage, Question
from dog_tui.screens.settings import SettingsPage
from dog_tui.screens.table.invitation import invitation_spans
from dog_tui.screens.table.pane import TableSide
from dog_tui.session.results import NextChapter, Result
from dog_tui.settings.model import next_pace
from dog_tui.widgets.menu import GAP, Item
from dog_tui.widgets.sheet import Span


def hosting_items(side: TableSide) -> list[Item]:
    """The bots' pace and the SSH switch, for whoever may set them."""
    words, table, items = side.words, side.session.table, []
    if Permission.SET_PACE in table.may:

        def turn_pace(step: int) -> None:
            pace = next_pace(table.pace, step)
            side.session.client.send(requests.SetPace(pace))
            side.shell.change_settings(pace=pace)

        pace = words("screens.seconds", seconds=table.pace)
        about = words("screens.settings.about.pace")
        items.append(Item("pace", words("screens.settings.pace"), None, pace, turn_pace, about))
    if side.visit and (invitation := side.visit.invitation):
        now, other = ("on", "off") if invitation.ssh else ("off", "on")
        label, about = words("screens.lobby.ssh"), words("screens.lobby.about.ssh")
        value = words(f"screens.{now}")
        items.append(Item("ssh", label, None, value, lambda _: side.enter(f"ssh {other}"), about))
    return items


def ask_to_remove(side: TableSide, name: str) -> None:
    words, remove = side.words, partial(side.session.client.send, requests.Remove(name))
    question = words("screens.menu.really_remove", name=name)
    answers = {words("screens.menu.remove", name=name): remove}
    side.shell.push(Question(side.shell, question, words("screens.back"), answers))


class TableMenu(MenuPage):
    def __init__(self, side: TableSide) -> None:
        super().__init__(side.shell)
        self._side = side

    def heading(self) -> str:
        return self.words("screens.menu.title")

    def intro(self) -> list[Span]:
        invitation = self._side.visit and self._side.visit.invitation
        return invitation_spans(self.words, invitation) if invitation else []

    def items(self) -> list[Item]:
        side, shell = self._side, self.shell
        table, view = side.session.table, side.session.view
        verbs = {
            "hint": bool(view and view.may_act),
            "undo": Permission.UNDO in table.may,
            "look": table.stage is Stage.PLAYING,
            "recap": table.stage is Stage.PLAYING,
            "rules": True,
        }
        items = [self.back_item("menu.back"), *self._people()]
        items += [self._item(verb, partial(side.enter, verb)) for verb in verbs if verbs[verb]]
        if (
            Permission.HAND_OVER in table.may
            and Permission.TAKE_BACK not in table.may
            and side.visit
        ):
            rest = partial(side.session.client.send, requests.HandOver(table.me or 0))
            items += [self._item("rest", rest)] * (table.me is not None)
        if side.session.coach:
            items.append(self._item("skip", partial(side.follow, Result(effect=NextChapter()))))
        else:
            items += hosting_items(side)
        settings = Item(
            "settings",
            self.words("screens.menu.settings"),
            lambda: shell.push(SettingsPage(shell, at_table=True)),
        )
        return [*items, *self._removals(), GAP, settings, self._item("leave", side.ask_to_leave)]

    def _people(self) -> list[Item]:
        session, others = self._side.session, self._others
        table, view, send = session.table, session.view, session.client.send
        wishes: list[tuple[Request, str]] = [(requests.TakeBack(), "")]
        for knock in table.knocks:
            wishes += [(ask(knock.id), knock.name) for ask in (requests.Admit, requests.Deny)]
        for number, seat in others.items():
            if view and number in view.waiting_for and not (seat.away or seat.stand_in):
                wishes.append((requests.Nudge(number), seat.name))
            if not seat.stand_in:
                wishes.append((requests.HandOver(number), seat.name))
            if seat.away and not seat.awaited:
                wishes.append((requests.WaitFor(number), seat.name))
        items = [
            self._item(request.permission, partial(send, request), name)
            for request, name in wishes
            if request.permission in table.may
        ]
        return items + [
            # The same person on another device, while the old connection still looks alive.
            self._item("replace", partial(send, requests.Admit(knock.id, number)), seat.name)
            for knock in table.knocks
            for number, seat in others.items()
            if seat.name == knock.name and number != knock.seat
        ]

    def _removals(self) -> list[Item]:
        side, table = self._side, self._side.session.table
        names = [*(seat.name for seat in self._others.values()), *table.spectators]
        return [
            self._item("remove", partial(ask_to_remove, side, name), name)
            for name in names
            if Permission.REMOVE in table.may
        ]

    @property
    def _others(self) -> dict[int, Seat]:
        table = self._side.session.table
        return {
            number: seat
            for number, seat in enumerate(table.seats)
            if seat.kind is SeatKind.PERSON and number != table.me
        }

    def _item(self, key: str, do: Callable[[], object], name: str = "") -> Item:
        def close_and_do() -> None:
            self.close()
            do()

        return Item(f"{key} {name}", self.words(f"screens.menu.{key}", name=name), close_and_do)
