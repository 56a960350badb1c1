"""The project's readers as functions of bytes, each with samples to start from.

A function returns if its input is understood, or refused as documented. Anything that it raises is
a finding. `scripts/fuzz.py` looks for such inputs, and the tests replay them.
"""

import zlib
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import NamedTuple

from msgspec.structs import replace

from dog_engine import notation
from dog_engine.record import Record
from dog_engine.variant import Rules, Teams
from dog_net.client.protocol import ClientProtocol
from dog_net.protocol import limits, requests
from dog_net.protocol.framing import (
    BadMessage,
    FrameDecoder,
    frame,
    read_as,
    read_from_guest,
    read_from_host,
)
from dog_net.protocol.messages import (
    Bye,
    Hello,
    HostingOffer,
    Ping,
    RequestFrame,
    Unlock,
    Unlocking,
    Waiting,
)
from dog_net.protocol.password import Exchange, PasswordHash
from dog_net.storage.files import FileError
from dog_net.storage.finished_games import FinishedGame, keep_game, read_game
from dog_net.storage.journal import Journal, read_journal
from dog_net.storage.saved_games import read_save
from dog_net.table import Table, succession
from dog_net.table.save_format import Hosted
from dog_tui.flows.error_text import file_problem
from dog_tui.history.replay import Replay
from dog_tui.history.statistics import game_statistics, statistics_lines
from dog_tui.language.catalog import Catalog
from dog_tui.prompt.verbs import verb_lexicon
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.table_follower import TableFollower
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.story.words.seats import roster, seating_of_game
from dog_tui.story.words.summaries import game_summary, save_summary
from tests.net.memory_host import HOST, TABLE_ID, MemoryHost, pup_move

CATALOG = Catalog("en")
_OFFER = HostingOffer("b" * 64, 7000)
_NEAR_THE_END = "58,b2,b3,b4/s,30/b1,b2,b3,b4/44,b4"


class Reader(NamedTuple):
    read: Callable[[bytes], None]
    samples: Callable[[], list[bytes]]
    is_framed: bool = False  # Its input is msgpack frames.


