"""How others get to this table, in the same words on a screen, line by line and in a log."""

import shlex
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dog_net.protocol.addresses import Address
from dog_net.protocol.messages import Venue
from dog_net.ssh import DEFAULT_PORT
from dog_tui.language.catalog import Catalog
from dog_tui.session.table_handle import Invitation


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
    if invitation.link:
        yield Direction(catalog("phones.link", link=invitation.link))
        yield Direction(catalog("phones.warning"), False)
    elif invitation.misses_phones:
        yield Direction(catalog("phones.are_missed"))
    if ssh := invitation.ssh:
        yield Direction(catalog("launch.invite.ssh", command=ssh.command))
    if invitation.password and not logged:
        yield Direction(catalog("launch.invite.password", password=invitation.password))
    elif invitation.private:
        yield Direction(catalog("launch.invite.private"))
    if ssh:
        if ssh.own_password:
            key = "ssh_password_instead" if invitation.private else "ssh_password"
            yield Direction(catalog(f"launch.invite.{key}", password=ssh.own_password))
        yield Direction(catalog("launch.invite.key", fingerprint=ssh.fingerprint), False)
        if not ssh.key_is_kept:
            yield Direction(catalog("launch.invite.key_not_kept"))
    elif invitation.misses_ssh_guests:
        yield Direction(catalog("launch.invite.ssh_is_off"))


def ssh_directions(catalog: Catalog, successors: Iterable[Venue], name: str = "") -> str:
    """For a guest over SSH: the computers on which the game may go on if its host is gone."""
    commands = dict.fromkeys(_ssh_command(catalog, venue, name) for venue in successors)
    return catalog("launch.ssh.go_on", commands=catalog("launch.ssh.or").join(commands))


def ssh_heir_directions(catalog: Catalog, heir: Venue, name: str = "") -> str:
    if heir.ssh is None:
        address = Address(heir.host, heir.port)
        return catalog("launch.ssh.heir_has_none", name=heir.name, address=address)
    return catalog("launch.ssh.heir", name=heir.name, command=_ssh_command(catalog, heir, name))


def _ssh_command(catalog: Catalog, venue: Venue, name: str) -> str:
    user = shlex.quote(name or catalog("launch.ssh.your_name"))
    return f"ssh -p {venue.ssh or DEFAULT_PORT} {user}@{venue.host}"


def changes(catalog: Catalog, before: Invitation, after: Invitation) -> list[str]:
    """What a host must be told when the directions that were shown no longer hold."""
    if before.addresses[0] != after.addresses[0]:
        cause = "address"
    elif before.announced != after.announced:
        cause = "announced" if after.announced else "unannounced"
    else:
        return []
    known = set(directions(catalog, before))
    new = [each.text for each in directions(catalog, after) if each.is_vital and each not in known]
    return [catalog(f"launch.changed.{cause}"), *new]
