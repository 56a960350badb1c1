"""Carries out the commands that concern the table rather than my move."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from dog_net.client.events import LinkState
from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.requests import Begin, HandOver, Remove, Say, SetRules, TakeBack
from dog_tui.prompt import types as cmd
from dog_tui.prompt.moves.errors import not_now
from dog_tui.session.leaving import can_hand_on, leaving_question
from dog_tui.session.results import Exit, Open, Result, refusal, reply
from dog_tui.session.table_handle import LaunchError
from dog_tui.story.words.teams_and_spectators import clock_line, encryption

if TYPE_CHECKING:
    from dog_tui.session.player_session import PlayerSession


def run_table_command(session: PlayerSession, command: cmd.TableCommand) -> Result:
    catalog = session.catalog
    match command:
        case cmd.OpenPage(page):
            return _open(session, page)
        case cmd.LeaveTable():
            return _leave(session, command)
        case cmd.Skip() | cmd.RunOwnVerb():  # A guide that had such a verb would have run it.
            return refusal(catalog("prompt.no_next"))
        case cmd.Send(requests):
            for request in requests:
                session.send(request)
        case cmd.Greet(text) if session.table.stage is Stage.PLAYING:
            # A move that was not understood would show the table a card.
            session.confirm(catalog("prompt.say_it", text=text), cmd.Send(Say(text)))
        case cmd.Greet(text):
            session.send(Say(text))
        case cmd.RemovePerson(name):
            session.confirm(catalog("prompt.remove", name=name), cmd.Send(Remove(name)))
        case cmd.Autoplay(on):
            return _autoplay(session, on)
        case cmd.ChangeRules(rules):
            session.send(SetRules.of(rules))
        case cmd.StartGame():
            _start_game(session)
        case cmd.RepeatTable():
            return session.last_table.repeat()
        case cmd.ShowClock():
            return reply(clock_line(catalog, session.table.clock, session.seconds_left()))
        case cmd.ShowEncryption():
            key = session.succession.key if session.succession else None
            return reply(*encryption(catalog, key))
        case cmd.SwitchSsh() if session.invitation is None:
            return refusal(catalog("prompt.not_hosting"))
        case cmd.SwitchSsh(on):
            return Result(pending=partial(_switch_ssh, session, on))
    return Result()


def _open(session: PlayerSession, page: cmd.Page) -> Result:
    catalog = session.catalog
    after_the_game = (cmd.Page.REVIEW, cmd.Page.REPLAY, cmd.Page.STATISTICS)
    if page in after_the_game and session.finished is None:
        return refusal(catalog("prompt.after_the_game"))
    if page is cmd.Page.REVIEW and session.my_finished_seat is None:
        return refusal(catalog("session.nothing_to_review"))
    if page is cmd.Page.LEDGER and not session.has_ledger:
        return refusal(catalog("session.no_ledger"))
    if page is cmd.Page.INVITATION and session.invitation is None:
        return refusal(catalog("session.no_invitation"))
    return Result(effect=Open(page))


def _leave(session: PlayerSession, command: cmd.LeaveTable) -> Result:
    catalog, handle = session.catalog, session.table_handle
    if command.abandon and not (handle and handle.ends_table):
        return refusal(catalog("session.leave.not_mine"))
    if command.hand_on and not can_hand_on(session):
        return refusal(catalog("session.leave.no_successor"))
    question = leaving_question(session, command)
    if question is None or command.confirmed or session.link.state is LinkState.CLOSED:
        return Result(effect=Exit(command.abandon, command.hand_on))
    session.ask(question)
    return Result()


def _start_game(session: PlayerSession) -> None:
    free = sum(seat.kind is SeatKind.EMPTY for seat in session.table.seats)
    if free and (session.succession or session.has_others):
        session.confirm(session.catalog("session.start_with_bots", count=free), cmd.Send(Begin()))
    else:
        session.send(Begin())


def _autoplay(session: PlayerSession, on: bool) -> Result:
    table, catalog = session.table, session.catalog
    if table.me is None or table.stage is not Stage.PLAYING:
        return refusal(not_now(session.context))
    if on == table.seats[table.me].stand_in:
        return reply(catalog("prompt.wait.stand_in" if on else "prompt.autoplay.off"))
    if on and Permission.HAND_OVER not in table.may:
        return refusal(catalog("session.no_autoplay"))
    session.send(HandOver(table.me) if on else TakeBack())
    return reply(catalog("prompt.autoplay.on")) if on else Result()


async def _switch_ssh(session: PlayerSession, on: bool) -> Result:
    assert session.table_handle
    try:
        await session.table_handle.switch_ssh(on)
    except LaunchError as error:
        return refusal(str(error))
    return (
        Result(effect=Open(cmd.Page.INVITATION)) if on else reply(session.catalog("prompt.ssh_off"))
    )