def from_guest(data: bytes) -> None:
    """The first byte picks the stage and the sender. The table must go on for the others."""
    choice = data[0] if data else 0
    host = _table(choice % 3)
    sender = list(host.clients.values())[choice // 3 % 2]
    for message in _messages(data[1:], limits.GUEST_FRAME, read_from_guest):
        if isinstance(message, Hello):
            host.handle(host.table.arrive(next(host.peers), message, sender.source, host.now))
        elif isinstance(message, RequestFrame) and host.table.has(sender.peer):
            host.handle(host.table.ask(sender.peer, message, host.now))
        elif isinstance(message, HostingOffer) and host.table.has(sender.peer):
            host.handle(host.table.offer(sender.peer, message, host.now))
    host.wait(100)
    host.restart()


def from_host(data: bytes) -> None:
    """Whatever is accepted can be told, asked about, and carried on from."""
    protocol, events = ClientProtocol(), []
    protocol.ask(requests.AnswerHandOn(True))
    with suppress(BadMessage):
        for message in _messages(data[1:], limits.HOST_FRAME, read_from_host):
            if not isinstance(message, Waiting | Bye | Ping | Unlocking):
                events += filter(None, [protocol.handle(message)])
    if protocol.latest is None:
        return
    follower = TableFollower(protocol.latest.table, CATALOG)
    for received in events:
        follower.handle(received.event)
    follower.recap()
    roster(CATALOG, follower.table)
    if protocol.succession.records and follower.table.me is not None:
        with suppress(BadMessage):
            _open(protocol.copy([follower.table.me], "Copy", Random(1), host_has_left=False))
    if protocol.handed_save and follower.table.me is not None:
        with suppress(BadMessage):
            _open(succession.handed_on(protocol.handed_save, [follower.table.me]))


def _open(inheritance) -> None:
    """A new host's table must run, and so must the save that it writes."""
    host = MemoryHost(Table.restored(inheritance.records, 0.0, headless=False))
    host.records = list(inheritance.records)
    host.table.listen(inheritance.hosted)
    host.join("Mia", HOST)
    host.wait(100)
    host.restart()


def password_share(data: bytes) -> None:
    with suppress(BadMessage):
        share = read_as({"type": "unlock", "share": data.hex()}, Unlock).share
        deepcopy(_exchange(True)).finish(share)


def save(data: bytes) -> None:
    """Lines of JSON get their checksums here, since a fuzzer would never guess one."""
    lines = [
        b"%08x %s" % (zlib.crc32(line), line) if line.startswith(b"{") else line
        for line in data.split(b"\n")
    ]
    path = _written("fuzz.dogsave", b"\n".join(lines))
    try:
        save_summary(CATALOG, read_save(path))
    except FileError as error:
        file_problem(CATALOG, error)
        return
    host = MemoryHost(Table.restored(read_journal(path).records, 0.0, headless=False))
    host.join("Ueli", HOST)
    host.wait(100)


def finished_game(data: bytes) -> None:
    try:
        game = read_game(_written("fuzz.dog", data))
    except FileError as error:
        file_problem(CATALOG, error)
        return
    seating = seating_of_game(game)
    game_summary(CATALOG, game)
    Replay(game.record, CATALOG, seating).whole_story()
    statistics_lines(CATALOG, seating, game_statistics(game.record))


def written_notation(data: bytes) -> None:
    """What is read can be written, and is then read alike."""
    text = data.decode(errors="replace")
    with suppress(notation.NotationError):
        seats, board = notation.parse_position(text)
        _reads_alike(notation.parse_position, notation.position_text(Rules(seats), board), text)
    with suppress(notation.NotationError):
        _reads_alike(notation.parse_entry, notation.entry_text(notation.parse_entry(text)), text)
    for parse in (notation.parse_action, notation.parse_card, notation.parse_place):
        with suppress(notation.NotationError):
            parse(text)


def prompt(data: bytes) -> None:
    """The first byte picks the moment and the language. Then come typed lines."""
    choice, moments = data[0] if data else 0, _moments()
    update = moments[choice // 2 % len(moments)]
    client = SimpleNamespace(
        table=update.table,
        in_flight=False,
        seconds_left=None,
        send=lambda request: frame(RequestFrame(1, request)),
        act=lambda action, decision: notation.action_text(action),
    )
    settings = Settings(name="Ueli", language=("en", "de")[choice % 2])
    session = PlayerSession(client, SettingsStore(settings))
    session.play_line_by_line()
    session.handle(update)
    for line in data[1:].decode(errors="replace").split("\n")[:4]:
        session.preview(line)
        session.run_line(line)
    session.close()


def _reads_alike(parse, written: str, original: str) -> None:
    try:
        assert parse(written) == parse(original)
    except notation.NotationError as error:
        raise AssertionError(written) from error


def _messages(data: bytes, cap: int, read):
    """Those before the first bad frame, which would end the connection."""
    decoder, messages = FrameDecoder(cap), []
    decoder.feed(data)
    with suppress(BadMessage):
        messages += map(read, decoder)
    return list(filter(None, messages))


@cache
def _exchange(as_host: bool) -> Exchange:
    return Exchange(PasswordHash("0" * 32, "1" * 64), "a" * 64, as_host=as_host)


@cache
def _folder() -> TemporaryDirectory:
    return TemporaryDirectory(prefix="dog-fuzz-")


def _written(name: str, data: bytes) -> Path:
    path = Path(_folder().name, name)
    path.write_bytes(data)
    return path


def _table(steps: int, rules: Rules = Rules()) -> MemoryHost:  # noqa: B008 (it is frozen)
    """In the lobby, at the exchange, or so many moves on."""
    host = MemoryHost(rules=rules)
    host.table.listen(Hosted())
    owner, guest = host.join("Ueli", HOST), host.join("Mia", address="192.0.2.2")
    host.handle(host.table.offer(guest.peer, _OFFER, host.now))
    if steps:
        owner.send(requests.Begin())
    if steps > 1:
        host.play(steps)
        host.run_bots()
    return host


def _nearly_won() -> MemoryHost:
    rules = Rules()
    record = Record(rules, 0, (), notation.parse_opening(rules, _NEAR_THE_END))
    setup = MemoryHost().table._data.setup
    host = MemoryHost(Table.prepared(TABLE_ID, setup, record, ["Ueli", "B", "C", "D"], 0))
    host.join("Ueli", HOST)
    host.play()
    return host


@cache
def _tables() -> list[MemoryHost]:
    trios, singles = Rules(6, teams=Teams.TRIOS), Rules(3)
    return [_table(0), _table(1), _table(6), _table(4, trios), _table(9, singles), _nearly_won()]


@cache
def _moments():
    host, moments = _table(1), []
    for steps in (1, 1, 1, 2, 9, 3, 3, 3, 3, 3):
        host.play(steps)
        host.run_bots()
        moments += [client.protocol.latest for client in host.clients.values()]
    moments = [each for each in moments if each.view.may_act]
    return moments + [next(iter(each.clients.values())).protocol.latest for each in _tables()]


def _guest_samples() -> list[bytes]:
    player = next(each for each in _table(2).clients.values() if each.view.may_act)
    asked = [
        player.request_for(pup_move(player.view)),
        requests.Say("hello"),
        requests.SetRules.of(Rules(6, teams=Teams.TRIOS)),
        requests.Rename("Lea", "Barn"),
        requests.SwapSeats(0, 1),
        requests.Admit(1, 2),
        requests.Remove("Mia"),
        requests.SetClock(10),
        requests.SetPace(0.5),
        requests.AddBot(2),
        requests.HandOver(1),
        requests.Nudge(0),
        requests.Sit(3),
        requests.TakeSeat(3),
        requests.StandUp(),
        requests.Undo(),
        requests.Begin(),
        requests.HandOn(),
        requests.AnswerHandOn(True),
        requests.Leave(),
    ]
    frames = [frame(RequestFrame(50 + n, request)) for n, request in enumerate(asked)]
    frames += [
        frame(player.hello),
        frame(replace(player.hello, token="c" * 32, former=player.hello.token)),
        frame(_OFFER),
        b"".join(frames),
    ]
    return [bytes([choice]) + each for choice in range(6) for each in frames]


def _host_samples() -> list[bytes]:
    samples = []
    for host in _tables():
        for client in list(host.clients.values()):
            whole, client.received = client.received, b""
            client.connect()
            samples += [b"\0" + whole, b"\0" + client.received]
            parts = succession.save_parts(host.records, Hosted())
            samples.append(samples[-1] + b"".join(map(frame, parts)))
    return samples


def _save_samples() -> list[bytes]:
    samples = []
    for host in _tables():
        journal = Journal(_written("sample.dogsave", b""))
        journal.start_new()
        journal.add([*host.records, Hosted(port=7364, announce=True)])
        journal.flush()
        first, *rows = journal.path.read_bytes().split(b"\n")
        journal.delete()
        samples.append(b"\n".join([first, *(row.partition(b" ")[2] for row in rows)]))
    return samples


def _game_samples() -> list[bytes]:
    [result] = _tables()[-1].results
    ended = datetime(2030, 1, 1, tzinfo=UTC)
    game = FinishedGame(result.record, result.players, ended, result.host_id)
    return [keep_game(Path(_folder().name), game).read_bytes()]


def _share_samples() -> list[bytes]:
    return [bytes.fromhex(_exchange(as_host).share) for as_host in (False, True)]


def _notation_samples() -> list[bytes]:
    [result] = _tables()[-1].results
    entries = map(notation.entry_text, result.record.entries)
    return [text.encode() for text in (_NEAR_THE_END, "h/h", "redeal", *entries)]


def _prompt_samples() -> list[bytes]:
    moves = ["7a3b", "seven: asta 3, bello 4", "jae", "joker as a nine", "6b+", "gib den König"]
    verbs = [" ".join([*words, "3 Mia"]) for words in verb_lexicon("de").meanings]
    return [bytes([n % 256]) + line.encode() for n, line in enumerate([*moves * 8, *verbs])]


READERS = {
    "from-guest": Reader(from_guest, _guest_samples, is_framed=True),
    "from-host": Reader(from_host, _host_samples, is_framed=True),
    "share": Reader(password_share, _share_samples),
    "save": Reader(save, _save_samples),
    "game": Reader(finished_game, _game_samples),
    "notation": Reader(written_notation, _notation_samples),
    "prompt": Reader(prompt, _prompt_samples),
}
