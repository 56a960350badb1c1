"""A whole game between bots, with no network and no pauses."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from dog_engine.actions import Action
from dog_engine.game import Phase, new_game
from dog_engine.record import Acted, Entry, Moment, apply_entry, shuffled
from dog_engine.variant import Rules
from dog_engine.view import SeatView, view_of

Strategy = Callable[[SeatView, Random], Action]


def play_game(rules: Rules, bots: Sequence[Strategy], seed: int | str) -> Iterator[Moment]:
    """Plays one bot a seat. The seed fixes the deals whoever plays, and the bots' own chance."""
    if len(bots) != rules.seats:
        raise ValueError(f"{rules.seats} seats need {rules.seats} bots, not {len(bots)}")
    dealer, chance = Random(f"deals {seed}"), Random(f"bots {seed}")
    game = new_game(rules, dealer.randrange(rules.seats))
    entry: Entry
    while game.phase is not Phase.OVER:
        if waiting := game.waiting_for:
            seat = waiting[0]
            entry = Acted(seat, bots[seat](view_of(game, seat), chance))
        else:
            entry = shuffled(game, dealer)
        after, events = apply_entry(game, entry)
        yield Moment(game, entry, after, events)
        game = after
