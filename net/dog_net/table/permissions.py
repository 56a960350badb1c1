"""Who may ask what and when, and where each request goes.

A request is checked against the same set of permissions that its client was sent.
"""

from collections.abc import Iterator
from typing import assert_never

from dog_net.protocol import requests
from dog_net.protocol.codes import Denial, Permission, Stage
from dog_net.table import admission, advice, chat, lobby, play, presence, succession, undo
from dog_net.table.people import Person
from dog_net.table.state import RequestError, TableData

_FOR_ANYONE = frozenset({Permission.SAY, Permission.REACT, Permission.LEAVE, Permission.RENAME})
_FOR_PLAYERS = frozenset(
    {
        Permission.ACT,
        Permission.SIT,
        Permission.NUDGE,
        Permission.HURRY,
        Permission.UNDO,
        Permission.ANSWER_UNDO,
        Permission.ANSWER_HAND_ON,
        Permission.TAKE_BACK,
        Permission.TAKE_ADVICE,
    }
)


def permissions_of(data: TableData, person: Person) -> frozenset[Permission]:
    return _FOR_ANYONE.union(
        _as_player(data, person) if person in data.seats else _as_spectator(data, person),
        (Permission.ADMIT, Permission.DENY) if admission.knocks_for(data, person) else (),
        succession.permissions_of(data, person),
        _as_manager(data, person) if data.may_manage(person) else (),
        _as_owner(data, person) if person is data.owner else (),
    )


def _denial_for(data: TableData, person: Person, permission: Permission) -> Denial:
    """Why a person lacks a permission."""
    if permission in _FOR_PLAYERS and person not in data.seats:
        return Denial.NO_SEAT
    if permission in (Permission.TAKE_ADVICE, Permission.HAND_OVER) and not data.hints:
        return Denial.NO_HINTS
    if permission is Permission.UNDO:
        return undo.why_not(data, person) or Denial.NOT_NOW
    if permission in (*_FOR_PLAYERS, Permission.TAKE_SEAT, Permission.STAND_UP):
        return Denial.NOT_NOW
    if person is not data.owner:
        return Denial.OWNER_ONLY
    if permission in (Permission.ADMIT, Permission.DENY):
        return Denial.NOBODY_KNOCKING
    return Denial.NOT_NOW


def _as_spectator(data: TableData, person: Person) -> Iterator[Permission]:
    if person in data.queue:
        yield Permission.STAND_UP
    could_sit_now = data.stage is Stage.LOBBY and data.bot_seats()
    if person in data.spectators and (could_sit_now or person not in data.queue):
        yield Permission.TAKE_SEAT


def _as_player(data: TableData, person: Person) -> Iterator[Permission]:
    yield Permission.TAKE_SEAT if person.standing_up else Permission.STAND_UP
    if chat.nudgeable(data, person):
        yield Permission.NUDGE
    if data.stage is Stage.LOBBY:
        yield Permission.SIT
    elif data.stage is Stage.PLAYING:
        yield Permission.ACT
        if person.stand_in:
            yield Permission.TAKE_BACK
        elif data.hints:  # A bot that plays one move for me is a hint by another name.
            yield Permission.HAND_OVER
        if data.hints and advice.is_told(data, person):
            yield Permission.TAKE_ADVICE
        if play.may_hurry(data, person):
            yield Permission.HURRY
        if undo.why_not(data, person) is None:
            yield Permission.UNDO
        if person in undo.undecided(data):
            yield Permission.ANSWER_UNDO


def _as_manager(data: TableData, manager: Person) -> Iterator[Permission]:
    """What keeps the table going. Any player may do it while the owner is idle."""
    if data.stage is Stage.LOBBY:
        yield Permission.BEGIN
    elif data.stage is Stage.OVER:
        yield Permission.REMATCH
    else:
        if presence.replaceable_by(data, manager):
            yield Permission.HAND_OVER
        if any(person.away and not person.awaited for person in data.players):
            yield Permission.WAIT_FOR


def _as_owner(data: TableData, owner: Person) -> Iterator[Permission]:
    players, bots = data.players, data.bot_seats()
    yield from (Permission.SET_PACE, Permission.SET_CLOCK)
    yield from (Permission.SET_HINTS, Permission.SET_MATCH)
    if bots or any(person.stand_in for person in players):
        yield Permission.SET_LEVEL
    if any(person is not owner for person in (*players, *data.spectators)):
        yield Permission.REMOVE
    if data.stage is Stage.LOBBY:
        yield from (Permission.SET_RULES, Permission.SWAP_SEATS, Permission.DRAW_TEAMS)
        if data.empty_seats():
            yield Permission.ADD_BOT
        if bots:
            yield Permission.REMOVE_BOT


def dispatch(data: TableData, person: Person, request: requests.Request, seq: int) -> None:
    """Raises `RequestError`."""
    if request.permission not in permissions_of(data, person):
        raise RequestError(_denial_for(data, person, request.permission))
    match request:
        case requests.Act():
            assert data.live
            play.act(data, data.live, person, request, seq)
        case requests.Undo():
            undo.ask(data, person, seq)
        case requests.AnswerUndo(agree):
            undo.answer(data, person, agree)
        case requests.Begin():
            play.begin(data)
        case requests.Rematch():
            lobby.reopen(data)
            lobby.reseat(data, request.seating, person)
            data.stays_in_lobby = request.lobby
            if not request.lobby:
                play.begin(data)
        case requests.Sit(seat):
            lobby.swap(data, data.seats.index(person), seat)
        case requests.SwapSeats(first, second):
            lobby.swap(data, first, second)
        case requests.DrawTeams():
            lobby.draw_teams(data, person)
        case requests.TakeSeat(seat):
            lobby.take_seat(data, person, seat)
        case requests.StandUp():
            lobby.stand_up(data, person)
        case requests.AddBot(seat, level):
            lobby.add_bot(data, seat, level)
        case requests.RemoveBot(seat):
            lobby.remove_bot(data, seat)
        case requests.SetLevel(seat, level):
            lobby.set_level(data, seat, level)
        case requests.SetRules():
            lobby.set_rules(data, request.rules)
        case requests.SetClock(seconds):
            lobby.set_clock(data, seconds)
        case requests.SetPace(seconds):
            data.pace = seconds
        case requests.SetHints(on):
            data.hints = on
        case requests.SetMatch(first_to):
            lobby.set_match(data, first_to)
        case requests.TakeAdvice():
            advice.take(data, person)
        case requests.React(reaction):
            chat.react(data, person, reaction)
        case requests.Hurry():
            data.hurried_by = person
        case requests.Say(text):
            chat.say(data, person, text)
        case requests.Rename(name, table_name):
            chat.rename(data, person, name, table_name)
        case requests.Nudge(seat):
            chat.nudge(data, person, seat)
        case requests.HandOver(seat):
            presence.hand_over(data, person, seat)
        case requests.WaitFor(seat):
            presence.wait_for(data, seat)
        case requests.TakeBack():
            presence.take_back(data, person)
        case requests.Remove(name):
            presence.remove(data, person, name)
        case requests.HandOn():
            succession.hand_on(data, person)
        case requests.AnswerHandOn(agree):
            succession.answer(data, person, agree)
        case requests.Leave():
            presence.leave(data, person)
        case requests.Admit():
            admission.admit(data, person, request)
        case requests.Deny(knock):
            admission.deny(data, person, knock)
        case _:
            assert_never(request)
