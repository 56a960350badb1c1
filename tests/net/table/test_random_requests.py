"""A seeded crowd does anything at all. The table must stay whole, and every report readable."""

from random import Random

import pytest

from dog_engine.bots import Level
from dog_engine.variant import Teams
from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, Reaction, Reseat, Stage
from dog_net.table import Credentials, Origin, Table
from tests.net.memory_host import HOST, LAN, SSH, MemoryHost, pup_move

NAMES = ["Mia", "Lea", "Robo", "Ueli"]


def any_request(random, table):
    seat = random.randrange(7)
    knock = random.choice([0, *(knock.id for knock in table.knocks * 3)])
    return random.choice(
        [
            requests.Sit(seat),
            requests.AddBot(random.choice([None, seat])),
            requests.RemoveBot(seat),
            requests.SetLevel(seat, Level.PUP),
            requests.SetRules(random.randint(2, 6), frozenset(), random.choice([None, *Teams])),
            requests.SwapSeats(seat, random.randrange(7)),
            requests.DrawTeams(),
            requests.TakeSeat(random.choice([None, seat])),
            requests.StandUp(),
            requests.Rename(random.choice(NAMES)),
            requests.Undo(),
            requests.AnswerUndo(random.random() < 0.8),
            requests.SetClock(random.choice([0, 10])),
            requests.SetHints(random.random() < 0.7),
            requests.SetMatch(random.randrange(4)),
            requests.TakeAdvice(),
            requests.React(random.choice(list(Reaction))),
            requests.Begin(),
            requests.Rematch(lobby=random.random() < 0.7, seating=random.choice(list(Reseat))),
            requests.Nudge(seat),
            requests.Hurry(),
            requests.HandOver(seat),
            requests.WaitFor(seat),
            requests.TakeBack(),
            requests.Admit(knock, random.choice([None, seat])),
            requests.Deny(knock),
            requests.Remove(random.choice(table.names + table.spectators)),
        ]
    )


def play_for_a_while(host):
    for _ in range(60):
        host.run_bots()
        for client in list(host.clients.values()):
            view = client.view if client.protocol.seated else None
            if view and view.seat in view.waiting_for:
                assert client.act(pup_move(view)) is None


@pytest.mark.parametrize("seed", [0, 1, 2, 3])
def test_no_order_of_events_breaks_a_table(seed):
    random, headless = Random(seed), seed % 2 == 0
    host = MemoryHost(headless=headless, seed=seed)
    owner = None if headless else host.join("Ueli", HOST)
    crowd = []
    for step in range(400):
        here, luck = list(host.clients.values()), random.random()
        inside = [client for client in here if client.protocol.seated]
        guests = [client for client in here if client is not owner]
        if luck < 0.12 or not inside:
            origin = random.choice([LAN, LAN, SSH, Credentials(Origin.SSH, "key")])
            crowd.append(host.join(random.choice(NAMES), origin, watch=random.random() < 0.2))
        elif luck < 0.2 and guests:
            random.choice(guests).drop()
        elif luck < 0.23 and (leaver := random.choice(inside)) is not owner:
            leaver.send(requests.Leave())
        elif luck < 0.3 and (absent := [client for client in crowd if client not in here]):
            random.choice(absent[-4:]).connect()
        elif luck < 0.35:
            host.wait(random.choice([1, 15, 70]))
        elif luck < 0.37:
            play_for_a_while(host)
        else:
            asker = max(random.sample(inside, min(3, len(inside))), key=lambda v: len(v.table.may))
            asker.send(any_request(random, asker.table))
        check(host)
        if step % 20 == 0:
            assert Table.restored(host.records, 0, headless).stage is host.table.stage
    assert host.records


def check(host):
    tables = [client.table for client in host.clients.values() if client.protocol.seated]
    seats = [table.me for table in tables if table.me is not None]
    assert len(seats) == len(set(seats))
    owner_watches = any(table.me is None and Permission.SET_PACE in table.may for table in tables)
    owner_sits = seats and not owner_watches
    for table in tables:
        names = [name for name in table.names + table.spectators if name]
        assert len(names) == len(set(names))
        assert (table.seats, table.stage) == (tables[0].seats, host.table.stage)
        present = [
            n for n, seat in enumerate(table.seats) if seat.kind == "person" and not seat.away
        ]
        assert present == sorted(seats)
        assert sum(seat.owner for seat in table.seats) in ((1,) if owner_sits else (0, 1))
        assert table.stage is Stage.LOBBY or all(table.names)
