"""How many colours a terminal has.

Rich looks only at `COLORTERM`, which SSH does not pass on, and at the end of `TERM`. So it gives
16 colours to Alacritty, and to a VT100 too.
"""

import re
import subprocess
import sys
from collections.abc import Mapping

NO_COLOURS, BASIC_COLOURS, INDEXED_COLOURS, TRUE_COLOUR = 0, 16, 256, 2**24

# Known by name, since the host of an SSH guest seldom has their terminfo entries.
_TRUE_COLOUR_NAME = re.compile(
    r"(^|-)(alacritty|kitty|ghostty|wezterm|foot|contour|rio|iterm2|ms-terminal|vscode"
    r"|direct\d*|truecolor|24bits?)(-|$)"
)
_MONOCHROME_NAME = re.compile(r"^(dumb|vt[1-4]?\d\d)(-|$)|-(m|mono)$")


def colour_count(environment: Mapping[str, str]) -> int:
    term = environment.get("TERM", "").lower()
    if environment.get("NO_COLOR") or _MONOCHROME_NAME.search(term):
        return NO_COLOURS
    if sys.platform == "win32":  # Since Windows 10, in the old console too.
        return TRUE_COLOUR
    # GNU Screen passes the outer terminal's COLORTERM on, and then garbles such colours.
    inherited = term.startswith("linux") or (term.startswith("screen") and "STY" in environment)
    claimed = environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if not inherited and (claimed or _TRUE_COLOUR_NAME.search(term)):
        return TRUE_COLOUR
    if "256col" in term:
        return INDEXED_COLOURS
    listed = _colours_in_terminfo(environment)
    if listed is None:
        return BASIC_COLOURS
    if listed < 8:
        return NO_COLOURS
    # One that lists 8 shows the bright ones too, or the same 8 in their place.
    return max(
        one for one in (BASIC_COLOURS, INDEXED_COLOURS, TRUE_COLOUR) if one <= max(listed, 16)
    )


def _colours_in_terminfo(environment: Mapping[str, str]) -> int | None:
    """Through `tput`, since many builds of Python have no `curses`."""
    try:
        answer = subprocess.check_output(
            ["tput", "colors"],
            env=environment,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=2,
        )
        return int(answer)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None
