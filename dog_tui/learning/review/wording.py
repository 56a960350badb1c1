"""Words for a review. Only `better_move` and `reason` give a mistake's answer away."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dog_engine.review import Decision, Grade, Review, SeatReport
from dog_tui.draft.draft import Draft
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.story.words.hint_reasons import hint_reason
from dog_tui.story.words.move_prompts import MovePrompts

LUCK_STEPS = 4  # To either side of average cards.
_STEPS_A_DEVIATION = 2
_WELL_PLAYED, _BADLY_PLAYED = 0.04, 0.1  # The share of faults: `hound` has 1%, and `pup` 6%.


def luck_steps(report: SeatReport) -> int | None:
    """None until the luck is known."""
    if not report.luck_spread:
        return None
    steps = round(_STEPS_A_DEVIATION * report.luck / report.luck_spread)
    return max(-LUCK_STEPS, min(LUCK_STEPS, steps))


def percent(share: float) -> str:
    return f"{round(100 * share)}%"


def points(loss: float) -> int:
    """A fault never reads as costing nothing, nor as much as the next grade."""
    return max(1, int(round(100 * loss, 6)))


def chances_by_round(review: Review) -> list[float]:
    """The chance of winning as each round began, and at the end."""
    firsts: dict[int, float] = {}
    for chance in review.chances[:-1]:
        firsts.setdefault(chance.round, chance.value)
    return [*firsts.values(), *(last.value for last in review.chances[-1:])]


def grade_counts(review: Review) -> dict[Grade, int]:
    counts = Counter(decision.grade for decision in review.decisions)
    return {grade: counts[grade] for grade in Grade if counts[grade]}


@dataclass(frozen=True)
class ReviewWords:
    catalog: Catalog
    seating: Seating

    def grade(self, grade: Grade) -> str:
        return self.catalog(f"review.grade.{grade.name.lower()}")

    def counted(self, grade: Grade, count: int) -> str:
        return self.catalog(f"review.counted.{grade.name.lower()}", count=count)

    def luck(self, report: SeatReport) -> str:
        steps = luck_steps(report)
        if steps is None:
            return ""
        # One step either way is still fair, and only the bar's ends get the strongest words.
        return self.catalog.variants("review.luck")[2 + int(steps / 2)]

    def hand(self, decision: Decision) -> str:
        cards = [self.catalog(f"basics.card.{card}") for card in decision.view.hand]
        return self.catalog(
            "review.held", round=decision.view.round, hand=self.catalog.listing(cards)
        )

    def played(self, decision: Decision) -> str:
        return self._prompts.outcome(Draft.of(decision.view, decision.played))

    def played_briefly(self, decision: Decision) -> str:
        return self._prompts.brief(Draft.of(decision.view, decision.played))

    def judgement(self, decision: Decision) -> str:
        key = f"review.judgement.{decision.grade.name.lower()}"
        if not decision.grade.is_fault:
            return self.catalog(key)
        cost = self.catalog("review.cost", count=points(decision.loss))
        if decision.lost_forced_win:
            cost = self.catalog("review.lost_forced_win")
        return f"{self.catalog(key)} {cost}"

    def fault_heading(self, fault: Decision, faults: Sequence[Decision]) -> str:
        number = faults.index(fault) + 1
        return self.catalog("practice.heading.mistake", number=number, total=len(faults))

    def better_move(self, decision: Decision) -> str:
        assert decision.better
        return self._prompts.outcome(Draft.of(decision.view, decision.better.action))

    def reason(self, decision: Decision) -> str:
        assert decision.better
        return hint_reason(
            self.catalog, self.seating, decision.view, decision.better, was_played=True
        )

    def explanation(self, fault: Decision) -> str:
        return self.catalog("review.barry_explains", reason=self.reason(fault))

    def answer(self, fault: Decision) -> list[TextLine]:
        better = self.catalog("review.plain.better", move=self.better_move(fault))
        return [TextLine(better), TextLine(self.explanation(fault), Tone.GUIDE)]

    def better_moves(self, review: Review) -> str:
        if not review.decisions:
            return self.catalog("review.nothing_to_grade")
        count = len(review.faults)
        return self.catalog(
            "review.better_moves" if count else "review.no_better_move", count=count
        )

    def barry(self, review: Review) -> list[str]:
        """His verdict on a finished review, the longest wording first."""
        if not review.decisions or self.seating.me is None:
            return [""]
        steps = luck_steps(review.seats[self.seating.me]) or 0
        cards = "poor" if steps <= -2 else "good" if steps >= 2 else "fair"
        share = len(review.faults) / len(review.decisions)
        has_blunder = any(each.grade is Grade.BLUNDER for each in review.faults)
        play = "badly" if share > _BADLY_PLAYED else "mixed"
        if share <= _WELL_PLAYED and not has_blunder:
            play = "well"
        remark = self.catalog(f"review.barry.{cards}.{play}")
        return self.catalog.variants("review.says_barry", remark=remark)

    @property
    def _prompts(self) -> MovePrompts:
        return MovePrompts(self.catalog, self.seating)
