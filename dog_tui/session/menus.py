"""The actions that are open to me now, as the rows of each menu at a table."""

from collections.abc import Iterator

from dog_engine.bots import Level
from dog_engine.variant import PRESETS, HouseRule
from dog_net.client.events import LinkState
from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import Seat, TableState
from dog_tui.commands import types as cmd
from dog_tui.commands.vocabulary import Verb
from dog_tui.session.actions import Action, cycle
from dog_tui.session.player_session import PlayerSession
from dog_tui.settings.model import next_pace
from dog_tui.text.rulebook import house_rule_line, preset_line


def table_menu(session: PlayerSession) -> list[Action]:
    table, view = session.table, session.view
    playing = table.stage is Stage.PLAYING
    may_rest = (
        Permission.HAND_OVER in table.may
        and Permission.TAKE_BACK not in table.may
        and table.me is not None
        and not session.coach
    )
    offered: list[tuple[str, bool, cmd.Command]] = [
        ("hint", bool(view and view.may_act), cmd.Hint()),
        ("undo", Permission.UNDO in table.may, cmd.Send(requests.Undo())),
        ("look", playing, cmd.Query(Verb.LOOK)),
        ("recap", playing, cmd.Recap()),
        ("rules", True, cmd.Query(Verb.RULES)),
        ("rest", may_rest, cmd.Autoplay(True)),
        ("skip", session.coach is not None, cmd.SkipChapter()),
    ]
    return [
        *_about_people(session),
        *(_action(session, key, command) for key, is_open, command in offered if is_open),
        *(() if session.coach else _hosting(session)),
        *_removals(session),
        _action(session, "settings", cmd.OpenPage(cmd.Page.SETTINGS)),
        _action(session, "leave", cmd.Leave()),
    ]


def lobby_menu(session: PlayerSession) -> list[Action]:
    catalog, table = session.catalog, session.table
    actions = []
    if Permission.BEGIN in table.may:
        begin = cmd.Send(requests.Begin())
        actions.append(
            Action("begin", catalog("menus.begin"), begin, about=catalog("menus.about.begin"))
        )
    resize = None
    if Permission.SET_RULES in table.may:
        resize = cmd.Send(requests.SetRules(4 if len(table.seats) == 6 else 6, table.house))
    size = str(len(table.seats))
    actions.append(Action("players", catalog("menus.players"), None, size, "", resize, resize))
    house = Action(
        "house",
        catalog("menus.house_rules"),
        cmd.OpenPage(cmd.Page.HOUSE_RULES),
        _preset_of(table.house) or catalog("menus.own_mix"),
        ", ".join(sorted(table.house)) or catalog("menus.about.classic"),
    )
    return [*actions, house, *_hosting(session), _action(session, "leave", cmd.Leave())]


def seat_menu(session: PlayerSession, number: int) -> list[Action]:
    table = session.table
    seat, actions = table.seats[number], []
    if seat.kind is SeatKind.PERSON:
        if number != table.me and Permission.REMOVE in table.may:
            actions.append(_action(session, "remove", cmd.RemovePerson(seat.name), seat.name))
        return actions
    if Permission.SIT in table.may:
        actions.append(_action(session, "sit", cmd.Send(requests.Sit(number))))
    if {Permission.ADD_BOT, Permission.SET_LEVEL} & table.may:
        before, after = (_other_bot(table, number, step) for step in (-1, 1))
        label, role = session.catalog("menus.bot"), seat_role(session, number)
        actions.append(Action("bot", label, value=role, previous=before, next=after))
    return actions


def seat_role(session: PlayerSession, number: int) -> str:
    catalog, seat = session.catalog, session.table.seats[number]
    if seat.kind is SeatKind.BOT:
        return catalog(f"menus.level.{seat.level}")
    roles = {
        "free": seat.kind is SeatKind.EMPTY,
        "you": number == session.table.me,
        "owner": seat.owner,
        "away": seat.away,
    }
    held = [catalog(f"menus.role.{role}") for role in roles if roles[role]]
    return ", ".join(held) or catalog("menus.role.ready")


