"""A table's settings as they will be once the table has answered my requests.

Menus step on from these. From the table's last report, a second quick key would only repeat the
first.
"""

from typing import NamedTuple

from dog_engine.bots import Level
from dog_engine.variant import Rules
from dog_net.protocol import requests
from dog_tui.session.seat_client import SeatClient


class TableSettings(NamedTuple):
    rules: Rules
    clock: int
    pace: float
    bots: dict[int, Level | None]  # By seat.


def expected_settings(client: SeatClient) -> TableSettings:
    table = client.table
    bots = {number: seat.level for number, seat in enumerate(table.seats)}
    settings = TableSettings(table.rules, table.clock, table.pace, bots)
    for request in client.unanswered:
        match request:
            case requests.SetRules():
                settings = settings._replace(rules=request.rules or settings.rules)
            case requests.SetClock(seconds):
                settings = settings._replace(clock=seconds)
            case requests.SetPace(pace):
                settings = settings._replace(pace=pace)
            case requests.AddBot(int(seat), level) | requests.SetLevel(seat, level):
                bots[seat] = level
            case requests.RemoveBot(seat):
                bots[seat] = None
    return settings
