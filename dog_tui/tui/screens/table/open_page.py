"""Opens the pages that a session asks for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dog_tui.flows.invitation_text import directions
from dog_tui.flows.pages import show_ledger
from dog_tui.flows.settings import edit_settings
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.session import menus
from dog_tui.tui.screens.dialogs import TextDialog
from dog_tui.tui.screens.table.action_menus import open_menu
from dog_tui.tui.screens.table.help_text import help_lines

if TYPE_CHECKING:
    from dog_tui.tui.screens.table.controller import TableController


def open_page(controller: TableController, page: cmd.Page) -> None:
    app, session, catalog = controller.app, controller.session, controller.session.catalog
    game = session.finished
    match page:
        case cmd.Page.HELP if controller.screen:
            preview = controller.screen.preview
            lines = help_lines(
                session, preview.draft if preview else session.draft, not app.palette.shaded
            )
            place = controller.screen.story_region
            app.push_screen(
                TextDialog(catalog("screens.help.title"), lines, controller.marks, place=place)
            )
        case cmd.Page.LOG:
            heading = catalog("screens.game.story")
            app.push_screen(TextDialog(heading, controller.lines, controller.marks, from_end=True))
        case cmd.Page.SETTINGS:
            app.open(lambda front: edit_settings(front, controller.run))
        case cmd.Page.HOUSE_RULES:
            open_menu(
                controller, catalog("menus.house_rules"), lambda: menus.house_rules_menu(session)
            )
        case cmd.Page.INVITATION if invitation := session.invitation:
            controller.tell([TextLine(text) for text, _ in directions(catalog, invitation)])
        case cmd.Page.LEDGER:
            app.open(show_ledger)
        case cmd.Page.STATISTICS:
            controller.wants_result = True
        case cmd.Page.REPLAY if game:
            from dog_tui.tui.screens.replay import ReplayScreen

            app.push_screen(ReplayScreen(game, session.seating))
        case cmd.Page.REVIEW if review := controller.reviews.current:
            from dog_tui.tui.screens.review import ReviewScreen

            app.push_screen(ReviewScreen(review))
