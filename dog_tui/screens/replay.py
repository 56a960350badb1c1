"""Steps through a finished game."""

import asyncio
from collections.abc import Callable

from dog_engine.bots.review import Miss
from dog_engine.events import Folded, Played
from dog_net.storage.finished_games import FinishedGame
from dog_tui.geometry.box import Box
from dog_tui.geometry.layout import game_layout
from dog_tui.history.replay import Replay
from dog_tui.i18n.seating import Seating
from dog_tui.i18n.text_line import TextLine
from dog_tui.move_draft.draft import Draft
from dog_tui.screens.pages import Page, Reading, draw_paragraphs, hint
from dog_tui.screens.shell import Shell
from dog_tui.text.hint_reasons import hint_reason
from dog_tui.text.move_prompts import MovePrompts
from dog_tui.widgets.animation import Animation, frames
from dog_tui.widgets.board import Scene
from dog_tui.widgets.footer import draw_footer
from dog_tui.widgets.hand import Held, draw_hand
from dog_tui.widgets.header import draw_header, race_standings
from dog_tui.widgets.plaques import Standing
from dog_tui.widgets.sheet import Sheet
from dog_tui.widgets.stage import Tableau, draw_board, draw_story
from dog_tui.widgets.story import Story

_SECONDS_A_STEP = 0.9


class ReplayScreen(Page):
    def __init__(
        self, shell: Shell, game: FinishedGame, seating: Seating, miss: Miss | None = None
    ) -> None:
        """With a `miss` it opens just before that move, showing it and the better one."""
        super().__init__(shell)
        self.replay = Replay(game.record, shell.words, seating)
        self._seating, self._miss = seating, miss
        self._hands_shown = miss is None
        self._better_shown = True
        self._playing: asyncio.Task[None] | None = None
        self._animation = Animation(shell.repaint)
        if miss:
            self.replay.go_to_entry(miss.entry)
        self._miss_step = self.replay.step
        self._story = self._story_so_far()

    def press(self, key: str) -> None:
        replay = self.replay
        jumps: dict[str, Callable[[], object]] = {
            "left": replay.back,
            "down": replay.next_round,
            "up": replay.previous_round,
            "home": lambda: replay.go(0),
            "end": lambda: replay.go(replay.last),
            "c": replay.next_catch,
            "C": replay.previous_catch,
        }
        was_playing = self._pause()
        if key in ("up", "down", "tab") and self._at_miss:
            self._better_shown = not self._better_shown
        elif key == "right":
            self._step_on()
        elif key in jumps:
            jumps[key]()
            self._story = self._story_so_far()
        elif key == "h":
            self._hands_shown = not self._hands_shown
        elif key in ("enter", " ") and not was_playing:
            self._playing = self.shell.spawn(self, self._play())
        elif key in ("pageup", "pagedown"):
            self.scroll(1 if key == "pagedown" else -1)
        else:
            super().press("f1" if key == "?" else key)

    def type(self, text: str) -> None:
        if len(text) == 1:
            self.press(text)

    def scroll(self, pages: float) -> None:
        self._story.scroll(pages)

    def show_help(self) -> None:
        keys = [TextLine(text) for text in self.words.variants("screens.help.replay")]
        self.shell.push(Reading(self.shell, self.words("screens.help.title"), keys))

    def draw(self, sheet: Sheet) -> None:
        words, replay, view = self.words, self.replay, self.replay.view
        layout = game_layout(sheet.box.width, sheet.box.height, view.rules.seats)
        lead = (words("screens.replay.title"), "bold on accent")
        race = race_standings(words, self._seating, view)
        draw_header(sheet, layout.header, lead, f"{replay.step}/{replay.last}", race)
        laid = [event for event in replay.events if isinstance(event, Played | Folded)]
        last = laid[-1] if laid else None
        tableau = Tableau(view.rules, self._seating, self._scene(last), self._standings(), last)
        draw_board(sheet, layout, tableau)
        draw_story(sheet, layout, self._story, words("screens.more"))
        sheet.fill(Box(0, layout.hand.y, sheet.box.width), "─", "line")
        if view.seat is not None:
            draw_hand(sheet, layout.hand, words, [Held(card) for card in view.hand], lambda _: None)
        self._draw_remarks(
            sheet, layout.asking._replace(height=layout.asking.height + 1), bool(layout.story)
        )
        hints = [
            hint(words, "←→", "step", "right"),
            hint(words, "↑↓", "compare" if self._at_miss else "round", "down"),
            hint(words, "Enter", "pause" if self._playing else "run", "enter"),
            hint(words, "c", "catch", "c"),
            hint(words, "h", "hands", "h"),
            *self.hints(),
        ]
        bottom = sheet.box.row(sheet.box.height - 1)
        draw_footer(sheet, bottom, hints, hint(words, "?", "help", "f1"), self.press)

    @property
    def _at_miss(self) -> bool:
        return self._miss is not None and self.replay.step == self._miss_step

    def _scene(self, last: Played | Folded | None) -> Scene:
        pack = self.replay.view.pack
        if self._miss and self._at_miss:
            action = self._miss.better.action if self._better_shown else self._miss.played
            return Scene(pack, preview=Draft.of(self._miss.view, action).trips)
        return self._animation.scene or Scene(pack, last.trips if isinstance(last, Played) else ())

    def _standings(self) -> list[Standing]:
        view = self.replay.view
        return [
            Standing(
                " ".join(hand)
                if self._hands_shown and hand
                else self.words("screens.game.cards", count=len(hand)),
                ("", ""),
                seat in view.waiting_for,
            )
            for seat, hand in enumerate(self.replay.hands)
        ]

    def _draw_remarks(self, sheet: Sheet, box: Box, story_is_shown: bool) -> None:
        words, miss = self.words, self._miss
        if miss and self._at_miss:
            outcome = MovePrompts(words, self._seating).outcome
            moves = {"better": miss.better.action, "played": miss.played}
            spans = []
            for key, action in moves.items():
                text = words(f"screens.review.{key}", move=outcome(Draft.of(miss.view, action)))
                shown = self._better_shown == (key == "better")
                spans.append((f"▸ {text}", "bold accent") if shown else (f"  {text}", ""))
            reason = hint_reason(words, self._seating, miss.view, miss.better)
            draw_paragraphs(sheet, box, [*spans, (reason, "faint")])
            return
        done = round(box.width * self.replay.step / max(1, self.replay.last))
        sheet.write(box, ("━" * done, "accent"), ("─" * (box.width - done), "line"))
        if not story_is_shown:
            self._story.draw_newest(sheet, box.below(1))
        elif self._hands_shown:
            hands = zip(self._seating.names, self.replay.hands, strict=True)
            listed = "   ".join(f"{name}: {' '.join(hand)}" for name, hand in hands if hand)
            draw_paragraphs(sheet, box.below(1), [(listed, "faint")])

    def _story_so_far(self) -> Story:
        return Story(self.replay.story_so_far(), seats=len(self._seating.names))

    def _step_on(self) -> bool:
        replay = self.replay
        if not replay.forward():
            return False
        self._story = self._story_so_far()
        if self.shell.settings.animation:
            moves = [event for event in replay.events if isinstance(event, Played)]
            self._animation.play(frames(replay.view.rules, replay.view.pack, moves))
        return True

    def _pause(self) -> bool:
        """Returns whether it was playing."""
        self._animation.stop()
        playing, self._playing = self._playing, None
        return playing is not None and playing.cancel()

    async def _play(self) -> None:
        while self._step_on():
            self.shell.repaint()
            await asyncio.sleep(_SECONDS_A_STEP)
        self._playing = None
