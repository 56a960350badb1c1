"""Whole games and set positions for the story's tests."""

import re
from functools import cache
from random import Random

import pytest

from dog_engine.bots import Level, choose
from dog_engine.events import seen_by
from dog_engine.game import Game, Phase, apply, new_game
from dog_engine.notation import parse_action, parse_card, parse_position
from dog_engine.record import Acted, Entry, Record, apply_entry, shuffled
from dog_engine.variant import HouseRule, Rules, Teams
from dog_engine.view import SeatView, view_of
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine
from dog_tui.settings.model import Verbosity
from dog_tui.story.narrator import Narrator

EN, DE = Catalog("en"), Catalog("de")
CLASSIC = Rules()
SIX_WITH_EVERYTHING = Rules(6, frozenset(HouseRule) - {HouseRule.SHORT_GAME})  # At full length.
TRIOS = Rules(6, teams=Teams.TRIOS)
TABLES = {
    "two": Rules(2),
    "four": CLASSIC,
    "five": Rules(5),
    "six": SIX_WITH_EVERYTHING,
    "short": Rules(4, frozenset({HouseRule.SHORT_GAME})),
    "trios": TRIOS,
}
every_kind_of_table = pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
# A dog's tag or a field's coordinate: `@a`, `Rb`, `T14`.
CODE = re.compile(r"@|\b[URMLT][a-d]\b|\b[A-Z]\d+\b")


def seating_for(rules: Rules, me: int | None = 0) -> Seating:
    names = ("Ueli", "Robo", "Mia", "Lea", "Hans", "Tim")[: rules.seats]
    return Seating(names, tuple(name[0] for name in names), me)


SEATING = seating_for(CLASSIC)


@cache
def finished_game(rules: Rules = CLASSIC, seed: int = 1) -> Record:
    chance, game = Random(seed), new_game(rules, 1)
    entries: list[Entry] = []
    while game.phase is not Phase.OVER:
        if game.phase is Phase.SHUFFLE:
            entries.append(shuffled(game, chance))
        else:
            seat = game.waiting_for[0]
            entries.append(Acted(seat, choose(Level.PUP, view_of(game, seat), chance)))
        game, _ = apply_entry(game, entries[-1])
    return Record(rules, 1, tuple(entries))


def game_at(position: str, hand: str, turn: int = 0, house: tuple[HouseRule, ...] = ()) -> Game:
    """Everyone holds the same hand."""
    seats, board = parse_position(position)
    cards = tuple(map(parse_card, hand.split()))
    game = new_game(Rules(seats, frozenset(house)), turn, board)
    return game._replace(hands=(cards,) * seats, discards=(), phase=Phase.PLAY)


def view_at(position: str, hand: str, turn: int = 0, house: tuple[HouseRule, ...] = ()) -> SeatView:
    return view_of(game_at(position, hand, turn, house), 0)


def told(
    position: str,
    seat: int,
    action: str,
    verbosity: Verbosity = Verbosity.NORMAL,
    catalog: Catalog = EN,
    seed: int = 0,
) -> list[TextLine]:
    """What seat 0 hears of one card."""
    game, events = apply(
        game_at(position, f"{action.split()[0]} 2", seat), seat, parse_action(action)
    )
    narrator = Narrator(catalog, seating_for(game.rules), game.rules, seed, verbosity)
    return narrator.tell(seen_by(0, events), view_of(game, 0))


def text_of(lines: list[TextLine]) -> str:
    return "\n".join(line.text for line in lines)
