"""The table that this program last hosted, kept so that it can be offered again."""

from contextlib import suppress
from typing import Self

import msgspec

from dog_engine.bots import Level
from dog_engine.variant import HouseRule, Rules, Teams
from dog_net.protocol.codes import SeatKind
from dog_net.protocol.table_state import Clock, FirstTo, TableState
from dog_net.storage.files import write_atomically
from dog_tui.settings import paths


class LastTable(msgspec.Struct, frozen=True):
    people: tuple[str, ...]  # By seat, and empty where a bot sat.
    teams: Teams
    house: frozenset[HouseRule] = frozenset()
    clock: Clock = 0
    ssh: bool = False
    bots: tuple[Level | None, ...] = ()  # By seat. An older file has none.
    hints: bool = True
    first_to: FirstTo = 0
    web: bool = False

    def __post_init__(self) -> None:
        Rules(len(self.people), self.house, self.teams)  # Raises for a table that cannot exist.

    @classmethod
    def of(cls, table: TableState, ssh: bool, web: bool = False) -> Self:
        people = (seat.name if seat.kind is SeatKind.PERSON else "" for seat in table.seats)
        bots = (seat.level if seat.kind is SeatKind.BOT else None for seat in table.seats)
        return cls(
            tuple(people),
            table.rules.teams,
            table.house,
            table.clock,
            ssh,
            tuple(bots),
            table.hints,
            table.first_to,
            web=web,
        )

    @property
    def rules(self) -> Rules:
        return Rules(len(self.people), self.house, self.teams)


def read_last_table() -> LastTable | None:
    """A file that cannot be used only means that nothing is offered."""
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        return msgspec.json.decode(paths.last_table_file().read_bytes(), type=LastTable)
    return None


def keep_last_table(table: LastTable) -> None:
    with suppress(OSError):
        write_atomically(paths.last_table_file(), msgspec.json.encode(table))
