"""Life around the game: who comes and goes, what is said, and what became of the connection."""

from dog_engine.illegal_move import Reason
from dog_net.client.events import Chat, Link, LinkState, News, Notice, Refused
from dog_net.protocol.codes import Cause, Happening
from dog_net.protocol.release_version import VERSION
from dog_net.protocol.table_state import TableState
from dog_net.storage.finished_games import FinishedGame
from dog_net.table.people import free_letter
from dog_net.transport.connect import JoinError
from dog_tui.i18n.catalog import Words
from dog_tui.i18n.seating import Cast
from dog_tui.i18n.text_line import Line, Tone
from dog_tui.text.refusals import refusal

_WARNINGS = (Happening.SAVE_FAILED, Happening.BOT_FAILED)


def cast_of(table: TableState) -> Cast:
    return Cast(table.names, table.letters, table.me)


def cast_of_game(game: FinishedGame) -> Cast:
    """A kept game has only the names, so letters are handed out again, seat by seat."""
    letters: list[str] = []
    for name in game.names:
        letters.append(free_letter(name, letters))
    return Cast(game.names, tuple(letters), game.me)


def news_lines(words: Words, cast: Cast, news: News) -> list[Line]:
    """Nothing for an `Update`: its events are the narrator's to tell."""
    match news:
        case Chat(name=name, text=text, seat=seat):
            return [Line(words("news.chat", name=name, text=text), Tone.CHAT, seat)]
        case Notice():
            return _notice(words, cast, news)
        case Refused(reason=reason) if isinstance(reason, Reason):
            return [Line(refusal(words, cast, reason), Tone.PROBLEM)]
        case Refused(reason=denial):
            return [Line(words(f"news.denial.{denial}"), Tone.PROBLEM)]
        case Link(LinkState.CONNECTED):
            return [Line(words("news.link.connected"), Tone.TABLE)]
        case Link(LinkState.RETRYING, cause):
            lost = "lost_watching" if cast.me is None else "lost"
            key = "saved" if cause is Cause.SAVED else lost
            return [Line(words(f"news.link.{key}"), Tone.PROBLEM)]
        case Link(cause=cause):
            text = _cause(words, cause or Cause.UNKNOWN)
            return [Line(text, Tone.TABLE if cause is Cause.LEFT else Tone.PROBLEM)]
    return []


def join_failure(words: Words, error: JoinError) -> str:
    return _cause(words, error.cause, error.version)


def _cause(words: Words, cause: Cause, their_version: str = "") -> str:
    text = words(f"news.cause.{cause}")
    if their_version and cause in (Cause.UPGRADE_GUEST, Cause.UPGRADE_HOST):
        return words("news.versions", text=text, theirs=their_version, ours=VERSION)
    return text


def _notice(words: Words, cast: Cast, notice: Notice) -> list[Line]:
    if notice.what is Happening.UNKNOWN:
        return []
    mine = notice.seat is not None and notice.seat == cast.me
    page = "mine" if mine and notice.what in words.entry("news.mine") else "notice"
    text = words(f"news.{page}.{notice.what}", name=notice.name, other=notice.other)
    return [Line(text, Tone.PROBLEM if notice.what in _WARNINGS else Tone.TABLE, notice.seat)]
