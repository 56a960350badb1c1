"""Groups what is told between the turns, such as the deal and the gifts, into short paragraphs."""

from collections.abc import Iterable

from dog_tui.language.text_line import TextLine, Tone

# In words. The longest paragraph takes about six rows of the narrowest panel.
_FULL, _LONGEST = 20, 32


class Paragraphs:
    def __init__(self) -> None:
        self._words = 0

    def add(self, text: str, tone: Tone = Tone.STORY, seat: int | None = None) -> TextLine:
        words = len(text.split())
        if self._words >= _FULL or self._words + words > _LONGEST:
            self.close()
        line = TextLine(text, tone, seat, continues=self._words > 0)
        self._words += words
        return line

    def close(self) -> None:
        self._words = 0


def joined(lines: Iterable[TextLine]) -> list[TextLine]:
    """A line for each paragraph, in the tone of its opening, for output that has no colours."""
    paragraphs: list[TextLine] = []
    for line in lines:
        if line.continues and paragraphs:
            paragraphs[-1] = paragraphs[-1]._replace(text=f"{paragraphs[-1].text} {line.text}")
        else:
            paragraphs.append(line)
    return paragraphs
