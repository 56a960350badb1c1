"""The palette as a Textual theme, whose variables the stylesheet uses."""

from rich.color import ANSI_COLOR_NAMES, Color
from textual.theme import Theme

from dog_tui.tui.style.palette import AUTO, Palette

_ANSI_NAMES = {number: f"ansi_{name}" for name, number in ANSI_COLOR_NAMES.items() if number < 16}
_TEXT_COLOURS = ("text", "faint", "line", "accent", "warning", "coach", "chat")


def textual_theme(name: str, palette: Palette) -> Theme:
    def pen(colour: str, background: str = "background") -> str:
        return _css(palette.style(colour, background).color)

    def paper(background: str) -> str:
        return _css(palette.style("text", background).bgcolor)

    marked = "reverse" if palette.style("text", "chosen").reverse else "none"
    variables = {f"dog-{colour}": pen(colour) for colour in _TEXT_COLOURS}
    variables |= {f"dog-{each}": paper(each) for each in ("background", "track", "felt", "chosen")}
    variables |= {
        "dog-on-chosen": pen(AUTO, "chosen"),
        "dog-hover": paper("hover" if palette.shaded else "background"),
        "dog-chosen-style": "bold" if palette.shaded else marked,
        "dog-faint-style": "none" if palette.shaded else "dim",
        # Dialogs dim what is behind them, which needs colours that can be mixed.
        "dog-veil": f"{paper('background')} 60%" if palette.shaded else "transparent",
        "screen-selection-background": paper("chosen"),
        "screen-selection-foreground": pen(AUTO, "chosen"),
    }
    return Theme(name, primary=palette.rgb("accent").hex, dark=palette.is_dark, variables=variables)


def _css(colour: Color | None) -> str:
    if colour is None:
        return "ansi_default"
    if colour.is_system_defined and colour.number is not None:
        return _ANSI_NAMES[colour.number]
    return colour.get_truecolor().hex
