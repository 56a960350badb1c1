"""The rules page and its topics, with this table's teams and house rules worked in."""

import textwrap

from dog_engine.cards import JOKER, SEVEN, STEPS, Card
from dog_engine.variant import PRESETS, HouseRule, Rules
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.language.letters import fold
from dog_tui.language.names import card_name, number_name
from dog_tui.language.text_line import TextLine

_SECTIONS = {"table": range(1, 8), "moving": range(8, 16), "end": range(16, 19)}
_NUMBERS = range(1, 19)
# A house rule rewrites one numbered rule.
_REWRITES = {
    4: HouseRule.SIX_AGAIN,
    7: HouseRule.IDLE_JACK,
    9: HouseRule.QUICK_START,
    12: HouseRule.SHORT_GAME,
    14: HouseRule.CANADIAN_SEVEN,
    18: HouseRule.JOKER_FINISH,
}
_TOPICS: dict[str, tuple[int, ...]] = {
    "players": (1, 2),
    "deal": (3, 4),
    "exchange": (5,),
    "turn": (6, 7, 8),
    "fold": (7,),
    "cards": (),
    "start": (9, 10),
    "block": (10,),
    "catch": (11, 14),
    "barn": (12, 13),
    "four": (12, 13),
    "seven": (14, 16),
    "jack": (15,),
    "joker": (18,),
    "partner": (5, 16),
    "win": (17, 18),
    "fields": (),
    "tables": (),
    "house": (),
}
_CARD_TOPICS = {Card.FOUR: "four", SEVEN: "seven", Card.JACK: "jack", JOKER: "joker"}


def card_purpose(catalog: Catalog, rules: Rules, card: Card) -> str:
    if card is SEVEN and HouseRule.CANADIAN_SEVEN in rules.house:
        return catalog(catalog.special("rules.card.canadian", rules.teams))
    if card is JOKER and HouseRule.JOKER_FINISH in rules.house:
        return catalog("rules.card.free_joker")
    if card in catalog.entry("rules.card"):
        return catalog(f"rules.card.{card}")
    return catalog("rules.card.plain", steps=STEPS[card][0])


def house_rule_line(catalog: Catalog, rule: HouseRule) -> str:
    return catalog(f"rules.house.{rule}")


def preset_line(catalog: Catalog, name: str) -> str:
    return catalog(f"rules.preset.{name}")


def in_force(catalog: Catalog, rules: Rules) -> str:
    if not rules.house:
        return catalog("rules.in_force.none")
    names = (catalog(f"screens.house_rule.{rule}") for rule in HouseRule if rule in rules.house)
    return catalog("rules.in_force.some", names=", ".join(names))


def in_a_minute(catalog: Catalog, rules: Rules) -> list[str]:
    """Enough to begin playing, on one screen."""
    paragraphs: list[str] = catalog.entry(catalog.special("rules.minute", rules.teams))
    return [*paragraphs, *_house_rules(catalog, rules.house)]


def rules_text(catalog: Catalog, rules: Rules, width: int = 79) -> str:
    blocks = []
    for heading, body in sections(catalog, rules):
        wrapped = [
            textwrap.fill(
                text, width, subsequent_indent=" " * _hanging(text), break_on_hyphens=False
            )
            for text in body
        ]
        gap = "\n\n" if any(len(text) > 2 * width for text in body) else "\n"
        blocks.append(f"{heading}\n{'-' * len(heading)}\n{gap.join(wrapped)}")
    return "\n\n".join(blocks)


def sections(catalog: Catalog, rules: Rules) -> list[tuple[str, list[str]]]:
    """The book, as headings with their paragraphs."""
    numbered = {
        name: [_rule(catalog, rules, number) for number in numbers]
        for name, numbers in _SECTIONS.items()
    }
    intro = catalog(catalog.special("rules.intro", rules.teams))
    bodies = {
        "title": [intro, catalog("rules.words"), catalog("rules.rulings")],
        "table": numbered["table"],
        "cards": _cards(catalog, rules),
        "moving": numbered["moving"],
        "end": numbered["end"],
        "tables": _other_tables(catalog),
        "house": _house_page(catalog, rules),
    }
    return [(catalog(f"rules.heading.{name}"), body) for name, body in bodies.items()]


