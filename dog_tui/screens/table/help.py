"""What `?` shows at a table, beginning with what fits the moment."""

from dog_engine.cards import Card
from dog_engine.variant import Rules
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.session.player_session import PlayerSession
from dog_tui.text.rulebook import card_purpose, in_a_minute, in_force
from dog_tui.widgets.hand import SPECIAL


def card_line(words: Catalog, rules: Rules, card: Card) -> str:
    return f"{words(f'basics.card.{card}')}: {card_purpose(words, rules, card)}"


def help_lines(session: PlayerSession) -> list[TextLine]:
    words, rules, draft = session.catalog, session.table.rules, session.draft

    def section(name: str, texts: list[str]) -> list[TextLine]:
        return [
            TextLine(words(f"screens.help.heading.{name}"), Tone.CHAPTER),
            *map(TextLine, texts),
        ]

    def listed(name: str) -> list[TextLine]:
        return section(name, words.variants(f"screens.help.{name}"))

    lines: list[TextLine] = []
    if draft and draft.card:
        now = [card_line(words, rules, draft.card), session.prompts.question(draft)]
        lines += section("now", now)
    if session.view is None:
        lines += listed("menus")
    lines += listed("keys") + listed("board")
    lines += section("game", [*in_a_minute(words, rules), in_force(words, rules)])
    cards = [card_line(words, rules, card) for card in Card if card in SPECIAL]
    return lines + section("cards", [*cards, words("screens.help.other_cards")]) + listed("typing")
