"""How others get to this table, in the same words on a screen, line by line and in a log."""

from collections.abc import Iterator
from typing import NamedTuple

from dog_tui.i18n.catalog import Catalog
from dog_tui.launch.api import Invitation


class Direction(NamedTuple):
    text: str
    is_vital: bool = True


def directions(
    catalog: Catalog, invitation: Invitation, *, logged: bool = False
) -> Iterator[Direction]:
    """Output that may be `logged` is no place for a password that someone chose."""
    best, *others = map(str, invitation.addresses)
    kind = "announced" if invitation.announced else "unannounced"
    yield Direction(catalog(f"launch.invite.{kind}", command=f"dog-tui join {best}"))
    if others:
        yield Direction(catalog("launch.invite.others", addresses=", ".join(others)), False)
    if ssh := invitation.ssh:
        yield Direction(catalog("launch.invite.ssh", command=ssh.command))
    if invitation.password and not logged:
        yield Direction(catalog("launch.invite.password", password=invitation.password))
    elif invitation.private:
        yield Direction(catalog("launch.invite.private"))
    if ssh:
        if ssh.own_password:
            yield Direction(catalog("launch.invite.ssh_password", password=ssh.own_password))
        yield Direction(catalog("launch.invite.key", fingerprint=ssh.fingerprint), False)
        if not ssh.key_is_kept:
            yield Direction(catalog("launch.invite.key_not_kept"))
    elif invitation.misses_ssh_guests:
        yield Direction(catalog("launch.invite.ssh_is_off"))
