"""Seat tokens, and which host may be shown which.

A token is only ever shown to the one key that it was made for. The token for a successor is
derived from the digest of the present one and the successor's key. So the host, which keeps only
digests, can tell each successor what to expect, and no successor learns a token that opens a seat
anywhere else.
"""

import hashlib
import hmac
from collections.abc import Sequence

from msgspec import Struct

from dog_net.protocol.messages import Key, Secret


class KnownHost(Struct, frozen=True):
    """A host at which I have sat."""

    key: Key
    token: Secret
    successors: tuple[Key, ...] = ()  # Those that it has vouched for.


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def derived_token(token_digest: str, keys: Sequence[str]) -> str:
    """The token at the last of these hosts, each of which has carried on from the one before."""
    token = ""
    for key in keys:
        token = hmac.new(token_digest.encode(), f"successor:{key}".encode(), "sha256").hexdigest()
        token_digest = digest(token)
    return token


def token_for(
    known: Sequence[KnownHost], key: str, lineage: Sequence[str], vouched: bool = False
) -> str | None:
    """My token at the host with this key, or None if I have no reason to trust it.

    Of its forerunners, the latest that I know must have vouched for it, unless it is `vouched`
    for already.
    """
    by_key = {host.key: host for host in known}
    if key in by_key:
        return by_key[key].token
    for index in reversed(range(len(lineage))):
        if forerunner := by_key.get(lineage[index]):
            if not vouched and key not in forerunner.successors:
                return None
            return derived_token(digest(forerunner.token), [*lineage[index + 1 :], key])
    return None
