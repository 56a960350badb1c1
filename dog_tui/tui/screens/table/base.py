"""What the lobby, the game and the result share: the status bar, the prompt, the menu and help."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Static

from dog_engine.events import Folded, Played
from dog_net.client.events import LinkState
from dog_net.protocol.codes import Permission
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.prompt.reader import Preview
from dog_tui.session import menus
from dog_tui.session.results import MenuRow
from dog_tui.story.words.notices import link_status
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.text_cells import first_that_fits
from dog_tui.tui.screens.base import BaseScreen
from dog_tui.tui.screens.dialogs import TextDialog
from dog_tui.tui.screens.table.pages import help_lines
from dog_tui.tui.screens.table.sitting import ReactionDialog, Sitting, open_menu
from dog_tui.tui.widgets.key_footer import KeyFooter
from dog_tui.tui.widgets.prompt import Prompt
from dog_tui.tui.widgets.status_bar import StatusBar, badge
from dog_tui.tui.widgets.text_log import TextLog

_LEAST_ROWS_TO_READ = 8
_WHILE_TALKING = {"select": "say", "menu": "close", "react": "react", "help": "help"}


class SittingScreen(BaseScreen):
    """What the controller asks of a screen at a table. One without a prompt has no typing."""

    is_table = True
    status_bar: StatusBar

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting, self.session = sitting, sitting.session

    def react(self, lines: Sequence[TextLine], laid: Sequence[Played | Folded]) -> None:
        """After `show`, for what has only just happened."""

    def show_bubble(self, seat: int, text: str) -> None:
        """For a moment beside that seat, if this screen has a board."""

    def draw_attention(self, count: int) -> None:
        """Shows the last `count` lines of the story from their start."""
        raise NotImplementedError

    def offer_remark(self) -> None:
        """After a line that may have been meant for the table."""
        raise NotImplementedError

    def action_help(self) -> None:
        raise NotImplementedError

    def open_menu(self, heading: str, rows: Callable[[], Sequence[MenuRow]]) -> None:
        raise NotImplementedError

    def open_text(self, heading: str, lines: Sequence[TextLine], from_end: bool = False) -> None:
        raise NotImplementedError

    def keep_line(self, line: str) -> None:
        pass

    def forget_typing(self) -> None:
        pass

    def take_typing_from(self, other: "SittingScreen") -> None:
        pass

    def show_status(
        self, title: Span, *details: str, standings: Sequence[Sequence[Span]] = ()
    ) -> None:
        """Trouble with the link takes the place of all that."""
        if self.session.link.state is LinkState.CONNECTED:
            self.status_bar.show(title, *details, standings=standings)
        else:
            label, detail = link_status(self.catalog, self.session.link)
            self.status_bar.show(badge(label, "alarm"), detail)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        if self.is_active:
            self.sitting.refresh()  # The table may have moved on under a replay.

    def action_quit(self) -> None:
        self.sitting.quit()
        if self.session.guide.is_aside and self not in self.app.screen_stack:
            self.go_on_quitting()


class TableScreen(SittingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "sideways(1)", "sideways", key_display="←→"),
        Binding("down", "up_or_down(1)", "up_or_down", key_display="↑↓"),
        Binding("enter", "send_or_select", "select"),
        Binding("escape", "clear_or_menu", "menu", key_display="Esc"),
        Binding("left", "sideways(-1)", show=False),
        Binding("up", "up_or_down(-1)", show=False),
        Binding("pageup", "scroll_story(-1)", "story", key_display="PgUp"),
        Binding("pagedown", "scroll_story(1)", show=False),
        Binding("f2", "talk", "talk"),
        Binding("f3", "choose_reaction", "react"),
        Binding("f1", "help", "help", key_display="?"),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self.status_bar, self.prompt = StatusBar(), Prompt(sitting.typed)
        self._sign = Static(">", markup=False)
        self._has_just_talked = False
        self.preview: Preview | None = None  # Of the line being typed.
        self._preview_is_due = False

    @property
    def story(self) -> TextLog | None:
        """None where the screen has no room for it."""
        return None

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def suggestions(self) -> list[str]:
        """What one might type, from the longest wording to the shortest."""
        raise NotImplementedError

    def show_body(self) -> None:
        raise NotImplementedError

    def toast_talk(self, lines: Sequence[TextLine], has_board: bool = False) -> None:
        """With no story in view, what the others say and do would go unseen."""
        session = self.session
        tells_news = session.has_others and not session.finished
        for line in lines:
            is_mine = line.seat is not None and line.seat == session.table.me
            is_news = line.tone is Tone.TABLE and tells_news and not is_mine
            is_talk = line.tone is Tone.CHAT or (line.tone is Tone.REACTION and not has_board)
            if is_talk or is_news:
                self.notify(line.text, markup=False)

    def compose(self) -> ComposeResult:
        yield self.status_bar
        yield from self.compose_body()
        yield Horizontal(self._sign, self.prompt, id="prompt")
        yield KeyFooter()

    def on_mount(self) -> None:
        self.prompt.on_edit = self._line_edited
        self.set_focus(self.prompt)

    def _line_edited(self) -> None:
        """The key is painted first. What the line would do follows in the next frame."""
        line, completion = self.prompt.value, self.preview.completion if self.preview else ""
        if not line:
            self.show()
            return
        self.prompt.suggest(completion if completion.startswith(line) else "")
        self._preview_is_due = True
        self.call_after_refresh(self.catch_up)

    def catch_up(self) -> None:
        if self._preview_is_due:
            self.show()

    def show(self) -> None:
        line, self._preview_is_due = self.prompt.value, False
        talks = self.sitting.talks
        self.preview = self.session.preview(line) if line.strip() and not talks else None
        self.prompt.suggest(self.preview.completion if self.preview else "")
        self.show_body()
        sign = self.catalog("talk.line") if talks else ">"
        tips = self.catalog.variants("talk.tip") if talks else self.suggestions()
        self.prompt.placeholder = "  " + first_that_fits(self.app.size.width - 4 - len(sign), *tips)
        if sign != self._sign.content:
            self._sign.update(sign)
            self.query_one("#prompt").set_class(talks, "-talk")
        if self.story:
            self.story.show(self.sitting.lines, self.sitting.marks, self.sitting.old_lines)
        super().show()

    def show_footer(self, words: dict[str, str]) -> None:
        if self.sitting.talks:
            shown = (each.binding.description for each in self.active_bindings.values())
            words = dict.fromkeys(shown, "") | _WHILE_TALKING
        elif self.has_class("-narrow") or not self.session.has_others:  # Others need the room.
            words = words | {"talk": "", "react": ""}
        super().show_footer(words)

    def offer_remark(self) -> None:
        """Puts what was typed for the table on the talk line, where a fresh Enter sends it."""
        if (remark := self.session.remark) and not self.prompt.value:
            self.sitting.talks = True
            self.prompt.keep(remark)

    def keep_line(self, line: str) -> None:
        self.prompt.keep(line)

    def forget_typing(self) -> None:
        self.prompt.forget()

    def take_typing_from(self, other: SittingScreen) -> None:
        assert isinstance(other, TableScreen)
        self.prompt.set_line(other.prompt.value)

    def open_menu(self, heading: str, rows: Callable[[], Sequence[MenuRow]]) -> None:
        open_menu(self.sitting, heading, rows)

    def open_text(self, heading: str, lines: Sequence[TextLine], from_end: bool = False) -> None:
        self.app.push_screen(TextDialog(heading, lines, self.sitting.marks, from_end=from_end))

    def story_region(self) -> Region | None:
        """Where a page can be read without hiding the rest."""
        story = self.story
        roomy = story and story.region.height >= _LEAST_ROWS_TO_READ
        return story.parent.region if roomy and story and isinstance(story.parent, Widget) else None

    def draw_attention(self, count: int) -> None:
        lines, story = self.sitting.lines, self.story
        if story:
            story.show(lines, self.sitting.marks, self.sitting.old_lines)
            story.read_from(len(lines) - count)
        fits = story and (
            story.region.height >= _LEAST_ROWS_TO_READ or not story.has_more or not story.size
        )
        if not fits and self.is_active:
            self.open_text("", lines[-count:])

    def type_text(self, text: str) -> bool:
        self._has_just_talked = False
        if self.prompt.is_kept:  # What replaces a remark may be a move, which is not for all.
            self.sitting.talks = False
        if self.sitting.talks and (self.prompt.value or text != "?"):
            self.prompt.type_text(text)
            return True
        if text == "!" and not self.prompt.value and self._may_talk:
            self.action_choose_reaction()
            return True
        if text == "?":
            self.catch_up()
        # A question mark ends a question, but not half a move.
        if text == "?" and (self.preview is None or self.preview.draft):
            self.action_help()
        else:
            self.prompt.type_text(text)
        return True

    def footer_words(self) -> dict[str, str]:
        if self.prompt.value:
            return {"select": "send", "menu": "clear", "up_or_down": ""}
        return {"sideways": "choose", "up_or_down": ""}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While a line is being typed, the keys that edit it are the prompt's."""
        if action in ("talk", "choose_reaction"):
            return self._may_talk
        if self.sitting.talks and action == "up_or_down":
            return False
        is_typing = self.prompt.value or self.sitting.talks
        return not (is_typing and action in ("sideways", "back", "tab"))

    @property
    def _may_talk(self) -> bool:
        return Permission.SAY in self.session.table.may

    def action_talk(self) -> None:
        self._set_talking(not self.sitting.talks)

    def action_choose_reaction(self) -> None:
        if not self.prompt.value:
            self._set_talking(False)
        self.app.push_screen(ReactionDialog(self.sitting))

    def _set_talking(self, talks: bool) -> None:
        """The line starts empty either way, so that nothing reaches the wrong reader."""
        if talks != self.sitting.talks:
            self.sitting.talks = talks
            self.prompt.forget()
            if self.session.remark:
                self.session.run(cmd.Answer(False))
            self.show()

    def action_sideways(self, step: int) -> None:
        raise NotImplementedError

    def move_down(self, step: int) -> bool:
        """Returns False where there is nothing to choose, which leaves the key to the history."""
        raise NotImplementedError

    def select(self) -> None:
        raise NotImplementedError

    def action_up_or_down(self, step: int) -> None:
        if self.prompt.shows_history or not self.move_down(step):
            self.prompt.action_recall(step)

    async def action_send_or_select(self) -> None:
        if self.sitting.talks:
            self._say()
        elif self.prompt.value:
            # Later keys wait their turn, but the table goes on and may bring another screen.
            await self.session.get_ready_for(self.prompt.value)
            if self.is_active and self.prompt.value and (line := self.prompt.take_line()):
                self.sitting.run_line(line)
        elif not (self._has_just_talked and self.sitting.note_press()):
            self._has_just_talked = False
            self.select()

    def _say(self) -> None:
        line = self.prompt.take_line() if self.prompt.value else ""
        if line is not None:
            self._set_talking(False)
            self._has_just_talked = True  # Enter may still be down, and a card be chosen.
            self.sitting.run(menus.say(line))

    def action_clear_or_menu(self) -> None:
        if self.prompt.value or self.sitting.talks:
            self._set_talking(False)
            self.prompt.clear()
            return
        heading = self.catalog("screens.menu.title")
        open_menu(
            self.sitting, heading, lambda: menus.table_menu(self.session), with_invitation=True
        )

    def action_scroll_story(self, pages: float) -> None:
        if self.story and self.story_region():
            self.story.page(pages)
        else:
            self.sitting.run(cmd.OpenPage(cmd.Page.LOG))

    def action_help(self) -> None:
        draft = self.preview.draft if self.preview else self.session.draft
        lines = help_lines(self.session, draft, outlined=not self.app.palette.shaded)
        heading = self.catalog("screens.help.title")
        self.app.push_screen(
            TextDialog(heading, lines, self.sitting.marks, place=self.story_region)
        )
