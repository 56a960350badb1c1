"""Tells a game as it happens: the fact first, and colour only where something is at stake."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from dog_engine.board import colour_moved
from dog_engine.dogs import Pack, before_trip, board_under
from dog_engine.events import (
    Dealt,
    Event,
    Exchanged,
    Finished,
    Folded,
    GiftChosen,
    Played,
    RoundBegan,
    Shuffled,
    Won,
)
from dog_engine.game import Phase
from dog_engine.variant import Rules
from dog_engine.view import SeatView
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.names import Names
from dog_tui.i18n.seating import Seating
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.narration.ending import ending
from dog_tui.narration.moves import PlayedCard, in_brief, in_full
from dog_tui.narration.remarks import remark_on
from dog_tui.narration.round_titles import chapter_title, prologue
from dog_tui.narration.score import score_line
from dog_tui.narration.standings import on_track
from dog_tui.narration.variety import VariantPicker

_HIGHLIGHTS = 4


class Verbosity(StrEnum):
    BRIEF = "brief"
    NORMAL = "normal"
    VERBOSE = "verbose"


def winners_line(seating: Seating, winners: Sequence[int]) -> str:
    """A game's last line. Scripts look for it, so it is English in every language."""
    return "Winners: " + " and ".join(seating.names[seat] for seat in winners)


