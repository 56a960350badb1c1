"""A stop of the journey as a scenario, in which Barry keeps the goal in view."""

import asyncio
from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import takewhile
from random import Random
from typing import NamedTuple

from dog_engine.actions import Action, Give, Shuffle
from dog_engine.bots import Advice, HintReason
from dog_engine.bots.hint_reasons import explain
from dog_engine.bots.pointer import Prospect, ranked_options, shut_out
from dog_engine.events import Event, RoundBegan
from dog_engine.game import Phase
from dog_engine.goals import Measure, Quest
from dog_engine.illegal_move import IllegalMove
from dog_engine.notation import entry_text, parse_entry
from dog_engine.record import Acted, Moment, shuffled
from dog_engine.view import SeatView, legal_actions, view_of
from dog_net.client.events import Update
from dog_tui.draft.draft import Draft
from dog_tui.journey.stops.terms import MIA, PLAYER, RIVAL, all_deals, all_terms, deck_for
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.scenario import Scenario, is_same_move
from dog_tui.prompt import types as cmd
from dog_tui.session.guide import Badge, Briefing, Ending, Mood, OwnVerb
from dog_tui.session.results import Result, refusal, reply
from dog_tui.settings.model import SettingsStore
from dog_tui.story.words.move_prompts import MovePrompts
from dog_tui.story.words.position import look
from dog_tui.story.words.seats import seating_by_names

_CLEARLY_SAFER = 0.15  # Less risk than another move has, for a hint to say so.
_FOR_MIA = (HintReason.LETS_IN, HintReason.LETS_LINE_UP)
_OPENS_OR_ENDS = (Tone.CHAPTER, Tone.ENDING)


class Favour(StrEnum):
    """What a puzzle can earn for a stop."""

    PEEK = "peek"  # The first rival plays with open cards.
    LEAD = "lead"  # A head start.


class Description(NamedTuple):
    rounds: str
    goal: str
    ribbon: str
    habit: str
    rivals: tuple[str, str]


class StopResult(NamedTuple):
    goal: bool
    ribbon: bool
    events: list[Event]
    word: str  # Barry's.


def describe(place: str, catalog: Catalog) -> Description:
    rounds, page = all_terms()[place].rounds, f"stops.{place}"
    first, second = catalog.entry(f"{page}.rivals")
    return Description(
        catalog(f"stops.rounds.{rounds or 'game'}"),
        catalog(f"{page}.goal"),
        catalog(f"{page}.ribbon"),
        catalog(f"{page}.habit"),
        (first, second),
    )


