"""My unfinished games and the tables that keep a seat for me, to continue or delete."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from dog_net.client.seat_tokens import RememberedTable
from dog_net.storage.saved_games import SavedGame
from dog_tui.session.table_handle import LaunchError
from dog_tui.story.words.saved_games import guest_table_summary, save_kind, when
from dog_tui.tui.screens.connecting import ConnectingScreen, JoiningScreen
from dog_tui.tui.screens.dialogs import QuestionDialog
from dog_tui.tui.screens.page import MenuScreen
from dog_tui.tui.widgets.menu import MenuItem


class SavedGamesScreen(MenuScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d", "delete", "delete", key_display="d"),
        Binding("D,delete", "delete", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._saves: list[SavedGame] = []
        self._tables: list[RememberedTable] = []

    def on_mount(self) -> None:
        self._read()

    def heading(self) -> str:
        return self.catalog("screens.title.resume")

    def intro(self) -> list[str]:
        return [] if self._deletions else [self.catalog("screens.saves.none")]

    def items(self) -> list[MenuItem]:
        return [
            *map(self._table_item, self._tables),
            *map(self._item, self._saves),
            self.back_item(),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "delete" or bool(self._deletions)

    def action_delete(self) -> None:
        if (item := self.menu.current) and item.id in self._deletions:
            question = self.catalog("screens.saves.really_delete", game=item.label)
            keep = self.catalog("screens.back"), lambda: None
            delete = self.catalog("screens.saves.delete"), partial(self._delete, item.id)
            self.app.push_screen(QuestionDialog(question, [keep, delete]))

    @property
    def _deletions(self) -> dict[str, Callable[[], None]]:
        """By the id of the item."""
        launcher = self.app.launcher
        tables = {table.id: partial(launcher.forget_table, table) for table in self._tables}
        return {
            **tables,
            **{str(save.path): partial(launcher.delete_save, save) for save in self._saves},
        }

    def _read(self) -> None:
        self._saves, self.problems = self.app.launcher.saves()
        self._tables = self.app.launcher.guest_tables()

    def _table_item(self, table: RememberedTable) -> MenuItem:
        rejoin = partial(self.app.launcher.rejoin, table)
        label, about = guest_table_summary(self.catalog, table), self.catalog("screens.saves.guest")
        return MenuItem(
            table.id,
            label,
            lambda: self.app.push_screen(JoiningScreen(rejoin, may_watch=False)),
            about=about,
        )

    def _item(self, save: SavedGame) -> MenuItem:
        resume = partial(self.app.launcher.resume, save)
        return MenuItem(
            str(save.path),
            f"{when(save.saved)}  {', '.join(save.names)}",
            lambda: self.app.push_screen(ConnectingScreen(resume)),
            about=self.catalog(f"screens.saves.{save_kind(save)}", round=save.round),
        )

    def _delete(self, item_id: str) -> None:
        try:
            self._deletions[item_id]()
        except LaunchError as error:
            self.problems = [str(error)]
        else:
            self._read()
        self.show()