def topic_names(catalog: Catalog) -> list[str]:
    return [catalog.entry(f"rules.topic.{topic}")[0] for topic in _TOPICS]


def rules_on(catalog: Catalog, rules: Rules, topic: str) -> list[TextLine] | None:
    """What the book says on a topic, a card, a house rule or a number; none if it has no such page.

    A bare number is a rule, since refusals cite rules by number.
    """
    wanted = [_plain(word) for word in topic.split()]
    for word in ("".join(wanted), *reversed(wanted)):
        if page := _page(catalog, rules, word):
            return [TextLine(text) for text in page]
    return None


def _page(catalog: Catalog, rules: Rules, word: str) -> list[str]:
    for number in _NUMBERS:
        if word == str(number):
            page = [_rule(catalog, rules, number)]
            if word in (Card.FOUR, SEVEN):
                page.append(catalog("rules.or_the_card", topic=_topic_name(catalog, Card(word))))
            return page
    for rule in HouseRule:
        if word == _plain(rule):
            state = catalog(f"rules.in_force.{'on' if rule in rules.house else 'off'}")
            return [f"{_house_rules(catalog, frozenset({rule}))[0]} {state}"]
    spellings = [Catalog(language) for language in LANGUAGES]
    for topic in _TOPICS:
        if any(word in map(_plain, each.entry(f"rules.topic.{topic}")) for each in spellings):
            return _topic_page(catalog, rules, topic)
    for card in Card:
        if word in (card.lower(), *(_plain(card_name(each, card).name) for each in spellings)):
            if card in _CARD_TOPICS:
                return _topic_page(catalog, rules, _CARD_TOPICS[card])
            return [_card_line(catalog, rules, card)]
    return []


def _topic_name(catalog: Catalog, card: Card) -> str:
    return catalog(f"rules.topic.{_CARD_TOPICS[card]}")


def _topic_page(catalog: Catalog, rules: Rules, topic: str) -> list[str]:
    match topic:
        case "cards":
            return _cards(catalog, rules)
        case "house":
            return _house_page(catalog, rules)
        case "tables":
            return _other_tables(catalog)
        case "fields":
            return [catalog("rules.words"), catalog("rules.fields")]
    cards = [
        _card_line(catalog, rules, card) for card, name in _CARD_TOPICS.items() if name == topic
    ]
    return cards + [_rule(catalog, rules, number) for number in _TOPICS[topic]]


def _rule(catalog: Catalog, rules: Rules, number: int) -> str:
    rewritten = _REWRITES.get(number) in rules.house
    key = f"rules.{'rewritten' if rewritten else 'rule'}.{number}"
    seats, teams = number_name(catalog, rules.seats), number_name(catalog, len(rules.all_teams()))
    return f"{number}. {catalog(catalog.special(key, rules.teams), seats=seats, teams=teams)}"


def _other_tables(catalog: Catalog) -> list[str]:
    return list(catalog.entry("rules.tables").values())


def _card_line(catalog: Catalog, rules: Rules, card: Card) -> str:
    return f"{card_name(catalog, card)}: {card_purpose(catalog, rules, card)}"


def _cards(catalog: Catalog, rules: Rules) -> list[str]:
    special = (Card.ACE, Card.KING, Card.QUEEN, Card.JACK, SEVEN, Card.FOUR)
    lines = [_card_line(catalog, rules, card) for card in special]
    return [*lines, catalog("rules.card.others"), _card_line(catalog, rules, JOKER)]


def _house_rules(catalog: Catalog, house: frozenset[HouseRule]) -> list[str]:
    return [f"{rule}: {house_rule_line(catalog, rule)}" for rule in HouseRule if rule in house]


def _house_page(catalog: Catalog, rules: Rules) -> list[str]:
    presets = [
        catalog("rules.a_preset", name=name, text=preset_line(catalog, name)) for name in PRESETS
    ]
    return [in_force(catalog, rules), *_house_rules(catalog, frozenset(HouseRule)), *presets]


def _hanging(text: str) -> int:
    number, dot, _ = text.partition(". ")
    return len(number + dot) if number.isdigit() else 0


def _plain(word: str) -> str:
    """So that `König`, `koenig` and `KONIG` are one word."""
    letters = "".join(filter(str.isalnum, fold(word)))
    return letters.replace("ae", "a").replace("oe", "o").replace("ue", "u")