class Narrator:
    """One for each game. `words`, `seating` and `verbosity` may change while it runs."""

    def __init__(
        self,
        words: Catalog,
        seating: Seating,
        rules: Rules,
        seed: int = 0,
        verbosity: Verbosity = Verbosity.NORMAL,
    ) -> None:
        self.words, self.seating, self.rules, self.verbosity = words, seating, rules, verbosity
        self._picker = VariantPicker(Names(words, seating), seed)
        self._plays: list[PlayedCard] = []

    def tell(self, events: Sequence[Event], view: SeatView) -> list[TextLine]:
        """`events` are those that my seat may see, and `view` is what they led to."""
        lines: list[TextLine] = []
        for index, (event, round_number, pack) in enumerate(_in_setting(events, view)):
            if isinstance(event, Played):
                play = PlayedCard(self.rules, round_number, event, pack)
                lines.append(self._play(play))
                self._plays.append(play)
            else:
                lines += self._other(event, round_number, pack, events[index + 1 :], view)
        return lines

    def catch_up(self, history: Sequence[Event], view: SeatView, missed: int) -> list[TextLine]:
        """In place of `tell` after joining, rejoining or an undo.

        `history` is the whole game so far, of which the last `missed` events are news to me.
        """
        seen, news = history[: len(history) - missed], history[len(history) - missed :]
        self._plays = [
            PlayedCard(self.rules, round_number, event, pack)
            for event, round_number, pack in _in_setting(history, view)[: len(seen)]
            if isinstance(event, Played)
        ]
        known = len(self._plays)
        told = self.tell(news, view)
        plays = self._plays[known:]
        if len(plays) <= self.rules.seats and sum(isinstance(e, RoundBegan) for e in news) <= 1:
            return [*told, *(self._standing(view) if self._plays else ())]
        key = "story.recap.missed" if seen else "story.recap.so_far"
        heading = TextLine(self.words(key, count=len(plays)), Tone.CHAPTER)
        last_words = [line for line in told if line.tone is Tone.ENDING]
        return [heading, *self._in_short(plays), *(last_words or self._standing(view))]

    def recap(self, view: SeatView) -> list[TextLine]:
        """The last cards played, the last dog that I lost, and how things stand."""
        plays = self._plays[-self.rules.seats :]
        lines = self._in_short(plays)
        losses = [d for d in self._plays if any(c.dog.seat == self.seating.me for c in d.catches)]
        if losses and losses[-1] not in plays:
            when, text = losses[-1].round, in_brief(self._names, losses[-1])
            lines.insert(0, TextLine(self.words("story.recap.loss", round=when, text=text)))
        return [*lines, *self._standing(view)]

    @property
    def _names(self) -> Names:
        return Names(self.words, self.seating)

    @property
    def _say(self) -> VariantPicker:
        self._picker.names = self._names
        return self._picker

    def _play(self, play: PlayedCard) -> TextLine:
        if self.verbosity is Verbosity.BRIEF:
            return TextLine(in_brief(self._names, play), play.tone, play.played.seat)
        facts = in_full(self._say, play)
        remark = remark_on(self._say, play, self._plays, self.verbosity is Verbosity.VERBOSE)
        return TextLine(f"{facts} {remark}" if remark else facts, play.tone, play.played.seat)

    def _other(
        self, event: Event, round_number: int, pack: Pack, later: Sequence[Event], view: SeatView
    ) -> Iterator[TextLine]:
        say, names, rules = self._say, self._names, self.rules
        brief = self.verbosity is Verbosity.BRIEF
        match event:
            case Shuffled() if not brief:
                text = prologue(names, rules) if round_number == 0 else say("story.shuffled")
                yield TextLine(text, Tone.STORY)
            case RoundBegan(number, leader, size):
                title = "" if brief else chapter_title(names, rules, event, pack, self._plays)
                key = "story.round" if brief else "story.chapter"
                yield TextLine(say(key, round=number, title=title), Tone.CHAPTER)
                yield TextLine(say.about(leader, "story.deal", count=size), Tone.STORY)
            case Dealt(seat, cards):
                yield TextLine(say("story.dealt", cards=names.cards(cards)), Tone.STORY, seat)
            case GiftChosen(seat) if not brief:
                yield from self._gift(seat, later, view)
            case Exchanged(seat, gave, got):
                key = "story.exchange_alike" if gave is got else "story.exchange"
                partner = names.player(rules.gift_to(seat))
                text = say(key, partner=partner, gave=names.card(gave), got=names.card(got))
                yield TextLine(text, Tone.STORY, seat)
            case Folded(seat, cards):
                out = any(map(on_track, pack[colour_moved(rules, board_under(pack), seat)]))
                key = f"story.fold.{'brief' if brief else 'stuck' if out else 'none_out'}"
                yield TextLine(say.about(seat, key, cards=names.cards(cards)), Tone.STORY, seat)
            case Finished(seat) if not any(isinstance(each, Won) for each in later):
                helped = colour_moved(rules, board_under(pack), seat)
                mine = helped == self.seating.me
                key = "story.helps_me" if mine else names.person(seat, "story.helps")
                text = say(key, who=names.player(seat), partner=names.player(helped))
                yield TextLine(text, Tone.HOMECOMING, seat)
            case Won(seats):
                texts = ending(say, rules, seats, round_number, pack, self._plays)
                yield from (TextLine(text, Tone.ENDING) for text in (texts[:1] if brief else texts))

    def _gift(self, seat: int, later: Sequence[Event], view: SeatView) -> Iterator[TextLine]:
        partner, me = self.rules.gift_to(seat), self.seating.me
        still_choosing = view.waiting_for if view.phase is Phase.GIVE else ()
        if partner not in still_choosing and GiftChosen(partner) not in later:
            if me not in (seat, partner):  # My own exchange is told with its cards.
                team = self._names.players(self.rules.team(seat))
                yield TextLine(self._say("story.gift.traded", pair=team), Tone.STORY, seat)
        elif self.verbosity is Verbosity.VERBOSE and seat != me:
            who = self._names.player(seat)
            yield TextLine(self._say("story.gift.chosen", who=who), Tone.STORY, seat)

    def _in_short(self, plays: list[PlayedCard]) -> list[TextLine]:
        """The last time round the table, after the latest catches and arrivals before it."""
        earlier, last = plays[: -self.rules.seats], plays[-self.rules.seats :]
        highlights = [play for play in earlier if play.tone is not Tone.STORY][-_HIGHLIGHTS:]
        return [
            TextLine(in_brief(self._names, play), play.tone, play.played.seat)
            for play in highlights + last
        ]

    def _standing(self, view: SeatView) -> list[TextLine]:
        lines = [TextLine(score_line(self._names, view))]
        if view.hand:
            lines.append(
                TextLine(self.words("story.recap.hand", cards=self._names.cards(view.hand)))
            )
        return lines


def _in_setting(events: Sequence[Event], view: SeatView) -> list[tuple[Event, int, Pack]]:
    """Each event with its round and the dogs as it found them, worked back from the view."""
    pack, setting = view.pack, []
    # A game that waits for a shuffle has already counted the round that it cannot yet deal.
    round_number = view.round - (view.phase is Phase.SHUFFLE)
    for event in reversed(events):
        if isinstance(event, Played):
            for trip in reversed(event.trips):
                pack = before_trip(pack, trip)
        setting.append((event, round_number, pack))
        if isinstance(event, RoundBegan):
            round_number = event.round - 1
    return setting[::-1]
