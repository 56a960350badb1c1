"""The Textual app: the screen stack, the player's theme, and input in strict order."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from rich.segment import Segment, Segments
from rich.style import Style
from textual import events
from textual.filter import LineFilter
from textual.screen import Screen
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.widget import AwaitMount

from dog_tui.flows.front_end import Flow, FrontEnd
from dog_tui.language.catalog import Catalog
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.settings.themes import load_themes
from dog_tui.tui.style.ascii_filter import AsciiFilter, to_ascii
from dog_tui.tui.style.palette import Depth, Palette, textual_theme
from dog_tui.tui.terminal.app import TerminalApp

if TYPE_CHECKING:
    from dog_net.web.remote_page import RemotePage
    from dog_tui.tui.phone import Phone

_PUSH_TITLE, _POP_TITLE = "\x1b[22;0t", "\x1b[23;0t"
_STYLES = str(Path(__file__).with_name("screens.tcss").absolute())
_DEPTHS = {"truecolor": Depth.TRUE, "256": Depth.INDEXED}


class SlimScrollBar(ScrollBarRender):
    """Textual's is a solid block, which glares where there are few colours."""

    @classmethod
    def render_bar(cls, *arguments: Any, **options: Any) -> Segments:
        bar = super().render_bar(*arguments, **options)
        colours = Style(color=options["bar_color"], bgcolor=options["back_color"])
        return Segments([_slim(segment, colours) for segment in bar.segments], bar.new_lines)


def _slim(segment: Segment, colours: Style) -> Segment:
    meta = segment.style.meta if segment.style else {}
    return Segment("▐" if meta.get("@mouse.down") == "grab" else " ", colours + Style(meta=meta))


@runtime_checkable
class GameView(Protocol):
    """What the app asks of each of its screens."""

    def show(self) -> None:
        """Brings the widgets up to date with the state and the settings."""

    def type_text(self, text: str) -> bool:
        """Takes a character or a paste. False leaves a key to the bindings."""

    def catch_up(self) -> None:
        """Does what typing has put off, before a key acts on what is shown."""


