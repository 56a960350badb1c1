"""Says in words what the full screen keeps in view: the lobby, the question, the result.

Each is said once, when it changes.
"""

from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.table_state import TableState
from dog_tui.commands.error_text import not_now
from dog_tui.commands.legal_moves import question_with_answers
from dog_tui.launch.invitation_text import directions
from dog_tui.move_draft.draft import Draft, DraftStep
from dog_tui.narration.narrator import winners_line
from dog_tui.plain.console import Console
from dog_tui.plain.piped_input import wants_input
from dog_tui.plain.results import tell_statistics
from dog_tui.session.player_session import Sitting
from dog_tui.text.roster import match_score, roster


class Announcer:
    def __init__(self, console: Console, sitting: Sitting) -> None:
        self._console, self._sitting = console, sitting
        self._table: TableState | None = None
        self._draft: Draft | None = None
        self._offer: str | None = None
        self._task = ""

    @property
    def winners(self) -> str | None:
        view = self._sitting.view
        return winners_line(self._sitting.seating, view.winners) if view and view.winners else None

    def announce(self) -> None:
        sitting, before = self._sitting, self._table
        self._table = table = sitting.table
        if sitting.coach is None:
            if before is None:
                self.invitation()
            if before is None or (before.stage, before.game) != (table.stage, table.game):
                self._new_stage()
            elif table.stage is Stage.LOBBY:
                self._changes(before, table)
            if before and before.pace != table.pace:
                self._console.say(self._console.words("plain.settings.row.pace", value=table.pace))
        elif self._task != sitting.coach.task and wants_input(sitting):
            self._task = sitting.coach.task
            self._console.say(self._task)
        self._question()

    def repeat(self) -> None:
        """Has the open question asked again."""
        self._draft = self._offer = None
        self._task = ""

    def repeat_offer(self) -> None:
        self._offer = None

    def invitation(self) -> bool:
        """False if there is none."""
        visit, words, console = self._sitting.visit, self._console.words, self._console
        invitation = visit.invitation if visit else None
        if invitation is None:
            return False
        for text, _ in directions(words, invitation, logged=not console.interactive):
            console.say_exactly(text)
        return True

    def _new_stage(self) -> None:
        console, words, sitting = self._console, self._console.words, self._sitting
        table = sitting.table
        if table.stage is Stage.LOBBY:
            role = (
                "owner"
                if Permission.BEGIN in table.may
                else "guest"
                if table.me is not None
                else "watcher"
            )
            console.say("", table.name, *roster(words, table), words(f"plain.lobby.{role}"))
        elif table.stage is Stage.PLAYING and table.me is not None:
            console.say(words("plain.playing"))
        elif winners := self.winners:
            if sitting.finished:
                tell_statistics(console, sitting.seating, sitting.finished)
            role = "owner" if Permission.REMATCH in table.may else "guest"
            console.say(match_score(words, table), words(f"plain.over.{role}"))
            console.say_exactly(winners)

    def _changes(self, before: TableState, table: TableState) -> None:
        words = self._console.words
        known = roster(words, before)
        self._console.say(*(row for row in roster(words, table) if row not in known))
        if Permission.BEGIN in table.may - before.may:
            self._console.say(words("plain.lobby.owner"))

    def _question(self) -> None:
        console, sitting = self._console, self._sitting
        draft, offer = sitting.draft, sitting.offer
        if offer and offer != self._offer:
            console.say(console.words("plain.yes_or_no", question=offer))
        self._offer = offer
        if draft is self._draft or (draft and draft.ask is DraftStep.DONE):
            return
        mine, self._draft = self._draft is None, draft
        if draft is None or sitting.view is None or (sitting.coach and sitting.coach.done):
            return
        if sitting.table.seats[draft.seat].stand_in:
            self._draft = None  # To be asked on taking the seat back.
            return
        if draft.seat not in sitting.view.waiting_for:
            partner = sitting.table.seats[draft.view.rules.partner(draft.seat)]
            if partner.kind is SeatKind.PERSON:
                console.say(f"{not_now(sitting.scene)} {console.words('plain.gift')}")
            return
        if mine:
            console.ring()
        console.say(*question_with_answers(sitting.scene, draft))
