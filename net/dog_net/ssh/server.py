"""Authenticates guests by password or listed key, and limits the number of connections.

A connection gets one session, and that session only ever runs the guest program. Forwarding of
ports and sockets, tunnels and subsystems are refused by asyncssh, since nothing here grants them.
"""

import asyncio
import hmac
import os
import socket
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import asyncssh

from dog_net.guest import MOST_GUESTS, GuestProgram
from dog_net.guest.backoff import PasswordBackoff
from dog_net.guest.startup import JoinDetails
from dog_net.host import Host
from dog_net.protocol.codes import Cause
from dog_net.protocol.password import spoken_password
from dog_net.protocol.sanitize import clean_name
from dog_net.ssh.authorized_keys import ListedKey, read_listed_keys
from dog_net.ssh.credentials import host_key
from dog_net.ssh.session import GuestSession
from dog_net.table import Credentials, Origin

IDLE_CONNECTIONS = 16  # Connections that are not playing.
PASSWORD_TRIES = 3
_LOGIN_TRIES = 100  # Each key that a guest's agent offers counts as one.
LOGIN_TIMEOUT = 60.0  # A person has to accept the host key and type the password.
_KEEPALIVE_INTERVAL, _KEEPALIVE_MISSES = 2.0, 3  # A dead link is noticed after 8 seconds.
_GOODBYE_TIMEOUT = 1.0


class SshServer:
    def __init__(
        self,
        host: Host,
        program: GuestProgram,
        key_file: Path,
        guest_keys: Path | None = None,
        own_password: str | None = None,
    ) -> None:
        """`own_password` opens it besides the table's. Raises `KeyFileError`."""
        self.host = host
        self.program = program
        self.guest_keys = read_listed_keys(guest_keys) if guest_keys else []
        self._key = host_key(key_file)
        self.key_is_kept = os.access(key_file, os.F_OK)
        self.fingerprint = self._key.get_fingerprint()
        self.own_password = own_password or (None if host.locked else spoken_password())
        self.logins: list[_Login] = []  # The oldest first.
        self._backoff = PasswordBackoff()
        self._acceptor: asyncssh.SSHAcceptor | None = None

    async def listen(self, listener: socket.socket) -> None:
        self.port: int = listener.getsockname()[1]
        self._acceptor = await asyncssh.listen(
            sock=listener,
            server_factory=lambda: _Login(self),
            server_host_keys=[self._key],
            config=None,
            gss_host=None,
            # Dropbear guesses this one, and asyncssh mishandles a guess that is not first here.
            # Other clients still get the one that they prefer.
            kex_algs="^curve25519-sha256",
            kbdint_auth=False,
            x509_trusted_certs=None,
            agent_forwarding=False,
            x11_forwarding=False,
            compression_algs=["none"],
            line_editor=False,
            encoding=None,
            window=64 * 1024,
            login_timeout=LOGIN_TIMEOUT,
            max_auth_tries=_LOGIN_TRIES,
            max_startups=None,  # It would refuse guests at random; see `limit_idle_connections`.
            keepalive_interval=_KEEPALIVE_INTERVAL,
            keepalive_count_max=_KEEPALIVE_MISSES,
        )

    async def close(self, cause: Cause, linger: float = 0.0) -> None:
        """Tells every guest why, restores their terminals and ends their processes.

        Their programs first get `linger` seconds to end by themselves.
        """
        if self._acceptor is not None:
            self._acceptor.close()
        await asyncio.gather(*(login.disconnect(cause, linger) for login in self.logins))

    async def accepts(self, address: str, password: str) -> bool:
        async def is_right() -> bool:
            # Passed on aloud, it may come with spaces or capitals.
            typed = "-".join(password.lower().split())
            own = self.own_password
            is_own = own is not None and hmac.compare_digest(typed.encode(), own.encode())
            return is_own or await self.host.accepts(password, address)

        return await self._backoff.check(address, is_right)

    def limit_idle_connections(self) -> None:
        """Drops an idle connection of the address that has most, so that nobody is locked out."""
        idle = [login for login in self.logins if not login.playing]
        if len(idle) > IDLE_CONNECTIONS:
            [(crowded, _)] = Counter(login.address for login in idle).most_common(1)
            next(login for login in idle if login.address == crowded).drop()


class _Login(asyncssh.SSHServer):
    """One connection."""

    def __init__(self, server: SshServer) -> None:
        self._server = server
        self._session: GuestSession | None = None
        self._key: ListedKey | None = None
        self._tries = 0

    @property
    def playing(self) -> bool:
        task = self._session.task if self._session else None
        return task is not None and not task.done()

    def drop(self) -> None:
        self._forget()
        self._connection.abort()

    async def disconnect(self, cause: Cause, linger: float) -> None:
        if self._session is not None and self._session.task is not None:
            await asyncio.wait([self._session.task], timeout=linger)
            self._session.disconnect(cause)
            await asyncio.wait([self._session.task])
            with suppress(TimeoutError):
                await asyncio.wait_for(self._connection.wait_closed(), _GOODBYE_TIMEOUT)
        self.drop()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address: str = (conn.get_extra_info("peername") or ("",))[0]
        # asyncssh's own limit ends with the login, and `ssh -N` would then idle for ever.
        self._deadline = asyncio.get_running_loop().call_later(LOGIN_TIMEOUT, self._drop_if_idle)
        self._server.logins.append(self)
        self._server.limit_idle_connections()

    def connection_lost(self, exc: Exception | None) -> None:
        self._forget()

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        self._tries += 1
        if self._tries > PASSWORD_TRIES:
            raise asyncssh.PermissionDenied("Too many wrong passwords")
        right = await self._server.accepts(self.address, password)
        # Anyone can offer a public key; only signing with it proves whose it is.
        self._key = None
        return right

    def public_key_auth_supported(self) -> bool:
        return bool(self._server.guest_keys)

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        lines = self._server.guest_keys
        self._key = next((one for one in lines if one.admits(key, self.address, time.time())), None)
        return self._key is not None

    def session_requested(self) -> GuestSession | bool:
        if self._session is not None:
            return False
        allows_terminal = self._key is None or self._key.allows_terminal
        self._session = GuestSession(self._server.program, self._admit, allows_terminal)
        return self._session

    def _admit(self) -> JoinDetails | None:
        if sum(login.playing for login in self._server.logins) >= MOST_GUESTS:
            return None
        host = self._server.host
        name = clean_name(self._connection.get_extra_info("username"))
        fingerprint = self._key.key.get_fingerprint() if self._key else None
        ticket = host.ticket(Credentials(Origin.SSH, fingerprint), self.address)
        reached_at = self._connection.get_extra_info("sockname")[0].removeprefix("::ffff:")
        return JoinDetails(name, *host.local_address, ticket, reached_at, host.companion_ticket)

    def _drop_if_idle(self) -> None:
        if not self.playing:
            self.drop()

    def _forget(self) -> None:
        self._deadline.cancel()
        if self in self._server.logins:
            self._server.logins.remove(self)
