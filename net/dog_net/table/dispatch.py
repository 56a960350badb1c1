"""Routes each request to its handler. The caller has checked the permission."""

from typing import assert_never

from dog_net.protocol import requests
from dog_net.table import admission, chat, lobby, play, presence, seating, succession, undo
from dog_net.table.people import Person
from dog_net.table.state import TableData


def dispatch(data: TableData, person: Person, request: requests.Request, seq: int) -> None:
    match request:
        case requests.Act():
            assert data.match
            play.act(data, data.match, person, request, seq)
        case requests.Undo():
            undo.ask(data, person, seq)
        case requests.AnswerUndo(agree):
            undo.answer(data, person, agree)
        case requests.Begin():
            play.begin(data)
        case requests.Rematch():
            seating.reopen(data)
            seating.reseat(data, request.seating, person)
            data.stays_in_lobby = request.lobby
            if not request.lobby:
                play.begin(data)
        case requests.Sit(seat):
            seating.swap(data, data.seats.index(person), seat)
        case requests.SwapSeats(first, second):
            seating.swap(data, first, second)
        case requests.DrawTeams():
            seating.draw_teams(data, person)
        case requests.TakeSeat(seat):
            seating.take_seat(data, person, seat)
        case requests.StandUp():
            seating.stand_up(data, person)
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
