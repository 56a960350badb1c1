"""Decides what the panel beside my hand shows: my move, or a question that is no move."""

from typing import NamedTuple

from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_net.client.events import LinkState
from dog_net.protocol.codes import Permission
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.draft.selection import Selection
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.text_line import Tone
from dog_tui.prompt import types as cmd
from dog_tui.prompt.reader import Preview
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import MenuRow, QuestionKind
from dog_tui.story.words.move_options import OptionWords
from dog_tui.story.words.notices import link_status
from dog_tui.story.words.position import outlook
from dog_tui.story.words.refusals import stuck_label, why_stuck_card
from dog_tui.tui.drawing.cards import SPECIAL_CARDS
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.screens.table.game_status import card_line
from dog_tui.tui.screens.table.option_rows import OptionRows
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.widgets.move_panel import PanelContent, plain_row

_NEWS = (Tone.BAD_NEWS, Tone.GOOD_NEWS, Tone.CATCH)


class AnswerAt(NamedTuple):
    number: int


class _Choices(NamedTuple):
    """The open question, or the one thing that is left to do."""

    text: str = ""
    answers: tuple[MenuRow, ...] = ()
    is_armed: bool = False  # Enter takes the first answer without an arrow being pressed.


class GamePanel:
    def __init__(self, sitting: Sitting, selection: Selection) -> None:
        self._sitting, self._session, self._selection = sitting, sitting.session, selection
        self._choices = _Choices()
        self._entered_early: object = None
        self.index: int | None = None  # Among the answers.
        self.problem = ""  # Shown until the next key.

    @property
    def answers(self) -> tuple[MenuRow, ...]:
        return self._choices.answers

    @property
    def answer(self) -> MenuRow | None:
        return None if self.index is None else self.answers[self.index]

    def move(self, step: int) -> None:
        first = 0 if step > 0 else -1
        self.index = (first if self.index is None else self.index + step) % len(self.answers)

    def take(self, answer: MenuRow) -> None:
        if answer.command:
            self._sitting.run(answer.command)

    def note_early_enter(self) -> None:
        self._entered_early = self._moment

    def content(
        self, view: SeatView, preview: Preview | None, has_story: bool, task: str
    ) -> PanelContent:
        question = self._open_choices(view)
        if question != self._choices:
            self._choices, self.index = question, 0 if question.is_armed else None
        if preview and preview.note and (preview.problem or not preview.draft):
            return PanelContent([[Span(preview.note, "warning" if preview.problem else "text")]])
        if self.problem:
            return PanelContent([[Span(self.problem, "warning")]])
        content = self._asking() if question.text else self._choosing(view, has_story)
        if task and not has_story and not question.text:
            return PanelContent([[Span(task, "coach", bold=True)]], content.rows, least_rows=1)
        if self._entered_early == self._moment:
            key = "down_first" if content.rows else "right_first"
            advice = Span(self._session.catalog(f"screens.game.{key}"), "accent", bold=True)
            return PanelContent([[advice]], content.rows)
        return content

    @property
    def _moment(self) -> object:
        selection = self._selection
        return selection.draft, selection.slot, selection.cursor, self._choices, self.index

    def _open_choices(self, view: SeatView) -> _Choices:
        session, catalog = self._session, self._session.catalog

        def only(key: str, command: cmd.Command) -> tuple[MenuRow, ...]:
            return (MenuRow(key, catalog(f"screens.game.{key}"), command),)

        question, draft = session.question, self._selection.draft
        is_choosing = self._selection.slot is not None or bool(
            draft and (draft.among or draft.passing)
        )
        if question and question.kind is QuestionKind.CONFIRM:
            return _Choices(question.text, question.answers)
        if question and question.kind is QuestionKind.ENDING:
            return _Choices(question.text, question.answers, bool(question.answers))
        if (curtain := session.curtain) and not (question and question.kind is QuestionKind.TABLE):
            return _Choices(curtain.text, only("lift_curtain", cmd.LiftCurtain()), True)
        if view.winners:
            winners = catalog.listing([session.seating.names[seat] for seat in view.winners])
            see_result = only("see_result", cmd.OpenPage(cmd.Page.RESULT))
            return _Choices(catalog("screens.replay.won", names=winners), see_result, True)
        if is_choosing:
            return _Choices()
        if question and question.kind is QuestionKind.TABLE:
            return _Choices(question.text, question.answers)
        if session.link.state is LinkState.CLOSED:
            return _Choices(link_status(catalog, session.link)[0], only("leave", cmd.LeaveTable()))
        if Permission.TAKE_BACK in session.table.may:
            return _Choices(
                catalog("screens.game.bot_plays"), only("take_back", cmd.Autoplay(False))
            )
        return _Choices()

    def _asking(self) -> PanelContent:
        rows = [
            plain_row(each.label, at == self.index, AnswerAt(at))
            for at, each in enumerate(self.answers)
        ]
        return PanelContent([[Span(self._choices.text, bold=True)]], rows)

    def _choosing(self, view: SeatView, has_story: bool) -> PanelContent:
        session, selection, catalog = self._session, self._selection, self._session.catalog
        wording = OptionWords(catalog, session.warns)
        options = OptionRows(self._sitting.marks, wording, session.prompts, selection)
        rows, draft = options.rows(), selection.draft
        if selection.counters:
            title, shared = (
                Span(catalog("screens.ask.7"), bold=True),
                options.steps_shared(selection.counters),
            )
            return PanelContent(self._with_enter([[title, Span("  "), *shared], shared]), rows)
        titles, notes = _move_titles(session, view, selection), []
        if not has_story and selection.slot is None and (news := self._news()):
            titles = [[Span(news, "accent")]] if rows else titles
            notes = [] if rows else [[Span(news, "faint")]]
        elif draft and draft.ask in (DraftStep.CARD, DraftStep.GIFT):
            notes = [[Span(catalog("screens.game.pick"), "faint")]]
        elif draft and draft.card and draft.card in SPECIAL_CARDS and view.phase is Phase.GIVE:
            notes = [[Span(card_line(session, draft.card), "faint")]]
        return PanelContent(self._with_enter(titles), rows, notes)

    def _with_enter(self, titles: list[list[Span]]) -> list[list[Span]]:
        """Adds what Enter will do, for where there is room."""
        selection, draft = self._selection, self._selection.previewed
        if not selection.is_ready or draft is None:
            return titles
        if selection.counters and not selection.in_options:
            key = "begins"
        elif draft.action is None:
            key = "goes_on"
        else:
            key = (
                "gives"
                if draft.view.phase is Phase.GIVE
                else "folds"
                if draft.passing and not draft.card
                else "plays"
            )
        return [
            [*titles[0], Span(f"  {self._session.catalog(f'screens.enter.{key}')}", "accent")],
            *titles,
        ]

    def _news(self) -> str:
        """The last catch since my last card, or else the last thing told."""
        sitting = self._sitting
        lines = sitting.lines[sitting.old_lines :]
        caught = any(trip.caught for trip in sitting.recent_trips)
        important = [line for line in lines if line.tone in _NEWS] if caught else []
        told = [line for line in lines if line.seat is not None and line.tone is not Tone.SPEECH]
        return (important or told)[-1].text if important or told else ""


