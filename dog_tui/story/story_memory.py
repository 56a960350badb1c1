"""What the story remembers of a game: catches, blockades, folds, the lead and the time of day.

It is built from the events that the reader has seen, and so knows no hidden card.
"""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from dog_engine.board import Place
from dog_engine.cards import Card
from dog_engine.dogs import Dog, Pack, Trip
from dog_engine.events import Event, Exchanged, Folded, Played, RoundBegan, Won
from dog_engine.variant import Rules, Team
from dog_tui.story.places import Motion
from dog_tui.story.played_card import PlayedCard
from dog_tui.story.standings import clear_leaders, standings


class Time(StrEnum):
    DAWN = "dawn"
    MORNING = "morning"
    NOON = "noon"
    AFTERNOON = "afternoon"
    LATE_AFTERNOON = "late_afternoon"
    EVENING = "evening"
    DUSK = "dusk"
    NIGHT = "night"  # Falls only when the game is won.


_DAYTIME = tuple(Time)[:-1]
# The day follows the leaders' progress, but a time of day lasts this many rounds.
_FEWEST_ROUNDS, _MOST_ROUNDS = 2, 5


class Capture(NamedTuple):
    round: int
    seat: int  # Who played the card.
    hunter: Dog
    victim: Dog
    place: Place


class StoryMemory:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.round = 0
        self.time = Time.DAWN
        self._time_began = 1
        self.plays: list[PlayedCard] = []
        self.catches: list[Capture] = []
        self.trips: dict[Dog, list[Trip]] = {}
        self.came_out: dict[Dog, int] = {}  # The round in which each dog last left the kennel.
        self.folds_running: Counter[int] = Counter()  # Hands folded since the seat last played.
        self.leaders: list[Team] = []  # Each new clear leader, as found at the start of a round.
        self.exchange: Exchanged | None = None  # The reader's own, in this round.
        self._cards_shown: set[tuple[int, Card]] = set()

    @property
    def gave(self) -> Card | None:
        return self.exchange.gave if self.exchange else None

    @property
    def got(self) -> Card | None:
        return self.exchange.got if self.exchange else None

    def losses(self, dog: Dog) -> list[Capture]:
        return [capture for capture in self.catches if capture.victim == dog]

    def prey(self, dog: Dog) -> list[Capture]:
        return [capture for capture in self.catches if capture.hunter == dog]

    def has_run(self, dog: Dog) -> bool:
        return dog in self.trips or bool(self.losses(dog))

    def is_my_gift(self, seat: int, card: Card) -> bool:
        """Whether this is the first card of the rank I gave that its receiver lays down."""
        if self.exchange is None or (seat, card) in self._cards_shown:
            return False
        return (seat, card) == (self.rules.gift_to(self.exchange.seat), self.exchange.gave)

    def is_gift_to_me(self, seat: int, card: Card) -> bool:
        if self.exchange is None or (seat, card) in self._cards_shown:
            return False
        return (seat, card) == (self.exchange.seat, self.exchange.got)

    def recall(self, history: Iterable[tuple[Event, Pack]]) -> None:
        """Takes in events that are not being told, each with the dogs as it found them."""
        for event, pack in history:
            match event:
                case RoundBegan():
                    self.begin_round(event.round, pack)
                case Exchanged(seat, gave, got):
                    # A remark on an exchange that was not told would be a riddle.
                    self.exchange = event
                    self._cards_shown |= {(self.rules.gift_to(seat), gave), (seat, got)}
                case Played():
                    self.add_play(PlayedCard(self.rules, self.round, event, pack))
                case Folded():
                    self.add_fold(event)
                case Won():
                    self.end()

    def begin_round(self, number: int, pack: Pack) -> None:
        self.round, self.exchange = number, None
        self._cards_shown.clear()
        leaders = clear_leaders(self.rules, pack)
        if leaders and leaders not in self.leaders[-1:]:
            self.leaders.append(leaders)
        now, lasted = _DAYTIME.index(self.time), number - self._time_began
        best_progress, _ = standings(self.rules, pack)[0]
        is_due = lasted >= _MOST_ROUNDS or best_progress * len(_DAYTIME) >= now + 1
        if is_due and lasted >= _FEWEST_ROUNDS and self.time is not _DAYTIME[-1]:
            self.time, self._time_began = _DAYTIME[now + 1], number

    def add_play(self, play: PlayedCard) -> None:
        seat = play.played.seat
        self.plays.append(play)
        self.folds_running[seat] = 0
        self._cards_shown.add((seat, play.played.card))
        for trip in play.played.trips:
            self.trips.setdefault(trip.dog, []).append(trip)
            if play.motion(trip) is Motion.START:
                self.came_out[trip.dog] = self.round
            for victim, place in trip.caught:
                self.catches.append(Capture(self.round, seat, trip.dog, victim, place))

    def add_fold(self, fold: Folded) -> None:
        if len(fold.cards) == self.rules.hand_size(self.round):
            self.folds_running[fold.seat] += 1

    def end(self) -> None:
        self.time = Time.NIGHT
