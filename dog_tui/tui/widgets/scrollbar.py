"""A slim scrollbar. Textual's is a solid block, which glares where there are few colours."""

from typing import Any

from rich.segment import Segment, Segments
from rich.style import Style
from textual.scrollbar import ScrollBarRender


class SlimScrollBar(ScrollBarRender):
    @classmethod
    def render_bar(cls, *arguments: Any, **options: Any) -> Segments:
        bar = super().render_bar(*arguments, **options)
        colours = Style(color=options["bar_color"], bgcolor=options["back_color"])
        return Segments([_slim(segment, colours) for segment in bar.segments], bar.new_lines)


def _slim(segment: Segment, colours: Style) -> Segment:
    meta = segment.style.meta if segment.style else {}
    return Segment("▐" if meta.get("@mouse.down") == "grab" else " ", colours + Style(meta=meta))
