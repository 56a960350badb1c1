"""Textual's footer in the player's language, cut to the window with help always in view.

A binding's description is a key of `screens.keys`.
"""

from collections.abc import Mapping

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Footer
from textual.widgets._footer import FooterKey

from dog_tui.tui.app import DogApp
from dog_tui.tui.drawing.text_cells import width

_MOST_KEYS = 7
_PADDING = 3  # Around a key and its description.
_SPELLED_OUT = {"←→": "Left/Right", "↑↓": "Up/Down"}
_HELP_KEY = "f1"
_ORDER = ("right", "down", "enter", "escape", "backspace", "tab")  # The last are cut first.
_Entry = tuple[str, str, str]  # The key, and what is shown of it and its action.


class KeyFooter(Footer):
    app = getters.app(DogApp)
    _reworded: Mapping[str, str] = {}
    _shown_for: object = None

    def compose(self) -> ComposeResult:
        """The keys are made once and relabelled, which is several times quicker than anew."""
        # A key that lacked the class would add it on mounting, and be styled twice.
        for _ in range(_MOST_KEYS):
            yield FooterKey("", "", "", "", classes="-compact")
        yield FooterKey("", "", "", "", classes="-compact -help")

    def bindings_changed(self, screen: Screen[object]) -> None:
        self._shown_for = None
        self.show(self._reworded)

    def show(self, reworded: Mapping[str, str]) -> None:
        """`reworded` replaces descriptions, for keys whose meaning changes. Empty hides one."""
        if self._shown_for == (reworded, self.app.size, self.app.settings) or not self.children:
            return
        self._reworded, self._shown_for = reworded, (reworded, self.app.size, self.app.settings)
        for widget, entry in zip(self.query(FooterKey), self._entries(), strict=True):
            widget.display = entry is not None
            if entry and entry != (widget.key, widget.key_display, widget.description):
                widget.key, widget.key_display, widget.description = entry
                widget.refresh(layout=True)

    def _entries(self) -> list[_Entry | None]:
        shown = [each.binding for each in self.screen.active_bindings.values() if each.binding.show]
        shown = [each for each in shown if self._reworded.get(each.description) != ""]
        shown.sort(key=lambda each: _ORDER.index(each.key) if each.key in _ORDER else len(_ORDER))
        help_entry = next((self._entry(each) for each in shown if each.key == _HELP_KEY), None)
        room = self.app.size.width - (_width_of(help_entry) if help_entry else 0)
        entries: list[_Entry | None] = []
        for entry in (self._entry(each) for each in shown if each.key != _HELP_KEY):
            room -= _width_of(entry)
            if room >= 0:
                entries.append(entry)
        return [*(entries + [None] * _MOST_KEYS)[:_MOST_KEYS], help_entry]

    def _entry(self, binding: Binding) -> _Entry:
        keys = binding.key_display or binding.key.capitalize()
        if self.app.settings.ascii:
            keys = _SPELLED_OUT.get(keys, keys)
        does = self._reworded.get(binding.description, binding.description)
        return binding.key, keys, self.app.words(f"screens.keys.{does}")


def _width_of(entry: _Entry) -> int:
    return width(entry[1]) + width(entry[2]) + _PADDING
