"""A seeded crowd does anything at all. The table must stay whole, and every report readable."""

from random import Random

import pytest

from dog_engine.bots import Level
from dog_net.protocol import requests
from dog_net.protocol.codes import Stage
from dog_net.table import Credentials, Origin
from tests.net.memory_table import HOST, LAN, SSH, Parlour, pup_move

NAMES = ["Mia", "Lea", "Robo", "Ueli"]


def any_request(chance, table):
    seat = chance.randrange(7)
    knock = chance.choice([0, *(knock.id for knock in table.knocks * 3)])
    return chance.choice(
        [
            requests.Sit(seat),
            requests.AddBot(chance.choice([None, seat])),
            requests.RemoveBot(seat),
            requests.SetLevel(seat, Level.PUP),
            requests.SetRules(chance.choice([4, 6]), frozenset()),
            requests.Begin(),
            requests.Rematch(lobby=chance.random() < 0.7),
            requests.Nudge(seat),
            requests.HandOver(seat),
            requests.WaitFor(seat),
            requests.TakeBack(),
            requests.Admit(knock, chance.choice([None, seat])),
            requests.Deny(knock),
            requests.Remove(chance.choice(table.names + table.spectators)),
        ]
    )


def play_for_a_while(parlour):
    for _ in range(60):
        parlour.run_bots()
        for visitor in list(parlour.visitors.values()):
            view = visitor.view if visitor.guest.seated else None
            if view and view.seat in view.waiting_for:
                assert visitor.act(pup_move(view)) is None


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_events_breaks_a_table(seed):
    chance, headless = Random(seed), seed % 2 == 0
    parlour = Parlour(headless=headless, seed=seed)
    host = None if headless else parlour.join("Ueli", HOST)
    crowd = []
    for _ in range(400):
        here, luck = list(parlour.visitors.values()), chance.random()
        inside = [visitor for visitor in here if visitor.guest.seated]
        guests = [visitor for visitor in here if visitor is not host]
        if luck < 0.12 or not inside:
            way = chance.choice([LAN, LAN, SSH, Credentials(Origin.SSH, "key")])
            crowd.append(parlour.join(chance.choice(NAMES), way, watch=chance.random() < 0.2))
        elif luck < 0.2 and guests:
            chance.choice(guests).drop()
        elif luck < 0.23 and (leaver := chance.choice(inside)) is not host:
            leaver.send(requests.Leave())
        elif luck < 0.3 and (absent := [visitor for visitor in crowd if visitor not in here]):
            chance.choice(absent[-4:]).connect()
        elif luck < 0.35:
            parlour.wait(chance.choice([1, 15, 70]))
        elif luck < 0.37:
            play_for_a_while(parlour)
        else:
            asker = max(chance.sample(inside, min(3, len(inside))), key=lambda v: len(v.table.may))
            asker.send(any_request(chance, asker.table))
        check(parlour)
    assert parlour.lines


def check(parlour):
    tables = [visitor.table for visitor in parlour.visitors.values() if visitor.guest.seated]
    seats = [table.me for table in tables if table.me is not None]
    assert len(seats) == len(set(seats))
    for table in tables:
        names = [name for name in table.names + table.spectators if name]
        assert len(names) == len(set(names))
        assert (table.seats, table.stage) == (tables[0].seats, parlour.table.stage)
        present = [
            n for n, seat in enumerate(table.seats) if seat.kind == "person" and not seat.away
        ]
        assert present == sorted(seats)
        assert sum(seat.owner for seat in table.seats) in ((1,) if seats else (0, 1))
        assert table.stage is Stage.LOBBY or all(table.names)
