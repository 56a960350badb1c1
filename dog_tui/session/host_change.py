"""Handing a table on, taking it over and following to another, and the questions that offer them.

Nobody leaves a table without a yes. These questions come unasked, so each begins with the answer
that changes nothing.
"""

from dog_net.client.events import ClientEvent, Link, LinkState, Notice, OtherTable
from dog_net.protocol.codes import HOST_HAS_QUIT, NoticeKind, Permission, Stage
from dog_net.protocol.requests import TakeBack
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.session.results import (
    MenuRow,
    Question,
    QuestionKind,
    Result,
    refusal,
    reply,
    yes_or_no,
)
from dog_tui.session.visible_state import VisibleState
from dog_tui.story.words.notices import host_of, other_table


class HostChange:
    def __init__(self) -> None:
        self._offers_takeover = False
        self._not_to_ask: set[str] = set()  # Other tables, by their keys.

    def question(self, state: VisibleState) -> Question | None:
        succession, catalog = state.succession, state.catalog
        if succession is None:
            return None
        if succession.is_asked_to_host:
            host = state.table.owner_name or catalog("shared_table.name")
            text = catalog("session.hand_on.ask", name=host)
            return _ask(state, "hand_on", text, cmd.AnswerOffer(True), cmd.AnswerOffer(False))
        for other in succession.other_tables if _is_stranded(state) else ():
            if other.venue.key not in self._not_to_ask:
                return _ask_to_follow(state, other)
        if self._offers_takeover and succession.may_take_over:
            case = "quit" if state.link.cause in HOST_HAS_QUIT else "silent"
            text = catalog(f"session.take_over.{case}")
            return _ask(state, "take_over", text, cmd.TakeOver(), cmd.Stay())
        return None

    def note(self, event: ClientEvent, state: VisibleState) -> list[TextLine]:
        """Returns what to tell besides the event itself."""
        if isinstance(event, Notice) and event.what is NoticeKind.MAY_TAKE_OVER:
            self._offers_takeover = True
        elif isinstance(event, Link):
            self._offers_takeover &= event.state is LinkState.RETRYING
            self._not_to_ask.clear()
        elif isinstance(event, OtherTable):
            self._offers_takeover = False
            self._not_to_ask.discard(event.venue.key)
            if not _is_stranded(state):  # A question would get in the way of a game that goes on.
                self._not_to_ask.add(event.venue.key)
                return [TextLine(state.catalog("session.follow.how"), Tone.TABLE)]
        return []

    def run(self, command: cmd.HostChangeCommand, state: VisibleState) -> Result:
        succession = state.succession
        match command:
            case cmd.OfferTable(confirmed):
                return _hand_on(state, confirmed)
            case cmd.AnswerOffer(agree) if succession:
                succession.answer_hand_on(agree)
            case cmd.TakeOver() | cmd.Follow() if succession and succession.is_moving:
                return refusal(state.catalog("session.follow.under_way"))
            case cmd.TakeOver():
                return _take_over(state)
            case cmd.Follow():
                self._not_to_ask.add(command.key or "")  # If it fails, the menu still offers it.
                return _follow(state, command)
            case cmd.Stay(None):
                self._offers_takeover = False
                return reply(state.catalog("session.take_over.later"))
            case cmd.Stay(str(key)):
                self._not_to_ask.add(key)
                return reply(state.catalog("session.follow.later"))
        return Result()


def _is_stranded(state: VisibleState) -> bool:
    return state.link.state is LinkState.RETRYING or not state.has_others


def _hand_on(state: VisibleState, confirmed: bool) -> Result:
    catalog, succession = state.catalog, state.succession
    if not (succession and succession.may_hand_on):
        return refusal(catalog("session.hand_on.cannot"))
    if not confirmed:
        text = catalog("session.hand_on.confirm")
        return Result(asks=yes_or_no(catalog, text, cmd.OfferTable(confirmed=True)))
    succession.hand_on()
    return Result()


def _take_over(state: VisibleState) -> Result:
    succession = state.succession
    if succession and succession.is_asked_to_host:
        return Result(then=(cmd.AnswerOffer(True),))
    if succession and succession.may_take_over:
        succession.take_over()
        return Result()
    if state.link.state is LinkState.RETRYING:
        return refusal(state.catalog("session.take_over.cannot"))
    if Permission.TAKE_BACK in state.table.may:
        return Result(then=(cmd.Send(TakeBack()),))  # From my stand-in, then.
    return refusal(state.catalog("session.take_over.no_need"))


def _follow(state: VisibleState, command: cmd.Follow) -> Result:
    if succession := state.succession:
        for other in succession.other_tables:
            if command.key == other.venue.key:
                succession.follow(other)
                return Result()
            if command.key is None and command.name in (None, other.venue.name):
                what_differs = TextLine(other_table(state.catalog, other), Tone.TABLE)
                return Result([what_differs], asks=_ask_to_follow(state, other))
    return refusal(state.catalog("session.follow.none"))


def _ask_to_follow(state: VisibleState, other: OtherTable) -> Question:
    catalog, table, handle, key = state.catalog, state.table, state.table_handle, other.venue.key
    parts = [catalog("session.follow.ask", name=host_of(catalog, other))]
    if handle and handle.ends_table:
        case = "saved" if table.stage is Stage.PLAYING else "closes"
        parts.append(catalog(f"session.follow.{case}"))
    elif table.stage is Stage.PLAYING and table.me is not None:
        parts.append(catalog("session.follow.seat_is_kept"))
    return _ask(state, "follow", " ".join(parts), cmd.Follow(key=key), cmd.Stay(key))


def _ask(
    state: VisibleState, topic: str, text: str, on_yes: cmd.Command, on_no: cmd.Command
) -> Question:
    answers = (
        MenuRow("no", state.catalog(f"session.{topic}.no"), on_no),
        MenuRow("yes", state.catalog(f"session.{topic}.yes"), on_yes),
    )
    kind = QuestionKind.TABLE if topic == "hand_on" else QuestionKind.CONFIRM
    return Question(kind, text, answers, on_yes, on_no)
