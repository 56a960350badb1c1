"""Decides what the panel beside my hand and the list of options show: my move, or a question."""

from typing import NamedTuple

from textual.geometry import Size

from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS, Card
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_net.client.events import LinkState
from dog_net.protocol.codes import Permission
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.draft.selection import Selection
from dog_tui.draft.seven_counters import SevenCounters
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.prompt.reader import Preview
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import MenuRow, QuestionKind
from dog_tui.story.words.move_options import Clause, OptionWords
from dog_tui.story.words.notices import link_status
from dog_tui.story.words.position import outlook
from dog_tui.story.words.refusals import why_i_fold, why_stuck_card
from dog_tui.tui.drawing.cards import SPECIAL_CARDS
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.option_list import Clickable, OptionList
from dog_tui.tui.drawing.paragraphs import wrap_spans
from dog_tui.tui.screens.table.game_status import card_line
from dog_tui.tui.screens.table.option_rows import OptionAt, OptionRows
from dog_tui.tui.screens.table.sitting import Sitting
from dog_tui.tui.widgets.move_panel import OptionRow, PanelContent, plain_row

_NEWS = (Tone.BAD_NEWS, Tone.GOOD_NEWS, Tone.CATCH)
_LISTED = (DraftStep.MOVE, DraftStep.JOKER, DraftStep.SWAPPER)
_ROWS_FOR_LIST, _WIDTH_FOR_RANKS = 4, 54


class AnswerAt(NamedTuple):
    number: int


class _Choices(NamedTuple):
    """The open question, or the one thing that is left to do."""

    text: str = ""
    answers: tuple[MenuRow, ...] = ()
    is_armed: bool = False  # Enter takes the first answer without an arrow being pressed.


