"""One name for each key, however a terminal sends it.

Textual knows the usual sequences. This rewrites the others into those, since it would type an
unknown one letter by letter, crash on a code beyond Unicode, and tell Shift+Backspace from
Backspace only on the terminals that can.
"""

import re
import sys
import unicodedata
from functools import lru_cache

from textual._xterm_parser import XTermParser
from textual.events import Key

# kitty and xterm: ESC [ code:shifted:base ; modifiers:event ; text, and a final character.
_MODIFIED = re.compile(r"\x1b[\[O]([0-9:]*)(?:;([0-9:]*))?(?:;([0-9:]*))?([u~A-DFHPQS])")
_SHIFT, _ALT, _CTRL, _SUPER, _CAPS_LOCK, _NUM_LOCK = 1, 2, 4, 8, 64, 128
_RELEASE = 3
_KEYPAD_START = 57399
_KEYPAD = [*"0123456789./*-+\r=,"]
_KEYPAD += [f"\x1b[{end}" for end in ("D", "C", "A", "B", "5~", "6~", "H", "F", "2~", "3~")]
# With Alt, as a Mac sends Option+Left, Option+Right and Option+Backspace.
WORD_KEYS = {"b": "\x1b[1;5D", "f": "\x1b[1;5C", "\x7f": "\x17", "\x08": "\x17"}
_SYNONYMS = {
    "\n": "\r",
    "\x1b[1;3D": WORD_KEYS["b"],
    "\x1b[1;3C": WORD_KEYS["f"],
    "\x1bOl": ",",  # The keypad in application mode.
    "\x1bOX": "=",
    "\x1b[7^": "\x1b[1;5H",  # rxvt's Ctrl+Home and Ctrl+End, which Textual has swapped.
    "\x1b[8^": "\x1b[1;5F",
}


def keys_for(sequence: str) -> list[Key]:
    """The keys that one character or one whole escape sequence stands for. Often none."""
    if not (found := _MODIFIED.fullmatch(sequence)):
        return _usual(sequence)
    (code, shifted, base), (modifiers, event) = _numbers(found[1], 3), _numbers(found[2], 2)
    text, final = found[3], found[4]
    if event == _RELEASE:
        return []
    if final == "~" and code == 27:  # xterm's modifyOtherKeys has the code last.
        code, text, final = _numbers(text, 1)[0], "", "u"
    elif final not in "u~":
        code, modifiers = 1, modifiers or code  # Old terminals leave the "1;" out.
    held = max(modifiers - 1, 0)
    if final != "u":
        return _with_modifiers(f"\x1b[{code}{final}", held)
    if sequence[1] == "O":
        return _usual(sequence)
    if text:
        typed = (_character(number) for number in _numbers(text, text.count(":") + 1))
        return [key for character in typed for key in _usual(character)]
    return _character_key(code, shifted, base, held)


def printable(text: str) -> str:
    """Any blank becomes a space: a Mac types a no-break one while Option is still down."""
    spaced = re.sub(r"\r\n|\s", " ", text)
    return "".join(one for one in spaced if unicodedata.category(one) not in ("Cc", "Cs", "Co"))


def _character_key(code: int, shifted: int, base: int, held: int) -> list[Key]:
    on_keypad = 0 <= code - _KEYPAD_START < len(_KEYPAD)
    key = _KEYPAD[code - _KEYPAD_START] if on_keypad else _character(code)
    if len(key) > 1:
        return _with_modifiers(key, held)
    if key in ("\x7f", "\x08") and held & (_ALT | _CTRL):
        return _usual(WORD_KEYS[key])
    if key == "\t" and held & _SHIFT:
        return _usual("\x1b[Z")
    if not key.isprintable():
        return _usual(key)
    if held & (_CTRL | _SUPER):
        # On a Cyrillic or Greek layout a shortcut goes by the key's place.
        letter = (key if key.isascii() else _character(base)).lower()
        if not (letter.isascii() and (letter.isalpha() or letter == "[")):
            return []
        return _usual(chr(ord(letter) & 0x1F)) if held & _CTRL else [Key(f"super+{letter}", None)]
    if held & _ALT:
        return _usual(WORD_KEYS.get(key, ""))
    if held & _SHIFT and shifted:
        return _usual(_character(shifted))
    return _usual(key.upper()[0] if bool(held & _SHIFT) != bool(held & _CAPS_LOCK) else key)


def _with_modifiers(sequence: str, held: int) -> list[Key]:
    """An arrow, editing or function key. The lock keys are no modifiers."""
    code, final = sequence[2:-1] or "1", sequence[-1]
    if held := held & ~(_CAPS_LOCK | _NUM_LOCK):
        return _usual(f"\x1b[{code};{held + 1}{final}")
    return _usual(sequence if final == "~" else f"\x1bO{final}")


def _usual(sequence: str) -> list[Key]:
    sequence = _SYNONYMS.get(sequence, sequence)
    if sequence == "\x1b":
        return [Key("escape", sequence)]
    if len(sequence) == 1 and not sequence.isascii():
        sequence = printable(sequence)
    if sequence in ("", "\0"):  # Windows sends a NUL for Shift alone, and telnet one after Enter.
        return []
    return [Key(name, character) for name, character in _parsed(sequence)]


@lru_cache(256)  # Textual's own cache would keep the last 1,024 parsers alive.
def _parsed(sequence: str) -> tuple[tuple[str, str | None], ...]:
    # A parser of its own is thrown away still waiting if it does not know the sequence.
    events = XTermParser().feed(sequence)
    return tuple((event.key, event.character) for event in events if isinstance(event, Key))


def _numbers(field: str | None, count: int) -> list[int]:
    return [int(part or 0) for part in ((field or "").split(":") + [""] * count)[:count]]


def _character(code: int) -> str:
    return chr(code) if code <= sys.maxunicode else ""
