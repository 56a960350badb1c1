"""A seeded evening on which links drop, programs crash, hosts sleep, and tables change hands.

Everything below the session is the real thing, files included, on a `virtual_network`. People
answer every question by lot. Once a game has ended the power is cut, and the referee reads the
disks. It allows no exception to these:

- Every move that anybody was told of is in a listed save or a kept game, and was made once.
- Nobody comes to a table with other cards without having said yes.
- Nobody is sent a card that is not theirs, or the save of a table that they have not accepted.
"""

import asyncio
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from dog_engine import record
from dog_engine.actions import Give
from dog_engine.bots import Level
from dog_engine.events import Folded, Played
from dog_engine.game import Phase
from dog_engine.illegal_move import IllegalMove
from dog_engine.notation import action_text, entry_text, parse_entry, parse_opening
from dog_engine.record import Acted, Record, Role
from dog_engine.variant import HouseRule, Rules
from dog_net.client.events import LinkState, Notice, OtherTable, RequestRefused, Update
from dog_net.client.seat_tokens import remembered_tables
from dog_net.host.outbox import Outbox
from dog_net.protocol.codes import Cause, Denial, NoticeKind, Permission, SeatKind, Stage
from dog_net.protocol.messages import History, Missed, Report, Reveal, SavePart, Succession
from dog_net.protocol.requests import Admit, Begin, Rematch
from dog_net.storage.finished_games import game_files, read_unchecked
from dog_net.storage.journal import read_journal
from dog_net.storage.saved_games import list_saves
from dog_net.table.save_format import Opened, SavedMove, Seated
from dog_tui.flows.launcher import Launcher
from dog_tui.flows.options import LaunchOptions
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings.model import Settings, SettingsStore
from tests.net.memory_host import EVERY_TABLE, endgame_position, pup_move
from tests.net.virtual_network import PROGRAM, Program, virtual_network

NAMES = ("Ueli", "Mia", "Lea", "Ben")
LONGEST_EVENING = 3 * 3600
_IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None
_parse_entry = lru_cache(20_000)(parse_entry)
_NO_GAME = SimpleNamespace(entries=[], turns=[], last_heard={})
_HARMLESS = (Denial.STALE, Denial.NOT_NOW, Denial.NOBODY_KNOCKING, Denial.SEAT_TAKEN, "gift-gone")


@contextmanager
def remembering_moves():
    """Every resume, copy and check replays the game. The engine is pure, so once is enough."""
    results, apply_entry = {}, record.apply_entry

    def remembered(game, entry):
        if (key := (id(game), entry)) not in results:
            results[key] = game, apply_entry(game, entry)  # Kept, so that its id is not reused.
        return results[key][1]

    stand_ins = {"apply_entry": remembered, "new_game": cache(record.new_game)}
    with (
        patch.multiple(record, **stand_ins),
        patch.multiple("dog_net.table.live_game", **stand_ins),
        patch("dog_net.table.saving.parse_entry", _parse_entry),
    ):
        yield


class RefereesGame:
    """One game at one table, replayed from what its host has saved."""

    def __init__(self, opened):
        rules = Rules(opened.seats, frozenset(opened.house), opened.teams)
        self.state = record.new_game(rules, opened.leader, parse_opening(rules, opened.position))
        self.entries = []
        self.told = 0  # How many of them somebody has been told of.
        self.last_heard = {}  # By person: how many entries and turns there were by then.
        self.turns = []  # The cards that were laid down, with who did so.
        self.hands = defaultdict(set)  # By seat and decision.
        self.made_here = Counter()  # By people, as name, decision and action.

    def add(self, move, *, is_new):
        entry, decision = _parse_entry(move.entry), self.state.decision
        if is_new and move.by and move.by.role is Role.PERSON:
            self.made_here[move.by.name, decision, action_text(entry.action)] += 1
        assert not is_new or isinstance(entry, Acted) or move.entry.startswith("shuffle ")
        try:
            self.state, events = record.apply_entry(self.state, entry)
        except IllegalMove as illegal:
            raise AssertionError("the host's game differs from its save") from illegal
        self.entries.append(move.entry)
        self.turns += [(each, move.by) for each in events if isinstance(each, Played | Folded)]
        for seat, hand in enumerate(self.state.hands):
            self.hands[seat, self.state.decision].add(hand)


