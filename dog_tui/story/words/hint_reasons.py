"""Barry's hints, and their reasons, which claim only what the engine has checked.

A reason has two sentences at most: the case for the advice, and the case against the other choice.
"""

from dataclasses import dataclass
from itertools import groupby

from dog_engine.actions import Action, Give, Play, Run
from dog_engine.board import HOME, in_barn
from dog_engine.bots.advice import Advice, Case, Explanation, Fact, HintReason
from dog_engine.bots.move_facts import position_of
from dog_engine.cards import JACK, JOKER, Card, Cards
from dog_engine.view import SeatView, legal_actions
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names, Phrase
from dog_tui.language.seating import Seating

_TWO_WAYS = (Card.ACE, JOKER)  # The card alone does not say how far they run.
_LONGEST_PLAN = 3  # More cards are counted, and not listed.
_NO_OBJECTION = (
    HintReason.LIKEWISE,
    HintReason.LACKS,
    HintReason.PLAYS_OUT_WORSE,
)
_CLOSE = (HintReason.CLOSE_CALL, HintReason.ONLY_ORDER)


def hint_reason(
    catalog: Catalog, seating: Seating, view: SeatView, advice: Advice, *, was_played: bool = False
) -> str:
    """`was_played` says that the other choice is the one that the player made."""
    words = _Reasons(catalog, Names(catalog, seating), view)
    case, other, other_case, forced = advice.explanation
    if catalog.has(plain := f"hints.plain.{advice.explanation.reason}"):
        return words.filled(plain, case.gains[0])
    if forced:
        shape = "every_gift" if isinstance(advice.action, Give) else "every_move"
        every_move = catalog(f"hints.sentence.{shape}", price=words.fact(forced))
        if not case.gains:
            return every_move
        return f"{every_move} {words.case_for(catalog('hints.subject.after_forced'), case)}"
    first = words.case_for(catalog("hints.subject.advice"), case)
    if other is None:
        return first
    subject = words.my_choice(other) if was_played else words.choice(other, advice.action)
    opening = (*other_case.gains, *other_case.prices)[0]
    if is_shared := words.fact(opening) in map(words.fact, (*case.gains, *case.prices)):
        subject = catalog("hints.subject.also", it=subject)
    return f"{first} {words.case_against(Phrase(subject).cap, other_case, is_shared)}"


def objection(catalog: Catalog, seating: Seating, view: SeatView, explanation: Explanation) -> str:
    """The case against the player's choice alone. Empty if no fact tells against it."""
    gains, prices = (
        tuple(fact for fact in part if fact.reason not in _NO_OBJECTION)
        for part in explanation.other_case
    )
    if not prices:
        return ""
    words = _Reasons(catalog, Names(catalog, seating), view)
    subject = Phrase(words.my_choice(explanation.other)).cap
    return words.case_against(subject, Case(gains, prices), is_shared=False)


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
        if not case.gains and case.prices:
            return self._sentence("least_harm", subject, case)
        case = case._replace(gains=case.gains or (Fact(HintReason.BEST_OUTLOOK),))
        return self._sentence("gain_and_price" if case.prices else "gain", subject, case)

    def case_against(self, subject: str, case: Case, is_shared: bool) -> str:
        gains, prices = case
        if prices and prices[-1].reason in _CLOSE and len(gains + prices) > 1:
            said = Case(gains, prices[:-1])
            shape = "gain_and_price" if all(said) else "gain" if gains else "price"
            sentence = self._sentence(shape, subject, said).removesuffix(".")
            return self.catalog(f"hints.sentence.{prices[-1].reason}", sentence=sentence)
        if not gains:
            return self._sentence("price", subject, case)
        shape = "gain_and_price" if prices else "gain" if is_shared else "lesser_gain"
        return self._sentence(shape, subject, case)

    def my_choice(self, action: Play | Give | None) -> str:
        return self.catalog(f"hints.subject.{'my_gift' if isinstance(action, Give) else 'my_move'}")

    def choice(self, action: Play | Give, advised: Action) -> str:
        """A choice as the subject of a sentence, in words that tell it from the advised one."""
        assert self.view.seat is not None
        card = self.names.card(action.card)
        if isinstance(action, Give):
            return self.catalog("hints.subject.gift", card=card)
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
        elif self._passes_open_door(action):
            kind = "run_past"
        elif action.card is Card.FOUR and first.steps > 0:
            kind = "forwards"
        else:
            kind = "back" if first.steps < 0 else "run_as" if action.card in _TWO_WAYS else "run"
        shares = [
            self.catalog("hints.subject.share", dog=dog, steps=trip.steps)
            for dog, trip in zip(dogs, trips, strict=True)
        ]
        values = {"dog": dogs[0], "other": dogs[-1], "steps": first.steps, "card": card}
        return self.catalog(f"hints.subject.{kind}", shares=self.catalog.listing(shares), **values)

    def _passes_open_door(self, play: Play) -> bool:
        run = play.move[0]
        if not isinstance(run, Run) or run.barn:
            return False
        return Play(play.card, (run._replace(barn=True),)) in legal_actions(self.view)

    def fact(self, fact: Fact) -> str:
        return self.filled(f"hints.fact.{fact.reason}", fact)

    def filled(self, key: str, fact: Fact) -> str:
        assert self.view.seat is not None
        catalog, names, (_, dogs, cards, number, _, instead) = self.catalog, self.names, fact
        listed = self._cards(cards)
        use = f"hints.use.{cards[0]}" if cards else ""
        return catalog(
            key,
            dog=names.dog(dogs[0]) if dogs else None,
            dogs=names.dogs(dogs),
            others=names.dogs(dogs[1:]),
            owner=names.player(dogs[-1].seat) if dogs else None,
            count=number,
            instead=instead,
            steps=catalog("basics.steps", count=number, n=number),
            cards=listed,
            plan=listed
            if len(cards) <= _LONGEST_PLAN
            else catalog("hints.cards.many", n=len(cards)),
            any_card=catalog.listing([names.card(card).a for card in cards], "or"),
            use=catalog(use) if use and catalog.has(use) else "",
            partner=names.player(self.view.rules.gift_to(self.view.seat)),
        )

    def _cards(self, cards: Cards) -> str:
        words: list[str] = []
        for card, same in groupby(cards):
            name, times = self.names.card(card).the, len([*same])
            key = "hints.cards.twice" if times == 2 else "hints.cards.times"
            words.append(self.catalog(key, card=name, n=times) if times > 1 else name)
        return self.catalog.listing(words)

    def _sentence(self, shape: str, subject: str, case: Case) -> str:
        gain, price = map(self._clauses, case)
        return self.catalog(f"hints.sentence.{shape}", it=subject, gain=gain, price=price)

    def _clauses(self, facts: tuple[Fact, ...]) -> str:
        *others, last = [self.fact(each) for each in facts] or [""]
        if not others:
            return last
        return self.catalog("hints.sentence.several", others=", ".join(others), last=last)
