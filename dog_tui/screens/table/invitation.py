"""How others get to this table, in words."""

from dog_tui.launcher import Invitation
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