class Referee:
    def __init__(self):
        self.games = {}  # By table and number.
        self._reading = {}  # For each host: its records, how many are read, and who sits where.

    def follow(self, store):
        """Returns the game, and the names by seat."""
        records, read, names = self._reading.get(store, (None, 0, []))
        is_opening = records is None
        if records is not store.records:
            records, read = store.records, 0
        opened = records[0]
        assert isinstance(opened, Opened)
        is_inherited = False
        if opened.leader is not None and (opened.table, opened.game) not in self.games:
            is_inherited = is_opening
            self.games[opened.table, opened.game] = RefereesGame(opened)
        game = None if opened.leader is None else self.games[opened.table, opened.game]
        moves = [each for each in records[read:] if isinstance(each, SavedMove)]
        if game and is_opening:
            known = len(game.entries)
            assert [each.entry for each in moves[:known]] == game.entries, "a resumed game differs"
            moves = moves[known:]
        for move in moves:
            game.add(move, is_new=not is_inherited)
        for each in records[read:]:
            if isinstance(each, Seated):
                names = [seat and seat.own_name for seat in each.seats]
        self._reading[store] = records, len(records), names
        return game, names

    def check(self, game, seats, person, message):
        """`seats` are those that the save has given to the person who is sent the message."""
        if isinstance(message, Report) and message.view:
            view, me = message.view, message.table.me
            hands = game.hands[me, view.decision] if me in seats else {()}
            assert view.hand in hands and (me in seats or not view.gift), "a hand leaks"
        if isinstance(message, Report | History):
            secret = [each for each in message.events if each["type"] in ("dealt", "exchanged")]
            assert all(event["seat"] in seats for event in secret), "a deal leaks"
        if isinstance(message, Succession):
            assert {each["type"] for each in message.records} <= {"opened", "seated", "hosted"}
            assert not any({"seed", "certificate"} & each.keys() for each in message.records)

    def check_disks(self, people):
        kept = []
        for person in people:
            saves, errors = list_saves(person.home / "saves")
            assert not errors
            for save in saves:
                records = read_journal(save.path).records
                kept.append([each.entry for each in records if isinstance(each, SavedMove)])
            for path in game_files(person.home / "games"):
                kept.append(list(map(entry_text, read_unchecked(path).record.entries)))
        for game in self.games.values():
            told = game.entries[: game.told]
            assert any(entries[: len(told)] == told for entries in kept), "a move is lost"
        made = Counter(
            {
                (*key, *move): n
                for key, game in self.games.items()
                for move, n in game.made_here.items()
            }
        )
        for person in people:
            assert not (lost := person.acknowledged - made.keys()), f"acknowledged and lost: {lost}"
        assert made <= sum((person.sent for person in people), Counter()), "a move was made twice"


