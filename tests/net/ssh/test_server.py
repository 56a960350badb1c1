"""The SSH server's limits, with a small program in place of the game."""

import asyncio
import json
import os
import socket
import sys
from contextlib import AsyncExitStack, closing

import pytest

from dog_net.guest import GuestProgram
from dog_net.host import Host, ListenOptions, Setup
from dog_net.protocol.codes import Cause
from dog_net.ssh import KeyFileError, KeyProblem
from tests.waiting import eventually

if sys.platform == "win32":
    pytest.skip("needs a POSIX host", allow_module_level=True)

import asyncssh

from dog_net.ssh import server as ssh_server
from dog_net.ssh.credentials import host_key
from dog_net.ssh.server import SshServer

FAKE_GAME = """
import json, os, sys
from dog_net.guest.startup import start_child
name = start_child().name
size = tuple(os.get_terminal_size()) if os.isatty(1) else None
print(json.dumps({"name": name, "size": size, "pid": os.getpid()}), flush=True)
for line in sys.stdin:
    while line == "flood\\n":
        print("x" * 1000)
    if line == "crash\\n":
        raise RuntimeError("a secret of the host")
    print(len(line), flush=True)
"""
PROGRAM = GuestProgram([sys.executable, "-c", FAKE_GAME], lambda cause, _: f"bye: {cause}")
SOONER_THAN_ASYNCSSH = ssh_server.LOGIN_TIMEOUT / 2  # Which would drop an idler too, in the end.
LISTED = asyncssh.generate_private_key("ssh-ed25519")


class SshClients:
    def __init__(self, server, cleanup):
        self.server = server
        self._cleanup = cleanup

    async def connect(self, name="Mia", **options):
        defaults = {"password": self.server.own_password, "client_keys": None}
        connection = await asyncssh.connect(
            "127.0.0.1",
            self.server.port,
            username=name,
            config=None,
            known_hosts=None,
            agent_path=None,
            gss_host=None,
            x509_trusted_certs=None,
            **defaults | options,
        )
        self._cleanup.callback(connection.abort)
        return connection

    async def play(self, name="Mia", **options):
        session = await (await self.connect(name)).create_process(**options)
        return session, json.loads(await session.stdout.readline())

    async def idle(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        self._cleanup.callback(writer.close)
        assert (await reader.readline()).startswith(b"SSH-")
        return reader


@pytest.fixture
async def ssh(tmp_path):
    LISTED.write_public_key(tmp_path / "friends")
    host = await Host.open(
        Setup("Test", headless=True), ListenOptions(0, "127.0.0.1", announce=False)
    )
    server = SshServer(host, PROGRAM, tmp_path / "key", tmp_path / "friends")
    await server.listen(socket.create_server(("127.0.0.1", 0)))
    async with AsyncExitStack() as cleanup:
        yield SshClients(server, cleanup)
    await server.close(Cause.CLOSED)
    await host.close()


async def test_a_name_is_only_text_and_a_huge_window_is_clamped(ssh):
    _, started = await ssh.play("--help $(x) [/b]", term_type="xterm", term_size=(60000, 60000))
    assert (started["name"], started["size"]) == ("--help $(x) [/b]", [300, 100])


async def test_the_spoken_password_may_be_typed_as_it_was_heard(ssh):
    spoken = ssh.server.own_password.replace("-", " ").title()
    assert (await ssh.connect(password=spoken)).get_extra_info("username") == "Mia"


async def test_wrong_passwords_are_slowed_and_end_the_connection(ssh):
    tries = []

    class Forgetful(asyncssh.SSHClient):
        def password_auth_requested(self):
            tries.append(asyncio.get_running_loop().time())
            return "wrong" if len(tries) < 10 else None

    with pytest.raises((asyncssh.PermissionDenied, asyncssh.DisconnectError)):
        await ssh.connect(password=None, client_factory=Forgetful)
    assert len(tries) == ssh_server.PASSWORD_TRIES + 1
    assert tries[-1] - tries[0] >= 1.0


async def test_a_key_vouches_only_for_whoever_signs_with_it(ssh, monkeypatch):
    vouched = []
    monkeypatch.setattr(ssh.server.host, "ticket", lambda way, _: vouched.append(way.key) or "")
    [borrowed] = asyncssh.load_keypairs([asyncssh.generate_private_key("ssh-ed25519")])
    borrowed.public_data = LISTED.public_data
    for key in (LISTED, borrowed):
        await (await ssh.connect(client_keys=[key])).create_process()
    assert vouched == [LISTED.get_fingerprint(), None]


async def test_a_guest_with_many_other_keys_still_gets_to_the_password(ssh):
    keys = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(12)]
    assert (await ssh.connect(client_keys=keys)).get_extra_info("username") == "Mia"


