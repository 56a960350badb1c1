"""English and German say the same things, and every code that can arrive has its words."""

import re
from pathlib import Path
from typing import Any

import pytest

from dog_engine.bots import HintReason
from dog_engine.cards import Card
from dog_engine.illegal_move import Reason
from dog_engine.variant import PRESETS, HouseRule
from dog_net.protocol.codes import Cause, Denial, NoticeKind
from dog_tui import language as language_package
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.tui.style.ascii_filter import to_ascii
from tests.dog_tui.language.entries import entries, placeholders

FOLDER = Path(language_package.__file__).parent / "locales"
TOPICS = sorted({path.stem for language in LANGUAGES for path in (FOLDER / language).iterdir()})
# What players may type, which takes in more than the game would ever say.
TYPED = ("vocabulary.", "move_words.", "cues.", "speech.heard.", "rules.topic.")


@pytest.mark.parametrize("name", TOPICS)
def test_both_languages_have_the_same_keys_and_placeholders(name: str) -> None:
    english, german = entries("en", name), entries("de", name)
    assert english.keys() == german.keys()
    assert {key: placeholders(texts) for key, texts in english.items()} == {
        key: placeholders(texts) for key, texts in german.items()
    }


@pytest.mark.parametrize("name", TOPICS)
def test_german_is_swiss_and_keeps_to_zwinger_and_sonderregel(name: str) -> None:
    for key, texts in entries("de", name).items():
        if not (key.startswith(TYPED) or key.endswith((".words", ".examples"))):
            assert not re.search(r"ß|Haus|Tischregel|\bzuhause\b", " ".join(texts)), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_ascii_terminal_loses_nothing_but_umlauts(language: str) -> None:
    for name in TOPICS:
        for key, texts in entries(language, name).items():
            text = re.sub("[äöüÄÖÜß·?]", "", "".join(texts))
            # The full screen has a twin for each of its signs.
            assert "?" not in to_ascii(text) if name == "screens" else text.isascii(), key
    assert Catalog(language, ascii_only=True)("story.chapter", round=7, title="").isascii()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("key", "codes"),
    [
        ("basics.card", Card),
        ("basics.a_card", Card),
        ("basics.the_card", Card),
        ("basics.card_subject", Card),
        ("refusals.reason", Reason),
        ("rules.house", HouseRule),
        ("rules.preset", PRESETS),
        ("notices.denial", Denial),
        ("notices.cause", Cause),
        ("notices.notice", set(NoticeKind) - {NoticeKind.UNKNOWN}),
    ],
)
def test_every_code_is_worded(language: str, key: str, codes: Any) -> None:
    assert set(Catalog(language).entry(key)) == set(codes)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_for_a_hint_is_worded_once(language: str) -> None:
    plain, facts = (list(Catalog(language).entry(f"hints.{kind}")) for kind in ("plain", "fact"))
    assert sorted(plain + facts) == sorted(HintReason)


def test_every_key_that_the_source_spells_out_exists() -> None:
    spelled = re.compile(rf"\"((?:{'|'.join(TOPICS)})\.[\w.-]+\w)\"")
    known = [key for name in TOPICS for key in entries("en", name)]
    known_or_above = {key.rsplit(".", up)[0] for key in known for up in range(key.count(".") + 1)}
    used = {
        key
        for path in FOLDER.parents[1].rglob("*.py")
        for key in spelled.findall(path.read_text("utf-8"))
        if not key.endswith((".toml", ".tcss", ".json"))
    }
    assert len(used) > 300
    # The end of a key under `screens`.
    assert used - known_or_above <= {"tutorial.not_now"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_preposition_takes_a_dog_as_a_subject(language: str) -> None:
    prepositions = "on|to|of|with|for|from|between|auf|an|mit|von|für|vor|hinter|zwischen|dank"
    for name in ("dogs", "remarks"):
        for key, texts in entries(language, name).items():
            assert not re.search(rf"(?i)\b({prepositions}) {{(\w+\.)?he}}", " ".join(texts)), key
