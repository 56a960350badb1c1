"""Names for players, teams, dogs, cards and numbers, in the forms that a sentence needs.

Grammar stays in the catalogues. A template asks for a form, as in `{card.the}` or `{dog.his}`, and
a sentence about a player comes twice: under `me` for "you play" and under `them` for "Mia plays".
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.variant import Rules, Team
from dog_tui.language.catalog import Catalog
from dog_tui.language.dogs_and_landmarks import dog_name, is_female
from dog_tui.language.seating import Seating


class Phrase(str):
    """Words of the catalogue's own. `{phrase.cap}` opens a sentence with them."""

    @property
    def cap(self) -> str:
        return self[:1].upper() + self[1:]


@dataclass(frozen=True)
class Name:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class CardName(Name):
    a: str  # As an object: "plays a King", "spielt einen König".
    the: str  # As an object too.
    subject: str  # Opens a sentence: "A King", "Ein König".
    your: str  # Opens one too: "Your King", "Deine Dame".


@dataclass(frozen=True)
class PlayerName(Name):
    s: str  # The possessive.


@dataclass(frozen=True)
class TeamName(Name):
    cap: str  # Opens a sentence. People's names stay as they wrote them.
    mates: str  # Without me.


@dataclass(frozen=True)
class DogName(Name):
    s: str
    he: Phrase
    him: Phrase
    to_him: Phrase  # The German dative.
    his: Phrase  # German adds the ending: `{dog.his}em Stall`.


@dataclass(frozen=True)
class Number(Name):
    """Spelled out up to twelve, so that it is not taken for a card."""

    cap: str
    steps: Phrase  # "one step", "five steps"
    times: Phrase  # From two up: "twice", "five times"


def card_name(catalog: Catalog, card: Card) -> CardName:
    forms = ("card", "a_card", "the_card", "card_subject", "your_card")
    return CardName(*(catalog(f"basics.{form}.{card}") for form in forms))


def number_name(catalog: Catalog, number: int) -> Number:
    spelled = catalog.entry("basics.numbers")
    word = Phrase(spelled[number] if 0 <= number < len(spelled) else number)
    steps = catalog("basics.steps", count=number, n=word)
    times = catalog("basics.twice") if number == 2 else catalog("basics.times", n=word)
    return Number(word, word.cap, Phrase(steps), Phrase(times))


@dataclass(frozen=True)
class Names:
    catalog: Catalog
    seating: Seating

    def about(self, seat: int, key: str, /, **values: object) -> str:
        """The sentence about this player, who is `{who}` in it."""
        return self.catalog(self.person(seat, key), who=self.player(seat), **values)

    def person(self, seat: int, key: str) -> str:
        return f"{key}.{'me' if seat == self.seating.me else 'them'}"

    def side(self, team: Sequence[int], key: str) -> str:
        """A sentence about a team comes four times: for `me`, `us`, `one` other and `them`."""
        alone, together = ("me", "us") if self.seating.me in team else ("one", "them")
        return f"{key}.{alone if len(team) == 1 else together}"

    def player(self, seat: int) -> PlayerName:
        name = self.seating.names[seat]
        return PlayerName(name, self._possessive(name))

    def players(self, seats: Iterable[int]) -> str:
        """As the subject of a sentence, with me first: "you and Mia"."""
        me_first = sorted(seats, key=lambda seat: seat != self.seating.me)
        return self.catalog.listing([self.about(seat, "basics.player") for seat in me_first])

    def team(self, team: Sequence[int]) -> TeamName:
        mates = (seat for seat in team if seat != self.seating.me)
        everyone = Phrase(self.players(team))
        opening = everyone.cap if self.seating.me in team else everyone
        return TeamName(everyone, opening, self.players(mates))

    def teams(self, rules: Rules) -> list[Team]:
        """Mine first."""
        return sorted(rules.all_teams(), key=lambda team: self.seating.me not in team)

    def dog(self, dog: Dog) -> DogName:
        name = dog_name(dog)
        pronouns = self.catalog.entry(f"basics.pronouns.{'female' if is_female(dog) else 'male'}")
        return DogName(name, self._possessive(name), *map(Phrase, pronouns))

    def dogs(self, dogs: Iterable[Dog]) -> str:
        return self.catalog.listing([dog_name(dog) for dog in dogs])

    def card(self, card: Card) -> CardName:
        return card_name(self.catalog, card)

    def cards(self, cards: Iterable[Card]) -> str:
        return ", ".join(self.catalog(f"basics.card.{card}") for card in cards)

    def number(self, number: int) -> Number:
        return number_name(self.catalog, number)

    def _possessive(self, name: str) -> str:
        ends_in_s = name.lower().endswith(("s", "ß", "x", "z"))
        return self.catalog("basics.owner_s" if ends_in_s else "basics.owner", name=name)
