from datetime import datetime

import pytest

from dog_engine.illegal_move import Reason
from dog_net.client.events import Chat, Link, LinkState, Notice, RequestRefused
from dog_net.protocol.codes import Cause, Denial, NoticeKind
from dog_net.protocol.connect import JoinError
from dog_net.protocol.release_version import VERSION
from dog_net.protocol.requests import Begin
from dog_net.storage.finished_games import FinishedGame
from dog_net.table.people import free_letter
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.story.words.notices import join_failure, news_lines
from dog_tui.story.words.seats import seating_of_game
from tests.dog_tui.sample_games import DE, EN, SEATING, finished_game, text_of


def test_a_kept_game_gives_everyone_a_letter_of_their_own() -> None:
    names = ("Mia", "Max", "Zoë", "小明")
    seating = seating_of_game(FinishedGame.of(finished_game(), names, datetime(2025, 1, 1), me=2))
    assert seating == Seating(names, ("M", "A", "Z", "B"), 2)


def test_a_kept_game_says_who_its_bots_were_or_else_their_names_do() -> None:
    names = ("Volt", "Robo", "Mia", "Zap")
    game = FinishedGame.of(finished_game(), names, datetime(2025, 1, 1), me=0)
    assert seating_of_game(game).bots == {1, 3}
    assert seating_of_game(FinishedGame.of(game.record, names, game.ended, 0, {3})).bots == {3}


def test_chat_is_quoted_so_that_it_cannot_pass_for_the_game() -> None:
    assert news_lines(EN, SEATING, Chat("Winners", "{name} [b]", 1)) == [
        TextLine('Winners says: "{name} [b]"', Tone.CHAT, 1)
    ]


def test_what_happens_to_me_is_said_to_me() -> None:
    assert text_of(news_lines(EN, SEATING, Notice(NoticeKind.NUDGED, "Ueli", 0, "Mia"))).startswith(
        "Mia nudges you"
    )
    assert text_of(news_lines(EN, SEATING, Notice(NoticeKind.NUDGED, "Lea", 3, "Mia"))).startswith(
        "Mia nudges Lea"
    )


@pytest.mark.parametrize("what", NoticeKind)
def test_every_notice_is_told_but_an_unknown_one(what: NoticeKind) -> None:
    for catalog in (EN, DE):
        for seat in (0, 1, None):
            lines = news_lines(catalog, SEATING, Notice(what, "Robo", seat, "Mia"))
            assert len(lines) == (what is not NoticeKind.UNKNOWN)


def test_refusals_of_the_table_and_of_the_rules_are_problems() -> None:
    for reason, expected in ((Denial.OWNER_ONLY, "owner"), (Reason.MUST_PLAY, "rule 7")):
        (line,) = news_lines(EN, SEATING, RequestRefused(Begin(), reason))
        assert expected in line.text
        assert line.tone is Tone.PROBLEM


def test_a_saved_game_and_an_abandoned_one_read_differently() -> None:
    assert "saved" in text_of(news_lines(EN, SEATING, Link(LinkState.RETRYING, Cause.SAVED)))
    assert "abandoned" in text_of(news_lines(EN, SEATING, Link(LinkState.CLOSED, Cause.ABANDONED)))


def test_a_version_mismatch_says_who_should_upgrade() -> None:
    text = join_failure(EN, JoinError(Cause.UPGRADE_HOST, "0.9"))
    assert "the host needs to upgrade" in text
    assert f"0.9, and you have {VERSION}" in text


def test_only_an_initial_is_a_letter_that_looks_like_a_digit() -> None:
    assert [free_letter(name, "RT") for name in ("Robo", "Tim", "Otto", "Ida")] == list("BMOI")
    assert free_letter("Rio", "RABCDEFGH") == "J"
