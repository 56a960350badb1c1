"""Rows that appear in more than one menu."""

from collections.abc import Iterator

from dog_engine.variant import Teams
from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.sanitize import clean_name
from dog_tui.prompt import types as cmd
from dog_tui.session.menu_action import Action, TextPrompt, cycle
from dog_tui.session.player_session import PlayerSession
from dog_tui.settings.model import next_pace

_CLOCKS = (0, 15, 30, 60, 120, 300)


def row(session: PlayerSession, key: str, command: cmd.Command | None, name: str = "") -> Action:
    """Worded by `menus.KEY`, and explained by `menus.about.KEY` if there is such an entry."""
    catalog = session.catalog
    about = catalog(f"menus.about.{key}") if key in catalog.entry("menus.about") else ""
    return Action(f"{key} {name}".strip(), catalog(f"menus.{key}", name=name), command, about=about)


def request_rows(session: PlayerSession, **possible: requests.Request) -> Iterator[Action]:
    """A row for each request that the table would grant me."""
    for key, request in possible.items():
        if request.permission in session.table.may:
            yield row(session, key, cmd.Send(request))


def hosting_rows(session: PlayerSession) -> Iterator[Action]:
    """The turn clock, the bots' pace and SSH, for whoever may set them."""
    catalog, table, settings = session.catalog, session.table, session.table_settings
    if Permission.SET_CLOCK in table.may:
        yield Action(
            "clock",
            catalog("menus.clock"),
            value=catalog("menus.seconds", seconds=settings.clock)
            if settings.clock
            else catalog("session.off"),
            about=catalog("menus.about.clock"),
            previous=cmd.Send(requests.SetClock(cycle(_CLOCKS, settings.clock, -1))),
            next=cmd.Send(requests.SetClock(cycle(_CLOCKS, settings.clock, 1))),
        )
    if Permission.SET_PACE in table.may:
        yield Action(
            "pace",
            catalog("menus.pace"),
            value=catalog("menus.seconds", seconds=settings.pace),
            about=catalog("menus.about.pace"),
            previous=cmd.ChangeSetting("pace", next_pace(settings.pace, -1)),
            next=cmd.ChangeSetting("pace", next_pace(settings.pace, 1)),
        )
    if invitation := session.invitation:
        switch = cmd.SwitchSsh(not invitation.ssh)
        value = catalog("session.on" if invitation.ssh else "session.off")
        about = catalog("menus.about.ssh")
        yield Action("ssh", catalog("menus.ssh"), None, value, about, switch, switch)


def host_change_rows(session: PlayerSession) -> Iterator[Action]:
    if session.succession and session.succession.may_take_over:
        yield row(session, "take_over", cmd.TakeOver())


def sitting_rows(session: PlayerSession) -> Iterator[Action]:
    """Taking a seat, or giving it up to watch."""
    table = session.table
    at_once = table.stage is Stage.LOBBY
    if table.me is None:
        has_room = any(seat.kind is not SeatKind.PERSON for seat in table.seats)
        take, stand = "take_seat" if at_once and has_room else "queue", "leave_queue"
    else:
        take, stand = "stay_seated", "stand_up" if at_once else "sit_out"
    possible: dict[str, requests.Request] = {take: requests.TakeSeat(), stand: requests.StandUp()}
    is_alone = not (session.invitation or session.has_others or len(session.local_names) > 1)
    if table.me is None or not is_alone:
        yield from request_rows(session, **possible)


def rename_row(session: PlayerSession) -> Iterator[Action]:
    catalog, table = session.catalog, session.table
    if Permission.RENAME in table.may:
        prompt = TextPrompt(catalog("session.ask_name"), _rename, table.my_name)
        yield Action("rename", catalog("menus.rename"), value=table.my_name, text_prompt=prompt)


def companion_rows(session: PlayerSession) -> Iterator[Action]:
    """Sharing this terminal."""
    catalog, table, here = session.catalog, session.table, session.local_names
    for name in here:
        if name != table.my_name:
            yield row(session, "keyboard", cmd.PassKeyboard(name), name)
    open_seats = [n for n, seat in enumerate(table.seats) if seat.kind is not SeatKind.PERSON]
    if session.takes_companions and open_seats:
        prompt = TextPrompt(catalog("session.ask_companion"), _add_companion)
        about = catalog("menus.about.add_companion")
        yield Action(
            "add_companion", catalog("menus.add_companion"), about=about, text_prompt=prompt
        )
        in_pairs = table.rules.teams is Teams.PAIRS and table.me is not None
        if in_pairs and len(here) == 1 and table.stage is Stage.LOBBY:
            yield row(session, "both_hands", cmd.AddCompanion())


def _rename(text: str) -> cmd.Command:
    return cmd.ChangeSetting("name", clean_name(text)) if text.strip() else cmd.Send()


def _add_companion(text: str) -> cmd.Command:
    return cmd.AddCompanion(clean_name(text)) if text.strip() else cmd.Send()
