"""Tells a game as it happens: the facts first, and more words only for the moments that matter."""

from collections.abc import Iterable, Iterator, Sequence

from dog_engine.board import colour_moved, has_won
from dog_engine.dogs import Dog, Pack, before_trip, board_under, each_dog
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
from dog_engine.variant import Rules, Team
from dog_engine.view import SeatView
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.settings.model import Verbosity
from dog_tui.story import ending, remark_candidates
from dog_tui.story.moves import fold_facts, in_a_line, in_brief, play_facts
from dog_tui.story.paragraphs import Paragraphs
from dog_tui.story.past import Past, Souvenirs
from dog_tui.story.places import Motion, ground_won
from dog_tui.story.played_card import PlayedCard
from dog_tui.story.remark_candidates import GREAT_SWAP, Remark
from dog_tui.story.remarks import Remarks
from dog_tui.story.round_openings import prologue, round_title
from dog_tui.story.speech import BARRY, Cue, Speech
from dog_tui.story.standings import score_line
from dog_tui.story.story_memory import StoryMemory
from dog_tui.story.variety import VariantPicker

_OLDER_NEWS_IN_A_RECAP = 4
_SHARE_OF_REMARKS = 0.25  # That one game may use of each list, so that some are left for the next.


def tone_of(play: PlayedCard, me: int | None) -> Tone:
    ours = () if me is None else play.rules.team(me)
    by_us = play.played.seat in ours
    our_trips = [trip for trip in play.played.trips if trip.dog.seat in ours]
    if any(catch.dog.seat in ours for catch in play.catches):
        return Tone.BAD_NEWS
    if play.arrivals and ours:
        return Tone.GOOD_NEWS if by_us else Tone.BAD_NEWS
    if play.catches:
        return Tone.GOOD_NEWS if by_us else Tone.CATCH
    if play.arrivals:
        return Tone.HOMECOMING
    if play.is_swap:
        gain = sum(ground_won(play.rules, trip) for trip in our_trips)
        if abs(gain) >= GREAT_SWAP:
            return Tone.GOOD_NEWS if gain > 0 else Tone.BAD_NEWS
    if any(play.motion(trip) is Motion.LAP for trip in our_trips):
        return Tone.BAD_NEWS
    return Tone.STORY


def winners_line(seating: Seating, winners: Sequence[int]) -> str:
    """A game's last line. Scripts look for it, so it is English in every language."""
    return "Winners: " + " and ".join(seating.names[seat] for seat in winners)


