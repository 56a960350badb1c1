"""Shows the session's actions as menu items and dialogs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from dog_tui.flows.invitation_text import directions
from dog_tui.session.results import MenuRow
from dog_tui.tui.drawing.text_cells import width
from dog_tui.tui.screens.dialogs import Dialog, InputDialog, MenuDialog
from dog_tui.tui.widgets.menu import MenuItem
from dog_tui.tui.widgets.menu_panel import TEXT_COLUMNS

if TYPE_CHECKING:
    from dog_tui.tui.screens.table.controller import TableController


def open_menu(
    controller: TableController,
    heading: str,
    actions: Callable[[], Sequence[MenuRow]],
    *,
    with_invitation: bool = False,
) -> None:
    session = controller.session

    def intro() -> list[str]:
        invitation = session.invitation if with_invitation else None
        return (
            [
                _command_unbroken(text)
                for text, vital in directions(session.catalog, invitation)
                if vital
            ]
            if invitation
            else []
        )

    def items() -> list[MenuItem]:
        back = MenuItem("back", session.catalog("screens.menu.back"), lambda: dialog.close())
        listed = [menu_item(controller, action) for action in actions()]
        return [back, *listed] if with_invitation else [*listed, back]

    dialog = MenuDialog(heading, items, intro)
    controller.app.push_screen(dialog)


def _command_unbroken(direction: str) -> str:
    """A command that would be wrapped gets a row of its own, so that it can be copied."""
    return direction.replace(": ", ":\n", 1) if width(direction) > TEXT_COLUMNS else direction


def menu_item(controller: TableController, action: MenuRow) -> MenuItem:
    """Changing a value leaves a menu open. Any other command closes it."""

    def change(step: int) -> None:
        if command := action.next if step > 0 else action.previous:
            controller.run(command)

    selectable = action.command or action.submenu or action.text_prompt
    return MenuItem(
        action.id,
        action.label,
        partial(_select, controller, action) if selectable else None,
        action.value,
        change if action.next or action.previous else None,
        action.about,
    )


def _select(controller: TableController, action: MenuRow) -> None:
    app = controller.app
    if action.submenu:
        open_menu(controller, action.label, lambda: action.submenu)
        return
    while isinstance(app.screen, Dialog):
        app.screen.close()
    if prompt := action.text_prompt:
        app.push_screen(
            InputDialog(
                prompt.question, lambda text: controller.run(prompt.command(text)), prompt.initial
            )
        )
    elif action.command:
        controller.run(action.command)
