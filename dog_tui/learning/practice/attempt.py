"""One sitting at an exercise: the moves made, the help taken, the verdict, and Barry's words."""

from collections.abc import Callable
from enum import StrEnum

from dog_engine.actions import Action, Give, Play
from dog_engine.board import has_won
from dog_engine.bots import Advice
from dog_engine.bots.advice import HintReason
from dog_engine.bots.endgame import winning_line
from dog_engine.bots.hint_reasons import explain_difference
from dog_engine.bots.move_facts import position_of, standing
from dog_engine.cards import JOKER, Card, Cards
from dog_engine.game import Game, Phase, apply
from dog_engine.movegen import may_win_with
from dog_engine.record import Acted, Moment
from dog_engine.review import grade_attempt
from dog_engine.view import SeatView, view_of
from dog_net.client.events import Update
from dog_tui.draft.draft import Draft
from dog_tui.language.names import Names
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.learning.practice.exercise import (
    Dilemma,
    Endgame,
    Exercise,
    ExerciseOutcome,
    Mistake,
    Motif,
)
from dog_tui.learning.scenario import Scenario, is_same_move
from dog_tui.prompt import types as cmd
from dog_tui.session.guide import Badge, Briefing, Ending, Mood, OwnVerb
from dog_tui.session.results import Result, refusal
from dog_tui.settings.model import SettingsStore
from dog_tui.story.words.hint_reasons import hint_reason, objection
from dog_tui.story.words.move_prompts import MovePrompts
from dog_tui.story.words.position import look


class Verdict(StrEnum):
    PENDING = "pending"  # Only playouts can tell.
    RIGHT = "right"
    AS_GOOD = "as-good"
    SAME_MISTAKE = "same-mistake"
    OTHER_MISTAKE = "other-mistake"
    WORSE = "worse"  # Than a dilemma's answer.
    WON = "won"
    WIN_LOST = "win-lost"
    SHOWN = "shown"  # The player has followed the answer to its end.

    @property
    def is_success(self) -> bool:
        return self in (Verdict.RIGHT, Verdict.AS_GOOD, Verdict.WON)

    @property
    def is_failure(self) -> bool:
        return self in (
            Verdict.SAME_MISTAKE,
            Verdict.OTHER_MISTAKE,
            Verdict.WORSE,
            Verdict.WIN_LOST,
        )


