"""The invitation, with what a guest has to type standing out."""

from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import Invitation
from dog_tui.launch.invitation_text import directions
from dog_tui.widgets.sheet import Span


def invitation_spans(words: Catalog, invitation: Invitation) -> list[Span]:
    return [(text, "bold" if vital else "faint") for text, vital in directions(words, invitation)]
