"""A phone: a real browser that is tapped, and whose screen can be read."""

import ctypes
import os
import re
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from dog_tui.tui.drawing.text_cells import width
from tests.e2e.programs import until
from tests.requirements import missing, require_program

PORTRAIT = (390, 750)
_QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)
_LOOK = """
const canvas = document.querySelector("canvas");
const cover = [...document.querySelectorAll("#door, #notice, #plain")].findLast((e) => !e.hidden);
const rows = cover ? [cover.innerText] : [...canvas.children].map((row) => row.textContent);
return [rows, canvas.clientWidth / canvas.dataset.columns || 0, canvas.clientHeight / rows.length];
"""


@contextmanager
def on_network(namespace: str):
    """Puts this thread, and whatever it starts, on a machine of `scripts/lan`."""

    def enter(file):
        if ctypes.CDLL(None, use_errno=True).setns(file.fileno(), 0):
            raise OSError(ctypes.get_errno(), "cannot enter a network namespace")

    with Path("/proc/thread-self/ns/net").open() as own, Path("/run/netns", namespace).open() as it:
        enter(it)
        try:
            yield
        finally:
            enter(own)


class Phone:
    def __init__(self, browser):
        self.browser = browser

    @property
    def text(self) -> str:
        """The app's cells, or the page's own words while they cover those."""
        return "\n".join(self.run(_LOOK)[0])

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def expect(self, pattern: str) -> re.Match:
        try:
            return until(lambda: re.search(pattern, self.text, re.M))
        except AssertionError:
            raise AssertionError(f"no {pattern[:80]!r} in:\n{self.text}") from None

    def place_of(self, pattern: str) -> tuple[float, float] | None:
        """In pixels, of the last match, or of its first group if it has one."""
        rows, across, down = self.run(_LOOK)
        for y, row in reversed(list(enumerate(rows))):
            if across and (found := re.search(pattern, row)):
                start, end = found.span(found.lastindex or 0)
                x = width(row[:start]) + width(row[start:end]) // 2
                return (x + 0.5) * across, (y + 0.5) * down
        return None

    def tap(self, pattern: str) -> None:
        self.expect(pattern)
        self.tap_at(*until(lambda: self.place_of(pattern)))

    def tap_cell(self, x: int, y: int) -> None:
        """Negative numbers count from the right and from the bottom."""
        rows, across, down = self.run(_LOOK)
        self.tap_at((x % width(rows[0]) + 0.5) * across, (y % len(rows) + 0.5) * down)

    def press(self, selector: str) -> None:
        """One of the page's own controls."""
        self.tap_at(*self._middle_of(selector))

    def fill(self, selector: str, text: str) -> None:
        self._middle_of(selector)
        self.run("document.querySelector(arguments[0]).value = arguments[1]", selector, text)
        self.browser.find_element("css selector", selector).send_keys(webdriver.Keys.ENTER)

    def open(self, link: str, shows: str = "#door") -> None:
        """A browser that has only just started may drop what it is loading, so this reloads."""
        is_there = "return !!(document.querySelector(arguments[0]) && document.body.innerText)"
        for _ in range(5):
            with suppress(AssertionError, WebDriverException):
                self.browser.get("about:blank")
                self.browser.get(link)
                until(lambda: self.run(is_there, shows), 15)
                return
        raise AssertionError(f"the page does not load:\n{self.browser.page_source[-1000:]}")

    def join(self, link: str, name: str) -> None:
        self.open(link)
        self.fill("#name", name)

    def tap_at(self, x: float, y: float) -> None:
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(int(x), int(y)).click()
        actions.perform()

    def _middle_of(self, selector: str) -> list[float]:
        script = """const part = document.querySelector(arguments[0]);
        part?.scrollIntoView({block: "nearest"});
        const box = part?.getBoundingClientRect();
        return box?.width && [box.x + box.width / 2, box.y + box.height / 2];"""
        return until(lambda: self.run(script, selector))


class TouchPhone(Phone):
    """Chromium, which can pretend to have a touch screen."""

    def tap_at(self, x, y):
        self.command("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def turn_to(self, viewport, pixel_ratio=1):
        metrics = {"width": viewport[0], "height": viewport[1], "deviceScaleFactor": pixel_ratio}
        self.command("Emulation.setDeviceMetricsOverride", mobile=True, **metrics)

    def command(self, name, **parameters):
        return self.browser.execute_cdp_cmd(name, parameters)


@contextmanager
def chromium(viewport=PORTRAIT, language="en", pixel_ratio=1, *, warns=False):
    options = webdriver.ChromeOptions()
    options.binary_location = require_program("chromium")
    options.accept_insecure_certs = not warns
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in (*_QUIET.split(), f"--accept-lang={language}"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.ChromeService(require_program("chromedriver"))
    with webdriver.Chrome(options, service) as browser:
        phone = TouchPhone(browser)
        phone.turn_to(viewport, pixel_ratio)
        phone.command("Emulation.setTouchEmulationEnabled", enabled=True)
        yield phone


@contextmanager
def webkit(viewport=PORTRAIT):
    """The engine of Safari. It has no headless mode, and takes a mouse for a finger."""
    driver = require_program("WebKitWebDriver")
    browsers = list(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")) or missing("MiniBrowser")
    command = [require_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            display = f":{int(xvfb.stdout.readline())}"
            environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location, options.accept_insecure_certs = str(browsers[0]), True
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(options, service) as browser:
                browser.set_window_size(*viewport)
                yield Phone(browser)
        finally:
            xvfb.terminate()
