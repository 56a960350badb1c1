"""Turns what a guest knows of its table into what a new host is made of."""

import time
from pathlib import Path
from typing import NamedTuple

from dog_net.client import Client
from dog_net.host.listener import Listener
from dog_net.protocol.codes import Cause
from dog_net.protocol.connect import JoinError
from dog_net.protocol.framing import BadMessage
from dog_net.protocol.listen import ListenOptions
from dog_net.storage.journal import SUFFIX, Journal
from dog_net.table import Table
from dog_net.table.save_format import Hosted


class TakenOver(NamedTuple):
    table: Table
    journal: Journal | None
    hosted: Hosted
    listener: Listener


def take_over_from(client: Client, listen: ListenOptions, saves: Path | None) -> TakenOver:
    """Leaves the client running. Raises `ListenError` or `JoinError`."""
    takeover = client.prepare_takeover()
    try:
        table = Table.carried_on(takeover.table, time.monotonic())
    except BadMessage as error:
        raise JoinError(Cause.BAD_HOST) from error
    inherited = takeover.table.handover.hosted
    if table.id != client.table.id:
        raise JoinError(Cause.BAD_HOST)
    hosted = Hosted(
        salt=inherited.salt,
        key=inherited.key,
        certificate=takeover.certificate.pem,
        lineage=inherited.lineage,
    )
    bind = listen.bind or (inherited.bind if inherited.is_on_loopback else None)
    listen = ListenOptions(listen.port, bind, listen.announce and inherited.announce)
    # The former host may keep its save in the same folder.
    name = f"{table.id}-{takeover.certificate.key[:4]}{SUFFIX}"
    journal = Journal(saves / name) if saves else None
    return TakenOver(table, journal, hosted, Listener(listen, takeover.port))
