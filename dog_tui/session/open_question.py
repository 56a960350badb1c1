"""One question is open at a time, and it is the last one that was shown.

A question of mine follows from something that I typed, and lasts until the next command. A
standing one, such as a knock at the door, lasts until it is settled. One that arrives displaces
mine for good, so that a `yes` to it can never play a card. One that is covered is shown again
once those above it are answered.
"""

from collections.abc import Iterator, Sequence

from dog_net.protocol.codes import Permission, SeatKind
from dog_net.protocol.requests import Admit, AnswerUndo, Deny
from dog_net.protocol.table_state import Knock, TableState
from dog_tui.prompt import types as cmd
from dog_tui.session.results import Question, QuestionKind, yes_or_no
from dog_tui.session.visible_state import VisibleState


class OpenQuestion:
    def __init__(self) -> None:
        self.mine: Question | None = None
        self._arrived: list[cmd.Command] = []  # What a yes to each would do, the newest last.

    @property
    def proposes(self) -> bool:
        """Whether it asks about a move that is ready to be played."""
        return self.mine is not None and self.mine.kind is QuestionKind.MOVE

    def among(self, standing: Sequence[Question]) -> Question | None:
        in_order = self._in_order(standing)
        return self.mine or (in_order[-1] if in_order else None)

    def note_arrivals(self, standing: Sequence[Question]) -> bool:
        """Whether any of them is new."""
        before, self._arrived = self._arrived, [each.on_yes for each in self._in_order(standing)]
        return any(each not in before for each in self._arrived)

    def forget_the_move(self) -> None:
        """For when the decision that a yes would have answered has passed."""
        if self.mine and isinstance(self.mine.on_yes, cmd.Choose | cmd.RunLine | cmd.AutoMove):
            self.mine = None

    def _in_order(self, standing: Sequence[Question]) -> list[Question]:
        known = [each for on_yes in self._arrived for each in standing if each.on_yes == on_yes]
        return [*known, *(each for each in standing if each not in known)]


def questions_from_others(state: VisibleState) -> Iterator[Question]:
    catalog, table = state.catalog, state.table
    for knock in table.knocks:
        other = "" if knock.seat is None else table.names[knock.seat]
        text = catalog(f"prompt.admit.{_kind_of(knock, table)}", name=knock.name, other=other)
        admit, deny = cmd.Send(Admit(knock.id, in_use=knock.in_use)), cmd.Send(Deny(knock.id))
        yield yes_or_no(catalog, text, admit, deny, QuestionKind.TABLE)
    if table.undo_request and Permission.ANSWER_UNDO in table.may:
        text = catalog("session.allow_undo", name=table.names[table.undo_request.seat])
        agree, decline = cmd.Send(AnswerUndo(True)), cmd.Send(AnswerUndo(False))
        yield yes_or_no(catalog, text, agree, decline, QuestionKind.TABLE)


def _kind_of(knock: Knock, table: TableState) -> str:
    if knock.seat is None:
        return "watch"
    if knock.in_use:
        return "mine" if knock.seat == table.me else "in_use"
    seat = table.seats[knock.seat]
    if seat.kind is SeatKind.BOT:
        return "bot"
    return "namesake" if seat.name.casefold() == knock.name.casefold() else "person"
