"""Makes dog_tui/learning/practice/dilemmas.jsonl: `.venv/bin/python -m training.make_dilemmas`.

A dilemma is one decision from a game between bots, with a single right answer. Each sieve costs
more than the one before it:

1. The value network puts one choice well ahead of all others, and no card offers it first.
2. Barry's reason for it belongs to a motif.
3. It stays ahead when the round is played out on a few deals of the hidden cards.
4. It does so again on many other deals. Only these figures are kept.
5. It still leads the next best choice on a third set of deals.

The same seed and network make the same file. Players' progress goes by the ids, so a dilemma that
has been released must stay in it.
"""

import json
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from dog_engine.actions import Action, Give, Play
from dog_engine.board import FRESH, barn_count, finished, has_won, start_field
from dog_engine.bots.advice import Explanation
from dog_engine.bots.advice import HintReason as Why
from dog_engine.bots.endgame import plays_alone
from dog_engine.bots.estimates import chance_after_choice
from dog_engine.bots.gift_facts import USES
from dog_engine.bots.hint_reasons import explain_difference
from dog_engine.bots.hound import Candidate
from dog_engine.bots.move_facts import DANGERS, position_of, standing
from dog_engine.bots.playout import Playouts
from dog_engine.bots.pup import pup
from dog_engine.cards import DECK, JACK, JOKER, SEVEN, Card, in_order
from dog_engine.dogs import board_under, pack_on
from dog_engine.game import Phase
from dog_engine.notation import action_text, position_text
from dog_engine.record import Acted
from dog_engine.selfplay import play_game
from dog_engine.variant import Rules
from dog_engine.view import SeatView, board_after, legal_actions, view_of
from dog_tui.draft.draft import Draft
from dog_tui.draft.selection import Selection
from dog_tui.learning.practice.exercise import Motif

TARGET = Path(__file__).parent.parent / "dog_tui" / "learning" / "practice" / "dilemmas.jsonl"
SEED, GAMES = 1, 700
MORE_HANDS = 100
A_MOTIF = 9
MOST_ALIKE = dict.fromkeys(Motif, 3) | {Motif.GIFT: 2, Motif.BLOCKADE: 5, Motif.SAFETY: 5}
CHOICES = range(3, 17)  # Fewer can be guessed, and more cannot be thought through.
FEWEST_IN_BARNS, LATE = 6, 9  # Earlier in a game, one move seldom changes much.
OPEN_GAME = (0.08, 0.92)
# Leads over the next best choice, in the chance of winning.
ESTIMATED_LEAD, SELECTING_LEAD, CONFIRMED_LEAD = 0.03, 0.055, 0.05
SELECTING_DEALS, CONFIRMING_DEALS, STANDARD_ERRORS = 40, 500, 4
CHECKING_DEALS, CHECKED_LEAD = 1000, 0.04
RULES, ME = Rules(), 0

_PLAIN_PACK = [card for card in DECK if card not in (JACK, JOKER)]
_PLAIN_USES = {Why.LETS_RUN, Why.LETS_NEAR, Why.LETS_CHOOSE, Why.LETS_FINE_TUNE, Why.LETS_LATER}
_GOOD_GIFTS = {*USES - _PLAIN_USES, Why.KEEPS_WINNING_CARD, Why.PREPARES_BARN}
_GOOD_SWAPS = {Why.SWAP_GAINS, Why.SWAP_SETS_BACK, Why.PREPARES_BARN, Why.NEARS_BARN}
_BLOCKADES = {Why.BLOCKS, Why.OPENS_BLOCKADE, Why.FREES_MATE, Why.BARS_MATE}
_ESCAPES = {Why.ESCAPES, Why.LEAVES_RIVALS_START, Why.STANDS_SAFE}
_DANGERS = {Why.ALL_EXPOSED, *DANGERS}


class Find(NamedTuple):
    game: int
    view: SeatView
    answer: Play | Give
    lure: Play | Give  # The wrong choice that Barry sets it against.
    estimated_lead: float
    motif: Motif
    kind: tuple[str, ...]  # Dilemmas of one kind teach the same thing.


class Trial(NamedTuple):
    chances: dict[Play | Give, float]
    lead: float  # Of the answer over the next best choice.
    standard_errors: float  # By how many it leads, against the choice that is least surely worse.


def as_a_puzzle(view: SeatView) -> SeatView:
    """Turned to the first seat, and with nothing to remember: no cards played, and no gifts."""
    seat, seats = view.seat, RULES.seats
    assert seat is not None
    order = [(seat + step) % seats for step in range(seats)]
    board = board_under(
        tuple(
            tuple((at - start_field(seat)) % RULES.fields if at < FRESH else at for at in dogs)
            for dogs in map(view.pack.__getitem__, order)
        )
    )
    return view._replace(
        board=board,
        pack=pack_on(RULES, board),
        seat=ME,
        hand_sizes=tuple(view.hand_sizes[each] for each in order),
        leader=(view.leader - seat) % seats,
        waiting_for=(ME,),
        discards=(),
        gift=None,
        received=None,
        decision=0,
    )


