"""Words for what happens around the game: comings and goings, chat, and the connection."""

from dog_engine.illegal_move import Reason
from dog_net.client.events import (
    Chat,
    ClientEvent,
    Link,
    LinkState,
    MissedGame,
    Notice,
    OtherTable,
    Relation,
    RequestRefused,
)
from dog_net.protocol.addresses import Address
from dog_net.protocol.codes import Cause, NoticeKind, Reaction
from dog_net.protocol.connect import JoinError
from dog_net.protocol.release_version import VERSION
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.story.reactions import reaction_text
from dog_tui.story.speech import bot_answers
from dog_tui.story.words.refusals import refusal

_WARNINGS = (
    NoticeKind.SAVE_FAILED,
    NoticeKind.BOT_FAILED,
    NoticeKind.KEEP_FAILED,
)


def news_lines(
    catalog: Catalog, seating: Seating, event: ClientEvent, watching_as: str = ""
) -> list[TextLine]:
    """Nothing for an `Update`: its events are the narrator's to tell."""
    match event:
        case Chat(name, _, seat, Reaction() as reaction):
            return [chat_line(catalog, name, reaction_text(catalog, reaction), seat)]
        case Chat(name, text, seat):
            answers = bot_answers(Names(catalog, seating), name, text)
            return [chat_line(catalog, name, text, seat), *answers]
        case Notice():
            return _notice(catalog, seating, event, watching_as)
        case RequestRefused(reason=reason) if isinstance(reason, Reason):
            return [TextLine(refusal(catalog, seating, reason), Tone.PROBLEM)]
        case RequestRefused(reason=denial):
            return [TextLine(catalog(f"notices.denial.{denial}"), Tone.PROBLEM)]
        case OtherTable():
            return [TextLine(other_table(catalog, event), Tone.TABLE)]
        case Link(cause=Cause.MOVED):
            return []  # The next table says what has happened.
        case Link(LinkState.CONNECTED):
            return [TextLine(catalog("notices.link.connected"), Tone.TABLE)]
        case MissedGame(finished):
            names = catalog.listing([finished.names[seat] for seat in finished.winners])
            return [TextLine(catalog("notices.missed", names=names), Tone.TABLE)]
        case Link(LinkState.RETRYING, Cause.ASKING_OWNER):
            return [TextLine(_cause(catalog, Cause.ASKING_OWNER), Tone.TABLE)]
        case Link(LinkState.RETRYING, cause):
            lost = "lost_watching" if seating.me is None else "lost"
            key = (
                cause
                if cause is not Cause.LOST and cause in catalog.entry("notices.link")
                else lost
            )
            return [TextLine(catalog(f"notices.link.{key}"), Tone.PROBLEM)]
        case Link(cause=cause):
            text = _cause(catalog, cause or Cause.UNKNOWN)
            return [TextLine(text, Tone.TABLE if cause is Cause.LEFT else Tone.PROBLEM)]
    return []


def chat_line(catalog: Catalog, name: str, text: str, seat: int | None) -> TextLine:
    return TextLine(catalog("notices.chat", name=name, text=text), Tone.CHAT, seat)


def link_status(catalog: Catalog, link: Link) -> tuple[str, str]:
    """A link that is not connected, as a label and a few words. A status bar has no more room."""
    known = catalog.entry(f"screens.link.{link.state}")
    label, detail = known.get(link.cause or "", known["other"])
    return label, detail


def join_failure(catalog: Catalog, error: JoinError) -> str:
    return _cause(catalog, error.cause, error.version)


def _cause(catalog: Catalog, cause: Cause, their_version: str = "") -> str:
    text = catalog(f"notices.cause.{cause}")
    if their_version and cause in (Cause.UPGRADE_GUEST, Cause.UPGRADE_HOST):
        return catalog("notices.versions", text=text, theirs=their_version, ours=VERSION)
    return text


def host_of(catalog: Catalog, other: OtherTable) -> str:
    return other.venue.name or catalog("notices.other_table.its_host")


def other_table(catalog: Catalog, other: OtherTable) -> str:
    """Who hosts it, and all that differs there."""
    venue, is_copy = other.venue, other.relation is Relation.COPY
    facts = {
        other.relation.value: True,
        "earlier": other.missing is None,
        "missing": bool(other.missing),
        "redealt": other.redealt,
        "untouched": is_copy,
    }
    name = host_of(catalog, other)
    address, count = Address(venue.host, venue.port), other.missing or 0
    return " ".join(
        catalog(f"notices.other_table.{fact}", name=name, address=address, count=count)
        for fact, holds in facts.items()
        if holds
    )


def _notice(catalog: Catalog, seating: Seating, notice: Notice, watching_as: str) -> list[TextLine]:
    if notice.what is NoticeKind.UNKNOWN:
        return []
    mine = notice.name == watching_as if notice.seat is None else notice.seat == seating.me
    page = "mine" if mine and notice.what in catalog.entry("notices.mine") else "notice"
    text = catalog(f"notices.{page}.{notice.what}", name=notice.name, other=notice.other)
    return [TextLine(text, Tone.PROBLEM if notice.what in _WARNINGS else Tone.TABLE, notice.seat)]
