"""Serves the page, lets in whoever has the link's secret, and limits what all others can cost.

Events go down and posts come up, since iOS is reported to refuse a WebSocket to a self-signed
host. There is no cookie, so another site's page has nothing to ride on.

    POST /visits       an `Arrival`, answered with a new tab's id, which opens the other two
    GET  /events?tab=  what the guest's process has for the page, as server-sent events
    POST /inputs       a `Batch`
"""

import asyncio
import hmac
import logging
import socket
import ssl
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from dog_net.guest import MOST_GUESTS, GuestProgram
from dog_net.guest.backoff import PasswordBackoff
from dog_net.guest.startup import JoinDetails
from dog_net.host import Host
from dog_net.protocol import limits
from dog_net.protocol.addresses import Address
from dog_net.protocol.codes import Cause
from dog_net.protocol.listen import accept_for_ever, begins_with_tls
from dog_net.protocol.rate_limit import RateLimit
from dog_net.protocol.sanitize import clean_name
from dog_net.table import Credentials, Origin
from dog_net.table.people import digest
from dog_net.web.messages import Arrival, Batch
from dog_net.web.visit import Tab, Visit

T = TypeVar("T")

log = logging.getLogger(__name__)
# aiohttp would write a traceback for each request that is not HTTP.
log.addFilter(lambda entry: not isinstance((entry.exc_info or [0, 0])[1], HttpProcessingError))

CONNECTIONS = 128
LARGEST_BODY = 16 * 1024
START_BURST, START_RATE = 2 * MOST_GUESTS, 0.2  # New processes.
_IDLE_TIMEOUT = 30.0
_GOODBYE_TIMEOUT = 1.0
_PAGE = Path(__file__).with_name("page")
_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/link.js": ("link.js", "text/javascript"),
    "/screen.js": ("screen.js", "text/javascript"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "dog-tui",
    "X-Content-Type-Options": "nosniff",
}