class Person:
    """Starts the program again whenever it has ended, and answers its questions."""

    def __init__(self, evening, name, home, watches):
        self.evening, self.name, self.home, self.watches = evening, name, home, watches
        self.computer = evening.loop.computer()
        self.computer.person = self
        self.program = self.handle = None
        self.has_said_yes = False
        self.would_host = {}  # By table, since a host may sleep between the yes and the save.
        self.sent, self.acknowledged = Counter(), set()
        self._under_way = None
        self._ended = asyncio.Event()

    @property
    def hosts(self):
        return bool(self.handle and self.handle.ends_table and not self.handle.client.link.cause)

    @property
    def has_save(self):
        return any((self.home / "saves").glob("*.dogsave"))

    async def spend_the_evening(self):
        while True:
            self._ended.clear()
            self.program = Program(self.computer, self._run())
            await self._ended.wait()
            self.handle = None
            await asyncio.sleep(self.evening.chance.choice([1, 3, 3, 12, 30]))

    def crash(self):
        self.program.kill()
        self._ended.set()

    async def _run(self):
        launcher = Launcher(SettingsStore(Settings(name=self.name)), self.evening.options)
        with suppress(LaunchError):
            handle = await self._find_a_table(launcher)
            while handle:
                self.handle, self._under_way = handle, None
                await self._sit(handle)
                await handle.close()
                if handle.client.link.cause is not Cause.MOVED:
                    break
                if next_table := await handle.next_table(lambda: None):
                    self._check_move(handle, next_table)
                handle = next_table
        await launcher.leave()
        self._ended.set()

    async def _find_a_table(self, launcher):
        evening = self.evening
        if not evening.referee.games and self is evening.people[0]:
            return await launcher.host()
        running = [each.handle.invitation for each in evening.people if each.hosts]
        if self.has_save and (not running or evening.lot(0.6)):
            evening.counts["hosts who return"] += 1
            return await launcher.resume()
        for table in remembered_tables(self.home / "tokens")[:1]:
            with suppress(LaunchError):
                return await launcher.rejoin(table)
        for invitation in evening.chance.sample(running, min(1, len(running))):
            return await launcher.join(str(invitation.addresses[0]), watch=self.watches)
        return None

    async def _sit(self, handle):
        """Returns when the link has ended, or I have had enough."""
        client, loop, busy_at = handle.client, self.evening.loop, self.evening.loop.now
        while loop.now - busy_at < 100:
            with suppress(TimeoutError):
                async with asyncio.timeout(20):
                    event = await anext(client, None)
                if event is None:
                    return
                self._hear(handle, event)
            if client.link.state is LinkState.CONNECTED:
                if not client.in_flight:
                    self._do_my_part(handle)
                if self._has_company(client.table) or self.evening.tables_running < 2:
                    busy_at = loop.now
                elif loop.now - busy_at > 15 and handle.ends_table:
                    return

    def _has_company(self, table):
        return sum(seat.kind is SeatKind.PERSON and not seat.away for seat in table.seats) > 1

    def _hear(self, handle, event):
        evening, succession = self.evening, handle.succession
        if isinstance(event, RequestRefused):
            is_overtaken = isinstance(event.request, Admit) and event.reason is Denial.OWNER_ONLY
            assert event.reason in _HARMLESS or is_overtaken, event  # The owner is idle no more.
            self._under_way = None
        elif isinstance(event, Update) and self._under_way and not handle.client.in_flight:
            self.acknowledged.add(self._under_way)
            self._under_way = None
        elif isinstance(event, Notice) and event.what is NoticeKind.MAY_TAKE_OVER:
            if evening.has_trouble_left and evening.lot(0.35):
                self.has_said_yes = True
                succession.take_over()
        elif isinstance(event, OtherTable) and evening.lot(0.6):
            self.has_said_yes = True
            succession.follow(event)

    def _do_my_part(self, handle):
        evening, client = self.evening, handle.client
        table, view = client.table, client.view
        if handle.succession.is_asked_to_host:
            self.would_host[table.id] = evening.lot(0.6)
            handle.succession.answer_hand_on(self.would_host[table.id])
        elif table.knocks and Permission.ADMIT in table.may:
            client.send(Admit(table.knocks[0].id))
        elif Permission.BEGIN in table.may and evening.all_have_come:
            client.send(Begin())
        elif table.stage is Stage.OVER:
            if table.game >= evening.games:
                evening.is_over.set()
            elif Permission.REMATCH in table.may:
                client.send(Rematch())
        elif view and view.may_act and Permission.ACT in table.may:
            changes_gift = view.phase is Phase.GIVE and evening.lot(0.05)
            if view.seat in view.waiting_for or changes_gift:
                action = Give(evening.chance.choice(view.hand)) if changes_gift else pup_move(view)
                move = table.id, table.game, table.my_name, view.decision, action_text(action)
                self._under_way = move
                self.sent[move] += 1
                client.act(action)
                evening.perhaps_trouble()

    def _check_move(self, old, new):
        referee, counts = self.evening.referee, self.evening.counts
        before, after = old.client.table, new.client.table
        was = referee.games.get((before.id, before.game), _NO_GAME)
        now = referee.games.get((after.id, before.game), _NO_GAME)
        if old.client.handed_to or (new.ends_table and not self.has_said_yes):
            # The old host may have crashed, resumed and played on since. Its save has those moves.
            entries, turns = was.last_heard.get(self, (0, 0))
            assert now.entries[:entries] == was.entries[:entries], "cards changed unasked"
            assert now.turns[:turns] == was.turns[:turns]
            counts["tables handed on" if new.ends_table else "guests who followed an heir"] += 1
        else:
            assert self.has_said_yes, "somebody was moved unasked"
            counts["takeovers" if new.ends_table else "guests who chose another table"] += 1
            if new.ends_table:
                seen = len(old.client._protocol.made_by)
                assert now.turns[:seen] == was.turns[:seen], "a copy lacks a turn or its maker"
        self.has_said_yes = False


