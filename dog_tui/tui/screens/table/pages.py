"""The pages that open over a table: the help, and the cards played since the last shuffle."""

from collections import Counter
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from dog_engine.cards import DECK, Card
from dog_engine.game import Phase
from dog_tui.draft.draft import Draft
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt.verbs import verb_help
from dog_tui.session.player_session import PlayerSession
from dog_tui.story.words.rulebook import in_a_minute, in_force
from dog_tui.tui.drawing.cards import SPECIAL_CARDS, card_index
from dog_tui.tui.drawing.cell_grid import CellGrid, Span
from dog_tui.tui.screens.dialogs import Dialog
from dog_tui.tui.screens.table.game_status import card_line
from dog_tui.tui.style.palette import Palette
from dog_tui.tui.widgets.grid_view import Picture
from dog_tui.tui.widgets.paragraph import Paragraph

_IN_DECK = Counter(DECK)
_ROWS = 7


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
        "typing": [*listed("typing"), *verb_help(catalog, session.table.stage)],
    }
    lines = []
    for name, texts in sections.items():
        if texts:
            lines += [
                TextLine(catalog(f"screens.help.heading.{name}"), Tone.CHAPTER),
                *map(TextLine, texts),
            ]
    return lines


class CardsPlayedDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab,enter", "close", show=False)]

    def __init__(self, session: PlayerSession) -> None:
        self._session = session
        super().__init__(self._session.catalog("screens.played.title"))

    def compose_panel(self) -> ComposeResult:
        yield Paragraph(classes="intro")
        yield Picture(
            partial(draw_cards_played, self._session, self.app.palette), background="background"
        )

    def show(self) -> None:
        counts = self._session.table.hints
        refusal = "" if counts else self.catalog("evening.hints.no_count")
        self.query_one(Paragraph).show(gift_line(self._session), refusal)
        self.query_one(Picture).display = counts
        self.query_one(Picture).redraw()
        super().show()


def gift_line(session: PlayerSession) -> str:
    catalog, view, narrator = session.catalog, session.view, session.narrator
    if view is None or view.seat is None or narrator is None:
        return ""
    name = session.table.names[view.rules.gift_to(view.seat)]
    gave, got = narrator.memory.gave, narrator.memory.got
    if view.phase is Phase.PLAY and not (gave and got):  # An exercise has no past.
        return ""
    if (view.phase is Phase.GIVE and view.may_act) or not (gave and got):
        key, gave, got = "offered" if view.gift else "no_gift", view.gift, None
    else:
        key = "still_held" if view.gift else "gift"
    gave_text, got_text = (catalog(f"basics.a_card.{card}") if card else "" for card in (gave, got))
    return catalog(f"screens.played.{key}", name=name, gave=gave_text, got=got_text)


def draw_cards_played(session: PlayerSession, palette: Palette, grid: CellGrid) -> None:
    view, catalog = session.view, session.catalog
    if view is None:
        return
    played, held, columns = Counter(view.discards), Counter(view.hand), grid.width // 2
    for index, card in enumerate(Card):
        x, y = index // _ROWS * columns, index % _ROWS
        rank = card_index(palette, card)
        unseen = _IN_DECK[card] - played[card] - held[card]
        grid.write(
            x,
            y,
            Span(f"{rank:>2} ", "accent" if card in SPECIAL_CARDS else "text", bold=True),
            Span("×" * played[card], "faint"),
            Span("■" * held[card], "preview"),
            Span("○" * unseen),
            Span(f"{unseen:>{_IN_DECK[Card.ACE] - _IN_DECK[card] + 2}}", bold=True),
        )
    legend = [
        Span(catalog(f"screens.played.{key}"), colour)
        for key, colour in (("played", "faint"), ("held", "preview"), ("unseen", "text"))
    ]
    grid.centre(Region(0, _ROWS + 1, grid.width, 1), *legend)
