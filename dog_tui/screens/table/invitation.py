"""The invitation, with what a guest has to type standing out."""

from dog_tui.launcher import Invitation
from dog_tui.story.invitation import directions
from dog_tui.story.words import Words
from dog_tui.widgets.sheet import Span


def invitation_spans(words: Words, invitation: Invitation) -> list[Span]:
    return [(text, "bold" if vital else "faint") for text, vital in directions(words, invitation)]
