"""The characters and their voices: what a bot or Barry says, in the story and in the chat."""

import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from dog_engine.dogs import Dog, Pack
from dog_engine.variant import Rules, Team
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.story.past import Past
from dog_tui.story.places import ground_won
from dog_tui.story.played_card import PlayedCard
from dog_tui.story.remark_candidates import GREAT_SWAP
from dog_tui.story.standings import clear_leaders
from dog_tui.story.variety import VariantPicker

# Keys of the `speech` catalogue, and the names of the table's bots.
TEMPERAMENTS = ("robo", "tinker", "volt", "gizmo", "pixel", "widget", "zap")


def dog_key(dog: Dog) -> str:
    return dog_name(dog).lower()


def nature(catalog: Catalog, dog: Dog) -> str:
    """What follows "Cora is": `a poodle who counts the cards`."""
    return catalog(f"dogs.{dog_key(dog)}.nature")


def temperament(seating: Seating, seat: int) -> str | None:
    """None for a person, in whose mouth the story puts no words."""
    if seat not in seating.bots:
        return None
    first_name = seating.names[seat].lower().partition(" ")[0]
    return first_name if first_name in TEMPERAMENTS else TEMPERAMENTS[seat]


BARRY = None


class Cue(NamedTuple):
    """A chance to speak. The occasion is a key under the speaker's name in `speech`."""

    speaker: int | None  # A seat, or Barry.
    occasion: str
    dog: Dog | None = None


class Speech:
    def __init__(self, say: VariantPicker, rules: Rules) -> None:
        self._say, self._rules = say, rules
        self._pause = 3 * rules.seats  # Turns between two spoken lines.
        self._turn = self._pause
        self._last_spoke: dict[int | None, int] = {}
        self._last_occasion = ""

    def after_play(self, play: PlayedCard) -> list[TextLine]:
        self._turn += 1
        return self._if_due(list(self._cues(play)), self._pause)

    def after_fold(self, seat: int) -> list[TextLine]:
        self._turn += 1
        is_mine = seat == self._say.names.seating.me
        return self._if_due([Cue(BARRY if is_mine else seat, "folds")], self._pause)

    def after_gift(self, giver: int) -> list[TextLine]:
        """Only to the one who got it, and never about the cards that the giver keeps."""
        occasion = "gives" if len(self._rules.team(giver)) > 1 else "gives_rival"
        return self._if_due([Cue(giver, occasion)], self._pause)

    def at_round(self, pack: Pack) -> list[TextLine]:
        """Barry fills a long silence."""
        me, leaders = self._say.names.seating.me, clear_leaders(self._rules, pack)
        cues = [Cue(BARRY, "muses")]
        if leaders is None:
            cues.insert(0, Cue(BARRY, "level"))
        elif me is not None:
            cues.insert(0, Cue(BARRY, "ahead" if me in leaders else "behind"))
        return self._if_due(cues, self._pause * (2 if self._say.names.seating.bots else 1))

    def on_old_scores(self, past: Past) -> list[TextLine]:
        """How I stand with one of the bots, and what that bot makes of it."""
        say, seating = self._say, self._say.names.seating
        if (me := seating.me) is None:
            return []
        for seat in say.shuffled(sorted(seating.bots - {me})):
            together = seat in self._rules.team(me)
            won, lost = past.score(seating.names[me], seating.names[seat], together=together)
            if won or lost:
                standing = "leads" if lost > won else "trails" if won > lost else "even"
                occasion = "partner" if together else standing
                who = say.names.player(seat)
                score = say(f"story.score.{occasion}", who=who, won=won, lost=lost)
                return [TextLine(score, Tone.STORY), *self.line(Cue(seat, occasion))]
        return []

    def at_the_end(self, winners: Team) -> list[TextLine]:
        """One of the winners, one of the losers, and Barry."""
        me, seats = self._say.names.seating.me, range(self._rules.seats)
        return [
            *self._if_due([Cue(seat, "won") for seat in winners], 0),
            *self._if_due([Cue(seat, "lost") for seat in seats if seat not in winners], 0),
            *self.line(Cue(BARRY, "watched" if me is None else "won" if me in winners else "lost")),
        ]

    def line(self, cue: Cue) -> list[TextLine]:
        """Nothing if the speaker is a person, or has nothing new to say."""
        names, seat = self._say.names, cue.speaker
        if seat is BARRY and not names.seating.has_barry:
            return []
        voice = "barry" if seat is BARRY else temperament(names.seating, seat)
        text = voice and self._say.once(
            f"speech.{voice}.{cue.occasion}",
            who="" if seat is BARRY else names.player(seat),
            dog=names.dog(cue.dog) if cue.dog else "",
        )
        if not text:
            return []
        self._last_spoke[seat], self._last_occasion = self._turn, cue.occasion
        return [TextLine(text, Tone.SPEECH, seat, continues=True)]

    def _if_due(self, cues: list[Cue], pause: int) -> list[TextLine]:
        """Whoever has been silent longest speaks, on another subject than the last speaker's."""
        if self._turn - max(self._last_spoke.values(), default=0) < pause:
            return []
        for cue in sorted(cues, key=lambda cue: self._last_spoke.get(cue.speaker, 0)):
            if cue.occasion != self._last_occasion and (lines := self.line(cue)):
                return lines
        return []

    def _cues(self, play: PlayedCard) -> Iterator[Cue]:
        rules, seat, me = self._rules, play.played.seat, self._say.names.seating.me

        def concerning(owner: int, occasion: str, dog: Dog) -> Cue:
            return Cue(BARRY if owner == me else owner, occasion, dog)

        for victim, _ in play.catches[:1]:
            if victim.seat not in rules.team(seat):
                yield concerning(victim.seat, "caught", victim)
                yield concerning(seat, "catches", victim)
        for trip in play.arrivals[:1]:
            yield concerning(trip.dog.seat, "barn", trip.dog)
        if play.is_swap:
            other = play.played.trips[1]
            if other.dog.seat not in rules.team(seat) and ground_won(rules, other) <= -GREAT_SWAP:
                yield concerning(other.dog.seat, "swapped", other.dog)


_OCCASIONS = ("good_game", "greeted")
_MOST_ANSWERS = 2


def bot_answers(names: Names, speaker: str, message: str) -> list[TextLine]:
    """The bots that are named answer; a greeting that names only people is left to them."""
    seating = names.seating
    occasion = next((each for each in _OCCASIONS if _mentions(message, _phrases(each))), None)
    if occasion is None:
        return []
    others = [seat for seat, name in enumerate(seating.names) if name and name != speaker]
    named = [seat for seat in others if _mentions(message, [seating.names[seat]])]
    bots = [seat for seat in named or others if seat in seating.bots]
    chance, answers = Random(f"{speaker} {message}"), []
    for seat in chance.sample(bots, min(len(bots), _MOST_ANSWERS)):
        key = f"speech.{temperament(seating, seat)}.{occasion}"
        texts = names.catalog.variants(key, who=names.player(seat), name=speaker)
        answers.append(TextLine(chance.choice(texts), Tone.SPEECH, seat))
    return answers


def _phrases(occasion: str) -> list[str]:
    """People greet in any language, whichever their screen is in."""
    catalogs = (Catalog(language, plain) for language in LANGUAGES for plain in (False, True))
    return [phrase for catalog in catalogs for phrase in catalog.entry(f"speech.heard.{occasion}")]


def _mentions(message: str, phrases: Iterable[str]) -> bool:
    pattern = "|".join(map(re.escape, phrases))
    return re.search(rf"(?<!\w)(?:{pattern})(?!\w)", message, re.IGNORECASE) is not None
