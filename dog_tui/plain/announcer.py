"""Says in words what the full screen keeps in view: the lobby, the question, the result.

Each is said once, when it changes.
"""

from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.table_state import TableState
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.flows.invitation_text import directions
from dog_tui.language.names import Names
from dog_tui.plain.console import Console
from dog_tui.plain.menu import numbered
from dog_tui.plain.pages import tell_statistics
from dog_tui.plain.piped_input import wants_input
from dog_tui.prompt.moves.errors import not_now
from dog_tui.prompt.moves.listing import question_with_answers
from dog_tui.session.guide import Briefing
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import QuestionKind
from dog_tui.session.shared_keyboard import Curtain
from dog_tui.story.narrator import winners_line
from dog_tui.story.words.seats import clock_line, company, match_score, roster

_RETOLD_LINES = 10


class Announcer:
    def __init__(self, console: Console, session: PlayerSession) -> None:
        self._console, self._session = console, session
        self._table: TableState | None = None
        self._draft: Draft | None = None
        self._asked: str | None = None
        self._briefed: list[str] = []
        self._curtain: Curtain | None = None
        self._is_exposed = False  # Whether a hand may be on the screen.
        self._was_hosting = self._knows_hurry = False
        self._offered: str | None = None

    @property
    def winners(self) -> str | None:
        view = self._session.view
        return winners_line(self._session.seating, view.winners) if view and view.winners else None

    def announce(self) -> None:
        session, before = self._session, self._table
        self._table = table = session.table
        self._hide_last_hand()
        if briefing := session.guide.briefing:
            self._brief(briefing)
        else:
            if session.invitation and not self._was_hosting:
                self.invitation()
            self._was_hosting = session.invitation is not None
            if before is None or (before.stage, before.game) != (table.stage, table.game):
                self._new_stage()
            elif table.stage is Stage.LOBBY:
                self._changes(before, table)
            self._offer_last_table()
            if before and before.pace != table.pace:
                self._console.say(self._console.catalog("session.setting.pace", value=table.pace))
        self._question()
        self._offer_hurry()
        curtain = session.curtain
        if curtain and curtain != self._curtain:
            self._console.say(curtain.text)
        self._curtain = curtain

    def repeat(self) -> None:
        """Has the open question asked again."""
        self._draft = self._asked = self._curtain = None
        self._briefed = []

    def repeat_question(self) -> None:
        self._asked = None

    def invitation(self) -> None:
        console = self._console
        if invitation := self._session.invitation:
            for text, _ in directions(console.catalog, invitation, logged=not console.interactive):
                console.say_exactly(text)

    def _brief(self, briefing: Briefing) -> None:
        """The task and the open hands, whenever they have changed and it is for me to act."""
        catalog, names = self._console.catalog, Names(self._console.catalog, self._session.seating)
        hands = (
            catalog("scenario.open_hand", name=names.player(seat), cards=names.cards(cards))
            for seat, cards in briefing.open_hands.items()
            if cards
        )
        lines = [*filter(None, [briefing.task]), *hands]
        if wants_input(self._session):
            self._console.say(*(line for line in lines if line not in self._briefed))
            self._briefed = lines

    def _hide_last_hand(self) -> None:
        """The end of the story is told again, since the next person has yet to read it."""
        session, console = self._session, self._console
        if session.curtain is None:
            self._is_exposed |= bool(session.view and session.view.hand)
        elif self._is_exposed:
            self._is_exposed = False
            if console.wipe():
                console.tell(session.story[-_RETOLD_LINES:])

    def _offer_hurry(self) -> None:
        """Once, when I first have no card left and the bots play on."""
        session, console = self._session, self._console
        is_out = session.view is not None and not session.view.hand
        if is_out and session.can_hurry and console.interactive and not self._knows_hurry:
            self._knows_hurry = True
            console.say(console.catalog("plain.only.hurry"))

    def _offer_last_table(self) -> None:
        offer = self._session.last_table_offer
        if offer and offer != self._offered:
            self._console.say(self._console.catalog("plain.lobby.last_time", offer=offer))
        self._offered = offer

    def _new_stage(self) -> None:
        console, catalog, session = self._console, self._console.catalog, self._session
        table = session.table
        if table.stage is Stage.LOBBY:
            role = (
                "owner"
                if Permission.BEGIN in table.may
                else "guest"
                if table.me is not None
                else "watcher"
            )
            console.say("", table.name, *roster(catalog, table), catalog(f"plain.lobby.{role}"))
        elif table.stage is Stage.PLAYING:
            if table.me is not None:
                console.say(catalog("plain.playing" if table.hints else "plain.playing_unaided"))
            elif session.is_shared_table:
                console.say(catalog("shared_table.plain"))
            elif Permission.TAKE_SEAT in table.may:
                console.say(catalog("plain.watching"))
        elif winners := self.winners:
            if session.finished:
                tell_statistics(console, session.seating, session.finished)
            role = "watcher" if table.me is None else "guest"
            if Permission.REMATCH in table.may:
                role = "queue" if table.queue else "owner"
            console.say(
                match_score(catalog, table), *company(catalog, table), catalog(f"plain.over.{role}")
            )
            console.say_exactly(winners)

    def _changes(self, before: TableState, table: TableState) -> None:
        catalog = self._console.catalog
        known = roster(catalog, before)
        self._console.say(*(row for row in roster(catalog, table) if row not in known))
        if Permission.BEGIN in table.may - before.may:
            self._console.say(catalog("plain.lobby.owner"))

    def _question(self) -> None:
        console, session = self._console, self._session
        if session.guide.briefing and session.busy:
            return  # A scenario is ahead of what has been told of it.
        draft, question = session.draft, session.question
        asked = question.yes_or_no if question else None
        if question and asked != self._asked:
            if question.kind is QuestionKind.REMARK:
                console.say(console.catalog("talk.offer_plain", question=asked))
            elif question.kind is not QuestionKind.ENDING:
                console.say(console.catalog("plain.yes_or_no", question=asked))
            elif len(question.answers) > 1:
                labels = numbered([answer.label for answer in question.answers])
                console.say(console.catalog("scenario.what_now"), *labels)
        self._asked = asked
        if draft is self._draft or (draft and draft.ask is DraftStep.DONE):
            return
        self._draft = draft
        if draft is None or session.view is None:
            return
        if session.table.seats[draft.seat].stand_in:
            self._draft = None  # To be asked on taking the seat back.
            return
        if draft.seat not in session.view.waiting_for:
            circle = draft.view.rules.gift_circle(draft.seat)
            others = [session.table.seats[seat] for seat in circle if seat != draft.seat]
            if any(seat.kind is SeatKind.PERSON for seat in others):
                console.say(f"{not_now(session.context)} {console.catalog('plain.gift')}")
            return
        if len(session.local_names) > 1 and draft == Draft(draft.view):
            console.say(console.catalog("plain.hand_of", name=session.table.my_name))
        console.say(*question_with_answers(session.context, draft))
        if console.interactive and (only := draft.only_action):
            key = "plain.only.fold" if only.passing else "plain.only.move"
            console.say(console.catalog(key, move=session.prompts.outcome(only)))
        if (left := session.seconds_left()) is not None:
            console.say(clock_line(console.catalog, session.table.clock, left))
