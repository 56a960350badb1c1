"""The server through real HTTPS, with a program that repeats what it is sent."""

import asyncio
import json
import re
import secrets
import socket
import ssl
import sys
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import pytest

from dog_net.guest import GuestProgram, backoff
from dog_net.host import Host, ListenOptions, Setup
from dog_net.protocol import limits
from dog_net.protocol.codes import Cause
from dog_net.web import server as web_server
from dog_net.web import visit
from dog_net.web.credentials import server_context
from dog_net.web.server import WebServer
from tests.waiting import PATIENCE, eventually

ECHO = """
import json, os, sys
def show(message):
    print(json.dumps(message), flush=True)
details = json.loads(sys.stdin.readline())
show({"type": "started", "name": details[0], "environment": dict(os.environ)})
for line in sys.stdin:
    message = json.loads(line)
    while message.get("key") == "flood":
        show({"type": "flood", "text": "x" * 10000})
    if message.get("key") == "crash":
        raise RuntimeError("a secret of the host")
    show(message)
"""
PROGRAM = GuestProgram([sys.executable, "-c", ECHO], lambda cause, locale: f"{locale}: {cause}")
SECRET = "abcdefghjkmn"


def key(name):
    return {"type": "key", "key": name}


class Page:
    def __init__(self, site, **arrival):
        self.site = site
        self.arrival = {
            "secret": SECRET,
            "device": secrets.token_hex(16),
            "page": secrets.token_hex(16),
            "language": "de-CH",
            "viewport": {"type": "viewport", "width": 390, "height": 750},
            "lines": False,
            "preferences": {"name": "Mia"},
        } | arrival

    async def knock(self, **options):
        return await self.site.http.post("/visits", json=self.arrival, **options)

    async def open(self):
        answer = await (await self.knock()).json()
        self.visit, self.tab = answer["visit"], answer["tab"]
        self.events = await self.site.http.get("/events", params={"tab": self.tab})
        return self

    async def send(self, first, *inputs):
        batch = {"tab": self.tab, "first": first, "inputs": inputs}
        return (await self.site.http.post("/inputs", json=batch)).status

    async def next(self, kind):
        async for line in self.events.content:
            if line.strip() and (message := json.loads(line[5:]))["type"] == kind:
                return message
        return None

    async def until_dropped(self):
        async with asyncio.timeout(PATIENCE):
            while (status := await self.send(0)) == 204:
                await asyncio.sleep(0.02)
        assert status == 410

    def reloaded(self):
        return Page(self.site, **self.arrival | {"page": secrets.token_hex(16)})


class Site:
    def __init__(self, server, http):
        self.server, self.http = server, http

    async def connect(self):
        return await asyncio.open_connection("127.0.0.1", self.server.port)


@pytest.fixture
async def site(tmp_path, monkeypatch):
    for name in ("HELLO_TIMEOUT", "GUEST_SILENCE"):  # A test's page sends no signs of life.
        monkeypatch.setattr(limits, name, 3600)
    host = await Host.open(Setup("Secret Table"), ListenOptions(0, "127.0.0.1", announce=False))
    tls = server_context(tmp_path / "certificate.pem")
    server = WebServer(host, PROGRAM, lambda language: {"for": language}, SECRET, tls)
    await server.listen(socket.create_server(("127.0.0.1", 0)))
    async with AsyncExitStack() as cleanup:
        cleanup.push_async_callback(host.close)
        cleanup.push_async_callback(server.close, Cause.CLOSED)
        base, trusting = f"https://127.0.0.1:{server.port}", aiohttp.TCPConnector(ssl=False)
        http = await cleanup.enter_async_context(aiohttp.ClientSession(base, connector=trusting))
        yield Site(server, http)


@pytest.fixture
def no_process(monkeypatch):
    started = []
    monkeypatch.setattr(visit, "GuestProcess", lambda *arguments: started.append(arguments))
    yield
    assert not started


