"""Letters as people type them, and as a terminal with only ASCII can show them."""

import codecs
import unicodedata

from dog_net.text import unaccented

# What people type who lack these keys.
SPELLED_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"}
)


def spelled_out(text: str) -> str:
    """`König` becomes `Koenig`, and `Zoë` becomes `Zoe`."""
    return unaccented(unicodedata.normalize("NFKC", text).translate(SPELLED_OUT))


def fold(text: str) -> str:
    """The spelling by which words are compared: `König`, `KOENIG` and `koenig` are one word."""
    return text.lower() if text.isascii() else spelled_out(text.casefold())


def keyboard_decoder(encoding: str) -> codecs.IncrementalDecoder:
    """For a terminal whose locale names this encoding. A stray byte shows as U+FFFD."""
    return codecs.getincrementaldecoder(encoding)("replace")


class NotUtf8(ValueError):
    def __init__(self) -> None:
        super().__init__("it is not UTF-8 text")


def piped_line(data: bytes) -> str:
    """Raises `NotUtf8`."""
    try:
        line = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise NotUtf8 from None
    if "\0" in line:  # No text holds one, but every other byte of UTF-16 is one.
        raise NotUtf8
    return line.strip()
