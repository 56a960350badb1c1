"""Everything that a typed line may speak of."""

from typing import NamedTuple

from dog_engine.view import SeatView
from dog_net.protocol.table_state import TableState
from dog_tui.draft.draft import Draft
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import USUAL_HUES, Seating, colour_index
from dog_tui.language.words import Lexicon
from dog_tui.prompt.tokens import Line, Token, table_lexicon, tokenise


class ParseContext(NamedTuple):
    catalog: Catalog
    seating: Seating
    table: TableState
    view: SeatView | None = None  # None in the lobby.
    draft: Draft | None = None  # None while I may not act.
    question_open: bool = False
    numbered: bool = False  # The player has seen the answers with numbers.
    hues: tuple[str, ...] = USUAL_HUES  # The names of the theme's seat colours.
    hindrance: str = ""  # Why I cannot move although the table would let me, such as the curtain.

    @property
    def lexicon(self) -> Lexicon[Token]:
        return table_lexicon(self.catalog.language, self.seating)

    def tokenise(self, text: str) -> Line:
        return tokenise(text, self.catalog.language, self.seating)

    def hue_of(self, seat: int) -> str:
        return self.hues[colour_index(seat, self.table.rules.all_teams())]
