"""A question with all that its answer may draw on, and the forms that the answer takes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from dog_engine.board import HOME, Place, colour_moved, in_barn
from dog_engine.bots import Advice
from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers.mentions import Mentions
from dog_tui.prompt.context import ParseContext
from dog_tui.story.story_memory import StoryMemory
from dog_tui.story.variety import VariantPicker


class FollowUp(NamedTuple):
    """A yes-or-no question back to the player."""

    text: str
    on_yes: cmd.Command


class AdviceRequest(NamedTuple):
    """An answer that waits for the strongest bot."""

    view: SeatView
    word: Callable[[Advice], str]


@dataclass(frozen=True)
class Reply:
    lines: Sequence[TextLine] = ()
    then: cmd.Command | None = None  # Never one that plays a card.
    offer: FollowUp | None = None
    advice: AdviceRequest | None = None
    is_aside: bool = False  # After it, a `yes` would no longer clearly mean a proposed move.
    help: cmd.Help | None = None  # The session gives it only as the table allows.


Answer = str | Reply | cmd.Command


@dataclass(frozen=True)
class QuestionContext:
    topic: str
    context: ParseContext
    mentions: Mentions
    memory: StoryMemory
    say: VariantPicker

    @property
    def catalog(self) -> Catalog:
        return self.context.catalog

    @cached_property
    def names(self) -> Names:
        return Names(self.catalog, self.context.seating)

    @property
    def rules(self) -> Rules:
        return self.context.view.rules if self.context.view else self.context.table.rules

    @property
    def view(self) -> SeatView:
        """Only once the game has begun."""
        assert self.context.view
        return self.context.view

    @property
    def me(self) -> int:
        """Only for someone with a seat."""
        assert self.context.seating.me is not None
        return self.context.seating.me

    @property
    def dogs(self) -> list[Dog]:
        """Those named; else the named player's; else those that I move."""
        view, mentions = self.view, self.mentions
        seats = mentions.seats or [colour_moved(view.rules, view.board, view.seat or 0)]
        if "rival" in mentions.cues and not mentions.seats and not mentions.any("me"):
            seats = self.rivals
        return mentions.dogs or [dog for seat in seats for dog in self.dogs_of(seat)]

    @property
    def rivals(self) -> list[int]:
        team = self.rules.team(self.context.seating.me or 0)
        return [seat for seat in range(self.rules.seats) if seat not in team]

    def dogs_of(self, seat: int) -> list[Dog]:
        return [Dog(seat, number) for number in range(4)]

    def place(self, dog: Dog) -> Place:
        """Before the game, every dog is in the kennel."""
        return self.view.pack[dog.seat][dog.number] if self.context.view else HOME

    def is_out(self, dog: Dog) -> bool:
        return self.place(dog) != HOME and not in_barn(self.place(dog))

    def has_folded(self, seat: int) -> bool:
        """In this round."""
        view = self.view
        plays = sum((p.round, p.played.seat) == (view.round, seat) for p in self.memory.plays)
        return not view.hand_sizes[seat] and plays < self.rules.hand_size(view.round)

    def stock_answer(self, topic: str = "") -> str:
        """The one that stands with the topic's examples, in the form that fits this table."""
        unaided = () if self.context.table.hints else ("unaided",)
        keys = [
            f"topics.{topic or self.topic}.{case}"
            for case in (*unaided, *self.rules.house, self.rules.teams, "answer")
        ]
        return self.say(next(filter(self.catalog.has, keys)))

    def fitting(self, key: str) -> str:
        """At a table without hints, the key of a wording that offers none."""
        return key if self.context.table.hints else self.catalog.special(key, "unaided")

    def text(self, key: str, /, **values: object) -> str:
        return self.catalog(self.fitting(f"answers.{key}"), **values)

    def about(self, seat: int, key: str, /, **values: object) -> str:
        return self.names.about(seat, f"answers.{key}", **values)

    def any_of(self, cards: Sequence[Card]) -> str:
        """`5, 7 or Queen`"""
        return self.catalog.listing([self.names.card(card).name for card in cards], "or")
