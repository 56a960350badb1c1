"""Everything that a typed line may speak of."""

from typing import NamedTuple

from dog_engine.view import SeatView
from dog_net.protocol.table_state import TableState
from dog_tui.commands.dog_names import Naming
from dog_tui.commands.tokens import Token, table_lexicon
from dog_tui.commands.vocabulary import Lexicon
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.seat_colours import USUAL_HUES, colour_index
from dog_tui.i18n.seating import Seating
from dog_tui.move_draft.draft import Draft


class ParseContext(NamedTuple):
    catalog: Catalog
    seating: Seating
    table: TableState
    view: SeatView | None = None  # None in the lobby.
    draft: Draft | None = None  # None while I may not act.
    question_open: bool = False
    numbered: bool = False  # The player has seen the answers with numbers.
    naming: Naming = Naming.NAME
    hues: tuple[str, ...] = USUAL_HUES  # The names of the theme's seat colours.

    @property
    def lexicon(self) -> Lexicon[Token]:
        return table_lexicon(self.catalog.language, self.seating, self.naming)

    def hue_of(self, seat: int) -> str:
        return self.hues[colour_index(seat, self.table.rules.all_teams())]