async def test_sessions_are_capped_for_each_connection_and_in_all(ssh, monkeypatch):
    monkeypatch.setattr(ssh_server, "MOST_GUESTS", 1)
    connection = await ssh.connect()
    await connection.create_process()
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.create_process()
    assert (await (await ssh.connect("Lea")).run()).stderr == "bye: busy\n"


async def test_idle_connections_are_capped_and_lock_nobody_out(ssh):
    session, _ = await ssh.play()
    idlers = [await ssh.idle() for _ in range(ssh_server.IDLE_CONNECTIONS + 1)]
    await asyncio.wait_for(idlers[0].read(), SOONER_THAN_ASYNCSSH)
    assert (await ssh.play("Lea"))[1]["name"] == "Lea"
    assert len(ssh.server.logins) <= ssh_server.IDLE_CONNECTIONS + 2
    session.stdin.write("still here\n")
    assert await session.stdout.readline() == "11\n"


async def test_a_connection_that_never_plays_is_dropped_in_time(ssh, monkeypatch):
    monkeypatch.setattr(ssh_server, "LOGIN_TIMEOUT", 0.05)
    reader, writer = await asyncio.open_connection("127.0.0.1", ssh.server.port)
    with closing(writer):
        await asyncio.wait_for(reader.read(), SOONER_THAN_ASYNCSSH)
    assert ssh.server.logins == []


async def test_a_guest_who_reads_nothing_holds_up_nobody_and_is_ended_with_the_rest(ssh):
    slow, started = await ssh.play(window=1024)
    slow.stdin.write("flood\n")
    await slow.stdout.readline()
    slow.channel.pause_reading()
    other, _ = await ssh.play("Lea")
    other.stdin.write("hi\n")
    assert await other.stdout.readline() == "3\n"

    await ssh.server.close(Cause.SAVED)
    assert (await other.wait()).stderr == "bye: saved\n"
    with pytest.raises(ProcessLookupError):
        os.kill(started["pid"], 0)


async def test_input_far_ahead_of_the_game_arrives_whole_and_then_ends(ssh):
    done = await (await ssh.connect()).run(input=("ü" * 999 + "\n") * 500)
    assert done.stdout.splitlines()[1:] == ["1000"] * 500
    assert done.exit_status == 0


async def test_a_crash_goes_to_the_log_and_not_to_the_guest(ssh, caplog):
    done = await (await ssh.connect()).run(input="crash\n")
    assert done.stderr == "bye: unknown\n" and done.exit_status == 1
    assert "secret" not in done.stdout
    await eventually(lambda: "a secret of the host" in caplog.text)  # A thread writes the log.


async def test_a_session_leaves_no_open_file_behind(ssh):
    async def visit(**options):
        connection = await ssh.connect()
        await connection.run(input="crash\n", **options)
        connection.close()
        await connection.wait_closed()

    await visit()
    before = len(os.listdir("/dev/fd"))  # noqa: PTH208
    for options in ({}, {"term_type": "xterm"}) * 2:
        await visit(**options)
    # The last session's files close a little after its connection.
    await eventually(lambda: len(os.listdir("/dev/fd")) <= before)  # noqa: PTH208


def test_the_host_key_is_kept_private_and_a_damaged_one_is_left_alone(tmp_path):
    path = tmp_path / "key"
    first = host_key(path)
    path.chmod(0o644)
    assert host_key(path) == first and path.stat().st_mode & 0o777 == 0o600
    path.write_text("rubbish")
    with pytest.raises(KeyFileError) as refused:
        host_key(path)
    assert refused.value.problem is KeyProblem.BAD_HOST_KEY and path.read_text() == "rubbish"