class WebServer:
    def __init__(
        self,
        host: Host,
        program: GuestProgram,
        words: Callable[[str], Mapping[str, str]],
        secret: str,
        tls: ssl.SSLContext,
    ) -> None:
        """`words` gives the page's own, for a browser's language."""
        self.secret = secret
        self._host, self._program, self._words, self._tls = host, program, words, tls
        self._files = {path: (_PAGE / name).read_bytes() for path, (name, _) in _FILES.items()}
        self._visits: dict[str, Visit] = {}  # By the phone's key.
        self._running: set[asyncio.Task[None]] = set()  # Also of visits that are just ending.
        self._connections: dict[socket.socket, str] = {}  # With their addresses, the oldest first.
        self._handshakes: set[asyncio.Task[None]] = set()
        self._backoff = PasswordBackoff()
        self._starts = RateLimit(START_BURST, START_RATE)

    async def listen(self, listener: socket.socket) -> None:
        self.port: int = listener.getsockname()[1]
        app = web.Application(client_max_size=LARGEST_BODY)
        app.add_routes([web.get(path, self._file) for path in _FILES])
        app.router.add_get("/words", self._page_words)
        app.router.add_post("/visits", self._arrive)
        app.router.add_get("/events", self._events, allow_head=False)
        app.router.add_post("/inputs", self._inputs)
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(
            app,
            logger=log,
            access_log=None,
            handler_cancellation=True,
            auto_decompress=False,
            keepalive_timeout=_IDLE_TIMEOUT,
            shutdown_timeout=_GOODBYE_TIMEOUT,
        )
        await self._runner.setup()
        self._accepting = asyncio.create_task(accept_for_ever(listener, self._accept))

    async def close(self, cause: Cause, linger: float = 0.0) -> None:
        """Tells every page why, and ends the processes, which first get `linger` seconds."""
        opening = [self._accepting, *self._handshakes]
        for task in opening:
            task.cancel()
        await asyncio.wait(opening)
        if self._running:
            await asyncio.wait(self._running, timeout=linger)
        for visit in self._visits.values():
            visit.end(cause)
        await asyncio.gather(*self._running)
        await self._runner.cleanup()
        for connection in self._connections:
            _hang_up(connection)

    # Connections.

    def _accept(self, connection: socket.socket, address: str) -> None:
        """Over the limit, drops the oldest of the busiest address, so nobody is locked out."""
        live = {each: at for each, at in self._connections.items() if each.fileno() >= 0}
        self._connections = live | {connection: address}
        if len(self._connections) > CONNECTIONS:
            [(busiest, _)] = Counter(self._connections.values()).most_common(1)
            oldest = next(each for each, at in self._connections.items() if at == busiest)
            del self._connections[oldest]
            _hang_up(oldest)
        task = asyncio.create_task(self._encrypt(connection))
        self._handshakes.add(task)
        task.add_done_callback(self._handshakes.discard)

    async def _encrypt(self, connection: socket.socket) -> None:
        assert self._runner.server
        try:
            if not await begins_with_tls(connection):
                _redirect_to_https(connection)
                raise ConnectionAbortedError
            await asyncio.get_running_loop().connect_accepted_socket(
                self._runner.server,
                connection,
                ssl=self._tls,
                ssl_handshake_timeout=limits.HELLO_TIMEOUT,
            )
        except (OSError, asyncio.CancelledError):
            connection.close()

    # What anybody may have.

    async def _file(self, request: web.Request) -> web.Response:
        _, kind = _FILES[request.path]
        return web.Response(body=self._files[request.path], content_type=kind, charset="utf-8")

    async def _page_words(self, request: web.Request) -> web.Response:
        return web.json_response(self._words(request.query.get("language", "")))

    # What takes the secret.

    async def _arrive(self, request: web.Request) -> web.Response:
        arrival, address = await _posted(request, Arrival), request.remote or ""

        async def is_right() -> bool:
            return hmac.compare_digest(arrival.secret.lower().encode(), self.secret.encode())

        if not await self._backoff.check(address, is_right):
            raise web.HTTPForbidden
        if self._accepting.done():
            raise web.HTTPServiceUnavailable
        key = digest(arrival.device)
        ticket = self._host.ticket(Credentials(Origin.WEB, key), address)
        visit = self._visits.get(key)
        if visit is None or visit.is_over or visit.lines != arrival.lines:
            name = clean_name(str(arrival.preferences.get("name", "")))
            here = request.get_extra_info("sockname", [""])[0].removeprefix("::ffff:")
            table, companions = self._host.local_address, self._host.companion_ticket
            visit = self._start(key, arrival, JoinDetails(name, *table, ticket, here, companions))
        return web.json_response({"visit": visit.id, "tab": visit.attach(arrival, ticket).id})

    def _start(self, key: str, arrival: Arrival, details: JoinDetails) -> Visit:
        """At the limit, a phone that is gone gives up its process. It keeps its seat."""
        self._visits = {key: each for key, each in self._visits.items() if not each.is_over}
        displaced = self._visits.get(key)
        if displaced is None and len(self._visits) >= MOST_GUESTS:
            gone = [each for each in self._visits.values() if each.tab is None]
            if not gone:
                raise web.HTTPTooManyRequests
            displaced = min(gone, key=lambda each: each.left_at)
        if not self._starts.take(time.monotonic()):
            raise web.HTTPTooManyRequests
        if displaced:
            displaced.end(Cause.REPLACED)
        visit = self._visits[key] = Visit(self._program, arrival, details)
        self._running.add(visit.task)
        visit.task.add_done_callback(self._running.discard)
        return visit

    async def _events(self, request: web.Request) -> web.StreamResponse:
        _, tab = self._find(request.query.get("tab", ""))
        if tab.is_read:
            raise web.HTTPGone
        tab.is_read = True
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                async for events in tab.events():
                    await response.write(events)
        finally:
            tab.end()
        return response

    async def _inputs(self, request: web.Request) -> web.Response:
        batch = await _posted(request, Batch)
        visit, tab = self._find(batch.tab)
        if visit.is_behind:
            raise web.HTTPTooManyRequests
        tab.hear()
        visit.take(batch)
        return web.Response(status=web.HTTPNoContent.status_code)

    def _find(self, tab_id: str) -> tuple[Visit, Tab]:
        for visit in self._visits.values():
            if visit.tab and tab_id.isascii() and hmac.compare_digest(visit.tab.id, tab_id):
                return visit, visit.tab
        raise web.HTTPGone


async def _posted(request: web.Request, kind: type[T]) -> T:
    """Another site's page can send JSON only with leave, which is never given."""
    own_origin = f"https://{request.host}"
    if request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType
    try:
        async with asyncio.timeout(limits.HELLO_TIMEOUT):
            return msgspec.json.decode(await request.read(), type=kind)
    except (ValueError, RecursionError, TimeoutError) as error:
        raise web.HTTPBadRequest from error


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _redirect_to_https(connection: socket.socket) -> None:
    """For a link that was typed without its beginning. The browser keeps the secret to itself."""
    if connection.recv(LARGEST_BODY).startswith(b"GET "):
        host, port, *_ = connection.getsockname()
        here = Address(host.removeprefix("::ffff:"), port)
        answer = f"HTTP/1.1 307 Encrypted only\r\nLocation: https://{here}/\r\nContent-Length: 0"
        connection.send(f"{answer}\r\nConnection: close\r\n\r\n".encode())


def _hang_up(connection: socket.socket) -> None:
    """Whoever reads from it then closes it."""
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