class Room(NamedTuple):
    """What the window has, besides the panel."""

    has_board: bool
    story_rows: int
    panel: Size

    @property
    def has_list(self) -> bool:
        return self.story_rows >= _ROWS_FOR_LIST

    @property
    def panel_has_ranks(self) -> bool:
        """In one row, with enough left for any sentence."""
        return self.panel.width >= _WIDTH_FOR_RANKS and self.panel.height >= _ROWS_FOR_LIST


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

    @property
    def enter_does(self) -> str:
        """A key of `screens.keys`, or empty where Enter does nothing."""
        selection = self._selection
        if self.answers:
            return "select" if self.answer else ""
        if (move := selection.plays) is None:
            return "go_on" if selection.is_ready else ""
        if move.view.phase is Phase.GIVE:
            return "give"
        return "fold" if move.passing and not move.card else "play"

    @property
    def wording(self) -> OptionWords:
        return OptionWords(self._session.catalog, self._session.warns)

    def content(
        self, view: SeatView, preview: Preview | None, room: Room, task: str
    ) -> PanelContent:
        question = self._open_choices(view)
        if question != self._choices:
            self._choices, self.index = question, 0 if question.is_armed else None
        if preview and preview.note and (preview.problem or not preview.draft):
            return PanelContent([[Span(preview.note, "warning" if preview.problem else "text")]])
        if self.problem:
            return PanelContent([[Span(self.problem, "warning")]])
        content = self._asking() if question.text else self._choosing(view, room)
        if not (room.story_rows or question.text):
            if task:
                return _headed(content, Span(task, "coach", bold=True))
            if self._selection.slot is None and (news := self._news()):
                content = _with_news(content, news, self._selection.is_ready)
        if self._entered_early == self._moment:
            return self._after_early_enter(content, room)
        return content

    def options(self, room: Room) -> OptionList | None:
        draft = self._selection.draft
        if draft is None or not self._is_listed(room):
            return None
        rows = self._rows
        ranks = rows.ranks()
        return OptionList(
            _move_question(self._session, draft),
            rows.listed(),
            self._session.catalog("screens.game.more_choices") if ranks else "",
            () if room.panel_has_ranks else ranks,
        )

    def _after_early_enter(self, content: PanelContent, room: Room) -> PanelContent:
        """Says which key comes first. The question stays, unless that leaves no row for it."""
        key = "down_first" if content.rows else "right_first"
        key = "let_go" if self._selection.is_unasked and not self.answers else key
        advice = [Span(self._session.catalog(f"screens.game.{key}"), "accent", bold=True)]
        title = wrap_spans(content.titles[0], room.panel.width - 2) if content.titles else []
        if content.sentences or len(title) + len(content.rows) >= room.panel.height:
            return content._replace(titles=[advice], notes=(), enter="")
        return content._replace(notes=[advice], enter="")

    @property
    def _rows(self) -> OptionRows:
        return OptionRows(self._sitting.marks, self.wording, self._selection)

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

    def _choosing(self, view: SeatView, room: Room) -> PanelContent:
        selection, catalog = self._selection, self._session.catalog
        draft, previewed, does = selection.draft, selection.previewed, self.enter_does
        if selection.counters:
            content = self._sharing(selection.counters, room)
            does = does if selection.in_options else "begin"
        elif draft and previewed and selection.is_ready and not _moves_no_dog(previewed):
            content = self._moving(draft, previewed, room)
        else:
            content = self._giving_or_waiting(view)
        is_told = does in ("", "fold")
        return content._replace(enter="" if is_told else catalog(f"screens.enter.{does}"))

    def _sharing(self, counters: SevenCounters, room: Room) -> PanelContent:
        catalog, rows, draft = self._session.catalog, self._rows, counters.draft
        shared = rows.steps_shared(counters)
        titles = [[Span(catalog("screens.ask.7"), bold=True), Span("  "), *shared], shared]
        if not room.has_list:
            return PanelContent(titles, rows.counters(counters))
        if not draft.trips:
            key = "counters" if self._selection.in_options else "share"
            return PanelContent(titles, sentences=[[Span(catalog(f"screens.game.{key}"), "faint")]])
        return PanelContent(titles, sentences=list(map(rows.spans, self.wording.sentences(draft))))

    def _moving(self, draft: Draft, option: Draft, room: Room) -> PanelContent:
        """The option that is pointed at, in full."""
        session, selection, wording, rows = self._session, self._selection, self.wording, self._rows
        catalog, marks = session.catalog, self._sitting.marks
        if option.action:
            title, sentences = wording.headline(option), wording.sentences(option)
        elif option.dog and option.played_as is JACK:
            title = catalog("screens.ask.swap_dog", dog=dog_name(option.dog))
            sentences = wording.of_swapper(option)
        elif option.rank and not option.trips:
            title = catalog("screens.ask.as_rank", card=catalog(f"basics.card.{option.rank}"))
            sentences = [[Clause(card_line(session, option.rank))], [Clause("")]]
        else:
            title = session.prompts.bare_question(draft)
            sentences = [[Clause(session.prompts.question(option))]]
        assert selection.cursor
        is_on_ranks = selection.option is not None and isinstance(selection.option.answer, Card)
        ranks = rows.ranks() if room.panel_has_ranks or (is_on_ranks and not room.has_list) else []
        more = Clickable([Span(catalog("screens.game.more"), "accent", bold=True)])
        count = len(selection.rows)
        place = catalog("screens.game.place", number=selection.cursor[0] + 1, count=count)
        return PanelContent(
            [marks.with_names_coloured(Span(title, bold=True))],
            notes=[[Span(text, "faint")] for text in wording.blocked_dogs(draft)],
            sentences=list(map(rows.spans, sentences)),
            place=place if count > 1 and not self._is_listed(room) else "",
            ranks=[more, *ranks] if ranks and room.panel_has_ranks else ranks,
        )

    def _is_listed(self, room: Room) -> bool:
        """Not where there is nothing to compare, or where the board shows it better."""
        selection, draft = self._selection, self._selection.draft
        if draft is None or self.answers or not room.has_list:
            return False
        if draft.ask is DraftStep.TARGET:
            return not room.has_board
        return bool(selection.counters) or (draft.ask in _LISTED and bool(draft.choices))

    def _giving_or_waiting(self, view: SeatView) -> PanelContent:
        session, selection, draft = self._session, self._selection, self._selection.draft
        rows = [
            plain_row(
                session.prompts.outcome(choice.draft), selection.cursor == (at, 0), OptionAt(at)
            )
            for at, (choice, *_) in enumerate(selection.rows)
        ]
        notes = []
        if draft and draft.ask in (DraftStep.CARD, DraftStep.GIFT):
            notes = [[Span(session.catalog("screens.game.pick"), "faint")]]
        elif draft and draft.card and draft.card in SPECIAL_CARDS and view.phase is Phase.GIVE:
            notes = [[Span(card_line(session, draft.card), "faint")]]
        elif self.enter_does == "fold":  # The reason fills the title.
            notes = [[Span(session.catalog("screens.enter.fold"), "accent")]]
        return PanelContent(_move_titles(session, view, selection), rows, notes)

    def _news(self) -> str:
        """The last catch since my last card, or else the last thing told."""
        sitting = self._sitting
        lines = sitting.lines[sitting.old_lines :]
        important = [line for line in lines if line.tone in _NEWS] if sitting.caught else []
        told = [line for line in lines if line.seat is not None and line.tone is not Tone.SPEECH]
        news = (important or told)[-1] if important or told else TextLine("")
        return news.in_a_line or news.text


def _moves_no_dog(draft: Draft) -> bool:
    return draft.passing or draft.view.phase is Phase.GIVE


def _headed(content: PanelContent, title: Span) -> PanelContent:
    """For a window with no story. The title takes the room, but for a row on what Enter does."""
    short = [OptionRow([Clickable(each)], True) for each in content.sentences[-1:]]
    return PanelContent([[title]], content.rows or short, least_rows=1)


def _with_news(content: PanelContent, news: str, is_ready: bool) -> PanelContent:
    if content.rows or is_ready:
        return _headed(content, Span(news, "accent"))
    return content._replace(notes=[[Span(news, "faint")]])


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
        return [[Span(text, bold=True)] for text in why_i_fold(catalog, session.seating, view)]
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
    return question


def _uses_offered(draft: Draft) -> set[int]:
    """In steps, with 0 for coming out."""
    moves = [choice.draft for choice in draft.choices] or [draft]
    return {trip.steps for move in moves for trip in move.trips}
