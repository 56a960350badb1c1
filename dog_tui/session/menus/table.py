"""The menu behind Escape, and the one after a game."""

from collections.abc import Iterator
from dataclasses import replace

from dog_engine.variant import Teams
from dog_net.client.events import LinkState
from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, Reseat, SeatKind, Stage
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import Seat
from dog_tui.prompt import types as cmd
from dog_tui.session.menu_action import Action
from dog_tui.session.menus.rows import (
    companion_rows,
    host_change_rows,
    hosting_rows,
    rename_row,
    request_rows,
    row,
    sitting_rows,
)
from dog_tui.session.player_session import PlayerSession


def table_menu(session: PlayerSession) -> list[Action]:
    table, view = session.table, session.view
    playing = table.stage is Stage.PLAYING
    may_rest = (
        Permission.HAND_OVER in table.may
        and Permission.TAKE_BACK not in table.may
        and table.me is not None
    )
    offered: list[tuple[str, bool, cmd.Command]] = [
        ("hint", bool(view and view.may_act), cmd.Hint()),
        ("undo", Permission.UNDO in table.may, cmd.Send(requests.Undo())),
        ("look", playing, cmd.Query(cmd.QueryKind.LOOK)),
        ("recap", playing, cmd.Recap()),
        ("rules", True, cmd.Query(cmd.QueryKind.RULES)),
        ("rest", may_rest, cmd.Autoplay(True)),
    ]
    rows = [
        *host_change_rows(session),
        *request_rows(
            session,
            agree_to_undo=requests.AnswerUndo(True),
            refuse_undo=requests.AnswerUndo(False),
        ),
        *_about_people(session),
        *(row(session, key, command) for key, is_open, command in offered if is_open),
        *companion_rows(session),
        *sitting_rows(session),
        *hosting_rows(session),
        *rename_row(session),
        *_removal_row(session),
        row(session, "settings", cmd.OpenPage(cmd.Page.SETTINGS)),
        row(session, "leave", cmd.LeaveTable()),
    ]
    guide = session.guide
    own = [verb.row for verb in guide.verbs if verb.is_listed]
    return [*own, *(each for each in rows if not (each.command and guide.verb_for(each.command)))]


def result_menu(session: PlayerSession) -> list[Action]:
    table, link = session.table, session.link.state
    may_rematch = Permission.REMATCH in table.may and link is not LinkState.CLOSED
    rotates = table.rules.teams is not Teams.SINGLES or bool(table.queue)
    rotate = cmd.Send(requests.Rematch(seating=Reseat.ROTATE))
    offered: list[tuple[str, bool, cmd.Command]] = [
        # While people wait for a seat, letting them in is the usual thing to do.
        ("take_turns", may_rematch and bool(table.queue), rotate),
        ("rematch", may_rematch, cmd.Send(requests.Rematch())),
        ("rotate", may_rematch and rotates and not table.queue, rotate),
        ("redraw", may_rematch, cmd.Send(requests.Rematch(seating=Reseat.REDRAW))),
        ("lobby", may_rematch, cmd.Send(requests.Rematch(lobby=True))),
        ("review", session.my_finished_seat is not None, cmd.OpenPage(cmd.Page.REVIEW)),
        ("replay", True, cmd.OpenPage(cmd.Page.REPLAY)),
        ("ledger", session.has_ledger, cmd.OpenPage(cmd.Page.LEDGER)),
    ]
    actions = list(host_change_rows(session))
    actions += [row(session, key, command) for key, is_open, command in offered if is_open]
    if link is LinkState.CONNECTED:
        actions += sitting_rows(session)
    actions.append(row(session, "leave", cmd.LeaveTable()))
    return actions


def _about_people(session: PlayerSession) -> Iterator[Action]:
    table, others = session.table, _people_elsewhere(session)
    possible: list[tuple[Request, str]] = [(requests.TakeBack(), "")]
    for knock in table.knocks:
        possible += [(requests.Admit(knock.id), knock.name), (requests.Deny(knock.id), knock.name)]
    for number, seat in sorted(others.items(), key=lambda each: not each[1].away):
        is_awaited = number in session.turn.waiting_for or (
            seat.owner and table.stage is not Stage.PLAYING
        )
        if is_awaited and not (seat.away or seat.stand_in):
            possible.append((requests.Nudge(number), seat.name))
        if not seat.stand_in and table.may_manage:
            possible.append((requests.HandOver(number), seat.name))
        if seat.away and not seat.awaited:
            possible.append((requests.WaitFor(number), seat.name))
    for request, name in possible:
        if request.permission in table.may:
            yield row(session, request.permission, cmd.Send(request), name)
    # The same person on another device, while the old connection still looks alive.
    for knock in table.knocks:
        for number, seat in others.items():
            if seat.name == knock.name and number != knock.seat:
                yield row(session, "replace", cmd.Send(requests.Admit(knock.id, number)), seat.name)


def _removal_row(session: PlayerSession) -> Iterator[Action]:
    """With several people to choose from, they go into a submenu."""
    table, here = session.table, session.local_names
    rows = [row(session, "dismiss", cmd.DismissCompanion(name), name) for name in here[1:]]
    if Permission.REMOVE in table.may:
        names = (*(seat.name for seat in _people_elsewhere(session).values()), *table.spectators)
        rows += [
            row(session, "remove", cmd.RemovePerson(name), name)
            for name in names
            if name not in here
        ]
    if len(rows) > 1:
        yield replace(row(session, "remove_someone", None), submenu=tuple(rows))
    else:
        yield from rows


def _people_elsewhere(session: PlayerSession) -> dict[int, Seat]:
    return {
        number: seat
        for number, seat in enumerate(session.table.seats)
        if seat.kind is SeatKind.PERSON and seat.name not in session.local_names
    }