class Narrator:
    """One for each game. `catalog`, `seating`, `verbosity` and `past` may change while it runs."""

    def __init__(
        self,
        catalog: Catalog,
        seating: Seating,
        rules: Rules,
        seed: int = 0,
        verbosity: Verbosity = Verbosity.NORMAL,
    ) -> None:
        self.catalog, self.seating, self.rules, self.verbosity = catalog, seating, rules, verbosity
        self.past = Past()
        self.is_whole_game = True  # Otherwise "One of eight" would count towards nothing.
        self.memory = StoryMemory(rules)
        self._say = VariantPicker(self._names, seed, _SHARE_OF_REMARKS)
        # Titles take no seed and no past, so that a replay has the chapters that were played.
        self._titles = VariantPicker(self._names, 0)
        self._remarks = Remarks(self._say, rules)
        self._speech = Speech(self._say, rules)
        self._paragraphs = Paragraphs()
        self._was_shuffled = False

    @property
    def time_of_day(self) -> str:
        return self.catalog(f"farm.time.{self.memory.time}")

    def tell(self, events: Sequence[Event], view: SeatView) -> list[TextLine]:
        """`events` are those that my seat may see, and `view` is what they led to."""
        self._say.names = self._titles.names = self._names
        self._say.heard = self.past.heard
        if events and not self.memory.round and not any(isinstance(e, RoundBegan) for e in events):
            self.memory.round = view.round
        lines: list[TextLine] = []
        for index, (event, pack) in enumerate(_with_packs(events, view)):
            # At the first deal, only the hand that follows tells one game from another.
            opening = list(events[index : index + 2]) if isinstance(event, RoundBegan) else event
            self._say.reseed((opening, pack))
            lines += self._event(event, pack)
        if any(isinstance(event, RoundBegan | Won) for event in events):
            self.past.keep()
        return lines

    def catch_up(self, history: Sequence[Event], view: SeatView, missed: int) -> list[TextLine]:
        """In place of `tell` after joining, rejoining or an undo.

        `history` is the whole game so far, of which the last `missed` events are news to me.
        """
        seen = len(history) - missed
        news = history[seen:]
        cards = sum(isinstance(event, Played) for event in news)
        is_short = cards <= self.rules.seats and sum(isinstance(e, RoundBegan) for e in news) <= 1
        to_tell = news if is_short else [event for event in news if isinstance(event, Won)]
        self.memory = StoryMemory(self.rules)
        self.memory.recall(_with_packs(history, view)[: len(history) - len(to_tell)])
        self._paragraphs.close()
        told = self.tell(to_tell, view)
        if is_short and not self.memory.plays:
            return told
        self._paragraphs.close()
        if is_short:
            return [*told, *self._standing(view)]
        key = "story.recap.missed" if seen else "story.recap.so_far"
        lines = [TextLine(self.catalog(key, count=cards), Tone.CHAPTER)]
        lines += self._in_short(self.memory.plays[len(self.memory.plays) - cards :])
        if sum(isinstance(e, RoundBegan) and e.round == view.round for e in history) > 1:
            lines.append(TextLine(self.catalog("story.redeal", round=view.round), Tone.STORY))
        return [*lines, *(told or self._standing(view))]

    def recap(self, view: SeatView) -> list[TextLine]:
        """The last cards played, the last dog that I lost, and how things stand."""
        plays, me = self.memory.plays, self.seating.me
        latest = plays[-self.rules.seats :]
        lines = self._in_short(latest)
        losses = [play for play in plays if any(catch.dog.seat == me for catch in play.catches)]
        if losses and losses[-1] not in latest:
            when, text = losses[-1].round, in_brief(self._names, losses[-1])
            lines.insert(0, TextLine(self.catalog("story.recap.loss", round=when, text=text)))
        return [*lines, *self._standing(view)]

    @property
    def _names(self) -> Names:
        return Names(self.catalog, self.seating)

    @property
    def _souvenirs(self) -> Souvenirs:
        """They are one person's, and so stay out of a game with other people."""
        is_solo = self.seating.me is not None and len(self.seating.bots) == self.rules.seats - 1
        return self.past.souvenirs(self.catalog) if is_solo else Souvenirs()

    @property
    def _brief(self) -> bool:
        return self.verbosity is Verbosity.BRIEF

    @property
    def _verbose(self) -> bool:
        return self.verbosity is Verbosity.VERBOSE

    def _event(self, event: Event, pack: Pack) -> Iterator[TextLine]:
        match event:
            case Shuffled():
                self._was_shuffled = True
            case RoundBegan():
                yield from self._round(event, pack)
            case Dealt(seat, cards):
                yield self._fact("story.dealt", seat, cards=self._names.cards(cards))
            case GiftChosen(seat):
                yield from self._gift_chosen(seat)
            case Exchanged():
                yield from self._exchange(event)
            case Played():
                yield from self._play(PlayedCard(self.rules, self.memory.round, event, pack))
            case Folded():
                yield from self._fold(event, pack)
            case Finished(seat) if not has_won(self.rules, board_under(pack), seat):
                yield self._finished(seat, colour_moved(self.rules, board_under(pack), seat))
            case Won(seats):
                yield from self._ending(seats, pack)

    def _fact(self, key: str, seat: int | None, **values: object) -> TextLine:
        """In brief it has a line of its own, and always the first wording."""
        if self._brief:
            return TextLine(self.catalog(key, **values), Tone.STORY, seat)
        return self._paragraphs.add(self._say(key, **values), Tone.STORY, seat)

    def _round(self, began: RoundBegan, pack: Pack) -> Iterator[TextLine]:
        memory, names = self.memory, self._names
        is_first, is_redeal = memory.round == 0, memory.round == began.round
        news, earlier_time = list(remark_candidates.of_round(memory, pack)), memory.time
        memory.begin_round(began.round, pack)
        souvenirs = self._souvenirs
        self._say.epithets = souvenirs.epithets
        self._paragraphs.close()
        if is_redeal:
            yield self._fact("story.redeal", None, round=began.round)
        elif self._brief:
            yield TextLine(self.catalog("story.round", round=began.round), Tone.CHAPTER)
        else:
            if is_first:
                yield TextLine(prologue(self._say, self.rules), Tone.STORY)
                cue = Cue(BARRY, "muses" if self.seating.me is None else "welcomes")
                yield from (line._replace(continues=False) for line in self._speech.line(cue))
                yield from self._speech.on_old_scores(self.past)
            self._titles.reseed((began, pack))
            title = round_title(self._titles, memory, began, pack)
            yield TextLine(
                self.catalog("story.chapter", round=began.round, title=title), Tone.CHAPTER
            )
            if not is_first:
                yield from self._scene(news, memory.time is not earlier_time, pack, souvenirs)
        self._was_shuffled = False
        key = "story.deal" if self._brief or self.seating.me is None else "story.leads"
        leader = names.player(began.leader)
        yield self._fact(names.person(began.leader, key), None, who=leader, count=began.hand_size)

    def _scene(
        self, news: list[Remark], is_later: bool, pack: Pack, souvenirs: Souvenirs
    ) -> Iterator[TextLine]:
        """What the farm and the race look like between two rounds."""
        time, say = self.memory.time, self._say
        texts = [
            say.once(f"story.time.{time}") if is_later else None,
            self._remarks.between_rounds(news) or self._remarks.welcome(souvenirs.rivals),
        ]
        if not any(texts):
            texts.append(say.once(f"story.meanwhile.{time}"))
        if self._was_shuffled:
            texts.append(say("story.shuffled"))
        if text := " ".join(filter(None, texts)):
            yield self._paragraphs.add(text)
        if spoken := self._speech.at_round(pack):
            yield from (line._replace(continues=bool(text)) for line in spoken)
            self._paragraphs.close()

    def _gift_chosen(self, seat: int) -> Iterator[TextLine]:
        if self._verbose and seat != self.seating.me:
            yield self._fact("story.gift.chosen", seat, who=self._names.player(seat))

    def _exchange(self, exchange: Exchanged) -> Iterator[TextLine]:
        self.memory.exchange = exchange
        names, seat = self._names, exchange.seat
        receiver, giver = self.rules.gift_to(seat), self.rules.gift_from(seat)
        kind = "circle" if receiver != giver else "mutual"
        if kind == "mutual" and exchange.gave is exchange.got and not self._brief:
            kind = "alike" if self._say.has_more("story.exchange.alike") else "mutual"
        yield self._fact(
            f"story.exchange.{kind}",
            seat,
            receiver=names.player(receiver),
            giver=names.player(giver),
            gave=names.card(exchange.gave),
            got=names.card(exchange.got),
        )
        if not self._brief:
            yield from self._speech.after_gift(giver)
        self._paragraphs.close()

    def _play(self, play: PlayedCard) -> Iterator[TextLine]:
        if self._brief:
            yield self._line_of(play, in_brief(self._names, play))
        else:
            facts = play_facts(self._say, self.memory, play, self._verbose, self.is_whole_game)
            wins = has_won(self.rules, board_under(play.after), play.played.seat)
            news = [] if wins else list(remark_candidates.of_play(self.memory, play))
            spoken = [] if wins else self._speech.after_play(play)
            yield from self._turn(self._line_of(play, facts), news, _only_dog(play, facts), spoken)
        self.memory.add_play(play)

    def _fold(self, fold: Folded, pack: Pack) -> Iterator[TextLine]:
        line = TextLine(
            "", Tone.STORY, fold.seat, in_a_line=self._names.about(fold.seat, "moves.line.fold")
        )
        if self._brief:
            cards = self._names.cards(fold.cards)
            yield line._replace(text=self._names.about(fold.seat, "moves.brief.fold", cards=cards))
        else:
            facts = line._replace(text=fold_facts(self._say, self.rules, pack, fold))
            news = remark_candidates.of_fold(self.memory, fold)
            yield from self._turn(facts, news, None, self._speech.after_fold(fold.seat))
        self.memory.add_fold(fold)

    def _turn(
        self, facts: TextLine, news: Iterable[Remark], dog: Dog | None, spoken: list[TextLine]
    ) -> Iterator[TextLine]:
        """A paragraph of its own. Only major news gets both a remark and a spoken line."""
        due = [each for each in news if not spoken or each.weight is remark_candidates.MAJOR]
        remark = self._remarks.after_turn(due, dog, self._verbose)
        text = f"{facts.text} {remark}" if remark else facts.text
        self._paragraphs.close()
        yield facts._replace(text=text)
        yield from spoken

    def _finished(self, seat: int, helped: int) -> TextLine:
        names, me = self._names, self.seating.me
        key = "story.helps.for_me" if helped == me else names.person(seat, "story.helps")
        text = self.catalog(key, who=names.player(seat), other=names.player(helped))
        self._paragraphs.close()
        if me is None:
            return TextLine(text, Tone.HOMECOMING, seat)
        return TextLine(
            text, Tone.GOOD_NEWS if me in self.rules.team(seat) else Tone.BAD_NEWS, seat
        )

    def _ending(self, winners: Team, pack: Pack) -> Iterator[TextLine]:
        say, memory, names = self._say, self.memory, self._names
        memory.end()
        if self._brief:
            key = names.side(winners, "ending.brief")
            yield TextLine(self.catalog(key, team=names.team(winners)), Tone.ENDING)
            return
        yield TextLine(ending.result(say, memory, winners, pack), Tone.ENDING)
        if memory.round == 1:  # Only a lesson ends so soon, and it has no past to recall.
            return
        texts = (
            ending.turning_points(say, memory, winners),
            ending.dogs_of_the_day(say, memory, pack),
        )
        yield from (TextLine(text, Tone.ENDING) for text in texts if text)
        yield from (line._replace(continues=False) for line in self._speech.at_the_end(winners))
        last = self._remarks.farewell(), say.once("ending.night") or say("ending.plain_night")
        yield from (TextLine(text, Tone.ENDING) for text in last if text)

    def _in_short(self, plays: list[PlayedCard]) -> list[TextLine]:
        """The last time round the table, after the latest catches and arrivals before it."""
        earlier, last = plays[: -self.rules.seats], plays[-self.rules.seats :]
        news = [play for play in earlier if play.catches or play.arrivals]
        told = news[-_OLDER_NEWS_IN_A_RECAP:] + last
        return [self._line_of(play, in_brief(self._names, play)) for play in told]

    def _line_of(self, play: PlayedCard, text: str) -> TextLine:
        return TextLine(
            text,
            tone_of(play, self.seating.me),
            play.played.seat,
            in_a_line=in_a_line(self._names, play),
            is_news=play.is_news,
        )

    def _standing(self, view: SeatView) -> list[TextLine]:
        lines = [TextLine(score_line(self._names, view))]
        if view.hand:
            cards = self._names.cards(view.hand)
            lines.append(TextLine(self.catalog("story.recap.hand", cards=cards)))
        return lines


def _only_dog(play: PlayedCard, facts: str) -> Dog | None:
    named = [dog for dog, _ in each_dog(play.before) if dog_name(dog) in facts]
    return named[0] if len(named) == 1 else None


def _with_packs(events: Sequence[Event], view: SeatView) -> list[tuple[Event, Pack]]:
    """Each event with the dogs as it found them, worked back from the view."""
    pack, found = view.pack, []
    for event in reversed(events):
        if isinstance(event, Played):
            for trip in reversed(event.trips):
                pack = before_trip(pack, trip)
        found.append((event, pack))
    return found[::-1]
