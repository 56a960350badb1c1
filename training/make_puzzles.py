"""Makes dog_tui/learning/practice/puzzles.jsonl: `.venv/bin/python -m training.make_puzzles`.

It takes boards from the ends of games between bots, deals hands to them, and searches every way
to play each hand. The same seed makes the same file. A puzzle's id depends only on its position
and its hand, and players' progress goes by it.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby
from math import log2
from pathlib import Path
from random import Random
from typing import NamedTuple

from dog_engine.actions import Play, Run, Start, Swap
from dog_engine.board import (
    ANYONE_ON,
    FRESH,
    LANE_OF,
    Board,
    at_home,
    barn_count,
    bit,
    finished,
    has_won,
    in_barn,
    places,
    start_field,
    steps_to_start,
)
from dog_engine.bots.endgame import winning_line
from dog_engine.bots.finish_bound import spare_steps
from dog_engine.bots.pup import pup
from dog_engine.cards import DECK, JACK, JOKER, SEVEN, Card, Cards, in_order, without
from dog_engine.movegen import outcomes
from dog_engine.notation import action_text, position_text
from dog_engine.selfplay import play_game
from dog_engine.variant import Rules

TARGET = Path(__file__).parent.parent / "dog_tui" / "learning" / "practice" / "puzzles.jsonl"
SEED, GAMES, HANDS_A_BOARD = 1, 400, 60
TIERS = ("easy", "medium", "hard")
IDEAS = ("seven", "barn", "order", "kennel", "blockade", "partner", "four", "ace", "jack", "joker")
# Hands with a joker win so often, and take so long to search, that the pack has only one.
PACK = (*(card for card in DECK if card is not JOKER), *[SEVEN] * 6, JOKER)
# For each number of cards needed, how many puzzles to take, and the ideas that take turns.
WANTED = {
    1: (3, ("count", "ace", "seven")),
    2: (17, IDEAS),
    3: (20, IDEAS),
    4: (14, IDEAS),
    5: (6, IDEAS),
}
# The game checks every move at once, so the whole search has to be small.
MOST_WORK = 6_000
RULES, ME, PARTNER, RIVALS = Rules(), 0, 2, (1, 3)


class TooLarge(Exception):
    pass


class Analysis(NamedTuple):
    """Of a board and a hand that can win."""

    line: tuple[Play, ...]  # A shortest one.
    needs: frozenset[str]  # The ideas that every winning line uses.
    chance: float  # Of winning by picking any playable card, and then any of its moves.
    first_moves: int
    winning_first_moves: int


class FoundPuzzle(NamedTuple):
    game: int
    board: Board
    hand: Cards
    analysis: Analysis
    idea: str  # One that it needs; see `practice.idea` in the catalogues.
    greedy_wins: bool

    @property
    def winning_cards(self) -> Cards:
        return in_order(play.card for play in self.analysis.line)

    @property
    def difficulty(self) -> float:
        """A point for each card needed and each halving of the chance, and two for a trap."""
        analysis = self.analysis
        return len(analysis.line) - log2(analysis.chance) + 2 * (not self.greedy_wins)


class Search:
    """Visits every position from which `spare_steps` cannot rule out a win."""

    def __init__(self) -> None:
        self._work = 0
        self._known: dict[tuple[Board, Cards], Analysis | None] = {}

    def analyse(self, board: Board, hand: Cards) -> Analysis | None:
        if has_won(RULES, board, ME):
            return Analysis((), frozenset(), 1.0, 0, 0)
        if (board, hand) not in self._known:
            may_win = hand and spare_steps(RULES, board, ME, hand) is not None
            self._known[board, hand] = self._expand(board, hand) if may_win else None
        return self._known[board, hand]

    def _expand(self, board: Board, hand: Cards) -> Analysis | None:
        options = {card: outcomes(RULES, board, ME, card) for card in dict.fromkeys(hand)}
        count, playable = sum(map(len, options.values())), sum(map(bool, options.values()))
        self._work += count
        if self._work > MOST_WORK:
            raise TooLarge
        lines, needs, chance = [], [], 0.0
        for card, moves in options.items():
            for after, move in moves.items():
                if rest := self.analyse(after, without(hand, card)):
                    play = Play(card, move)
                    lines.append((play, *rest.line))
                    needs.append(rest.needs | set(ideas_in(board, play, after)))
                    chance += rest.chance / len(moves) / playable
        if not lines:
            return None
        shared = frozenset.intersection(*needs)
        return Analysis(min(lines, key=len), shared, chance, count, len(lines))


def ideas_in(board: Board, play: Play, after: Board) -> Iterator[str]:
    runs = [part for part in play.move if isinstance(part, Run)]
    if play.card is JOKER:
        yield "joker"
    if isinstance(play.move[0], Start):
        yield "kennel"
    if isinstance(play.move[0], Swap):
        yield "jack"
    if play.card is SEVEN and len(runs) > 1:
        yield "seven"
    if play.card is Card.ACE and runs:
        yield "ace"
    if any(run.steps < 0 for run in runs):
        yield "four"
    if any(in_barn(run.place) for run in runs) and not finished(after, runs[0].seat):
        yield "barn"
    if finished(after, ME) and not finished(board, ME) and not has_won(RULES, after, ME):
        yield "partner"


def blockades(board: Board) -> Iterator[Board]:
    """The board after a rival has brought a dog out onto an empty start."""
    for rival in RIVALS:
        taken = ANYONE_ON[start_field(rival)] | bit(rival, FRESH)
        if at_home(board, rival) and not board & taken:
            yield board | bit(rival, FRESH)


def ideas_of(board: Board, hand: Cards, analysis: Analysis) -> list[str]:
    """What a puzzle could be said to be about."""
    needs = set(analysis.needs)
    if JOKER in hand:
        return ["joker"] if "joker" in needs and len(hand) == len(analysis.line) else []
    later = analysis.line[1:]
    can_come_too_soon = any(
        outcomes(RULES, board, ME, play.card)
        and not any(
            winning_line(RULES, after, ME, without(hand, play.card))
            for after in outcomes(RULES, board, ME, play.card)
        )
        for play in later
    )
    if can_come_too_soon and not needs & {"jack", "four"}:
        needs.add("order")
    return sorted(needs) or ["count"]


def steps_to_go(board: Board) -> int:
    def steps(seat: int, place: int) -> int:
        return FRESH - place if in_barn(place) else steps_to_start(RULES, seat, place)

    return sum(
        sum(steps(seat, place) for place in places(board, seat))
        + at_home(board, seat) * (RULES.fields + 1)
        for seat in (ME, PARTNER)
    )


def greedy_wins(board: Board, hand: Cards) -> bool:
    """Whether it is enough to make, each time, the move that gains the most ground."""
    while not has_won(RULES, board, ME):
        options = [(after, card) for card in hand for after in outcomes(RULES, board, ME, card)]
        if not options:
            return False
        board, card = min(options, key=lambda option: steps_to_go(option[0]))
        hand = without(hand, card)
    return True


def late_boards(game: int) -> list[Board]:
    """Those on which my side has at most three dogs to bring in, with rivals about."""
    moments = play_game(RULES, [pup] * RULES.seats, f"{SEED} {game}")
    my_side = LANE_OF[ME] | LANE_OF[PARTNER]
    boards = {moment.after.board & my_side: moment.after.board for moment in moments}
    return [
        board
        for board in boards.values()
        if barn_count(board, ME) + barn_count(board, PARTNER) >= 5
        and not any(has_won(RULES, board, seat) for seat in (ME, *RIVALS))
        and sum(place <= FRESH for rival in RIVALS for place in places(board, rival)) >= 2
    ]


def analysis_of(board: Board, hand: Cards) -> Analysis | None:
    try:
        return Search().analyse(board, hand)
    except TooLarge:
        return None


def readings(board: Board, hand: Cards) -> Iterator[tuple[Board, Analysis, str]]:
    """A board under each idea that it needs, and with a blockade that only a Jack gets round."""
    if (analysis := analysis_of(board, hand)) is None:
        return
    yield from ((board, analysis, idea) for idea in ideas_of(board, hand, analysis))
    if JACK in hand and JOKER not in hand and "jack" not in analysis.needs:
        for blocked in blockades(board):
            if (around := analysis_of(blocked, hand)) and "jack" in around.needs:
                yield blocked, around, "blockade"


def candidates() -> Iterator[FoundPuzzle]:
    chance = Random(SEED)
    for game in range(GAMES):
        for late_board in late_boards(game):
            for _ in range(HANDS_A_BOARD):
                hand = in_order(chance.sample(PACK, chance.choice((2, 2, 3, 3, 3, 4, 4, 5))))
                for board, analysis, idea in readings(late_board, hand):
                    # It has to be easy to go wrong at once, with at most one card to spare.
                    is_tight = 2 * analysis.winning_first_moves <= analysis.first_moves
                    if is_tight and len(hand) - len(analysis.line) <= 1:
                        yield FoundPuzzle(
                            game, board, hand, analysis, idea, greedy_wins(board, hand)
                        )


def choose(found: list[FoundPuzzle]) -> list[FoundPuzzle]:
    """Each from another game, and won with other cards.

    Short ones are taken from the easier end, and long ones from the harder.
    """
    groups = defaultdict(list)
    for candidate in sorted(found, key=lambda each: each.difficulty):
        groups[len(candidate.analysis.line), candidate.idea].append(candidate)
    chosen: dict[int, FoundPuzzle] = {}
    for cards, (count, ideas) in WANTED.items():
        goal = len(chosen) + count
        for turn, idea in enumerate(ideas * count):
            used = {each.winning_cards for each in chosen.values()}
            group = [
                each
                for each in groups[cards, idea]
                if each.game not in chosen and each.winning_cards not in used
            ]
            if group and len(chosen) < goal:
                share = min(0.95, 0.2 * (cards - 1) + 0.15 * (turn // len(ideas)))
                candidate = group[int(share * len(group))]
                chosen[candidate.game] = candidate
        assert len(chosen) == goal, f"too few puzzles with {cards} cards"
    return sorted(chosen.values(), key=lambda each: each.difficulty)


def record_of(candidate: FoundPuzzle, tier: str) -> dict[str, object]:
    analysis = candidate.analysis
    assert winning_line(RULES, candidate.board, ME, candidate.hand)
    position, hand = position_text(RULES, candidate.board), " ".join(candidate.hand)
    return {
        "id": sha256(f"{position} {hand}".encode()).hexdigest()[:8],
        "tier": tier,
        "idea": candidate.idea,
        "position": position,
        "hand": hand,
        "solution": [action_text(play) for play in analysis.line],
        "difficulty": round(candidate.difficulty, 1),
        "first_moves": analysis.first_moves,
        "winning_first_moves": analysis.winning_first_moves,
        "chance": float(f"{analysis.chance:.2g}"),
        "greedy_wins": candidate.greedy_wins,
    }


def main() -> None:
    found = list(candidates())
    chosen = choose(found)
    records = [
        record_of(candidate, TIERS[index * len(TIERS) // len(chosen)])
        for index, candidate in enumerate(chosen)
    ]
    TARGET.write_text("".join(f"{json.dumps(record)}\n" for record in records), "utf-8")
    print(f"{len(records)} puzzles, of {len(found)} found")
    for tier, group in groupby(records, key=lambda record: record["tier"]):
        print(tier, *(record["idea"] for record in group))


if __name__ == "__main__":
    main()