class Stop(Scenario):
    leads_back = True  # To the place.
    lends_seat = True

    def __init__(
        self,
        store: SettingsStore,
        place: str,
        deal: int,
        favours: frozenset[Favour] = frozenset(),
        played: Sequence[str] = (),
        on_step: Callable[[list[str]], object] = lambda _: None,
    ) -> None:
        """Any number is a `deal`, and the next number another.

        `on_step` is given the entries so far after each one. With those as `played`, the stop goes
        on where it was. Raises `ValueError` for entries that cannot have been played here.
        """
        self._place, self._terms, self._deal = place, all_terms()[place], deal
        first, second = store.settings.catalog.entry(f"stops.{place}.names")
        names = store.settings.name, first, "Mia", second
        seating = seating_by_names(names, PLAYER, frozenset(range(1, len(names))))
        super().__init__(store, seating, self._terms.opening(Favour.LEAD in favours))
        self.is_whole_game = self._terms.rounds is None
        self.result: StopResult | None = None  # Until it has been played to its end.
        self._peeks, self._leads = Favour.PEEK in favours, Favour.LEAD in favours
        self._quests = [self._terms.quest(self.opening)]  # Before each moment, and after the last.
        self._told = self.quest
        self._options: tuple[SeatView, list[Prospect]] | None = None  # Behind the latest hint.
        self._on_step: Callable[[list[str]], object] = lambda _: None
        self._go_through(played)
        self._on_step = on_step

    @property
    def quest(self) -> Quest:
        return self._quests[-1]

    @property
    def is_over(self) -> bool:
        return self.quest.is_over

    @property
    def briefing(self) -> Briefing:
        catalog, quest, about = self.catalog, self.quest, describe(self._place, self.catalog)
        title = self._round_titles(self.view.round)
        hands = {RIVAL: self.game.hands[RIVAL]} if self._peeks and not self.is_over else {}
        if not self.is_over:
            task = self._task(about)
            task = f"{title[0]}. {task}" if self.plain else task
            return Briefing(title, task, catalog.variants("stops.tip"), open_hands=hands)
        state = "ribbon" if quest.has_ribbon else "goal" if quest.has_goal else "missed"
        badge = Badge(catalog(f"stops.badge.{state}"), Mood.GOOD if quest.has_goal else Mood.BAD)
        go_on = catalog("tutorial.next")
        verbs = ["go_on"] if self.result else []
        ending = Ending(self._verdict(), verbs, TextLine(go_on, Tone.GUIDE))
        return Briefing(title, go_on if self.plain else "", badge=badge, ending=ending)

    @property
    def verbs(self) -> list[OwnVerb]:
        onward = self.verb("go_on", self.go_on, cmd.Skip(), cmd.AutoMove())
        return [
            *([onward] if self.result else []),
            self.verb("goal", lambda: reply(*self._terms_in_words())),
            self.verb("take_back", self._refuse_undo, self.UNDO, listed=False),
            self.verb("leave", self.leave, cmd.LeaveTable()),
        ]

    # Playing.

    def shuffle(self) -> Shuffle:
        chance = Random(f"{self._place} {self._deal} {self.game.round}")
        if self._terms.rounds is None:
            return shuffled(self.game, chance)
        deals = [
            each for each in all_deals()[self._place] if each.suits_head_start or not self._leads
        ]
        return deck_for(deals[self._deal % len(deals)], chance)

    async def rival_action(self, view: SeatView) -> Action:
        assert view.seat is not None
        bot = self._terms.bot(view.seat, self.quest)
        chance = Random(f"{self._deal} {view.decision} {view.seat}")
        if self._terms.habit is None:  # Only a wolf thinks for long enough to need a process.
            return await self.worker.run_or_fall_back(bot, view, chance)
        return await asyncio.to_thread(bot, view, chance)

    def follow(self, moment: Moment) -> None:
        self._quests.append(self.quest.after(moment.events, moment.after))
        self._on_step([entry_text(each.entry) for each in self.moments])

    def _go_through(self, played: Sequence[str]) -> None:
        for entry in map(parse_entry, played):
            if self.is_over or not isinstance(entry, Acted | Shuffle):
                raise ValueError(f"{entry_text(entry)[:20]!r} has no place in this stop")
            try:
                self.enter(entry)
            except IllegalMove as illegal:
                raise ValueError(f"{entry_text(entry)[:20]!r} is illegal") from illegal
        if not self.moments:
            self.enter(self.shuffle())

    def _refuse_undo(self) -> Result:
        return refusal(self.catalog("stops.no_undo"))

    # Hints.

    async def think(self, view: SeatView) -> Advice:
        if self._terms.habit is None:  # The goal is the game.
            return await super().think(view)
        options = await asyncio.to_thread(ranked_options, self.quest, view)
        self._options = view, options
        action = options[0].action if options else legal_actions(view)[0]
        return Advice(action, explain(view, action))

    def reason(self, catalog: Catalog, seating: Seating, view: SeatView, advice: Advice) -> str:
        """What the move does for the goal, or else the plainest fact in its favour."""
        options = self._options[1] if self._options and self._options[0] == view else []
        fact = advice.explanation.reason
        if len(options) < 2 or (fact in _FOR_MIA and self._counts_mia):
            return super().reason(catalog, seating, view, advice)
        action, plan, risk = options[0]
        goal = self.quest.ribbon if self.quest.has_goal else self.quest.goal
        is_safer = any(other.risk >= risk + _CLEARLY_SAFER for other in options)
        names, shut = Names(catalog, seating), shut_out(goal, self.quest.tally)
        cards = plan.cards
        if isinstance(action, Give):
            key = "withholds" if is_safer else "keeps" if plan.reaches and cards else ""
            cards = tuple(each.action.card for each in options if each.risk) or cards
        elif plan.reaches:
            key = "then" if cards else "reaches"
        elif is_safer:
            key = "holds_off" if shut and not goal.at_least else "safer"
        else:
            may_not_fold = any(bound.measure is Measure.FOLDS for bound in goal.at_most)
            key = "lasts" if may_not_fold and cards else ""
        if not key and fact is not HintReason.BEST_OUTLOOK:
            return super().reason(catalog, seating, view, advice)
        return catalog(
            f"stops.hint.{key or 'nearest'}",
            aim=catalog(f"stops.aim.{'ribbon' if self.quest.has_goal else 'goal'}"),
            cards=catalog.listing([names.card(card).the for card in cards]),
            count=len(cards),
            rival=names.player(RIVAL),
        )

    @property
    def _counts_mia(self) -> bool:
        return any(MIA in bound.seats for bound in self.quest.goal.at_least)

    # Words.

    def words(self, update: Update, narrated: list[TextLine]) -> list[TextLine]:
        """The narrator tells the moves. Its farm, its talk and its ending belong to other games."""
        assert update.view
        lines = [line for line in narrated if line.tone is not Tone.SPEECH]
        began = [event for event in update.events if isinstance(event, RoundBegan)]
        is_fresh = all(moment.before.phase is not Phase.PLAY for moment in self.moments)
        if update.catch_up:
            opening = [TextLine(" ".join(self._terms_in_words()[1:]), Tone.STORY)]
            if self.plain and is_fresh:  # Dogs are out already, and there is no board to show it.
                opening += look(self.catalog, self.seating, update.view)[1:-1]
            lines = opening if is_fresh else [*opening, *lines]
        else:
            lines = list(takewhile(lambda line: line.tone not in _OPENS_OR_ENDS, lines))
        if began and (is_fresh or not update.catch_up):
            lines += self._round_opening(began[-1], update.view)
        if update.view.decision == self.view.decision:
            lines += self._news_of_goal()
        return lines

    def _round_titles(self, number: int) -> list[str]:
        rounds = self._terms.rounds
        key = "game" if rounds is None else "last" if number == rounds else "some"
        return self.catalog.variants(f"stops.round.{key}", round=number, rounds=rounds)

    def _round_opening(self, began: RoundBegan, view: SeatView) -> list[TextLine]:
        catalog, names = self.catalog, Names(self.catalog, self.seating)
        leads = catalog(names.person(began.leader, "story.leads"), who=names.player(began.leader))
        dealt = catalog("story.dealt", cards=names.cards(view.hand))
        return [
            TextLine(self._round_titles(began.round)[0], Tone.CHAPTER),
            TextLine(f"{leads} {dealt}", Tone.STORY),
        ]

    def _terms_in_words(self) -> list[str]:
        catalog, about = self.catalog, describe(self._place, self.catalog)
        aims = catalog("stops.task.both", goal=about.goal, ribbon=about.ribbon)
        seating, advice = (catalog(f"stops.{self._place}.{each}") for each in ("seating", "advice"))
        return [f"{about.rounds}. {aims}", seating, about.habit, advice]

    def _task(self, about: Description) -> str:
        quest, goal = self.quest, about.goal
        for bound in quest.goal.at_least:
            if bound.number > 1:
                goal += f" ({bound.count(quest.tally)}/{bound.number})"
        key = "ribbon" if quest.has_goal else "both" if quest.has_ribbon is None else "goal"
        return self.catalog(f"stops.task.{key}", goal=goal, ribbon=about.ribbon)

    def _news_of_goal(self) -> list[TextLine]:
        before, now = self._told, self.quest
        self._told = now
        if now is before:
            return []
        if now.is_over:
            self.think_over(self._sum_up)
            return [TextLine(self._verdict(), Tone.GOOD_NEWS if now.has_goal else Tone.BAD_NEWS)]
        if now.has_goal and not before.has_goal:
            return [TextLine(self.catalog("stops.news.goal"), Tone.GOOD_NEWS)]
        if now.has_ribbon is False and before.has_ribbon is None:
            return [TextLine(self.catalog("stops.news.no_ribbon"), Tone.BAD_NEWS)]
        return []

    def _verdict(self) -> str:
        quest = self.quest
        broken = [each for each in quest.goal.at_most if each.count(quest.tally) > each.number]
        if quest.has_goal:
            key = "ribbon" if quest.has_ribbon else "goal"
        else:
            key = broken[0].measure if broken else "rounds" if self._terms.rounds else "game"
        return self.catalog(f"stops.verdict.{key}")

    async def _sum_up(self) -> None:
        catalog, quest = self.catalog, self.quest
        word = catalog(f"stops.{self._place}.{'won' if quest.has_goal else 'lost'}")
        if not quest.has_goal and self._terms.habit:
            word = f"{word} {await asyncio.to_thread(self._missed_chance)}".strip()
        events = [event for moment in self.moments for event in moment.events]
        self.result = StopResult(bool(quest.has_goal), bool(quest.has_ribbon), events, word)

    def _missed_chance(self) -> str:
        """The last turn at which a clearly better way to the goal was open, if there was one."""
        for quest, moment in reversed(list(zip(self._quests, self.moments, strict=False))):
            if not isinstance(moment.entry, Acted) or moment.entry.seat != PLAYER:
                continue
            view, made = view_of(moment.before, PLAYER), moment.entry.action
            options = ranked_options(quest, view)
            mine = next((each for each in options if is_same_move(view, each.action, made)), None)
            if mine is None:
                continue
            best = options[0]
            is_way = best.plan.reaches and not mine.plan.reaches
            if is_way or best.risk + _CLEARLY_SAFER <= mine.risk:
                prompts = MovePrompts(self.catalog, self.seating)
                drafts = (Draft.of(view, each) for each in (made, best.action))
                chosen, better = (prompts.outcome(each).rstrip(".") for each in drafts)
                key = f"stops.missed.{'way' if is_way else 'safer'}"
                return self.catalog(key, round=view.round, made=chosen, move=better)
        return ""
