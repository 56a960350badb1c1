"""Builds the yes-or-no questions: the session's own, and those that others put to me."""

from dog_net.protocol.codes import Permission, SeatKind
from dog_net.protocol.requests import Admit, AnswerUndo, Deny
from dog_net.protocol.table_state import TableState
from dog_tui.language.catalog import Catalog
from dog_tui.prompt import types as cmd
from dog_tui.session.menu_action import Action
from dog_tui.session.results import Question, QuestionKind


def yes_or_no(
    catalog: Catalog,
    kind: QuestionKind,
    text: str,
    on_yes: cmd.Command,
    on_no: cmd.Command | None = None,
) -> Question:
    answers = (
        Action("no", catalog("session.no"), cmd.Answer(False)),
        Action("yes", catalog("session.yes"), cmd.Answer(True)),
    )
    return Question(kind, text, answers, on_yes, on_no)


def table_question(catalog: Catalog, table: TableState) -> Question | None:
    if table.undo_request and Permission.ANSWER_UNDO in table.may:
        text = catalog("session.allow_undo", name=table.names[table.undo_request.seat])
        agree, decline = cmd.Send(AnswerUndo(True)), cmd.Send(AnswerUndo(False))
        return yes_or_no(catalog, QuestionKind.TABLE, text, agree, decline)
    if not table.knocks:
        return None
    knock = table.knocks[0]
    seat = table.seats[knock.seat]
    namesake = seat.name.casefold() == knock.name.casefold()
    case = "bot" if seat.kind is SeatKind.BOT else "namesake" if namesake else "person"
    text = catalog(f"prompt.admit.{case}", name=knock.name, other=seat.name)
    admit, deny = cmd.Send(Admit(knock.id)), cmd.Send(Deny(knock.id))
    return yes_or_no(catalog, QuestionKind.TABLE, text, admit, deny)