class Attempt(Scenario):
    """Nobody else ever moves: an endgame's rivals are out, and the rest end after one action."""

    is_aside = leads_back = True

    def __init__(
        self,
        store: SettingsStore,
        exercise: Exercise,
        heading: str = "",
        *,
        on_outcome: Callable[[ExerciseOutcome], object] = lambda _: None,
        has_next: bool = False,
    ) -> None:
        super().__init__(store, exercise.seating, _game_behind(exercise.view))
        self.exercise = exercise
        self.verdict: Verdict | None = None  # None while it is the player's move.
        self.outcome: ExerciseOutcome | None = None  # The best so far.
        self.follows_answer = False
        self._heading, self._on_outcome, self._has_next = heading, on_outcome, has_next
        self._hints = 0  # For the present position.
        self._is_introduced = False

    @property
    def is_over(self) -> bool:
        return self.verdict is not None

    @property
    def briefing(self) -> Briefing:
        catalog, verdict = self.catalog, self.verdict
        title = [self._heading or catalog("screens.game.round", round=self.opening.round)]
        state = verdict or ("shown" if self.follows_answer else "open")
        badge = Badge(catalog(f"practice.badge.{state}"), _mood(verdict))
        help_lines = catalog.entry("practice.plain.help")
        if verdict:
            tips = catalog.variants("practice.tip.verdict")
            return Briefing(title, "", tips, help_lines, badge, ending=self._ending(verdict))
        tips = catalog.variants("practice.tip.open")
        proposal = self._right_actions(self.game)[0] if self.follows_answer else None
        return Briefing(title, self._task, tips, help_lines, badge, proposal)

    @property
    def verbs(self) -> list[OwnVerb]:
        def unless_thinking(run: Callable[[], Result]) -> Callable[[], Result]:
            thinking = refusal(self.catalog("practice.in_short.pending"))
            return (lambda: thinking) if self.verdict is Verdict.PENDING else run

        moves = len(self.moments)
        return [
            self.verb("hint", unless_thinking(self._hint), cmd.Hint(), listed=not self.verdict),
            self.verb("answer", unless_thinking(self._show_answer), cmd.AutoMove()),
            self.verb("take_back", unless_thinking(self._undo), self.UNDO, listed=moves > 1),
            self.verb("again", unless_thinking(self._restart), listed=moves > 0),
            self.verb("next", self._next, cmd.Skip(), listed=self._has_next),
            self.verb("leave", self.leave, cmd.LeaveTable()),
        ]

    def follow(self, moment: Moment) -> None:
        assert isinstance(moment.entry, Acted)
        view, action = view_of(moment.before, self.me), moment.entry.action
        if self.follows_answer:
            right = self._right_actions(moment.before)[0]
            self.follows_answer = is_same_move(view, action, right)
        self._hints = 0
        self.say([TextLine(self._described(view, action), Tone.STORY, self.me)])
        verdict = self._judge(moment.after, action)
        self._conclude(Verdict.SHOWN if verdict and self.follows_answer else verdict)
        if self.verdict is Verdict.PENDING:
            self.think_over(lambda: self._grade(action))

    def words(self, update: Update, narrated: list[TextLine]) -> list[TextLine]:
        """The story of a game that is not being played is left untold."""
        was_introduced, self._is_introduced = self._is_introduced, True
        return [] if was_introduced else self._opening_words()

    # Judging.

    def _judge(self, game: Game, action: Action) -> Verdict | None:
        exercise = self.exercise
        if isinstance(exercise, Endgame):
            if has_won(game.rules, game.board, self.me):
                return Verdict.WON
            return None if self._way_to_win(game) else Verdict.WIN_LOST
        if is_same_move(exercise.view, action, exercise.better):
            return Verdict.RIGHT
        if isinstance(exercise, Dilemma):
            return Verdict.WORSE
        is_old = is_same_move(exercise.view, action, exercise.played)
        return Verdict.SAME_MISTAKE if is_old else Verdict.PENDING

    async def _grade(self, action: Action) -> None:
        mistake = self.exercise
        assert isinstance(mistake, Mistake)
        is_fault = True  # Of folding, where an idle Jack would have kept the hand.
        if isinstance(action, Play | Give):
            graded = self.worker.run_or_fall_back(
                grade_attempt, mistake.view, action, mistake.better
            )
            is_fault = (await graded).grade.is_fault
        self._conclude(Verdict.OTHER_MISTAKE if is_fault else Verdict.AS_GOOD)

    def _conclude(self, verdict: Verdict | None) -> None:
        self.verdict = verdict
        if verdict and verdict.is_success:
            self._note(ExerciseOutcome.FIRST_TRY)
        elif verdict and verdict.is_failure:
            self._note(ExerciseOutcome.TRIED)
        self.say(self._verdict_words())

    def _note(self, outcome: ExerciseOutcome) -> None:
        if (outcome := outcome.after(self.outcome)) is not self.outcome:
            self.outcome = outcome
            self._on_outcome(outcome)

    def _right_actions(self, game: Game) -> tuple[Play | Give, ...]:
        """The right move, or a way to win. Only for a position that has one."""
        exercise = self.exercise
        if not isinstance(exercise, Endgame):
            return (exercise.better,)
        done = game.decision - self.opening.decision
        made = [moment.entry for moment in self.moments[:done]]
        if made == [Acted(self.me, play) for play in exercise.solution[:done]]:
            return exercise.solution[done:]
        return self._way_to_win(game)

    def _way_to_win(self, game: Game) -> tuple[Play, ...]:
        line = winning_line(game.rules, game.board, self.me, game.hands[self.me])
        assert line is not None, "an endgame is small enough to be searched to its end"
        return line

    # Verbs.

    def _hint(self) -> Result:
        if self.follows_answer or (self.verdict and not self.verdict.is_failure):
            return self._show_answer()
        if self.verdict:
            self._go_back(to_the_start=False)
        self._note(ExerciseOutcome.TRIED)
        self._hints += 1
        lines = self._hint_words()
        return Result(lines) if lines else self._show_answer()

    def _show_answer(self) -> Result:
        """Goes back to a position from which there is one."""
        if self.verdict:
            self._go_back(to_the_start=self.verdict is not Verdict.WIN_LOST)
        self._note(ExerciseOutcome.TRIED)
        self.follows_answer = True
        self.retell()
        return Result(self._answer_words())

    def _undo(self) -> Result:
        if not (self.moments or self.follows_answer):
            return refusal(self.catalog("scenario.nothing_played"))
        if len(self.moments) < 2:
            return self._restart()
        self.say([self._line("taken_back", Tone.STORY)])
        self._go_back(to_the_start=False)
        return Result()

    def _restart(self) -> Result:
        self.say([self._line("from_the_start", Tone.STORY)])
        self._go_back(to_the_start=True)
        return Result()

    def _go_back(self, to_the_start: bool) -> None:
        del self.moments[0 if to_the_start else -1 :]
        self.verdict, self.follows_answer = None, False
        self.retell()

    def _next(self) -> Result:
        return self.go_on() if self._has_next else self.leave()

    # Words.

    @property
    def _task(self) -> str:
        if self.follows_answer:
            return "" if self.plain else self.catalog("practice.task.answer")
        if isinstance(self.exercise, Endgame):
            return self.catalog("practice.task.puzzle", count=len(self.view.hand))
        if isinstance(self.exercise, Dilemma):
            return self._of_motif(self.exercise, "task")
        return self.catalog(f"practice.task.{self.opening.phase}")

    def _ending(self, verdict: Verdict) -> Ending:
        text, onward = self.catalog(f"practice.in_short.{verdict}"), "leave"
        if verdict is Verdict.PENDING:
            return Ending(text, (), no_move=TextLine(text, Tone.PROBLEM), shows_hand=True)
        if self._has_next:
            onward = "next"
        if verdict.is_failure:
            verbs = ["take_back" if len(self.moments) > 1 else "again", "answer", onward]
        elif verdict is Verdict.AS_GOOD:
            verbs = [onward, "answer", "again"]
        else:
            verbs = list(dict.fromkeys((onward, "again", "leave")))
        return Ending(text, verbs, self._line("no_move", Tone.PROBLEM), shows_hand=True)

    def _opening_words(self) -> list[TextLine]:
        view = self.exercise.view
        if isinstance(self.exercise, Mistake):
            line = self._line(f"opening.{view.phase}", Tone.SPEECH, round=view.round)
        elif isinstance(self.exercise, Dilemma):
            line = TextLine(self._of_motif(self.exercise, "setting"), Tone.SPEECH)
        else:
            partner = self.seating.names[view.rules.partner(self.me)]
            line = self._line("opening.puzzle", Tone.SPEECH, partner=partner)
        if not self.plain:
            return [line]
        heading = [TextLine(self._heading, Tone.CHAPTER)] * bool(self._heading)
        board = look(self.catalog, self.seating, view)
        return [*heading, line, *board, TextLine(self.catalog("practice.plain.how"))]

    def _verdict_words(self) -> list[TextLine]:
        exercise, verdict = self.exercise, self.verdict
        if verdict is None or verdict is Verdict.PENDING:
            return []
        if verdict is Verdict.SHOWN:
            return self._lesson(exercise) if isinstance(exercise, Endgame) else []
        only_jokers = set(self.view.hand) == {JOKER} and not may_win_with(self.game.rules, JOKER)
        key = "joker-last" if verdict is Verdict.WIN_LOST and only_jokers else verdict
        tone = Tone.GOOD_NEWS if verdict.is_success else Tone.BAD_NEWS
        lines = [self._line(f"verdict.{key}", tone)]
        if isinstance(exercise, Mistake):
            if verdict is Verdict.RIGHT:
                lines += self._proof(exercise)
        elif isinstance(exercise, Dilemma):
            lines += self._proof(exercise) if verdict.is_success else self._disproof(exercise)
        elif verdict.is_success:
            # Another way to win may have done without the idea.
            played = self.game.discards[len(self.opening.discards) :]
            if played == tuple(play.card for play in exercise.solution):
                lines += self._lesson(exercise)
        return lines

    def _hint_words(self) -> list[TextLine]:
        """Each hint tells more than the last. Nothing when only the answer is left."""
        exercise, number, view = self.exercise, self._hints, self.view
        if not self.moments:
            if number == 1 and isinstance(exercise, Endgame):
                return self._lesson(exercise)[1:]
            if number == 1 and isinstance(exercise, Mistake):
                return self._then(exercise)
            if number == 1 and isinstance(exercise, Dilemma):
                return [TextLine(self._of_motif(exercise, "tip"), Tone.GUIDE)]
            number -= 1
        if number > 1 or view.phase is Phase.GIVE or len(set(view.hand)) == 1:
            return []
        card = self.catalog(f"basics.the_card.{self._right_actions(self.game)[0].card}")
        return [self._line("hint.card", Tone.GUIDE, card=card)]

    def _answer_words(self) -> list[TextLine]:
        exercise, game, steps = self.exercise, self.game, []
        for action in self._right_actions(game):
            steps.append(TextLine(self._described(view_of(game, self.me), action)))
            game, _ = apply(game, self.me, action)
        if isinstance(exercise, Endgame):
            return [self._line("answer.puzzle", Tone.TABLE), *steps]
        label = self._line("answer.mistake", Tone.TABLE)
        return [label, *steps, *self._proof(exercise)]

    def _lesson(self, puzzle: Endgame) -> list[TextLine]:
        idea = f"idea.{puzzle.idea}"
        return [self._line(f"{idea}.name", Tone.CHAPTER), self._line(f"{idea}.tip", Tone.GUIDE)]

    def _then(self, mistake: Mistake) -> list[TextLine]:
        """What was played in the game, and what it cost."""
        move = TextLine(self._described(mistake.view, mistake.played))
        return [self._line("then", Tone.TABLE, count=mistake.points_lost), move]

    def _proof(self, exercise: Mistake | Dilemma) -> list[TextLine]:
        """Barry's reason for the answer, and the figures behind it."""
        view, better = exercise.view, exercise.better
        if isinstance(exercise, Mistake):
            other, loss, figures = exercise.played, exercise.loss, self._then(exercise)
        else:
            other, loss = exercise.lure, exercise.loss_by(exercise.lure)
            best, second, *_ = (round(100 * chance) for chance in exercise.chances.values())
            values = {"deals": exercise.deals, "best": best, "second": second}
            figures = [self._line("measured.answer", Tone.TABLE, **values)]
        advice = Advice(better, explain_difference(view, better, other, loss))
        # The other move is named, since "your move" would now seem to be the one just made.
        reason = hint_reason(self.catalog, self.seating, view, advice)
        return [TextLine(reason, Tone.GUIDE), *figures]

    def _disproof(self, dilemma: Dilemma) -> list[TextLine]:
        """What is wrong with the choice just made. It leaves the answer to be found."""
        view, entry = dilemma.view, self.moments[-1].entry
        assert isinstance(entry, Acted) and isinstance(entry.action, Play | Give)
        loss = dilemma.loss_by(entry.action)
        explanation = explain_difference(view, dilemma.better, entry.action, loss)
        reason = objection(self.catalog, self.seating, view, explanation)
        cost = self._line("measured.loss", Tone.GUIDE, count=round(100 * loss))
        return [TextLine(f"{reason} {cost.text}".strip(), Tone.GUIDE)]

    def _of_motif(self, dilemma: Dilemma, key: str) -> str:
        view, names = dilemma.view, Names(self.catalog, self.seating)
        facts = standing(view, self.me, position_of(view))
        last = (fact.dogs[0] for fact in facts if fact.reason is HintReason.LAST_DOG_NEAR)
        leads = "i_lead" if view.leader == self.me else "other_leads"
        return self.catalog(
            f"practice.motif.{dilemma.motif}.{key}",
            partner=names.player(view.rules.partner(self.me)),
            lead=self.catalog(f"practice.opening.{leads}", name=names.player(view.leader)),
            dog=names.dog(next(last)) if dilemma.motif is Motif.LAST_DOG else None,
        )

    def _described(self, view: SeatView, action: Action) -> str:
        return MovePrompts(self.catalog, self.seating).outcome(Draft.of(view, action))

    def _line(self, key: str, tone: Tone, **values: object) -> TextLine:
        return TextLine(self.catalog(f"practice.{key}", **values), tone)


def _mood(verdict: Verdict | None) -> Mood:
    if verdict is None:
        return Mood.OPEN
    return Mood.GOOD if verdict.is_success else Mood.BAD if verdict.is_failure else Mood.QUIET


def _game_behind(view: SeatView) -> Game:
    """A game that looks like this from its seat. The others' cards are never played or shown."""
    assert view.seat is not None
    seats = range(view.rules.seats)
    hands: tuple[Cards, ...] = tuple(
        view.hand if seat == view.seat else (Card.TWO,) * view.hand_sizes[seat] for seat in seats
    )
    return Game(
        rules=view.rules,
        board=view.board,
        pack=view.pack,
        hands=hands,
        stock=(),
        discards=view.discards,
        gifts=tuple(view.gift if seat == view.seat else None for seat in seats),
        phase=view.phase,
        round=view.round,
        leader=view.leader,
        turn=view.seat,
        decision=view.decision,
    )
