"""Which module does which request. Whether the person may ask has been checked before."""

from typing import assert_never

from dog_engine.variant import Rules
from dog_net.protocol import requests
from dog_net.table import admission, chat, lobby, play, presence
from dog_net.table.people import Person
from dog_net.table.state import TableData


def carry_out(room: TableData, person: Person, request: requests.Request, seq: int) -> None:
    match request:
        case requests.Act():
            assert room.match
            play.act(room, room.match, person, request, seq)
        case requests.Undo():
            assert room.match
            play.undo(room, room.match, person, seq)
        case requests.Begin():
            play.begin(room)
        case requests.Rematch():
            lobby.reopen(room)
            if not request.lobby:
                play.begin(room)
        case requests.Sit(seat):
            lobby.sit(room, person, seat)
        case requests.AddBot(seat, level):
            lobby.add_bot(room, seat, level)
        case requests.RemoveBot(seat):
            lobby.remove_bot(room, seat)
        case requests.SetLevel(seat, level):
            lobby.set_level(room, seat, level)
        case requests.SetRules(seats, house):
            lobby.set_rules(room, Rules(seats, house))
        case requests.SetPace(seconds):
            room.pace = seconds
        case requests.Say(text):
            chat.say(room, person, text)
        case requests.Nudge(seat):
            chat.nudge(room, person, seat)
        case requests.HandOver(seat):
            presence.hand_over(room, seat)
        case requests.WaitFor(seat):
            presence.wait_for(room, seat)
        case requests.TakeBack():
            presence.take_back(room, person)
        case requests.Remove(name):
            presence.remove(room, person, name)
        case requests.Leave():
            presence.leave(room, person)
        case requests.Admit(knock, seat):
            admission.admit(room, knock, seat)
        case requests.Deny(knock):
            admission.deny(room, knock)
        case _:
            assert_never(request)
