"""Other people's text, made safe to show: one line, no escape codes, no direction overrides."""

import unicodedata

from dog_net.protocol import limits

# Control, format (bidi marks and zero widths), surrogate and private-use characters.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Co"})
_MARKS_IN_A_ROW = 3


def clean(text: str, length: int) -> str:
    if text.isascii() and text.isprintable():
        return " ".join(text.split())[:length].rstrip()
    kept, marks = [], 0
    for character in text[: length * 8]:
        category = unicodedata.category(character)
        if category in _UNSAFE and not character.isspace():
            continue
        # Stacked accents would spill over the lines above and below.
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= _MARKS_IN_A_ROW:
            kept.append(character)
    # Composed last, so that cleaning again changes nothing and both ends agree on a name.
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())[:length].rstrip()


def clean_name(name: str) -> str:
    return clean(name, limits.NAME_LENGTH) or "?"


def clean_table_name(name: str) -> str:
    return clean(name, limits.TABLE_NAME_LENGTH) or "?"
