"""Other people's text, made safe to show: one line, no escape codes, no direction overrides."""

import functools
import re
import unicodedata

from dog_engine.record import Player
from dog_net.protocol import limits

# Control, format (bidi marks and zero widths), surrogate and private-use characters.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Co"})
_MARKS_IN_A_ROW = 3
# Letters and symbols that are drawn as nothing: the Hangul fillers, blank Braille, a null note.
_BLANKS = dict.fromkeys([0x115F, 0x1160, 0x3164, 0xFFA0, 0x2800, 0x1D159], " ")
_EMOJI = range(0x1F000, 0x1FB00)  # Also those that are newer than this Python.
JOINERS = frozenset("\u200c\u200d")
# Where a joiner is part of the spelling: after letters from Arabic to Mongolian, and after emoji.
_TAKES_JOINER = re.compile("[\u0600-\u18af\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]")


def clean(text: str, length: int) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split())[:length].rstrip()
    kept: list[str] = []
    marks = 0
    for character in text[: length * 8]:
        if character in JOINERS:
            before = unicodedata.normalize("NFC", "".join(kept[-_MARKS_IN_A_ROW - 1 :]))[-1:]
            if _TAKES_JOINER.match(before) and not before.isspace():
                kept.append(character)
            continue
        category = unicodedata.category(character)
        if category in _UNSAFE and not character.isspace():
            continue
        # Stacked accents would spill over the lines above and below.
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= _MARKS_IN_A_ROW:
            kept.append(character)
    # Composed last, so that cleaning again changes nothing and both ends agree on a name.
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())[:length].rstrip()


def visible(text: str, length: int) -> str:
    """Clean text, or an empty string if nothing of it could be seen."""
    text = clean(text[: length * 8].translate(_BLANKS), length)
    shows = any(unicodedata.category(c)[0] in "LNPS" or ord(c) in _EMOJI for c in text)
    return text if shows else ""


def name_key(name: str) -> str:
    """Equal for names that a reader would take for the same."""
    return "".join(character for character in name.casefold() if character not in JOINERS)


@functools.lru_cache(256)  # A game names the same few in each of its entries.
def clean_name(name: str) -> str:
    return visible(name, limits.NAME_LENGTH) or "?"


def clean_player(player: Player) -> Player:
    """Raises `ValueError`."""
    if not 0 <= player.id < 2**31:
        raise ValueError(f"{player.id} is not a player's id")
    return player._replace(name=clean_name(player.name))


def clean_table_name(name: str) -> str:
    return visible(name, limits.TABLE_NAME_LENGTH) or "?"
