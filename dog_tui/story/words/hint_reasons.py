"""Barry's hints, and their reasons, which claim only what the engine has checked.

A reason has two sentences at most: the case for the advice, and the case against the other choice.
"""

from dataclasses import dataclass

from dog_engine.actions import Action, Give, Play
from dog_engine.board import HOME, in_barn
from dog_engine.bots.advice import Advice, Case, Explanation, Fact, HintReason
from dog_engine.bots.move_facts import position_of
from dog_engine.cards import JACK, JOKER, Card
from dog_engine.view import SeatView
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names, Phrase
from dog_tui.language.seating import Seating

_TWO_WAYS = (Card.ACE, JOKER)  # The card alone does not say how far they run.


def hint_reason(
    catalog: Catalog, seating: Seating, view: SeatView, advice: Advice, *, was_played: bool = False
) -> str:
    """`was_played` says that the other choice is the one that the player made."""
    words = _Reasons(catalog, Names(catalog, seating), view)
    case, other, other_case, forced = advice.explanation
    if catalog.has(plain := f"hints.plain.{advice.explanation.reason}"):
        return words.filled(plain, case.gains[0])
    if forced:
        every_move = catalog("hints.sentence.forced", price=words.fact(forced))
        return f"{every_move} {words.case_for(catalog('hints.subject.after_forced'), case)}"
    first = words.case_for(catalog("hints.subject.advice"), case)
    if other is None:
        return first
    subject = words.my_choice(other) if was_played else words.choice(other, advice.action)
    return f"{first} {words.case_against(subject, other_case)}"


def objection(catalog: Catalog, seating: Seating, view: SeatView, explanation: Explanation) -> str:
    """The case against the player's choice alone. Empty if no fact tells against it."""
    case = explanation.other_case
    if case.price is None or case.price.reason is HintReason.PLAYS_OUT_WORSE:
        return ""
    words = _Reasons(catalog, Names(catalog, seating), view)
    return words.case_against(words.my_choice(explanation.other), case)


def hint_from_barry(catalog: Catalog, view: SeatView, move: str, reason: str) -> str:
    wordings = catalog.variants("speech.barry.hint", advice=f"{move} {reason}".strip())
    return wordings[view.decision % len(wordings)]


def _only_the_door_differs(one: Play, other: Play) -> bool:
    return one.card is other.card and one.move[0][:3] == other.move[0][:3]


@dataclass(frozen=True)
class _Reasons:
    catalog: Catalog
    names: Names
    view: SeatView

    def case_for(self, subject: str, case: Case) -> str:
        if not case.gains and case.price:
            return self._sentence("least_harm", subject, case)
        case = case._replace(gains=case.gains or (Fact(HintReason.BEST_OUTLOOK),))
        return self._sentence("gain_and_price" if case.price else "gain", subject, case)

    def case_against(self, subject: str, case: Case) -> str:
        if not case.gains:
            return self._sentence("price", subject, case)
        if case.price and case.price.reason is HintReason.CLOSE_CALL:
            return self._sentence("close_call", subject, case)
        return self._sentence("gain_and_price" if case.price else "lesser_gain", subject, case)

    def my_choice(self, action: Play | Give | None) -> str:
        return self.catalog(f"hints.subject.{'my_gift' if isinstance(action, Give) else 'my_move'}")

    def choice(self, action: Play | Give, advised: Action) -> str:
        """A choice as the subject of a sentence, in words that tell it from the advised one."""
        assert self.view.seat is not None
        card = self.names.card(action.card)
        if isinstance(action, Give):
            return Phrase(self.catalog("hints.subject.gift", card=card)).cap
        _, trips = position_of(self.view).after(self.view.seat, action)
        first, dogs = trips[0], [self.names.dog(trip.dog) for trip in trips]
        if action.rank is JACK:
            kind = "swap"
        elif len(trips) > 1:
            kind = "split"
        elif first.origin == HOME:
            kind = "start"
        elif isinstance(advised, Play) and _only_the_door_differs(action, advised):
            kind = "turn_in" if in_barn(first.target) else "run_on"
        else:
            kind = "back" if first.steps < 0 else "run_as" if action.card in _TWO_WAYS else "run"
        shares = [
            self.catalog("hints.subject.share", dog=dog, steps=trip.steps)
            for dog, trip in zip(dogs, trips, strict=True)
        ]
        values = {"dog": dogs[0], "other": dogs[-1], "steps": first.steps, "card": card}
        words = self.catalog(f"hints.subject.{kind}", shares=self.catalog.listing(shares), **values)
        return Phrase(words).cap

    def fact(self, fact: Fact) -> str:
        return self.filled(f"hints.fact.{fact.reason}", fact)

    def filled(self, key: str, fact: Fact) -> str:
        assert self.view.seat is not None
        catalog, names, (_, dogs, cards, number, _) = self.catalog, self.names, fact
        use = f"hints.use.{cards[0]}" if cards else ""
        return catalog(
            key,
            dog=names.dog(dogs[0]) if dogs else None,
            dogs=names.dogs(dogs),
            others=names.dogs(dogs[1:]),
            owner=names.player(dogs[-1].seat) if dogs else None,
            count=number,
            steps=catalog("basics.steps", count=number, n=number),
            cards=catalog.listing([names.card(card).the for card in cards]),
            any_card=catalog.listing([names.card(card).a for card in cards], "or"),
            use=catalog(use) if use and catalog.has(use) else "",
            partner=names.player(self.view.rules.gift_to(self.view.seat)),
        )

    def _sentence(self, shape: str, subject: str, case: Case) -> str:
        gains = [self.fact(gain) for gain in case.gains]
        if len(gains) > 1:
            gains = [self.catalog("hints.sentence.two_gains", first=gains[0], second=gains[1])]
        price = self.fact(case.price) if case.price else ""
        return self.catalog(f"hints.sentence.{shape}", it=subject, gain="".join(gains), price=price)
