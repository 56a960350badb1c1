"""What can be done with one seat in the lobby."""

from collections.abc import Iterator
from dataclasses import replace

from dog_engine.bots import Level
from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, SeatKind
from dog_tui.prompt import types as cmd
from dog_tui.prompt.verb_arguments import seat_beside
from dog_tui.session.menu_action import Action, cycle
from dog_tui.session.menus.rows import rename_row, row, sitting_rows
from dog_tui.session.player_session import PlayerSession


def seat_menu(session: PlayerSession, number: int) -> list[Action]:
    table = session.table
    seat = table.seats[number]
    if number == table.me:
        return [*rename_row(session), *_move_row(session, number), *sitting_rows(session)]
    actions = [*_sit_rows(session, number), *_move_row(session, number)]
    if seat.kind is not SeatKind.PERSON:
        if {Permission.ADD_BOT, Permission.SET_LEVEL} & table.may:
            before, after = (_other_bot(session, number, step) for step in (-1, 1))
            label, role = session.catalog("menus.bot"), seat_role(session, number)
            actions.append(Action("bot", label, value=role, previous=before, next=after))
    elif seat.name in session.local_names:
        actions.append(row(session, "keyboard", cmd.PassKeyboard(seat.name), seat.name))
        if seat.name != session.local_names[0]:
            actions.append(row(session, "dismiss", cmd.DismissCompanion(seat.name), seat.name))
    elif Permission.REMOVE in table.may:
        actions.append(row(session, "remove", cmd.RemovePerson(seat.name), seat.name))
    return actions


def seat_role(session: PlayerSession, number: int) -> str:
    catalog, seat = session.catalog, session.table.seats[number]
    if seat.kind is SeatKind.BOT:
        return catalog(f"menus.level.{seat.level}") if seat.level else catalog("menus.bot")
    is_me = number == session.table.me
    roles = {
        "free": seat.kind is SeatKind.EMPTY,
        "you": is_me,
        "here": not is_me and seat.name in session.local_names,
        "owner": seat.owner,
        "away": seat.away,
    }
    held = [catalog(f"menus.role.{role}") for role in roles if roles[role]]
    return ", ".join(held) or catalog("menus.role.ready")


def _sit_rows(session: PlayerSession, number: int) -> Iterator[Action]:
    table = session.table
    seat = table.seats[number]
    is_person = seat.kind is SeatKind.PERSON
    if table.me is None and Permission.TAKE_SEAT in table.may and not is_person:
        yield row(session, "sit", cmd.Send(requests.TakeSeat(number)))
    if Permission.SIT not in table.may:
        return
    beside = seat_beside(table, number)
    if is_person and beside is not None and beside != table.me:
        yield row(session, "sit_with", cmd.Send(requests.Sit(beside)), seat.name)
    key = "change_places" if is_person else "sit"
    yield row(session, key, cmd.Send(requests.Sit(number)), seat.name if is_person else "")


def _move_row(session: PlayerSession, number: int) -> Iterator[Action]:
    """The owner's way to arrange other people."""
    table, catalog = session.table, session.catalog
    if Permission.SWAP_SEATS in table.may and table.seats[number].kind is not SeatKind.EMPTY:
        targets = tuple(
            Action(
                f"seat {other}",
                catalog(
                    "menus.to_seat" if seat.name else "menus.to_free_seat",
                    number=other + 1,
                    name=seat.name,
                ),
                cmd.Send(requests.SwapSeats(number, other)),
            )
            for other, seat in enumerate(table.seats)
            if other != number
        )
        yield replace(row(session, "move", None, table.seats[number].name), submenu=targets)


def _other_bot(session: PlayerSession, seat: int, step: int) -> cmd.Command:
    now = session.table_settings.bots.get(seat)
    level = cycle([None, *Level], now, step)
    if level is None:
        return cmd.Send(requests.RemoveBot(seat))
    return cmd.Send(requests.SetLevel(seat, level) if now else requests.AddBot(seat, level))
