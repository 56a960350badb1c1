"""A word is the same however its accents are written."""

from dog_tui.language.letters import fold, spelled_out


def test_spellings_of_one_word_fold_alike():
    assert {fold(word) for word in ("König", "KOENIG", "Ko\u0308nig")} == {"koenig"}
    assert (fold("Zoë"), fold("Grüße"), fold("Юля")) == ("zoe", "gruesse", "юля")
    assert spelled_out("Ärger für Zoë") == "Aerger fuer Zoe"