def decisions(game: int) -> Iterator[SeatView]:
    """Those of a game, and for the boards of the rare motifs the same with other hands too."""
    chance = Random(f"hands {SEED} {game}")
    for before, entry, _, _ in play_game(RULES, [pup] * RULES.seats, f"dilemmas {SEED} {game}"):
        in_barns = sum(barn_count(before.board, seat) for seat in range(RULES.seats))
        if not isinstance(entry, Acted) or in_barns < FEWEST_IN_BARNS:
            continue
        view = as_a_puzzle(view_of(before, entry.seat))
        if view.phase is Phase.GIVE or not (JOKER in view.hand or plays_alone(view)):
            yield view
        if view.phase is Phase.PLAY and in_barns >= LATE and not plays_alone(view):
            for _ in range(other_hands_for(view)):
                yield view._replace(hand=in_order(chance.sample(_PLAIN_PACK, len(view.hand))))


def other_hands_for(view: SeatView) -> int:
    if len(view.hand) < 2:
        return 0
    facts = list(standing(view, ME, position_of(view)))
    if any(fact.reason in _BLOCKADES and fact.dogs[0].seat == ME for fact in facts):
        return 8
    return 2 * any(fact.reason in _DANGERS and fact.weight < -20 for fact in facts)


def choices_in(view: SeatView) -> list[Candidate]:
    actions = [each for each in legal_actions(view) if isinstance(each, Play | Give)]
    return [Candidate(action, board_after(view, action)) for action in actions]


def offered_first(view: SeatView, action: Play | Give) -> bool:
    """Whether it is the first card, or the first of its card's several options."""
    if action.card is Draft(view).choices[0].answer:
        return True
    listed = Draft(view).with_card(action.card)
    if listed.action:
        return False
    while not listed.action:
        listed = listed.choices[0].draft
    keys = Selection()
    keys.follow(view, Draft(view))
    keys.pick_card(view.hand.index(action.card))
    entered = next(filter(None, (keys.enter() for _ in range(8))), listed)
    return board_after(view, action) in (listed.board, entered.board)


def motif_of(view: SeatView, answer: Play | Give, explanation: Explanation) -> Motif | None:
    """By what Barry will say, so that a dilemma teaches what its heading promises."""
    gains = {fact.reason for fact in explanation.case.gains}
    prices = {fact.reason for fact in explanation.other_case.prices}
    if isinstance(answer, Give):  # For a partner who has finished, only the order of play counts.
        is_telling = gains & _GOOD_GIFTS and not finished(view.board, RULES.partner(ME))
        return Motif.GIFT if is_telling else None
    facts = standing(view, ME, position_of(view))
    if last := next((fact.dogs[0] for fact in facts if fact.reason is Why.LAST_DOG_NEAR), None):
        stops = (Why.STOPS_LAST_DOG, Why.BLOCKS)
        if any(each.reason in stops and last in each.dogs for each in explanation.case.gains):
            return Motif.LAST_DOG
    if answer.card is JACK:
        said = (*explanation.case.gains, *explanation.case.prices)
        adds_up = sum(fact.weight for fact in said) > 0
        return Motif.JACK if gains & _GOOD_SWAPS and adds_up else None
    if gains & {Why.REACHES_BARN, Why.PREPARES_BARN, Why.CATCHES}:  # That would be what decides.
        return None
    if gains & _BLOCKADES:
        return Motif.BLOCKADE
    return Motif.SAFETY if prices & _DANGERS and gains & _ESCAPES else None


def find_in(game: int, view: SeatView) -> Find | None:
    choices = choices_in(view)
    if len(choices) not in CHOICES or any(has_won(RULES, each.board, ME) for each in choices):
        return None
    if not OPEN_GAME[0] / 4 < chance_after_choice(view, choices[0]) < OPEN_GAME[1]:
        return None
    chances = {each.action: chance_after_choice(view, each) for each in choices}
    answer, second, *_ = sorted(chances, key=lambda action: -chances[action])
    lead = chances[answer] - chances[second]
    if lead < ESTIMATED_LEAD or chances[answer] < OPEN_GAME[0] or offered_first(view, answer):
        return None
    obvious = pup(view, Random(0))
    lure = second if _same(view, obvious, answer) else obvious
    assert isinstance(lure, Play | Give)
    explanation = explain_difference(view, answer, lure, lead)
    if (motif := motif_of(view, answer, explanation)) is None:
        return None
    kind: tuple[str, ...] = (motif, *(fact.reason for fact in explanation.case.gains[:1]))
    if motif is Motif.LAST_DOG:
        kind = (motif, answer.card if answer.card in (JACK, SEVEN, Card.FOUR) else "run")
    return Find(game, view, answer, lure, lead, motif, kind)


