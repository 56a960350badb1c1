"""Works out what a sentence is about from its cues, by the rules in `topic_rules/`.

The first rule that fits decides, so particular rules stand before general ones.
A rule is "topic: terms", and every term must hold. `a|b` is either cue, and `!a` is its absence.
Cues in capitals are not listed in a catalogue:
  DOG, PLAYER, CARD, STEPS, LETTER, SIGN, SHORTHAND, PLACE   one is named
  DOGS, MY_DOG, OTHER_DOG, PERSON, FACE, JOKER, SELF         two dogs; whose; no bot; which card
  NAMED, HUE                                                 a player by name or colour; by colour
  HUNTED                                                     it is my dog that would be caught
  ASKS, SHORT, ALONE                                         a question; up to three words; one
  LOBBY, EXCHANGE, OVER, PEOPLE                              the moment; others are at the table
A topic with a dot is a text of the `answers` or `world` catalogue.
"""

import tomllib
from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import NamedTuple

DECIDING = ("table_and_farm", "cards_and_rules", "moves_and_dogs", "general")


class TopicRule(NamedTuple):
    topic: str
    wanted: tuple[frozenset[str], ...]  # One cue of each set.
    unwanted: frozenset[str]

    def fits(self, cues: Set[str]) -> bool:
        return self.unwanted.isdisjoint(cues) and not any(map(cues.isdisjoint, self.wanted))

    def uses(self, cues: Set[str]) -> bool:
        return not all(map(cues.isdisjoint, self.wanted))

    @property
    def is_small_talk(self) -> bool:
        return self.topic.startswith(("chat.", "world."))


def topic_of(cues: Set[str]) -> str | None:
    """A question is not taken for small talk while another rule fits it."""
    fitting = (rule for rule in rule_list(*DECIDING) if rule.fits(cues))
    first = next(fitting, None)
    if first is None:
        return None
    if "ASKS" in cues and "PEOPLE" not in cues and first.is_small_talk:
        others = (r for r in fitting if len(r.wanted) > 1 and not r.is_small_talk)
        return next((r for r in others if r.uses({"CARD", "DOG", "turn"} & cues)), first).topic
    return first.topic


def with_senses_settled(cues: Set[str]) -> set[str]:
    """`pass` is a jump where dogs are spoken of, and a gift where cards are."""
    settled = set(cues)
    for rule in rule_list("senses"):
        for change in rule.topic.split() if rule.fits(settled) else ():
            if change.startswith("-"):
                settled.discard(change[1:])
            else:
                settled.add(change)
    return settled


def guessed_topics(cues: Set[str]) -> list[str]:
    """For a sentence that fits no rule. The likeliest come first."""
    return list(dict.fromkeys(rule.topic for rule in rule_list("guesses") if rule.fits(cues)))


@cache
def rule_list(*names: str) -> list[TopicRule]:
    files = (Path(__file__).with_name("topic_rules") / f"{name}.toml" for name in names)
    return [
        _rule(text) for file in files for text in tomllib.loads(file.read_text("utf-8"))["rules"]
    ]


def _rule(text: str) -> TopicRule:
    topic, _, terms = text.partition(": ")
    wanted = tuple(frozenset(term.split("|")) for term in terms.split() if term[0] != "!")
    return TopicRule(topic, wanted, frozenset(term[1:] for term in terms.split() if term[0] == "!"))