class Evening:
    """An endgame starts with three dogs of each seat in the barn, and has its troubles sooner."""

    def __init__(self, seed, endgame):
        self.seed, self.endgame = seed, endgame
        self.referee, self.counts = Referee(), Counter()
        self._troubles = []

    def run(self):
        with (
            TemporaryDirectory(dir=_IN_MEMORY) as folder,
            remembering_moves(),
            patch("dog_tui.settings.paths._folder", lambda _: PROGRAM.get().computer.person.home),
            patch("dog_net.table.play.Record", self._opening),
            patch.object(Outbox, "_deliver", self._refereed(Outbox._deliver)),
            virtual_network(self.seed) as loop,
        ):
            self.loop, self.chance = loop, loop.chance
            loop.run_until_complete(self._spend(Path(folder)))
        return self.counts

    def lot(self, chance):
        return self.chance.random() < chance

    @property
    def all_have_come(self):
        return self.referee.games or all(person.handle for person in self.people)

    @property
    def tables_running(self):
        return sum(person.hosts for person in self.people)

    @property
    def has_trouble_left(self):
        return self.tables_running < 3 and not self.is_over.is_set()

    @property
    def _has_broken_up(self):
        """A host who leaves between games keeps no save, and perhaps nobody carries on."""
        has_played = any(game.state.winners for game in self.referee.games.values())
        return has_played and not any(each.handle or each.has_save for each in self.people)

    def perhaps_trouble(self):
        if self.has_trouble_left and self.lot(self._rate):
            trouble = self.chance.choice(
                [self._cut, self._outage, self._crash, self._router]
                + [self._host_sleeps, self._host_crashes, self._host_quits]
                + [self._hand_on] * 2
            )
            self._troubles.append(
                self.loop.create_task(self._soon(trouble), context=self.loop.outside)
            )

    async def _spend(self, folder):
        chance = self.chance
        house = frozenset(rule for rule in HouseRule if self.lot(0.2)) - {HouseRule.SHORT_GAME}
        kind = chance.choice([*EVERY_TABLE, Rules(), Rules()])
        rules = Rules(kind.seats, house, kind.teams)
        self.options = LaunchOptions(rules, Level.PUP, pace=0, seed=self.seed, announce=False)
        players = chance.randint(2, min(len(NAMES), rules.seats))
        self.people = [Person(self, name, folder / name, False) for name in NAMES[:players]]
        if self.lot(0.3):
            self.people.append(Person(self, "Fan", folder / "Fan", True))
        self.games = 2 if self.endgame and self.lot(0.3) else 1
        self._rate = 0.2 if self.endgame else 0.04
        self.is_over = asyncio.Event()
        tasks = [asyncio.create_task(person.spend_the_evening()) for person in self.people]
        await self._until_over(tasks)
        await asyncio.sleep(chance.uniform(0, 2))
        for program in self.loop.programs:
            program.kill()
        self._raise_failures(tasks)
        self.referee.check_disks(self.people)
        self.counts["acknowledged moves"] = sum(len(each.acknowledged) for each in self.people)

    async def _until_over(self, tasks):
        while not (self.is_over.is_set() or self._has_broken_up):
            self._raise_failures(tasks)
            if self.loop.now > LONGEST_EVENING:
                self.referee.check_disks(self.people)
                raise AssertionError("the evening has stalled")
            with suppress(TimeoutError):
                await asyncio.wait_for(self.is_over.wait(), 10)

    def _raise_failures(self, tasks):
        for task in (*tasks, *self._troubles, *(program.task for program in self.loop.programs)):
            if task.done():
                task.result()
        if self.counts["fouls"]:
            raise self._foul

    def _opening(self, rules, leader):
        position = endgame_position(rules) if self.endgame else None
        return Record(rules, leader, (), parse_opening(rules, position))

    def _refereed(self, deliver):
        def refereed(outbox, outcomes):
            try:
                self._check(outbox, outcomes)
            except AssertionError as foul:  # Raised here, it would only stop that host.
                self._foul, self.counts["fouls"] = foul, 1
            deliver(outbox, outcomes)

        return refereed

    def _check(self, outbox, outcomes):
        assert not outbox._store.behind
        game, names = self.referee.follow(outbox._store)
        for outcome in outcomes:
            is_missed = {peer for peer, each in outcome.outgoing if isinstance(each, Missed)}
            for peer, message in outcome.outgoing:
                if channel := outbox.channels.get(peer):
                    person = channel._writer.transport.other.program.computer.person
                    seats = [seat for seat, name in enumerate(names) if name == person.name]
                    self.referee.check(game, seats, person, message)
                    if isinstance(message, SavePart):
                        table = outbox._store.records[0].table
                        assert person.would_host.get(table), "the save leaks"
                    if isinstance(message, Reveal) and peer not in is_missed:
                        assert game.state.phase is Phase.OVER, "the record leaks"
                    if game:
                        game.told = len(game.entries)
                        game.last_heard[person] = game.told, len(game.turns)

    # Troubles. Each strikes within a moment of a move, which may be anywhere on its way.

    async def _soon(self, trouble):
        await asyncio.sleep(self.chance.uniform(0, 0.04))
        await trouble()

    def _somebody(self, hosts=None):
        awake = [each for each in self.people if each.handle and each.program.held is None]
        fitting = [each for each in awake if hosts in (None, each.hosts)]
        return self.chance.sample(fitting, min(1, len(fitting)))

    async def _offline(self, people, seconds):
        for person in people:
            person.computer.is_online = False
        await asyncio.sleep(seconds)
        for person in people:
            person.computer.is_online = True

    async def _cut(self, people=None):
        for person in people or self._somebody():
            self.counts["cuts"] += 1
            person.program.reset_connections()

    async def _outage(self, people=None):
        self.counts["outages"] += 1
        await self._offline(people or self._somebody(), self.chance.choice([2, 7, 20, 20, 70]))

    async def _router(self):
        self.counts["router restarts"] += 1
        await self._offline(self.people, 20)

    async def _crash(self, people=None):
        for person in people or self._somebody(hosts=False):
            self.counts["crashes of a host" if person.hosts else "crashes of a guest"] += 1
            person.crash()

    async def _host_crashes(self):
        for person in self._somebody(hosts=True):
            await self._crash([person])

    async def _host_sleeps(self):
        for person in self._somebody(hosts=True):
            self.counts["sleeps"] += 1
            program = person.program
            program.freeze()
            await self._offline([person], self.chance.choice([3, 20, 70]))
            if program is person.program and not person._ended.is_set():
                program.thaw()

    async def _host_quits(self):
        for person in self._somebody(hosts=True):
            self.counts["hosts who save and quit"] += 1
            await self.loop.create_task(
                person.handle.close(), context=person.program.context.copy()
            )

    async def _hand_on(self):
        for person in self._somebody(hosts=True):
            if person.handle.succession.may_hand_on:
                self.counts["offers to hand on"] += 1
                person.program.context.run(person.handle.succession.hand_on)
                if self.lot(0.4):  # To one of the two, perhaps, while the save is on its way.
                    await asyncio.sleep(self.chance.uniform(0.02, 0.12))
                    if struck := self._somebody():
                        await self.chance.choice([self._cut, self._outage, self._crash])(struck)
