"""How others get to this table, in words."""

from dog_net.state import TableState
from dog_tui.launcher import Invitation
from dog_tui.story.lines import Line, Tone
from dog_tui.story.words import Words
from dog_tui.widgets.sheet import Span


def invitation_spans(words: Words, invitation: Invitation) -> list[Span]:
    spans = [(words("screens.invite.join", command=invitation.command), "bold")]
    if others := invitation.addresses[1:]:
        spans.append((words("screens.invite.others", addresses=", ".join(others)), "faint"))
    if ssh := invitation.ssh:
        spans.append((words("screens.invite.ssh", command=ssh.command), "bold"))
    if password := ssh.password if ssh else invitation.password:
        key = "password" if invitation.password else "ssh_password"
        spans.append((words(f"screens.invite.{key}", password=password), "bold"))
    if ssh:
        spans.append((words("screens.invite.key", fingerprint=ssh.fingerprint), "faint"))
    return spans


def reopening_lines(words: Words, invitation: Invitation, table: TableState) -> list[Line]:
    """For a host who goes on with a saved game, and so does not pass through the lobby."""
    texts = [text for text, _ in invitation_spans(words, invitation)]
    if invitation.ssh is None and any(seat.away for seat in table.seats):
        texts.append(words("screens.invite.ssh_is_off"))
    return [Line(text, Tone.TABLE) for text in texts]
