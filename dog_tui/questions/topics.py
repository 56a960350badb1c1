"""Works out what a sentence is about from its cues, by the rules in `topics.toml`."""

import tomllib
from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Rule(NamedTuple):
    topic: str
    wanted: tuple[frozenset[str], ...]  # One cue of each set.
    unwanted: frozenset[str]

    def fits(self, cues: Set[str]) -> bool:
        return self.unwanted.isdisjoint(cues) and not any(map(cues.isdisjoint, self.wanted))


def topic_of(cues: Set[str]) -> str | None:
    return next((rule.topic for rule in rule_list("rules") if rule.fits(cues)), None)


def guessed_topics(cues: Set[str]) -> list[str]:
    """For a sentence that fits no rule. The likeliest come first."""
    return list(dict.fromkeys(rule.topic for rule in rule_list("guesses") if rule.fits(cues)))


@cache
def rule_list(name: str) -> list[Rule]:
    file = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return [_rule(text) for text in file[name]]


def _rule(text: str) -> Rule:
    topic, _, terms = text.partition(": ")
    wanted = tuple(frozenset(term.split("|")) for term in terms.split() if term[0] != "!")
    return Rule(topic, wanted, frozenset(term[1:] for term in terms.split() if term[0] == "!"))
