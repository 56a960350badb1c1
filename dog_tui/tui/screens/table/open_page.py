"""Opens the pages that a session asks for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dog_engine.cards import Card
from dog_tui.commands import types as cmd
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.launch.invitation_text import directions
from dog_tui.move_draft.draft import Draft
from dog_tui.session import menus
from dog_tui.session.player_session import PlayerSession
from dog_tui.text.rulebook import card_purpose, in_a_minute, in_force
from dog_tui.tui.drawing.cards import SPECIAL_CARDS
from dog_tui.tui.screens.dialogs import TextDialog
from dog_tui.tui.screens.table.action_menus import open_menu

if TYPE_CHECKING:
    from dog_tui.tui.screens.table.controller import TableController


def open_page(controller: TableController, page: cmd.Page) -> None:
    app, session, words = controller.app, controller.session, controller.session.catalog
    game = session.finished
    match page:
        case cmd.Page.HELP if controller.screen:
            preview = controller.screen.preview
            lines = help_lines(
                session, preview.draft if preview else session.draft, not app.palette.shaded
            )
            place = controller.screen.story_region
            app.push_screen(
                TextDialog(words("screens.help.title"), lines, controller.marks, place=place)
            )
        case cmd.Page.LOG:
            heading = words("screens.game.story")
            app.push_screen(TextDialog(heading, controller.lines, controller.marks, from_end=True))
        case cmd.Page.SETTINGS:
            from dog_tui.tui.screens.settings import SettingsScreen

            app.push_screen(
                SettingsScreen(lambda name, value: controller.run(cmd.ChangeSetting(name, value)))
            )
        case cmd.Page.HOUSE_RULES:
            open_menu(
                controller, words("menus.house_rules"), lambda: menus.house_rules_menu(session)
            )
        case cmd.Page.INVITATION if invitation := session.invitation:
            controller.tell([TextLine(text) for text, _ in directions(words, invitation)])
        case cmd.Page.LEDGER:
            from dog_tui.tui.screens.ledger import LedgerScreen

            app.push_screen(LedgerScreen())
        case cmd.Page.STATISTICS:
            controller.wants_result = True
        case cmd.Page.REPLAY if game:
            from dog_tui.tui.screens.replay import ReplayScreen

            app.push_screen(ReplayScreen(game, session.seating))
        case cmd.Page.REVIEW if review := session.review:
            from dog_tui.tui.screens.review import ReviewScreen

            app.push_screen(ReviewScreen(review))


def card_line(session: PlayerSession, card: Card) -> str:
    words = session.catalog
    return f"{words(f'basics.card.{card}')}: {card_purpose(words, session.table.rules, card)}"


def help_lines(session: PlayerSession, draft: Draft | None, outlined: bool) -> list[TextLine]:
    """Begins with what fits the moment."""
    words, rules = session.catalog, session.table.rules

    def listed(topic: str) -> list[str]:
        return words.variants(f"screens.help.{topic}")

    sections = {
        "now": [card_line(session, draft.card), session.prompts.question(draft)]
        if draft and draft.card
        else [],
        "lobby": listed("lobby") if session.view is None else [],
        "keys": listed("keys"),
        "board": [*listed("outlined_board" if outlined else "shaded_board"), *listed("board")],
        "game": [*in_a_minute(words, rules), in_force(words, rules)],
        "cards": [
            *(card_line(session, card) for card in Card if card in SPECIAL_CARDS),
            *listed("other_cards"),
        ],
        "typing": listed("typing"),
    }
    lines = []
    for name, texts in sections.items():
        if texts:
            lines += [
                TextLine(words(f"screens.help.heading.{name}"), Tone.CHAPTER),
                *map(TextLine, texts),
            ]
    return lines
