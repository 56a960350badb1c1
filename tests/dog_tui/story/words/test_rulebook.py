"""`python -m tests.dog_tui.story.words.test_rulebook` rewrites docs/rules.md from the catalogue."""

import re
import textwrap
from pathlib import Path

import pytest

from dog_engine.cards import Card
from dog_engine.variant import HouseRule, Rules
from dog_tui.language.catalog import Catalog
from dog_tui.story.words.rulebook import (
    card_purpose,
    in_a_minute,
    rules_on,
    rules_text,
    sections,
    topic_names,
)
from tests.dog_tui.sample_games import (
    CLASSIC,
    DE,
    EN,
    SIX_WITH_EVERYTHING,
    TRIOS,
    every_kind_of_table,
    text_of,
)

PAGE = Path(__file__).parents[4] / "docs" / "rules.md"
both_languages = pytest.mark.parametrize("catalog", [EN, DE], ids=["en", "de"])


def page() -> str:
    (title, introduction), *chapters = sections(EN, CLASSIC)
    blocks = [f"# {title}", *(textwrap.fill(text, 100) for text in introduction)]
    blocks.append(
        "`dog-tui rules` prints this page. It takes `--lang de`, and follows `--rules PRESET` and\n"
        "`--rule NAME`, as `solo` and `host` do. In a game, type `rules seven` or `rules 12`."
    )
    for heading, body in chapters:
        items = (text if re.match(r"\d+\. ", text) else f"- {text}" for text in body)
        wrapped = (
            textwrap.fill(item, 100, subsequent_indent=" " * (item.index(" ") + 1))
            for item in items
        )
        blocks += [f"## {heading}", "\n".join(wrapped)]
    return "\n\n".join(blocks) + "\n"


def on(topic: str, catalog: Catalog = EN, rules: Rules = CLASSIC) -> str:
    return text_of(rules_on(catalog, rules, topic) or [])


def test_the_docs_print_the_same_rules_as_the_game() -> None:
    assert PAGE.read_text("utf-8") == page()


@both_languages
@every_kind_of_table
def test_the_book_has_rules_1_to_18_and_fits_a_terminal(catalog: Catalog, rules: Rules) -> None:
    text = rules_text(catalog, rules)
    assert re.findall(r"^(\d+)\. ", text, re.MULTILINE) == [str(n) for n in range(1, 19)]
    assert max(map(len, text.splitlines())) < 80


@both_languages
@pytest.mark.parametrize(
    ("rule", "number"),
    [
        (HouseRule.SIX_AGAIN, "4"),
        (HouseRule.IDLE_JACK, "7"),
        (HouseRule.QUICK_START, "9"),
        (HouseRule.SHORT_GAME, "12"),
        (HouseRule.CANADIAN_SEVEN, "14"),
        (HouseRule.JOKER_FINISH, "18"),
    ],
)
def test_a_house_rule_changes_its_rule(catalog: Catalog, rule: HouseRule, number: str) -> None:
    assert rule in on(number, catalog, Rules(4, frozenset({rule})))
    assert rule not in on(number, catalog)


@both_languages
def test_every_topic_that_is_listed_has_a_page_of_its_own(catalog: Catalog) -> None:
    pages = [on(topic, catalog) for topic in topic_names(catalog)]
    assert all(pages)
    assert len(set(pages)) == len(pages)


@pytest.mark.parametrize("topic", ["König", "koenig", "KONIG", "k", "the king"])
def test_a_topic_is_found_in_either_language_however_spelled(topic: str) -> None:
    assert on(topic) == "King: start a dog, or run 13."


def test_a_number_is_a_rule_and_its_name_a_card() -> None:
    assert on("7").startswith("7. If none of your cards")
    assert 'ask about "seven"' in on("7")
    assert "14. A 7 is" in on("seven")


def test_a_house_rule_says_whether_it_is_in_force() -> None:
    assert on("idle jack").endswith("It is not in force.")
    assert on("idle-jack", rules=SIX_WITH_EVERYTHING).endswith("It is in force.")


@pytest.mark.parametrize("topic", ["cats", "19", "", "?", "{x}"])
def test_there_is_no_page_on_anything_else(topic: str) -> None:
    assert rules_on(EN, CLASSIC, topic) is None


@both_languages
def test_the_help_texts_are_short(catalog: Catalog) -> None:
    assert sum(len(textwrap.wrap(text, 76)) for text in in_a_minute(catalog, CLASSIC)) <= 12
    for rules in (CLASSIC, SIX_WITH_EVERYTHING):
        assert all(len(card_purpose(catalog, rules, card)) <= 64 for card in Card)


@pytest.mark.parametrize("rules", [Rules(2), Rules(5, frozenset(HouseRule)), TRIOS])
def test_the_rules_of_other_teams_speak_of_no_pair(rules: Rules) -> None:
    for catalog, pair in ((EN, r"partner|pair\b|eight dogs"), (DE, r"Gegenüber|Paar|acht Hunde")):
        numbered = [on(str(number), catalog, rules) for number in range(1, 19)]
        intro = sections(catalog, rules)[0][1]
        assert not re.search(pair, " ".join([*intro, *numbered, *in_a_minute(catalog, rules)]))


def test_the_rules_count_this_table_and_give_both_words_for_the_kennel() -> None:
    assert on("1", rules=Rules(3)).startswith("1. Ruling: three play, each alone")
    assert on("1", rules=SIX_WITH_EVERYTHING).startswith("1. Six play, in three pairs")
    assert "twelve dogs" in on("17", rules=TRIOS)
    assert "kennel, which many rule sheets call home" in rules_text(EN, CLASSIC).replace("\n", " ")


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
