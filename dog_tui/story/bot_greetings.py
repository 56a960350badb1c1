"""Bots answer a greeting in the chat. Every screen at the table works out the same answer."""

import re
from collections.abc import Iterable
from random import Random

from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.language.names import Names
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.story.character_lines import temperament

_OCCASIONS = ("good_game", "greeted")
_MOST_ANSWERS = 2


def bot_answers(names: Names, speaker: str, message: str) -> list[TextLine]:
    """The bots that are named answer; a greeting that names only people is left to them."""
    seating = names.seating
    occasion = next((each for each in _OCCASIONS if _mentions(message, _phrases(each))), None)
    if occasion is None:
        return []
    others = [seat for seat, name in enumerate(seating.names) if name and name != speaker]
    named = [seat for seat in others if _mentions(message, [seating.names[seat]])]
    bots = [seat for seat in named or others if seat in seating.bots]
    chance, answers = Random(f"{speaker} {message}"), []
    for seat in chance.sample(bots, min(len(bots), _MOST_ANSWERS)):
        key = f"speech.{temperament(seating, seat)}.{occasion}"
        texts = names.catalog.variants(key, who=names.player(seat), name=speaker)
        answers.append(TextLine(chance.choice(texts), Tone.SPEECH, seat))
    return answers


def _phrases(occasion: str) -> list[str]:
    """People greet in any language, whichever their screen is in."""
    catalogs = (Catalog(language, plain) for language in LANGUAGES for plain in (False, True))
    return [phrase for catalog in catalogs for phrase in catalog.entry(f"speech.heard.{occasion}")]


def _mentions(message: str, phrases: Iterable[str]) -> bool:
    pattern = "|".join(map(re.escape, phrases))
    return re.search(rf"(?<!\w)(?:{pattern})(?!\w)", message, re.IGNORECASE) is not None
