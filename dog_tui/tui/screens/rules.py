"""The rule book."""

from dog_engine.variant import Rules
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.story.words.rulebook import sections
from dog_tui.tui.screens.text_page import TextScreen


class RulesScreen(TextScreen):
    def heading(self) -> str:
        return self.catalog("screens.title.rules")

    def lines(self) -> list[TextLine]:
        lines = []
        for heading, paragraphs in sections(self.catalog, Rules()):
            lines.append(TextLine(heading, Tone.CHAPTER))
            lines += [TextLine(paragraph, Tone.STORY) for paragraph in paragraphs]
        return lines
