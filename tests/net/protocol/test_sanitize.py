"""Players' text is made harmless, and real names stay whole."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dog_net.protocol.sanitize import clean


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(st.characters() | st.sampled_from("\x1b\x9b\u202e\u2028\u0301\n a\ud800\u200dی")))
@example("e\u200d\u0301")
def test_clean_text_is_one_short_harmless_line(text):
    cleaned = clean(text, 16)
    assert len(cleaned) <= 16 and cleaned == clean(cleaned, 16) == cleaned.strip()
    assert not set(cleaned) & set("\x1b\x9b\u202e\u2028\n\ud800")
    assert cleaned.encode().decode() == cleaned


@pytest.mark.parametrize("name", ["Zoë", "小明", "Jr.", "a[/x]", "🐕", "Anna Lena", "सुनीता"])
def test_real_names_stay_as_they_are(name):
    assert clean(name, 16) == name


@pytest.mark.parametrize(
    "name", ["👨\u200d👩\u200d👧", "🏳\ufe0f\u200d🌈", "علی\u200cرضا", "ශ්\u200dරී"]
)
def test_joiners_that_belong_to_the_spelling_stay(name):
    assert clean(name, 16) == name


def test_joiners_that_would_only_disguise_a_name_go():
    assert clean("\u200dM\u200ci\u200da 🐕\u200d\u200d🦺", 16) == "Mia 🐕\u200d🦺"