async def test_the_page_is_small_names_no_other_site_and_tells_nothing(site):
    folder = Path(web_server.__file__).with_name("page")
    paths = [f"/{each.name}".removesuffix("index.html") for each in folder.iterdir()]
    answers = [await site.http.get(path) for path in (*paths, "/words")]
    text = "".join([await answer.text() for answer in answers])
    assert {answer.status for answer in answers} == {200}
    assert all("default-src 'none'" in each.headers["Content-Security-Policy"] for each in answers)
    assert not re.search(rf"https?:|Secret Table|{SECRET}", text)
    assert len(text.encode()) < 28_000
    assert (await site.http.get("/%2e%2e/server.py")).status == 404


async def test_without_the_secret_no_process_starts_and_tries_are_slowed(
    site, no_process, monkeypatch
):
    monkeypatch.setattr(backoff, "_FIRST_PAUSE", 3600)
    monkeypatch.setattr(backoff, "_LONGEST_PAUSE", 3600)
    assert (await Page(site, secret="zürich").knock()).status == 403
    with pytest.raises(TimeoutError):  # Even the right one has to wait now.
        await asyncio.wait_for(Page(site).knock(), 0.2)
    assert (await site.http.get("/events?tab=ü")).status == 410
    assert (
        await site.http.post("/inputs", json={"tab": "", "first": 0, "inputs": []})
    ).status == 410


async def test_another_sites_page_cannot_post_even_with_the_secret(site, no_process):
    page = Page(site)
    for origin in ("https://elsewhere.invalid", "null", f"http://127.0.0.1:{site.server.port}"):
        assert (await page.knock(headers={"Origin": origin})).status == 403
    assert (await site.http.post("/visits", data=json.dumps(page.arrival))).status == 415
    asking_leave = await site.http.options("/visits")
    assert "Access-Control-Allow-Origin" not in asking_leave.headers


async def test_what_is_malformed_or_too_large_is_refused_and_not_logged(site, no_process, caplog):
    faults = [{"device": "short"}, {"viewport": {"width": 0, "height": 1}}, {"lines": "yes"}]
    for fault in faults:
        assert (await Page(site, **fault).knock()).status == 400
    as_json = {"Content-Type": "application/json"}
    for body, status in ((b"\xff", 400), (b'{"x":' + b"[" * 9000, 400), (b" " * 20_000, 413)):
        assert (await site.http.post("/visits", data=body, headers=as_json)).status == status
    trusting = ssl.create_default_context()
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    reader, writer = await asyncio.open_connection("127.0.0.1", site.server.port, ssl=trusting)
    writer.write(b"GET / HTTP/1.1\r\nno header\r\n\r\n")
    assert b" 400 " in await reader.readline()
    writer.close()
    assert not caplog.records


async def test_plain_http_is_only_sent_on_to_https(site):
    reader, writer = await site.connect()
    writer.write(b"GET /page.js HTTP/1.1\r\nHost: elsewhere.invalid\r\n\r\n")
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    assert b"Location: https://127.0.0.1:%d/\r\n" % site.server.port in head and not body


async def test_a_phone_chooses_nothing_of_the_environment_but_a_language(site, monkeypatch):
    monkeypatch.setenv("DOG_TUI_PASSWORD", "of the host")
    polite = await Page(site, preferences={"name": "Mia\x1b[2J" + "a" * 40}).open()
    started = await polite.next("started")
    assert started["environment"]["LANG"] == "de-CH"
    assert "DOG_TUI_PASSWORD" not in started["environment"]
    assert "\x1b" not in started["name"] and len(started["name"]) <= limits.NAME_LENGTH
    other = await Page(site, language="../../x").open()
    assert "LANG" not in (await other.next("started"))["environment"]