def _move_titles(session: PlayerSession, view: SeatView, selection: Selection) -> list[list[Span]]:
    """What I am asked or, when nothing, what I am waiting for. The longest wording first."""
    catalog, draft = session.catalog, selection.draft
    card = None if selection.slot is None else view.hand[selection.slot]
    if (
        card
        and view.phase is Phase.PLAY
        and (why := why_stuck_card(catalog, session.seating, view, card))
    ):
        return [[Span(why, "warning")]]
    if (asked := session.table.undo_request) and not card:
        names = session.table.names
        others = catalog.listing([names[seat] for seat in asked.waiting_for])
        text = catalog("screens.game.undo_awaited", name=names[asked.seat], others=others)
        return [[Span(text, "accent")]]
    if draft is None or (view.phase is Phase.GIVE and view.gift and not card):
        return [
            [Span(card_line(session, card) if card else outlook(catalog, session.seating, view))]
        ]
    if view.phase is Phase.GIVE:
        return [[Span(session.prompts.question(Draft(view)), bold=True)]]
    if draft.ask is DraftStep.FOLD or draft.passing:
        causes = ", ".join(
            dict.fromkeys(stuck_label(catalog, view, card) or "" for card in view.hand)
        )
        return [
            [Span(text, bold=True)]
            for text in catalog.variants("screens.game.stuck", causes=causes)
        ]
    return [[Span(_move_question(session, draft), bold=True)]]


def _move_question(session: PlayerSession, draft: Draft) -> str:
    catalog, rank = session.catalog, draft.played_as
    if rank is None or rank is JOKER or draft.among:
        return session.prompts.bare_question(draft)
    if rank is JACK:
        key = "swap_with" if draft.ask is DraftStep.TARGET else "swap"
        question = catalog(f"screens.ask.{key}", dog=dog_name(draft.dog) if draft.dog else "")
    elif rank is SEVEN:
        question = catalog("screens.ask.7")
    elif len(uses := _uses_offered(draft)) == 1:
        key = "out" if uses == {0} else "back" if min(uses) < 0 else "run"
        question = catalog(f"screens.ask.{key}", steps=abs(min(uses)))
    elif rank in STARTERS and 0 not in uses:
        question = catalog("screens.ask.one_or_eleven")
    else:
        question = catalog(f"screens.ask.{rank}")
    return catalog("screens.ask.as_joker", question=question) if draft.card is JOKER else question


def _uses_offered(draft: Draft) -> set[int]:
    """In steps, with 0 for coming out."""
    moves = [choice.draft for choice in draft.choices] or [draft]
    return {trip.steps for move in moves for trip in move.trips}
