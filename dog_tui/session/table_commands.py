"""Carries out the commands that concern the table rather than my move."""

from dataclasses import replace
from functools import partial

from dog_net.client.events import LinkState
from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.requests import Begin, HandOver, Remove, Say, TakeBack
from dog_net.storage.files import Saved
from dog_tui.prompt import types as cmd
from dog_tui.session import fair_play
from dog_tui.session.results import (
    Exit,
    MenuRow,
    Open,
    Question,
    QuestionKind,
    Result,
    refusal,
    reply,
    yes_or_no,
)
from dog_tui.session.table_handle import Doors, LaunchError
from dog_tui.session.visible_state import VisibleState
from dog_tui.story.words.seats import clock_line, encryption


def run_table_command(command: cmd.TableCommand, state: VisibleState) -> Result:
    catalog = state.catalog
    match command:
        case cmd.OpenPage(page):
            objection = objection_to_page(state, page)
            return refusal(objection) if objection else Result(effect=Open(page))
        case cmd.LeaveTable():
            return _leave(state, command)
        case cmd.Skip() | cmd.RunOwnVerb():  # A guide that had such a verb would have run it.
            return refusal(catalog("prompt.no_next"))
        case cmd.Greet(text) if state.table.stage is Stage.PLAYING:
            # A move that was not understood would show the table a card.
            question, say = catalog("talk.offer", text=text), cmd.Send(Say(text))
            return Result(asks=yes_or_no(catalog, question, say, kind=QuestionKind.REMARK))
        case cmd.Greet(text):
            return Result(then=(cmd.Send(Say(text)),))
        case cmd.RemovePerson(name):
            question = catalog("prompt.remove", name=name)
            return Result(asks=yes_or_no(catalog, question, cmd.Send(Remove(name))))
        case cmd.Autoplay(on):
            return _autoplay(state, on)
        case cmd.StartGame():
            return _start_game(state)
        case cmd.ShowClock():
            return reply(clock_line(catalog, state.table.clock, state.seconds_left()))
        case cmd.ShowEncryption():
            key = state.succession.key if state.succession else None
            return reply(*encryption(catalog, key))
        case cmd.SwitchWeb() | cmd.SwitchSsh() | cmd.SwitchPrivate():
            if state.table_handle and (doors := state.table_handle.doors):
                return Result(pending=partial(_switch, doors, command, state))
            return refusal(catalog("prompt.not_hosting"))


def objection_to_page(state: VisibleState, page: cmd.Page) -> str | None:
    catalog = state.catalog
    after_the_game = (cmd.Page.REVIEW, cmd.Page.REPLAY, cmd.Page.RESULT, cmd.Page.STATISTICS)
    if page in after_the_game and state.finished is None:
        return catalog("prompt.after_the_game")
    if page is cmd.Page.REVIEW and state.my_finished_seat is None:
        return catalog("session.nothing_to_review")
    if page is cmd.Page.LEDGER and not state.has_ledger:
        return catalog("session.no_ledger")
    if page is cmd.Page.INVITATION and state.invitation is None:
        return catalog("session.no_invitation")
    return None


def _leave(state: VisibleState, command: cmd.LeaveTable) -> Result:
    catalog, handle = state.catalog, state.table_handle
    if command.abandon and not (handle and handle.ends_table):
        return refusal(catalog("session.leave.not_mine"))
    question = leaving_question(state, command)
    if question is None or command.confirmed or state.link.state is LinkState.CLOSED:
        return Result(effect=Exit(command.abandon))
    return Result(asks=question)


def _start_game(state: VisibleState) -> Result:
    catalog = state.catalog
    free = sum(seat.kind is SeatKind.EMPTY for seat in state.table.seats)
    if free and (state.succession or state.has_others):
        question = catalog("session.start_with_bots", count=free)
        return Result(asks=yes_or_no(catalog, question, cmd.Send(Begin())))
    return Result(then=(cmd.Send(Begin()),))


