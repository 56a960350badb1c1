"""Barry's hints, and their reasons, which claim only what the bot has checked."""

from dog_engine.bots import Advice
from dog_engine.view import SeatView
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating


def hint_reason(catalog: Catalog, seating: Seating, view: SeatView, advice: Advice) -> str:
    assert view.seat is not None
    names, (reason, dogs, cards, number, caveat) = Names(catalog, seating), advice.explanation
    sentence = catalog(
        f"hints.{reason}",
        dogs=names.dogs(dogs),
        count=number,
        cards=catalog.listing([names.card(card).the for card in cards]),
        partner=names.player(view.rules.gift_to(view.seat)),
    )
    return f"{catalog(f'hints.{caveat}')} {sentence}" if caveat else sentence


def hint_from_barry(catalog: Catalog, view: SeatView, move: str, reason: str) -> str:
    wordings = catalog.variants("speech.barry.hint", advice=f"{move} {reason}".strip())
    return wordings[view.decision % len(wordings)]