def _same(view: SeatView, one: Action, other: Play | Give) -> bool:
    is_same_card = isinstance(one, Play | Give) and one.card is other.card
    return is_same_card and board_after(view, one) == board_after(view, other)


def trial(view: SeatView, answer: Play | Give, deals: int, seed: str) -> Trial:
    """Plays the round out after every legal choice, each on the same deals."""
    choices, playouts = choices_in(view), Playouts(view, Random(seed))
    columns = zip(*(playouts.compare(choices) for _ in range(deals)), strict=True)
    results = dict(zip((each.action for each in choices), columns, strict=True))
    leads = [
        [right - wrong for right, wrong in zip(results[answer], own, strict=True)]
        for action, own in results.items()
        if action != answer
    ]
    errors = min(fmean(each) * sqrt(deals) / max(stdev(each), 1e-9) for each in leads)
    chances = {action: fmean(own) for action, own in results.items()}
    return Trial(chances, min(map(fmean, leads)), errors)


def choose(finds: list[Find], counts: Counter[str]) -> Iterator[tuple[Find, Trial]]:
    """Each from another game. First come those that `pup` gets wrong, of four or more choices."""

    def promise(find: Find) -> tuple[bool, bool, float]:
        is_obvious = _same(find.view, pup(find.view, Random(0)), find.answer)
        return is_obvious, len(choices_in(find.view)) == CHOICES.start, -find.estimated_lead

    games: set[int] = set()
    kinds: Counter[tuple[str, ...]] = Counter()
    for find in sorted(finds, key=promise):
        if (
            find.game in games
            or counts[find.motif] == A_MOTIF
            or kinds[find.kind] == MOST_ALIKE[find.motif]
        ):
            continue
        counts["tried"] += 1
        if trial(find.view, find.answer, SELECTING_DEALS, "select").lead < SELECTING_LEAD:
            continue
        counts["selected"] += 1
        result = trial(find.view, find.answer, CONFIRMING_DEALS, "confirm")
        if result.lead >= CONFIRMED_LEAD and result.standard_errors >= STANDARD_ERRORS:
            games.add(find.game)
            kinds[find.kind] += 1
            counts[find.motif] += 1
            yield find, result


def holds_up(find: Find, result: Trial) -> bool:
    """Among many that are confirmed, one may have been lucky twice."""
    view, playouts = find.view, Playouts(find.view, Random("third"))
    ranked = sorted(result.chances, key=lambda action: -result.chances[action])
    two = [Candidate(action, board_after(view, action)) for action in ranked[:2]]
    results = (playouts.compare(two) for _ in range(CHECKING_DEALS))
    return fmean(best - second for best, second in results) >= CHECKED_LEAD


def record_of(find: Find, result: Trial) -> dict[str, object]:
    view = find.view
    position, hand = position_text(RULES, view.board), " ".join(view.hand)
    ranked = sorted(result.chances.items(), key=lambda each: -each[1])
    return {
        "id": sha256(f"{position} {hand}".encode()).hexdigest()[:8],
        "motif": find.motif,
        "position": position,
        "hand": hand,
        "hand_sizes": view.hand_sizes,
        "round": view.round,
        "leader": view.leader,
        "lure": action_text(find.lure),
        "deals": CONFIRMING_DEALS,
        "chances": {action_text(action): round(chance, 3) for action, chance in ranked},
    }


def write(finds: list[Find]) -> None:
    """Within a motif, those with few choices come first."""
    counts: Counter[str] = Counter()
    chosen = sorted(
        choose(finds, counts),
        key=lambda each: ([*Motif].index(each[0].motif), len(each[1].chances)),
    )
    chosen = [each for each in chosen if holds_up(*each)]
    TARGET.write_text("".join(f"{json.dumps(record_of(*each))}\n" for each in chosen), "utf-8")
    leads = sorted(round(100 * result.lead) for _, result in chosen)
    print(f"{len(finds)} found, {dict(counts)}\nleads in points: {leads}")


def finds_in(game: int) -> list[Find]:
    return [find for view in decisions(game) if (find := find_in(game, view))]


def with_more_blockades(finds: list[Find]) -> list[Find]:
    """They are the rarest, so each board that has had one is tried with many more hands."""
    boards = {find.view._replace(hand=()): find for find in finds if find.motif is Motif.BLOCKADE}
    more = []
    for game, view, *_ in boards.values():
        chance = Random(f"blockades {SEED} {game}")
        hands = (in_order(chance.sample(_PLAIN_PACK, len(view.hand))) for _ in range(MORE_HANDS))
        found = (find_in(game, view._replace(hand=hand)) for hand in dict.fromkeys(hands))
        more += [find for find in found if find and find.motif is Motif.BLOCKADE]
    return list(dict.fromkeys((*finds, *more)))


def main() -> None:
    write(with_more_blockades([find for game in range(GAMES) for find in finds_in(game)]))


if __name__ == "__main__":
    main()