async def test_each_input_arrives_once_and_in_order_across_lost_links(site):
    page = await Page(site).open()
    assert await page.send(0, key("a"), key("b")) == 204
    assert await page.send(0, key("a"), key("b"), key("c")) == 204  # The answer was lost.
    assert [(await page.next("key"))["key"] for _ in "abc"] == [*"abc"]
    before = page.visit
    await page.open()
    await page.send(2, key("c"), key("d"))
    await page.send(1, key("b"))  # Held up on the way.
    await page.send(4, key("e"))
    assert [(await page.next("key"))["key"] for _ in "de"] == [*"de"] and page.visit == before
    assert await page.send(5, *[key("x")] * 33) == await page.send(5, {"type": "gone"}) == 400


async def test_a_newer_tab_gets_the_process_and_ends_the_older(site):
    older = await Page(site).open()
    await older.send(0, key("a"))
    await older.next("key")
    newer = await older.reloaded().open()
    assert (await older.next("end"))["text"] == "de-CH: replaced"
    assert await older.send(1, key("b")) == 410
    await newer.send(0, key("c"))
    assert (await newer.next("key"))["key"] == "c" and newer.visit == older.visit


@pytest.mark.parametrize("how", ["hangs up", "falls silent"])
async def test_the_process_is_told_when_its_phone_is_gone(site, monkeypatch, how):
    monkeypatch.setattr(visit, "GRACE", 0.01)
    sent = asyncio.Queue()
    send = visit.GuestProcess.send
    monkeypatch.setattr(
        visit.GuestProcess, "send", lambda self, line: (sent.put_nowait(line), send(self, line))
    )
    if how == "falls silent":
        monkeypatch.setattr(visit, "BEAT", 0.05)
        monkeypatch.setattr(limits, "GUEST_SILENCE", 0.1)
    page = await Page(site).open()
    if how == "hangs up":
        page.events.close()
    while b"gone" not in await sent.get():
        pass
    assert await page.send(0, key("a")) == 410


async def test_a_phone_that_does_not_read_is_dropped(site):
    page = await Page(site).open()
    await page.send(0, key("flood"))
    await page.until_dropped()


async def test_past_the_limit_only_a_phone_that_is_gone_makes_room(site, monkeypatch):
    monkeypatch.setattr(web_server, "MOST_GUESTS", 1)
    first, second = await Page(site).open(), Page(site)
    assert (await second.knock()).status == 429
    first.events.close()
    await first.until_dropped()
    assert await (await second.open()).next("started")


async def test_a_crowd_of_idle_connections_loses_its_oldest(site, monkeypatch):
    monkeypatch.setattr(web_server, "CONNECTIONS", 3)
    monkeypatch.setattr("dog_net.protocol.listen._FIRST_BYTE_WAIT", 3600)
    crowd = [await site.connect() for _ in range(3)]
    assert (await site.http.get("/")).status == 200
    assert await crowd[0][0].read() == b"" and not crowd[1][0].at_eof()
    for _, writer in crowd:
        writer.close()


async def test_a_crash_is_for_the_hosts_log_and_the_phone_may_join_again(site, caplog):
    page = await Page(site).open()
    await page.send(0, key("crash"))
    assert await page.next("end") == {"type": "end", "text": "de-CH: unknown", "then": "offer"}
    assert await (await page.reloaded().open()).next("started")
    await eventually(lambda: "a secret of the host" in caplog.text)


async def test_a_saved_table_tells_its_pages_to_wait(site):
    page = await Page(site).open()
    await page.next("attached")
    await site.server.close(Cause.SAVED)
    assert await page.next("end") == {"type": "end", "text": "de-CH: saved", "then": "wait"}
    with pytest.raises(OSError):
        await site.connect()


@pytest.mark.parametrize("cause", [Cause.MOVED, Cause.CLOSED, Cause.REMOVED])
async def test_a_page_whose_link_is_void_is_not_offered_to_join_again(site, cause):
    page = await Page(site).open()
    await page.next("attached")
    await site.server.close(cause)
    assert (await page.next("end"))["then"] == "stop"
