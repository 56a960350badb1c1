"""Names for players, dogs, cards and places, in the forms that a sentence needs.

Grammar stays in the catalogues. A template asks for a form, as in `{card.the}` or `{who.s}`, and a
sentence about a player comes twice: under `me` for "you play" and under `them` for "Mia plays".
"""

from collections.abc import Iterable
from dataclasses import dataclass

from dog_engine.board import Place
from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.variant import Rules, Team
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.seating import Seating


@dataclass(frozen=True)
class CardName:
    name: str
    a: str  # As an object: "plays a King", "spielt einen König".
    the: str  # As an object too.
    subject: str  # Opens a sentence: "A King", "Ein König".

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class PlayerName:
    name: str
    s: str  # The possessive.

    def __str__(self) -> str:
        return self.name


def card_name(words: Catalog, card: Card) -> CardName:
    forms = ("card", "a_card", "the_card", "card_subject")
    return CardName(*(words(f"basics.{form}.{card}") for form in forms))


@dataclass(frozen=True)
class Names:
    words: Catalog
    seating: Seating

    def about(self, seat: int, key: str, /, **values: object) -> str:
        """The sentence about this player, who is `{who}` in it."""
        return self.words(self.person(seat, key), who=self.player(seat), **values)

    def person(self, seat: int, key: str) -> str:
        return f"{key}.{'me' if seat == self.seating.me else 'them'}"

    def player(self, seat: int) -> PlayerName:
        name = self.seating.names[seat]
        ends_in_s = name.lower().endswith(("s", "ß", "x", "z"))
        return PlayerName(
            name, self.words(f"basics.{'owner_s' if ends_in_s else 'owner'}", name=name)
        )

    def players(self, seats: Iterable[int]) -> str:
        """As the subject of a sentence, with me first: "you and Mia"."""
        me_first = sorted(seats, key=lambda seat: seat != self.seating.me)
        return self.words.listing([self.about(seat, "basics.player") for seat in me_first])

    def teams(self, rules: Rules) -> list[Team]:
        """Mine first."""
        return sorted(rules.all_teams(), key=lambda team: self.seating.me not in team)

    def dog(self, dog: Dog, speaking_of: int | None = None) -> str:
        """Mine by name. Another's is "Rb" if its owner has just been named, else "Robo's Rb"."""
        if dog.seat in (self.seating.me, speaking_of):
            return self.seating.short_name(dog)
        return f"{self.player(dog.seat).s} {self.seating.tag(dog)}"

    def dogs(self, dogs: Iterable[Dog], speaking_of: int | None = None) -> str:
        return self.words.listing([self.dog(dog, speaking_of) for dog in dogs])

    def field(self, dog: Dog, place: Place) -> str:
        return self.seating.field_name(dog.seat, place)

    def card(self, card: Card) -> CardName:
        return card_name(self.words, card)

    def cards(self, cards: Iterable[Card]) -> str:
        return ", ".join(self.card(card).name for card in cards)
