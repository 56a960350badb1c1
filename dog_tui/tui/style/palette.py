"""The colours that drawing code asks for by name, as this terminal can show them.

A name is a theme's key, one of the derived names below, or `#rrggbb` in a picture. A seat's name,
from `seat_colour`, may take a suffix for one of its shades, such as `.text` or `.barn`.
"""

from enum import Enum, auto
from functools import cache

from rich.color import ANSI_COLOR_NAMES, Color, ColorSystem, blend_rgb
from rich.color_triplet import ColorTriplet as Rgb
from rich.style import Style
from textual.theme import Theme as TextualTheme

from dog_themes.theme import SEAT_KEYS, Theme
from dog_tui.language.seating import colour_index

BLACK, WHITE = Rgb(0, 0, 0), Rgb(255, 255, 255)


def mix(one: Rgb, other: Rgb, share_of_other: float) -> Rgb:
    return blend_rgb(one, other, share_of_other)


def luminance(colour: Rgb) -> float:
    red, green, blue = (part**2.2 for part in colour.normalized)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Rgb, other: Rgb) -> float:
    """As WCAG defines it: from 1 to 21, and 4.5 is enough for text."""
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def black_or_white_on(background: Rgb) -> Rgb:
    return BLACK if luminance(background) > 0.18 else WHITE


def readable(colour: Rgb, background: Rgb, least_contrast: float = 4.5) -> Rgb:
    """The colour, darkened or lightened no more than the contrast needs."""
    limit = black_or_white_on(background)
    shades = (mix(colour, limit, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, background) >= least_contrast), limit)


AUTO = "auto"  # Black or white, whichever can be read on the background.
# Without shades these all stand for the one background. Any other background makes a solid block.
_SURFACES = ("background", "track", "felt", "wood", "edge", "shadow", "lane", "route")
_FAINT = ("faint", "line")
_STRONG = ("accent", "catch", "warning", "chapter")
# ANSI numbers on a dark and on a light background. Solarized turns most of 8 to 14 grey.
_OF_SIXTEEN = {
    **dict.fromkeys(("accent", "chapter", "badge"), (3, 4)),
    **dict.fromkeys(("warning", "catch", "alarm", "special"), (1, 1)),
    **dict.fromkeys(("preview", "homecoming", "chosen"), (2, 2)),
    "chat": (6, 4),
    "coach": (5, 5),
    **dict(zip(SEAT_KEYS, ((3, 3), (1, 1), (6, 6), (5, 5), (2, 2), (7, 4)), strict=True)),
}
_SEAT_HUES_ON_DARK = ("yellow", "red", "blue", "purple", "green", "white")
_SEAT_HUES_ON_LIGHT = ("yellow", "red", "turquoise", "purple", "green", "blue")
_BORE = Rgb(34, 16, 0)  # The inside of a hole in wood.
_TOO_PALE_ON_WHITE = (2, 3, 6)


class Depth(Enum):
    NONE = auto()
    SIXTEEN = auto()
    INDEXED = auto()  # 256 colours.
    TRUE = auto()


def seat_colour(seat: int, teams: tuple[tuple[int, ...], ...]) -> str:
    return SEAT_KEYS[colour_index(seat, teams)]


