"""Reads the code on a host's screen from a picture, as a phone's camera would."""

import zxingcpp
from PIL import Image, ImageDraw
from rich.style import Style

from scripts.photograph import BLOCKS, colours

WEB = {"web": True, "web_port": 0}


def scanned(player):
    """Letters are left out of the picture, since they would need a font."""
    image = Image.new("RGB", (player.app.size.width * 4, player.app.size.height * 8))
    draw = ImageDraw.Draw(image)
    for y, strip in enumerate(player.strips):
        cells = [(each, style) for text, style, _ in strip for each in text]
        for x, (character, style) in enumerate(cells):
            pen, paper = map(tuple, colours(style or Style()))
            draw.rectangle((4 * x, 8 * y, 4 * x + 3, 8 * y + 7), paper)
            if character in BLOCKS:
                left, top, right, bottom = BLOCKS[character]
                corner = 4 * x + 2 * right - 1, 8 * y + 4 * bottom - 1
                draw.rectangle((4 * x + 2 * left, 8 * y + 4 * top, *corner), pen)
    return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]
