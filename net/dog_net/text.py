"""Bytes as text, and letters without their accents."""

import unicodedata


def text_of_file(data: bytes) -> str:
    """A file that a person may have saved from any editor. Raises `UnicodeError`."""
    from charset_normalizer import from_bytes  # Most runs read no such file.

    # Left to choose among all encodings, it finds Arabic letters in `Zoë`. The high threshold
    # keeps it from taking a name full of accents for noise.
    reading = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if reading is None:
        raise UnicodeError("it is not text")
    return str(reading)


def unaccented(text: str) -> str:
    """`Zoë` becomes `Zoe`. Letters of other scripts stay."""
    parts = unicodedata.normalize("NFKD", text)
    return "".join(part for part in parts if not unicodedata.combining(part))