def _autoplay(state: VisibleState, on: bool) -> Result:
    table, catalog = state.table, state.catalog
    if table.me is None or table.stage is not Stage.PLAYING:
        return state.no_move_now()
    if on == table.seats[table.me].stand_in:
        return reply(catalog("prompt.wait.stand_in" if on else "prompt.autoplay.off"))
    if on and (refused := fair_play.ask_for(cmd.Help.OPEN, state)):
        return refused  # The table itself tells of a stand-in, and the record counts its moves.
    if on and Permission.HAND_OVER not in table.may:
        return refusal(catalog("session.no_autoplay"))
    if on:
        return replace(reply(catalog("prompt.autoplay.on")), then=(cmd.Send(HandOver(table.me)),))
    return Result(then=(cmd.Send(TakeBack()),))


async def _switch(
    doors: Doors, command: cmd.SwitchWeb | cmd.SwitchSsh | cmd.SwitchPrivate, state: VisibleState
) -> Result:
    if isinstance(command, cmd.SwitchPrivate):
        await doors.switch_private(command.on)
        password = state.invitation.password if state.invitation else None
        key = "off" if not command.on else "on" if password else "already"
        return reply(state.catalog(f"session.private.{key}", password=password))
    is_web = isinstance(command, cmd.SwitchWeb)
    try:
        await (doors.switch_web if is_web else doors.switch_ssh)(command.on)
    except LaunchError as error:
        return refusal(str(error))
    if command.on:
        return Result(effect=Open(cmd.Page.INVITATION))
    return reply(state.catalog("phones.off" if is_web else "prompt.ssh_off"))


_HAND_ON = cmd.OfferTable(confirmed=True)
_LEAVE = cmd.LeaveTable(confirmed=True)
_ABANDON = cmd.LeaveTable(abandon=True, confirmed=True)


def leaving_question(state: VisibleState, wish: cmd.LeaveTable) -> Question | None:
    """None if nothing is at stake."""
    catalog, table, handle = state.catalog, state.table, state.table_handle

    def question(text: str, typed_text: str = "", /, **answers: cmd.Command) -> Question:
        commands: dict[str, cmd.Command] = {"stay": cmd.Answer(False), **answers}
        actions = tuple(
            MenuRow(key, catalog(f"session.leave.answer.{key}"), command)
            for key, command in commands.items()
        )
        if "hand_on" in answers:
            typed_text = f"{typed_text or text} {catalog('session.leave.or_hand_on')}"
        on_yes = next(iter(answers.values()))
        return Question(QuestionKind.LEAVE, text, actions, on_yes, typed_text=typed_text)

    hosting = handle is not None and handle.ends_table
    hand_on = {"hand_on": _HAND_ON} if state.succession and state.succession.may_hand_on else {}
    if table.stage is not Stage.PLAYING:
        if not (hosting and state.has_others):
            return None
        text = catalog("session.leave.closing")
        if not hand_on:
            return question(text, leave=_LEAVE)
        return question(catalog("session.leave.table"), text, close=_LEAVE, **hand_on)
    if handle is None or not hosting:
        case = "seat" if state.link.state is LinkState.CONNECTED else "cut_off"
        case = case if handle and table.me is not None else "game"
        return question(catalog(f"session.leave.{case}"), leave=_LEAVE)
    if wish.abandon:
        return question(catalog("session.leave.abandon"), abandon=_ABANDON)
    if handle.saved not in (None, Saved.WHOLLY):
        warning = catalog(f"launch.saving_fails.{handle.saved}")
        return question(warning, anyway=_LEAVE, **hand_on, abandon=_ABANDON)
    text = catalog("session.leave.host_or_guests" if hand_on else "session.leave.host")
    return question(text, catalog("session.leave.save"), save=_LEAVE, **hand_on, abandon=_ABANDON)


async def leave(state: VisibleState, chosen: Exit) -> str | None:
    """Gives up my place at the table. Returns how to go on with the game, if that is possible."""
    catalog, table, handle = state.catalog, state.table, state.table_handle
    if handle is None:
        return None
    if saved := await handle.close(abandon=chosen.abandon):
        return catalog(f"launch.saved.{saved}", command="host" if handle.invitation else "solo")
    has_seat = table.stage is Stage.PLAYING and table.me is not None
    if handle.ends_table or not has_seat or state.link.state is LinkState.CLOSED:
        return None
    return catalog(f"session.come_back.{'own_machine' if handle.keeps_games else 'ssh'}")
