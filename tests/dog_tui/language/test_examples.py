"""The nearest examples name a sentence's label, whatever their order."""

from dog_tui.language.examples import Examples, terms_of

ROWS = [
    (label, terms_of(text.split()))
    for label, text in [
        ("feed", "feed the ducks"),
        ("feed", "give the ducks some bread"),
        ("swim", "swim in the pond"),
        ("swim", "jump into the water"),
    ]
]


def test_the_nearest_label_comes_first_in_any_order():
    terms = terms_of(["bread", "for", "the", "ducks"])
    for rows in (ROWS, ROWS[::-1]):
        assert [match.label for match in Examples(rows).ranked(terms)] == ["feed", "swim"]


def test_a_sentence_that_shares_nothing_has_no_label():
    assert Examples(ROWS).ranked(terms_of(["yodel"])) == Examples(ROWS).ranked({}) == []


def test_an_example_has_its_label_however_many_others_are_like_it():
    rows = [*ROWS * 5, ("steal", terms_of(["give", "the", "ducks"]))]
    assert Examples(rows).ranked(rows[-1][1])[0].label == "steal"


def test_a_circumstance_decides_between_like_examples():
    examples = Examples([("begin", {"go": 1, "LOBBY": 1}), ("again", {"go": 1, "END": 1})])
    assert examples.ranked({"go": 1}, ["END"])[0].label == "again"
