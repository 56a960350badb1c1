"""A place on the journey, or the map: a picture, the story, a menu and a line to type on."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from dog_engine.variant import Rules
from dog_tui.journey import menus
from dog_tui.journey.adventure import Adventure, Call
from dog_tui.journey.menus import JourneyMenu, JourneyOption
from dog_tui.journey.reading import Intent
from dog_tui.journey.stops.stop import describe
from dog_tui.journey.world import places, stop_count
from dog_tui.tui.drawing import scenery
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.drawing.scenery import MAP, STAGE, Pointed, Signpost
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import first_that_fits
from dog_tui.tui.screens.base import BaseScreen
from dog_tui.tui.widgets.grid_view import GridView, Picture
from dog_tui.tui.widgets.journey_panel import (
    WIDE,
    JourneyPanel,
    JourneyPanelContent,
    MenuOption,
    MenuPage,
    PanelButton,
)
from dog_tui.tui.widgets.key_footer import KeyFooter
from dog_tui.tui.widgets.prompt import Prompt
from dog_tui.tui.widgets.status_bar import StatusBar, badge
from dog_tui.tui.widgets.text_log import TextLog

_BARS = 3  # The status bar, the prompt and the footer.
_MENU_ROWS = 5
_LEAST_STORY_ROWS, _ROOMY_STORY_ROWS, _TALLEST_PICTURE = 5, 11, 18
_LEAST_MAP_ROWS = 17  # Only sky is cut off.


class JourneyScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", "choose", key_display="↑↓"),
        Binding("enter", "enter", "select"),
        Binding("escape", "escape", "map", key_display="Esc"),
        Binding("tab", "satchel", "satchel"),
        Binding("f2", "cards", "cards", key_display="F2"),
        Binding("pageup", "page(-1)", "story", key_display="PgUp"),
        Binding("f1", "help", "help", key_display="?"),
        Binding("up", "move(-1)", show=False),
        Binding("right", "sideways(1)", show=False),
        Binding("left", "sideways(-1)", show=False),
        Binding("backspace", "step_back", show=False),
        Binding("pagedown", "page(1)", show=False),
    ]

    def __init__(self, adventure: Adventure) -> None:
        super().__init__()
        self.adventure, self.call = adventure, Call.LEAVE
        self.status_bar, self.prompt = StatusBar(), Prompt(adventure.typed)
        self.picture = Picture(self._paint, background="background")
        self.story, self.panel = TextLog(id="journey-story"), JourneyPanel()
        self._opened: list[JourneyOption] = []  # The options that led to the menu in view.
        self._cursor = self.menu.usual
        self._is_reading = True  # Until a key asks for the menu, Enter turns the story's pages.
        self._wants_picture = True  # In a low window it makes way for the rest of a long answer.

    @property
    def menu(self) -> JourneyMenu:
        menu = menus.main_menu(self.adventure)
        for opened in self._opened:
            # What a menu holds may have changed since it was opened.
            known = (*menu.options, menus.satchel(self.adventure))
            option = next((each for each in known if each.label == opened.label), opened)
            menu = JourneyMenu(option.label, option.options)
        return menu

    @property
    def _shows_map(self) -> bool:
        return self.adventure.is_choosing_way and not self.adventure.endings()

    @property
    def _has_unread(self) -> bool:
        return self._is_reading and self.story.display and self.story.has_more

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.picture, self.story, self.panel)
        yield Horizontal(Static(">", markup=False), self.prompt, id="prompt")
        yield KeyFooter()

    def on_mount(self) -> None:
        self.prompt.on_edit = self.show
        self.set_focus(self.prompt)
        self.watch(self.story, "scroll_y", self._show_panel, init=False)
        self._show_news()

    def show(self) -> None:
        adventure, catalog = self.adventure, self.catalog
        self._lay_out()
        self._show_status()
        self.picture.redraw_if_changed(
            frozenset(adventure.journey.facts), adventure.journey.here, self._pointed_place()
        )
        rival, _, other, *_ = (*describe(adventure.journey.here, catalog)[-1], "", "")
        marks = SeatMarks(self.app.palette, Rules(), ("Barry", rival, "Mia", other), 0)
        self.story.show(adventure.story, marks, adventure.news_from)
        tip = first_that_fits(self.app.size.width - 5, *menus.tips(adventure))
        self.prompt.placeholder = "" if adventure.journey.ending else f"  {tip}"
        self._show_panel()
        self.call_after_refresh(self._show_panel)  # Whether the story fits is known only then.

    def footer_words(self) -> dict[str, str]:
        if self.prompt.value:
            return {"select": "send", "map": "clear", "choose": "", "satchel": "", "cards": ""}
        words = {"select": "read_on"} if self._has_unread else {}
        if self.adventure.journey.ending:
            return words | {"map": "close", "choose": "", "satchel": "", "cards": "", "help": ""}
        if self._opened or self.adventure.is_choosing_way:
            return words | {"map": "back", "cards": ""}
        return words

    def type_text(self, text: str) -> bool:
        if self.adventure.journey.ending:
            self.action_page(1)
        elif self.prompt.value or text not in ("?", " "):
            self.prompt.type_text(text)
        elif text == "?":
            self.action_help()
        else:
            self.action_page(1)
        return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.adventure.journey.ending and action in ("satchel", "cards", "help"):
            return False
        return not (self.prompt.value and action in ("sideways", "step_back", "satchel"))

    def action_move(self, step: int) -> None:
        if self.prompt.value:
            self.prompt.action_recall(step)
            return
        if not self._has_unread:
            self._cursor = (self._cursor + step) % len(self.menu.options)
        self._is_reading = False
        self.show()

    def action_sideways(self, step: int) -> None:
        last = len(self.menu.options) - 1
        self._cursor = max(0, min(last, self._cursor + step * self.panel.option_rows))
        self._is_reading = False
        self.show()

    def action_enter(self) -> None:
        if self.prompt.value:
            line = self.prompt.take_line() or ""
            if option := menus.named(self.menu.options, line):
                self._choose(option)
            else:
                self._opened = []
                self._answered(self.adventure.type(line), keeps_cursor=False)
        elif self._has_unread:
            self.action_page(1)
        else:
            self._choose(self.menu.options[self._cursor])

    def action_escape(self) -> None:
        if self.prompt.value:
            self.prompt.clear()
        elif self.adventure.journey.ending:
            self.close()
        elif self._opened:
            self.action_step_back()
        else:
            self.adventure.turn_map_over()
            self._cursor = self.menu.usual
            self.show()

    def action_step_back(self) -> None:
        if self._opened:
            left = self._opened.pop()
            labels = [each.label for each in self.menu.options]
            self._cursor = labels.index(left.label) if left.label in labels else self.menu.usual
            self.show()

    def action_satchel(self) -> None:
        satchel = menus.satchel(self.adventure)
        if self._opened and self._opened[0].label == satchel.label:
            self._opened, self._cursor = [], menus.main_menu(self.adventure).usual
        else:
            self._opened, self._cursor = [satchel], 0
        self._is_reading = False
        self.show()

    def action_cards(self) -> None:
        self._choose(
            JourneyOption(self.catalog(f"{self.adventure.around.local}.play"), Intent("play"))
        )

    def action_help(self) -> None:
        self._choose(JourneyOption(self.catalog("screens.keys.help"), Intent("help")))

    def action_page(self, pages: int) -> None:
        if self._has_unread and not (self._opened or self.adventure.is_choosing_way):
            self._cursor = 0  # One Enter too many then opens a list, and does not begin the cards.
        is_cramped = self.picture.display and self.story.size.height < _ROOMY_STORY_ROWS
        if pages > 0 and self._has_unread and is_cramped and not self._shows_map:
            self._show_news(with_picture=False)
            return
        self.story.page(pages)
        self._is_reading = self._is_reading and pages > 0
        self._show_panel()

    def on_grid_view_clicked(self, event: GridView.Clicked) -> None:
        if event.is_stale:
            return
        match event.target:
            case Pointed(verb, thing) if not self.adventure.journey.ending:
                self._opened = []
                self._choose(menus.pointing_at(self.adventure, verb, thing))
            case MenuOption(index):
                self._cursor = index
                self._choose(self.menu.options[index])
            case MenuPage(index):
                self._cursor, self._is_reading = index, False
                self.show()
            case PanelButton.READ_ON:
                self.action_page(1)
            case PanelButton.GO_BACK:
                self.action_step_back()
            case PanelButton.SATCHEL:
                self.action_satchel()

    def _choose(self, option: JourneyOption) -> None:
        if self.adventure.journey.ending:
            self.close()
        elif option.intent is None:
            self._opened.append(option)
            self._cursor, self._is_reading = 0, False
            self.show()
        else:
            satchel = list(self.adventure.journey.satchel)
            call = self.adventure.do(option.intent, option.echo or option.label)
            # A menu stays open for browsing, but not for an item that has gone.
            is_browsing = bool(self._opened) and not self.adventure.is_choosing_way
            is_browsing &= set(satchel) <= set(self.adventure.journey.satchel)
            self._answered(call, keeps_cursor=is_browsing)

    def _answered(self, call: Call | None, keeps_cursor: bool) -> None:
        if call and not self.adventure.journey.ending:
            self.call = call
            self.close()
            return
        if not keeps_cursor:
            self._opened, self._cursor = [], menus.main_menu(self.adventure).usual
        self._cursor = min(self._cursor, len(self.menu.options) - 1)
        self._show_news()

    def _show_news(self, with_picture: bool = True) -> None:
        self._is_reading, self._wants_picture = True, with_picture
        self.show()
        self.story.read_from(self.adventure.news_from)

    def _lay_out(self) -> None:
        adventure, (columns, rows) = self.adventure, self.app.size
        is_narrow, has_pictures = columns < WIDE, self.app.palette.has_pictures
        panel = 2 if adventure.journey.ending else _MENU_ROWS + is_narrow
        if adventure.is_choosing_way and adventure.endings():
            panel = max(panel, 2 + len(adventure.endings()) + 2 * is_narrow)
        self.story.display = not self._shows_map or adventure.has_news
        if self._shows_map:
            panel = _MENU_ROWS + 1 if is_narrow or rows > 27 or not has_pictures else 3
            picture = rows - _BARS - panel - _LEAST_STORY_ROWS * self.story.display
        else:
            spare = rows - _BARS - panel
            picture = max(STAGE.height, min(_TALLEST_PICTURE, spare - _ROOMY_STORY_ROWS))
            # Where the two do not fit together, the picture greets the player and then makes way.
            is_cramped = is_narrow and spare - picture < _ROOMY_STORY_ROWS
            is_greeting = adventure.scene_from == adventure.news_from and not self._opened
            fits = spare - picture >= _LEAST_STORY_ROWS and (is_greeting or not is_cramped)
            picture *= has_pictures and fits and self._wants_picture
        self.picture.display = picture > 0
        self.picture.styles.height, self.panel.styles.height = max(0, picture), panel

    def _paint(self, grid: CellGrid) -> None:
        journey = self.adventure.journey
        if not self._shows_map:
            scenery.draw_place(grid, self.adventure.around.place.picture, journey.holds)
            return
        posts = {name: self._signpost(name) for name in places()}
        is_roomy = grid.width >= MAP.width and grid.height >= _LEAST_MAP_ROWS
        in_pixels = is_roomy and self.app.palette.has_pictures
        (scenery.draw_map if in_pixels else scenery.draw_outline_map)(grid, posts)

    def _signpost(self, place: str) -> Signpost:
        notes = menus.standing(self.adventure, place)
        return Signpost(
            self.catalog(f"place_{place}.title"),
            is_here="here" in notes,
            is_visited=place in self.adventure.journey.route,
            is_pointed_at=(place,) == self._pointed_place(),
            is_unseen="unseen" in notes,
            has_ribbon="ribboned" in notes,
        )

    def _pointed_place(self) -> tuple[str, ...] | None:
        intent = self.menu.options[self._cursor].intent
        return None if not self._shows_map else intent.things if intent else ()

    def _show_status(self) -> None:
        catalog, journey = self.catalog, self.adventure.journey
        title = "journey.panel.map" if self._shows_map else f"{self.adventure.around.local}.title"
        reached = len(journey.route)
        stops = [Span("●" * reached, "accent"), Span("○" * (stop_count() - reached), "faint")]
        ribbons = [Span("★", "accent"), Span(str(journey.count("ribbon")), bold=True)]
        stops_label, ribbons_label = (
            Span(f"{catalog(f'journey.panel.{each}')} ", "faint") for each in ("stops", "ribbons")
        )
        standings = [
            [stops_label, *stops, Span("  "), ribbons_label, *ribbons],
            [*stops, Span(" "), *ribbons],
        ]
        self.status_bar.show(
            badge(catalog(title).upper()), catalog("journey.title"), standings=standings
        )

    def _show_panel(self) -> None:
        if not self.is_attached:
            return
        adventure, catalog, menu = self.adventure, self.catalog, self.menu
        here = adventure.journey.here
        tried = (i for i, each in enumerate(menu.options) if (here, each.intent) in adventure.tried)
        content = JourneyPanelContent(
            menu.heading,
            menu.options,
            None if self._has_unread else self._cursor,
            frozenset(tried if self._opened else ()),
            back=catalog("journey.menu.back") if self._opened else "",
            read_on=catalog("journey.menu.read_on") if self._has_unread else "",
        )
        if not (self._opened or adventure.is_choosing_way or adventure.journey.ending):
            content = self._with_terms(content)
        self.panel.show(content)
        super().show()

    def _with_terms(self, content: JourneyPanelContent) -> JourneyPanelContent:
        catalog, around, journey = self.catalog, self.adventure.around, self.adventure.journey
        rounds, goal, ribbon, habit, _ = describe(journey.here, catalog)
        terms = {
            "goal": "✓ " * journey.holds(f"won-{journey.here}") + goal,
            "ribbon": "★ " * journey.holds(f"ribbon-{journey.here}") + ribbon,
            "habit": habit,
        }
        labels = [around.about(item, "label") or "" for item in reversed(journey.satchel)]
        if len(labels) >= _MENU_ROWS:
            rest = len(labels) - _MENU_ROWS + 2
            labels[-rest:] = [catalog("journey.panel.more", count=rest)]
        return content._replace(
            terms_heading=rounds,
            terms=[(catalog(f"journey.panel.{key}"), text) for key, text in terms.items()],
            satchel_heading=catalog("journey.panel.satchel"),
            satchel=labels,
        )
