"""The top row of a game: whose turn it is on the left, the race on the right."""

from collections.abc import Sequence

from dog_engine.board import MARBLES, barn_count
from dog_engine.view import SeatView
from dog_tui.geometry.box import Box
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.seating import Seating
from dog_tui.widgets.sheet import Sheet, Span
from dog_tui.widgets.text import width


def draw_header(
    sheet: Sheet, box: Box, lead: Span, detail: str, standings: Sequence[str] = ()
) -> None:
    """Shows the longest of `standings` that leaves room for the detail, or else the shortest."""
    sheet.fill(box, " ", "on track")
    x = sheet.write(box, (f" {lead[0]} ", lead[1]))
    room = box.right - x - 2
    fitting = [text for text in standings if width(text) < room]
    roomy = [text for text in fitting if width(text) + width(detail) + 2 <= room]
    right = roomy[0] if roomy else fitting[-1] if fitting else ""
    sheet.put(box.right - width(right) - 1, box.y, right, "on track")
    if (left := room - width(right) - 1) >= min(12, width(detail)):
        sheet.write(Box(x + 1, box.y, left), (detail, "on track"))


def race_standings(words: Catalog, seating: Seating, view: SeatView) -> list[str]:
    """The round and each pair's marbles in the barn, from the longest wording to the shortest."""
    rules = view.rules
    pairs = sorted(rules.pairs(), key=lambda pair: seating.me not in pair)

    def race(named: bool) -> str:
        def label(pair: tuple[int, int]) -> str:
            if seating.me in pair:
                return words("screens.game.we")
            if seating.me is not None and len(pairs) == 2:
                return words("screens.game.they")
            return "+".join(seating.names[seat] if named else seating.letter(seat) for seat in pair)

        return "  ".join(
            f"{label(pair)} {sum(barn_count(view.board, seat) for seat in pair)}/{2 * MARBLES}"
            for pair in pairs
        )

    whole = [words("screens.game.race", round=view.round, race=race(n)) for n in (True, False)]
    return [*whole, words("screens.game.barn", race=race(False)), race(False)]