class DogApp(TerminalApp):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # It would let a hosted guest write files on the host.
    AUTO_FOCUS = None

    def __init__(
        self,
        store: SettingsStore,
        first_flow: Flow,
        run_flow: Callable[["DogApp", Flow], Awaitable[None]],
    ) -> None:
        """The program ends with `first_flow`."""
        super().__init__(ansi_color=True)  # The palette chooses colours; leave them as they are.
        ScrollBar.renderer = SlimScrollBar
        self.animation_level = "none"
        self.store = store
        self.phone: Phone | None = None
        self.themes = load_themes(store.theme_folder)
        self.parting_words = ""  # Printed once the terminal is restored.
        self.closers: set[Callable[[], Awaitable[None]]] = set()  # Of the tables still open.
        # Shown by the first screen that has room for them.
        self._problems = [
            *store.problems,
            *(self.catalog("screens.theme_skipped", problem=each) for each in self.themes.problems),
        ]
        self._first_flow, self._run_flow = first_flow, run_flow
        self._flows: set[asyncio.Task[Any]] = set()
        self._visits: dict[Screen[Any], asyncio.Future[None]] = {}
        self._ascii_filter = AsciiFilter()
        self._look: tuple[str, bool] | None = None
        self.follow_settings()

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def catalog(self) -> Catalog:
        return self.settings.catalog

    def show_on(self, page: "RemotePage") -> None:
        """Before it runs: on a phone's page instead of a terminal."""
        from dog_tui.tui.phone import Phone, PhoneDriver

        self.phone = Phone(self, page)
        self.paint_elsewhere = self.phone.paint
        self.driver_class = partial(PhoneDriver, self.phone)  # type: ignore[assignment]
        self.ALLOW_SELECT = False  # type: ignore[misc]  # Two quick taps are not a double click.

    def take_problems(self) -> list[str]:
        problems, self._problems = self._problems, []
        return problems

    def apply_settings(self) -> None:
        self.follow_settings()
        self.show_screens()
        self.screen.refresh()

    def show_screens(self) -> None:
        """Those in view. The others are shown when they come back."""
        stack = self.screen_stack
        lowest = max((at for at, screen in enumerate(stack) if not screen.is_modal), default=0)
        for screen in stack[lowest:]:
            is_alive = screen.is_mounted and screen.display and self.return_code is None
            if is_alive and isinstance(screen, GameView):
                screen.show()

    def set_window_title(self, title: str) -> None:
        if title != self.title:
            self.title = title
            self.write_codes(f"\x1b]2;{self.as_printed(title)}\x07")
            if self.phone:
                self.phone.set_title(title)

    def as_printed(self, text: str) -> str:
        return to_ascii(text) if self.settings.ascii else text

    def open(self, flow: Flow) -> None:
        """Runs a flow over the screens that are there, and comes back to them."""
        self.run_worker(self._follow(flow))

    def push_screen(self, screen: Any, *arguments: Any, **options: Any) -> Any:
        # Parsing the other screens' styles would hold up the title's first frame.
        if not getattr(screen, "is_title", False) and not self.stylesheet.has_source(_STYLES):
            self.stylesheet.read(_STYLES)
            self.stylesheet.parse()  # Or the new screen itself would still meet the old rules.
        return super().push_screen(screen, *arguments, **options)

    def visit(self, screen: Screen[None]) -> asyncio.Future[None]:
        """Opens a screen. The future is done once it is closed."""
        self.push_screen(screen)
        self._visits[screen] = asyncio.get_running_loop().create_future()
        return self._visits[screen]

    def close_screen(self, screen: Screen[Any], instead: Screen[None] | None = None) -> None:
        """Closes it with those above it."""
        while screen in self.screen_stack:
            visit = self._visits.pop(self.screen, None)
            self.pop_screen()
            if visit and not visit.done():
                visit.set_result(None)
        if instead:
            self.push_screen(instead)

    def close_dialogs(self) -> None:
        while self.screen.is_modal:
            self.close_screen(self.screen)

    async def _from_start_to_end(self, front: FrontEnd) -> None:
        await self._first_flow(front)
        self.exit()

    async def _follow(self, flow: Flow) -> None:
        task = asyncio.current_task()
        assert task
        self._flows.add(task)
        task.add_done_callback(self._flows.discard)
        await self._run_flow(self, flow)

    def on_mount(self) -> None:
        self.write_codes(_PUSH_TITLE)
        self.set_window_title("Dog")
        self.open(self._from_start_to_end)

    async def on_unmount(self) -> None:
        self.write_codes(_POP_TITLE)
        for task in self._flows:
            if not task.cancelling():
                task.cancel()
        await asyncio.gather(*self._flows, return_exceptions=True)  # They close what they opened.
        async with AsyncExitStack() as closing:
            for close in self.closers:
                closing.push_async_callback(close)

    async def on_event(self, event: events.Event) -> None:
        match event:
            case events.InputEvent() | events.Paste() if self.return_code is not None:
                pass  # Typed after leaving. A dialog that opened now would have no widgets.
            case events.Key(key="ctrl+l"):
                await super().on_event(event)
            case events.Key() | events.Paste():
                await self._handle_typing(event)
                # A flow that has its answer puts up what the next key needs.
                await asyncio.sleep(0)
            case _:
                await super().on_event(event)

    async def _handle_typing(self, event: events.Key | events.Paste) -> None:
        """Finishes with each key before the next.

        Textual sends text to the focused widget's queue and bindings through another, so that a
        burst comes out of order, and it drops what is typed while a screen is being pushed.
        """
        self.app_focus = True
        while not (screen := self.screen).is_mounted and screen.is_attached:
            await AwaitMount(screen, [screen])
        if isinstance(event, events.Paste):
            text = event.text
        else:
            text = event.character if event.is_printable and event.character else ""
        if isinstance(screen, GameView):
            if text and screen.type_text(text):
                return
            screen.catch_up()
        if isinstance(event, events.Key):
            await self.run_binding(event.key)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._ascii_filter] if self.settings.ascii else []

    def follow_settings(self) -> None:
        look = self.settings.theme, self.settings.ascii
        if look != self._look:
            self._look = look
            depth = _DEPTHS.get(self.console.color_system or "", Depth.SIXTEEN)
            theme = self.themes.get(self.settings.theme)
            self.palette = Palette(theme, Depth.NONE if self.no_color else depth, look[1])
            name = f"dog-{len(self.available_themes)}"  # Textual applies only a name that is new.
            self.register_theme(textual_theme(name, self.palette))
            if self.is_running:
                self.theme = name
            else:  # Assigning it would have the stylesheet parsed twice before the first frame.
                self.set_reactive(DogApp.theme, name)
                self.stylesheet.set_variables(self.get_css_variables())
