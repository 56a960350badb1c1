"""Mixing colours, and keeping text readable."""

from rich.color import blend_rgb
from rich.color_triplet import ColorTriplet as Rgb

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
