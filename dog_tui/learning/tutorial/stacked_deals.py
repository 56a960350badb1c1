"""Rehearses a chapter on the real engine, to get a stacked deck and everyone's cues."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from dog_engine.actions import Action, Give, Shuffle
from dog_engine.bots import Level, choose
from dog_engine.cards import DECK, Card
from dog_engine.game import apply
from dog_engine.notation import parse_action, parse_card, parse_position
from dog_engine.record import Acted, Entry, Record, replay
from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_tui.learning.tutorial.chapters import LEARNER, Chapter


@dataclass(frozen=True)
class ChapterSetup:
    record: Record  # The game up to the moment at which the learner sits down.
    cues: dict[tuple[int, int], Action]  # By decision and seat.
    lessons: dict[int, str]  # By decision.
    end: int  # The decision that the chapter leaves open.

    def bot(self, level: Level, view: SeatView, chance: Random) -> Action:
        assert view.seat is not None
        cue = self.cues.get((view.decision, view.seat))
        return choose(level, view, chance) if cue is None else cue


def rehearse(chapter: Chapter) -> ChapterSetup:
    seats, board = parse_position(chapter.position)
    rules = Rules(seats)
    deals = [
        [[parse_card(card) for card in hand.split()] for hand in deal.split("/")]
        for deal in chapter.deals
    ]
    gifts = _undo_exchange(rules, deals[0])
    offstage = [Acted(seat, parse_action(action)) for seat, action, _ in chapter.offstage]
    entries: tuple[Entry, ...] = (stacked_deck(rules, chapter.leader, deals), *gifts, *offstage)
    record = Record(rules, chapter.leader, entries, board)
    game = list(replay(record))[-1].after
    cues, lessons = {}, {}
    for seat, text, lesson in chapter.steps:
        cues[game.decision, seat] = action = parse_action(text)
        if seat == LEARNER:
            lessons[game.decision] = lesson
        game, _ = apply(game, seat, action)
    return ChapterSetup(record, cues, lessons, game.decision)


def _undo_exchange(rules: Rules, hands: list[list[Card]]) -> list[Acted]:
    """Hands each first card back to the partner, and returns the gifts that restore it."""
    for one, other in rules.all_teams():
        hands[one][0], hands[other][0] = hands[other][0], hands[one][0]
    return [Acted(seat, Give(hand[0])) for seat, hand in enumerate(hands)]


def stacked_deck(rules: Rules, leader: int, deals: list[list[list[Card]]]) -> Shuffle:
    top = [
        hands[(first + turn) % rules.seats][index]
        for first, hands in enumerate(deals, leader)
        for index in range(len(hands[0]))
        for turn in range(rules.seats)
    ]
    return Shuffle((*top, *(Counter(DECK) - Counter(top)).elements()))
