"""The smallest app on the game's terminal layer. It shows what reaches it, and fails on request."""

import sys

from textual import events
from textual.widgets import Static

from dog_tui.tui.terminal.app import TerminalApp


class KeyEcho(TerminalApp):
    CSS = "Static { color: #b58900; }"
    typed = ""

    def compose(self):
        yield Static(markup=False)

    def on_resize(self):
        self.call_later(self.show)

    def show(self):
        self.query_one(Static).update(f"{self.size.width}x{self.size.height} [{self.typed}]")

    def on_key(self, event: events.Key):
        match event.key:
            case "ctrl+q":
                self.exit()
            case "f1":
                raise ValueError("in a handler")
            case "f2":
                self.run_worker(self.fail_later())
            case "f3":
                self.panic("anything")
            case "f4":
                self.run_worker(self.flood(sys.argv[1]))
            case _:
                self.typed += event.character if event.is_printable else f"<{event.key}>"
                self.show()

    async def fail_later(self):
        raise ValueError("in a worker")

    async def flood(self, sign_of_life):
        for _ in range(1200):
            self._driver.write("\x1b[0m" * 250)
        self.typed = "flooded"
        self.show()
        self.call_after_refresh(lambda: open(sign_of_life, "w").close())  # noqa: PTH123


if __name__ == "__main__":
    try:
        KeyEcho().run_on_terminal()
    except Exception as error:
        sys.exit(f"failed: {error}")
