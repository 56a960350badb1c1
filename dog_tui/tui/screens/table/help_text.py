"""What the table's help page says."""

from dog_engine.cards import Card
from dog_tui.draft.draft import Draft
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.session.player_session import PlayerSession
from dog_tui.story.words.rulebook import card_purpose, in_a_minute, in_force
from dog_tui.tui.drawing.cards import SPECIAL_CARDS


def card_line(session: PlayerSession, card: Card) -> str:
    catalog = session.catalog
    return f"{catalog(f'basics.card.{card}')}: {card_purpose(catalog, session.table.rules, card)}"


def help_lines(session: PlayerSession, draft: Draft | None, outlined: bool) -> list[TextLine]:
    """Begins with what fits the moment."""
    catalog, rules = session.catalog, session.table.rules

    def listed(topic: str) -> list[str]:
        return catalog.variants(f"screens.help.{topic}")

    sections = {
        "now": [card_line(session, draft.card), session.prompts.question(draft)]
        if draft and draft.card
        else [],
        "lobby": listed("lobby") if session.view is None else [],
        "keys": listed("keys"),
        "board": [*listed("outlined_board" if outlined else "shaded_board"), *listed("board")],
        "game": [*in_a_minute(catalog, rules), in_force(catalog, rules)],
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
                TextLine(catalog(f"screens.help.heading.{name}"), Tone.CHAPTER),
                *map(TextLine, texts),
            ]
    return lines
