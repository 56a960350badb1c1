"""Textual's footer in the player's language, cut to the window with help always in view.

A binding's description is a key of `screens.keys`.
"""

from collections.abc import Mapping, Sequence

from rich.segment import Segment
from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.strip import Strip
from textual.widgets import Footer

from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.text_cells import width

_PADDING = 3  # Around a key and its description.
_SPELLED_OUT = {"←→": "Left/Right", "↑↓": "Up/Down"}
_HELP_KEY = "f1"
# The last are cut first.
_ORDER = ("right", "down", "enter", "space", "escape", "f2", "backspace", "tab", "f3")

_Entry = tuple[str, str, str]  # The key, and what is shown of it and its action.


class KeyFooter(Footer):
    """It draws its keys itself. As child widgets, each change would lay the screen out again."""

    ALLOW_SELECT = False
    app = getters.app(DogApp)
    _reworded: Mapping[str, str] = {}
    _shown_for: object = None
    _placed: Sequence[tuple[int, _Entry]] = ()  # Each with the column at which it starts.

    def compose(self) -> ComposeResult:
        return ()

    def bindings_changed(self, screen: Screen[object]) -> None:
        self._shown_for = None
        self.show(self._reworded)

    def show(self, reworded: Mapping[str, str]) -> None:
        """`reworded` replaces descriptions, for keys whose meaning changes. Empty hides one."""
        if not self.is_attached or self._shown_for == (reworded, self.app.size, self.app.settings):
            return
        self._reworded, self._shown_for = reworded, (reworded, self.app.size, self.app.settings)
        if (placed := self._place()) != self._placed:
            self._placed = placed
            self.refresh()

    def render_line(self, y: int) -> Strip:
        style, segments, x = self.app.palette.style, [], 0
        faint = style("faint", "track")
        for start, (_, keys, does) in self._placed:
            segments += [
                Segment(" " * (start - x + 1), faint),
                Segment(keys, style("accent", "track", True)),
                Segment(f" {does} ", faint),
            ]
            x = start + width(keys) + width(does) + _PADDING
        return Strip(segments).adjust_cell_length(self.size.width, faint)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        for start, entry in self._placed:
            if start <= event.x < start + _width_of(entry):
                self.app.simulate_key(entry[0])

    def _place(self) -> list[tuple[int, _Entry]]:
        shown = [each.binding for each in self.screen.active_bindings.values() if each.binding.show]
        shown = [each for each in shown if self._reworded.get(each.description) != ""]
        shown.sort(key=lambda each: _ORDER.index(each.key) if each.key in _ORDER else len(_ORDER))
        helps = [self._entry(each) for each in shown if each.key == _HELP_KEY]
        right = self.app.size.width - sum(map(_width_of, helps))
        placed, x = [], 0
        for entry in (self._entry(each) for each in shown if each.key != _HELP_KEY):
            if x + _width_of(entry) <= right:
                placed.append((x, entry))
            x += _width_of(entry)
        return [*placed, *((right, entry) for entry in helps)]

    def _entry(self, binding: Binding) -> _Entry:
        keys = binding.key_display or binding.key.capitalize()
        if binding.key == "space":  # The only key whose name is not printed on it.
            keys = self.app.catalog("screens.keys.space")
        if self.app.settings.ascii:
            keys = _SPELLED_OUT.get(keys, keys)
        does = self._reworded.get(binding.description, binding.description)
        return binding.key, keys, self.app.catalog(f"screens.keys.{does}")


def _width_of(entry: _Entry) -> int:
    return width(entry[1]) + width(entry[2]) + _PADDING