class Palette:
    def __init__(self, theme: Theme, depth: Depth, ascii_only: bool = False) -> None:
        self.depth, self.ascii_only = depth, ascii_only
        # With too few colours for wood and felt, things are drawn in outline.
        self.shaded = depth in (Depth.INDEXED, Depth.TRUE)
        self.has_pictures = self.shaded and not ascii_only
        colours = theme.colours | (theme.in_256_colours if depth is Depth.INDEXED else {})
        self._rgb = {key: colour.get_truecolor() for key, colour in colours.items()}
        self.is_dark = luminance(self._rgb["background"]) < 0.3
        self._derive_materials()
        self._derive_seats()
        self.style = cache(self._style)

    @property
    def seat_hues(self) -> tuple[str, ...] | None:
        """What the seats' colours are called, where they are not the theme's."""
        if self.depth is not Depth.SIXTEEN:
            return None
        return _SEAT_HUES_ON_DARK if self.is_dark else _SEAT_HUES_ON_LIGHT

    def rgb(self, name: str) -> Rgb:
        if not name.startswith("#"):
            return self._rgb[name]
        colour, tint = Color.parse(name).get_truecolor(), self._rgb.get("tint")
        return mix(BLACK, tint, luminance(colour) ** 0.45) if tint else colour

    def _style(self, colour: str, background: str, bold: bool = False) -> Style:
        if self.shaded:
            behind = self.rgb(background)
            front = black_or_white_on(behind) if colour == AUTO else self.rgb(colour)
            return Style(color=self._shown(front), bgcolor=self._shown(behind), bold=bold)
        solid = background not in _SURFACES and not background.endswith(".barn")
        faint = colour in _FAINT and not (solid or bold)
        if self.depth is Depth.NONE:
            return Style(bold=bold or colour in _STRONG, dim=faint, reverse=solid)
        if solid:  # Never bold, since many terminals show bold black as grey.
            block = self._ansi(background)
            return Style(
                color=f"color({15 if block in (0, 1, 4, 5) else 0})", bgcolor=f"color({block})"
            )
        pen = self._ansi(colour)
        if not self.is_dark and pen in _TOO_PALE_ON_WHITE:
            pen = 0
        # Bold also picks the bright twin of a colour, which Solarized has turned grey.
        plain = pen == self._ansi("text")
        paper = 0 if self.is_dark else 15
        return Style(
            color=f"color({pen})",
            bgcolor=f"color({paper})",
            bold=bold and plain and self.is_dark,
            dim=faint,
        )

    def _ansi(self, name: str) -> int:
        key = next((key for key in SEAT_KEYS if name.startswith(key)), name)
        on_dark, on_light = _OF_SIXTEEN.get(key, (7, 0))
        return on_dark if self.is_dark else on_light

    def _shown(self, colour: Rgb) -> Color:
        exact = Color.from_triplet(colour)
        return exact if self.depth is Depth.TRUE else exact.downgrade(ColorSystem.EIGHT_BIT)

    def _derive_materials(self) -> None:
        rgb = self._rgb
        background, text = rgb["background"], rgb["text"]
        rgb.setdefault("track", mix(background, text, 0.08))
        rgb.setdefault("felt", mix(background, Rgb(40, 140, 80), 0.14))
        rgb.setdefault("wood", mix(rgb["track"], Rgb(170, 115, 55), 0.35))
        rgb.setdefault("lane", mix(rgb["wood"], WHITE, 0.14 if self.is_dark else 0.45))
        wood, lane = rgb["wood"], rgb["lane"]
        rgb["edge"] = mix(wood, BLACK, 0.4 if self.is_dark else 0.25)
        rgb["shadow"] = mix(rgb["felt"], BLACK, 0.35 if self.is_dark else 0.12)
        holes_can_be_dark = luminance(lane) > 0.105
        rgb["hole"] = mix(lane, _BORE if holes_can_be_dark else text, 0.9 if self.is_dark else 0.55)
        rgb["engraving"] = readable(mix(wood, text, 0.6), wood)
        rgb["plaque"] = mix(wood, black_or_white_on(rgb["engraving"]), 0.25)
        # A light theme's accents are dark enough to write in, and too dark to write on.
        rgb["chosen"] = (
            rgb["preview"] if self.is_dark else mix(rgb["preview"], Rgb(190, 255, 210), 0.85)
        )
        rgb["badge"] = (
            rgb["accent"] if self.is_dark else mix(rgb["accent"], Rgb(255, 220, 80), 0.85)
        )
        rgb["route"] = mix(lane, rgb["chosen"], 0.6)
        rgb["alarm"] = readable(mix(rgb["catch"], Rgb(200, 0, 0), 0.6), WHITE)
        rgb["dull_face"] = mix(rgb["track"], text, 0.16)
        rgb["small_print"] = mix(rgb["ink"], rgb["face"], 0.25)
        for key in ("catch", "homecoming", "accent", "chat"):
            rgb[f"{key}.chip"] = mix(rgb["track"], rgb[key], 0.22)
        rgb["chosen.dim"] = mix(rgb["track"], rgb["chosen"], 0.3 if self.is_dark else 0.8)
        rgb["hover"] = mix(background, text, 0.12)
        if self.depth is Depth.INDEXED:  # There is no dark brown among the 256.
            rgb["edge"] = mix(rgb["shadow"], text, 0.1) if self.is_dark else Rgb(175, 135, 95)
            rgb["route"] = rgb["chosen"]

    def _derive_seats(self) -> None:
        rgb = self._rgb
        for key in SEAT_KEYS:
            colour = rgb[key]
            barn = mix(colour, BLACK, 0.72) if self.is_dark else mix(colour, WHITE, 0.62)
            if self.depth is Depth.INDEXED:
                barn = rgb["background"]
            rgb[f"{key}.text"] = readable(colour, rgb["felt"])
            rgb[f"{key}.faded"] = mix(colour, rgb["felt"], 0.35)
            rgb[f"{key}.faded_text"] = readable(mix(colour, rgb["faint"], 0.45), rgb["background"])
            rgb[f"{key}.trail"] = mix(rgb["lane"], colour, 0.3 if self.is_dark else 0.35)
            rgb[f"{key}.print"] = readable(colour, rgb[f"{key}.trail"], 3)
            bar = rgb["track"] if self.depth is Depth.INDEXED else mix(rgb["felt"], colour, 0.16)
            rgb[f"{key}.bar"] = bar
            rgb[f"{key}.barn"] = barn
            rgb[f"{key}.barn_hole"] = readable(colour, barn, 3.5)


_ANSI_NAMES = {number: f"ansi_{name}" for name, number in ANSI_COLOR_NAMES.items() if number < 16}
_TEXT_COLOURS = ("text", "faint", "line", "accent", "warning", "coach", "chat")


def textual_theme(name: str, palette: Palette) -> TextualTheme:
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
    return TextualTheme(
        name, primary=palette.rgb("accent").hex, dark=palette.is_dark, variables=variables
    )


def _css(colour: Color | None) -> str:
    if colour is None:
        return "ansi_default"
    if colour.is_system_defined and colour.number is not None:
        return _ANSI_NAMES[colour.number]
    return colour.get_truecolor().hex