def house_rules_menu(session: PlayerSession) -> list[Action]:
    catalog, table = session.catalog, session.table

    def change_to(house: frozenset[HouseRule]) -> cmd.Command | None:
        request = requests.SetRules(6 if len(table.seats) == 6 else 4, house)
        return cmd.Send(request) if Permission.SET_RULES in table.may else None

    preset = _preset_of(table.house)
    presets = Action(
        "preset",
        catalog("menus.preset"),
        value=preset or catalog("menus.own_mix"),
        about=preset_line(catalog, preset) if preset else catalog("menus.about.own_mix"),
        previous=change_to(PRESETS[cycle(list(PRESETS), preset or "", -1)]),
        next=change_to(PRESETS[cycle(list(PRESETS), preset or "", 1)]),
    )
    switches = [
        Action(
            rule,
            rule,
            value=catalog("session.on" if rule in table.house else "session.off"),
            about=house_rule_line(catalog, rule),
            previous=change_to(table.house ^ {rule}),
            next=change_to(table.house ^ {rule}),
        )
        for rule in HouseRule
    ]
    return [presets, *switches]


def result_menu(session: PlayerSession) -> list[Action]:
    table, link = session.table, session.link.state
    may_rematch = Permission.REMATCH in table.may and link is not LinkState.CLOSED
    offered: list[tuple[str, bool, cmd.Command]] = [
        ("rematch", may_rematch, cmd.Send(requests.Rematch())),
        ("lobby", may_rematch, cmd.Send(requests.Rematch(lobby=True))),
        ("review", table.me is not None, cmd.OpenPage(cmd.Page.REVIEW)),
        ("replay", True, cmd.OpenPage(cmd.Page.REPLAY)),
        ("leave", True, cmd.Leave()),
    ]
    actions = [_action(session, key, command) for key, is_open, command in offered if is_open]
    owners = [seat.name for seat in table.seats if seat.owner]
    if owners and not may_rematch and link is LinkState.CONNECTED:
        actions.append(_action(session, "awaits_rematch", None, owners[0]))
    return actions


def _action(
    session: PlayerSession, key: str, command: cmd.Command | None, name: str = ""
) -> Action:
    return Action(f"{key} {name}".strip(), session.catalog(f"menus.{key}", name=name), command)


def _hosting(session: PlayerSession) -> Iterator[Action]:
    """The bots' pace and the SSH switch, for whoever may set them."""
    catalog, table = session.catalog, session.table
    if Permission.SET_PACE in table.may:
        yield Action(
            "pace",
            catalog("menus.pace"),
            value=catalog("menus.seconds", seconds=table.pace),
            about=catalog("menus.about.pace"),
            previous=cmd.ChangeSetting("pace", next_pace(table.pace, -1)),
            next=cmd.ChangeSetting("pace", next_pace(table.pace, 1)),
        )
    if invitation := session.invitation:
        switch = cmd.SwitchSsh(not invitation.ssh)
        value = catalog("session.on" if invitation.ssh else "session.off")
        about = catalog("menus.about.ssh")
        yield Action("ssh", catalog("menus.ssh"), None, value, about, switch, switch)


def _about_people(session: PlayerSession) -> Iterator[Action]:
    table, others = session.table, _other_people(session.table)
    possible: list[tuple[Request, str]] = [(requests.TakeBack(), "")]
    for knock in table.knocks:
        possible += [(requests.Admit(knock.id), knock.name), (requests.Deny(knock.id), knock.name)]
    for number, seat in others.items():
        if number in session.turn.waiting_for and not (seat.away or seat.stand_in):
            possible.append((requests.Nudge(number), seat.name))
        if not seat.stand_in:
            possible.append((requests.HandOver(number), seat.name))
        if seat.away and not seat.awaited:
            possible.append((requests.WaitFor(number), seat.name))
    for request, name in possible:
        if request.permission in table.may:
            yield _action(session, request.permission, cmd.Send(request), name)
    # The same person on another device, while the old connection still looks alive.
    for knock in table.knocks:
        for number, seat in others.items():
            if seat.name == knock.name and number != knock.seat:
                admit = cmd.Send(requests.Admit(knock.id, number))
                yield _action(session, "replace", admit, seat.name)


def _removals(session: PlayerSession) -> Iterator[Action]:
    table = session.table
    if Permission.REMOVE in table.may:
        for name in (*(seat.name for seat in _other_people(table).values()), *table.spectators):
            yield _action(session, "remove", cmd.RemovePerson(name), name)


def _other_people(table: TableState) -> dict[int, Seat]:
    return {
        number: seat
        for number, seat in enumerate(table.seats)
        if seat.kind is SeatKind.PERSON and number != table.me
    }


def _other_bot(table: TableState, seat: int, step: int) -> cmd.Command:
    now = table.seats[seat].level
    level = cycle([None, *Level], now, step)
    if level is None:
        return cmd.Send(requests.RemoveBot(seat))
    return cmd.Send(requests.SetLevel(seat, level) if now else requests.AddBot(seat, level))


def _preset_of(house: frozenset[HouseRule]) -> str | None:
    return next((name for name, rules in PRESETS.items() if rules == house), None)
