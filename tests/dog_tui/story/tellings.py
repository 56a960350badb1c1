"""Whole games as the narrator tells them, with every sentence noted or checked."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dog_engine.events import seen_by
from dog_engine.record import Moment, Record, replay
from dog_engine.variant import Rules
from dog_engine.view import view_of
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine
from dog_tui.settings.model import Verbosity
from dog_tui.story.narrator import Narrator
from dog_tui.story.past import Past
from tests.dog_tui.sample_games import (
    EN,
    seating_for,
    text_of,
)
from tests.dog_tui.story.claims import Facts, is_true

SOLO = Seating(("Ueli", "Robo", "Tinker", "Volt"), tuple("URTV"), 0, frozenset({1, 2, 3}))


# All that is told beyond the facts: remarks, what is spoken, and scenery.
REMARK = re.compile(r"(remarks|dogs|speech|visitors|story\.(time|meanwhile))\.|ending\.night")


class WatchedCatalog(Catalog):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.asked: list[tuple[str, dict[str, Any], list[str]]] = []

    def variants(self, key: str, /, **values: object) -> list[str]:
        texts = super().variants(key, **values)
        self.asked.append((key, values, texts))
        return texts


def among_bots(rules: Rules, me: int | None) -> Seating:
    """Every seat is a bot's but mine and the last."""
    return replace(seating_for(rules, me), bots=frozenset(range(rules.seats - 1)) - {me})


def telling(record: Record, narrator: Narrator) -> Iterator[tuple[Moment, list[TextLine]]]:
    me = narrator.seating.me
    for moment in replay(record):
        yield moment, narrator.tell(seen_by(me, moment.events), view_of(moment.after, me))


def check_claims(record: Record, language: str, me: int | None, verbosity: Verbosity) -> list[str]:
    """Returns the key of every sentence that was checked."""
    seating = among_bots(record.rules, me)
    return checked_keys(record, Narrator(Catalog(language), seating, record.rules, 0, verbosity))


def checked_keys(record: Record, narrator: Narrator) -> list[str]:
    facts, checked = Facts(record.rules, narrator.seating, narrator.catalog), []
    catalog = narrator.catalog = WatchedCatalog(narrator.catalog.language)
    for moment, lines in telling(record, narrator):
        facts.add(moment)
        story = "\n".join([text_of(lines), *(line.in_a_line for line in lines)])
        for key, values, texts in catalog.asked:
            if any(text in story for text in texts):
                assert is_true(facts, key, values), (key, story)
                checked.append(key)
        catalog.asked.clear()
    return checked


def narrator_with(past, catalog=EN, seating=SOLO):
    narrator = Narrator(catalog, seating, Rules(len(seating.names)), 1)
    narrator.past = past
    return narrator


def remarks_by_game(records, language):
    """A remark counts as the same when it is made of another dog."""
    past, catalog, games = Past(), WatchedCatalog(language), []
    for record in records:
        games.append([])
        for _, lines in telling(record, narrator_with(past, catalog)):
            told = text_of(lines)
            for key, _, texts in catalog.asked:
                if REMARK.match(key):
                    games[-1] += [(key, at) for at, text in enumerate(texts) if text in told]
            catalog.asked.clear()
    return games
